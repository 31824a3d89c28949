//! Turns the sources, class files and jars on the command line into a program to analyse.

use super::inputs::{self, has_extension};
use super::session::{Failure, Session};
use super::single_file::{compile_as_java, preferred_classes};
use crate::analyses::Sources;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::classfile::{self, Listing};
use crate::driver::{Outcome, Output};
use crate::optimize::Optimizer;
use crate::simulator::program::Program;
use rayon::prelude::*;
use std::path::PathBuf;

pub(super) const ARCHIVES: [&str; 2] = ["jar", "war"];

/// The codes of the errors that only forbid a read, which the JVM could well carry out.
const EARLY_READS: [&str; 3] = ["ForwardReference", "SelfReference", "EnumStaticInInitializer"];

pub(super) struct Loaded {
    pub program: Program,
    pub sources: Sources,
    /// The forward references, if they were to be tolerated.
    pub errors: Vec<Diagnostic>,
    /// The classes that `java File.java` would try to start.
    pub preferred: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ForwardReferences {
    Reject,
    Tolerate,
}

fn compile_in_memory(
    mut session: Session,
    files: &[PathBuf],
    optimizer: Option<&Optimizer>,
    forward_references: ForwardReferences,
) -> Result<(Outcome, Sources, Vec<Diagnostic>), Failure> {
    session.leniency.class_bodies = true;
    let mut errors = match compile_as_java(&session, files, &Output::Memory, optimizer) {
        Err(Failure::Errors(errors)) if forward_references == ForwardReferences::Tolerate => errors,
        result => return result.map(|(outcome, sources)| (outcome, sources, Vec::new())),
    };
    errors.retain(|error| error.severity == Severity::Error);
    session.leniency.forward_references = true;
    let are_early_reads = errors.iter().all(|error| EARLY_READS.contains(&error.code));
    match are_early_reads.then(|| compile_as_java(&session, files, &Output::Memory, optimizer)) {
        Some(Ok((outcome, sources))) => Ok((outcome, sources, errors)),
        _ => Err(Failure::Errors(errors)),
    }
}

/// Compiles the sources in memory, against the jars and class folders among `paths`.
pub(super) fn load(
    session: &Session,
    paths: &[PathBuf],
    optimizer: Option<&Optimizer>,
    forward_references: ForwardReferences,
) -> Result<Loaded, Failure> {
    let extensions = [["java", "class"], ARCHIVES].concat();
    let has_only_resources = |path: &PathBuf| {
        path.join("META-INF/services").is_dir()
            && inputs::files(std::slice::from_ref(path), &extensions).is_err()
    };
    let with_code = paths.iter().filter(|path| paths.len() == 1 || !has_only_resources(path));
    let (java, binary): (Vec<_>, Vec<_>) = match inputs::unusual_source(paths) {
        Some(source) => (source, Vec::new()),
        None => {
            let files = inputs::files(&Vec::from_iter(with_code.cloned()), &extensions)?;
            files.into_iter().partition(|file| has_extension(file, "java"))
        }
    };
    let mut program = session.empty_program()?;
    let (mut sources, mut errors, mut preferred) = Default::default();
    if !java.is_empty() {
        let holds_classes =
            |path: &&PathBuf| path.is_dir() && binary.iter().any(|file| file.starts_with(path));
        let jars = binary.iter().filter(|file| classfile::is_jar(file));
        let libraries = paths.iter().filter(holds_classes).chain(jars).cloned();
        let outcome;
        let session = session.with_class_path(libraries);
        (outcome, sources, errors) =
            compile_in_memory(session, &java, optimizer, forward_references)?;
        preferred = preferred_classes(&java, &outcome);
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
    Ok(Loaded { program, sources, errors, preferred })
}
