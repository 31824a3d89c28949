//! A warning that was found, before it is known to be shown.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, Place, Problem, Turn};
use crate::base::source::SourceFile;
use clinit_grammar::Position;

#[derive(Clone, Copy)]
pub enum Kind {
    /// If its key is off, a note stands in for it.
    Mandatory(Lint),
    Optional(Lint),
    Keyless,
}

type Elaboration = Box<dyn FnOnce(&mut Diagnostic)>;

pub struct Warning {
    pub kind: Kind,
    place: Place,
    concern: Box<dyn Problem>,
    /// The declarations around this position can suppress it.
    pub judged_at: Option<Position>,
    pub phase: Phase,
    pub turn: Turn,
    elaboration: Option<Elaboration>,
}

impl Warning {
    pub fn new(
        kind: Kind,
        place: Place,
        concern: Box<dyn Problem>,
        (phase, turn): (Phase, Turn),
    ) -> Warning {
        // javac holds back the warnings about a declaration until it checks that.
        let (judged_at, phase) = (Some(place.position), phase.max(Phase::Check));
        Warning { kind, place, concern, judged_at, phase, turn, elaboration: None }
    }

    pub fn lint(&self) -> Option<Lint> {
        match self.kind {
            Kind::Mandatory(lint) | Kind::Optional(lint) => Some(lint),
            Kind::Keyless => None,
        }
    }

    /// javac gives it in `phase`, before it knows of any `@SuppressWarnings`.
    pub fn as_early_as(&mut self, phase: Phase) {
        (self.phase, self.judged_at) = (phase, None);
    }

    /// Adds what no table can say, such as labels.
    pub fn elaborate(&mut self, more: impl FnOnce(&mut Diagnostic) + 'static) {
        self.elaboration = Some(Box::new(more));
    }

    pub fn into_diagnostic(self, file: &'static SourceFile) -> Diagnostic {
        let plain = Diagnostic::unplaced(self.phase, &*self.concern).into_warning(self.lint());
        let mut placed =
            Diagnostic { file: Some(file), place: self.place, turn: self.turn, ..plain };
        placed.is_mandatory = matches!(self.kind, Kind::Mandatory(_));
        if let Some(elaborate) = self.elaboration {
            elaborate(&mut placed);
        }
        placed
    }
}
