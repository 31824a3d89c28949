//! The schedule: which stage runs when, and on how many threads.
//!
//! 1. In parallel: read, and parse all but the bodies of methods.
//! 2. In the order given: enter each file's classes, then resolve their supertypes.
//! 3. In parallel: member signatures.
//! 4. In parallel, for each file: parse the bodies, then check, flow, lower and emit each class.
//!    A file's classes are written once all of them are clean.
//!
//! Any step may find a source on a path. Its classes are entered at once and completed on demand;
//! steps 2 to 4 then run again for all such files.

mod input;
mod modules;
mod output;
mod phases;
mod problem;
mod progress;
mod report;
mod several_modules;
mod stages;
mod timings;
mod whole_file;
mod workers;

pub use output::Output;
pub use report::has_errors;
pub use several_modules::{ModuleRoots, compile_modules};
pub use whole_file::replace_file;
pub use workers::with_workers;

use crate::backend::emit::{self, ClassFile};
use crate::backend::ir::Nest;
use crate::base::diagnostic::{Diagnostic, Lint, LintSet, Phase, Severity};
use crate::base::source::Encoding;
use crate::model::declare::Unit;
use crate::model::library::Paths;
use crate::model::symbols::Symbols;
use crate::semantics::typed::TopLevelClass;
use phases::{Generated, Stop};
use problem::FileProblem;
use report::Report;
use std::path::PathBuf;
use timings::Timings;

/// Sees each class that is free of errors, before it is lowered.
pub type Inspector<'a> = &'a (dyn Fn(&TopLevelClass) + Sync);

type Written = Result<Vec<ClassFile>, Vec<Diagnostic>>;

/// The last pass, which turns a lowered top-level class into class files.
pub type Writer<'a> = dyn Fn(&'static Symbols, Nest, &emit::Options, &Paths) -> Written + Sync + 'a;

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
    let timings = std::mem::take(&mut report.timings);
    let mut diagnostics = report.into_list();
    let is_warning = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Warning;
    if request.warnings.are_errors && diagnostics.iter().any(is_warning) {
        diagnostics.push(FileProblem::WarningsAsErrors.unplaced(Phase::Emit));
    }
    Outcome { diagnostics, notes, classes, units, has_crashed, timings }
}

fn all_phases(request: &Request, report: &mut Report) -> Result<Generated, Stop> {
    let parsed = phases::parse(request, report);
    report.timings.lap("read and parse");
    let parsed = parsed?;
    match phases::enter(request, &parsed.sources, report) {
        Ok(entered) => phases::generate(request, entered, parsed.bodies, report),
        Err(stop) => {
            phases::give_up(request, parsed, report);
            Err(stop)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::symbols::{ElementValue, Symbol, Type, Unresolved};
    use clinit_grammar::Name;

    fn request(sources: &[&str]) -> Request<'static> {
        let paths = Paths::new(crate::classfile::Jdk::find(None).unwrap());
        let sources = sources.iter().map(PathBuf::from).collect();
        Request { output: Output::Memory, ..Request::new(sources, paths) }
    }

    #[test]
    fn new_symbols_over_the_same_trees_find_what_was_missing() {
        let request = request(&["tests/model/Shop.java", "tests/model/Basket.java"]);
        let both = phases::parse(&request, &mut Report::default()).ok().unwrap().sources;
        let type_of_field = |parsed| {
            let entered = phases::enter(&request, parsed, &mut Report::default()).ok().unwrap();
            entered.units[0].classes[0].members().fields[0].ty
        };
        let Type::Error(Unresolved(name)) = type_of_field(&both[..1]) else {
            panic!("it was found")
        };
        assert_eq!(name, Some(Name::new("Basket")));
        assert_eq!(type_of_field(&both).to_string(), "Basket");
    }

    #[test]
    fn symbols_have_their_annotations_and_doc_comments() {
        let (request, report) = (request(&["tests/model/Shop.java"]), &mut Report::default());
        let parsed = phases::parse(&request, report).ok().unwrap();
        let unit = phases::enter(&request, &parsed.sources, report).ok().unwrap().units[0];
        let (class, members) = (unit.classes[0], unit.classes[0].members());
        let doc = |symbol: Symbol| symbol.doc_comment().map(|span| &unit.file.text()[span.range()]);
        assert_eq!(doc(Symbol::Class(class)), Some("/** Sells. */"));
        assert_eq!(doc(Symbol::Field(members.fields[0])), Some("/// Two\n    /// lines."));
        assert_eq!(doc(Symbol::Field(members.fields[1])), None);
        assert_eq!(Vec::from_iter(Symbol::Class(class).annotations()[0].keys()), ["a1", "b"]);
        let since = unit.symbols.known().deprecated.members().methods_named(Name::new("since"));
        assert!(matches!(since[0].default_value(), Some(ElementValue::Constant(_))));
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
