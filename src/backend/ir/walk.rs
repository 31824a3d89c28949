//! Visits the parts of a lowered tree in the order of evaluation, and may change them.

use super::{Block, Catch, ClosureBody, Expr, ExprKind, Stmt, StmtKind, Switch};
use crate::semantics::typed::LocalId;

pub trait Rewriter: Sized {
    fn expr(&mut self, expr: &mut Expr);

    fn statement(&mut self, statement: &mut Stmt) {
        walk_statement(self, statement);
    }

    fn declaration(&mut self, _variable: LocalId) {}
}

pub fn walk_expr(rewriter: &mut impl Rewriter, expr: &mut Expr) {
    match &mut expr.kind {
        ExprKind::Constant(..)
        | ExprKind::Null
        | ExprKind::This
        | ExprKind::Local(_)
        | ExprKind::Static(_)
        | ExprKind::ClassLiteral(_) => {}
        ExprKind::Field(operand, _)
        | ExprKind::ArrayLength(operand)
        | ExprKind::Deconstruct(_, operand)
        | ExprKind::Unary(_, operand)
        | ExprKind::Increment(_, operand)
        | ExprKind::Convert(operand)
        | ExprKind::Cast(operand)
        | ExprKind::InstanceOf(operand, _)
        | ExprKind::NullCheck(operand) => rewriter.expr(operand),
        ExprKind::Element(first, second)
        | ExprKind::Binary(_, first, second)
        | ExprKind::Assign(first, second)
        | ExprKind::After(first, second) => {
            rewriter.expr(first);
            rewriter.expr(second);
        }
        ExprKind::Invoke(_, _, operands)
        | ExprKind::InvokeDynamic(_, operands)
        | ExprKind::New(_, operands)
        | ExprKind::NewArray(operands)
        | ExprKind::ArrayLiteral(operands)
        | ExprKind::Concatenate(operands) => {
            operands.iter_mut().for_each(|operand| rewriter.expr(operand))
        }
        ExprKind::CompoundAssign(assignment) => {
            rewriter.expr(&mut assignment.target);
            rewriter.expr(&mut assignment.value);
        }
        ExprKind::Append(target, parts) => {
            rewriter.expr(target);
            parts.iter_mut().for_each(|part| rewriter.expr(part));
        }
        ExprKind::Conditional(conditional) => {
            rewriter.expr(&mut conditional.condition);
            rewriter.expr(&mut conditional.then);
            rewriter.expr(&mut conditional.otherwise);
        }
        ExprKind::Let(binding) => {
            walk_statements(rewriter, &mut binding.statements);
            rewriter.expr(&mut binding.value);
        }
        ExprKind::Annotated(annotated) => rewriter.expr(&mut annotated.value),
        ExprKind::Switch(switch) => walk_switch(rewriter, switch),
        ExprKind::Closure(closure) => match &mut closure.body {
            ClosureBody::Lambda(parameters, body) => {
                parameters.iter().for_each(|&parameter| rewriter.declaration(parameter));
                walk_block(rewriter, body);
            }
            ClosureBody::Handle(_, _, receiver) => {
                receiver.iter_mut().for_each(|receiver| rewriter.expr(receiver))
            }
        },
    }
}

pub fn walk_statement(rewriter: &mut impl Rewriter, statement: &mut Stmt) {
    match &mut statement.kind {
        StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(None) => {}
        StmtKind::Block(block) => walk_block(rewriter, block),
        StmtKind::Variable(variable, value) => {
            rewriter.declaration(*variable);
            value.iter_mut().for_each(|value| rewriter.expr(value));
        }
        StmtKind::Expression(value)
        | StmtKind::Yield(_, value)
        | StmtKind::Return(Some(value))
        | StmtKind::Throw(value) => rewriter.expr(value),
        StmtKind::If(branch) => {
            rewriter.expr(&mut branch.condition);
            rewriter.statement(&mut branch.then);
            walk_statements(rewriter, branch.otherwise.as_mut_slice());
        }
        StmtKind::Loop(repeated) => {
            walk_statements(rewriter, &mut repeated.init);
            if !repeated.tests_first {
                rewriter.statement(&mut repeated.body);
            }
            repeated.condition.iter_mut().for_each(|(condition, _)| rewriter.expr(condition));
            walk_statements(rewriter, &mut repeated.update);
            if repeated.tests_first {
                rewriter.statement(&mut repeated.body);
            }
        }
        StmtKind::Labeled(_, body) => rewriter.statement(body),
        StmtKind::Switch(switch) => walk_switch(rewriter, switch),
        StmtKind::Synchronized(lock, body) => {
            rewriter.expr(lock);
            rewriter.statement(body);
        }
        StmtKind::Try(attempt) => {
            rewriter.statement(&mut attempt.body);
            attempt.catches.iter_mut().for_each(|catch| walk_catch(rewriter, catch));
            walk_statements(rewriter, attempt.finally.as_mut_slice());
        }
    }
}

pub fn walk_block(rewriter: &mut impl Rewriter, block: &mut Block) {
    walk_statements(rewriter, &mut block.statements);
    block.match_handler.iter_mut().for_each(|catch| walk_catch(rewriter, catch));
}

fn walk_statements(rewriter: &mut impl Rewriter, statements: &mut [Stmt]) {
    statements.iter_mut().for_each(|statement| rewriter.statement(statement));
}

fn walk_catch(rewriter: &mut impl Rewriter, catch: &mut Catch) {
    rewriter.declaration(catch.parameter);
    rewriter.statement(&mut catch.body);
}

fn walk_switch(rewriter: &mut impl Rewriter, switch: &mut Switch) {
    rewriter.expr(&mut switch.selector);
    switch.cases.iter_mut().for_each(|case| walk_statements(rewriter, &mut case.body));
}
