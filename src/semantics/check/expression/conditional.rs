//! The conditional operator (JLS 15.25).

use super::{Poly, folded};
use crate::base::constant::Constant;
use crate::model::symbols::Type;
use crate::model::types::{TypeList, is_representable};
use crate::semantics::check::Checker;
use crate::semantics::typed::{Conditional, Expr, ExprKind};
use clinit_grammar::ast;

pub struct PendingConditional {
    pub syntax: &'static ast::Expr,
    condition: Expr,
    pub operands: [Poly; 2],
}

impl Checker {
    pub fn conditional(
        &mut self,
        syntax: &'static ast::Expr,
        parts: &'static ast::Conditional,
    ) -> Poly {
        let bindings_before = self.binding_count;
        let condition = self.condition(&parts.condition);
        let has_bindings = self.binding_count > bindings_before;
        let operands = [(&parts.then, true), (&parts.otherwise, false)].map(|(operand, when)| {
            self.scoped(|this| {
                if has_bindings {
                    this.introduce_bindings(&condition, when);
                }
                this.prepare(operand)
            })
        });
        if let [Poly::Standalone(then), Poly::Standalone(otherwise)] = &operands
            && self.binding_count > bindings_before
        {
            for when in [true, false] {
                for pair in [
                    [(&condition, true), (otherwise, when)],
                    [(&condition, false), (then, when)],
                    [(then, when), (otherwise, when)],
                ] {
                    self.reject_shared_bindings(syntax, pair);
                }
            }
        }
        let is_standalone = operands.iter().all(|operand| self.is_boolean_or_numeric(operand));
        let pending = PendingConditional { syntax, condition, operands };
        if is_standalone {
            Poly::Standalone(self.finish_conditional(pending, None))
        } else {
            Poly::Conditional(Box::new(pending))
        }
    }

    /// Like javac, this counts `null` in, and a switch with only such results.
    fn is_boolean_or_numeric(&self, operand: &Poly) -> bool {
        let expr = match operand {
            Poly::Standalone(expr) => expr,
            Poly::Parenthesized(_, inner) => return self.is_boolean_or_numeric(inner),
            Poly::Switch(switch) => {
                return switch.results.iter().all(|result| self.is_boolean_or_numeric(result));
            }
            _ => return false,
        };
        expr.ty.is_primitive()
            || expr.ty == Type::Null
            || expr.ty.class().is_some() && self.types.unboxed(expr.ty).is_some()
    }

    pub fn finish_conditional(
        &mut self,
        pending: PendingConditional,
        target: Option<Type>,
    ) -> Expr {
        let PendingConditional { syntax, condition, operands } = pending;
        let [mut then, mut otherwise] =
            operands.map(|operand| self.finish_alternative(operand, target));
        let ty = target.unwrap_or_else(|| self.common_type(&mut [&mut then, &mut otherwise]));
        let constant = match (condition.constant, then.constant, otherwise.constant) {
            (Some(Constant::Boolean(condition)), Some(then), Some(otherwise)) => {
                self.types.convert_constant(if condition { then } else { otherwise }, ty)
            }
            _ => None,
        };
        let kind = ExprKind::Conditional(Box::new(Conditional { condition, then, otherwise }));
        folded(syntax, kind, ty, constant)
    }

    pub fn finish_alternative(&mut self, poly: Poly, target: Option<Type>) -> Expr {
        match target {
            Some(target) => self.finish(poly, target),
            None => self.complete_alone(poly),
        }
    }

    /// The type of a standalone conditional or switch expression with these results.
    pub fn common_type(&mut self, results: &mut [&mut Expr]) -> Type {
        results.iter_mut().for_each(|result| self.require_value(result));
        let types = &self.types;
        let Some(first) = results.first().map(|first| first.ty) else { return Type::ERROR };
        if results.iter().any(|result| result.ty.is_error()) {
            return Type::ERROR;
        }
        if results.iter().all(|result| types.is_same(result.ty, first)) {
            return first;
        }
        let unboxed: TypeList = results.iter().map(|it| types.unboxed_or_same(it.ty)).collect();
        if unboxed.iter().all(|ty| ty.is_primitive()) {
            let holds_all = |&candidate: &Type| {
                results.iter().zip(&unboxed).all(|(result, &ty)| match result.constant {
                    Some(Constant::Int(value)) if is_representable(value, candidate) => true,
                    _ => types.is_subtype(ty, candidate),
                })
            };
            let narrow = [Type::Byte, Type::Short, Type::Char, Type::Boolean];
            let narrow = narrow.into_iter().filter(|ty| unboxed.contains(ty));
            let mut candidates = narrow.chain([Type::Int, Type::Long, Type::Float, Type::Double]);
            if let Some(ty) = candidates.find(holds_all) {
                return ty;
            }
        }
        let boxed: TypeList = results.iter().map(|result| types.boxed(result.ty)).collect();
        let accepts_all = |&top: &Type| {
            let (fits, is_unchecked) = types
                .watch_unchecked(|| boxed.iter().all(|&ty| types.is_subtype_unchecked(ty, top)));
            fits && !is_unchecked
        };
        boxed.iter().copied().find(accepts_all).unwrap_or_else(|| types.capture(types.lub(&boxed)))
    }
}
