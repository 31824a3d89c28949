//! Puts the errors of all threads into javac's order, and drops those that javac would not reach.

use super::Request;
use super::phases::Stop;
use super::problem::FileProblem;
use super::timings::Timings;
use crate::base::diagnostic::{Diagnostic, Lint, LintSet, Phase, Severity};
use crate::base::source::SourceFile;
use crate::processing::Breakdown;
use crate::semantics::check::ExpressionProblem::PrimitivePatterns;
use crate::semantics::lint::{Findings, in_javac_order};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Report {
    /// What the rounds of annotation processing gave, in order. It precedes all else.
    pub processing: Vec<Diagnostic>,
    pub breakdown: Option<Breakdown>,
    /// Errors of syntax and in declarations, by file.
    pub declarations: Vec<Diagnostic>,
    /// One list for each top-level class, in the order of the command line.
    pub bodies: Vec<Vec<Diagnostic>>,
    /// Failures to write, and the compiler's own.
    pub failures: Vec<Diagnostic>,
    /// For each file, the kinds of warning that are not shown one by one.
    pub summarized: Vec<(&'static SourceFile, LintSet)>,
    pub has_crashed: bool,
    pub timings: Timings,
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

pub(super) fn drop_repeats(list: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    list.retain(|diagnostic| {
        let place = |file| (std::ptr::from_ref(file), diagnostic.place.position);
        // One place gets one error, but any number of warnings.
        diagnostic.severity == Severity::Warning
            || diagnostic.file.is_none_or(|file| seen.insert(place(file)))
    });
    // A file hears of a preview feature once.
    let mut told = FxHashSet::default();
    list.retain(|error| {
        !error.is(PrimitivePatterns) || told.insert(error.file.map(std::ptr::from_ref))
    });
}

pub(super) fn fails(request: &Request, diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
        || diagnostic.severity == Severity::Warning && request.warnings.are_errors
}

/// The messages so far.
struct Listing<'a> {
    request: &'a Request<'a>,
    all: Vec<Diagnostic>,
    has_failed: bool,
}

impl Listing<'_> {
    fn add_stage(&mut self, mut stage: Vec<Diagnostic>) {
        if !self.has_failed && stage.iter().any(|each| fails(self.request, each)) {
            self.has_failed = true;
            if !has_errors(&stage) {
                stage.push(FileProblem::WarningsAsErrors.unplaced(Phase::Emit));
            }
        }
        self.all.append(&mut stage);
    }
}

impl Report {
    pub fn stopped(&mut self, stop: Stop) {
        if let Stop::Crash(path) = stop {
            let problem = FileProblem::Internal(path.display().to_string());
            self.failures.push(problem.unplaced(Phase::Emit));
            self.has_crashed = true;
        } else if let Stop::Processors(breakdown) = stop {
            self.failures.push(breakdown.diagnostic());
            self.breakdown = Some(breakdown);
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let summary = |lint: Lint| {
            let files = self.summarized.iter().filter(|(_, lints)| lints.contains(lint));
            let finding =
                lint.summary(&Vec::from_iter(files.map(|(file, _)| file.path.as_path())), false);
            finding.map(|finding| {
                [finding, format!("Recompile with -Xlint:{} for details.", lint.key())]
            })
        };
        Lint::ALL.into_iter().filter_map(summary).flatten().collect()
    }

    /// `all` are in the order of the command line.
    pub fn add_bodies(&mut self, request: &Request, mut all: Vec<Findings>) {
        for Findings { diagnostics, .. } in &mut all {
            self.declarations.extend(diagnostics.extract_if(.., |each| each.phase < Phase::Check));
        }
        let reported = || all.iter().flat_map(|findings| &findings.diagnostics);
        if reported().chain(&self.declarations).any(|each| fails(request, each)) {
            self.bodies.extend(all.into_iter().map(|findings| findings.diagnostics));
        } else if reported().next().is_some() {
            self.bodies.extend(in_javac_order(all).into_iter().map(|warning| vec![warning]));
        }
    }

    /// Whether what was found before any body was checked rules out class files.
    pub fn has_failed(&self, request: &Request) -> bool {
        request.opening_warnings.iter().chain(&self.declarations).any(|each| fails(request, each))
    }

    /// javac goes on to a stage only if those before it were clean, or if it only checks.
    fn in_stages<'a>(self, request: &'a Request) -> Listing<'a> {
        let mut list = Listing { request, all: Vec::new(), has_failed: false };
        let (syntax, mut rest): (Vec<_>, Vec<_>) =
            self.declarations.into_iter().partition(|each| each.phase == Phase::Syntax);
        let stops = request.opening_warnings.iter().chain(&syntax).any(|each| fails(request, each));
        list.add_stage([request.opening_warnings.clone(), self.processing, syntax].concat());
        if stops {
            return list;
        }
        rest.sort_by_key(|diagnostic| diagnostic.phase);
        list.add_stage(rest);
        for class in self.bodies {
            let (checked, later) = class.into_iter().partition(|each| each.phase < Phase::Flow);
            list.add_stage(checked);
            if !list.has_failed {
                list.add_stage(later);
            }
        }
        list
    }

    pub fn into_list(mut self, request: &Request) -> Vec<Diagnostic> {
        let (failures, processed) = (
            std::mem::take(&mut self.failures),
            request.opening_warnings.len() + self.processing.len(),
        );
        let mut listing = self.in_stages(request);
        let mut list = listing.all.split_off(processed);
        drop_repeats(&mut list);
        listing.all.append(&mut list);
        listing.add_stage(failures);
        listing.all
    }
}
