//! One way by which the object gets to code that a subclass may supply.

use crate::base::diagnostic::{Diagnostic, Place};
use crate::model::symbols::Method;
use clinit_grammar::Position;

#[derive(Clone, Copy)]
pub struct Step {
    pub place: Place,
    /// What is called there.
    pub callee: &'static Method,
    /// A position in the constructor, field or initializer block that holds it. `None` in a method.
    pub initializer: Option<Position>,
    /// It lies in a field's initializer or an initializer block.
    pub is_outside_constructors: bool,
}

#[derive(Clone)]
pub struct Leak {
    /// From the leak itself outwards through the calls that lead to it.
    pub steps: Vec<Step>,
    /// The object is an argument of the last call, and not its receiver.
    pub is_argument: bool,
}

impl Leak {
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.steps.iter().map(|step| step.place.position)
    }

    /// Whether it is `other`, with any further calls before it.
    pub fn continues(&self, other: &Leak) -> bool {
        self.positions().take(other.steps.len()).eq(other.positions())
    }

    /// An initializer is reported once, whichever constructors run it.
    pub fn cut_at_initializer(&mut self) {
        if let Some(index) = self.steps.iter().position(|step| step.is_outside_constructors) {
            self.steps.truncate(index + 1);
        }
    }

    /// The method that is called on the object, unless that is an argument.
    pub fn overridable(&self) -> Option<&'static Method> {
        let callee = self.steps.first().filter(|_| !self.is_argument)?.callee;
        Some(callee).filter(|method| !method.owner.is_in_code())
    }

    /// Labels the steps in the order in which they run.
    pub fn draw(&self, diagnostic: &mut Diagnostic) {
        for (number, (depth, Step { place, callee, .. })) in
            (1..).zip(self.steps.iter().enumerate().rev())
        {
            let text = match depth {
                0 if self.is_argument => format!("hands `this` to `{callee}`"),
                0 => format!("calls `{callee}`, which can run code of a subclass"),
                _ => format!("calls `{callee}`"),
            };
            match number {
                1 if depth == 0 => diagnostic.caption(text),
                1 => diagnostic.caption(format_args!("1. {text}")),
                _ => diagnostic.label(place.span, format_args!("{number}. {text}")),
            };
        }
    }
}
