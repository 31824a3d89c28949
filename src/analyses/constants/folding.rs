//! From source: how a constant was folded, and why another field is none.

use crate::analyses::sources::SourceClass;
use crate::analyses::text::{brief, literal};
use crate::base::constant::Constant;
use crate::model::constant_folding::fold_in_steps;
use clinit_grammar::Span;
use clinit_grammar::ast::{BinaryOperator, Expr, ExprKind};

/// The initializer as written, then with the constants in it replaced, then its value.
pub(super) fn steps(source: SourceClass, initializer: &Expr, value: Constant) -> Vec<String> {
    let (mut replaced, mut copied) = (String::new(), initializer.span.start);
    for (name, value) in fold_in_steps(source.scope, initializer).1 {
        replaced += &format!("{}{}", source.text(Span::new(copied, name.start)), literal(value));
        copied = name.end;
    }
    replaced += source.text(Span::new(copied, initializer.span.end));
    let mut steps =
        Vec::from([source.text(initializer.span), &replaced, &literal(value)].map(brief));
    steps.dedup();
    steps
}

/// Why an initializer was not folded.
pub(super) fn obstacle(source: SourceClass, initializer: &Expr) -> String {
    if let Err((part, obstacle)) = fold_in_steps(source.scope, initializer).0 {
        return format!("`{}` {obstacle}", brief(source.text(part)));
    }
    let text = brief(source.text(initializer.span));
    match initializer.without_parentheses().kind {
        ExprKind::Binary(BinaryOperator::Divide | BinaryOperator::Remainder, ..) => {
            format!("`{text}` divides by zero")
        }
        _ => {
            format!("`{text}` divides by zero, or has a `long >>> long`, which javac does not fold")
        }
    }
}
