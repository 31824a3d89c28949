//! Where `@SuppressWarnings` holds (JLS 9.6.4.5).

use super::warning::Warning;
use crate::base::diagnostic::Lint;
use clinit_grammar::{Position, Span};
use std::collections::BTreeMap;

/// The end of each declaration inside which a kind of warning is not given, by kind and start.
#[derive(Default)]
pub struct Suppressions(BTreeMap<(u8, Position), Position>);

impl Suppressions {
    /// A declaration must come before those inside it.
    pub fn add(&mut self, lint: Lint, declaration: Span) {
        if !self.cover(lint, declaration.end.saturating_sub(1)) {
            self.0.insert((lint as u8, declaration.start), declaration.end);
        }
    }

    pub fn cover(&self, lint: Lint, position: Position) -> bool {
        let mut before = self.0.range((lint as u8, 0)..=(lint as u8, position));
        before.next_back().is_some_and(|(_, &end)| position < end)
    }

    pub fn hide(&self, warning: &Warning) -> bool {
        let subject = warning.lint().zip(warning.judged_at);
        subject.is_some_and(|(lint, position)| self.cover(lint, position))
    }
}
