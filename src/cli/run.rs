//! `clinit run`.

use super::compile::Compilation;
use super::inputs;
use super::session::{Failure, Session};
use crate::driver::Output;
use crate::model::declare::for_each_nested;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

pub(super) fn run(
    session: &Session,
    compilation: &Compilation,
    main: Option<&str>,
    arguments: &[OsString],
) -> Result<ExitCode, Failure> {
    let failed = |what: &str, cause: &dyn std::error::Error| {
        Failure::Input(format!("cannot {what}: {cause}"))
    };
    let folder = tempfile::Builder::new().prefix("clinit-").tempdir();
    let folder = folder.map_err(|cause| failed("create a temporary folder", &cause))?;
    let output = folder.path().to_owned();
    let (files, optimizer) = (inputs::sources(&compilation.paths)?, compilation.optimizer());
    let (outcome, _) =
        session.compile(files, Output::Folder(output.clone()), optimizer.as_ref())?;

    let mut candidates = Vec::new();
    for &class in outcome.units.iter().flat_map(|unit| unit.classes) {
        for_each_nested(class, &mut |class| {
            candidates.extend(class.declares_main().then(|| class.dotted_binary_name()));
        });
    }
    let main = match main {
        Some(main) => main.to_owned(),
        None => only_main_class(candidates)?,
    };
    let class_path = std::env::join_paths([&output].into_iter().chain(&session.paths.class_path));
    let class_path = class_path.map_err(|cause| failed("form the class path", &cause))?;
    let java = session.paths.jdk.java();
    let status = Command::new(&java).arg("-cp").arg(class_path).arg(main).args(arguments).status();
    let status = status.map_err(|cause| failed(&format!("start {}", java.display()), &cause))?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

pub(super) fn only_main_class(mut candidates: Vec<String>) -> Result<String, Failure> {
    match candidates.len() {
        1 => Ok(candidates.remove(0)),
        0 => Err(Failure::WrongCall("no class has a main method".into())),
        _ => Err(Failure::WrongCall(format!(
            "several classes have a main method; choose one with --main: {}",
            candidates.join(", ")
        ))),
    }
}
