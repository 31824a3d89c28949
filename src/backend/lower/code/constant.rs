//! Constant expressions, and the classes that stay in the constant pool after they are inlined.
//!
//! Build tools read those entries to learn which classes depend on a constant variable.

use super::call::{Selection, SelectionKind};
use crate::backend::ir::{At, Expr, ExprKind};
use crate::backend::lower::Lowerer;
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{self, ExprKind as Typed, Receiver};
use clinit_grammar::ast::BinaryOperator;
use smallvec::SmallVec;

fn as_boolean(expr: &typed::Expr) -> Option<bool> {
    expr.constant?.as_boolean()
}

impl Lowerer<'_> {
    pub fn folded(&mut self, expr: &typed::Expr, constant: Constant) -> Expr {
        if self.body.is_lambda && self.reads_own_field(expr) {
            self.constants_of_this.insert(expr.without_parentheses().position);
        }
        let kind = ExprKind::Constant(constant, self.named_classes(expr).into());
        At(expr.without_parentheses().position).expr(kind, self.types.type_of_constant(constant))
    }

    /// Whether a constant expression names an instance field of the class at hand.
    fn reads_own_field(&self, expr: &typed::Expr) -> bool {
        let mut search = OwnFieldSearch { class: self.class.symbol(), is_found: false };
        search.expr(expr);
        search.is_found
    }

    /// The value of a condition that chooses between branches. There, javac also folds a comparison
    /// of `null` with a literal, or with a constant variable that a class captures.
    pub fn outcome(&self, source: &typed::Expr, condition: &Expr) -> Option<bool> {
        let ExprKind::Binary(operator, left, right) = &condition.kind else {
            return condition.as_boolean();
        };
        let are_equal = match (&left.kind, &right.kind) {
            (ExprKind::Null, ExprKind::Null) => true,
            (ExprKind::Null, ExprKind::Constant(..)) if self.is_literal(source, right) => false,
            (ExprKind::Constant(..), ExprKind::Null) if self.is_literal(source, left) => false,
            _ => return None,
        };
        Some(are_equal == (*operator == BinaryOperator::Equal))
    }

    /// Whether the operand of `source` that became `constant` counts as a literal.
    fn is_literal(&self, source: &typed::Expr, constant: &Expr) -> bool {
        match &source.kind {
            Typed::Parenthesized(inner) => {
                source.constant.is_none() && self.is_literal(inner, constant)
            }
            Typed::Binary(binary) if source.constant.is_none() => {
                let is_left = constant.position < source.position;
                self.is_literal(if is_left { &binary.left } else { &binary.right }, constant)
            }
            Typed::Local(variable) => self.tables[*variable].span.start < self.class.at().0,
            other => matches!(other, Typed::Literal),
        }
    }

    /// Keeps the classes that a constant condition names, although it leaves no code.
    pub fn prune(&mut self, condition: &Expr) {
        if let ExprKind::Constant(_, classes) = &condition.kind {
            self.class.pruned.push(classes.to_vec());
        }
    }

    /// The classes through which a constant expression names constant variables.
    pub fn named_classes(&mut self, expr: &typed::Expr) -> Vec<&'static Class> {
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

struct OwnFieldSearch {
    class: &'static Class,
    is_found: bool,
}

impl<'a> Visitor<'a> for OwnFieldSearch {
    fn expr(&mut self, expr: &'a typed::Expr) {
        if let Typed::Field(field, Receiver::Implicit(class)) = expr.kind {
            self.is_found |= !field.flags.is_static() && class == self.class;
        }
        walk::expr(self, expr);
    }
}
