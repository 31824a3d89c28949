//! Definite assignment in expressions (JLS 16.1).

use super::{Assignment, Destination, State, Variable};
use crate::model::symbols::Type;
use crate::semantics::flow::FlowProblem;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{ConstructorCall, Expr, ExprKind, JumpTarget, Receiver};
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};

/// A field counts only by its simple name or through `this`.
fn variable_of(expr: &Expr) -> Option<Variable> {
    let is_this = |it: &Expr| matches!(it.without_parentheses().kind, ExprKind::This);
    match &expr.kind {
        ExprKind::Local(local) => Some(Variable::Local(*local)),
        ExprKind::Field(field, Receiver::Implicit(_)) => Some(Variable::Field(field)),
        ExprKind::Field(field, Receiver::Value(it)) if is_this(it) => Some(Variable::Field(field)),
        _ => None,
    }
}

/// Whether it can leave different states for `true` and for `false`.
fn branches(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary(binary) => {
            matches!(
                binary.operator,
                BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr
            )
        }
        ExprKind::Conditional(it) => {
            it.then.ty == Type::Boolean && it.otherwise.ty == Type::Boolean
        }
        ExprKind::Switch(_) => expr.ty == Type::Boolean,
        _ => false,
    }
}

impl<'a> Assignment<'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) {
        if let Some(variable) = variable_of(expr) {
            if let Some(index) = self.index_of(variable) {
                self.require_initialized(index, expr, FlowProblem::NotInitialized);
            }
            return;
        }
        match &expr.kind {
            ExprKind::Literal => {}
            _ if branches(expr) => {
                let when_false = self.split(expr);
                self.state.join(&when_false);
            }
            ExprKind::Assign(target, value) => {
                let target = target.without_parentheses();
                if variable_of(target).is_none() {
                    self.expr(target);
                }
                self.expr(value);
                self.assign_to(target);
            }
            ExprKind::CompoundAssign(binary) => {
                walk::expr(self, expr);
                self.assign_to(binary.left.without_parentheses());
            }
            ExprKind::Increment(_, target) => {
                self.expr(target);
                self.assign_to(target.without_parentheses());
            }
            ExprKind::Conditional(conditional) => {
                let when_false = self.condition(&conditional.condition);
                self.expr(&conditional.then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.expr(&conditional.otherwise);
                self.state.join(&after_then);
            }
            ExprKind::Switch(switch) => self.switch(switch, JumpTarget(expr.span.start), true),
            ExprKind::Lambda(_) => self.in_body(|this| {
                this.state.unassigned = Default::default();
                walk::expr(this, expr);
            }),
            ExprKind::ConstructorCall(call) => {
                walk::expr(self, expr);
                self.construct(call, expr);
            }
            _ => walk::expr(self, expr),
        }
    }

    fn assign_to(&mut self, target: &Expr) {
        if let Some(variable) = variable_of(target) {
            self.assign(variable, target.into());
        }
    }

    /// After `super(...)` the initializers run; `this(...)` assigns every field.
    fn construct(&mut self, call: &ConstructorCall, expr: &Expr) {
        let Some(class) = self.constructed else { return };
        if call.is_super {
            return self.run_initializers(class, false);
        }
        for index in self.first_inner..self.variables.len() {
            if let variable @ Variable::Field(_) = self.variables[index] {
                self.assign(variable, expr.into());
            }
        }
    }

    /// Leaves the state for when it is true, and returns that for when it is false.
    pub(super) fn condition(&mut self, expr: &'a Expr) -> State {
        match (&expr.kind, expr.constant.and_then(|constant| constant.as_boolean())) {
            (_, Some(true)) => self.unreachable(),
            (_, Some(false)) => {
                let unreachable = self.unreachable();
                std::mem::replace(&mut self.state, unreachable)
            }
            (ExprKind::Parenthesized(inner), _) => self.condition(inner),
            (ExprKind::Unary(UnaryOperator::Not, operand), _) => self.negated_condition(operand),
            _ if branches(expr) => self.split(expr),
            _ => {
                self.expr(expr);
                self.state.clone()
            }
        }
    }

    pub(super) fn negated_condition(&mut self, expr: &'a Expr) -> State {
        let when_false = self.condition(expr);
        std::mem::replace(&mut self.state, when_false)
    }

    /// Like `condition`, for an expression that `branches`.
    fn split(&mut self, expr: &'a Expr) -> State {
        match &expr.kind {
            ExprKind::Binary(binary) if binary.operator == BinaryOperator::ConditionalAnd => {
                let mut when_false = self.condition(&binary.left);
                when_false.join(&self.condition(&binary.right));
                when_false
            }
            ExprKind::Binary(binary) => {
                let when_true = self.negated_condition(&binary.left);
                let when_false = self.condition(&binary.right);
                self.state.join(&when_true);
                when_false
            }
            ExprKind::Conditional(conditional) => {
                let to_otherwise = self.condition(&conditional.condition);
                let mut when_false = self.condition(&conditional.then);
                let when_true = std::mem::replace(&mut self.state, to_otherwise);
                when_false.join(&self.condition(&conditional.otherwise));
                self.state.join(&when_true);
                when_false
            }
            ExprKind::Switch(switch) => {
                let (target, first_jump) = (JumpTarget(expr.span.start), self.jumps.len());
                self.cases(switch, target);
                let [when_false, when_true] = [false, true].map(|outcome| {
                    self.state = self.unreachable();
                    self.arrive(Destination::Outcome(target, outcome), first_jump);
                    self.state.clone()
                });
                self.state = when_true;
                when_false
            }
            _ => unreachable!("this expression branches"),
        }
    }
}
