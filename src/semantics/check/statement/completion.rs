//! Applies the rules of `semantics::completion` to the syntax.
//!
//! The shape of a lambda and the scope of a pattern variable depend on it, so it is needed before
//! there is a typed tree. Reporting unreachable code is left to `flow`.

use crate::base::constant::Constant;
use crate::model::constant_folding::evaluate_constant;
use crate::model::lookup::{Entry, Scope};
use crate::semantics::check::Checker;
use crate::semantics::completion::{Completion, Jump, Liveness, Paths};
use crate::semantics::typed::{JumpTarget, LocalId};
use clinit_grammar::ast::{
    Block, CaseBody, CaseLabel, Expr, ExprKind, Keywords, Lambda, LambdaBody, Literal, Stmt,
    StmtKind, Switch, Variable,
};
use clinit_grammar::{Position, Span};
use rustc_hash::FxHashSet;

/// Calls `visit` for the statements directly inside `statement`.
fn for_each_inner(statement: &Stmt, visit: &mut dyn FnMut(&'static Stmt)) {
    let mut block = |block: &Block| block.statements.iter().for_each(&mut *visit);
    match statement.kind {
        StmtKind::Synchronized(_, body) => block(body),
        StmtKind::Try(parts) => {
            block(&parts.body);
            parts.catches.iter().for_each(|catch| block(&catch.body));
            parts.finally.iter().for_each(block);
        }
        StmtKind::Block(statements) => statements.iter().for_each(visit),
        StmtKind::If(parts) => std::iter::once(&parts.then).chain(&parts.otherwise).for_each(visit),
        StmtKind::While(parts) | StmtKind::Do(parts) => visit(&parts.body),
        StmtKind::For(parts) => visit(&parts.body),
        StmtKind::ForEach(parts) => visit(&parts.body),
        StmtKind::Labeled(_, body) => visit(body),
        StmtKind::Switch(switch) => {
            switch.cases.iter().flat_map(|case| statements_of(case.body)).for_each(visit)
        }
        _ => {}
    }
}

fn statements_of(body: CaseBody) -> &'static [Stmt] {
    match body {
        CaseBody::Statements(statements) => statements,
        CaseBody::Statement(statement) => std::slice::from_ref(statement),
        CaseBody::Expression(_) => &[],
    }
}

/// A scope for evaluating constants alone, so the variable needs no number of its own.
fn with_local(
    scope: &'static Scope,
    variable: &Variable,
    value: Option<Constant>,
) -> &'static Scope {
    let value = value.map(clinit_grammar::arena::alloc);
    scope.with(Entry::Local(variable.name.name, LocalId(0), value))
}

/// The `return` statements of a lambda's body.
pub fn returns_of(statements: &'static [Stmt]) -> Vec<(Span, Option<&'static Expr>)> {
    fn collect(statement: &Stmt, found: &mut Vec<(Span, Option<&'static Expr>)>) {
        match statement.kind {
            StmtKind::Return(value) => found.push((statement.span, value)),
            _ => for_each_inner(statement, &mut |inner| collect(inner, found)),
        }
    }
    let mut found = Vec::new();
    statements.iter().for_each(|statement| collect(statement, &mut found));
    found
}

impl Checker {
    fn follower(&self, enclosing: Vec<Stmt>) -> Follower<'_> {
        Follower {
            endless_conditions: &self.endless_conditions,
            paths: Paths::default(),
            enclosing,
        }
    }

    pub fn can_complete_all(&self, statements: &[Stmt]) -> bool {
        self.follower(Vec::new()).enter(statements) == Liveness::Alive
    }

    pub(super) fn is_left_by_break(&self, statement: &Stmt) -> bool {
        let mut follower = self.follower(vec![*statement]);
        for_each_inner(statement, &mut |inner| follower.statement(inner));
        follower.paths.jumps.contains(&Jump::Break(JumpTarget(statement.span.start)))
    }

    /// The shape of an implicitly typed lambda is needed before its body is checked.
    pub fn foresee_endless_loops(&mut self, lambda: &Lambda) {
        let LambdaBody::Block(body) = lambda.body else { return };
        let mut scope = lambda
            .parameters
            .iter()
            .fold(self.env.scope, |scope, parameter| with_local(scope, parameter, None));
        body.statements.iter().for_each(|statement| self.foresee(statement, &mut scope));
    }

    fn foresee(&mut self, statement: &Stmt, scope: &mut &'static Scope) {
        let mut inner = *scope;
        let condition = match statement.kind {
            StmtKind::Variables(variables) => {
                for variable in variables {
                    let is_final = variable.modifiers.keywords.contains(Keywords::FINAL);
                    let value = variable
                        .initializer
                        .filter(|_| is_final)
                        .and_then(|value| evaluate_constant(&self.types, scope, value));
                    *scope = with_local(scope, variable, value);
                }
                None
            }
            StmtKind::While(parts) | StmtKind::Do(parts) => Some(&parts.condition),
            StmtKind::For(parts) => {
                parts.init.iter().for_each(|init| self.foresee(init, &mut inner));
                parts.condition.as_ref()
            }
            _ => None,
        };
        if let Some(condition) = condition
            && let Some(Constant::Boolean(true)) = evaluate_constant(&self.types, inner, condition)
        {
            self.endless_conditions.insert(condition.span.start);
        }
        for_each_inner(statement, &mut |nested| self.foresee(nested, &mut inner));
    }
}

struct Follower<'a> {
    endless_conditions: &'a FxHashSet<Position>,
    paths: Paths,
    /// The statements around the one at hand.
    enclosing: Vec<Stmt>,
}

impl Completion<Stmt> for Follower<'_> {
    fn paths(&mut self) -> &mut Paths {
        &mut self.paths
    }

    /// Code that cannot be reached does not make a block complete.
    fn follow(&mut self, statements: &[Stmt]) {
        self.paths.liveness = statements.iter().fold(Liveness::Alive, |so_far, statement| {
            self.paths.liveness = Liveness::Alive;
            self.statement(statement);
            self.paths.liveness.min(so_far)
        });
    }
}

impl Follower<'_> {
    fn statement(&mut self, statement: &Stmt) {
        let target = JumpTarget(statement.span.start);
        self.enclosing.push(*statement);
        match statement.kind {
            StmtKind::Break(_) | StmtKind::Continue(_) => {
                self.complete_abruptly(self.jump(statement))
            }
            StmtKind::Yield(_) | StmtKind::Return(_) | StmtKind::Throw(_) => {
                self.complete_abruptly(None);
            }
            StmtKind::Block(statements) => self.follow(statements),
            StmtKind::Synchronized(_, body) => self.follow(body.statements),
            StmtKind::If(parts) => self.if_statement(&parts.then, &parts.otherwise),
            StmtKind::While(parts) => {
                self.while_statement(target, self.value_of(&parts.condition), &parts.body);
            }
            StmtKind::For(parts) => {
                let value = parts.condition.map_or(Some(true), |test| self.value_of(&test));
                self.while_statement(target, value, &parts.body);
            }
            StmtKind::ForEach(parts) => self.while_statement(target, None, &parts.body),
            StmtKind::Do(parts) => {
                self.do_statement(target, &parts.body, self.value_of(&parts.condition));
            }
            StmtKind::Labeled(_, body) => {
                self.ending(Jump::Break(target), |this| this.statement(body))
            }
            StmtKind::Switch(switch) => {
                self.switch_statement(target, switch.cases, is_exhaustive(switch), |this, case| {
                    this.enter(statements_of(case.body));
                    !matches!(case.body, CaseBody::Statements(_))
                });
            }
            StmtKind::Try(parts) => {
                let catches = parts.catches.iter().map(|catch| catch.body.statements);
                let finally = parts.finally.map_or(&[][..], |block| block.statements);
                self.try_statement(parts.body.statements, catches, finally);
            }
            _ => {}
        }
        self.enclosing.pop();
    }

    /// `None` if it leaves all statements that are being followed.
    fn jump(&self, jump: &Stmt) -> Option<Jump> {
        use StmtKind::{Break, Continue, Do, For, ForEach, Labeled, Switch, While};
        self.enclosing.iter().rev().find_map(|outer| {
            let target = JumpTarget(outer.span.start);
            match (jump.kind, outer.kind) {
                (Break(None), While(_) | Do(_) | For(_) | ForEach(_) | Switch(_)) => {
                    Some(Jump::Break(target))
                }
                (Continue(None), While(_) | Do(_) | For(_) | ForEach(_)) => {
                    Some(Jump::Continue(target))
                }
                (Break(Some(label)), Labeled(own, _)) if label.name == own.name => {
                    Some(Jump::Break(target))
                }
                (Continue(Some(label)), Labeled(own, body)) if label.name == own.name => {
                    Some(Jump::Continue(JumpTarget(body.span.start)))
                }
                _ => None,
            }
        })
    }

    /// Only `true` is told apart, since `false` matters only to what can be reached.
    fn value_of(&self, condition: &Expr) -> Option<bool> {
        let kind = condition.without_parentheses().kind;
        let is_literal = matches!(kind, ExprKind::Literal(Literal::Boolean(true)));
        (is_literal || self.endless_conditions.contains(&condition.span.start)).then_some(true)
    }
}

fn is_exhaustive(switch: &Switch) -> bool {
    switch.cases.iter().flat_map(|case| case.labels).any(|label| match label {
        CaseLabel::Constant(value) => matches!(value.kind, ExprKind::Literal(Literal::Null)),
        CaseLabel::Pattern(_) | CaseLabel::Default(_) => true,
    })
}
