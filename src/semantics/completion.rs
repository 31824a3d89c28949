//! Whether a statement can complete normally (JLS 14.22).
//!
//! The rules are apart from any tree, since two need them. `flow` applies them to the typed tree.
//! `check` applies them to the syntax, as the shape of a lambda is needed before its body has types.

use crate::semantics::typed::JumpTarget;

/// Whether control can get to a place. The greater of two paths is their union.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liveness {
    Dead,
    /// After an error. It counts as whatever avoids another one.
    Unknown,
    #[default]
    Alive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Break(JumpTarget),
    Continue(JumpTarget),
}

/// Where control is, part of the way through a statement.
#[derive(Default)]
pub struct Paths {
    pub liveness: Liveness,
    /// Those whose target has not been left yet.
    pub jumps: Vec<Jump>,
}

/// A tree takes each statement apart in `follow`, and hands the parts to the rule for its kind.
pub trait Completion<Stmt>: Sized {
    fn paths(&mut self) -> &mut Paths;

    fn follow(&mut self, statements: &[Stmt]);

    /// For statements that control can get to, whatever came before.
    fn enter(&mut self, statements: &[Stmt]) -> Liveness {
        self.paths().liveness = Liveness::Alive;
        self.follow(statements);
        self.paths().liveness
    }

    /// `None` leaves the whole body.
    fn complete_abruptly(&mut self, jump: Option<Jump>) {
        self.paths().jumps.extend(jump);
        self.paths().liveness = Liveness::Dead;
    }

    /// Follows a statement at whose end this jump arrives.
    fn ending(&mut self, jump: Jump, follow: impl FnOnce(&mut Self)) {
        let first = self.paths().jumps.len();
        follow(self);
        if self.paths().jumps.extract_if(first.., |pending| *pending == jump).count() > 0 {
            self.paths().liveness = Liveness::Alive;
        }
    }

    /// A constant condition makes no difference here.
    fn if_statement(&mut self, then: &Stmt, otherwise: &Option<Stmt>) {
        self.follow(std::slice::from_ref(then));
        let after_then = self.paths().liveness;
        self.paths().liveness = self.enter(otherwise.as_slice()).max(after_then);
    }

    /// Also `for`. `condition` is the value of a constant one, and `true` if there is none.
    fn while_statement(&mut self, target: JumpTarget, condition: Option<bool>, body: &Stmt) {
        let unless =
            |value| if condition == Some(value) { Liveness::Dead } else { Liveness::Alive };
        self.ending(Jump::Break(target), |this| {
            this.paths().liveness = unless(false);
            this.ending(Jump::Continue(target), |this| this.follow(std::slice::from_ref(body)));
            this.paths().liveness = unless(true);
        });
    }

    fn do_statement(&mut self, target: JumpTarget, body: &Stmt, condition: Option<bool>) {
        self.ending(Jump::Break(target), |this| {
            this.ending(Jump::Continue(target), |this| this.follow(std::slice::from_ref(body)));
            if condition == Some(true) {
                this.paths().liveness = Liveness::Dead;
            }
        });
    }

    /// `enter_case` returns whether the case is a rule, which does not fall through.
    fn switch_statement<Case>(
        &mut self,
        target: JumpTarget,
        cases: impl IntoIterator<Item = Case>,
        is_exhaustive: bool,
        enter_case: impl Fn(&mut Self, Case) -> bool,
    ) {
        self.ending(Jump::Break(target), |this| {
            let mut is_left = !is_exhaustive;
            for case in cases {
                is_left |= enter_case(this, case) && this.paths().liveness != Liveness::Dead;
            }
            if is_left {
                this.paths().liveness = Liveness::Alive;
            }
        });
    }

    /// Returns whether `finally` can complete normally. If not, no jump gets past it.
    fn try_statement<'a>(
        &mut self,
        body: &[Stmt],
        catches: impl Iterator<Item = &'a [Stmt]>,
        finally: &[Stmt],
    ) -> bool
    where
        Stmt: 'a,
    {
        let first = self.paths().jumps.len();
        self.follow(body);
        let after_body = self.paths().liveness;
        let after = catches.fold(after_body, |after, catch| self.enter(catch).max(after));
        let passing = first..self.paths().jumps.len();
        let completes = self.enter(finally) != Liveness::Dead;
        if completes {
            self.paths().liveness = after;
        } else {
            self.paths().jumps.drain(passing);
        }
        completes
    }
}
