//! Blocks and the statements that need little more than their parts lowered.

use crate::backend::ir::{At, Block, Expr, ExprKind, Loop, Stmt, StmtKind};
use crate::backend::javac_order::start::replaced_position;
use crate::backend::lower::Lowerer;
use crate::backend::lower::classes::capture::declares_class;
use crate::model::symbols::Type;
use crate::semantics::typed::walk::Visitor;
use crate::semantics::typed::{self, JumpTarget, LocalId, StmtKind as Typed};
use clinit_grammar::Span;

impl<'a> Lowerer<'a> {
    pub fn block(&mut self, statements: &'a [typed::Stmt], span: Span) -> Block {
        let (hoisted, temporaries) =
            (self.body.patterns.hoisted.take(), self.body.patterns.temporaries);
        let preceding = std::mem::take(&mut self.body.preceding);
        let mut lowered = Vec::with_capacity(statements.len());
        for statement in statements {
            let statement = self.statement(statement);
            lowered.append(&mut self.body.preceding);
            lowered.push(statement);
        }
        self.body.patterns.hoisted = hoisted;
        self.body.patterns.temporaries = temporaries;
        self.body.preceding = preceding;
        Block { statements: lowered, end: Some(span.end.saturating_sub(1)), match_handler: None }
    }

    pub fn block_statement(&mut self, block: &'a typed::Block) -> Stmt {
        At(block.span.start).statement(StmtKind::Block(self.block(&block.statements, block.span)))
    }

    pub fn statements(&mut self, statements: &'a [typed::Stmt]) -> Vec<Stmt> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    /// The uses of a constant variable are inlined. It remains for debuggers, and in a lambda.
    fn local_variable(&mut self, variable: LocalId, value: Option<&'a typed::Expr>) -> Stmt {
        let local = &self.tables[variable];
        let at = At(local.span.start);
        if local.constant.is_some() && !self.options.debug.variables && !self.body.is_lambda {
            return at.statement(StmtKind::Empty);
        }
        self.body.constants.extend(local.constant.map(|_| variable));
        let value = value.map(|value| self.value_as(value, local.ty));
        at.statement(StmtKind::Variable(variable, value))
    }

    pub fn statement(&mut self, statement: &'a typed::Stmt) -> Stmt {
        let (at, label) = (At(statement.span.start), JumpTarget(statement.span.start));
        at.statement(match &statement.kind {
            Typed::Empty => StmtKind::Empty,
            Typed::Block(statements) => StmtKind::Block(self.block(statements, statement.span)),
            Typed::Variable(variable, value) => {
                return self.local_variable(*variable, value.as_ref());
            }
            Typed::Class(class) => {
                self.lay_out(class, false);
                self.lower_class(class, None);
                StmtKind::Block(Block::default())
            }
            Typed::Expression(expr) => {
                self.note_dropped_result(expr);
                StmtKind::Expression(self.value(expr))
            }
            Typed::If(branch) => {
                return self.with_statement_bindings(statement, |this| this.branch(branch, at));
            }
            Typed::While(_) | Typed::Do(_) | Typed::For(_) => {
                return self.with_statement_bindings(statement, |this| this.repeat(statement));
            }
            Typed::ForEach(repeated) => return self.for_each(repeated, label),
            Typed::Labeled(body) => StmtKind::Labeled(label, Box::new(self.statement(body))),
            Typed::Switch(switch) => return self.switch_statement(switch, statement.span),
            Typed::Break(target) => StmtKind::Break(*target),
            Typed::Continue(target) => StmtKind::Continue(*target),
            Typed::Yield(target, value) => {
                let ty = self.body.yielded.unwrap_or(value.ty);
                let own = self.typed_value(value);
                StmtKind::Yield(*target, self.as_branch(own, value, ty))
            }
            Typed::Return(value) => {
                let ty = self.body.result.unwrap_or(Type::Void);
                StmtKind::Return(value.as_ref().map(|value| self.value_as(value, ty)))
            }
            Typed::Throw(exception) => StmtKind::Throw(self.typed_value(exception)),
            Typed::Assert(condition, detail) => {
                return self.assertion(condition, detail.as_deref(), at);
            }
            Typed::Synchronized(lock, body) => {
                self.body.handlers += 1;
                let lock = self.typed_value(lock);
                StmtKind::Synchronized(Box::new(lock), Box::new(self.block_statement(body)))
            }
            Typed::Try(attempt) => return self.try_statement(attempt, at),
        })
    }

    /// Under a constant condition, only the branch that is taken remains.
    fn branch(&mut self, branch: &'a typed::If, at: At) -> Stmt {
        let condition = self.condition(&branch.condition);
        let (then, otherwise) = (Some(&branch.then), branch.otherwise.as_ref());
        if let Some(holds) = self.outcome(&branch.condition, &condition) {
            let (taken, dropped) = if holds { (then, otherwise) } else { (otherwise, then) };
            if !declares_class(|search| search.statements(dropped)) {
                self.note_dropped(dropped.filter(|_| !holds));
                let taken = taken.map(|taken| self.statement(taken));
                self.note_dropped(dropped.filter(|_| holds));
                self.prune(&condition);
                return taken.unwrap_or(
                    last_constant_in(&condition).unwrap_or(at).statement(StmtKind::Empty),
                );
            }
        }
        let then = self.statement(&branch.then);
        at.branch(condition, then, otherwise.map(|otherwise| self.statement(otherwise)))
    }

    fn repeat(&mut self, statement: &'a typed::Stmt) -> Stmt {
        let (init, condition, update, body) = match &statement.kind {
            Typed::For(it) => (&it.init[..], it.condition.as_ref(), &it.update[..], &it.body),
            Typed::While(it) | Typed::Do(it) => (&[][..], Some(&it.condition), &[][..], &it.body),
            _ => unreachable!("this is a loop"),
        };
        let tests_first = !matches!(statement.kind, Typed::Do(_));
        let early_body = (!tests_first).then(|| self.statement(body));
        let init = self.statements(init);
        let condition = condition.map(|source| {
            let value = self.condition(source);
            let position = replaced_position(source, &value).unwrap_or(source.position);
            (value, position)
        });
        let update = self.statements(update);
        let body = early_body.unwrap_or_else(|| self.statement(body));
        let label = JumpTarget(statement.span.start);
        let repeated = Loop { label, init, condition, body, update, tests_first };
        At(statement.span.start).statement(StmtKind::Loop(Box::new(repeated)))
    }
}

/// Where javac puts the empty statement that takes the place of a dropped one.
fn last_constant_in(condition: &Expr) -> Option<At> {
    match &condition.kind {
        ExprKind::Constant(..) => Some(At(condition.position)),
        ExprKind::Binary(_, left, right) => last_constant_in(right).or(last_constant_in(left)),
        _ => None,
    }
}
