//! Conditions whose value is known, and constants that a lambda must capture `this` for.

use crate::backend::ir::{Expr, ExprKind};
use crate::backend::lower::classes::OpenClass;
use crate::backend::lower::context::Context;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{self, ExprKind as Typed, Receiver};
use clinit_grammar::ast::BinaryOperator;

impl OpenClass {
    /// The value of a condition that chooses between branches. There, javac also folds a comparison
    /// of `null` with a literal, or with a constant variable that a class captures.
    pub fn outcome(&self, source: &typed::Expr, condition: &Expr, cx: Context) -> Option<bool> {
        let ExprKind::Binary(operator, left, right) = &condition.kind else {
            return condition.as_boolean();
        };
        let are_equal = match (&left.kind, &right.kind) {
            (ExprKind::Null, ExprKind::Null) => true,
            (ExprKind::Null, ExprKind::Constant(..)) if self.is_literal(source, right, cx) => false,
            (ExprKind::Constant(..), ExprKind::Null) if self.is_literal(source, left, cx) => false,
            _ => return None,
        };
        Some(are_equal == (*operator == BinaryOperator::Equal))
    }

    /// Whether the operand of `source` that became `constant` counts as a literal.
    fn is_literal(&self, source: &typed::Expr, constant: &Expr, cx: Context) -> bool {
        match &source.kind {
            Typed::Parenthesized(inner) if source.constant.is_none() => {
                self.is_literal(inner, constant, cx)
            }
            Typed::Binary(binary) if source.constant.is_none() => {
                let is_left = constant.position < source.position;
                self.is_literal(if is_left { &binary.left } else { &binary.right }, constant, cx)
            }
            Typed::Local(variable) => cx.tables[*variable].span.start < self.at.0,
            other => matches!(other, Typed::Literal),
        }
    }

    /// Keeps the classes that a constant condition names, although it leaves no code.
    pub fn prune(&mut self, condition: &Expr) {
        if let ExprKind::Constant(_, classes) = &condition.kind {
            self.pruned.in_conditions.push(classes.to_vec());
        }
    }

    /// A lambda captures `this` even for a constant that names an instance field.
    pub fn note_constant_in_lambda(&mut self, constant: &typed::Expr) {
        let is_own_field = |expr: &typed::Expr| {
            matches!(expr.kind, Typed::Field(field, Receiver::Implicit(class))
                if !field.flags.is_static() && class == self.symbol)
        };
        if contains(constant, is_own_field) {
            self.closures.constants_of_this.insert(constant.without_parentheses().position);
        }
    }
}

/// Whether `expr` or any expression within it passes a test.
pub fn contains(expr: &typed::Expr, test: impl Fn(&typed::Expr) -> bool) -> bool {
    struct Search<Test>(Test, bool);
    impl<'a, Test: Fn(&typed::Expr) -> bool> Visitor<'a> for Search<Test> {
        fn expr(&mut self, node: &'a typed::Expr) {
            self.1 |= self.0(node);
            walk::expr(self, node);
        }
    }
    let mut search = Search(test, false);
    search.expr(expr);
    search.1
}
