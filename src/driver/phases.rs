//! The phases of a compilation. Each is a value made from the one before.

use super::input::{self, ImplicitSources};
use super::problem::{self, FileProblem};
use super::progress::Progress;
use super::report::{Report, has_errors};
use super::stages::Stages;
use super::{Request, modules};
use crate::backend::emit::ClassFile;
use crate::base::diagnostic::{Phase, Severity};
use crate::base::source::SourceFile;
use crate::model::declare::{self, Unit};
use crate::model::library::{Library, Target};
use crate::model::symbols::Symbols;
use clinit_grammar::{arena, ast};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Why no later phase runs.
pub(super) enum Stop {
    /// The report has the errors.
    Reported,
    /// A panic while compiling this file.
    Crash(PathBuf),
}

fn guarded<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Stop::Crash(path.to_owned()))
}

/// Syntax trees hold no symbols, so the same ones can be entered again beside further files.
pub(super) struct Parsed(pub Vec<(&'static SourceFile, ast::CompilationUnit)>);

/// A new table of symbols, with the classes of the sources in it. No name is resolved yet.
pub(super) struct Entered {
    library: &'static Library,
    implicit: &'static ImplicitSources,
    pub units: Vec<&'static Unit>,
}

#[derive(Default)]
pub(super) struct Generated {
    pub units: Vec<&'static Unit>,
    pub classes: Vec<ClassFile>,
}

pub(super) fn parse(request: &Request, report: &mut Report) -> Result<Parsed, Stop> {
    let Request { sources, encoding, source_release, .. } = request;
    let parse =
        |path: &PathBuf| guarded(path, || input::read_and_parse(path, *encoding, *source_release));
    let mut files = Vec::with_capacity(sources.len());
    for parsed in sources.par_iter().with_max_len(4).map(parse).collect::<Vec<_>>() {
        files.extend(parsed?.map_err(|errors| report.declarations.extend(errors)));
    }
    if report.declarations.is_empty() { Ok(Parsed(files)) } else { Err(Stop::Reported) }
}

pub(super) fn enter(request: &Request, of: &Parsed, report: &mut Report) -> Result<Entered, Stop> {
    let (implicit, encoding) = (arena::alloc(ImplicitSources::default()), request.encoding);
    let declaration = of.0.iter().find_map(|(_, syntax)| syntax.module);
    let target = Target { declaration, sources: &request.sources, output: request.output.folder() };
    let load = Box::new(move |entry, class| implicit.load(entry, class, encoding));
    let library =
        Library::open(arena::alloc(request.paths.clone()), &target, load).map_err(|error| {
            report.failures.push(FileProblem::Unreadable(error).unplaced(Phase::Enter));
            Stop::Reported
        })?;
    report.timings.lap("open paths");
    let symbols = Symbols::new(library, request.source_release);
    let units =
        of.0.iter()
            .map(|&(file, tree)| guarded(&file.path, || declare::enter(symbols, file, tree)));
    let units = units.collect::<Result<Vec<_>, _>>()?;
    report.declarations.extend(modules::check_graph(library, &units));
    if !report.declarations.is_empty() {
        return Err(Stop::Reported);
    }
    report.declarations.extend(modules::check(request, library, &units));
    report.timings.lap("enter classes");
    Ok(Entered { library, implicit, units })
}

/// Compiles the units, and then the sources that they made the library find.
pub(super) fn generate(
    request: &Request,
    Entered { library, implicit, mut units }: Entered,
    report: &mut Report,
) -> Result<Generated, Stop> {
    let mut done = Generated::default();
    while !units.is_empty() {
        declare_members(&units, report)?;
        done.classes.extend(compile_bodies(request, library, &units, report));
        done.units.extend(units);
        units = implicit.take(&mut report.declarations);
        if !request.compiles_implicit_sources {
            report.declarations.extend(units.drain(..).flat_map(Unit::take_diagnostics));
        }
    }
    // Constants and annotations are completed on demand, so their errors may come late.
    let late = done.units.iter().flat_map(|unit| unit.take_diagnostics());
    let faults = library.take_faults().into_iter().map(problem::describe);
    let faults =
        faults.filter(|fault| fault.severity == Severity::Error || !request.warnings.is_quiet);
    report.declarations.extend(faults.chain(late));
    Ok(done)
}

fn declare_members(units: &[&'static Unit], report: &mut Report) -> Result<(), Stop> {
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
    report: &mut Report,
) -> Vec<ClassFile> {
    let only_checks = has_errors(&report.declarations);
    let stages = Stages { request, library, only_checks, times: &report.timings.stages };
    let progress = Progress::new(units.iter().map(|unit| unit.file.text.len()).sum());
    // The largest go first, so that no thread is left alone with one at the end.
    let mut jobs: Vec<_> = units.iter().copied().enumerate().collect();
    jobs.sort_by_key(|(_, unit)| std::cmp::Reverse(unit.file.text.len()));
    let run = |(index, unit): (usize, &'static Unit)| {
        let compiled = guarded(&unit.file.path, || stages.compile_unit(unit));
        progress.advance(unit.file.text.len());
        (index, compiled)
    };
    let mut results: Vec<_> = jobs.into_iter().par_bridge().map(run).collect();
    results.sort_by_key(|result| result.0);
    let mut classes = Vec::new();
    for (index, result) in results {
        let Ok(compiled) = result.map_err(|stop| report.stopped(stop)) else { continue };
        for errors in compiled.errors {
            let (early, late): (Vec<_>, _) =
                errors.into_iter().partition(|error| error.phase < Phase::Check);
            report.declarations.extend(early);
            report.bodies.push(late);
        }
        report.summarized.push((units[index].file, compiled.summarized));
        report.failures.extend(compiled.write_failure);
        classes.extend(compiled.classes);
    }
    report.timings.lap("compile bodies");
    classes
}
