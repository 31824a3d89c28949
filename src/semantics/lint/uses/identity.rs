//! `identity`: an instance of a value-based class where the identity of an object matters.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::declare::SourceClass;
use crate::model::library;
use crate::model::lookup::TypeResolver;
use crate::model::symbols::{Class, ClassType, Flags, Nesting, Symbol, Type};
use crate::semantics::lint::Linter;
use crate::semantics::typed::{Expr, Invocation};
use clinit_grammar::Span;

problems! {
    enum Concern {
        LockOnValue(ty: Type) => "attempt to synchronize on an instance of a value-based class"
            caption "the lock is of type {ty}"
            note "equal instances may or may not be one object, and a later release may refuse to lock them"
            help "lock a `new Object()` that is kept for the purpose",
        IdentityOfValue(ty: Type) =>
            "use of a value-based class with an operation that expects reliable identity"
            caption "{ty} is value-based"
            note "equal instances may or may not be one object, and may never be collected"
            help "use an object that has an identity of its own",
    }
}

/// A larger type has too many parts to look at each.
const LARGEST_TYPE: u32 = 1000;

#[inline]
fn is_value_based(ty: Type) -> bool {
    ty.class().is_some_and(|class| Symbol::Class(class).has_jdk_mark(Flags::VALUE_BASED))
}

fn is_identity_mark(annotation: &'static Class) -> bool {
    let name = annotation.binary_name().as_str();
    // `ct.sym` adds to the name.
    name.trim_end_matches("+Annotation") == "jdk/internal/RequiresIdentity"
}

/// Only such a class can name the annotation.
fn may_require_identity(class: &'static Class) -> bool {
    class.package.name.as_str().starts_with("java.")
}

fn requires_identity(class: &'static Class, index: usize) -> bool {
    let Some(source) = SourceClass::of(class) else {
        return library::type_parameter_annotations(class, index).into_iter().any(is_identity_mark);
    };
    let parameter = source.syntax.type_parameters.get(index);
    let written = parameter.iter().flat_map(|parameter| parameter.annotations);
    written
        .filter_map(|annotation| TypeResolver::class_of(source.header_scope, annotation.name))
        .any(is_identity_mark)
}

/// A type argument, at any depth, that is value-based and must not be.
fn misused_argument(ty: &ClassType) -> Option<Type> {
    ty.arguments.iter().enumerate().find_map(|(index, &argument)| match argument {
        _ if is_value_based(argument)
            && may_require_identity(ty.class)
            && requires_identity(ty.class, index) =>
        {
            Some(argument)
        }
        Type::Class(nested) => misused_argument(nested),
        _ => None,
    })
}

#[inline]
pub fn check_type(linter: &mut Linter, place: Place, ty: Type) {
    if let Type::Class(class) = ty
        && (2..LARGEST_TYPE).contains(&class.size())
        && let Some(argument) = misused_argument(class)
    {
        linter.warn(Lint::Identity, place, Concern::IdentityOfValue(argument));
    }
}

pub fn check_creation(linter: &mut Linter, place: Place, ty: Type) {
    let anonymous = ty.class().filter(|class| class.outline().nesting == Nesting::Anonymous);
    let Some(class) = anonymous else { return check_type(linter, place, ty) };
    // javac warns for the expression and for the class.
    for supertype in class.direct_supertypes().flat_map(|supertype| [supertype; 2]) {
        check_type(linter, place, Type::Class(supertype));
    }
}

#[inline]
pub fn check_arguments(linter: &mut Linter, Invocation { method, arguments, .. }: &Invocation) {
    for (index, argument) in arguments.iter().enumerate() {
        if is_value_based(argument.ty)
            && may_require_identity(method.owner)
            && let Some(annotations) = method.parameter_annotations().get(index)
            && annotations.iter().any(|annotation| is_identity_mark(annotation.class))
        {
            linter.warn(Lint::Identity, argument, Concern::IdentityOfValue(argument.ty));
        }
    }
}

pub fn check_lock(linter: &mut Linter, statement: Span, lock: &Expr) {
    if is_value_based(lock.ty) {
        let head = Span::new(statement.start, lock.span.end);
        linter.warn(Lint::Identity, head, Concern::LockOnValue(lock.ty));
    }
}
