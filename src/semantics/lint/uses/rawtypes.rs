//! `rawtypes`: a generic class that is written without its type arguments (JLS 4.8).

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::lookup::without_annotations;
use crate::model::symbols::{ClassType, Type, Wildcard};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{TypeRef, TypeRefKind, WildcardBound};

problems! {
    enum Concern {
        RawType(raw: Type, generic: Type) => "found raw type: {raw}"
            detail "missing type arguments for generic class {generic}"
            caption "no type arguments"
            note "the uses of a raw type are not checked"
            help "give the type arguments, with `?` for one that is unknown, or `<>` after `new`",
    }
}

/// What a type is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeRole {
    /// That of a variable or a result, a supertype, or an explicit type argument.
    Declared,
    Bound,
    /// After `new`.
    Created,
    /// In a cast or after `instanceof`. It may be raw, but its arguments may not.
    Tested,
    /// Before `::` or in a record pattern, where the same holds.
    Qualifier,
}

pub fn check(linter: &mut Linter, written: &TypeRef, ty: Type, role: TypeRole) {
    let may_be_raw = matches!(role, TypeRole::Tested | TypeRole::Qualifier);
    check_part(linter, written, ty, Level { may_be_raw, is_outermost: true });
}

#[derive(Clone, Copy)]
struct Level {
    may_be_raw: bool,
    is_outermost: bool,
}

fn check_part(linter: &mut Linter, written: &TypeRef, ty: Type, level: Level) {
    match (without_annotations(written).kind, ty) {
        (TypeRefKind::Array(inner), Type::Array(component)) => {
            check_part(linter, inner, *component, level)
        }
        (
            TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)),
            Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)),
        ) => check_part(linter, inner, *bound, Level { may_be_raw: false, ..level }),
        (TypeRefKind::Parameterized(_, arguments), Type::Class(class)) => {
            // It is the type of a class literal.
            let may_be_raw = level.is_outermost && class.class == linter.types.known.class;
            for (argument, &ty) in arguments.iter().zip(class.arguments) {
                check_part(linter, argument, ty, Level { may_be_raw, is_outermost: false });
            }
        }
        (TypeRefKind::Simple(_) | TypeRefKind::Qualified(..), Type::Class(class))
            if !level.may_be_raw =>
        {
            let position = match written.kind {
                TypeRefKind::Annotated([first, ..], _) => first.span.start,
                _ => written.position,
            };
            check_class(linter, Place { position, span: written.span }, class);
        }
        _ => {}
    }
}

pub fn check_class(linter: &mut Linter, place: Place, ty: &'static ClassType) {
    if ty.is_raw() {
        let concern = Concern::RawType(Type::Class(ty), Type::Class(ty.class.declared()));
        linter.warn(Lint::RawTypes, place, concern);
    }
}
