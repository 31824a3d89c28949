//! Instructions for blocks, branches, loops and jumps.

use super::BodyWriter;
use crate::backend::emit::assembler::{Jumps, Value};
use crate::backend::ir::{Block, Expr, If, Loop, Stmt, StmtKind};
use crate::classfile::opcode as op;
use crate::semantics::typed::JumpTarget;

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        if !self.code.is_reachable() {
            return;
        }
        self.code.mark(statement.position);
        match &statement.kind {
            StmtKind::Empty => {}
            StmtKind::Block(block) => self.with_match_handler(block, |this| this.block(block)),
            StmtKind::Variable(id, value) => {
                let slot = self.declare(*id, statement.position);
                if let Some(value) = value {
                    self.value(value);
                    self.code.store(slot);
                }
            }
            StmtKind::Expression(expr) => self.effect(expr),
            StmtKind::If(branch) => self.branch(branch),
            StmtKind::Loop(repeated) => self.repeat(repeated),
            StmtKind::Labeled(label, body) => {
                let target = self.with_target(*label, None, |this| this.statement(body));
                self.code.bind(target.breaks);
            }
            StmtKind::Switch(switch) => drop(self.switch(switch, None)),
            StmtKind::Break(label) => {
                let jump = self.jump_out(*label);
                self.target(*label).1.breaks.add(jump);
            }
            StmtKind::Continue(label) => {
                let jump = self.jump_out(*label);
                self.target(*label).1.continues.add(jump);
            }
            StmtKind::Yield(label, value) => self.yield_value(*label, value),
            StmtKind::Return(value) => self.return_value(value.as_ref()),
            StmtKind::Throw(exception) => {
                self.value(exception);
                self.code.emit_exit(op::ATHROW, 1);
            }
            StmtKind::Synchronized(lock, body) => self.synchronized(lock, body),
            StmtKind::Try(attempt) => self.try_statement(attempt),
        }
    }

    pub(super) fn block(&mut self, block: &'a Block) {
        let first_slot = self.code.next_slot();
        self.statements(&block.statements);
        // The closing brace gets a line only if the range of a variable ends there.
        self.code.mark(block.end);
        self.code.release_slots(first_slot);
        self.code.next_position = None;
    }

    fn branch(&mut self, branch: &'a If) {
        let first_slot = self.code.next_slot();
        self.choose(&branch.condition, |this, holds| {
            let taken = if holds { Some(&branch.then) } else { branch.otherwise.as_ref() };
            taken.into_iter().for_each(|statement| this.statement(statement));
        });
        self.code.release_slots(first_slot);
    }

    fn repeat(&mut self, repeated: &'a Loop) {
        let first_slot = self.code.next_slot();
        self.statements(&repeated.init);
        let start = self.code.enter_loop();
        let to_end =
            if repeated.tests_first { self.loop_test(repeated, false) } else { Jumps::default() };
        let target = self.with_target(repeated.label, None, |this| this.statement(&repeated.body));
        self.code.bind(target.continues);
        self.statements(&repeated.update);
        if self.code.is_reachable() {
            let back = if repeated.tests_first {
                self.code.goto()
            } else {
                self.loop_test(repeated, true)
            };
            self.code.bind_to(back, start);
        }
        self.code.bind(to_end.and(target.breaks));
        self.code.release_slots(first_slot);
    }

    /// Only a `for` may have no condition, and it tests first.
    fn loop_test(&mut self, repeated: &'a Loop, jump_when: bool) -> Jumps {
        let Some((condition, position)) = &repeated.condition else { return Jumps::default() };
        self.code.mark(*position);
        self.jump_if(condition, jump_when)
    }

    fn jump_out(&mut self, label: JumpTarget) -> Jumps {
        let position = self.code.next_position;
        let depth = self.target(label).0;
        self.run_cleanups(depth);
        self.code.next_position = position;
        let jump = self.code.goto();
        self.resume_protection(depth);
        jump
    }

    fn return_value(&mut self, value: Option<&'a Expr>) {
        let first_slot = self.code.next_slot();
        let position = self.code.next_position;
        value.into_iter().for_each(|value| self.value(value));
        let saved =
            value.filter(|_| self.has_finally()).map(|_| self.store_temporary(self.result.into()));
        self.run_cleanups(0);
        self.code.next_position = position;
        saved.into_iter().for_each(|slot| self.code.load(slot));
        match value {
            Some(value) => {
                self.code.emit_exit(op::IRETURN + Value::from(value.ty).family_offset(), 1);
            }
            None => self.code.emit_exit(op::RETURN, 0),
        }
        self.resume_protection(0);
        self.code.release_slots(first_slot);
    }
}
