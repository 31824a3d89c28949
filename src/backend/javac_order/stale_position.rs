//! The lines of code that has no place in the source, and gets one that is left over.
//!
//! A default constructor that has run an initializer block returns at the latest field initializer
//! or `<clinit>`, counting inner classes before their outer ones; or else at the last null check in
//! the whole top-level class.

use super::start::start_of_field;
use crate::backend::ir::{self, Expr, ExprKind, Role};
use crate::model::symbols::{Class, Flags};
use crate::semantics::typed::{ClassBody, Member};
use clinit_grammar::Position;

#[derive(Default)]
pub struct StalePositions {
    /// The last place where a pattern was at work. The handler of a block's record patterns is there.
    pub pattern: Position,
    initializer: Option<Position>,
    null_check: Position,
    /// The classes whose default constructor ends at the last null check.
    waiting: Vec<&'static Class>,
}

impl StalePositions {
    pub fn note_initializer(&mut self, position: Option<Position>) {
        self.initializer = position.or(self.initializer);
    }

    /// `$VALUES` and `$assertionsDisabled` are at the start of the class, and count if no field does.
    pub fn note_fields(&mut self, class: &ClassBody, has_assertions: bool) {
        let last = class.members.iter().rev().find_map(|member| {
            let Member::Field(field, Some(_)) = member else { return None };
            let is_constant = field.flags.is_static() && field.constant().is_some();
            (!is_constant && !field.flags.contains(Flags::ENUM)).then(|| start_of_field(field).0)
        });
        let has_generated = class.symbol.is_enum() || has_assertions;
        self.note_initializer(last.or(has_generated.then_some(class.syntax.span.start)));
    }

    /// Does nothing if `value` is no null check.
    pub fn note_null_check(&mut self, value: &Expr) {
        if let ExprKind::NullCheck(_) = value.kind {
            self.null_check = value.position;
        }
    }

    /// `None` if it is not known yet.
    pub fn end_of_default_constructor(&mut self, class: &'static Class) -> Option<Position> {
        if self.initializer.is_none() {
            self.waiting.push(class);
        }
        self.initializer
    }

    /// Called once all classes are lowered.
    pub fn end_waiting_constructors(&self, classes: &mut [ir::Class]) {
        let waiting = classes.iter_mut().filter(|class| self.waiting.contains(&class.symbol));
        let methods = waiting.flat_map(|class| &mut class.methods);
        let constructors = methods.filter(|method| method.role == Role::ImplicitConstructor);
        for body in constructors.filter_map(|constructor| constructor.body.as_mut()) {
            body.end = Some(self.null_check);
        }
    }
}
