//! `cast`: a cast to the type that its operand has already.

use crate::base::diagnostic::{Lint, problems};
use crate::model::symbols::Type;
use crate::model::types::Types;
use crate::semantics::lint::Linter;
use crate::semantics::typed::{Expr, ExprKind, TypeOperation};
use clinit_grammar::ast::{TypeRef, TypeRefKind, WildcardBound};

problems! {
    enum Concern {
        RedundantCast(ty: Type) => "redundant cast to {ty}"
            caption "the operand has this type already"
            note "the cast changes nothing, and hides it if the operand's type changes"
            help "remove the cast",
    }
}

fn is_annotated(written: &TypeRef) -> bool {
    match written.kind {
        TypeRefKind::Annotated(..) => true,
        TypeRefKind::Qualified(part, _)
        | TypeRefKind::Array(part)
        | TypeRefKind::Wildcard(WildcardBound::Extends(part) | WildcardBound::Super(part)) => {
            is_annotated(part)
        }
        TypeRefKind::Parameterized(name, parts) => {
            is_annotated(name) || parts.iter().any(is_annotated)
        }
        TypeRefKind::Intersection(parts) => parts.iter().any(is_annotated),
        _ => false,
    }
}

/// `None` if the operand takes its type from the cast.
fn own_type(types: &Types, operand: &Expr) -> Option<Type> {
    match &operand.without_parentheses().kind {
        ExprKind::Lambda(_) | ExprKind::MethodReference(_) => None,
        ExprKind::Call(call) if call.invocation.method.is_polymorphic_call() => None,
        // javac captures neither of these.
        ExprKind::Conditional(parts)
            if operand.ty.is_reference()
                && ![parts.then.ty, parts.otherwise.ty].contains(&operand.ty) =>
        {
            Some(types.lub(&[parts.then.ty, parts.otherwise.ty].map(|ty| types.boxed(ty))))
        }
        ExprKind::Index(array, _) => array.ty.component().or(Some(operand.ty)),
        _ => Some(operand.ty),
    }
}

pub fn check(linter: &mut Linter, cast: &Expr, operation: &TypeOperation) {
    let target = operation.target;
    let is_same = |ty: Type| !ty.is_error() && linter.types.is_same(ty, target);

    if !target.is_error()
        && own_type(linter.types, &operation.operand).is_some_and(is_same)
        && !is_annotated(operation.syntax)
    {
        linter.warn(Lint::Cast, cast, Concern::RedundantCast(target));
    }
}
