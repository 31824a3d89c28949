//! From source: how a constant was folded, and why another field is none (JLS 15.29).

use crate::analyses::sources::{SourceClass, Sources};
use crate::analyses::text::{brief, literal};
use crate::base::constant::Constant;
use clinit_grammar::ast::{BinaryOperator, Expr, ExprKind, Literal, TypeRefKind};

/// The initializer as written, then with the constants in it replaced, then its value.
pub(super) fn steps(
    sources: &Sources,
    source: SourceClass,
    initializer: &Expr,
    value: Constant,
) -> Vec<String> {
    let (mut replaced, mut copied) = (String::new(), initializer.span.start as usize);
    for read in sources.reads_in(source.file, initializer.span) {
        if let (Some(before), Some(value)) =
            (source.file.text.get(copied..read.span.start as usize), read.field.constant())
        {
            replaced += &format!("{before}{}", literal(value));
            copied = read.span.end as usize;
        }
    }
    replaced += source.file.text.get(copied..initializer.span.end as usize).unwrap_or_default();
    let mut steps =
        Vec::from([source.text(initializer.span), &replaced, &literal(value)].map(brief));
    steps.dedup();
    steps
}

/// The first part of an expression that a constant expression may not have.
pub(super) fn obstacle(sources: &Sources, source: SourceClass, expr: &Expr) -> Option<String> {
    let within = |parts: &[&Expr]| parts.iter().find_map(|part| obstacle(sources, source, part));
    let what = match expr.kind {
        ExprKind::Literal(Literal::Null) => "is not a constant",
        ExprKind::Literal(_) => return None,
        ExprKind::Name(_) | ExprKind::Select(..) => {
            if sources.reads_in(source.file, expr.span).any(|read| read.span == expr.span) {
                return None;
            }
            "is not a constant variable"
        }
        ExprKind::Parenthesized(inner) | ExprKind::Unary(_, inner) => return within(&[inner]),
        ExprKind::Binary(_, left, right) => return within(&[left, right]),
        ExprKind::Conditional(parts) => {
            return within(&[&parts.condition, &parts.then, &parts.otherwise]);
        }
        ExprKind::Cast(ty, operand) => {
            if matches!(ty.kind, TypeRefKind::Primitive(_))
                || source.text(ty.span).ends_with("String")
            {
                return within(&[operand]);
            }
            "casts to a type that is neither primitive nor String"
        }
        ExprKind::New(_) | ExprKind::NewArray(_) => "creates an object",
        ExprKind::Call(_) => "calls a method",
        ExprKind::Index(..) => "reads an array",
        ExprKind::Assign(..) | ExprKind::CompoundAssign(..) | ExprKind::Increment(..) => "assigns",
        _ => "is computed at run time",
    };
    Some(format!("`{}` {what}", brief(source.text(expr.span))))
}

/// Why an expression of nothing but constants was not folded.
pub(super) fn unfolded(source: SourceClass, expr: &Expr) -> String {
    let text = brief(source.text(expr.span));
    match expr.without_parentheses().kind {
        ExprKind::Binary(BinaryOperator::Divide | BinaryOperator::Remainder, ..) => {
            format!("`{text}` divides by zero")
        }
        _ => {
            format!("`{text}` divides by zero, or has a `long >>> long`, which javac does not fold")
        }
    }
}
