//! Definite assignment in statements (JLS 16.2).

use super::{Assignment, Destination, State, Variable};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{Expr, JumpTarget, Stmt, StmtKind, Switch, Try};

impl<'a> Assignment<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) {
        let count = self.variables.len();
        self.statements(statements);
        self.variables.truncate(count);
    }

    /// False for a statement whose parts simply run in order.
    pub(super) fn control_statement(&mut self, statement: &'a Stmt) -> bool {
        let (target, first_jump) = (JumpTarget(statement.span.start), self.jumps.len());
        match &statement.kind {
            StmtKind::Empty | StmtKind::Class(_) | StmtKind::Expression(_) => return false,
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::Variable(local, value) => {
                self.declare(Variable::Local(*local));
                if let Some(value) = value {
                    self.expr(value);
                    self.assign(Variable::Local(*local), self.tables[*local].span.into());
                }
            }
            StmtKind::If(branch) => {
                let when_false = self.condition(&branch.condition);
                self.statement(&branch.then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.statements(&branch.otherwise);
                self.state.join(&after_then);
            }
            StmtKind::While(it) => self.test_and_repeat(Some(&it.condition), &it.body, &[], target),
            StmtKind::For(it) => {
                let count = self.variables.len();
                self.statements(&it.init);
                self.test_and_repeat(it.condition.as_ref(), &it.body, &it.update, target);
                self.variables.truncate(count);
            }
            StmtKind::Do(repeated) => self.repeat(target, |this| {
                this.loop_body(&repeated.body, target);
                this.condition(&repeated.condition)
            }),
            StmtKind::ForEach(repeated) => {
                self.expr(&repeated.iterable);
                self.repeat(target, |this| {
                    let skipped = this.state.clone();
                    this.loop_body(&repeated.body, target);
                    skipped
                });
            }
            StmtKind::Labeled(body) => {
                self.statement(body);
                self.arrive(Destination::After(target), first_jump);
            }
            StmtKind::Switch(switch) => self.switch(switch, target, false),
            StmtKind::Break(target) => self.jump(Destination::After(*target)),
            StmtKind::Continue(target) => self.jump(Destination::NextIteration(*target)),
            StmtKind::Yield(target, value) => {
                let when_false = self.condition(value);
                self.jumps.push((Destination::Outcome(*target, false), when_false));
                self.jump(Destination::Outcome(*target, true));
            }
            StmtKind::Return(value) => {
                self.exprs(value);
                self.jump(Destination::Caller(statement.span.start));
            }
            StmtKind::Throw(_) => {
                walk::statement(self, statement);
                self.state = self.unreachable();
            }
            StmtKind::Assert(condition, detail) => {
                let mut after = self.state.clone();
                let when_true = self.negated_condition(condition);
                after.unassigned.intersect(&when_true.unassigned);
                self.exprs(detail.as_deref());
                self.state = after;
            }
            StmtKind::Synchronized(lock, body) => {
                self.expr(lock);
                self.block(&body.statements);
            }
            StmtKind::Try(attempt) => self.try_statement(attempt),
        }
        true
    }

    fn test_and_repeat(
        &mut self,
        condition: Option<&'a Expr>,
        body: &'a Stmt,
        update: &'a [Stmt],
        target: JumpTarget,
    ) {
        self.repeat(target, |this| {
            let finished = match condition {
                Some(condition) => this.condition(condition),
                None => this.unreachable(),
            };
            this.loop_body(body, target);
            this.statements(update);
            finished
        });
    }

    fn loop_body(&mut self, body: &'a Stmt, target: JumpTarget) {
        let first_jump = self.jumps.len();
        self.statement(body);
        self.arrive(Destination::NextIteration(target), first_jump);
    }

    /// `iterate` leaves the state for the next iteration, and returns that in which the loop ends.
    fn repeat(&mut self, target: JumpTarget, iterate: impl Fn(&mut Self) -> State) {
        let (first_jump, errors) = (self.jumps.len(), self.report.errors.len());
        let mut entry = self.state.clone();
        let mut finished = iterate(self);
        entry.unassigned.remove_from(self.variables.len());
        let assigns_anew = entry.unassigned.iter().any(|it| !self.state.unassigned.contains(it));
        if assigns_anew && errors == self.report.errors.len() {
            entry.unassigned.intersect(&self.state.unassigned);
            self.state = entry;
            let outer = std::mem::replace(&mut self.is_second_pass, true);
            finished = iterate(self);
            self.is_second_pass = outer;
        }
        self.state = finished;
        self.arrive(Destination::After(target), first_jump);
    }

    pub(super) fn switch(&mut self, switch: &'a Switch, target: JumpTarget, is_expression: bool) {
        let first_jump = self.jumps.len();
        let unmatched = self.cases(switch, target);
        if is_expression {
            self.state = self.unreachable();
            self.arrive(Destination::Outcome(target, true), first_jump);
            self.arrive(Destination::Outcome(target, false), first_jump);
        } else if !switch.is_enhanced && !switch.has_default() {
            self.state.join(&unmatched);
        }
        self.arrive(Destination::After(target), first_jump);
    }

    /// Returns the state after the selector.
    pub(super) fn cases(&mut self, switch: &'a Switch, target: JumpTarget) -> State {
        self.expr(&switch.selector);
        let (mut selected, count) = (self.state.clone(), self.variables.len());
        for case in &switch.cases {
            self.state.join(&selected);
            for label in &case.labels {
                if let crate::semantics::typed::CaseLabel::Constant(value) = label {
                    self.expr(value);
                }
            }
            case.guard.iter().for_each(|guard| drop(self.condition(guard)));
            let declared = self.variables.len();
            self.statements(&case.body);
            if case.has_arrow
                && !matches!(case.body.last(), Some(Stmt { kind: StmtKind::Yield(..), .. }))
            {
                self.jump(Destination::After(target));
            }
            // A later case can be entered past these declarations.
            for index in declared..self.variables.len() {
                selected.assigned.remove(index);
                selected.unassigned.insert(index);
            }
        }
        self.variables.truncate(count);
        selected
    }

    fn try_statement(&mut self, attempt: &'a Try) {
        let (first_jump, before) = (self.jumps.len(), self.state.assigned.clone());
        let outer = std::mem::replace(&mut self.unassigned_in_try, self.state.unassigned.clone());
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        self.block(&attempt.body.statements);
        self.unassigned_in_try.intersect(&self.state.unassigned);
        let interrupted = |this: &Self| State {
            assigned: before.clone(),
            unassigned: this.unassigned_in_try.clone(),
        };
        let (at_catch, mut after) = (interrupted(self), self.state.clone());
        for catch in &attempt.catches {
            self.state = at_catch.clone();
            self.block(&catch.body.statements);
            after.join(&self.state);
        }
        self.state = match &attempt.finally {
            Some(finally) => {
                self.state = interrupted(self);
                self.finally(&finally.statements, first_jump, after)
            }
            None => after,
        };
        self.unassigned_in_try.intersect(&outer);
        self.unassigned_in_try.intersect(&self.state.unassigned);
    }

    /// Adds the effect of a `finally` block to the jumps through it, and to the state `after`.
    fn finally(&mut self, statements: &'a [Stmt], first_jump: usize, mut after: State) -> State {
        let through = first_jump..self.jumps.len();
        self.block(statements);
        if !Stmt::all_complete_normally(statements) {
            self.jumps.drain(through);
            return self.state.clone();
        }
        for state in self.jumps[through].iter_mut().map(|jump| &mut jump.1).chain([&mut after]) {
            state.assigned.unite(&self.state.assigned);
            state.unassigned.intersect(&self.state.unassigned);
        }
        after
    }
}
