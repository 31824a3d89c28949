//! One source, as `java File.java` takes it: with any name, and with what lies beside it.

use super::session::{Failure, Session};
use crate::analyses::Sources;
use crate::driver::{Outcome, Output};
use crate::optimize::Optimizer;
use std::path::{Path, PathBuf};

/// The folder of the unnamed package, if `paths` are one source.
pub(super) fn root(session: &Session, paths: &[PathBuf]) -> Option<PathBuf> {
    let [file] = paths else { return None };
    let mut session = session.with_class_path([]);
    session.leniency.any_file_name = true;
    session
        .source_root(Some(file).filter(|file| file.is_file() && !crate::classfile::is_jar(file))?)
}

/// The sources under `root` of the classes that the program may load by the name in a literal.
fn named_sources(outcome: &Outcome, root: &Path) -> Vec<PathBuf> {
    let texts = outcome.units.iter().map(|unit| unit.file.text());
    let loading = texts.filter(|text| text.contains("forName") || text.contains("loadClass"));
    let is_name = |text: &&str| text.chars().all(|c| c.is_alphanumeric() || "._$".contains(c));
    let names = loading.flat_map(|text| text.split('"').filter(is_name));
    let top_level =
        names.filter_map(|name| name.split('$').next().filter(|name| !name.starts_with('.')));
    let mut files =
        Vec::from_iter(top_level.map(|name| root.join(name.replace('.', "/") + ".java")));
    let is_compiled = |file: &Path| {
        let place = file.canonicalize().ok();
        outcome.units.iter().any(|unit| unit.file.path.canonicalize().ok() == place)
    };
    files.retain(|file| file.is_file() && !is_compiled(file));
    files.sort();
    files.dedup();
    files
}

/// Several files are compiled as they are. So is one that needs nothing else.
pub(super) fn compile_as_java(
    session: &Session,
    files: &[PathBuf],
    output: &Output,
    optimizer: Option<&Optimizer>,
) -> Result<(Outcome, Sources), Failure> {
    let mut session = session.with_class_path([]);
    session.leniency.any_file_name = files.len() == 1;
    let mut compiled = session.compile(files.to_vec(), output.clone(), optimizer);
    let Some(root) = root(&session, files) else { return compiled };
    session.paths.source_path = Some(vec![root.clone()]);
    let with =
        |more: Vec<PathBuf>| session.compile([files, &more].concat(), output.clone(), optimizer);
    let folder =
        files.first().and_then(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
    let has_package = folder != root.canonicalize().ok();
    let module = Some(root.join("module-info.java")).filter(|file| file.is_file() && has_package);
    if matches!(compiled, Err(Failure::Errors(_))) {
        compiled = with(Vec::from_iter(module.clone()));
    }
    let compiled = compiled?;
    let mut more = named_sources(&compiled.0, &root);
    let has_module = compiled.0.units.iter().any(|unit| unit.syntax.module.is_some());
    if has_module && more.is_empty() {
        return Ok(compiled);
    }
    more.extend(module.filter(|_| !matches!(output, Output::Memory)));
    // The program may well run without them.
    Ok(if more.is_empty() { compiled } else { with(more).unwrap_or(compiled) })
}

/// Of one file: its first class, and the one with its name.
pub(super) fn preferred_classes(files: &[PathBuf], outcome: &Outcome) -> Vec<String> {
    let ([file], Some(unit)) = (files, outcome.units.first()) else { return Vec::new() };
    let is_namesake = |name: &str| file.file_stem().is_some_and(|stem| stem == name);
    let namesake = unit.classes.iter().find(|class| is_namesake(class.name_in_package().as_str()));
    let classes = unit.classes.first().into_iter().chain(namesake);
    classes.map(|class| class.dotted_binary_name()).collect()
}
