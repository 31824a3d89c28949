//! Puts the errors of all threads into javac's order, and drops those that javac would not reach.

use crate::diagnostic::{Diagnostic, Phase, Severity};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Report {
    /// Errors of syntax and in declarations, by file.
    pub declarations: Vec<Diagnostic>,
    /// One list for each top-level class, in the order of the command line.
    pub bodies: Vec<Vec<Diagnostic>>,
    /// Failures to write, and the compiler's own.
    pub failures: Vec<Diagnostic>,
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

impl Report {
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
            diagnostic.file.is_none_or(|file| seen.insert((place(file), diagnostic.severity as u8)))
        });
        list.append(&mut self.failures);
        list
    }
}
