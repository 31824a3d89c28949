//! The schedule: which stage runs when, and on how many threads.
//!
//! 1. In parallel: read and parse.
//! 2. In the order given: enter each file's classes, then resolve their supertypes.
//! 3. In parallel: member signatures.
//! 4. In parallel, for each top-level class: check, flow, lower, emit. A file's classes are written
//!    once all of them are clean.
//!
//! Any step may find a source on a path. Its classes are entered at once and completed on demand;
//! steps 2 to 4 then run again for all such files.

mod input;
mod modules;
mod output;
mod problem;
mod progress;
mod report;
mod stages;
mod timings;

pub use output::{Output, replace_file};
pub use report::has_errors;

use crate::backend::emit::{self, ClassFile};
use crate::base::diagnostic::{Diagnostic, Lint, LintSet, Phase, Severity};
use crate::base::source::Encoding;
use crate::model::declare::{self, Unit};
use crate::model::library::{Library, Paths, Target};
use crate::model::symbols::Symbols;
use crate::optimize::Optimizer;
use crate::semantics::typed::TopLevelClass;
use clinit_grammar::arena;
use input::ImplicitSources;
use problem::FileProblem;
use progress::Progress;
use rayon::prelude::*;
use report::Report;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use timings::Timings;

/// The passes recur over trees as deep as `clinit_grammar::NESTING_LIMIT`. Only the pages that are
/// touched cost memory.
const STACK_SIZE: usize = 256 << 20;

/// Sees each class that is free of errors, before it is lowered.
pub type Inspector<'a> = &'a (dyn Fn(&TopLevelClass) + Sync);

#[derive(Clone, Copy)]
pub struct WarningPolicy {
    /// The other kinds are summed up in notes.
    pub shown: LintSet,
    /// A warning that is shown fails the compilation.
    pub are_errors: bool,
    /// `-nowarn`, which hides only the warnings that are of no kind.
    pub is_quiet: bool,
}

pub struct Request<'a> {
    pub sources: Vec<PathBuf>,
    pub paths: Paths,
    pub encoding: Encoding,
    /// The version of the language.
    pub source_release: u8,
    pub emit: emit::Options,
    pub output: Output,
    /// Whether the outcome holds the classes even if they were written.
    pub keeps_classes: bool,
    /// Whether sources found on a path get class files too.
    pub compiles_implicit_sources: bool,
    /// The declaration of the module gets no class file.
    pub omits_module: bool,
    /// Where to put the C headers of native methods, if they are wanted.
    pub header_folder: Option<PathBuf>,
    pub warnings: WarningPolicy,
    pub inspector: Option<Inspector<'a>>,
    /// For `--optimize-init`.
    pub optimizer: Option<&'a Optimizer>,
}

#[derive(Default)]
pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    /// They sum up the warnings that are not shown.
    pub notes: Vec<String>,
    /// Only with `Output::Memory` or `Request::keeps_classes`.
    pub classes: Vec<ClassFile>,
    pub units: Vec<&'static Unit>,
    /// The compiler itself failed.
    pub has_crashed: bool,
    pub timings: Timings,
}

impl Request<'_> {
    pub fn new(sources: Vec<PathBuf>, paths: Paths) -> Self {
        Request {
            sources,
            encoding: Encoding::default(),
            source_release: paths.release,
            emit: emit::Options { target: paths.release, ..emit::Options::default() },
            paths,
            output: Output::default(),
            keeps_classes: false,
            compiles_implicit_sources: true,
            omits_module: false,
            header_folder: None,
            warnings: WarningPolicy {
                shown: LintSet::default().with(Lint::Removal),
                are_errors: false,
                is_quiet: false,
            },
            inspector: None,
            optimizer: None,
        }
    }
}

/// Runs `work` on a pool of threads with large stacks; by default one for each core.
pub fn with_workers<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, rayon::ThreadPoolBuildError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    Ok(pool.stack_size(STACK_SIZE).build()?.install(work))
}

/// Call it inside `with_workers`.
pub fn compile(request: &Request) -> Outcome {
    let mut run = Run { request, report: Report::default(), outcome: Outcome::default() };
    if let Err(Crash(path)) = run.all_steps() {
        run.crashed(&path);
    }
    let notes = run.report.notes();
    let mut diagnostics = run.report.into_list();
    if request.warnings.are_errors && diagnostics.iter().any(|it| it.severity == Severity::Warning)
    {
        diagnostics.push(FileProblem::WarningsAsErrors.unplaced(Phase::Emit));
    }
    Outcome { diagnostics, notes, ..run.outcome }
}

/// A panic while compiling this file.
struct Crash(PathBuf);

fn guarded<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T, Crash> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Crash(path.to_owned()))
}

struct Run<'a> {
    request: &'a Request<'a>,
    report: Report,
    outcome: Outcome,
}

impl Run<'_> {
    fn crashed(&mut self, path: &Path) {
        let problem = FileProblem::Internal(path.display().to_string());
        self.report.failures.push(problem.unplaced(Phase::Emit));
        self.outcome.has_crashed = true;
    }

    fn all_steps(&mut self) -> Result<(), Crash> {
        let Request { sources, encoding, source_release, .. } = self.request;
        let parse = |path: &PathBuf| {
            guarded(path, || input::read_and_parse(path, *encoding, *source_release))
        };
        let mut files = Vec::with_capacity(sources.len());
        for parsed in sources.par_iter().with_max_len(4).map(parse).collect::<Vec<_>>() {
            files.extend(parsed?.map_err(|errors| self.report.declarations.extend(errors)));
        }
        self.outcome.timings.lap("read and parse");
        if !self.report.declarations.is_empty() {
            return Ok(());
        }
        let implicit = arena::alloc(ImplicitSources::default());
        let target = Target {
            declaration: files.iter().find_map(|(_, syntax)| syntax.module),
            sources,
            output: self.request.output.folder(),
        };
        let encoding = *encoding;
        let load = Box::new(move |entry, class| implicit.load(entry, class, encoding));
        let library = match Library::open(arena::alloc(self.request.paths.clone()), &target, load) {
            Ok(library) => library,
            Err(error) => {
                self.report.failures.push(FileProblem::Unreadable(error).unplaced(Phase::Enter));
                return Ok(());
            }
        };
        self.outcome.timings.lap("open paths");
        let symbols = Symbols::new(library, self.request.source_release);
        let enter = |(file, syntax)| declare::enter(symbols, file, syntax);
        let units = files.into_iter().map(|parsed| guarded(&parsed.0.path, || enter(parsed)));
        let units = units.collect::<Result<Vec<_>, _>>()?;
        self.report.declarations.extend(modules::check_graph(library, &units));
        if !self.report.declarations.is_empty() {
            return Ok(());
        }
        self.report.declarations.extend(modules::check(self.request, library, &units));
        self.outcome.timings.lap("enter classes");
        self.compile_with_implicit_sources(units, library, implicit)
    }

    fn compile_with_implicit_sources(
        &mut self,
        mut units: Vec<&'static Unit>,
        library: &'static Library,
        implicit: &ImplicitSources,
    ) -> Result<(), Crash> {
        while !units.is_empty() {
            self.declare(&units)?;
            self.outcome.timings.lap("declare members");
            self.generate(&units, library);
            self.outcome.timings.lap("compile bodies");
            self.outcome.units.extend(units);
            units = implicit.take(&mut self.report.declarations);
            if !self.request.compiles_implicit_sources {
                self.report.declarations.extend(units.drain(..).flat_map(Unit::take_diagnostics));
            }
        }
        // Constants and annotations are completed on demand, so their errors may come late.
        let late = self.outcome.units.iter().flat_map(|unit| unit.take_diagnostics());
        let faults = library.take_faults().into_iter().map(problem::describe);
        let is_quiet = self.request.warnings.is_quiet;
        let faults = faults.filter(|fault| fault.severity == Severity::Error || !is_quiet);
        self.report.declarations.extend(faults.chain(late));
        Ok(())
    }

    fn declare(&mut self, units: &[&'static Unit]) -> Result<(), Crash> {
        for unit in units {
            guarded(&unit.file.path, || unit.complete_hierarchy())?;
        }
        self.outcome.timings.lap("resolve supertypes");
        let complete = |unit: &&Unit| guarded(&unit.file.path, || unit.complete_members());
        let completed: Vec<_> = units.par_iter().map(complete).collect();
        completed.into_iter().collect::<Result<(), _>>()?;
        self.report.declarations.extend(units.iter().flat_map(|unit| unit.take_diagnostics()));
        Ok(())
    }

    fn generate(&mut self, units: &[&'static Unit], library: &'static Library) {
        let only_checks = has_errors(&self.report.declarations);
        let stages = stages::Stages {
            request: self.request,
            library,
            only_checks,
            times: &self.outcome.timings.stages,
        };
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
        for (index, result) in results {
            match result {
                Err(Crash(path)) => self.crashed(&path),
                Ok(compiled) => {
                    for errors in compiled.errors {
                        let (early, late): (Vec<_>, _) =
                            errors.into_iter().partition(|error| error.phase < Phase::Check);
                        self.report.declarations.extend(early);
                        self.report.bodies.push(late);
                    }
                    self.report.summarized.push((units[index].file, compiled.summarized));
                    self.report.failures.extend(compiled.write_failure);
                    self.outcome.classes.extend(compiled.classes);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_internal_error_names_the_file() {
        let paths = Paths::new(crate::classfile::Jdk::find(None).unwrap());
        let mut request = Request::new(vec!["samples/PreparedValues.java".into()], paths);
        request.output = Output::Memory;
        request.inspector = Some(&|_| panic!("a fault"));
        let outcome = with_workers(None, || compile(&request)).unwrap();
        let expected = "internal compiler error while compiling samples/PreparedValues.java";
        assert!(outcome.has_crashed && outcome.diagnostics[0].headline == expected);
    }
}
