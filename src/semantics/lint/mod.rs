//! Warnings. Each key of `-Xlint` has a file here, and a row in `base::diagnostic::Lint`.
//!
//! They are gathered as plain values, since most are suppressed or only counted.

mod deprecation;
mod unchecked;

use crate::base::diagnostic::{Diagnostic, Lint, Phase, Place, Problem};
use crate::base::source::SourceFile;
use crate::model::symbols::{Annotation, Class};
use clinit_grammar::Span;

pub struct Warning {
    pub lint: Lint,
    place: Place,
    concern: Box<dyn Problem>,
}

impl Warning {
    pub fn into_diagnostic(self, file: &'static SourceFile) -> Diagnostic {
        let plain = Diagnostic::unplaced(Phase::Check, &*self.concern);
        Diagnostic { file: Some(file), place: self.place, ..plain }.into_warning(Some(self.lint))
    }
}

/// The warnings of one top-level class.
pub struct Lints {
    top_level: &'static Class,
    found: Vec<Warning>,
    /// The declarations inside which a kind of warning is not given.
    suppressed: Vec<(Span, Lint)>,
}

impl Lints {
    pub fn new(top_level: &'static Class) -> Lints {
        Lints { top_level, found: Vec::new(), suppressed: Vec::new() }
    }

    fn warn(&mut self, lint: Lint, place: impl Into<Place>, concern: impl Problem + 'static) {
        self.found.push(Warning { lint, place: place.into(), concern: Box::new(concern) });
    }

    /// Heeds the `@SuppressWarnings` of a declaration (JLS 9.6.4.5).
    pub fn suppress(&mut self, declaration: Span, annotation: &Annotation) {
        let lints = annotation.keys().filter_map(|key| Lint::from_key(&key));
        self.suppressed.extend(lints.map(|lint| (declaration, lint)));
    }

    /// Those that are not suppressed, in the order of the text.
    pub fn finish(mut self) -> Vec<Warning> {
        self.found.sort_by_key(|warning| warning.place.position);
        self.suppressed.sort_by_key(|(span, _)| span.start);
        let mut ahead = self.suppressed.into_iter().peekable();
        let mut quiet_until = [0; Lint::ALL.len()];
        self.found.retain(|warning| {
            let position = warning.place.position;
            while let Some((span, lint)) = ahead.next_if(|(span, _)| span.start <= position) {
                quiet_until[lint as usize] = span.end.max(quiet_until[lint as usize]);
            }
            position >= quiet_until[warning.lint as usize]
        });
        self.found
    }
}
