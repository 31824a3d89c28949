//! The exceptions that the constructor of an anonymous class declares (JLS 15.9.5.1).
//!
//! Their order shows how javac gathers them, and so do the unchecked ones: a `try` block counts as
//! throwing `RuntimeException` and `Error`, although no call or `throw` does.

use crate::model::symbols::{Method, Type};
use crate::model::types::Types;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Catch, ClassBody, Expr, ExprKind, LocalId, Stmt, StmtKind, Tables, Try,
};
use rustc_hash::FxHashMap;

/// Erased. They are those of the superclass's constructor and of the instance initializers.
pub fn thrown_by(method: &Method, class: &ClassBody, types: &Types, tables: &Tables) -> Vec<Type> {
    let (thrown, rethrown) = Default::default();
    let mut search = ThrowSearch { types, tables, thrown, rethrown };
    search.throw(method.throws);
    walk::initializers(&mut search, class, false);
    search.thrown.iter().map(|ty| ty.erasure()).collect()
}

struct ThrowSearch<'a> {
    types: &'a Types,
    tables: &'a Tables,
    /// The latest is first, and none is a subclass of another.
    thrown: Vec<Type>,
    /// What rethrowing a catch parameter can throw (JLS 11.2.2).
    rethrown: FxHashMap<LocalId, Vec<Type>>,
}

impl<'a> Visitor<'a> for ThrowSearch<'_> {
    fn class(&mut self, _: &'a ClassBody) {}

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Lambda(_) = expr.kind {
            return;
        }
        walk::expr(self, expr);
        match &expr.kind {
            ExprKind::Call(call) => self.throw(call.invocation.thrown),
            ExprKind::New(new) => {
                self.throw(new.invocation.thrown);
                new.body.iter().for_each(|body| walk::initializers(self, body, false));
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Throw(exception) => {
                self.expr(exception);
                self.throw(&self.tables.thrown_by(exception, &self.rethrown));
            }
            StmtKind::Try(attempt) => self.try_statement(attempt),
            _ => walk::statement(self, statement),
        }
    }
}

impl ThrowSearch<'_> {
    fn throw(&mut self, exceptions: &[Type]) {
        let types = self.types;
        self.include(exceptions.iter().copied().filter(|&ty| types.is_checked_exception(ty)));
    }

    fn include(&mut self, exceptions: impl IntoIterator<Item = Type>) {
        for ty in exceptions {
            if !self.is_among(ty, &self.thrown) {
                self.thrown.retain(|&other| !self.types.is_subtype(other, ty));
                self.thrown.insert(0, ty);
            }
        }
    }

    fn is_among(&self, ty: Type, all: &[Type]) -> bool {
        all.iter().any(|&other| self.types.is_subtype(ty, other))
    }

    fn try_statement(&mut self, attempt: &Try) {
        let before = std::mem::take(&mut self.thrown);
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        attempt.resources.iter().for_each(|resource| self.throw(resource.thrown));
        self.statements(&attempt.body.statements);
        let unchecked = ["java/lang/RuntimeException", "java/lang/Error"];
        self.include(unchecked.map(|name| self.types.symbols.class(name).erasure()));
        let mut uncaught = std::mem::replace(&mut self.thrown, before.clone());
        for catch in &attempt.catches {
            let caught: Vec<_> = catch.types.iter().map(|&(ty, _)| ty).collect();
            self.catch(catch, &caught, &uncaught);
            uncaught.retain(|&ty| !self.is_among(ty, &caught));
        }
        let Some(finally) = &attempt.finally else { return self.include(uncaught) };
        let so_far = std::mem::take(&mut self.thrown);
        self.statements(&finally.statements);
        if self.tables.flow.abrupt.contains(&finally.span) {
            self.include(before);
        } else {
            self.include(uncaught.into_iter().chain(so_far));
        }
    }

    fn catch(&mut self, catch: &Catch, caught: &[Type], uncaught: &[Type]) {
        let outer = std::mem::take(&mut self.thrown);
        for (some, others) in [(caught, uncaught), (uncaught, caught)] {
            let common = some.iter().copied().filter(|&ty| self.is_among(ty, others));
            self.include(common.collect::<Vec<_>>());
        }
        self.rethrown.insert(catch.parameter, std::mem::replace(&mut self.thrown, outer));
        self.statements(&catch.body.statements);
    }
}
