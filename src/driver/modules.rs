//! Checks how the given files fit into the module graph.

use super::Request;
use super::problem::FileProblem;
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::model::declare::Unit;
use crate::model::library::{Conflict, Library, ModulePathFault};
use crate::model::lookup::dotted;
use crate::semantics::rules::missing_modules;
use clinit_grammar::{Name, Span, ast, names};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

/// After one of these errors, all others would be its consequences.
pub(super) fn check_graph(library: &'static Library, units: &[&'static Unit]) -> Vec<Diagnostic> {
    let mut errors: Vec<_> = library.module_path_faults().iter().map(describe).collect();
    let missing = library.missing_roots().map(str::to_owned);
    let missing =
        missing.chain(library.missing_dependencies().into_iter().map(|name| name.to_string()));
    errors.extend(missing.map(|name| FileProblem::RootNotFound(name).unplaced(Phase::Enter)));
    errors.extend(units.iter().flat_map(|unit| missing_modules(unit, library)));
    let lacks_java_lang = |unit: &&Unit| !unit.symbols.package(Name::new("java.lang")).exists();
    if units.first().is_some_and(lacks_java_lang) {
        errors.push(FileProblem::NoJavaLang.unplaced(Phase::Enter));
    }
    errors
}

pub(super) fn check(
    request: &Request,
    library: &'static Library,
    units: &[&'static Unit],
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let adds_all = request.paths.added_modules.iter().any(|name| name == "ALL-MODULE-PATH");
    if adds_all && library.is_explicit_module() {
        errors.push(FileProblem::AllModulePath.unplaced(Phase::Enter));
    }
    let conflicts = library.conflicts().into_iter();
    errors.extend(conflicts.map(|conflict| split_package(conflict, library, units)));
    if library.current_module() != names::EMPTY {
        errors.extend(off_source_path(request, units));
    }
    if !request.paths.module_sources.is_empty() {
        errors.extend(units.iter().filter_map(|unit| in_unnamed_package(unit)));
    }
    errors.extend(check_units(library, units));
    errors
}

/// Where javac reports what is wrong with a file as a whole.
pub(super) fn first_span(syntax: &ast::CompilationUnit) -> Span {
    let spans = [
        syntax.package.map(|package| package.span),
        syntax.imports.first().map(|import| import.span),
        syntax.module.map(|module| module.span),
        syntax.classes.first().map(|class| class.span),
    ];
    spans.into_iter().flatten().next().unwrap_or_default()
}

fn in_unnamed_package(Unit { file, syntax, .. }: &Unit) -> Option<Diagnostic> {
    let problem = FileProblem::UnnamedPackageInModule;
    let is_wrong = syntax.package.is_none() && !syntax.classes.is_empty();
    is_wrong.then(|| Diagnostic::error(Phase::Enter, file, first_span(syntax), problem))
}

fn describe(fault: &ModulePathFault) -> Diagnostic {
    match fault {
        ModulePathFault::Duplicate(module) => {
            FileProblem::DuplicateModule(module.to_string()).unplaced(Phase::Enter)
        }
        ModulePathFault::Unreadable(file) => {
            FileProblem::UnreadableModule(file.display().to_string()).unplaced(Phase::Enter)
        }
        ModulePathFault::Nameless(jar) => {
            FileProblem::NamelessModule(jar.display().to_string()).unplaced(Phase::Enter)
        }
    }
}

fn split_package(conflict: Conflict, library: &Library, units: &[&'static Unit]) -> Diagnostic {
    let Conflict { reader, package, suppliers: [first, second] } = conflict;
    let subject = if reader == names::EMPTY {
        "the unnamed module".into()
    } else {
        format!("module {reader}")
    };
    let problem = FileProblem::SplitPackage(subject, package, first, second);
    let declaration = units.iter().find_map(|unit| Some((unit.file, unit.syntax.module?.span)));
    match declaration.filter(|_| reader == library.current_module()) {
        Some((file, span)) => Diagnostic::error(Phase::Enter, file, span, problem),
        None => problem.unplaced(Phase::Enter),
    }
}

/// If a source path is given, it must hold the sources of a named module.
fn off_source_path(request: &Request, units: &[&'static Unit]) -> Vec<Diagnostic> {
    let paths = &request.paths;
    let Some(source_path) = &paths.source_path else { return Vec::new() };
    let patches = paths.patches.iter().flat_map(|(_, entries)| entries);
    let roots = source_path.iter().chain(patches).chain(&paths.generated_sources);
    let roots = roots.map(PathBuf::as_path).chain(request.output.folder());
    // The real path of a file costs system calls, and is seldom needed.
    let spellings = |path: &Path| [std::path::absolute(path), path.canonicalize()];
    let roots: Vec<PathBuf> = roots.flat_map(spellings).flatten().collect();
    let is_within = |file: PathBuf| roots.iter().any(|root| file.starts_with(root));
    let is_off = |unit: &&&Unit| {
        let path = &unit.file.path;
        !std::path::absolute(path).is_ok_and(is_within) && !path.canonicalize().is_ok_and(is_within)
    };
    let error = |unit: &&Unit| {
        let package = unit.syntax.package.map(|package| package.span);
        let span = package.or(unit.syntax.module.map(|module| module.span)).unwrap_or_default();
        Diagnostic::error(Phase::Enter, unit.file, span, FileProblem::OffSourcePath)
    };
    units.iter().filter(is_off).map(error).collect()
}

fn check_units(library: &'static Library, units: &[&'static Unit]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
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
