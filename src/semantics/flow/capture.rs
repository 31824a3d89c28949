//! Lambdas, inner classes, guards and resources may use only variables that are effectively final
//! (JLS 15.27.2, 8.1.3, 14.11.1, 14.20.3).

use super::FlowProblem;
use crate::base::diagnostic::Log;
use crate::model::symbols::Nesting;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    ClassBody, Expr, ExprKind, LocalId, MethodBody, Stmt, StmtKind, Tables, TopLevelClass,
};
use clinit_grammar::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Capturer {
    Lambda,
    Class,
    Guard,
}

struct Captures<'a> {
    tables: &'a Tables,
    log: &'a mut Log,
    /// The innermost one, and where it starts.
    capturer: Option<(Capturer, Position)>,
}

pub(super) fn analyze(top: &TopLevelClass, log: &mut Log) {
    Captures { tables: &top.tables, log, capturer: None }.class(&top.class);
}

impl<'a> Visitor<'a> for Captures<'_> {
    fn class(&mut self, class: &'a ClassBody) {
        match class.symbol.outline().nesting {
            Nesting::TopLevel | Nesting::Member => walk::class(self, class),
            _ => self
                .within(Capturer::Class, class.syntax.span.start, |this| walk::class(this, class)),
        }
    }

    fn method(&mut self, method: &'a MethodBody) {
        if method.has_nested_code || self.capturer.is_some() {
            walk::method(self, method);
        }
    }

    fn guard(&mut self, guard: &'a Expr) {
        self.within(Capturer::Guard, guard.span.start, |this| this.expr(guard));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        if let StmtKind::Try(attempt) = &statement.kind {
            let named = attempt.resources.iter().filter(|resource| resource.variable.is_none());
            named.for_each(|resource| self.check_resource(&resource.value));
        }
        walk::statement(self, statement);
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Local(local) => self.check_use(*local, expr),
            ExprKind::Lambda(_) => {
                return self
                    .within(Capturer::Lambda, expr.span.start, |this| walk::expr(this, expr));
            }
            ExprKind::Assign(target, value) => {
                self.expr(value);
                self.check_write(target);
                return self.expr(target);
            }
            ExprKind::Increment(_, target) => {
                self.expr(target);
                return self.check_write(target);
            }
            ExprKind::CompoundAssign(binary) => {
                walk::expr(self, expr);
                return self.check_write(&binary.left);
            }
            _ => {}
        }
        walk::expr(self, expr);
    }
}

impl Captures<'_> {
    fn within(&mut self, capturer: Capturer, start: Position, visit: impl FnOnce(&mut Self)) {
        let outer = self.capturer.replace((capturer, start));
        visit(self);
        self.capturer = outer;
    }

    fn capturer_of(&self, local: LocalId) -> Option<Capturer> {
        let (capturer, start) = self.capturer?;
        (self.tables[local].span.start < start).then_some(capturer)
    }

    fn check_use(&mut self, local: LocalId, expr: &Expr) {
        let Some(capturer) = self.capturer_of(local) else { return };
        let Some(&assignment) = self.tables.flow.reassigned.get(&local) else { return };
        let problem = FlowProblem::CapturedVariableChanges(match capturer {
            Capturer::Lambda => "a lambda expression",
            Capturer::Class => "an inner class",
            Capturer::Guard => "a guard",
        });
        let error = self.log.error(expr, problem);
        if assignment != expr.span {
            error.label(assignment, "assigned here");
        }
    }

    fn check_write(&mut self, target: &Expr) {
        let target = target.without_parentheses();
        let name = match (&target.kind, self.capturer) {
            (&ExprKind::Local(local), _) if self.capturer_of(local) == Some(Capturer::Guard) => {
                self.tables[local].name
            }
            // The JLS restricts only final fields, and javac all of them.
            (ExprKind::Field(field, _), Some((Capturer::Guard, _))) => field.name,
            _ => return,
        };
        self.log.error(target, FlowProblem::AssignedInGuard(name));
    }

    fn check_resource(&mut self, value: &Expr) {
        let reassigned = &self.tables.flow.reassigned;
        let name = match value.kind {
            ExprKind::Local(local) if reassigned.contains_key(&local) => self.tables[local].name,
            ExprKind::Field(field, _) if !field.flags.is_final() => field.name,
            _ => return,
        };
        self.log.error(value, FlowProblem::ResourceChanges(name));
    }
}
