//! Assignment, compound assignment, `++` and `--` (JLS 15.26, 15.14 and 15.15).

use super::name::Usage;
use super::{erroneous, parenthesized, typed};
use crate::model::lookup::NameProblem;
use crate::model::symbols::{Field, FieldSyntax, Flags, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::{Detail, ExpressionProblem};
use crate::semantics::typed::{Binary, Expr, ExprKind, LocalId, LocalKind, Receiver};
use clinit_grammar::ast::{self, BinaryOperator, ExprKind as Syntax, IncrementOperator};
use clinit_grammar::names;

impl Checker {
    pub(super) fn assignment(
        &mut self,
        syntax: &ast::Expr,
        variable: &'static ast::Expr,
        value: &'static ast::Expr,
    ) -> Expr {
        let variable = self.assigned_variable(variable, Usage::Write);
        let value = self.expression_as(value, variable.ty);
        let ty = self.types.capture(variable.ty);
        typed(syntax, ExprKind::Assign(Box::new(variable), Box::new(value)), ty)
    }

    pub(super) fn compound_assignment(
        &mut self,
        syntax: &ast::Expr,
        operator: BinaryOperator,
        variable: &'static ast::Expr,
        value: &'static ast::Expr,
    ) -> Expr {
        let (left, right) =
            (self.assigned_variable(variable, Usage::Update), self.expression(value));
        let Some(operation) = self.operation(syntax, operator, left.ty, right.ty) else {
            return erroneous(syntax);
        };
        let ty = left.ty;
        self.require_castable(&right, operation.result, ty);
        let binary = Binary { operator, operand_type: operation.operand_type, left, right };
        self.linted(typed(syntax, ExprKind::CompoundAssign(Box::new(binary)), ty))
    }

    pub(super) fn increment(
        &mut self,
        syntax: &ast::Expr,
        operator: IncrementOperator,
        operand: &'static ast::Expr,
    ) -> Expr {
        let operand = self.assigned_variable(operand, Usage::Update);
        let mut ty = operand.ty;
        if !ty.is_error() && !self.types.unboxed_or_same(ty).is_numeric() {
            ty = self.fail(syntax, ExpressionProblem::BadUnaryOperand(ty, operator.symbol()));
        }
        typed(syntax, ExprKind::Increment(operator, Box::new(operand)), ty)
    }

    fn assigned_variable(&mut self, syntax: &'static ast::Expr, usage: Usage) -> Expr {
        let mut variable = match syntax.kind {
            Syntax::Parenthesized(inner) => {
                return parenthesized(syntax, self.assigned_variable(inner, usage));
            }
            Syntax::Index(array, index) => return self.index(syntax, array, index),
            Syntax::Name(_) | Syntax::Select(..) => self.variable(syntax, usage),
            _ => self.expression(syntax),
        };
        variable.constant = None;
        if let ExprKind::Local(id) = variable.kind {
            self.body.rethrown.retain(|it| it.0 != id);
        }
        let problem = match &variable.kind {
            ExprKind::Local(id) => self.local_assignment_problem(*id),
            ExprKind::Field(field, receiver) => self.field_assignment_problem(field, receiver),
            ExprKind::ArrayLength(_) => {
                Some(ExpressionProblem::AssignmentToFinal("final", names::LENGTH))
            }
            ExprKind::This => Some(ExpressionProblem::AssignmentToThis),
            _ if variable.ty.is_error() => None,
            _ => {
                let error = self.error(syntax, NameProblem::UnexpectedType);
                error.detail(Detail::VariableRequired).detail(Detail::ValueFound);
                variable.ty = Type::ERROR;
                None
            }
        };
        if let Some(problem) = problem {
            self.error(syntax, problem);
        }
        variable
    }

    fn local_assignment_problem(&self, id: LocalId) -> Option<ExpressionProblem> {
        let local = &self.tables[id];
        let is_blank = local.syntax.is_none_or(|syntax| syntax.initializer.is_none())
            && self.local_owners[id.0 as usize] == self.env.class;
        match local.kind {
            _ if !local.is_final => None,
            LocalKind::Resource => Some(ExpressionProblem::AssignmentToResource(local.name)),

            _ if is_blank && local.kind != LocalKind::Binding => None,
            _ => Some(ExpressionProblem::AssignmentToFinal("final", local.name)),
        }
    }

    /// Whether a blank final is assigned exactly once is for `flow` to say.
    fn field_assignment_problem(
        &self,
        field: &Field,
        receiver: &Receiver,
    ) -> Option<ExpressionProblem> {
        let is_simple = match receiver {
            Receiver::Implicit(_) => true,
            Receiver::Value(value) => matches!(value.without_parentheses().kind, ExprKind::This),
            _ => false,
        };
        let is_compact =
            self.env.method().is_some_and(|it| it.flags.contains(Flags::COMPACT_CONSTRUCTOR));
        let may_be_assigned = is_blank(field)
            && is_simple
            && field.owner == self.env.class
            && self.env.is_initializing()
            && field.flags.is_static() == self.env.is_static()
            && !is_compact;
        let kind = if field.flags.is_static() { "static final" } else { "final" };
        (field.flags.is_final() && !may_be_assigned)
            .then_some(ExpressionProblem::AssignmentToFinal(kind, field.name))
    }
}

pub(super) fn is_blank(field: &Field) -> bool {
    match field.syntax {
        FieldSyntax::Variable(variable) => variable.initializer.is_none(),
        FieldSyntax::Component(_) => true,
        FieldSyntax::EnumConstant(_) | FieldSyntax::None => false,
    }
}
