//! The phases of a compilation. Each is a value made from the one before.

use super::input::{self, ImplicitSources, Source};
use super::output::Writes;
use super::problem::{self, FileProblem};
use super::processing::GeneratedClass;
use super::progress::Progress;
use super::report::Report;
use super::stages::Stages;
use super::{Request, modules};
use crate::backend::emit::ClassFile;
use crate::base::diagnostic::{Diagnostic, Lint, Phase, Severity};
use crate::classfile::Entry;
use crate::model::declare::{self, Unit};
use crate::model::library::{Library, Target};
use crate::model::symbols::Symbols;
use crate::processing::Breakdown;
use crate::semantics::lint;
use clinit_grammar::{Bodies, arena};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Why no later phase runs.
pub(super) enum Stop {
    /// The report has the errors.
    Reported,
    /// A panic while compiling this file.
    Crash(PathBuf),
    Processors(Breakdown),
}

pub(super) fn guarded<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Stop::Crash(path.to_owned()))
}

pub(super) struct Parsed {
    /// They hold no symbols, so the same ones can be entered again beside further files.
    pub sources: Vec<Source>,
    /// For each of them.
    pub bodies: Vec<Bodies>,
    pub classes: Vec<GeneratedClass>,
}

/// A new table of symbols, with the classes of the sources in it. No name is resolved yet.
pub(super) struct Entered {
    pub symbols: &'static Symbols,
    pub library: &'static Library,
    pub implicit: &'static ImplicitSources,
    pub units: Vec<&'static Unit>,
}

#[derive(Default)]
pub(super) struct Generated {
    pub units: Vec<&'static Unit>,
    pub classes: Vec<ClassFile>,
}

pub(super) fn parse(request: &Request, report: &mut Report) -> Result<Parsed, Stop> {
    let read = |path: &PathBuf| guarded(path, || input::read_outline(path, request));
    let outlines: Vec<_> = request.sources.par_iter().with_max_len(4).map(read).collect();
    let outlines = outlines.into_iter().collect::<Result<Vec<_>, _>>()?;
    if outlines.iter().any(Result::is_err) {
        let errors = |outline: Result<_, _>| match outline {
            Ok((source, bodies)) => errors_in_bodies(request, source, bodies),
            Err(errors) => errors,
        };
        report.declarations = outlines.into_par_iter().flat_map_iter(errors).collect();
        return Err(Stop::Reported);
    }
    let (sources, bodies) = outlines.into_iter().flatten().unzip();
    Ok(Parsed { sources, bodies, classes: Vec::new() })
}

fn errors_in_bodies(request: &Request, source: Source, bodies: Bodies) -> Vec<Diagnostic> {
    input::parse_bodies(source.file, bodies, request.source_release).err().unwrap_or_default()
}

/// Syntax errors come before all others, so a compilation that stops early must look for them.
pub(super) fn give_up(request: &Request, parsed: Parsed, report: &mut Report) {
    let all = parsed.sources.into_par_iter().zip(parsed.bodies);
    let errors = all.flat_map_iter(|(source, bodies)| errors_in_bodies(request, source, bodies));
    report.declarations.par_extend(errors);
}

pub(super) fn enter(
    request: &Request,
    Parsed { sources: of, classes, .. }: &Parsed,
    report: &mut Report,
) -> Result<Entered, Stop> {
    let (implicit, encoding) = (arena::alloc(ImplicitSources::default()), request.encoding);
    let declaration = of.iter().find_map(|source| source.syntax.module);
    let target = Target { declaration, sources: &request.sources, output: request.output.folder() };
    let load = Box::new(move |entry, class| implicit.load(entry, class, encoding));
    let library =
        Library::open(arena::alloc(request.paths.clone()), &target, load).map_err(|error| {
            report.failures.push(FileProblem::Unreadable(error).unplaced(Phase::Enter));
            Stop::Reported
        })?;
    report.timings.lap("open paths");
    let symbols = Symbols::new(library, request.source_release, request.leniency);
    let units = of.iter().map(|&Source { file, syntax: tree }| {
        guarded(&file.path, || declare::enter(symbols, file, tree))
    });
    let units = units.collect::<Result<Vec<_>, _>>()?;
    for GeneratedClass { binary_name, path, bytes } in classes {
        library.define_from(symbols.class(binary_name), Entry { path: path.clone(), bytes });
    }
    report.declarations.extend(modules::check_graph(library, &units));
    if !report.declarations.is_empty() {
        return Err(Stop::Reported);
    }
    report.declarations.extend(modules::check(request, library, &units));

    report.timings.lap("enter classes");
    Ok(Entered { symbols, library, implicit, units })
}

/// Compiles the units, and then the sources that they made the library find.
pub(super) fn generate(
    request: &Request,
    Entered { library, implicit, mut units, .. }: Entered,
    mut bodies: Vec<Bodies>,
    report: &mut Report,
) -> Result<Generated, Stop> {
    let (paths, policy) = (&request.paths, request.warnings);
    report.declarations.extend(lint::check_module_graph(library, paths, &units, policy));
    let mut done = Generated::default();
    while !units.is_empty() {
        declare_members(&units, report)?;
        // A source that is found on a path is parsed whole.
        bodies.resize_with(units.len(), Bodies::default);
        let bodies = std::mem::take(&mut bodies);
        done.classes.extend(compile_bodies(request, library, &units, bodies, report)?);
        done.units.extend(units);
        units = implicit.take(&mut report.declarations);
        let is_only_read = |unit: &mut &Unit| {
            !request.compiles_implicit_sources || unit.scope.file.package.is_compiled_elsewhere()
        };
        let only_read = units.extract_if(.., is_only_read);
        report.declarations.extend(only_read.flat_map(Unit::take_diagnostics));
    }
    // Constants and annotations are completed on demand, so their errors may come late.
    let late = done.units.iter().flat_map(|unit| unit.take_diagnostics());
    let faults = library.take_faults().into_iter().map(problem::describe);
    let faults =
        faults.filter(|fault| fault.severity == Severity::Error || !request.warnings.is_quiet);
    report.declarations.extend(faults.chain(late));
    report.declarations.extend(lint::check_class_files(library, policy));
    Ok(done)
}

pub(super) fn declare_members(units: &[&'static Unit], report: &mut Report) -> Result<(), Stop> {
    for unit in units {
        guarded(&unit.file.path, || unit.complete_hierarchy())?;
    }
    report.timings.lap("resolve supertypes");
    let complete = |unit: &&Unit| guarded(&unit.file.path, || unit.complete_members());
    let completed: Vec<_> = units.par_iter().map(complete).collect();
    completed.into_iter().collect::<Result<(), _>>()?;
    report.declarations.extend(units.iter().flat_map(|unit| unit.take_diagnostics()));
    report.timings.lap("declare members");
    Ok(())
}

fn compile_bodies(
    request: &Request,
    library: &'static Library,
    units: &[&'static Unit],
    bodies: Vec<Bodies>,
    report: &mut Report,
) -> Result<Vec<ClassFile>, Stop> {
    let (only_checks, times) = (report.has_failed(request), &report.timings.stages);
    let mut setting = lint::Setting::new(request.warnings, library, units);
    setting.early_reads = request.wants_helps.then(|| arena::alloc(lint::EarlyReads::default()));
    let stages = Stages { request, setting, only_checks, has_syntax_error: false.into(), times };
    let progress = Progress::new(units.iter().map(|unit| unit.file.size).sum());
    // The largest go first, so that no thread is left alone with one at the end.
    let mut jobs: Vec<_> = units.iter().copied().zip(bodies).enumerate().collect();
    jobs.sort_by_key(|(_, (unit, _))| std::cmp::Reverse(unit.file.size));
    let run = |(index, (unit, bodies)): (usize, (&'static Unit, Bodies))| {
        let compiled = guarded(&unit.file.path, || stages.compile_unit(unit, bodies));
        progress.advance(unit.file.size);
        (index, compiled)
    };
    let mut results: Vec<_> = jobs.into_iter().par_bridge().map(run).collect();
    results.sort_by_key(|result| result.0);
    let has_syntax_error = stages.has_syntax_error.into_inner();
    let (mut classes, mut writes, mut findings) = (Vec::new(), Vec::new(), Vec::new());
    for (index, result) in results {
        let Ok(compiled) = result.map_err(|stop| report.stopped(stop)) else { continue };
        findings.extend(compiled.findings);
        report.summarized.push((units[index].file, compiled.summarized));
        classes.extend(compiled.classes);
        writes.push(compiled.writes);
    }
    report.add_bodies(request, findings);
    if has_syntax_error {
        Writes::take_back(writes.into_iter());
        report.summarized.clear();
        return Err(Stop::Reported);
    }
    if request.warnings.shown.contains(Lint::OutputFileClash) {
        report.bodies.push(Writes::clashes(&writes));
    }
    report.failures.par_extend(writes.into_par_iter().filter_map(Writes::finish));
    report.timings.lap("compile bodies");
    Ok(classes)
}
