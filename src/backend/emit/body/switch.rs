//! Instructions for switch statements, switch expressions and `yield`.

use super::BodyWriter;
use super::condition::Outcomes;
use crate::backend::emit::assembler::{Jumps, Slot, Value};
use crate::backend::ir::{Expr, Stmt, StmtKind, Switch};
use crate::model::symbols::Type;
use crate::semantics::typed::JumpTarget;

/// How a switch expression hands over its value.
pub(super) struct Yields {
    /// The type that is wanted; `None` if the switch is a condition, which only jumps.
    wanted: Option<Type>,
    /// What was on the stack before the switch, from the bottom up.
    saved_stack: Vec<Slot>,
    /// Holds the value while the stack is restored.
    result: Option<Slot>,
    outcomes: Outcomes,
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn switch(&mut self, switch: &'a Switch, yields: Option<Yields>) -> Option<Yields> {
        let first_slot = self.code.next_slot();
        let start = if switch.is_restartable { self.code.enter_loop() } else { 0 };
        self.value(&switch.selector);
        if switch.cases.is_empty() || !self.code.is_reachable() {
            self.code.pop();
            return yields;
        }
        let values = switch.cases.iter().flat_map(|case| case.values.iter().copied());
        let mut table = self.code.begin_switch(values);
        let state = self.code.state().clone();
        let mut default = None;
        let mut target = self.with_target(switch.label, yields, |this| {
            for case in &switch.cases {
                let pc = this.code.enter(&state);
                table.targets.extend(case.values.iter().map(|&value| (value, pc)));
                if case.is_default {
                    default = Some(pc);
                }
                case.body.iter().for_each(|statement| this.case_statement(statement));
            }
        });
        self.code.bind_to(target.continues, start);
        target.breaks.forget_slots_from(first_slot);
        self.code.bind(target.breaks);
        let default = default.unwrap_or_else(|| self.code.enter(&state));
        self.code.finish_switch(table, default);
        if target.yields.is_some() {
            self.code.mark(switch.end);
        }
        self.code.release_slots(first_slot);
        target.yields
    }

    /// A variable that is declared in dead code is still in scope in the later cases.
    fn case_statement(&mut self, statement: &'a Stmt) {
        match statement.kind {
            StmtKind::Variable(id, _) if !self.code.is_reachable() => {
                self.declare(id, statement.position);
            }
            _ => self.statement(statement),
        }
    }

    /// Without a `wanted` type it leaves no value, and only jumps.
    pub(super) fn switch_expression(
        &mut self,
        switch: &'a Switch,
        wanted: Option<Type>,
    ) -> Outcomes {
        self.code.land_jumps();
        let first_slot = self.code.next_slot();
        let (mut saved_stack, mut result) = (Vec::new(), None);
        if switch.contains_handler && self.code.is_reachable() {
            while let Some(&top) = self.code.state().stack.last() {
                saved_stack.push(self.store_temporary(top));
            }
            saved_stack.reverse();
            result = Some(self.code.declare(wanted.map_or(Value::Int, Value::from), None));
        }
        let yields = Yields { wanted, saved_stack, result, outcomes: Outcomes::default() };
        let yields = self.switch(switch, Some(yields));
        self.code.release_slots(first_slot);
        yields.map(|yields| yields.outcomes).unwrap_or_default()
    }

    fn yields(&mut self, label: JumpTarget) -> &mut Yields {
        self.target(label).1.yields.as_mut().expect("`yield` names a switch expression")
    }

    pub(super) fn yield_value(&mut self, label: JumpTarget, value: &'a Expr) {
        let Yields { wanted, result, .. } = *self.yields(label);
        let Some(wanted) = wanted else { return self.yield_condition(label, value) };
        self.value_as(value, wanted);
        result.into_iter().for_each(|slot| self.code.store(slot));
        let depth = self.target(label).0;
        self.run_cleanups(depth);
        if self.code.is_reachable() {
            self.restore_stack(label);
            result.into_iter().for_each(|slot| self.code.load(slot));
            let jump = self.code.goto();
            self.target(label).1.breaks.add(jump);
        }
        self.resume_protection(depth);
    }

    fn yield_condition(&mut self, label: JumpTarget, value: &'a Expr) {
        let when_false = self.jump_if(value, false);
        let jump = self.leave_switch(label);
        self.yields(label).outcomes.add(true, jump);
        self.code.bind(when_false);
        let jump = self.leave_switch(label);
        self.yields(label).outcomes.add(false, jump);
    }

    fn leave_switch(&mut self, label: JumpTarget) -> Jumps {
        let (depth, position) = (self.target(label).0, self.code.next_position);
        self.run_cleanups(depth);
        self.restore_stack(label);
        self.code.next_position = position;
        let jump = self.code.goto();
        self.resume_protection(depth);
        jump
    }

    fn restore_stack(&mut self, label: JumpTarget) {
        for slot in self.yields(label).saved_stack.clone() {
            self.code.load(slot);
        }
    }
}
