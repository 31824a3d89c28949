//! Where a lowered expression starts. The line table puts the code that is added to an expression,
//! such as its boxing, on that line.
//!
//! It is the start in the source, unless the leftmost operand has been replaced, by the call of an
//! accessor for example. A replacement starts at its own position, and loses its parentheses.

use crate::backend::ir::{At, Expr, ExprKind, MemberRef};
use crate::model::symbols::{Field, FieldSyntax, Type};
use crate::semantics::typed::{self, ExprKind as Typed, Receiver};
use clinit_grammar::Position;
use clinit_grammar::ast::{BinaryOperator, TypeRef, TypeRefKind};

/// `value` is what `source` was lowered to.
pub fn start_of(mut source: &typed::Expr, mut value: &Expr) -> At {
    loop {
        value = unwrapped(value);
        if source.constant.is_some() && value.ty.is_primitive() == source.ty.is_primitive() {
            return At(source.span.start);
        }
        if let Typed::Parenthesized(inner) = &source.kind {
            if !loses_parentheses(inner.without_parentheses(), value) {
                return At(source.span.start);
            }
            source = inner;
        } else if let Some(operand) = remaining_operand(source, value) {
            source = operand;
        } else if let Some(operands) = leftmost_operands(source, value) {
            (source, value) = operands;
        } else if is_replaced(source, value) || matches!(value.kind, ExprKind::Cast(_)) {
            return At(value.position);
        } else {
            return At(kept_start(source, value));
        }
    }
}

/// The position of what has taken the place of `source` and of its parentheses, if anything has.
pub fn replaced_position(source: &typed::Expr, value: &Expr) -> Option<Position> {
    let value = unwrapped(value);
    if let Some(operand) = remaining_operand(source.without_parentheses(), value) {
        return replaced_position(operand, value).or(Some(operand.position));
    }
    let is_gone = match source.kind {
        Typed::Parenthesized(_) => loses_parentheses(source.without_parentheses(), value),
        _ => is_replaced(source, value),
    };
    is_gone.then_some(value.position)
}

/// What replaces an expression for the sake of its patterns stays within the parentheses.
fn loses_parentheses(source: &typed::Expr, value: &Expr) -> bool {
    let declares_bindings = match &source.kind {
        Typed::Matches(..) => true,
        Typed::Binary(_) | Typed::Conditional(_) => value.position == source.position,
        Typed::Switch(switch) => switch.is_enhanced,
        _ => false,
    };
    is_replaced(source, value) && !(declares_bindings && matches!(value.kind, ExprKind::Let(_)))
}

/// The place that javac has reached once it has lowered `source`.
pub fn start_of_last_operand(mut source: &typed::Expr) -> At {
    loop {
        source = match &source.kind {
            _ if source.constant.is_some() => return At(source.without_parentheses().position),
            Typed::Parenthesized(last)
            | Typed::Unary(_, last)
            | Typed::Increment(_, last)
            | Typed::Index(_, last)
            | Typed::Assign(_, last) => last,
            Typed::Binary(binary) | Typed::CompoundAssign(binary) => &binary.right,
            Typed::Conditional(conditional) => &conditional.otherwise,
            Typed::Cast(cast) => &cast.operand,
            _ => return At(source.span.start),
        };
    }
}

/// Without the nodes that javac has no position for.
fn unwrapped(mut value: &Expr) -> &Expr {
    loop {
        value = match &value.kind {
            ExprKind::Convert(operand) => operand,
            ExprKind::Annotated(annotated) => &annotated.value,
            _ => return value,
        };
    }
}

fn is_replaced(source: &typed::Expr, value: &Expr) -> bool {
    match (&source.kind, &value.kind) {
        _ if value.ty.is_primitive() != source.ty.is_primitive() => true,
        _ if remaining_operand(source, value).is_some() => true,
        (_, ExprKind::Cast(_)) | (Typed::Call(_), _) | (Typed::Cast(_), ExprKind::Let(_)) => false,
        (Typed::Conditional(_), lowered) => !matches!(lowered, ExprKind::Conditional(_)),
        (Typed::Binary(binary), lowered) if is_short_circuit(binary.operator) => {
            !matches!(lowered, ExprKind::Binary(..)) || value.position != source.position
        }
        (Typed::CompoundAssign(_) | Typed::Increment(..), ExprKind::Assign(..)) => true,
        (Typed::QualifiedThis(_), _) | (Typed::Local(_), ExprKind::Field(..)) => true,
        (Typed::Field(_, Receiver::Implicit(_)), ExprKind::Field(object, _)) => {
            !matches!(object.kind, ExprKind::This)
        }
        (_, lowered) => matches!(lowered, ExprKind::Let(_) | ExprKind::Invoke(..)),
    }
}

/// All that a constant condition has left of `source`.
fn remaining_operand<'a>(source: &'a typed::Expr, value: &Expr) -> Option<&'a typed::Expr> {
    let operands = match &source.kind {
        _ if value.ty.is_primitive() != source.ty.is_primitive() => return None,
        Typed::Binary(binary) if is_short_circuit(binary.operator) && source.constant.is_some() => {
            let is_or = binary.operator == BinaryOperator::ConditionalOr;
            let is_decided = binary.left.constant?.as_boolean()? == is_or;
            return Some(if is_decided { &binary.left } else { &binary.right });
        }
        Typed::Conditional(conditional) => [&conditional.then, &conditional.otherwise],
        Typed::Binary(binary) if is_short_circuit(binary.operator) => [&binary.left, &binary.right],
        _ => return None,
    };
    operands
        .into_iter()
        .find(|operand| (operand.span.start..operand.span.end).contains(&value.position))
}

fn is_short_circuit(operator: BinaryOperator) -> bool {
    matches!(operator, BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr)
}

fn is_accessor(method: MemberRef) -> bool {
    method.name.as_str().starts_with("access$")
}

fn kept_start(source: &typed::Expr, value: &Expr) -> Position {
    match (&source.kind, &value.kind) {
        (Typed::Call(call), ExprKind::Invoke(_, method, _)) if is_accessor(*method) => {
            call.name_position
        }
        _ => source.span.start,
    }
}

/// The operand that both trees begin with.
fn leftmost_operands<'a, 'b>(
    source: &'a typed::Expr,
    value: &'b Expr,
) -> Option<(&'a typed::Expr, &'b Expr)> {
    if value.ty.is_primitive() != source.ty.is_primitive() {
        return None;
    }
    Some(match (&source.kind, &value.kind) {
        (Typed::Call(call), lowered) => match (&call.receiver, lowered) {
            (_, ExprKind::Invoke(_, method, _)) if is_accessor(*method) => return None,
            (Receiver::Value(object), ExprKind::Invoke(_, _, all)) => (object, all.first()?),
            (Receiver::Value(object), ExprKind::After(first, _)) => (object, first),
            _ => return None,
        },
        (
            Typed::Field(_, Receiver::Value(object)),
            ExprKind::Field(first, _) | ExprKind::After(first, _),
        )
        | (Typed::ArrayLength(object), ExprKind::ArrayLength(first))
        | (Typed::Index(object, _), ExprKind::Element(first, _))
        | (Typed::Assign(object, _), ExprKind::Assign(first, _)) => (object, first),
        (Typed::Increment(operator, target), ExprKind::Increment(_, first))
            if !operator.is_prefix() =>
        {
            (target, first)
        }
        (Typed::Binary(binary), ExprKind::Binary(_, first, _))
        | (Typed::CompoundAssign(binary), ExprKind::Append(first, _)) => (&binary.left, first),
        (Typed::CompoundAssign(binary), ExprKind::CompoundAssign(lowered)) => {
            (&binary.left, &lowered.target)
        }
        (Typed::Conditional(written), ExprKind::Conditional(lowered)) => {
            (&written.condition, &lowered.condition)
        }
        (Typed::InstanceOf(test), ExprKind::InstanceOf(first, _)) => (&test.operand, first),
        _ => return None,
    })
}

/// Where the assignment of a field's initializer is: at the name of a static field, and otherwise at
/// the start of its declaration.
pub fn start_of_field(field: &Field) -> At {
    At(match field.syntax {
        FieldSyntax::Variable(syntax) if field.flags.is_static() => syntax.name.span.start,
        FieldSyntax::Variable(syntax) if syntax.ty.span.start == syntax.span.start => {
            start_of_type(syntax.ty, field.ty)
        }
        FieldSyntax::Variable(syntax) | FieldSyntax::Component(syntax) => syntax.span.start,
        FieldSyntax::EnumConstant(syntax) => syntax.span.start,
        FieldSyntax::None => 0,
    })
}

/// A name that is qualified by a class, with no package before that, is replaced at its last dot.
fn start_of_type(syntax: &TypeRef, ty: Type) -> Position {
    match (syntax.kind, ty) {
        (TypeRefKind::Array(inner), Type::Array(component)) => start_of_type(inner, *component),
        (TypeRefKind::Parameterized(name, _), _) => start_of_type(name, ty),
        (TypeRefKind::Qualified(..), Type::Class(ty))
            if count_names(syntax) <= ty.class.enclosing_classes().count() =>
        {
            syntax.position
        }
        _ => syntax.span.start,
    }
}

fn count_names(syntax: &TypeRef) -> usize {
    match syntax.kind {
        TypeRefKind::Qualified(qualifier, _) => count_names(qualifier) + 1,
        TypeRefKind::Parameterized(name, _) | TypeRefKind::Annotated(_, name) => count_names(name),
        _ => 1,
    }
}
