//! Unreachable statements, and bodies that can run off their end (JLS 14.22).

use super::exhaustiveness::missing_cases;
use super::{FlowProblem, Remark};
use crate::base::diagnostic::{Log, Place};
use crate::model::symbols::Type;
use crate::model::types::Types;
use crate::semantics::completion::{Completion, Jump, Liveness, Paths};
use crate::semantics::lint::{Linter, Lints};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Case, ClassBody, Expr, ExprKind, JumpTarget, LambdaBody, Member, Stmt, StmtKind, Switch,
    Tables, TopLevelClass,
};
use clinit_grammar::Span;
use rustc_hash::FxHashSet;

struct Reachability<'a> {
    types: &'a Types,
    tables: &'a Tables,
    log: &'a mut Log,
    lints: &'a mut Lints,
    paths: Paths,
    abrupt: FxHashSet<Span>,
    /// The expressions at hand hold no statements.
    skips_expressions: bool,
}

/// Returns `FlowFacts::abrupt`.
pub(super) fn analyze(
    top: &TopLevelClass,
    types: &Types,
    log: &mut Log,
    lints: &mut Lints,
) -> FxHashSet<Span> {
    let (tables, (paths, abrupt, skips_expressions)) = (&top.tables, Default::default());
    let mut analysis = Reachability { types, tables, log, lints, paths, abrupt, skips_expressions };
    analysis.class(&top.class);
    analysis.abrupt
}

fn value_of(condition: &Expr) -> Option<bool> {
    condition.constant?.as_boolean()
}

impl Completion<Stmt> for Reachability<'_> {
    fn paths(&mut self) -> &mut Paths {
        &mut self.paths
    }

    fn follow(&mut self, statements: &[Stmt]) {
        self.statements(statements);
    }
}

impl<'a> Visitor<'a> for Reachability<'_> {
    fn class(&mut self, class: &'a ClassBody) {
        let outer = self.paths.liveness;
        class.member_classes().for_each(|member| self.class(member));
        for member in class.initializers(true).chain(class.initializers(false)) {
            match member {
                Member::Field(_, value) => self.exprs(value),
                Member::Initializer(syntax, body)
                    if self.enter(&body.statements) == Liveness::Dead =>
                {
                    self.log.error(syntax.span, FlowProblem::InitializerCannotComplete);
                }
                _ => {}
            }
        }
        for method in class.methods() {
            let Some(body) = &method.body else { continue };
            self.skips_expressions = !method.has_nested_code;
            if self.enter(&body.statements) == Liveness::Alive && method.symbol.result != Type::Void
            {
                self.log.error(body.span.end - 1, FlowProblem::MissingReturn);
            }
            self.skips_expressions = false;
        }
        self.paths.liveness = outer;
    }

    fn expr(&mut self, expr: &'a Expr) {
        let outer = self.paths.liveness;
        match &expr.kind {
            _ if self.skips_expressions || expr.constant.is_some() => {}
            ExprKind::Lambda(lambda) if let LambdaBody::Block(body) = &lambda.body => {
                self.enter(&body.statements);
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, expr.span),
            _ => walk::expr(self, expr),
        }
        self.paths.liveness = outer;
    }

    fn statement(&mut self, statement: &'a Stmt) {
        if self.paths.liveness == Liveness::Dead {
            self.log.error(self.place_of(statement), FlowProblem::UnreachableStatement);
            if !matches!(statement.kind, StmtKind::Empty) {
                self.paths.liveness = Liveness::Unknown;
            }
        }
        let target = JumpTarget(statement.span.start);
        match &statement.kind {
            StmtKind::If(branch) => {
                self.expr(&branch.condition);
                self.if_statement(&branch.then, &branch.otherwise);
            }
            StmtKind::While(repeated) => {
                self.expr(&repeated.condition);
                self.while_statement(target, value_of(&repeated.condition), &repeated.body);
            }
            StmtKind::For(repeated) => {
                self.statements(&repeated.init);
                self.exprs(&repeated.condition);
                let condition = repeated.condition.as_ref().map_or(Some(true), value_of);
                self.while_statement(target, condition, &repeated.body);
                repeated.update.iter().for_each(|update| walk::statement(self, update));
            }
            StmtKind::ForEach(repeated) => {
                self.expr(&repeated.iterable);
                self.while_statement(target, None, &repeated.body);
            }
            StmtKind::Do(repeated) => {
                self.do_statement(target, &repeated.body, value_of(&repeated.condition));
                self.expr(&repeated.condition);
            }
            StmtKind::Labeled(body) => {
                self.ending(Jump::Break(target), |this| this.statement(body))
            }
            StmtKind::Switch(switch) => {
                self.expr(&switch.selector);
                let is_exhaustive = switch.is_enhanced || switch.has_default();
                let pairs =
                    switch.cases.iter().zip(switch.cases.iter().skip(1).map(Some).chain([None]));
                self.switch_statement(target, pairs, is_exhaustive, |this, (case, next)| {
                    this.case(case, switch);
                    if let Some(next) = next.filter(|_| this.paths.liveness == Liveness::Alive) {
                        this.lint().on_fall_through(case, next);
                    }
                    case.has_arrow
                });
                if switch.is_enhanced {
                    self.check_exhaustive(switch, statement.span, "statement");
                }
            }
            StmtKind::Try(attempt) => {
                self.exprs(attempt.resources.iter().map(|resource| &resource.value));
                let catches = attempt.catches.iter().map(|catch| &catch.body.statements[..]);
                let finally = attempt.finally.as_ref().map_or(&[][..], |block| &block.statements);
                if !self.try_statement(&attempt.body.statements, catches, finally)
                    && let Some(block) = &attempt.finally
                {
                    self.abrupt.insert(block.span);
                    self.lint().on_abrupt_finally(block);
                }
            }
            StmtKind::Break(target) => self.complete_abruptly(Some(Jump::Break(*target))),
            StmtKind::Continue(target) => self.complete_abruptly(Some(Jump::Continue(*target))),
            StmtKind::Yield(..) | StmtKind::Return(_) | StmtKind::Throw(_) => {
                walk::statement(self, statement);
                self.complete_abruptly(None);
            }
            _ => walk::statement(self, statement),
        }
    }
}

impl Reachability<'_> {
    fn lint(&mut self) -> Linter<'_> {
        Linter { types: self.types, log: self.log, lints: self.lints }
    }

    fn place_of(&self, statement: &Stmt) -> Place {
        let position = match &statement.kind {
            StmtKind::Variable(variable, _) => self.tables[*variable].span.start,
            StmtKind::Class(class) => class.syntax.position,
            StmtKind::Expression(expr) => expr.position,
            _ => statement.span.start,
        };
        Place { position, span: statement.span }
    }

    fn case(&mut self, case: &Case, switch: &Switch) {
        self.exprs(&case.guard);
        if self.enter(&case.body) == Liveness::Dead && switch.is_enhanced {
            self.abrupt.insert(case.span);
        }
    }

    fn switch_expression(&mut self, switch: &Switch, span: Span) {
        self.expr(&switch.selector);
        for (index, case) in switch.cases.iter().enumerate() {
            self.case(case, switch);
            if self.paths.liveness == Liveness::Alive && case.has_arrow {
                self.log.error(case.span.end - 1, FlowProblem::RuleWithoutValue);
            } else if self.paths.liveness == Liveness::Alive && index + 1 == switch.cases.len() {
                self.log.error(span.end - 1, FlowProblem::SwitchWithoutValue);
            }
        }
        self.check_exhaustive(switch, span, "expression");
    }

    fn check_exhaustive(&mut self, switch: &Switch, span: Span, kind: &'static str) {
        if let Some(missing) = missing_cases(switch, self.types) {
            let head = Span::new(span.start, switch.selector.span.end);
            let error = self.log.error(head, FlowProblem::SwitchNotExhaustive(kind));
            error.caption(Remark::NotCovered(missing.join(", ")));
        }
    }
}
