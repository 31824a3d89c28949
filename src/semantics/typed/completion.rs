//! Whether a statement can complete normally (JLS 14.22), given that all of it is reachable.

use super::walk::{self, Visitor};
use super::{CaseLabel, Try};
use super::{ClassBody, Expr, JumpTarget, Stmt, StmtKind, Switch};

impl Stmt {
    pub fn can_complete_normally(&self) -> bool {
        let target = JumpTarget(self.span.start);
        let is_true =
            |condition: &Expr| condition.constant.and_then(|it| it.as_boolean()) == Some(true);
        let is_left = || self.is_left_by_break();
        match &self.kind {
            StmtKind::Break(_)
            | StmtKind::Continue(_)
            | StmtKind::Yield(..)
            | StmtKind::Return(_)
            | StmtKind::Throw(_) => false,
            StmtKind::Block(statements) => Stmt::all_complete_normally(statements),
            StmtKind::Synchronized(_, body) => Stmt::all_complete_normally(&body.statements),
            StmtKind::If(branch) => {
                branch.otherwise.as_ref().is_none_or(Stmt::can_complete_normally)
                    || branch.then.can_complete_normally()
            }
            StmtKind::While(repeated) => !is_true(&repeated.condition) || is_left(),
            StmtKind::For(it) => !it.condition.as_ref().is_none_or(is_true) || is_left(),
            StmtKind::Do(repeated) => {
                let reaches_test = repeated.body.can_complete_normally()
                    || self
                        .has_jump(|jump| matches!(jump, StmtKind::Continue(it) if *it == target));
                reaches_test && !is_true(&repeated.condition) || is_left()
            }
            StmtKind::Labeled(body) => body.can_complete_normally() || is_left(),
            StmtKind::Switch(switch) => switch.can_run_off_its_end() || is_left(),
            StmtKind::Try(attempt) => {
                let mut blocks = attempt.catches.iter().map(|it| &it.body).chain([&attempt.body]);
                attempt.finally_completes()
                    && blocks.any(|block| Stmt::all_complete_normally(&block.statements))
            }
            _ => true,
        }
    }

    pub fn is_left_by_break(&self) -> bool {
        self.has_jump(|jump| matches!(jump, StmtKind::Break(target) if target.0 == self.span.start))
    }

    pub fn all_complete_normally(statements: &[Stmt]) -> bool {
        statements.last().is_none_or(Stmt::can_complete_normally)
    }

    /// Whether it holds such a jump that no `finally` block within it cuts short.
    fn has_jump(&self, test: impl Fn(&StmtKind) -> bool) -> bool {
        let mut search = JumpSearch { test, is_found: false };
        search.statement(self);
        search.is_found
    }
}

impl Switch {
    pub fn has_default(&self) -> bool {
        let mut labels = self.cases.iter().flat_map(|case| &case.labels);
        labels.any(|label| matches!(label, CaseLabel::Default(_)))
    }

    fn can_run_off_its_end(&self) -> bool {
        let mut ends = self.cases.iter().filter(|it| it.has_arrow).chain(self.cases.last());
        !self.is_enhanced && !self.has_default()
            || ends.any(|case| Stmt::all_complete_normally(&case.body))
    }
}

impl Try {
    fn finally_completes(&self) -> bool {
        self.finally.as_ref().is_none_or(|block| Stmt::all_complete_normally(&block.statements))
    }
}

struct JumpSearch<F> {
    test: F,
    is_found: bool,
}

impl<'a, F: Fn(&StmtKind) -> bool> Visitor<'a> for JumpSearch<F> {
    fn statement(&mut self, node: &'a Stmt) {
        self.is_found |= (self.test)(&node.kind);
        match &node.kind {
            _ if self.is_found => {}
            StmtKind::Try(attempt) if !attempt.finally_completes() => {
                self.statements(attempt.finally.iter().flat_map(|block| &block.statements));
            }
            _ => walk::statement(self, node),
        }
    }

    // No jump leaves an expression or a class.
    fn expr(&mut self, _: &'a Expr) {}

    fn class(&mut self, _: &'a ClassBody) {}
}
