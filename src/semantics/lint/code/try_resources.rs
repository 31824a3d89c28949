//! `try`: doubtful resources of a `try` statement (JLS 14.20.3).

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::declare::SourceClass;
use crate::model::lookup::member_methods;
use crate::model::symbols::Type;
use crate::model::types::Types;
use crate::semantics::lint::Linter;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Call, Expr, ExprKind, Local, LocalId, LocalKind, Receiver, Stmt, StmtKind, Tables,
    TopLevelClass,
};
use clinit_grammar::{Name, arena, names};
use rustc_hash::FxHashSet;

problems! {
    enum Concern {
        InterruptibleClose(ty: Type) => "auto-closeable resource {ty} has a member method close() \
            that could throw InterruptedException"
            caption "its `close` may throw InterruptedException"
            note "if the body throws too, the interruption is suppressed and so lost"
            help "declare `close` with narrower exceptions",
        ExplicitClose => "explicit call to close() on an auto-closeable resource"
            caption "closed here"
            note "the `try` statement will close the resource a second time"
            help "remove the call",
        UnusedResource(name: Name) => "auto-closeable resource {name} is never referenced in body \
            of corresponding try statement"
            caption "never used"
            note "the resource is only opened and closed, which may be an oversight"
            help "use it, or from release 22 name it `_`",
    }
}

fn allows_interruption(types: &Types, thrown: &[Type]) -> bool {
    let interrupted = types.symbols.class("java/lang/InterruptedException").erasure();
    thrown.iter().any(|&ty| !ty.is_error() && types.is_subtype(interrupted, ty))
}

pub fn check_class(linter: &mut Linter, source: &SourceClass) {
    if source.class != linter.types.known.auto_closeable {
        check_declared(linter, source.syntax.into(), Type::Class(source.class.declared()));
    }
}

/// javac checks it like a class that extends its parts.
pub fn check_intersection(linter: &mut Linter, place: Place, parts: &[Type]) {
    check_declared(linter, place, Type::intersection(arena::copy(parts)));
}

fn check_declared(linter: &mut Linter, place: Place, ty: Type) {
    let types = linter.types;
    if !types.has_supertype(ty, types.known.auto_closeable) {
        return;
    }
    let all = types
        .sites(ty)
        .into_iter()
        .flat_map(|site| member_methods(types, site.class, names::CLOSE));
    let mut closers = all.filter(|method| method.parameters.is_empty());
    if closers.all(|close| allows_interruption(types, types.method_type(ty, close).throws)) {
        linter.warn(Lint::Try, place, Concern::InterruptibleClose(ty));
    }
}

pub fn check_resource(linter: &mut Linter, variable: &Local, thrown: &[Type]) {
    let types = linter.types;
    if !variable.ty.is_class(types.known.auto_closeable) && allows_interruption(types, thrown) {
        report_variable(linter, variable, Concern::InterruptibleClose(variable.ty));
    }
}

/// The variable's own annotations do not suppress it.
fn report_variable(linter: &mut Linter, variable: &Local, concern: Concern) {
    let before = variable.syntax.map(|syntax| syntax.span.start - 1);
    linter.warn(Lint::Try, variable.span, concern).judged_at = before;
}

pub fn check_explicit_close(linter: &mut Linter, place: Place, call: &Call, tables: &Tables) {
    if let Receiver::Value(receiver) = &call.receiver
        && let ExprKind::Local(variable) = receiver.without_parentheses().kind
        && tables[variable].kind == LocalKind::Resource
        && call.invocation.method.parameters.is_empty()
    {
        linter.warn(Lint::Try, place, Concern::ExplicitClose);
    }
}

#[derive(Default)]
struct Uses {
    /// The resources in scope that nothing has named yet.
    open: FxHashSet<LocalId>,
    unused: Vec<LocalId>,
}

impl<'a> Visitor<'a> for Uses {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Local(variable) = expr.kind {
            self.open.remove(&variable);
        }
        walk::expr(self, expr);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let StmtKind::Try(attempt) = &statement.kind else {
            return walk::statement(self, statement);
        };
        let declared = || attempt.resources.iter().filter_map(|resource| resource.variable);
        self.open.extend(declared());
        self.exprs(attempt.resources.iter().map(|resource| &resource.value));
        self.statements(&attempt.body.statements);
        self.unused.extend(declared().filter(|variable| self.open.remove(variable)));
        let handlers = attempt.catches.iter().map(|catch| &catch.body).chain(&attempt.finally);
        self.statements(handlers.flat_map(|block| &block.statements));
    }
}

pub fn find_unused(linter: &mut Linter, top: &TopLevelClass) {
    if top.tables.locals.iter().all(|local| local.kind != LocalKind::Resource) {
        return;
    }
    let mut uses = Uses::default();
    uses.class(&top.class);
    for variable in uses.unused.into_iter().map(|id| &top.tables[id]) {
        if variable.name != names::UNDERSCORE {
            report_variable(linter, variable, Concern::UnusedResource(variable.name));
        }
    }
}
