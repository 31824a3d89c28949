//! The rounds. Each one that generates something gets new symbols, over the old trees and the new.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, Severity};
use crate::classfile::ReadError;
use crate::driver::input::ImplicitSources;
use crate::driver::phases::{self, Parsed, Stop};
use crate::driver::problem::FileProblem;
use crate::driver::report::Report;
use crate::driver::report::drop_repeats;
use crate::driver::{Request, has_errors, input, stages};
use crate::model::declare::Unit;
use crate::model::lookup::{NameProblem, dotted};
use crate::model::symbols::NameMap;
use crate::processing::*;
use crate::semantics::check::check_annotations;
use crate::semantics::lint;
use crate::semantics::rules::AnnotationProblem;
use rayon::prelude::*;
use std::path::PathBuf;

/// A class file that a processor wrote.
pub(in crate::driver) struct GeneratedClass {
    /// With slashes.
    pub binary_name: String,
    pub path: PathBuf,
    pub bytes: &'static [u8],
}

/// The program as a round sees it.
struct Declared {
    world: World,
    implicit: &'static ImplicitSources,
    errors: Vec<Diagnostic>,
}

/// Whether generated code may yet cure it.
fn is_recoverable(error: &Diagnostic) -> bool {
    let package = ["UnknownPackage", "InvisiblePackage"].contains(&error.code);
    let of_values = [
        AnnotationProblem::NotConstant,
        AnnotationProblem::NotClassLiteral,
        AnnotationProblem::NotEnumConstant,
    ];
    package
        || error.is_consequence
        || error.is(NameProblem::UnknownSymbol)
        || error.is(NameProblem::StaticImportSource)
        || of_values.into_iter().any(|kind| error.is(kind))
}

/// Those of declarations and their annotations, after any that `report` has.
fn errors_in(
    units: &[&'static Unit],
    setting: lint::Setting,
    report: &mut Report,
) -> Result<Vec<Diagnostic>, Stop> {
    phases::declare_members(units, report)?;
    let check = |unit: &&'static Unit| {
        phases::guarded(&unit.file.path, || check_annotations(unit, setting))
    };
    let of_annotations = units.par_iter().map(check).collect::<Vec<_>>();
    let mut errors = std::mem::take(&mut report.declarations);
    for more in of_annotations {
        errors.extend(more?);
    }
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    errors.sort_by_key(|error| error.phase);
    drop_repeats(&mut errors);
    Ok(errors)
}

fn declare(request: &Request, parsed: &Parsed, report: &mut Report) -> Result<Declared, Stop> {
    let entered = phases::enter(request, parsed, report)?;
    let (symbols, library, units) = (entered.symbols, entered.library, entered.units);
    let setting = lint::Setting::new(request.warnings, library, &units);
    let errors = errors_in(&units, setting, report)?;
    let world = World {
        symbols,
        library,
        units,
        has_modules: request.paths.has_modules,
        shows_compiled_type_annotations: request.paths.jdk.version >= 22,
        constant_bodies: NameMap::default(),
    };
    Ok(Declared { world, implicit: entered.implicit, errors })
}

/// The classes of `units`, then their packages and their module.
fn roots_in(units: &[&'static Unit]) -> impl Iterator<Item = Root> {
    let classes = units.iter().flat_map(|unit| unit.classes).map(|&class| Root::Class(class));
    let infos = units.iter().filter(|unit| unit.is_package_info());
    let modules = units.iter().filter_map(|unit| unit.syntax.module);
    let packages = infos.map(|unit| Root::Package(unit.scope.file.package));
    classes.chain(packages).chain(modules.map(|module| Root::Module(dotted(module.name))))
}

/// Adds what the processors generate to `parsed`. After `Ok`, all of that is to be compiled.
pub(in crate::driver) fn process(
    request: &Request,
    session: Option<&mut Session>,
    parsed: &mut Parsed,
    report: &mut Report,
) -> Result<(), Stop> {
    if stages::has_syntax_error(request, &parsed.bodies) {
        return Err(Stop::Reported);
    }
    let declared = declare(request, parsed, report)?;
    let (Some(session), Some(options)) = (session, &request.processors) else {
        let warning = Diagnostic::unplaced(Phase::Enter, &ProcessingProblem::NoProcessors);
        report.processing.extend(declared.errors);
        report.processing.extend((!request.warnings.is_quiet).then(|| warning.into_warning(None)));
        return Err(Stop::Reported);
    };
    if !declared.errors.iter().all(is_recoverable) {
        if !request.only_processes {
            return Ok(());
        }
        report.processing.extend(declared.errors);
        return Err(Stop::Reported);
    }
    let mut roots = Vec::new();
    for name in &options.class_names {
        let missing = ProcessingProblem::NoSuchClass(name.clone());
        match declared.world.find_class(name) {
            Some(class) => roots.push(Root::Class(class)),
            None => report.processing.push(Diagnostic::unplaced(Phase::Enter, &missing)),
        }
    }
    if has_errors(&report.processing) {
        return Err(Stop::Reported);
    }
    roots.extend(roots_in(&declared.world.units));
    Rounds { request, session, parsed, report, declared }.run(roots)
}

struct Rounds<'a> {
    request: &'a Request<'a>,
    session: &'a mut Session,
    parsed: &'a mut Parsed,
    report: &'a mut Report,
    declared: Declared,
}

impl Rounds<'_> {
    fn run(&mut self, mut roots: Vec<Root>) -> Result<(), Stop> {
        loop {
            let files = self.round(&roots, false, false)?;
            if files.is_empty() {
                break;
            }
            roots = self.add(files)?;
            if self.has_failed() || !self.declared.errors.iter().all(is_recoverable) {
                break;
            }
        }
        // That a name is still unknown is now an error, but not one that a processor is told of.
        let errors = std::mem::take(&mut self.declared.errors);
        let follows_errors = self.has_failed() || !errors.iter().all(is_recoverable);
        self.report.processing.extend(errors);
        if self.has_failed() {
            // The cause may lie in a source on a path, which will now never be compiled.
            let found = self.declared.implicit.take(&mut self.report.declarations);
            let setting =
                lint::Setting::new(self.request.warnings, self.declared.world.library, &found);
            let errors = errors_in(&found, setting, self.report)?;
            self.report.processing.extend(errors);
        }
        let files = self.round(&[], true, follows_errors)?;
        if !files.is_empty() && !self.has_failed() {
            self.add(files)?;
            self.report.processing.append(&mut self.declared.errors);
        }
        if self.has_failed() || self.request.only_processes { Err(Stop::Reported) } else { Ok(()) }
    }

    fn has_failed(&self) -> bool {
        let is_fatal = |diagnostic: &Diagnostic| match diagnostic.severity {
            Severity::Error => true,
            Severity::Warning => self.request.warnings.are_errors,
            Severity::Note => false,
        };
        self.report.processing.iter().any(is_fatal)
    }

    fn round(
        &mut self,
        roots: &[Root],
        is_last: bool,
        follows_errors: bool,
    ) -> Result<Vec<GeneratedFile>, Stop> {
        let round = Round { world: &self.declared.world, roots, is_last, follows_errors };
        let RoundResult { messages, files, breakdown } =
            phases::guarded("annotations".as_ref(), || self.session.run(&round))?;
        self.report.timings.lap("run processors");
        let shown = messages.into_iter().filter_map(|message| diagnostic(self.request, message));
        self.report.processing.extend(shown);
        match breakdown {
            Some(breakdown) => Err(Stop::Processors(breakdown)),
            None => Ok(files),
        }
    }

    /// Returns the roots of the next round.
    fn add(&mut self, files: Vec<GeneratedFile>) -> Result<Vec<Root>, Stop> {
        let (request, parsed) = (self.request, &mut *self.parsed);
        let (earlier_sources, earlier_classes) = (parsed.sources.len(), parsed.classes.len());
        let (sources, classes): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.is_source);
        let paths = Vec::from_iter(sources.into_iter().map(|file| file.path));
        let mut errors = input::read_generated(&paths, request, parsed);
        for GeneratedFile { name, path, .. } in classes {
            match std::fs::read(&path) {
                Ok(bytes) => parsed.classes.push(GeneratedClass {
                    binary_name: name.replace('.', "/"),
                    path,
                    bytes: bytes.leak(),
                }),
                Err(cause) => {
                    let problem = FileProblem::Unreadable(ReadError::new(&path, cause));
                    errors.push(problem.unplaced(Phase::Enter));
                }
            }
        }
        if !errors.is_empty() {
            self.declared.errors = errors;
            return Ok(Vec::new());
        }
        self.declared = declare(request, parsed, self.report)?;
        let world = &self.declared.world;
        let classes = parsed.classes[earlier_classes..].iter();
        let classes = classes.map(|class| Root::Class(world.symbols.class(&class.binary_name)));
        Ok(classes.chain(roots_in(&world.units[earlier_sources..])).collect())
    }
}

/// `None` if the flags hide it.
fn diagnostic(request: &Request, message: Message) -> Option<Diagnostic> {
    let mut lines = message.text.lines().map(str::to_owned);
    let problem = ProcessingProblem::FromProcessor(lines.next().unwrap_or_default());
    let mut shown = Diagnostic::unplaced(Phase::Enter, &problem);
    shown.details.extend(lines);
    shown.notes.extend(message.processor.map(|name| format!("reported by {name}")));
    if let Some((file, place)) = message.place {
        (shown.file, shown.place) = (Some(file), place);
    }
    let policy = request.warnings;
    match message.level {
        Level::Error => Some(shown),
        Level::Lint if !policy.shown.contains(Lint::Processing) => None,
        Level::Lint => Some(shown.into_warning(Some(Lint::Processing))),
        Level::Warning | Level::Note if policy.is_quiet => None,
        Level::Warning | Level::MandatoryWarning => Some(shown.into_warning(None)),
        Level::Note => Some(Diagnostic { severity: Severity::Note, ..shown }),
    }
}
