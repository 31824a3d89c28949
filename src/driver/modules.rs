//! Checks how the given files fit into the module graph.

use super::problem::FileProblem;
use crate::declare::Unit;
use crate::diagnostic::{Diagnostic, Phase};
use crate::library::Library;
use crate::lookup::dotted;
use clinit_grammar::Span;
use rustc_hash::FxHashMap;

pub(super) fn check(library: &'static Library, units: &[&'static Unit]) -> Vec<Diagnostic> {
    let missing = library.missing_roots().map(|name| FileProblem::RootNotFound(name.to_owned()));
    let mut errors: Vec<_> = missing.map(|problem| problem.unplaced(Phase::Enter)).collect();
    let mut exporters = FxHashMap::default();
    let mut has_module = false;
    for unit in units {
        let mut report = |span: Span, problem| {
            errors.push(Diagnostic::error(Phase::Enter, unit.file, span, problem));
        };
        if let Some(package) = unit.syntax.package {
            let name = dotted(package.name);
            if let Some(module) = exporters.entry(name).or_insert_with(|| library.exporter(name)) {
                report(package.span, FileProblem::PackageInAnotherModule(*module));
            }
        }
        let Some(module) = unit.syntax.module else { continue };
        if unit.file.file_name() != "module-info.java" {
            report(module.span, FileProblem::MisplacedModule);
        } else if std::mem::replace(&mut has_module, true) {
            report(module.span, FileProblem::TooManyModules);
        }
    }
    errors
}
