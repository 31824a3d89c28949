//! `throw` and `try` (JLS 14.18 and 14.20).

use crate::base::diagnostic::Place;
use crate::model::declare::check_local_modifiers;
use crate::model::symbols::{Targets, Type};
use crate::model::types::TypeList;
use crate::semantics::check::Checker;
use crate::semantics::check::problem::{Detail, ExpressionProblem, Reason, StatementProblem};
use crate::semantics::rules::Host;
use crate::semantics::typed::{Catch, ExprKind, LocalKind, Resource, StmtKind, Try};
use clinit_grammar::ast::{self, TypeRefKind};
use clinit_grammar::names;

/// Closing one takes more than 33 bytes of code, so no method has room for this many.
const MOST_RESOURCES: usize = 2000;

impl Checker {
    pub(super) fn throw_statement(&mut self, syntax: &'static ast::Expr) -> StmtKind {
        let exception = self.expression(syntax);
        let thrown = self.rules().require_throwable(&exception, exception.ty);
        let body = &mut self.body;
        let is_rethrown =
            |id| matches!(exception.without_parentheses().kind, ExprKind::Local(it) if it == id);
        match body.rethrown.iter().find(|it| is_rethrown(it.0)) {
            Some((_, caught)) => body.thrown.extend(caught),
            None => body.thrown.push(thrown),
        }
        StmtKind::Throw(exception)
    }

    pub(super) fn try_statement(&mut self, parts: &'static ast::Try) -> StmtKind {
        if self.body.open_resources + parts.resources.len() > MOST_RESOURCES {
            self.error(parts.body.span, StatementProblem::TooManyResources(MOST_RESOURCES));
            return StmtKind::Empty;
        }
        let thrown_before = self.body.thrown.len();
        self.body.open_resources += parts.resources.len();
        let (resources, body) = self.scoped(|this| {
            let resources = parts.resources.iter().filter_map(|&it| this.resource(it)).collect();
            (resources, this.block(&parts.body))
        });
        self.body.open_resources -= parts.resources.len();
        let mut thrown = self.body.thrown.split_off(thrown_before);
        let catches: Vec<_> = parts
            .catches
            .iter()
            .map(|it| self.scoped(|this| this.catch(it, &mut thrown)))
            .collect();
        thrown.retain(|&ty| self.types.is_proper(ty));
        self.body.thrown.append(&mut thrown);
        let finally = parts.finally.as_ref().map(|block| self.block(block));
        StmtKind::Try(Box::new(Try { resources, body, catches, finally }))
    }

    fn resource(&mut self, syntax: ast::Resource) -> Option<Resource> {
        self.nested_code_count += 1;
        let (variable, value, place) = match syntax {
            ast::Resource::Declared(declared) => {
                let (id, value) = self.local_variable(declared, LocalKind::Resource);
                (Some(id), value?, Place::from(declared.name))
            }
            ast::Resource::Existing(name) => (None, self.expression(name), name.into()),
        };
        let ty = variable.map_or(value.ty, |id| self.tables[id].ty);
        let closeable = self.types.known.auto_closeable.erasure();
        if !self.types.is_subtype(ty, closeable) {
            self.error(place, ExpressionProblem::IncompatibleTypes(Reason::NotAutoCloseable))
                .detail(Detail::Aside(Reason::Inconvertible(ty, closeable)));
            return None;
        }
        let (close, thrown) =
            self.method_without_parameters(self.types.capture(ty), names::CLOSE)?;
        self.body.thrown.extend(thrown);
        if let Some(local) = variable.map(|id| self.tables[id]) {
            self.lint().on_resource(&local, thrown);
        }
        Some(Resource { variable, value, close, thrown })
    }

    /// What it catches leaves `thrown`.
    fn catch(&mut self, syntax: &'static ast::Catch, thrown: &mut Vec<Type>) -> Catch {
        let parameter = &syntax.parameter;
        check_local_modifiers(parameter, &mut self.log);
        self.annotations().on_variable(parameter, Targets::PARAMETER);
        let (alternatives, kind) = match parameter.ty.kind {
            TypeRefKind::Union(alternatives) => (alternatives, LocalKind::MultiCatchParameter),
            _ => (std::slice::from_ref(parameter.ty), LocalKind::CatchParameter),
        };
        let mut types: Vec<(Type, &'static ast::TypeRef)> = Vec::new();
        for written in alternatives {
            let ty = match self.value_type(written) {
                ty @ (Type::Class(_) | Type::Error(_)) => {
                    self.rules().require_throwable(written, ty)
                }
                other => self.resolver().unexpected(written, "class", other),
            };
            let is_related =
                |other: Type| self.types.is_subtype(ty, other) || self.types.is_subtype(other, ty);
            if let Some(other) =
                types.iter().find(|it| !ty.is_error() && !it.0.is_error() && is_related(it.0))
            {
                let (narrow, wide) =
                    if self.types.is_subtype(ty, other.0) { (ty, other.0) } else { (other.0, ty) };
                self.error(written, StatementProblem::RelatedAlternatives(narrow, wide));
            }
            types.push((ty, written));
        }
        let all: TypeList = types.iter().map(|it| it.0).collect();
        let parameter = self.declare_local(parameter, self.types.lub(&all), kind);
        let is_below = |sub, sup| {
            self.types.is_proper(sub)
                && self.types.is_proper(sup)
                && self.types.is_subtype(sub, sup)
        };
        let mut caught: Vec<_> =
            thrown.extract_if(.., |ty| all.iter().any(|&it| is_below(*ty, it))).collect();
        caught.extend(all.iter().filter(|&&it| thrown.iter().any(|&ty| is_below(it, ty))));
        self.body.rethrown.push((parameter, caught));
        let body = self.block(&syntax.body);
        self.body.rethrown.pop_if(|it| it.0 == parameter);
        Catch { parameter, types, body, position: syntax.position }
    }
}
