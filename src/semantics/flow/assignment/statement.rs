//! Definite assignment in statements (JLS 16.2).

use super::doubts::{Doubts, Outcomes};
use super::{Assignment, Variable};
use crate::base::bit_set::BitSet;
use crate::base::diagnostic::Place;
use crate::semantics::flow::FlowProblem;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{CaseLabel, Expr, JumpTarget, Stmt, StmtKind, Switch, Try};
use clinit_grammar::Position;
use std::mem::{replace, take};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    After(JumpTarget),
    NextIteration(JumpTarget),
    /// For one of the two outcomes of the value.
    Yield(JumpTarget, bool),
    /// From the `return` at this position.
    Caller(Position),
}

/// An assignment in a loop, to a variable that is definitely unassigned in the first iteration.
pub(super) struct FirstAssignment {
    pub number: usize,
    pub place: Place,
    /// Holds the marks of the loops from whose heads a path leads to it.
    pub marks: BitSet,
}

impl<'a> Assignment<'a> {
    pub(super) fn execute(&mut self, statement: &'a Stmt) {
        let (target, first_jump) = (JumpTarget(statement.span.start), self.jumps.len());
        match &statement.kind {
            StmtKind::Empty | StmtKind::Class(_) | StmtKind::Expression(_) => {
                walk::statement(self, statement);
            }
            StmtKind::Block(_) | StmtKind::Synchronized(..) => {
                self.scoped(|this| walk::statement(this, statement));
            }
            StmtKind::Variable(local, value) => {
                self.declare(Variable::Local(*local));
                if let Some(value) = value {
                    self.expr(value);
                    self.assign(Variable::Local(*local), self.tables[*local].span.into());
                }
            }
            StmtKind::If(branch) => {
                let when_false = self.assume(&branch.condition);
                self.statement(&branch.then);
                let after_then = replace(&mut self.state, when_false);
                self.statements(&branch.otherwise);
                self.join(after_then);
            }
            StmtKind::While(repeated) => self.repeat(target, |this| {
                let when_false = this.assume(&repeated.condition);
                this.loop_body(&repeated.body, target);
                when_false
            }),
            StmtKind::Do(repeated) => self.repeat(target, |this| {
                this.loop_body(&repeated.body, target);
                this.assume(&repeated.condition)
            }),
            StmtKind::For(repeated) => self.scoped(|this| {
                this.statements(&repeated.init);
                this.repeat(target, |this| {
                    let when_false = match &repeated.condition {
                        Some(condition) => this.assume(condition),
                        None => this.vacuous(),
                    };
                    this.loop_body(&repeated.body, target);
                    this.statements(&repeated.update);
                    when_false
                });
            }),
            StmtKind::ForEach(repeated) => {
                self.expr(&repeated.iterable);
                self.repeat(target, |this| {
                    let when_exhausted = this.state.clone();
                    this.loop_body(&repeated.body, target);
                    when_exhausted
                });
            }
            StmtKind::Labeled(body) => {
                self.statement(body);
                self.arrive(Destination::After(target), first_jump);
            }
            StmtKind::Switch(switch) => {
                let unmatched = self.switch_block(switch, target);
                if !switch.is_enhanced && !switch.has_default() {
                    self.join(unmatched);
                }
                self.arrive(Destination::After(target), first_jump);
            }
            StmtKind::Break(target) => self.jump(Destination::After(*target)),
            StmtKind::Continue(target) => self.jump(Destination::NextIteration(*target)),
            StmtKind::Yield(target, value) => {
                let when_false = self.assume(value);
                self.jumps.push((Destination::Yield(*target, false), when_false));
                self.jump(Destination::Yield(*target, true));
            }
            StmtKind::Return(value) => {
                self.exprs(value);
                self.jump(Destination::Caller(statement.span.start));
            }
            StmtKind::Throw(exception) => {
                self.expr(exception);
                self.state = self.vacuous();
            }
            // The condition may be evaluated or not (JLS 16.2.8).
            StmtKind::Assert(condition, detail) => {
                let mut after = self.state.clone();
                let Outcomes { when_true, when_false } = self.condition(condition);
                after.maybe_assigned.unite(&when_true.maybe_assigned);
                self.state = when_false;
                self.exprs(detail.as_deref());
                self.state = after;
            }
            StmtKind::Try(attempt) => self.try_statement(attempt),
        }
    }

    /// Goes on where a condition is true, and returns the state where it is false.
    fn assume(&mut self, condition: &'a Expr) -> Doubts {
        let Outcomes { when_true, when_false } = self.condition(condition);
        self.state = when_true;
        when_false
    }

    fn jump(&mut self, destination: Destination) {
        let vacuous = self.vacuous();
        self.jumps.push((destination, replace(&mut self.state, vacuous)));
    }

    /// Joins `state` with the jumps to a destination, among those from `first` on.
    pub(super) fn arrivals(&mut self, to: Destination, first: usize, state: Doubts) -> Doubts {
        let jumps = self.jumps.extract_if(first.., |jump| jump.0 == to);
        jumps.fold(state, |joined, (_, state)| joined.join(&state))
    }

    fn arrive(&mut self, destination: Destination, first: usize) {
        let state = take(&mut self.state);
        self.state = self.arrivals(destination, first, state);
    }

    fn loop_body(&mut self, body: &'a Stmt, target: JumpTarget) {
        let first_jump = self.jumps.len();
        self.statement(body);
        self.arrive(Destination::NextIteration(target), first_jump);
    }

    /// JLS 16.2.10 to 16.2.12. `iterate` returns the state in which the condition ends the loop.
    ///
    /// What earlier iterations may have assigned is known only at the end of the body. Until then
    /// a mark stands for it, and travels from the head along all paths as an assignment does.
    fn repeat(&mut self, target: JumpTarget, iterate: impl FnOnce(&mut Self) -> Doubts) {
        let (first_jump, first_assignment) = (self.jumps.len(), self.assignments_in_loops.len());
        let (mark, errors) = (self.scope.len(), self.log.diagnostics.len());
        let outer_mark = replace(&mut self.loop_mark, mark);
        self.scope.push(None);
        self.state.maybe_assigned.insert(mark);
        self.assigned_when_thrown.remove(mark);
        let after = iterate(self);
        self.scope.truncate(mark);
        self.loop_mark = outer_mark;

        let mut carried = replace(&mut self.state, after).maybe_assigned;
        // javac says no more about a loop that has an error.
        carried.remove_from(if errors == self.log.diagnostics.len() { mark } else { 0 });
        let exits = self.jumps[first_jump..].iter_mut().map(|jump| &mut jump.1);
        let exits = exits.chain([&mut self.state]).map(|state| &mut state.maybe_assigned);
        for assigned in exits.chain([&mut self.assigned_when_thrown]) {
            if assigned.contains(mark) {
                assigned.unite(&carried);
            }
        }
        for index in first_assignment..self.assignments_in_loops.len() {
            let FirstAssignment { number, place, ref marks } = self.assignments_in_loops[index];
            if carried.contains(number)
                && marks.contains(mark)
                && let Some(variable) = self.scope[number]
            {
                self.reassign(variable, place, FlowProblem::AssignedInLoop);
            }
        }
        self.arrive(Destination::After(target), first_jump);
    }

    /// JLS 16.2.9. Returns the state after the selector.
    pub(super) fn switch_block(&mut self, switch: &'a Switch, target: JumpTarget) -> Doubts {
        self.expr(&switch.selector);
        let mut selected = self.state.clone();
        self.scoped(|this| {
            for case in &switch.cases {
                this.join(selected.clone());
                // A label may name a constant variable whose declaration the switch skips.
                this.exprs(case.labels.iter().filter_map(CaseLabel::constant));
                case.guard.iter().for_each(|guard| drop(this.assume(guard)));
                let count = this.scope.len();
                this.statements(&case.body);
                if case.has_arrow {
                    this.jump(Destination::After(target));
                }
                // A later case can be entered past these declarations.
                (count..this.scope.len()).for_each(|number| selected.declare(number));
            }
        });
        selected
    }

    /// JLS 16.2.15
    fn try_statement(&mut self, attempt: &'a Try) {
        let (first_jump, before) = (self.jumps.len(), self.state.clone());
        let outer = replace(&mut self.assigned_when_thrown, before.maybe_assigned.clone());
        let when_thrown = |this: &Self| Doubts {
            maybe_unassigned: before.maybe_unassigned.clone(),
            maybe_assigned: this.assigned_when_thrown.clone(),
        };
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        self.scoped(|this| this.statements(&attempt.body.statements));
        self.assigned_when_thrown.unite(&self.state.maybe_assigned);
        let before_catch = when_thrown(self);
        for catch in &attempt.catches {
            let so_far = replace(&mut self.state, before_catch.clone());
            self.scoped(|this| this.statements(&catch.body.statements));
            self.join(so_far);
        }
        if let Some(finally) = &attempt.finally {
            let (passing, before_finally) = (first_jump..self.jumps.len(), when_thrown(self));
            let mut after = replace(&mut self.state, before_finally);
            self.scoped(|this| this.statements(&finally.statements));
            if self.tables.flow.abrupt.contains(&finally.span) {
                self.jumps.drain(passing);
            } else {
                self.jumps[passing].iter_mut().for_each(|jump| jump.1.pass_through(&self.state));
                after.pass_through(&self.state);
                self.state = after;
            }
        }
        self.assigned_when_thrown.unite(&outer);
        self.assigned_when_thrown.unite(&self.state.maybe_assigned);
    }
}
