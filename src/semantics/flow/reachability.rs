//! Unreachable statements, and bodies that can run off their end (JLS 14.22).

use super::exhaustiveness::missing_cases;
use super::{FlowProblem, Report};
use crate::base::diagnostic::Place;
use crate::model::symbols::Type;
use crate::model::types::Types;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    ClassBody, Expr, ExprKind, JumpTarget, LambdaBody, Member, Stmt, StmtKind, Switch, Tables,
    TopLevelClass, Try,
};
use clinit_grammar::Span;

/// Ordered so that the greater of two paths is their union.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Liveness {
    Dead,
    /// After an error. It counts as whatever avoids another one.
    Unknown,
    Alive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break(JumpTarget),
    Continue(JumpTarget),
}

struct Reachability<'a> {
    types: &'a Types,
    tables: &'a Tables,
    report: &'a mut Report,
    liveness: Liveness,
    /// Those whose target has not been left yet.
    jumps: Vec<Jump>,
    /// The expressions at hand hold no statements.
    skips_expressions: bool,
}

pub(super) fn analyze(top: &TopLevelClass, types: &Types, report: &mut Report) {
    let (tables, liveness) = (&top.tables, Liveness::Alive);
    Reachability { types, tables, report, liveness, jumps: Vec::new(), skips_expressions: false }
        .class(&top.class);
}

fn is_constant(condition: Option<&Expr>, value: bool) -> bool {
    condition.map_or(Some(true), |it| it.constant.and_then(|it| it.as_boolean())) == Some(value)
}

impl<'a> Visitor<'a> for Reachability<'_> {
    fn class(&mut self, class: &'a ClassBody) {
        let outer = std::mem::replace(&mut self.liveness, Liveness::Alive);
        class.member_classes().for_each(|member| self.class(member));
        for member in class.initializers(true).chain(class.initializers(false)) {
            match member {
                Member::Initializer(syntax, body) => {
                    self.liveness = Liveness::Alive;
                    self.statements(&body.statements);
                    if self.liveness == Liveness::Dead {
                        self.report.error(syntax.span, FlowProblem::InitializerCannotComplete);
                    }
                }
                Member::Field(_, value) => self.exprs(value),
                _ => {}
            }
        }
        for method in class.methods() {
            let Some(body) = &method.body else { continue };
            self.liveness = Liveness::Alive;
            self.skips_expressions = !method.has_nested_code;
            self.statements(&body.statements);
            self.skips_expressions = false;
            if self.liveness == Liveness::Alive && method.symbol.result != Type::Void {
                self.report.error(body.span.end - 1, FlowProblem::MissingReturn);
            }
        }
        self.liveness = outer;
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            _ if self.skips_expressions || expr.constant.is_some() => {}
            ExprKind::Lambda(lambda) if matches!(lambda.body, LambdaBody::Block(_)) => {
                let outer = std::mem::replace(&mut self.liveness, Liveness::Alive);
                walk::expr(self, expr);
                self.liveness = outer;
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, expr.span),
            _ => walk::expr(self, expr),
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        if self.liveness == Liveness::Dead {
            self.report.error(self.place_of(statement), FlowProblem::UnreachableStatement);
            if !matches!(statement.kind, StmtKind::Empty) {
                self.liveness = Liveness::Unknown;
            }
        }
        let (target, first_jump) = (JumpTarget(statement.span.start), self.jumps.len());
        match &statement.kind {
            StmtKind::If(branch) => {
                self.expr(&branch.condition);
                self.statement(&branch.then);
                let after_then = std::mem::replace(&mut self.liveness, Liveness::Alive);
                self.statements(&branch.otherwise);
                self.liveness = self.liveness.max(after_then);
            }
            StmtKind::While(it) => self.repeat(Some(&it.condition), &it.body, &[], target),
            StmtKind::For(it) => {
                self.statements(&it.init);
                self.repeat(it.condition.as_ref(), &it.body, &it.update, target);
            }
            StmtKind::Do(repeated) => {
                self.statement(&repeated.body);
                self.arrive(Jump::Continue(target), first_jump);
                self.expr(&repeated.condition);
                if is_constant(Some(&repeated.condition), true) {
                    self.liveness = Liveness::Dead;
                }
            }
            StmtKind::ForEach(_) => {
                walk::statement(self, statement);
                self.arrive(Jump::Continue(target), first_jump);
                self.liveness = Liveness::Alive;
            }
            StmtKind::Switch(switch) => self.switch_statement(switch, statement.span),
            StmtKind::Try(attempt) => self.try_statement(attempt),
            StmtKind::Break(target) => self.jump(Jump::Break(*target)),
            StmtKind::Continue(target) => self.jump(Jump::Continue(*target)),
            StmtKind::Yield(..) | StmtKind::Return(_) | StmtKind::Throw(_) => {
                walk::statement(self, statement);
                self.liveness = Liveness::Dead;
            }
            _ => walk::statement(self, statement),
        }
        self.arrive(Jump::Break(target), first_jump);
    }
}

impl Reachability<'_> {
    fn place_of(&self, statement: &Stmt) -> Place {
        let position = match &statement.kind {
            StmtKind::Variable(variable, _) => self.tables[*variable].span.start,
            StmtKind::Class(class) => class.syntax.position,
            StmtKind::Expression(expr) => expr.position,
            _ => statement.span.start,
        };
        Place { position, span: statement.span }
    }

    fn jump(&mut self, jump: Jump) {
        self.jumps.push(jump);
        self.liveness = Liveness::Dead;
    }

    /// Ends the jumps of this kind, among those from `first` on.
    fn arrive(&mut self, jump: Jump, first: usize) {
        if self.jumps.len() > first && self.jumps.extract_if(first.., |it| *it == jump).count() > 0
        {
            self.liveness = Liveness::Alive;
        }
    }

    fn repeat(
        &mut self,
        condition: Option<&Expr>,
        body: &Stmt,
        update: &[Stmt],
        target: JumpTarget,
    ) {
        let first_jump = self.jumps.len();
        let alive_unless = |is_dead| if is_dead { Liveness::Dead } else { Liveness::Alive };
        self.exprs(condition);
        self.liveness = alive_unless(is_constant(condition, false));
        self.statement(body);
        self.arrive(Jump::Continue(target), first_jump);
        update.iter().for_each(|statement| walk::statement(self, statement));
        self.liveness = alive_unless(is_constant(condition, true));
    }

    fn switch_statement(&mut self, switch: &Switch, span: Span) {
        self.expr(&switch.selector);
        let mut after_rules = Liveness::Dead;
        for case in &switch.cases {
            self.liveness = Liveness::Alive;
            self.exprs(&case.guard);
            self.statements(&case.body);
            if case.has_arrow && self.liveness != Liveness::Dead {
                after_rules = Liveness::Alive;
            }
        }
        self.liveness = self.liveness.max(after_rules);
        if switch.is_enhanced {
            self.check_exhaustive(switch, span, "statement");
        } else if !switch.has_default() {
            self.liveness = Liveness::Alive;
        }
    }

    fn switch_expression(&mut self, switch: &Switch, span: Span) {
        self.expr(&switch.selector);
        let outer = self.liveness;
        for (index, case) in switch.cases.iter().enumerate() {
            self.liveness = Liveness::Alive;
            self.exprs(&case.guard);
            self.statements(&case.body);
            if self.liveness == Liveness::Alive && case.has_arrow {
                self.report.error(case.span.end - 1, FlowProblem::RuleWithoutValue);
            } else if self.liveness == Liveness::Alive && index + 1 == switch.cases.len() {
                self.report.error(span.end - 1, FlowProblem::SwitchWithoutValue);
            }
        }
        self.check_exhaustive(switch, span, "expression");
        self.liveness = outer;
    }

    fn check_exhaustive(&mut self, switch: &Switch, span: Span, kind: &'static str) {
        if let Some(missing) = missing_cases(switch, self.types) {
            let head = Span::new(span.start, switch.selector.span.end);
            let error = self.report.error(head, FlowProblem::SwitchNotExhaustive(kind));
            error.caption(format!("not covered: {}", missing.join(", ")));
        }
    }

    fn try_statement(&mut self, attempt: &Try) {
        let first_jump = self.jumps.len();
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        self.statements(&attempt.body.statements);
        let mut after = self.liveness;
        for catch in &attempt.catches {
            self.liveness = Liveness::Alive;
            self.statements(&catch.body.statements);
            after = after.max(self.liveness);
        }
        let jumps_out = first_jump..self.jumps.len();
        self.liveness = Liveness::Alive;
        self.statements(attempt.finally.iter().flat_map(|block| &block.statements));
        match self.liveness {
            Liveness::Dead => drop(self.jumps.drain(jumps_out)),
            _ => self.liveness = after,
        }
    }
}
