//! Checked exceptions: each is caught or declared, and each `catch` can be reached (JLS 11.2).

use super::{FlowProblem, Remark};
use crate::base::diagnostic::{Log, Place};
use crate::model::symbols::{Nesting, Type};
use crate::model::types::Types;
use crate::semantics::lint::{Linter, Lints};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Catch, ClassBody, Expr, ExprKind, LocalId, Resource, Stmt, StmtKind, Tables, TopLevelClass, Try,
};
use clinit_grammar::{Name, Position, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// A place that can throw a checked exception.
struct Thrown {
    ty: Type,
    place: Place,
    /// The variable whose implicit `close()` throws it.
    resource: Option<Name>,
}

struct Exceptions<'a> {
    types: &'a Types,
    tables: &'a Tables,
    log: &'a mut Log,
    lints: &'a mut Lints,
    /// By the body at hand so far, and not caught within it.
    thrown: Vec<Thrown>,
    /// What rethrowing a catch parameter can throw (JLS 11.2.2).
    rethrown: FxHashMap<LocalId, Vec<Type>>,
    /// The class of the constructor at hand.
    constructed: Option<&'a ClassBody>,
    /// The clauses that were warned of. An initializer is analyzed once for each constructor.
    unreachable: FxHashSet<Position>,
}

pub(super) fn analyze(top: &TopLevelClass, types: &Types, log: &mut Log, lints: &mut Lints) {
    let (tables, (thrown, rethrown, constructed, unreachable)) = (&top.tables, Default::default());
    Exceptions { types, tables, log, lints, thrown, rethrown, constructed, unreachable }
        .class(&top.class);
}

impl<'a> Visitor<'a> for Exceptions<'a> {
    fn class(&mut self, class: &'a ClassBody) {
        let outer = self.constructed.take();
        class.member_classes().for_each(|member| self.class(member));
        self.body(&[], |this| walk::initializers(this, class, true));
        let is_anonymous = class.symbol.outline().nesting == Nesting::Anonymous;
        if is_anonymous {
            walk::initializers(self, class, false);
        }
        for method in
            class.methods().filter(|method| !(is_anonymous && method.symbol.is_constructor()))
        {
            let Some(body) = &method.body else { continue };
            self.constructed = Some(class);
            if method.is_implicit_constructor() {
                self.implicit_constructor(class, &body.statements);
            } else {
                self.body(method.symbol.throws, |this| this.statements(&body.statements));
            }
        }
        self.constructed = outer;
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            _ if expr.constant.is_some() => {}
            ExprKind::Call(call) => {
                walk::expr(self, expr);
                self.throw(call.invocation.thrown, expr.into());
            }
            ExprKind::ConstructorCall(call) => {
                walk::expr(self, expr);
                self.throw(call.invocation.thrown, expr.into());
                if let Some(class) = self.constructed.filter(|_| call.is_super) {
                    walk::initializers(self, class, false);
                }
            }
            ExprKind::New(new) => {
                self.exprs(new.outer.iter().chain(&new.invocation.arguments));
                self.throw(new.invocation.thrown, expr.into());
                new.body.iter().for_each(|body| self.class(body));
            }
            ExprKind::Lambda(lambda) => {
                self.body(lambda.function.throws, |this| walk::expr(this, expr));
            }
            _ => walk::expr(self, expr),
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Throw(exception) => {
                self.expr(exception);
                let types = self.tables.thrown_by(exception, &self.rethrown);
                self.throw(&types, statement.span.into());
            }
            StmtKind::Try(attempt) => self.try_statement(attempt),
            _ => walk::statement(self, statement),
        }
    }
}

impl<'a> Exceptions<'a> {
    fn implicit_constructor(&mut self, class: &'a ClassBody, statements: &'a [Stmt]) {
        let first = self.thrown.len();
        self.constructed = None;
        self.statements(statements);
        for thrown in self.thrown.split_off(first) {
            self.log.error(class.syntax.position, FlowProblem::UnreportedByDefault(thrown.ty));
        }
        self.body(&[], |this| walk::initializers(this, class, false));
    }

    /// Reports what `analyze` finds thrown and is not among `declared`.
    fn body(&mut self, declared: &[Type], analyze: impl FnOnce(&mut Self)) {
        let first = self.thrown.len();
        analyze(self);
        for Thrown { ty, place, resource } in self.thrown.split_off(first) {
            if self.is_among(ty, declared) {
                continue;
            }
            let error = self.log.error(place, FlowProblem::UnreportedException(ty));
            if let Some(name) = resource {
                error.detail(Remark::ThrownByClose(name));
            }
        }
    }

    fn throw(&mut self, types: &[Type], place: Place) {
        let checked = types.iter().filter(|&&ty| self.types.is_checked_exception(ty));
        self.thrown.extend(checked.map(|&ty| Thrown { ty, place, resource: None }));
    }

    fn is_among(&self, ty: Type, handlers: &[Type]) -> bool {
        handlers.iter().any(|&handler| self.types.is_subtype(ty, handler))
    }

    fn try_statement(&mut self, attempt: &'a Try) {
        let first = self.thrown.len();
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        attempt.resources.iter().for_each(|resource| self.close(resource));
        self.statements(&attempt.body.statements);

        let mut in_body = self.thrown.split_off(first);
        let mut thrown_types: Vec<_> = in_body.iter().map(|thrown| thrown.ty).collect();
        thrown_types.dedup();
        let all_caught: Vec<_> =
            attempt.catches.iter().flat_map(|catch| &catch.types).map(|caught| caught.0).collect();
        in_body.retain(|thrown| !self.is_among(thrown.ty, &all_caught));
        self.thrown.append(&mut in_body);
        let mut earlier = 0;
        for catch in &attempt.catches {
            self.catch(catch, &thrown_types, &all_caught[..earlier]);
            earlier += catch.types.len();
        }
        if let Some(finally) = &attempt.finally {
            if self.tables.flow.abrupt.contains(&finally.span) {
                self.thrown.truncate(first);
            }
            self.statements(&finally.statements);
        }
    }

    fn close(&mut self, resource: &Resource) {
        let first = self.thrown.len();
        let (name, place) = match (resource.variable, &resource.value.kind) {
            (Some(it), _) => (Some(self.tables[it].name), self.tables[it].span.into()),
            (_, ExprKind::Local(it)) => (Some(self.tables[*it].name), (&resource.value).into()),
            (_, ExprKind::Field(it, _)) => (Some(it.name), (&resource.value).into()),
            _ => (None, (&resource.value).into()),
        };
        self.throw(resource.thrown, place);
        self.thrown[first..].iter_mut().for_each(|thrown| thrown.resource = name);
    }

    fn catch(&mut self, catch: &'a Catch, thrown: &[Type], earlier: &[Type]) {
        let (types, mut rethrown) = (self.types, Vec::new());
        for &(caught, syntax) in &catch.types {
            let place = match catch.types.len() {
                1 => Span::new(catch.position, syntax.span.end).into(),
                _ => Place::from(syntax),
            };
            // The part of a thrown type that this clause can catch.
            let overlap = |&ty: &Type| {
                let whole = types.is_subtype(ty, caught).then_some(ty);
                whole.or_else(|| types.is_subtype(caught, ty).then_some(caught))
            };
            let catches_unchecked = types.is_subtype(types.known.exception.erasure(), caught)
                || !types.is_checked_exception(caught);
            if self.is_among(caught, earlier) {
                self.log.error(place, FlowProblem::AlreadyCaught(caught));
            } else if !catches_unchecked && thrown.iter().find_map(overlap).is_none() {
                self.log.error(place, FlowProblem::NeverThrown(caught));
            } else if !catches_unchecked
                && thrown.iter().filter_map(overlap).all(|ty| self.is_among(ty, earlier))
                && self.unreachable.insert(place.position)
            {
                let caught = Vec::from_iter(thrown.iter().filter_map(overlap));
                Linter { types, log: self.log, lints: self.lints }
                    .on_unreachable_catch(place, &caught);
            }
            rethrown.extend(
                thrown.iter().filter(|&&ty| !self.is_among(ty, earlier)).filter_map(overlap),
            );
        }
        self.rethrown.insert(catch.parameter, rethrown);
        self.statements(&catch.body.statements);
    }
}
