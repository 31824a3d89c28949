//! Instructions for `try`, `synchronized` and the handlers of record patterns.
//!
//! A `finally` block is copied to every way out of its statement. Those copies are gaps in the
//! range that the statement's handlers cover.

use super::{BodyWriter, Enclosing};
use crate::backend::emit::assembler::{Anchor, Handler, Jumps, Pc, Slot, State, Value};
use crate::backend::emit::limits::MAX_CODE_SIZE;
use crate::backend::ir::{Block, Catch, Expr, PoolEntry, Stmt, StmtKind, Try};
use crate::classfile::opcode as op;
use clinit_grammar::Position;

/// What must run when control leaves a statement.
#[derive(Clone, Copy)]
enum Action<'a> {
    Nothing,
    Finally(&'a Stmt),
    Unlock(Slot),
}

pub(super) struct Cleanup<'a> {
    action: Action<'a>,
    /// Where protection starts and stops, in turn.
    boundaries: Vec<Pc>,
}

impl Cleanup<'_> {
    /// The protected ranges, of which an open one ends at `end`.
    fn ranges(&self, end: Pc) -> Vec<(Pc, Pc)> {
        let range = |pair: &[Pc]| (pair[0], pair.get(1).copied().unwrap_or(end));
        self.boundaries.chunks(2).map(range).collect()
    }
}

pub(super) struct MatchHandler<'a> {
    catch: &'a Catch,
    state: State,
    /// How many statements enclose its block.
    depth: usize,
    /// The calls of accessors so far.
    pub ranges: Vec<(Pc, Pc)>,
}

/// A `try` or a `synchronized` statement.
struct Protected<'a> {
    body: &'a Stmt,
    catches: &'a [Catch],
    action: Action<'a>,
    is_body_only: bool,
    end: Option<Position>,
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn try_statement(&mut self, attempt: &'a Try) {
        self.protect(Protected {
            body: &attempt.body,
            catches: &attempt.catches,
            action: attempt.finally.as_ref().map_or(Action::Nothing, Action::Finally),
            is_body_only: attempt.is_body_only,
            end: attempt.end(),
        });
    }

    pub(super) fn synchronized(&mut self, lock: &'a Expr, body: &'a Stmt) {
        let first_slot = self.code.next_slot();
        let slot = self.code.declare(self.symbols.known().object.erasure().into(), None);
        self.value(lock);
        self.code.duplicate(1, 0);
        self.code.store(slot);
        self.code.emit(op::MONITORENTER, &[], 1, Value::Top);
        let action = Action::Unlock(slot);
        self.protect(Protected {
            body,
            catches: &[],
            action,
            is_body_only: false,
            end: body.end(),
        });
        self.code.release_slots(first_slot);
    }

    fn protect(&mut self, mut protected: Protected<'a>) {
        let first_slot = self.code.next_slot();
        let start = self.code.pc();
        let state = self.code.state().clone();
        let depth = self.enclosing.len();
        let cleanup = Cleanup { action: protected.action, boundaries: vec![start] };
        self.enclosing.push(Enclosing::Cleanup(cleanup));
        self.statement(protected.body);
        let end = self.code.pc();
        let ranges = self.cleanup(depth).ranges(end);
        self.code.mark(protected.body.end());
        self.run_cleanups(depth);
        self.code.mark(protected.end);
        let has_handlers = start != end || matches!(protected.action, Action::Unlock(_));
        let mut exits = if has_handlers { self.code.goto() } else { Jumps::default() };
        self.resume_protection(depth);
        if protected.is_body_only {
            protected.action = Action::Nothing;
            protected.end = protected.catches.last().and_then(|catch| catch.body.end());
            self.cleanup(depth).action = Action::Nothing;
        }
        let has_action = !matches!(protected.action, Action::Nothing);
        for (index, catch) in protected.catches.iter().enumerate().filter(|_| start != end) {
            self.catch(catch, &state, &ranges);
            self.run_cleanups(depth);
            if has_action || index + 1 < protected.catches.len() {
                self.code.mark(protected.end);
                exits.add(self.code.goto());
            }
            self.resume_protection(depth);
        }
        if has_action && has_handlers {
            self.catch_any(&protected, &state, depth);
        }
        self.enclosing.pop();
        self.code.bind(exits);
        self.code.release_slots(first_slot);
    }

    fn catch(&mut self, catch: &'a Catch, state: &State, ranges: &[(Pc, Pc)]) {
        let caught = self.nest.variables[catch.parameter.0 as usize].ty.erasure();
        let target = self.code.enter_handler(state, caught.into());
        for &(start, end) in ranges {
            for &(ty, annotations) in &catch.types {
                let class = self.pool.add(PoolEntry::class(ty));
                self.code.annotate(annotations, Anchor::Handler(target, class));
                self.code.add_handler(Handler { start, end, target, class });
            }
        }
        self.code.mark(catch.position);
        self.code.record_line();
        let first_slot = self.code.next_slot();
        let slot = self.declare(catch.parameter, catch.position);
        self.code.store(slot);
        self.code.mark(catch.body.first_position());
        match &catch.body.kind {
            StmtKind::Block(block) => self.block(block),
            _ => self.statement(&catch.body),
        }
        self.code.release_slots(first_slot);
        self.code.mark(catch.body.end());
    }

    /// The handler that runs the cleanup and throws the exception again.
    fn catch_any(&mut self, protected: &Protected<'a>, state: &State, depth: usize) {
        self.code.skip_used_slots();
        let throwable = self.symbols.known().throwable.erasure().into();
        let target = self.code.enter_handler(state, throwable);
        let mut ranges = self.cleanup(depth).ranges(target);
        let open_range = ranges.pop();
        for (start, end) in ranges {
            self.code.add_handler(Handler { start, end, target, class: 0 });
        }
        self.code.mark(match protected.action {
            Action::Finally(finally) if finally.is_empty_block() => Some(finally.position),
            Action::Finally(finally) => finally.first_position(),
            _ => protected.end,
        });
        self.code.record_line();
        let exception = self.store_temporary(throwable);
        self.run_cleanups(depth);
        self.code.land_jumps();
        self.code.mark(protected.end);
        self.code.record_line();
        self.code.load(exception);
        if let (Some((start, _)), Some(&end)) = (open_range, self.cleanup(depth).boundaries.last())
        {
            self.code.add_handler(Handler { start, end, target, class: 0 });
        }
        self.code.emit_exit(op::ATHROW, 1);
    }

    fn cleanup(&mut self, depth: usize) -> &mut Cleanup<'a> {
        match &mut self.enclosing[depth] {
            Enclosing::Cleanup(cleanup) => cleanup,
            Enclosing::Target(_) => unreachable!("the statement at this depth is protected"),
        }
    }

    /// Whether a `return` from here runs a `finally` block first.
    pub(super) fn has_finally(&self) -> bool {
        self.enclosing.iter().any(|enclosing| {
            matches!(enclosing, Enclosing::Cleanup(Cleanup { action: Action::Finally(_), .. }))
        })
    }

    /// Leaves the statements from the innermost out to the one at `depth`.
    pub(super) fn run_cleanups(&mut self, depth: usize) {
        for index in (depth..self.enclosing.len()).rev() {
            let Enclosing::Cleanup(Cleanup { action, .. }) = self.enclosing[index] else {
                continue;
            };
            if !self.code.is_reachable() {
                return;
            }
            // Unlocking is itself protected, so that the lock is released whatever happens.
            if let Action::Unlock(slot) = action {
                self.code.load(slot);
                self.code.emit(op::MONITOREXIT, &[], 1, Value::Top);
            }
            let pc = self.code.pc();
            self.cleanup(index).boundaries.push(pc);
            // Nested `finally` blocks multiply, so copying stops once the method is too large.
            if let Action::Finally(finally) = action
                && self.code.size() <= MAX_CODE_SIZE
            {
                let left = self.enclosing.split_off(index);
                // As with javac, no handler covers the accessors in a copy within a guarded block.
                let inner = self.match_handler.take_if(|handler| handler.depth > index);
                self.statement(finally);
                self.match_handler = inner.or(self.match_handler.take());
                self.enclosing.extend(left);
            }
        }
    }

    /// Ends the gaps that `run_cleanups` began.
    pub(super) fn resume_protection(&mut self, depth: usize) {
        for enclosing in &mut self.enclosing[depth..] {
            if let Enclosing::Cleanup(cleanup) = enclosing
                && cleanup.boundaries.len() % 2 == 0
            {
                cleanup.boundaries.push(self.code.pc());
            }
        }
    }

    pub(super) fn with_match_handler(&mut self, block: &'a Block, write: impl FnOnce(&mut Self)) {
        let Some(catch) = &block.match_handler else { return write(self) };
        let handler = MatchHandler {
            catch,
            state: self.code.state().clone(),
            depth: self.enclosing.len(),
            ranges: Vec::new(),
        };
        let outer = self.match_handler.replace(handler);
        write(self);
        self.flush_match_handler();
        self.match_handler = outer;
    }

    /// Writes the handler for the accessors called so far.
    pub(super) fn flush_match_handler(&mut self) {
        let Some(handler) = self.match_handler.as_mut().filter(|open| !open.ranges.is_empty())
        else {
            return;
        };
        let ranges = std::mem::take(&mut handler.ranges);
        let (catch, state) = (handler.catch, handler.state.clone());
        let skip: Jumps = self.code.goto();
        self.catch(catch, &state, &ranges);
        self.code.bind(skip);
    }
}
