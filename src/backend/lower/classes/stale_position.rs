//! The line on which a default constructor ends after it has run an initializer block.
//!
//! javac has no position for that `return`, and uses one that is left over: that of the latest
//! field initializer or `<clinit>`, counting inner classes before their outer ones; or else that of
//! the last null check in the whole top-level class.

use crate::backend::ir::{Expr, ExprKind};
use crate::backend::lower::Lowerer;
use crate::model::symbols::Class;
use clinit_grammar::{Position, names};

#[derive(Default)]
pub struct StalePosition {
    initializer: Option<Position>,
    null_check: Position,
    /// The classes whose default constructor ends at the last null check.
    waiting: Vec<&'static Class>,
}

impl Lowerer<'_> {
    pub fn note_initializer(&mut self, position: Option<Position>) {
        self.stale_position.initializer = position.or(self.stale_position.initializer);
    }

    /// Does nothing if `value` is no null check.
    pub fn note_null_check(&mut self, value: &Expr) {
        if let ExprKind::NullCheck(_) = value.kind {
            self.stale_position.null_check = value.position;
        }
    }

    /// For the class at hand. `None` if it is not known yet.
    pub fn end_of_default_constructor(&mut self) -> Option<Position> {
        if self.stale_position.initializer.is_none() {
            self.stale_position.waiting.push(self.class.symbol());
        }
        self.stale_position.initializer
    }

    /// Called once all classes are lowered.
    pub fn end_waiting_constructors(&mut self) {
        let StalePosition { null_check, waiting, .. } = &self.stale_position;
        let classes = self.finished.iter_mut().filter(|class| waiting.contains(&class.symbol));
        let constructors = classes
            .filter_map(|class| class.methods.iter_mut().find(|method| method.name == names::INIT));
        for body in constructors.filter_map(|constructor| constructor.body.as_mut()) {
            body.end = Some(*null_check);
        }
    }
}
