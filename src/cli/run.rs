//! `clinit run`.

use super::compile::Compilation;
use super::launch::{Launch, exit_code, temporary_folder, wait_for};
use super::session::{Failure, Session};
use super::{inputs, load};
use crate::driver::Output;
use crate::model::declare::for_each_nested;
use std::process::ExitCode;

pub(super) fn run(
    session: &Session,
    compilation: &Compilation,
    launch: &Launch,
) -> Result<ExitCode, Failure> {
    let folder = temporary_folder()?;
    let output = Output::Folder(folder.path().to_owned());
    let (files, optimizer) = (inputs::sources(&compilation.paths)?, compilation.optimizer());
    let (outcome, _) = load::compile_as_java(session, &files, &output, optimizer.as_ref())?;
    let mut candidates = Vec::new();
    for &class in outcome.units.iter().flat_map(|unit| unit.classes) {
        for_each_nested(class, &mut |class| {
            candidates.extend(class.declares_main().then(|| class.dotted_binary_name()));
        });
    }
    let main = launch.main_class(candidates, &load::preferred_classes(&files, &outcome))?;
    let status = wait_for(&mut launch.java(session, &[], &[folder.path().to_owned()], &main)?)?;
    Ok(exit_code(status.code()))
}
