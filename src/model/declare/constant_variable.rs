//! The values of constant fields (JLS 4.12.4), found on demand and in any order.
//!
//! This only evaluates. An initializer that is wrong is no constant here, and `check` reports it.

use super::SourceClass;
use crate::base::constant::Constant;
use crate::model::lookup::{
    Qualifier, Scope, TypeResolver, VariableName, find_field, without_annotations,
};
use crate::model::symbols::{Field, FieldSyntax, Type};
use crate::model::types::{Types, is_representable, promote_both};
use clinit_grammar::ast::{Expr, ExprKind, TypeRefKind};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

thread_local! {
    /// Meeting one of these again means a cycle, and then no field on it is a constant.
    static IN_PROGRESS: RefCell<FxHashSet<&'static Field>> = RefCell::default();
}

/// `condition ? then : otherwise`, in the type that JLS 15.25 gives it.
fn conditional_constant(
    types: &Types,
    condition: bool,
    then: Constant,
    otherwise: Constant,
) -> Option<Constant> {
    let (first, second) = (types.type_of_constant(then), types.type_of_constant(otherwise));
    let fits = |value, ty| matches!(value, Constant::Int(value) if is_representable(value, ty));
    let ty = match (first, second) {
        _ if first == second || fits(otherwise, first) => first,
        _ if fits(then, second) => second,
        (Type::Byte, Type::Short) | (Type::Short, Type::Byte) => Type::Short,
        _ if first.is_numeric() && second.is_numeric() => promote_both(first, second),
        _ => return None,
    };
    types.convert_constant(if condition { then } else { otherwise }, ty)
}

impl SourceClass {
    pub(super) fn evaluate_field(&self, field: &'static Field) -> Option<Constant> {
        let FieldSyntax::Variable(syntax) = field.syntax else { return None };
        if !IN_PROGRESS.with_borrow_mut(|fields| fields.insert(field)) {
            return None;
        }
        let types = Types::new(self.class.package.symbols);
        let scope = self.body_scope.with_static(field.flags.is_static());
        let value = syntax
            .initializer
            .and_then(|initializer| evaluate_constant(&types, scope, initializer))
            .and_then(|value| types.convert_constant(value, field.ty));
        IN_PROGRESS.with_borrow_mut(|fields| fields.remove(field));
        *field.value.get_or_init(|| value)
    }
}

/// The value of a constant expression that has not been checked.
pub fn evaluate_constant(types: &Types, scope: &'static Scope, expr: &Expr) -> Option<Constant> {
    Evaluator { types, scope }.evaluate(expr)
}

struct Evaluator<'a> {
    types: &'a Types,
    scope: &'static Scope,
}

impl Evaluator<'_> {
    /// JLS 15.29
    fn evaluate(&self, expr: &Expr) -> Option<Constant> {
        match expr.kind {
            ExprKind::Literal(literal) => Constant::from_literal(literal),
            ExprKind::Parenthesized(inner) => self.evaluate(inner),
            ExprKind::Unary(operator, operand) => self.evaluate(operand)?.unary(operator),
            ExprKind::Binary(operator, left, right) => {
                self.evaluate(left)?.binary(operator, self.evaluate(right)?)
            }
            ExprKind::Conditional(it) => {
                let condition = self.evaluate(&it.condition)?.as_boolean()?;
                let (then, otherwise) = (self.evaluate(&it.then)?, self.evaluate(&it.otherwise)?);
                conditional_constant(self.types, condition, then, otherwise)
            }
            ExprKind::Cast(target, operand) => {
                let ty = match without_annotations(target).kind {
                    TypeRefKind::Primitive(primitive) => primitive.into(),
                    _ => TypeResolver::class_of(self.scope, target)?.erasure(),
                };
                self.types.convert_constant(self.evaluate(operand)?, ty)
            }
            ExprKind::Name(name) => match self.scope.find_variable(self.types, name).ok()? {
                VariableName::Local(_, constant) => constant,
                VariableName::Field(field, _) => field.constant(),
            },
            ExprKind::Select(qualifier, name) => {
                let site = self.qualifier(qualifier)?.class()?.erasure();
                let field = find_field(self.types, self.scope.viewer(), site, name.name).ok()?;
                if field.flags.is_static() { field.constant() } else { None }
            }
            _ => None,
        }
    }

    /// `None` if the name stands for a variable (JLS 6.5.2).
    fn qualifier(&self, expr: &Expr) -> Option<Qualifier> {
        let viewer = self.scope.viewer();
        match expr.kind {
            ExprKind::Name(name) if self.scope.find_variable(self.types, name).is_ok() => None,
            ExprKind::Name(name) => Some(Qualifier::of_name(self.scope, name)),
            ExprKind::Select(outer, name) => match self.qualifier(outer)? {
                Qualifier::Type(ty) if find_field(self.types, viewer, ty, name.name).is_ok() => {
                    None
                }
                outer => outer.select(viewer, name.name).ok(),
            },
            _ => None,
        }
    }
}
