//! The conversions that the source leaves unsaid (JLS 5), and the casts that erasure needs.

use super::CodeLowerer;
use crate::backend::ir::{At, Expr, ExprKind, MemberRef, convert_constant, method_descriptor};
use crate::backend::javac_order::start::start_of;
use crate::backend::lower::context::Context;
use crate::model::lookup::Viewer;
use crate::model::symbols::{Type, is_erased_subtype};
use crate::model::types::parts;
use crate::semantics::typed;
use clinit_grammar::{Name, names};

/// Between primitive types.
pub fn convert(value: Expr, target: Type) -> Expr {
    let at = At(value.position);
    match value.kind {
        _ if value.ty == target => value,
        ExprKind::Constant(constant, classes) => {
            at.expr(ExprKind::Constant(convert_constant(constant, target), classes), target)
        }
        _ => at.expr(ExprKind::Convert(Box::new(value)), target),
    }
}

/// Where erasure has lost what the checker knew.
pub fn cast_if_needed(value: Expr, target: Type) -> Expr {
    let is_known = is_erased_subtype(value.ty, target) || target == Type::Null;
    if is_known { value } else { At(value.position).cast(value, target) }
}

impl<'a> CodeLowerer<'a, '_> {
    /// The value of `expr`, converted to the erasure of `target`.
    pub fn value_as(&mut self, expr: &'a typed::Expr, target: Type) -> Expr {
        let target = target.erasure();
        let value = match &expr.kind {
            typed::ExprKind::Cast(cast) if matches!(cast.target, Type::Intersection(_)) => {
                self.cast(cast, Some(target), At(expr.position))
            }
            _ => self.value(expr),
        };
        if value.ty != target && !is_erased_subtype(value.ty, target) {
            self.require_cast_to(target, At(expr.position));
        }
        self.cx.convert_source(value, expr, target)
    }

    /// The JVM would refuse a cast to a class that is not accessible.
    pub fn require_cast_to(&mut self, target: Type, at: At) {
        if let Type::Class(target) = target {
            let class = self.class.symbol;
            let viewer =
                Viewer { package: class.package, class: Some(class), selects_super: false };
            viewer.require_access(target.class, at.0.into(), &mut self.nest.log);
        }
    }

    /// The value of `expr`, with the erasure of its own type.
    pub fn typed_value(&mut self, expr: &'a typed::Expr) -> Expr {
        self.value_as(expr, expr.ty)
    }

    pub fn condition(&mut self, expr: &'a typed::Expr) -> Expr {
        self.value_as(expr, Type::Boolean)
    }

    /// The part of an intersection that is `wanted` is left for the caller to check.
    pub fn cast(&mut self, cast: &'a typed::TypeOperation, wanted: Option<Type>, at: At) -> Expr {
        let (operand, target) = (&cast.operand, cast.target.erasure());
        let mut value = self.value(operand);
        if target.is_primitive() != value.ty.is_primitive() {
            value = self.cx.convert_source(value, operand, target);
        } else if target.is_primitive() && value.constant().is_none() {
            value = convert(value, target);
        }
        // The block that saves the receiver of a method reference has the intersection's type.
        if let (typed::ExprKind::MethodReference(_), ExprKind::Let(_)) =
            (&operand.without_parentheses().kind, &value.kind)
        {
            return self.cx.annotate_operand(Expr { ty: target, ..value }, cast, true);
        }
        let others = parts(&cast.target)[1..].iter().map(|part| part.erasure());
        for part in others.filter(|&part| Some(part) != wanted) {
            value = cast_if_needed(value, part);
        }
        at.cast(self.cx.annotate_operand(value, cast, true), target)
    }
}

impl Context<'_> {
    /// Converts `value`, which `source` was lowered to.
    pub fn convert_source(&self, mut value: Expr, source: &typed::Expr, target: Type) -> Expr {
        let mut at = At(value.position);
        if value.ty.is_primitive() != target.is_primitive() {
            if target.is_primitive() {
                value = cast_if_needed(value, source.ty.erasure());
            }
            at = start_of(source, &value);
        }
        self.coerce(value, source.ty, target, at)
    }

    /// `source` is the type that the checker gave `value`.
    pub fn coerce(&self, value: Expr, source: Type, target: Type, at: At) -> Expr {
        match (value.ty.is_primitive(), target.is_primitive()) {
            _ if value.ty == target => value,
            (true, true) => convert(value, target),
            (true, false) => {
                let primitive = self.types.unboxed(target).unwrap_or(value.ty);
                self.box_value(convert(value, primitive), at)
            }
            (false, true) => {
                let primitive = self.types.unboxed(source).unwrap_or(target);
                let value = cast_if_needed(value, source.erasure());

                convert(self.unbox(value, primitive, at), target)
            }
            (false, false) => cast_if_needed(value, target),
        }
    }

    fn box_value(&self, value: Expr, at: At) -> Expr {
        let boxed = self.types.boxed(value.ty);
        let Some(class) = boxed.class() else { return value };
        let descriptor = method_descriptor([value.ty], boxed);
        at.call_static(MemberRef::method(class, names::VALUE_OF, descriptor), vec![value], boxed)
    }

    fn unbox(&self, value: Expr, primitive: Type, at: At) -> Expr {
        let boxed = self.types.boxed(primitive);
        let Some(class) = boxed.class() else { return value };
        let name = Name::new(&format!("{primitive}Value"));
        let method = MemberRef::method(class, name, method_descriptor([], primitive));
        let value = if value.ty == boxed { value } else { at.cast(value, boxed) };
        at.call(method, vec![value], primitive)
    }

    /// A value for a conditional or a switch. Those convert between primitive types themselves,
    /// straight to the type that their context wants, so this is only done here if it can round.
    pub fn as_branch(&self, value: Expr, source: &typed::Expr, ty: Type) -> Expr {
        let value = self.convert_source(value, source, ty);
        match value.kind {
            ExprKind::Convert(operand) if ty != Type::Float && ty != operand.ty => *operand,
            _ => value,
        }
    }
}
