//! Turns the sources, class files and jars on the command line into a program to analyse.

use super::inputs::{self, has_extension};
use super::session::{Failure, Session};
use crate::analyses::Sources;
use crate::classfile::{self, Listing};
use crate::driver::Output;
use crate::optimize::Optimizer;
use crate::simulator::program::Program;
use rayon::prelude::*;
use std::path::PathBuf;

pub(super) const ARCHIVES: [&str; 2] = ["jar", "war"];

/// Compiles the sources in memory, against the jars and class folders among `paths`.
pub(super) fn load(
    session: &Session,
    paths: &[PathBuf],
    optimizer: Option<&Optimizer>,
) -> Result<(Program, Sources), Failure> {
    let extensions = [["java", "class"], ARCHIVES].concat();
    let has_only_resources = |path: &PathBuf| {
        path.join("META-INF/services").is_dir()
            && inputs::files(std::slice::from_ref(path), &extensions).is_err()
    };
    let with_code = paths.iter().filter(|path| paths.len() == 1 || !has_only_resources(path));
    let files = inputs::files(&Vec::from_iter(with_code.cloned()), &extensions)?;
    let (java, binary): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| has_extension(file, "java"));
    let mut program = session.empty_program()?;
    let mut sources = Sources::default();
    if !java.is_empty() {
        let holds_classes =
            |path: &&PathBuf| path.is_dir() && binary.iter().any(|file| file.starts_with(path));
        let jars = binary.iter().filter(|file| classfile::is_jar(file));
        let libraries = paths.iter().filter(holds_classes).chain(jars).cloned();
        let outcome;
        (outcome, sources) =
            session.with_class_path(libraries).compile(java, Output::Memory, optimizer)?;
        for class in outcome.classes {
            program.add_compiled(class.binary_name.as_str(), class.bytes);
        }
    }
    let list = |path: &PathBuf| classfile::list_classes(path, session.paths.release);
    let mut files: Listing = binary.par_iter().flat_map_iter(list).collect();
    let has_only_errors = !program.has_inputs() && files.iter().all(Result::is_err);
    if let Some(Err(error)) = files.first().filter(|_| has_only_errors) {
        return Err(error.clone().into());
    }
    let folders = paths.iter().filter(|path| path.is_dir());
    files.extend(folders.flat_map(|folder| classfile::list_services(folder)));
    program.add_files(files);
    Ok((program, sources))
}
