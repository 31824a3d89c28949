//! `unchecked`: operations that can pollute the heap (JLS 4.12.2).

use crate::base::diagnostic::{Lint::Unchecked, Place, Turn, problems};

use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, Field, Flags, Method, Symbol, Type};
use crate::model::types::{Signature, Types, is_reifiable};
use crate::semantics::lint::Linter;
use crate::semantics::lint::declarations::overrides::Overriding;
use crate::semantics::typed::{Expr, ExprKind, Invocation};
use clinit_grammar::Name;

problems! {
    enum Concern {
        UncheckedConversion(found: Type, required: Type) => "unchecked conversion"
            detail "required: {required}" detail "found:    {found}"
            caption "this has a raw type"
            note "nothing checks its type arguments, so a later use may throw ClassCastException"
            help "give the value's declaration its type arguments",
        UncheckedCast(found: Type, required: Type) => "unchecked cast"
            detail "required: {required}" detail "found:    {found}"
            caption "cast to {required}"
            note "the JVM checks only the erasure, so a later use may throw ClassCastException"
            help "cast to a type with `?` for its arguments, or pass a `Class` to cast with",
        UncheckedInvocation(kind: &'static str, name: Name, owner_kind: &'static str, owner: &'static Class) =>
            "unchecked method invocation: {kind} {name} in {owner_kind} {owner} is applied to given types"
            caption "an argument has a raw type"
            note "the call's result and exceptions are therefore erased"
            help "give the argument's declaration its type arguments",
        RawCall(method: &'static Method, class: &'static Class) =>
            "unchecked call to {method} as a member of the raw type {class}"
            caption "called on a raw `{class}`"
            note "the arguments are not held against the type arguments that the object has"
            help "give `{class}` its type arguments",
        RawAssignment(field: &'static Field, class: &'static Class) =>
            "unchecked assignment to variable {field} as member of raw type {class}"
            caption "a field of a raw `{class}`"
            note "the value is not held against the type arguments that the object has"
            help "give `{class}` its type arguments",
        GenericVarargsArray(ty: Type) =>
            "unchecked generic array creation for varargs parameter of type {ty}[]"
            caption "this call makes an array of {ty}"
            note "such an array cannot check what is stored in it"
            help "if the method only reads the array, annotate it with `@SafeVarargs`",
        HeapPollution(ty: Type) => "Possible heap pollution from parameterized vararg type {ty}"
            caption "an array of {ty}"
            note "such an array cannot check what is stored in it"
            help "take a `List`, or if the method only reads it, annotate that with `@SafeVarargs`",
        UncheckedOverride(pair: Overriding, found: Type, required: Type) => "{pair}"
            detail "return type requires unchecked conversion from {found} to {required}"
            caption "returns {found}"
            note "a caller of the overridden method may get a ClassCastException"
            help "return {required}",
    }
}

/// Whether an instance member is erased in `site` (JLS 4.8).
fn is_of_raw_type(types: &Types, site: Type, member: Symbol) -> bool {
    !member.flags().is_static()
        && types.owner_type(site, member.owner()).is_some_and(|seen| !seen.is_parameterized())
}

fn may_pollute(method: &'static Method, element: Type) -> bool {
    let safe_varargs = method.owner.package.symbols.known().safe_varargs;
    !is_reifiable(element) && Symbol::Method(method).annotation(safe_varargs).is_none()
}

/// JLS 5.1.9
pub fn report_conversion(linter: &mut Linter, place: Place, from: Type, to: Type) {
    let [from, to] = [from, to].map(|ty| linter.types.displayable(ty));
    linter.warn(Unchecked, place, Concern::UncheckedConversion(from, to));
}

/// Before release 10, a signature-polymorphic call has the type of the cast, and not its erasure.
fn has_type_of_cast(linter: &Linter, operand: &Expr) -> bool {
    linter.release() < 10
        && matches!(&operand.without_parentheses().kind, ExprKind::Call(call)
            if call.invocation.method.is_polymorphic_call())
}

/// JLS 5.1.6.2
pub fn check_cast(linter: &mut Linter, operand: &Expr, target: Type) {
    let types = linter.types;
    if operand.ty.is_reference()
        && target.is_reference()
        && !types.is_checked_cast(operand.ty, target)
        && !has_type_of_cast(linter, operand)
    {
        let [from, to] = [operand.ty, target].map(|ty| types.displayable(ty));
        linter.warn(Unchecked, operand, Concern::UncheckedCast(from, to));
    }
}

pub fn check_assignment(linter: &mut Linter, place: Place, site: Type, field: &'static Field) {
    if field.ty.erasure() != field.ty && is_of_raw_type(linter.types, site, Symbol::Field(field)) {
        linter.warn(Unchecked, place, Concern::RawAssignment(field, field.owner));
    }
}

pub fn check_call(linter: &mut Linter, place: Place, site: Type, method: &'static Method) {
    if is_of_raw_type(linter.types, site, Symbol::Method(method))
        && method.parameters.iter().any(|&ty| ty.erasure() != ty)
    {
        linter.warn(Unchecked, place, Concern::RawCall(method, method.owner));
    }
}

/// A call that is applicable only by unchecked conversion (JLS 15.12.2.6).
#[derive(Clone, Copy)]
pub struct UncheckedCall {
    pub place: Place,
    pub method: &'static Method,
    /// When its arguments were about to be finished.
    pub turn: Turn,
}

/// `owner` is the method's, or the anonymous class that its constructor is called for.
pub fn report_invocation(linter: &mut Linter, call: UncheckedCall, owner: &'static Class) {
    let (kind, owner_kind) = (Symbol::Method(call.method).kind(), Symbol::Class(owner).kind());
    let concern = Concern::UncheckedInvocation(kind, call.method.name, owner_kind, owner);
    linter.warn(Unchecked, call.place, concern).turn = call.turn;
}

pub fn check_varargs_array(linter: &mut Linter, place: Place, call: &Invocation) {
    if let Some(element) = call.varargs_element.filter(|&ty| may_pollute(call.method, ty)) {
        linter.warn(Unchecked, place, Concern::GenericVarargsArray(element));
    }
}

/// JLS 8.4.1. `first` is the first parameter, where javac warns.
pub fn check_parameters(linter: &mut Linter, method: &'static Method, first: Place) {
    if let [.., Type::Array(element)] = method.parameters
        && may_pollute(method, **element)
    {
        let own = method.syntax.map_or(first.position, |syntax| syntax.name.span.start);
        linter.warn(Unchecked, first, Concern::HeapPollution(**element)).judged_at = Some(own);
    }
}

/// JLS 8.4.8.3
pub fn check_override(
    linter: &mut Linter,
    class: &'static Class,
    place: Place,
    [(method, mine), (other, theirs)]: [(&'static Method, &Signature); 2],
) {
    // The erasure of a generic method must still return what each call of that may expect.
    let seen = if mine.type_parameters.is_empty() { *theirs } else { theirs.adapted_to(mine) };
    let (found, required) = (mine.result, seen.result);
    if found.is_reference() && !is_reifiable(required) && !linter.types.is_subtype(found, required)
    {
        let concern = Concern::UncheckedOverride(Overriding { method, other }, found, required);
        let warning = linter.warn(Unchecked, place, concern);
        // javac checks what a class implements before it reads the annotations of its methods.
        if other.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT) {
            warning.judged_at = SourceClass::of(class).map(|source| source.syntax.position);
        }
    }
}
