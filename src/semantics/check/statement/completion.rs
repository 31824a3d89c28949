//! Whether a statement can complete normally (JLS 14.22), judged from its syntax.
//!
//! The shape of a lambda and the scope of a pattern variable depend on it, so it is needed before
//! there is a typed tree. Reporting unreachable code is left to `flow`.

use crate::base::constant::Constant;
use crate::model::constant_folding::evaluate_constant;
use crate::model::lookup::{Entry, Scope};
use crate::semantics::check::Checker;
use crate::semantics::typed::LocalId;
use clinit_grammar::ast::{
    Block, CaseBody, CaseLabel, Expr, ExprKind, Keywords, Lambda, LambdaBody, Literal, Stmt,
    StmtKind, Switch, Variable,
};
use clinit_grammar::{Name, Span};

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
    scope.with(Entry::Local(
        variable.name.name,
        LocalId(0),
        value.map(clinit_grammar::arena::alloc),
    ))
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break(Option<Name>),
    Continue(Option<Name>),
}

impl Checker {
    /// The jumps that leave `statement`.
    fn jumps_from(&self, statement: &Stmt) -> Vec<Jump> {
        let mut jumps = Vec::new();
        match statement.kind {
            StmtKind::Break(label) => jumps.push(Jump::Break(label.map(|it| it.name))),
            StmtKind::Continue(label) => jumps.push(Jump::Continue(label.map(|it| it.name))),
            StmtKind::Try(parts)
                if parts.finally.is_some_and(|it| !self.can_complete_all(it.statements)) =>
            {
                let finally = parts.finally.iter().flat_map(|block| block.statements);
                jumps.extend(finally.flat_map(|inner| self.jumps_from(inner)));
            }
            _ => for_each_inner(statement, &mut |inner| jumps.extend(self.jumps_from(inner))),
        }
        jumps.retain(|&jump| match (statement.kind, jump) {
            (StmtKind::Labeled(own, _), Jump::Break(label) | Jump::Continue(label)) => {
                label != Some(own.name)
            }
            (StmtKind::Switch(_), _) => jump != Jump::Break(None),
            (StmtKind::While(_) | StmtKind::Do(_) | StmtKind::For(_) | StmtKind::ForEach(_), _) => {
                !matches!(jump, Jump::Break(None) | Jump::Continue(None))
            }
            _ => true,
        });
        jumps
    }

    pub(super) fn breaks_to(&self, body: &Stmt, label: Option<Name>) -> bool {
        self.jumps_from(body).contains(&Jump::Break(label))
    }

    /// Whether a `break` ends the loop with this body.
    pub(super) fn breaks_out_of(&self, body: &Stmt) -> bool {
        self.breaks_to(body, None)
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

    fn is_endless(&self, condition: &Expr) -> bool {
        matches!(condition.without_parentheses().kind, ExprKind::Literal(Literal::Boolean(true)))
            || self.endless_conditions.contains(&condition.span.start)
    }

    pub fn can_complete_all(&self, statements: &[Stmt]) -> bool {
        statements.iter().rev().all(|statement| self.can_complete(statement))
    }

    pub(super) fn can_complete(&self, statement: &Stmt) -> bool {
        match statement.kind {
            StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Yield(_) => false,
            StmtKind::Return(_) | StmtKind::Throw(_) => false,
            StmtKind::Block(statements) => self.can_complete_all(statements),
            StmtKind::Synchronized(_, body) => self.can_complete_all(body.statements),
            StmtKind::If(parts) => parts
                .otherwise
                .is_none_or(|it| self.can_complete(&parts.then) || self.can_complete(&it)),
            StmtKind::While(parts) => {
                !self.is_endless(&parts.condition) || self.breaks_out_of(&parts.body)
            }
            StmtKind::For(parts) => {
                parts.condition.is_some_and(|it| !self.is_endless(&it))
                    || self.breaks_out_of(&parts.body)
            }
            StmtKind::Do(parts) => {
                let continues = || {
                    self.jumps_from(&parts.body).iter().any(|it| matches!(it, Jump::Continue(_)))
                };
                !self.is_endless(&parts.condition)
                    && (self.can_complete(&parts.body) || continues())
                    || self.breaks_out_of(&parts.body)
            }
            StmtKind::Labeled(label, body) => {
                self.can_complete(body) || self.breaks_to(body, Some(label.name))
            }
            StmtKind::Switch(switch) => self.can_complete_switch(switch),
            StmtKind::Try(parts) => {
                let mut blocks =
                    std::iter::once(&parts.body).chain(parts.catches.iter().map(|it| &it.body));
                blocks.any(|block| self.can_complete_all(block.statements))
                    && parts.finally.is_none_or(|block| self.can_complete_all(block.statements))
            }
            _ => true,
        }
    }

    fn can_complete_switch(&self, switch: &Switch) -> bool {
        let is_exhaustive =
            switch.cases.iter().flat_map(|case| case.labels).any(|label| match label {
                CaseLabel::Constant(value) => {
                    matches!(value.kind, ExprKind::Literal(Literal::Null))
                }
                CaseLabel::Pattern(_) | CaseLabel::Default(_) => true,
            });
        !is_exhaustive
            || switch.cases.iter().enumerate().any(|(index, case)| {
                let statements = statements_of(case.body);
                let falls_out = index + 1 == switch.cases.len()
                    || !matches!(case.body, CaseBody::Statements(_));
                falls_out && self.can_complete_all(statements)
                    || statements.iter().any(|it| self.breaks_out_of(it))
            })
    }
}
