//! Blocks and the statements that need little more than their parts lowered.

use super::CodeLowerer;
use crate::backend::ir::{
    At, Block, Expr, ExprKind, Loop, MemberRef, Stmt, StmtKind, method_descriptor,
};
use crate::backend::javac_order::start::replaced_position;
use crate::backend::lower::classes::capture::declares_class;
use crate::backend::lower::initializers::clinit::assertion_flag;
use crate::model::symbols::Type;
use crate::semantics::typed::walk::Visitor;
use crate::semantics::typed::{self, JumpTarget, LocalId, StmtKind as Typed};
use clinit_grammar::Span;

impl<'a> CodeLowerer<'a, '_> {
    pub fn block(&mut self, statements: &'a [typed::Stmt], span: Span) -> Block {
        let (hoisted, temporaries) = (self.patterns.hoisted.take(), self.patterns.temporaries);
        let preceding = std::mem::take(&mut self.preceding);
        let mut lowered = Vec::with_capacity(statements.len());
        for statement in statements {
            let statement = self.statement(statement);
            lowered.append(&mut self.preceding);
            lowered.push(statement);
        }
        self.patterns.hoisted = hoisted;
        self.patterns.temporaries = temporaries;
        self.preceding = preceding;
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
        let local = &self.cx.tables[variable];
        let at = At(local.span.start);
        if local.constant.is_some() && !self.cx.options.debug.variables && !self.is_lambda {
            return at.statement(StmtKind::Empty);
        }
        self.constants.extend(local.constant.map(|_| variable));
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
                self.local_class(class, None);
                StmtKind::Block(Block::default())
            }
            Typed::Expression(expr) => {
                self.nest.traces.duplicates.note_statement(expr);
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
                let ty = self.yielded.unwrap_or(value.ty);
                let own = self.typed_value(value);
                StmtKind::Yield(*target, self.cx.as_branch(own, value, ty))
            }
            Typed::Return(value) => {
                let ty = self.result.unwrap_or(Type::Void);
                StmtKind::Return(value.as_ref().map(|value| self.value_as(value, ty)))
            }
            Typed::Throw(exception) => StmtKind::Throw(self.typed_value(exception)),
            Typed::Assert(condition, detail) => {
                return self.assertion(condition, detail.as_deref(), at);
            }
            Typed::Synchronized(lock, body) => {
                self.handlers += 1;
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
        if let Some(holds) = self.class.outcome(&branch.condition, &condition, self.cx) {
            let (taken, dropped) = if holds { (then, otherwise) } else { (otherwise, then) };
            if !declares_class(|search| search.statements(dropped)) {
                self.nest.stale.note_dropped(dropped.filter(|_| !holds));
                let taken = taken.map(|taken| self.statement(taken));
                self.nest.stale.note_dropped(dropped.filter(|_| holds));
                self.class.prune(&condition);
                return taken.unwrap_or(
                    last_constant_in(&condition).unwrap_or(at).statement(StmtKind::Empty),
                );
            }
        }
        let then = self.statement(&branch.then);
        at.branch(condition, then, otherwise.map(|otherwise| self.statement(otherwise)))
    }

    /// JLS 14.10
    fn assertion(
        &mut self,
        condition: &'a typed::Expr,
        detail: Option<&'a typed::Expr>,
        at: At,
    ) -> Stmt {
        let condition = self.condition(condition);
        if condition.as_boolean() == Some(true) {
            return At(condition.position).statement(StmtKind::Empty);
        }
        let mut fails = at.not(at.read_static(self.assertion_flag(at), Type::Boolean));
        if condition.as_boolean().is_none() {
            fails = at.and(fails, at.not(condition));
        }
        let detail = detail.map(|detail| self.typed_value(detail));
        let parameter = detail.as_ref().map(|detail| match detail.ty {
            Type::Byte | Type::Short => Type::Int,
            ty if ty.is_primitive() => ty,
            _ => self.cx.types.object(),
        });
        let descriptor = method_descriptor(parameter, Type::Void).as_str();
        let error =
            self.cx.throw_new("java/lang/AssertionError", descriptor, Vec::from_iter(detail), at);
        at.branch(fails, error, None)
    }

    /// Of the interfaces that share a holder, only the first to need it initializes it.
    fn assertion_flag(&mut self, at: At) -> MemberRef {
        let holder = match self.nest.helpers.assertion_holder {
            _ if !self.class.symbol.is_interface() => self.class.symbol,
            Some(holder) => return assertion_flag(holder),
            None => self.nest.helpers.add_assertion_holder(self.cx, at),
        };
        *self.class.assertion_flag.insert(assertion_flag(holder))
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
