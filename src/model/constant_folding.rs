//! Constant expressions (JLS 15.29) and constant variables (JLS 4.12.4).
//!
//! This is the one walk over a constant expression. It serves fields, which are folded on demand
//! and in any order, annotations, and `clinit constants`. It only evaluates: what is wrong is no
//! constant here, and `check` reports it. As `check` types an expression, it takes each step with
//! the same operators, those of `base::constant`.

use crate::base::constant::Constant;
use crate::base::diagnostic::wordings;
use crate::model::lookup::{
    Qualifier, Scope, TypeResolver, VariableName, find_field, without_annotations,
};
use crate::model::symbols::{Field, FieldSyntax, Type};
use crate::model::types::{Types, is_representable, promote_both};
use clinit_grammar::Span;
use clinit_grammar::ast::{Conditional, Expr, ExprKind, TypeRef, TypeRefKind};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

wordings! {
    /// Why a part of an expression keeps it from being constant.
    pub enum Obstacle {
        Null => "is not a constant",
        Variable => "is not a constant variable",
        Cast => "casts to a type that is neither primitive nor String",
        Creation => "creates an object",
        Call => "calls a method",
        ArrayAccess => "reads an array",
        Assignment => "assigns",
        Other => "is computed at run time",
    }
}

/// The value, or the first obstacle. Constants alone may still have no value, as in `1 / 0`.
pub type Folded = Result<Option<Constant>, (Span, Obstacle)>;

/// Each name of a constant variable, with the value that took its place.
pub type Substitutions = Vec<(Span, Constant)>;

thread_local! {
    /// Meeting one of these again means a cycle, and then no field on it is a constant.
    static IN_PROGRESS: RefCell<FxHashSet<&'static Field>> = RefCell::default();
}

/// `scope` is that of the class's body.
pub fn field_value(scope: &'static Scope, field: &'static Field) -> Option<Constant> {
    let FieldSyntax::Variable(syntax) = field.syntax else { return None };
    let initializer = syntax.initializer?;
    if !IN_PROGRESS.with_borrow_mut(|fields| fields.insert(field)) {
        return None;
    }
    let types = Types::new(scope.file.symbols);
    let value = evaluate_constant(&types, scope.with_static(field.flags.is_static()), initializer)
        .and_then(|value| types.convert_constant(value, field.ty));
    IN_PROGRESS.with_borrow_mut(|fields| fields.remove(field));
    *field.value.get_or_init(|| value)
}

pub fn evaluate_constant(types: &Types, scope: &'static Scope, expr: &Expr) -> Option<Constant> {
    Evaluator { types, scope, steps: None }.evaluate(expr).ok()?
}

/// Evaluates, and records how.
pub fn fold_in_steps(scope: &'static Scope, expr: &Expr) -> (Folded, Substitutions) {
    let types = &Types::new(scope.file.symbols);
    let mut evaluator = Evaluator { types, scope, steps: Some(Vec::new()) };
    (evaluator.evaluate(expr), evaluator.steps.unwrap_or_default())
}

/// Whether it could be constant, if each name in it were that of a constant variable.
pub fn has_constant_form(expr: &Expr) -> bool {
    use ExprKind::*;
    match expr.kind {
        Literal(_) | Name(_) => true,
        Select(inner, _) | Parenthesized(inner) | Unary(_, inner) | Cast(_, inner) => {
            has_constant_form(inner)
        }
        Binary(_, left, right) => has_constant_form(right) && has_constant_form(left),
        Conditional(parts) => {
            [&parts.condition, &parts.then, &parts.otherwise].into_iter().all(has_constant_form)
        }
        _ => false,
    }
}

/// The variable that a simple name or a `TypeName.Identifier` stands for.
pub fn named_variable(types: &Types, scope: &'static Scope, name: &Expr) -> Option<VariableName> {
    match name.kind {
        ExprKind::Name(name) => scope.find_variable(types, name).ok(),
        ExprKind::Select(outer, name) => {
            let class = qualifier(types, scope, outer)?.class()?;
            let field = find_field(types, scope.viewer(), class.erasure(), name.name).ok()?;
            field.flags.is_static().then_some(VariableName::Imported(field, class))
        }
        _ => None,
    }
}

/// `None` if the name stands for a variable (JLS 6.5.2).
fn qualifier(types: &Types, scope: &'static Scope, name: &Expr) -> Option<Qualifier> {
    match name.kind {
        ExprKind::Name(name) if scope.find_variable(types, name).is_ok() => None,
        ExprKind::Name(name) => Some(Qualifier::of_name(scope, name)),
        ExprKind::Select(outer, name) => match qualifier(types, scope, outer)? {
            Qualifier::Type(ty) if find_field(types, scope.viewer(), ty, name.name).is_ok() => None,
            outer => outer.select(scope.viewer(), name.name).ok(),
        },
        _ => None,
    }
}

struct Evaluator<'a> {
    types: &'a Types,
    scope: &'static Scope,
    steps: Option<Substitutions>,
}

impl Evaluator<'_> {
    fn evaluate(&mut self, expr: &Expr) -> Folded {
        let stop = |obstacle| (expr.span, obstacle);
        Ok(match expr.kind {
            ExprKind::Literal(literal) => {
                Some(Constant::from_literal(literal).ok_or(stop(Obstacle::Null))?)
            }
            ExprKind::Name(_) | ExprKind::Select(..) => {
                Some(self.variable(expr).ok_or(stop(Obstacle::Variable))?)
            }
            ExprKind::Parenthesized(inner) => self.evaluate(inner)?,
            ExprKind::Unary(operator, operand) => {
                self.evaluate(operand)?.and_then(|value| value.unary(operator))
            }
            ExprKind::Binary(operator, left, right) => {
                let operands = self.evaluate(left)?.zip(self.evaluate(right)?);
                operands.and_then(|(left, right)| left.binary(operator, right))
            }
            ExprKind::Conditional(Conditional { condition, then, otherwise }) => {
                let condition = self.evaluate(condition)?.and_then(Constant::as_boolean);
                let operands = self.evaluate(then)?.zip(self.evaluate(otherwise)?);
                condition.zip(operands).and_then(|(holds, both)| self.choose(holds, both))
            }
            ExprKind::Cast(target, operand) => {
                let ty = self.cast_type(target).ok_or(stop(Obstacle::Cast))?;
                self.evaluate(operand)?.and_then(|value| self.types.convert_constant(value, ty))
            }
            ExprKind::New(_) | ExprKind::NewArray(_) => Err(stop(Obstacle::Creation))?,
            ExprKind::Call(_) => Err(stop(Obstacle::Call))?,
            ExprKind::Index(..) => Err(stop(Obstacle::ArrayAccess))?,
            ExprKind::Assign(..) | ExprKind::CompoundAssign(..) | ExprKind::Increment(..) => {
                Err(stop(Obstacle::Assignment))?
            }
            _ => Err(stop(Obstacle::Other))?,
        })
    }

    fn variable(&mut self, name: &Expr) -> Option<Constant> {
        let value = match named_variable(self.types, self.scope, name)? {
            VariableName::Local(_, constant) => constant?,
            VariableName::Member(field, _) | VariableName::Imported(field, _) => {
                field.constant()?
            }
        };
        self.steps.iter_mut().for_each(|steps| steps.push((name.span, value)));
        Some(value)
    }

    /// `None` unless it is primitive or `String`.
    fn cast_type(&self, target: &TypeRef) -> Option<Type> {
        if let TypeRefKind::Primitive(primitive) = without_annotations(target).kind {
            return Some(primitive.into());
        }
        let ty = TypeResolver::class_of(self.scope, target)?.erasure();
        self.types.is_string(ty).then_some(ty)
    }

    /// One operand of a conditional, in the type that JLS 15.25 gives the whole.
    fn choose(&self, condition: bool, (then, otherwise): (Constant, Constant)) -> Option<Constant> {
        let [first, second] = [then, otherwise].map(|value| self.types.type_of_constant(value));
        let fits = |value, ty| matches!(value, Constant::Int(value) if is_representable(value, ty));
        let ty = match (first, second) {
            _ if first == second || fits(otherwise, first) => first,
            _ if fits(then, second) => second,
            (Type::Byte, Type::Short) | (Type::Short, Type::Byte) => Type::Short,
            _ if first.is_numeric() && second.is_numeric() => promote_both(first, second),
            _ => return None,
        };
        self.types.convert_constant(if condition { then } else { otherwise }, ty)
    }
}
