//! Puts the errors of all threads into javac's order, and drops those that javac would not reach.

use super::phases::Stop;
use super::problem::FileProblem;
use super::timings::Timings;
use crate::base::diagnostic::{Diagnostic, Lint, LintSet, Phase, Severity};
use crate::base::source::SourceFile;
use crate::processing::Breakdown;
use crate::semantics::check::ExpressionProblem::PrimitivePatterns;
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
            lint.summary(&Vec::from_iter(files.map(|(file, _)| file.path.as_path())))
        };
        Lint::ALL.into_iter().flat_map(summary).collect()
    }

    pub fn into_list(mut self) -> Vec<Diagnostic> {
        let mut list = self.declarations;
        list.sort_by_key(|diagnostic| diagnostic.phase);
        if list.first().is_some_and(|first| first.phase == Phase::Syntax) {
            list.retain(|diagnostic| diagnostic.phase == Phase::Syntax);
            self.bodies.clear();
        }
        for mut class in self.bodies {
            if has_errors(&list) {
                class.retain(|diagnostic| diagnostic.phase < Phase::Flow);
            }
            list.append(&mut class);
        }
        let mut seen = FxHashSet::default();
        list.retain(|diagnostic| {
            let place = |file| (std::ptr::from_ref(file), diagnostic.place.position);
            // One place gets one error, but may get a warning of each kind.
            let kind = (diagnostic.severity == Severity::Warning).then_some(diagnostic.code);
            diagnostic.file.is_none_or(|file| seen.insert((place(file), kind)))
        });
        // A file hears of a preview feature once.
        let mut told = FxHashSet::default();
        list.retain(|error| {
            !error.is(PrimitivePatterns) || told.insert(error.file.map(std::ptr::from_ref))
        });
        list.splice(..0, self.processing);
        list.append(&mut self.failures);
        list
    }
}
