//! `clinit run`.

use super::compile::Compilation;
use super::launch::{Launch, exit_code, temporary_folder, wait_for};
use super::session::{Failure, Session};
use super::{inputs, single_file};
use crate::driver::{Outcome, Output};
use crate::model::declare::for_each_nested;
use crate::model::lookup::dotted;
use std::path::PathBuf;
use std::process::ExitCode;

fn sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let is_word = |path: &&PathBuf| !path.exists() && !inputs::has_extension(path, "java");
    if let Some(word) = paths.iter().skip(1).find(is_word) {
        let word = word.display();
        return Err(Failure::WrongCall(format!(
            "file not found: {word}; the program's arguments go after --"
        )));
    }
    inputs::unusual_source(paths).map_or_else(|| inputs::sources(paths), Ok)
}

fn main_classes(outcome: &Outcome) -> Vec<String> {
    let mut found = Vec::new();
    for &class in outcome.units.iter().flat_map(|unit| unit.classes) {
        for_each_nested(class, &mut |class| {
            found.extend(class.declares_main().then(|| class.dotted_binary_name()));
        });
    }
    found
}

pub(super) fn run(
    session: &Session,
    compilation: &Compilation,
    launch: &Launch,
) -> Result<ExitCode, Failure> {
    let folder = temporary_folder()?;
    let output = Output::Folder(folder.path().to_owned());
    let (files, optimizer) = (sources(&compilation.paths)?, compilation.optimizer());
    let (outcome, _) = single_file::compile_as_java(session, &files, &output, optimizer.as_ref())?;
    let preferred = single_file::preferred_classes(&files, &outcome);
    let main = launch.main_class(main_classes(&outcome), &preferred)?;

    let root = single_file::root(session, &files);
    let module = outcome.units.iter().find_map(|unit| unit.syntax.module);
    let mut java = match module.map(|module| dotted(module.name)).zip(root.as_ref()) {
        Some((module, root)) => {
            let classes = format!("--module-path={}", folder.path().display());
            let resources = format!("--patch-module={module}={}", root.display());
            let main = format!("--module={module}/{main}");
            launch.java(session, &[classes.into(), resources.into()], &[], &[&main])?
        }
        None => {
            let roots = Vec::from_iter([folder.path().to_owned()].into_iter().chain(root));
            launch.java(session, &[], &roots, &[&main])?
        }
    };
    Ok(exit_code(wait_for(&mut java)?.code()))
}
