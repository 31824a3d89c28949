//! The schedule: which stage runs when, and on how many threads.
//!
//! 1. In parallel: read, and parse all but the bodies of methods.
//! 2. In the order given: enter each file's classes, then resolve their supertypes.
//! 3. In parallel: member signatures.
//! 4. In parallel, for each file: parse the bodies, then check, flow, lower and emit each class.
//!    A file's classes are written once all of them are clean.
//!
//! Annotation processors run after step 1. Each of their rounds has steps 2 and 3 for itself.
//!
//! Any step may find a source on a path. Its classes are entered at once and completed on demand;
//! steps 2 to 4 then run again for all such files.

mod input;
mod learners;
mod modules;
mod output;
mod phases;
mod problem;
mod processing;
mod progress;
mod report;
mod several_modules;
mod stages;
mod timings;
mod whole_file;
mod workers;

pub use learners::source_root;
pub use output::Output;
pub use processing::{OpenEncoding, compile_built_in};
pub use report::has_errors;
pub use several_modules::{ModuleRoots, compile_modules};
pub use whole_file::replace_file;
pub use workers::with_workers;

use crate::backend::emit::{self, ClassFile};
use crate::backend::ir::Nest;
use crate::base::diagnostic::{Diagnostic, Phase, WarningPolicy};
use crate::base::source::Encoding;
use crate::model::declare::Unit;
use crate::model::library::Paths;
use crate::model::symbols::{Leniency, Symbols};
use crate::processing::{Breakdown, Options, ProcessingProblem, Session};
use crate::semantics::typed::TopLevelClass;
use clinit_grammar::Name;
use phases::{Generated, Parsed, Stop};
use report::Report;
use std::path::PathBuf;
use timings::Timings;

/// Sees each class that is free of errors, before it is lowered.
pub type Inspector<'a> = &'a (dyn Fn(&TopLevelClass) + Sync);

type Written = Result<Vec<ClassFile>, Vec<Diagnostic>>;

/// The last pass, which turns a lowered top-level class into class files.
pub type Writer<'a> = dyn Fn(&'static Symbols, Nest, &emit::Options, &Paths) -> Written + Sync + 'a;

pub struct Request<'a> {
    pub sources: Vec<PathBuf>,
    pub paths: Paths,
    pub encoding: Encoding,
    /// The version of the language.
    pub source_release: u8,
    pub leniency: Leniency,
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
    pub processors: Option<Options>,
    /// `-proc:only`
    pub only_processes: bool,
    pub warnings: WarningPolicy,
    /// The warnings about the command line, which come before all others.
    pub opening_warnings: Vec<Diagnostic>,
    /// Whether the messages will be shown with their helps, some of which cost time to prepare.
    pub wants_helps: bool,
    pub inspector: Option<Inspector<'a>>,
    pub writer: Box<Writer<'a>>,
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
    /// The diagnostics tell of it too.
    pub breakdown: Option<Breakdown>,
    pub timings: Timings,
}

impl Request<'_> {
    pub fn new(sources: Vec<PathBuf>, paths: Paths) -> Self {
        Request {
            sources,
            encoding: Encoding::default(),
            source_release: paths.release,
            leniency: Leniency::default(),
            emit: emit::Options { target: paths.release, ..emit::Options::default() },
            warnings: WarningPolicy::new(&[], paths.release, paths.jdk.version),
            paths,
            output: Output::default(),
            keeps_classes: false,
            compiles_implicit_sources: true,
            omits_module: false,
            header_folder: None,
            processors: None,
            only_processes: false,
            opening_warnings: Vec::new(),
            wants_helps: false,
            inspector: None,
            writer: Box::new(|symbols, nest, options, _| emit::write_nest(symbols, &nest, options)),
        }
    }
}

/// Call it inside `with_workers`.
pub fn compile(request: &Request) -> Outcome {
    let mut report = Report::default();
    let generated = all_phases(request, &mut report).map_err(|stop| report.stopped(stop));
    let Generated { units, classes } = generated.unwrap_or_default();
    let (notes, has_crashed) = (report.notes(), report.has_crashed);
    let (timings, breakdown) = (std::mem::take(&mut report.timings), report.breakdown.take());
    let diagnostics = report.into_list(request);
    Outcome { diagnostics, notes, classes, units, has_crashed, breakdown, timings }
}

fn all_phases(request: &Request, report: &mut Report) -> Result<Generated, Stop> {
    let start = || request.processors.as_ref().map(|options| processing::start(request, options));
    let (session, parsed) = rayon::join(start, || phases::parse(request, report));
    report.timings.lap("read and parse");
    let (parsed, mut session) = (parsed?, session.transpose().map_err(Stop::Processors)?);
    let generated = after_parsing(request, session.as_mut(), parsed, report);
    session.into_iter().for_each(|session| session.jvm.finish());
    generated
}

fn after_parsing(
    request: &Request,
    session: Option<&mut Session>,
    mut parsed: Parsed,
    report: &mut Report,
) -> Result<Generated, Stop> {
    let mut processed = Ok(());
    if session.is_some() || request.only_processes {
        processed = processing::process(request, session, &mut parsed, report);
    }
    let entered = match processed.and_then(|()| phases::enter(request, &parsed, report)) {
        Ok(entered) => entered,
        Err(stop) => {
            phases::give_up(request, parsed, report);
            return Err(stop);
        }
    };
    let mut generated = phases::generate(request, entered, parsed.bodies, report)?;
    let is_doubted = request.processors.as_ref().is_some_and(|it| it.warns_of_implicit_sources);
    if is_doubted && generated.units.len() > parsed.sources.len() && !request.warnings.is_quiet {
        let warning = Diagnostic::unplaced(Phase::Emit, &ProcessingProblem::UnprocessedSources);
        report.failures.push(warning.into_warning(None));
    }
    if request.keeps_classes {
        generated.classes.extend(parsed.classes.into_iter().map(|class| ClassFile {
            binary_name: Name::new(&class.binary_name),
            bytes: class.bytes.to_vec(),
        }));
    }
    Ok(generated)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(sources: &[&str]) -> Request<'static> {
        let paths = Paths::new(crate::classfile::Jdk::find(None).unwrap());
        let sources = sources.iter().map(PathBuf::from).collect();
        Request { output: Output::Memory, ..Request::new(sources, paths) }
    }

    #[test]
    fn an_internal_error_names_the_file() {
        let mut request = request(&["samples/PreparedValues.java"]);
        request.inspector = Some(&|_| panic!("a fault"));
        let outcome = with_workers(None, || compile(&request)).unwrap();
        let expected = "internal compiler error while compiling samples/PreparedValues.java";
        assert!(outcome.has_crashed && outcome.diagnostics[0].headline == expected);
    }
}
