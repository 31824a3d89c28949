//! Unary and binary operators, casts and `instanceof` (JLS 15.15 to 15.24).

use super::{erroneous, folded, typed};
use crate::base::diagnostic::Place;
use crate::model::declare::bound_problem;
use crate::model::symbols::Type;
use crate::model::types::{promote, promote_both};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::ExpressionProblem;
use crate::semantics::lint::TypeRole;
use crate::semantics::typed::{Binary, Expr, ExprKind, TypeOperation};
use clinit_grammar::Feature;
use clinit_grammar::ast::{self, BinaryOperator, ExprKind as Syntax, TypeRefKind, UnaryOperator};

/// The type that an operation is done in, and the type of its result.
pub struct Operation {
    pub operand_type: Type,
    pub result: Type,
}

impl Checker {
    pub(super) fn unary(
        &mut self,
        syntax: &ast::Expr,
        operator: UnaryOperator,
        operand: &'static ast::Expr,
    ) -> Expr {
        let operand = self.value(operand);
        let unboxed = self.types.unboxed_or_same(operand.ty);
        let fits = match operator {
            UnaryOperator::Plus | UnaryOperator::Minus => unboxed.is_numeric(),
            UnaryOperator::Complement => unboxed.is_integral(),
            UnaryOperator::Not => unboxed == Type::Boolean,
        };
        if !fits {
            if !unboxed.is_error() {
                let problem = ExpressionProblem::BadUnaryOperand(operand.ty, operator.symbol());
                self.error(syntax, problem);
            }
            return erroneous(syntax);
        }
        let constant = operand.constant.and_then(|value| value.unary(operator));
        folded(syntax, ExprKind::Unary(operator, Box::new(operand)), promote(unboxed), constant)
    }

    pub(super) fn binary(
        &mut self,
        syntax: &ast::Expr,
        operator: BinaryOperator,
        left: &'static ast::Expr,
        right: &'static ast::Expr,
    ) -> Expr {
        let bindings_before = self.binding_count;
        let left = self.value(left);
        let is_and = operator == BinaryOperator::ConditionalAnd;
        let has_bindings = self.binding_count > bindings_before
            && (is_and || operator == BinaryOperator::ConditionalOr);
        let errors_before = self.log.diagnostics.len();
        let right = self.scoped(|this| {
            if has_bindings {
                this.introduce_bindings(&left, is_and);
            }
            this.value(right)
        });
        if has_bindings {
            self.reject_shared_bindings(syntax, [(&left, !is_and), (&right, !is_and)]);
            if !self.reject_shared_bindings(syntax, [(&left, is_and), (&right, is_and)]) {
                // That says it better than the error at the second variable.
                self.log.diagnostics.drain(errors_before..self.log.diagnostics.len() - 1);
            }
        }
        let Some(Operation { operand_type, result }) =
            self.operation(syntax, operator, left.ty, right.ty)
        else {
            return erroneous(syntax);
        };
        let constant = left.constant.zip(right.constant).and_then(|(a, b)| a.binary(operator, b));
        let binary = Binary { operator, operand_type, left, right };
        self.linted(folded(syntax, ExprKind::Binary(Box::new(binary)), result, constant))
    }

    /// Reports operands that the operator does not take.
    pub(super) fn operation(
        &mut self,
        syntax: &ast::Expr,
        operator: BinaryOperator,
        left: Type,
        right: Type,
    ) -> Option<Operation> {
        if left.is_error() || right.is_error() {
            return None;
        }
        let Some(operation) = self.find_operation(operator, left, right) else {
            let problem = ExpressionProblem::BadBinaryOperands(operator.symbol(), left, right);
            self.error(syntax, problem);
            return None;
        };
        let is_comparable = |a, b| self.types.is_castable(a, b) || self.types.is_castable(b, a);
        if self.types.is_object(operation.operand_type) && !is_comparable(left, right) {
            self.error(syntax, ExpressionProblem::IncomparableTypes(left, right));
        }
        Some(operation)
    }

    fn find_operation(
        &self,
        operator: BinaryOperator,
        left: Type,
        right: Type,
    ) -> Option<Operation> {
        use BinaryOperator::*;
        let types = &self.types;
        let (first, second) = (types.unboxed_or_same(left), types.unboxed_or_same(right));
        let numeric =
            (first.is_numeric() && second.is_numeric()).then(|| promote_both(first, second));
        let integral = numeric.filter(|ty| ty.is_integral());
        let boolean = (first == Type::Boolean && second == Type::Boolean).then_some(Type::Boolean);
        let operand_type = match operator {
            _ if right == Type::Void => return None,
            Add if types.is_string(left) || types.is_string(right) => types.string(),
            Multiply | Divide | Remainder | Add | Subtract => numeric?,
            Less | Greater | LessOrEqual | GreaterOrEqual => numeric?,
            ShiftLeft | ShiftRight | UnsignedShiftRight => integral.map(|_| promote(first))?,
            And | Xor | Or => integral.or(boolean)?,
            ConditionalAnd | ConditionalOr => boolean?,
            Equal | NotEqual if !left.is_primitive() && !right.is_primitive() => types.object(),
            Equal | NotEqual if first.is_primitive() && second.is_primitive() => {
                numeric.or(boolean).unwrap_or(types.object())
            }
            Equal | NotEqual => return None,
        };
        let is_comparison =
            matches!(operator, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual);
        Some(Operation {
            operand_type,
            result: if is_comparison { Type::Boolean } else { operand_type },
        })
    }

    pub(super) fn cast(
        &mut self,
        syntax: &ast::Expr,
        written: &'static ast::TypeRef,
        operand: &'static ast::Expr,
    ) -> Expr {
        let target = self.type_as(written, TypeRole::Tested);
        if let (TypeRefKind::Intersection(parts), Type::Intersection(all)) = (written.kind, target)
        {
            for (index, part) in parts.iter().enumerate() {
                if all.parts[index].component().is_some() {
                    self.resolver().unexpected(part, "class", all.parts[index]);
                } else if let Some(problem) = bound_problem(&all.parts[..=index]) {
                    self.error(part, problem);
                }
            }
        }
        let operand = match operand.without_parentheses().kind {
            Syntax::Lambda(_) | Syntax::MethodReference(_) => self.expression_as(operand, target),
            _ => {
                let mut operand = self.expression(operand);
                self.limit_size(&mut operand);
                self.set_polymorphic_result(&mut operand, target);
                if self.require_castable(&operand, operand.ty, target) {
                    self.lint().on_cast(&operand, target);
                }
                operand
            }
        };
        let constant =
            operand.constant.and_then(|value| self.types.convert_constant(value, target));
        let kind = ExprKind::Cast(Box::new(TypeOperation { operand, target, syntax: written }));
        self.linted(folded(syntax, kind, self.types.capture(target), constant))
    }

    pub fn require_castable(&mut self, place: impl Into<Place>, from: Type, to: Type) -> bool {
        let is_castable = self.types.is_castable(from, to);
        if !is_castable {
            self.report_inconvertible(place, from, to);
        }
        is_castable
    }

    /// Whether a value of type `from` can be tested for `to` at run time (JLS 15.20.2, 14.30.3).
    pub fn check_type_test(&mut self, place: Place, from: Type, to: Type) {
        if from.is_error() || to.is_error() || !self.require_castable(place, from, to) {
            return;
        }
        if from.is_primitive() || to.is_primitive() {
            if from != to {
                self.error(place, ExpressionProblem::PrimitivePatterns);
            }
        } else if !self.types.is_checked_cast(from, to) {
            self.error(place, ExpressionProblem::UnsafeInstanceOf(from, to));
        }
    }

    fn check_instance_of(&mut self, syntax: &ast::Expr, operand: &Expr, target: Type) {
        if operand.ty.is_primitive() || target.is_primitive() {
            self.error(syntax, ExpressionProblem::PrimitivePatterns);
        } else {
            self.check_type_test(operand.into(), operand.ty, target);
            self.lint().on_type_test(operand, target);
        }
    }

    pub(super) fn instance_of(
        &mut self,
        syntax: &ast::Expr,
        operand: &'static ast::Expr,
        written: &'static ast::TypeRef,
    ) -> Expr {
        let (operand, target) = (self.value(operand), self.type_as(written, TypeRole::Tested));
        self.check_instance_of(syntax, &operand, target);
        if !crate::model::types::is_reifiable(target) {
            self.require(&operand, Feature::ReifiableInstanceOf);
        }
        let test = TypeOperation { operand, target, syntax: written };
        typed(syntax, ExprKind::InstanceOf(Box::new(test)), Type::Boolean)
    }

    pub(super) fn matches(
        &mut self,
        syntax: &ast::Expr,
        operand: &'static ast::Expr,
        pattern: &'static ast::Pattern,
    ) -> Expr {
        let operand = self.value(operand);
        let pattern = self.scoped(|this| this.pattern(pattern, operand.ty));
        self.check_instance_of(syntax, &operand, pattern.ty);
        if !Feature::UnconditionalPatterns.is_in(self.release())
            && !pattern.ty.is_error()
            && !operand.ty.is_error()
            && self.types.is_subtype(operand.ty, pattern.ty)
        {
            self.require(syntax, Feature::UnconditionalPatterns);
        }
        typed(syntax, ExprKind::Matches(Box::new(operand), Box::new(pattern)), Type::Boolean)
    }
}
