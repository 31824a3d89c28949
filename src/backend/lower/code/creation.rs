//! Calls of constructors, with the arguments that the source does not show.

use super::CodeLowerer;
use crate::backend::ir::{At, Dispatch, Expr, ExprKind, MemberRef, method_descriptor};
use crate::model::symbols::{Method, Type};
use crate::semantics::typed;
use clinit_grammar::ast::TypeRefKind;
use clinit_grammar::names;

impl<'a> CodeLowerer<'a, '_> {
    /// `leading` has the name and the ordinal of an enum constant.
    pub fn new_object(
        &mut self,
        new: &'a typed::New,
        expr: &typed::Expr,
        mut leading: Vec<Expr>,
    ) -> Expr {
        let (at, constructor) = (At(expr.position), new.invocation.method);
        if let Some(body) = &new.body {
            let class = new.syntax.map(|syntax| syntax.class.kind);
            let has_diamond = matches!(class, Some(TypeRefKind::Parameterized(_, [])));
            self.lay_out(body, !has_diamond && !body.symbol.supertypes().interfaces.is_empty());
        }
        let mut arguments = self.arguments(&new.invocation, at);
        if new.outer.is_none() || new.body.is_some() {
            leading.extend(self.implicit_outer(constructor.owner, at));
        }
        leading.extend(new.outer.as_ref().map(|outer| match new.body {
            Some(_) => checked_unless_this(self.typed_value(outer), outer),
            None => self.explicit_outer(outer),
        }));
        arguments.splice(..0, leading);
        let reference = self.complete_arguments(constructor, &mut arguments, at);
        if let Some(body) = &new.body {
            self.local_class(body, new.syntax.map(|syntax| syntax.class));
        }
        at.expr(ExprKind::New(reference, arguments), constructor.owner.erasure())
    }

    pub fn constructor_call(
        &mut self,
        call: &'a typed::ConstructorCall,
        expr: &typed::Expr,
    ) -> Expr {
        let (at, constructor) = (At(expr.position), call.invocation.method);
        let mut leading = vec![self.class.this(at)];
        let is_enum = constructor.owner == self.cx.types.known.enum_class;
        let mut arguments = if is_enum { Vec::new() } else { self.arguments(&call.invocation, at) };
        let hidden = self.constructor.and_then(|state| state.name_and_ordinal);
        leading.extend(hidden.iter().flatten().map(|parameter| at.parameter(parameter)));
        leading.extend(match &call.outer {
            Some(outer) => Some(self.explicit_outer(outer)),
            None => self.implicit_outer(constructor.owner, at),
        });
        arguments.splice(..0, leading);
        let reference = self.complete_arguments(constructor, &mut arguments, at);
        if let Some(state) = &mut self.constructor {
            state.is_early = false;
        }
        at.expr(ExprKind::Invoke(Dispatch::Special, reference, arguments), Type::Void)
    }

    /// Adds the arguments that follow the declared ones, and returns the constructor to call.
    pub fn complete_arguments(
        &mut self,
        constructor: &'static Method,
        arguments: &mut Vec<Expr>,
        at: At,
    ) -> MemberRef {
        self.nest.layouts.lay_out_member(constructor.owner);
        for capture in self.nest.layouts.of(constructor.owner).captures {
            arguments.push(self.captured_argument(capture.variable, at));
        }
        let tag = self.nest.constructor_tag(constructor, self.class.symbol);
        arguments.extend(tag.map(|_| at.null()));
        let types = self.nest.layouts.constructor_parameters(constructor).into_iter().chain(tag);
        MemberRef::method(constructor.owner, names::INIT, method_descriptor(types, Type::Void))
    }

    /// An enclosing instance that the source names.
    fn explicit_outer(&mut self, outer: &'a typed::Expr) -> Expr {
        let value = self.typed_value(outer);
        let value = checked_for_null(value, outer);
        self.nest.stale.note_null_check(&value);
        value
    }
}

/// Checks `value` for `null`, unless its source shows that it is not.
pub fn checked_for_null(value: Expr, source: &typed::Expr) -> Expr {
    match source.kind {
        typed::ExprKind::New(_) => value,
        typed::ExprKind::This | typed::ExprKind::QualifiedThis(_)
            if matches!(value.kind, ExprKind::This) =>
        {
            value
        }
        _ if source.constant.is_some() => value,
        _ => At(source.position).null_check(value),
    }
}

/// Where the value goes into a temporary or an anonymous class, `C.this` is not checked either.
pub fn checked_unless_this(value: Expr, source: &typed::Expr) -> Expr {
    match source.kind {
        typed::ExprKind::QualifiedThis(_) => value,
        _ => checked_for_null(value, source),
    }
}
