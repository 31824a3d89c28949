//! Labels, `break`, `continue`, `yield` and `return` (JLS 14.7 and 14.15 to 14.21).

use crate::model::symbols::{Flags, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Poly, typed};
use crate::semantics::check::problem::{ExpressionProblem, Reason, StatementProblem};
use crate::semantics::rules::{ClassProblem, RecordFault};
use crate::semantics::typed::{Expr, ExprKind, JumpTarget, LocalId, Stmt, StmtKind};
use clinit_grammar::ast::{self, Identifier, StmtKind as Syntax};
use clinit_grammar::{Name, Position, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpKind {
    Loop,
    Switch,
    SwitchExpression,
    /// With the loop that it labels, if it labels one.
    Label(Name, Option<JumpTarget>),
}

struct Enclosing {
    target: JumpTarget,
    kind: JumpKind,
    /// What a switch expression yields.
    results: Vec<Poly>,
}

/// The state of the method, initializer or lambda body being checked.
#[derive(Default)]
pub struct BodyState {
    /// Those of all `try` statements around this place.
    pub open_resources: usize,
    enclosing: Vec<Enclosing>,
    is_lambda: bool,
    /// What a lambda returns. Each stands in the tree as `Unresolved` with its index.
    pub results: Vec<Poly>,
    /// The exceptions thrown so far and not caught, for inference. `flow` does the real check.
    pub thrown: Vec<Type>,
    /// What `throw` of each catch parameter throws, unless that was assigned (JLS 11.2.2).
    pub rethrown: Vec<(LocalId, Vec<Type>)>,
    /// Where the latest statement began.
    pub statement_start: Position,
}

impl BodyState {
    pub fn of_lambda() -> BodyState {
        BodyState { is_lambda: true, ..BodyState::default() }
    }
}

impl Checker {
    /// Also returns what was yielded.
    pub(super) fn with_jump_target<T>(
        &mut self,
        span: Span,
        kind: JumpKind,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Poly>) {
        self.body.enclosing.push(Enclosing {
            target: JumpTarget(span.start),
            kind,
            results: Vec::new(),
        });
        let checked = check(self);
        (checked, self.body.enclosing.pop().map(|it| it.results).unwrap_or_default())
    }

    pub(super) fn labeled(
        &mut self,
        whole: &ast::Stmt,
        label: Identifier,
        body: &'static ast::Stmt,
    ) -> StmtKind {
        let is_same =
            |it: &Enclosing| matches!(it.kind, JumpKind::Label(name, _) if name == label.name);
        if self.body.enclosing.iter().any(is_same) {
            self.error(label, StatementProblem::LabelInUse(label.name));
        }
        let is_loop = matches!(
            body.kind,
            Syntax::While(_) | Syntax::Do(_) | Syntax::For(_) | Syntax::ForEach(_)
        );
        let kind = JumpKind::Label(label.name, is_loop.then_some(JumpTarget(body.span.start)));
        let scope = self.env.scope;
        let (checked, _) = self.with_jump_target(whole.span, kind, |this| this.statement(body));
        if !std::ptr::eq(scope, self.env.scope) && self.is_left_by_break(whole) {
            self.env.scope = scope;
            let mut unlabeled = body;
            while let Syntax::Labeled(_, inner) = unlabeled.kind {
                unlabeled = inner;
            }
            self.tables.introduced.remove(&unlabeled.span.start);
        }
        StmtKind::Labeled(Box::new(checked))
    }

    /// The innermost statement that `accepts`, unless a switch expression is in the way.
    fn jump_target(
        &mut self,
        span: Span,
        keyword: &'static str,
        missing: StatementProblem,
        accepts: impl Fn(JumpKind) -> bool,
    ) -> Option<(JumpTarget, JumpKind)> {
        let enclosing = &self.body.enclosing;
        let found = enclosing.iter().rposition(|it| accepts(it.kind));
        let barrier = enclosing.iter().rposition(|it| it.kind == JumpKind::SwitchExpression);
        match found {
            _ if barrier > found => {
                self.error(span, StatementProblem::JumpOutOfSwitchExpression(keyword))
            }
            Some(index) => return Some((enclosing[index].target, enclosing[index].kind)),
            None => self.error(span, missing),
        };
        None
    }

    fn labeled_target(
        &mut self,
        span: Span,
        keyword: &'static str,
        label: Name,
    ) -> Option<(JumpTarget, JumpKind)> {
        let accepts = |kind| matches!(kind, JumpKind::Label(name, _) if name == label);
        self.jump_target(span, keyword, StatementProblem::UndefinedLabel(label), accepts)
    }

    pub(super) fn break_statement(&mut self, span: Span, label: Option<Identifier>) -> StmtKind {
        let accepts = |kind| matches!(kind, JumpKind::Loop | JumpKind::Switch);
        let found = match label {
            Some(label) => self.labeled_target(span, "break", label.name),
            None => self.jump_target(span, "break", StatementProblem::BreakOutside, accepts),
        };
        found.map_or(StmtKind::Empty, |(target, _)| StmtKind::Break(target))
    }

    pub(super) fn continue_statement(&mut self, span: Span, label: Option<Identifier>) -> StmtKind {
        let found = match label {
            Some(label) => self.labeled_target(span, "continue", label.name),
            None => self.jump_target(span, "continue", StatementProblem::ContinueOutside, |it| {
                it == JumpKind::Loop
            }),
        };
        match found {
            Some((_, JumpKind::Label(name, None))) => {
                self.error(span, StatementProblem::NotALoopLabel(name));
                StmtKind::Empty
            }
            Some((_, JumpKind::Label(_, Some(target))) | (target, _)) => StmtKind::Continue(target),
            None => StmtKind::Empty,
        }
    }

    pub(super) fn yield_statement(&mut self, span: Span, value: &'static ast::Expr) -> StmtKind {
        let result = self.prepare(value);
        let Some(switch) =
            self.body.enclosing.iter_mut().rfind(|it| it.kind == JumpKind::SwitchExpression)
        else {
            self.error(span, StatementProblem::YieldOutside);
            return StmtKind::Empty;
        };
        StmtKind::Yield(switch.target, placeholder(value, result, &mut switch.results))
    }

    pub(super) fn return_statement(
        &mut self,
        span: Span,
        value: Option<&'static ast::Expr>,
    ) -> StmtKind {
        let method = self.env.method().filter(|it| !it.flags.contains(Flags::COMPACT_CONSTRUCTOR));
        let mismatch = ExpressionProblem::IncompatibleTypes;
        match (method, value) {
            _ if self.body.enclosing.iter().any(|it| it.kind == JumpKind::SwitchExpression) => {
                self.error(span, StatementProblem::JumpOutOfSwitchExpression("return"));
            }
            (_, Some(value)) if self.body.is_lambda => {
                let result = self.prepare(value);
                return StmtKind::Return(Some(placeholder(value, result, &mut self.body.results)));
            }
            (_, None) if self.body.is_lambda => {}
            (None, _) if self.env.method().is_some() => {
                let (name, fault) = (clinit_grammar::names::INIT, RecordFault::Return);
                self.error(span, ClassProblem::InvalidCanonical("compact", name, fault));
            }
            (None, _) => {
                self.error(span, StatementProblem::ReturnOutside);
            }
            (Some(method), Some(value)) if method.result == Type::Void => {
                self.error(value, mismatch(Reason::UnexpectedReturnValue));
            }
            (Some(method), Some(value)) => {
                return StmtKind::Return(Some(self.expression_as(value, method.result)));
            }
            (Some(method), None) if method.result != Type::Void => {
                self.error(span, mismatch(Reason::MissingReturnValue));
            }
            (Some(_), None) if self.env.under_construction.contains(&self.env.class) => {
                self.error(span, StatementProblem::ReturnBeforeSuper);
            }
            (Some(_), None) => {}
        }
        StmtKind::Return(None)
    }
}

fn placeholder(syntax: &ast::Expr, result: Poly, results: &mut Vec<Poly>) -> Expr {
    results.push(result);
    typed(syntax, ExprKind::Unresolved(results.len() as u32 - 1), Type::ERROR)
}

/// Puts finished results into the `yield`s of a switch, or without one into the `return`s.
pub fn fill_results(
    statements: &mut [Stmt],
    switch: Option<JumpTarget>,
    results: &mut [Option<Expr>],
) {
    for statement in statements {
        let mut fill = |inner: &mut [Stmt]| fill_results(inner, switch, results);
        let one = std::slice::from_mut;
        match &mut statement.kind {
            StmtKind::Return(Some(value)) if switch.is_none() => fill_result(value, results),
            StmtKind::Yield(target, value) if switch == Some(*target) => {
                fill_result(value, results)
            }
            StmtKind::Block(inner) => fill(inner),
            StmtKind::If(parts) => {
                fill(one(&mut parts.then));
                fill(parts.otherwise.as_mut_slice());
            }
            StmtKind::While(parts) | StmtKind::Do(parts) => fill(one(&mut parts.body)),
            StmtKind::For(parts) => fill(one(&mut parts.body)),
            StmtKind::ForEach(parts) => fill(one(&mut parts.body)),
            StmtKind::Labeled(body) => fill(one(body)),
            StmtKind::Switch(inner) => inner.cases.iter_mut().for_each(|case| fill(&mut case.body)),
            StmtKind::Synchronized(_, body) => fill(&mut body.statements),
            StmtKind::Try(parts) => {
                fill(&mut parts.body.statements);
                parts.catches.iter_mut().for_each(|catch| fill(&mut catch.body.statements));
                parts.finally.iter_mut().for_each(|block| fill(&mut block.statements));
            }
            _ => {}
        }
    }
}

fn fill_result(value: &mut Expr, results: &mut [Option<Expr>]) {
    if let ExprKind::Unresolved(index) = value.kind
        && let Some(result) = results.get_mut(index as usize).and_then(Option::take)
    {
        *value = result;
    }
}
