//! The classes that stay in the constant pool after their constant variables are inlined. Build
//! tools read those entries to learn which classes depend on a constant.
//!
//! Most enter the pool with the constant. The pool opens with the others: first those in the
//! initializers of static constants, then those in conditions that left no code, the last first.

use crate::model::symbols::{Class, Field};
use crate::semantics::typed::{Expr, ExprKind, Receiver};
use clinit_grammar::ast::BinaryOperator;
use smallvec::SmallVec;

/// Those of one class.
#[derive(Default)]
pub struct Pruned {
    pub in_constants: Vec<&'static Class>,
    pub in_conditions: Vec<Vec<&'static Class>>,
}

/// Tells whether the class at hand could read a field as it is named, with no accessor.
pub type IsDirect<'a> = &'a dyn Fn(&Field, &Receiver, &'static Class) -> bool;

impl Pruned {
    pub fn in_pool_order(mut self) -> Vec<&'static Class> {
        self.in_constants.extend(self.in_conditions.into_iter().rev().flatten());
        self.in_constants
    }

    /// The classes that go with a constant expression. Those that do not are noted as pruned.
    pub fn named_by(&mut self, expr: &Expr, is_direct: IsDirect) -> Vec<&'static Class> {
        let value_of = |expr: &Expr| expr.constant?.as_boolean();
        let mut classes = Vec::new();
        let mut rest = SmallVec::<[_; 4]>::from_slice(&[expr]);
        while let Some(next) = rest.pop() {
            match &next.kind {
                ExprKind::Field(field, receiver) => match qualifier(field, receiver) {
                    Some(class) if is_direct(field, receiver, class) => classes.push(class),
                    class => self.in_conditions.push(Vec::from_iter(class)),
                },
                ExprKind::Parenthesized(operand) | ExprKind::Unary(_, operand) => {
                    rest.push(operand)
                }
                ExprKind::Cast(cast) => rest.push(&cast.operand),
                ExprKind::Binary(binary) => match (binary.operator, value_of(&binary.left)) {
                    (BinaryOperator::ConditionalAnd, Some(true))
                    | (BinaryOperator::ConditionalOr, Some(false)) => rest.push(&binary.right),
                    (BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr, _) => {
                        rest.push(&binary.left);
                    }
                    _ => rest.extend([&binary.right, &binary.left]),
                },
                ExprKind::Conditional(choice) => {
                    let pruned = self.named_by(&choice.condition, is_direct);
                    self.in_conditions.push(pruned);
                    let holds = value_of(&choice.condition) == Some(true);
                    rest.push(if holds { &choice.then } else { &choice.otherwise });
                }
                _ => {}
            }
        }
        classes
    }
}

fn qualifier(field: &Field, receiver: &Receiver) -> Option<&'static Class> {
    match receiver {
        Receiver::Type(ty) => ty.erasure().class(),
        Receiver::Imported(class) => Some(class),
        _ => Some(field.owner),
    }
}
