//! What the patterns in code that a constant condition drops leave behind. javac has lowered them
//! by then, so they keep their slots, and can give their line to the handler of a record pattern.

use super::stale_position::StalePositions;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Case, CaseLabel, ClassBody, Expr, ExprKind, Pattern, Stmt, StmtKind, Switch,
};
use clinit_grammar::Position;

impl StalePositions {
    pub fn note_dropped(&mut self, dropped: Option<&Stmt>) {
        let mut search = LastPatternSearch(self.pattern);
        search.statements(dropped);
        self.pattern = search.0;
    }
}

/// Those that are not within a block or a lambda.
pub fn patterns_in(expr: &Expr) -> Vec<&Pattern> {
    let mut search = PatternSearch(Vec::new());
    search.expr(expr);
    search.0
}

fn patterns_of(case: &Case) -> impl Iterator<Item = &Pattern> {
    case.labels.iter().filter_map(|label| match label {
        CaseLabel::Pattern(pattern) => Some(pattern),
        _ => None,
    })
}

struct PatternSearch<'a>(Vec<&'a Pattern>);

impl<'a> Visitor<'a> for PatternSearch<'a> {
    fn class(&mut self, _: &'a ClassBody) {}

    fn statement(&mut self, statement: &'a Stmt) {
        if !matches!(
            statement.kind,
            StmtKind::Block(_) | StmtKind::Try(_) | StmtKind::Synchronized(..)
        ) {
            walk::statement(self, statement);
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Lambda(_) => {}
            ExprKind::Switch(switch) => {
                self.expr(&switch.selector);
                for case in &switch.cases {
                    self.0.extend(patterns_of(case));
                    self.exprs(&case.guard);
                    self.statements(&case.body);
                }
            }
            ExprKind::Matches(operand, pattern) => {
                self.expr(operand);
                self.0.push(pattern);
            }
            _ => walk::expr(self, expr),
        }
    }
}

/// Finds the last case, statement or expression to declare the variables of a pattern.
struct LastPatternSearch(Position);

impl LastPatternSearch {
    fn switch(&mut self, switch: &Switch) {
        self.expr(&switch.selector);
        for case in &switch.cases {
            match patterns_of(case).next() {
                Some(_) => self.0 = case.span.start,
                None => self.statements(&case.body),
            }
        }
    }
}

impl<'a> Visitor<'a> for LastPatternSearch {
    fn statement(&mut self, statement: &'a Stmt) {
        let condition = match &statement.kind {
            StmtKind::Switch(switch) => return self.switch(switch),
            StmtKind::If(branch) => Some(&branch.condition),
            StmtKind::While(repeated) | StmtKind::Do(repeated) => Some(&repeated.condition),
            StmtKind::For(repeated) => repeated.condition.as_ref(),
            _ => None,
        };
        if condition.is_some_and(|condition| !patterns_in(condition).is_empty()) {
            self.0 = statement.span.start;
        } else {
            walk::statement(self, statement);
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Switch(switch) => self.switch(switch),
            ExprKind::Matches(..) => self.0 = expr.position,
            ExprKind::Conditional(_) | ExprKind::Binary(_) => {
                let before = self.0;
                walk::expr(self, expr);
                if self.0 != before {
                    self.0 = expr.position;
                }
            }
            _ => walk::expr(self, expr),
        }
    }
}
