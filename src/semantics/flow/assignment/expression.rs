//! Definite assignment in expressions (JLS 16.1).

use super::doubts::Outcomes;
use super::{Assignment, Destination, Variable};
use crate::model::symbols::Type;
use crate::semantics::flow::FlowProblem;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{Conditional, Expr, ExprKind, JumpTarget, Receiver, Switch};
use clinit_grammar::ast::BinaryOperator::{ConditionalAnd, ConditionalOr};
use clinit_grammar::ast::UnaryOperator;

/// A field counts only by its simple name or through `this`.
fn variable_of(expr: &Expr) -> Option<Variable> {
    match &expr.kind {
        ExprKind::Local(local) => Some(Variable::Local(*local)),
        ExprKind::Field(field, Receiver::Implicit(_)) => Some(Variable::Field(field)),
        ExprKind::Field(field, Receiver::Value(object)) => {
            matches!(object.without_parentheses().kind, ExprKind::This)
                .then_some(Variable::Field(field))
        }
        _ => None,
    }
}

impl<'a> Assignment<'a> {
    pub(super) fn evaluate(&mut self, expr: &'a Expr) {
        if let Some(variable) = variable_of(expr) {
            return self.require_assigned(variable, expr, FlowProblem::NotInitialized);
        }
        // JLS 16.1.8 and 16.1.9
        let target = match &expr.kind {
            ExprKind::Assign(target, _) | ExprKind::Increment(_, target) => target,
            ExprKind::CompoundAssign(binary) => &binary.left,
            ExprKind::Lambda(_) => return self.deferred(|this| walk::expr(this, expr)),
            _ => {
                return match self.choice(expr) {
                    Some(outcomes) => self.state = outcomes.either(),
                    None => walk::expr(self, expr),
                };
            }
        };
        let target = target.without_parentheses();
        let Some(variable) = variable_of(target) else { return walk::expr(self, expr) };
        match &expr.kind {
            ExprKind::Assign(_, value) => self.expr(value),
            _ => walk::expr(self, expr),
        }
        self.assign(variable, target.into());
    }

    /// The caller goes on with one of the outcomes (JLS 16.1.1, 16.1.4).
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Outcomes {
        if let Some(value) = expr.constant.and_then(|constant| constant.as_boolean()) {
            let always = Outcomes { when_true: self.state.clone(), when_false: self.vacuous() };
            return if value { always } else { always.negated() };
        }
        match &expr.kind {
            ExprKind::Parenthesized(inner) => self.condition(inner),
            ExprKind::Unary(UnaryOperator::Not, operand) => self.condition(operand).negated(),
            _ => self.choice(expr).unwrap_or_else(|| {
                self.expr(expr);
                Outcomes::both(self.state.clone())
            }),
        }
    }

    /// `None` unless the expression chooses which operands to evaluate (JLS 16.1.2, 16.1.3).
    #[inline]
    fn choice(&mut self, expr: &'a Expr) -> Option<Outcomes> {
        Some(match &expr.kind {
            ExprKind::Binary(binary) if binary.operator == ConditionalAnd => {
                let left = self.condition(&binary.left);
                self.state = left.when_true;
                let right = self.condition(&binary.right);
                Outcomes { when_false: right.when_false.join(&left.when_false), ..right }
            }
            ExprKind::Binary(binary) if binary.operator == ConditionalOr => {
                let left = self.condition(&binary.left);
                self.state = left.when_false;
                let right = self.condition(&binary.right);
                Outcomes { when_true: right.when_true.join(&left.when_true), ..right }
            }
            ExprKind::Conditional(conditional) => self.conditional(conditional),
            ExprKind::Switch(switch) => self.switch_expression(switch, expr),
            _ => return None,
        })
    }

    /// JLS 16.1.5
    fn conditional(
        &mut self,
        Conditional { condition, then, otherwise }: &'a Conditional,
    ) -> Outcomes {
        let Outcomes { when_true, when_false } = self.condition(condition);
        let [first, second] = [(when_true, then), (when_false, otherwise)].map(|(state, value)| {
            self.state = state;
            self.condition(value)
        });
        let when_true = first.when_true.join(&second.when_true);
        let outcomes =
            Outcomes { when_true, when_false: first.when_false.join(&second.when_false) };
        let is_boolean = then.ty == Type::Boolean && otherwise.ty == Type::Boolean;
        if is_boolean { outcomes } else { Outcomes::both(outcomes.either()) }
    }

    /// JLS 16.1.6 and 16.1.7
    fn switch_expression(&mut self, switch: &'a Switch, expr: &Expr) -> Outcomes {
        let (target, first_jump) = (JumpTarget(expr.span.start), self.jumps.len());
        self.switch_block(switch, target);
        let [when_true, when_false, without_value] = [Some(true), Some(false), None].map(|value| {
            let destination =
                value.map_or(Destination::After(target), |value| Destination::Yield(target, value));
            self.arrivals(destination, first_jump, self.vacuous())
        });
        let outcomes = Outcomes { when_true, when_false };
        if expr.ty == Type::Boolean {
            return outcomes;
        }
        Outcomes::both(outcomes.either().join(&without_value))
    }
}
