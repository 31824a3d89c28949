//! Compiles the modules of a module source path, one after another.
//!
//! Each has its own symbols, and reads the others' declarations from their sources. The files that
//! it reads there are compiled when their module's turn comes, so a module goes before those that
//! it requires.

use super::input::{self, Source};
use super::problem::FileProblem;
use super::{Outcome, Output, Request, compile};
use crate::base::diagnostic::{Diagnostic, Phase, Severity};
use crate::classfile;
use crate::model::library::SourceModule;
use crate::model::lookup::{dotted, place_of_name};
use clinit_grammar::{Name, ast};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// For the name of each module, the folders of its sources.
pub type ModuleRoots = BTreeMap<String, Vec<PathBuf>>;

const DECLARATION: &str = "module-info.java";

struct Job {
    module: SourceModule,
    /// The sources on the command line.
    given: Vec<PathBuf>,
    declaration_file: Option<PathBuf>,
    /// In its declaration. They count only if the module is needed.
    errors: Vec<Diagnostic>,
}

/// The request's folders get one subfolder for each module.
pub fn compile_modules(mut request: Request, roots: ModuleRoots) -> Outcome {
    let mut jobs = find_modules(&request, roots);
    let mut errors = assign_sources(&request, &mut jobs);
    let order = dependents_first(&request, &jobs);
    errors.extend(order.iter().flat_map(|&index| std::mem::take(&mut jobs[index].errors)));
    let mut all = Outcome { diagnostics: errors, ..Outcome::default() };
    if all.diagnostics.is_empty() {
        let split = |job: Job| (job.module, (job.given, job.declaration_file));
        let (modules, files): (Vec<_>, Vec<_>) = jobs.into_iter().map(split).unzip();
        request.paths.module_sources = modules.leak();
        take_turns(request, files, &order, &mut all);
    }
    all.diagnostics = as_one_list(all.diagnostics);
    all
}

/// A module that is only patched gets a folder of classes too.
fn find_modules(request: &Request, mut roots: ModuleRoots) -> Vec<Job> {
    for (name, _) in &request.paths.patches {
        roots.entry(name.to_string()).or_default();
    }
    let job = |(name, roots): (String, Vec<PathBuf>)| {
        let file = roots.iter().map(|root| root.join(DECLARATION)).find(|file| file.is_file());
        let output = request.output.folder().unwrap_or(Path::new(".")).join(&name);
        let mut module = SourceModule::new(Name::new(&name), roots, output);
        let read = file.as_ref().map(|file| read_declaration(request, file, module.name));
        let errors = match read.transpose() {
            Ok(Some(Some(declaration))) => {
                module.declaration = Some(declaration);
                Vec::new()
            }
            Ok(_) if module.roots.is_empty() => Vec::new(),
            Ok(_) => vec![FileProblem::RootNotFound(name).unplaced(Phase::Enter)],
            Err(errors) => errors,
        };
        Job { module, given: Vec::new(), declaration_file: file, errors }
    };
    roots.into_iter().map(job).collect()
}

fn read_declaration(
    request: &Request,
    path: &Path,
    expected: Name,
) -> Result<Option<&'static ast::ModuleDeclaration>, Vec<Diagnostic>> {
    let (Source { file, syntax }, _) = input::read_outline(path, request)?;
    match syntax.module {
        Some(module) if dotted(module.name) != expected => {
            let problem = FileProblem::ModuleNameMismatch(dotted(module.name), expected);
            Err(vec![Diagnostic::error(Phase::Enter, file, place_of_name(module.name), problem)])
        }
        declaration => Ok(declaration),
    }
}

/// Returns an error for each source that is in no module.
fn assign_sources(request: &Request, jobs: &mut [Job]) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    for (index, Job { module, .. }) in jobs.iter().enumerate() {
        let roots = request.paths.patch_of(module.name).iter().chain(&module.roots);
        let spellings = roots.flat_map(|root| [std::path::absolute(root), root.canonicalize()]);
        owners.extend(spellings.flatten().map(|root| (root, index)));
    }
    let locate = |path: std::io::Result<PathBuf>| {
        let path = path.ok()?;
        let (root, &index) = path.ancestors().find_map(|root| owners.get_key_value(root))?;
        Some((index, path.strip_prefix(root).ok()?.to_owned()))
    };
    let mut errors = Vec::new();
    for source in &request.sources {
        match locate(source.canonicalize()).or_else(|| locate(std::path::absolute(source))) {
            Some((index, relative)) => {
                jobs[index].module.version = request.emit.module_version;
                jobs[index].module.given.insert(relative);
                jobs[index].given.push(source.clone());
            }
            None => errors.extend(outside_modules(request, source)),
        }
    }
    errors
}

fn outside_modules(request: &Request, path: &Path) -> Vec<Diagnostic> {
    let error = |(Source { file, syntax }, _)| {
        let problem = match syntax.module {
            Some(_) => FileProblem::ModuleOffPath,
            None => FileProblem::OffModuleSourcePath,
        };
        vec![Diagnostic::error(Phase::Enter, file, super::modules::first_span(&syntax), problem)]
    };
    input::read_outline(path, request).map_or_else(|errors| errors, error)
}

/// The modules that have a source on the command line or are added, and all that they require.
fn dependents_first(request: &Request, jobs: &[Job]) -> Vec<usize> {
    let indexes = FxHashMap::from_iter(jobs.iter().map(|job| job.module.name).zip(0..));
    let is_root = |&index: &usize| {
        let Job { module, given, .. } = &jobs[index];
        !given.is_empty() || request.paths.added_modules.contains(&module.name.to_string())
    };
    let (mut finished, mut seen) = (Vec::new(), FxHashSet::default());
    let mut rest = Vec::from_iter((0..jobs.len()).rev().filter(is_root).map(|root| (root, false)));
    while let Some((index, is_expanded)) = rest.pop() {
        if is_expanded {
            finished.push(index);
        } else if seen.insert(index) {
            rest.push((index, true));
            let required = jobs[index].module.required_modules().into_iter();
            rest.extend(required.filter_map(|name| Some((*indexes.get(&name)?, false))));
        }
    }
    finished.reverse();
    finished
}

/// `files` has the given sources and the declaration of each module.
fn take_turns(
    mut request: Request,
    mut files: Vec<(Vec<PathBuf>, Option<PathBuf>)>,
    order: &[usize],
    all: &mut Outcome,
) {
    let modules = request.paths.module_sources;
    let header_folder = request.header_folder.take();
    let is_implicit = request.compiles_implicit_sources;
    // Through `--add-reads` or a compiled module, one may need files of another that had its turn.
    let waiting = || modules.iter().position(|module| is_implicit && module.has_needed());
    let mut turns = order.iter().copied();
    while let Some(index) = turns.next().or_else(waiting) {
        let (module, (given, declaration)) = (&modules[index], &mut files[index]);
        request.sources = std::mem::take(given);
        request.sources.extend(module.take_needed().into_iter().filter(|_| is_implicit));
        request.omits_module = false;
        let is_named = request.sources.iter().any(|source| source.ends_with(DECLARATION));
        if let Some(declaration) = declaration.as_ref().filter(|_| !is_named) {
            let class = module.output.join("module-info.class");
            request.omits_module = !is_implicit || classfile::is_up_to_date(&class, declaration);
            request.sources.push(declaration.clone());
        }
        request.emit.module_version = module.version;
        request.output = Output::Folder(module.output.clone());
        request.header_folder = header_folder.as_ref().map(|all| all.join(module.name.as_str()));
        if !request.sources.is_empty() {
            absorb(all, compile(&request));
        }
    }
}

fn absorb(all: &mut Outcome, mut next: Outcome) {
    next.notes.retain(|note| !all.notes.contains(note));
    all.notes.append(&mut next.notes);
    all.diagnostics.append(&mut next.diagnostics);
    all.has_crashed |= next.has_crashed;
    all.timings = next.timings;
}

/// A fault in a declaration shows in each module that reads it.
fn as_one_list(mut list: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    list.retain(|each| {
        let path = each.file.and_then(|file| file.path.canonicalize().ok());
        seen.insert((path, each.place.position, each.headline.clone()))
    });
    if list.iter().any(|each| each.phase == Phase::Syntax && each.severity == Severity::Error) {
        list.retain(|each| each.phase == Phase::Syntax);
    }
    list.sort_by_key(|each| (each.is(FileProblem::WarningsAsErrors), each.phase >= Phase::Check));
    list
}
