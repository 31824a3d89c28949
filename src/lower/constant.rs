//! Constant expressions, and the classes that stay in the constant pool after they are inlined.
//!
//! Build tools read those entries to learn which classes depend on a constant variable.

use super::Lowerer;
use super::build::At;
use super::call::{Selection, SelectionKind};
use crate::constant::Constant;
use crate::emit::tree::{Expr, ExprKind};
use crate::symbols::{Class, Field};
use crate::typed::{self, ExprKind as Typed, Receiver};
use clinit_grammar::ast::BinaryOperator;
use smallvec::SmallVec;

fn as_boolean(expr: &typed::Expr) -> Option<bool> {
    expr.constant?.as_boolean()
}

impl<'a> Lowerer<'a> {
    pub(super) fn folded(&mut self, expr: &typed::Expr, constant: Constant) -> Expr {
        let kind = ExprKind::Constant(constant, self.named_classes(expr).into());
        At(expr.without_parentheses().position).expr(kind, self.types.type_of_constant(constant))
    }

    /// A condition that chooses between branches. There, javac also folds a comparison of `null`
    /// with a literal, or with a constant variable that a class captures.
    pub(super) fn deciding_condition(&mut self, source: &'a typed::Expr) -> Expr {
        let condition = self.condition(source);
        let ExprKind::Binary(operator, left, right) = &condition.kind else { return condition };
        let is_literal = |operand: &typed::Expr| match operand.without_parentheses().kind {
            Typed::Local(variable) => self.tables[variable].span.start < self.class.at().0,
            ref other => matches!(other, Typed::Literal),
        };
        let are_equal = match (&left.kind, &right.kind, &source.without_parentheses().kind) {
            (ExprKind::Null, ExprKind::Null, _) => true,
            (ExprKind::Null, ExprKind::Constant(..), Typed::Binary(test))
                if is_literal(&test.right) =>
            {
                false
            }
            (ExprKind::Constant(..), ExprKind::Null, Typed::Binary(test))
                if is_literal(&test.left) =>
            {
                false
            }
            _ => return condition,
        };
        At(condition.position).boolean(are_equal == (*operator == BinaryOperator::Equal))
    }

    /// Keeps the classes that a constant condition names, although it leaves no code.
    pub(super) fn prune(&mut self, condition: &Expr) {
        if let ExprKind::Constant(_, classes) = &condition.kind {
            self.class.pruned.push(classes.to_vec());
        }
    }

    /// The classes through which a constant expression names constant variables.
    pub(super) fn named_classes(&mut self, expr: &typed::Expr) -> Vec<&'static Class> {
        let mut classes = Vec::new();
        let mut rest = SmallVec::<[_; 4]>::from_slice(&[expr]);
        while let Some(next) = rest.pop() {
            match &next.kind {
                Typed::Field(field, receiver) => classes.extend(self.qualifier(field, receiver)),
                Typed::Parenthesized(operand) | Typed::Unary(_, operand) => rest.push(operand),
                Typed::Cast(cast) => rest.push(&cast.operand),
                Typed::Binary(it) => match (it.operator, as_boolean(&it.left)) {
                    (BinaryOperator::ConditionalAnd, Some(true))
                    | (BinaryOperator::ConditionalOr, Some(false)) => rest.push(&it.right),
                    (BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr, _) => {
                        rest.push(&it.left);
                    }
                    _ => rest.extend([&it.right, &it.left]),
                },
                Typed::Conditional(it) => {
                    let pruned = self.named_classes(&it.condition);
                    self.class.pruned.push(pruned);
                    rest.push(if as_boolean(&it.condition) == Some(true) {
                        &it.then
                    } else {
                        &it.otherwise
                    });
                }
                _ => {}
            }
        }
        classes
    }

    /// A variable that this class could not read as it is named counts as pruned.
    fn qualifier(&mut self, field: &Field, receiver: &Receiver) -> Option<&'static Class> {
        let (class, is_direct) = match receiver {
            Receiver::Type(ty) => (ty.erasure().class()?, true),
            Receiver::Imported(class) => (*class, self.class.symbol().is_subclass_of(class)),
            Receiver::Implicit(class) => (field.owner, *class == self.class.symbol()),
            _ => (field.owner, true),
        };
        let selection =
            Selection { object: None, site: class.erasure(), kind: SelectionKind::Named };
        if is_direct && self.accessor_host(field.owner, field.flags, &selection).is_none() {
            return Some(class);
        }
        self.class.pruned.push(vec![class]);
        None
    }
}
