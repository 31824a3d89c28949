//! `varargs`: doubtful uses of `@SafeVarargs`. Also, without a key, a last argument that could be
//! the array or one of its components.

use crate::base::diagnostic::{Lint, problems};
use crate::model::library;
use crate::model::symbols::{Annotation, Class, Field, Method, Symbol, Targets, Type};
use crate::model::types::is_reifiable;
use crate::semantics::lint::Linter;
use crate::semantics::typed::{Expr, ExprKind, Invocation};
use clinit_grammar::Name;
use clinit_grammar::ast::MethodDeclaration;

problems! {
    enum Concern {
        RedundantSafeVarargs(ty: Type) =>
            "Redundant SafeVarargs annotation. Varargs element type {ty} is reifiable."
            caption "this method cannot pollute the heap"
            note "an array of {ty} checks what is stored in it"
            help "remove `@SafeVarargs`",
        TrustedArrayEscapes(name: Name) =>
            "Varargs method could cause heap pollution from non-reifiable varargs parameter {name}"
            caption "the array is handed on here"
            note "`@SafeVarargs` promises that nothing wrong is stored in the array"
            help "only read its components, or copy them to a list",
        InexactVarargs(element: Type) =>
            "non-varargs call of varargs method with inexact argument type for last parameter;"
            detail "cast to {element} for a varargs call"
            detail "cast to {element}[] for a non-varargs call and to suppress this warning"
            caption "passed as the whole array, though it could be one component",
    }
}

/// The type of a variable-arity parameter.
pub struct VarargsArray {
    /// Its address tells this array type from equal ones, wherever inference carries it.
    component: &'static Type,
    /// The parameter, if it is one of a method with `@SafeVarargs` in the class at hand.
    trusted: Option<Name>,
}

pub fn check_declaration(linter: &mut Linter, method: &'static Method, syntax: &MethodDeclaration) {
    let &[.., Type::Array(component)] = method.parameters else { return };
    if Symbol::Method(method).annotation(linter.types.known.safe_varargs).is_none() {
        return;
    }
    if is_reifiable(*component) {
        linter.warn(Lint::Varargs, syntax.name, Concern::RedundantSafeVarargs(*component));
    } else if !has_type_annotation(method) {
        let field = last_record_field(method.owner);
        let written = syntax.parameters.last().map(|last| last.name.name);
        let trusted = written.or(field.map(|field| field.name));
        let arrays = &mut linter.lints.safe_varargs;
        if let Some(Type::Array(component)) = field.map(|field| field.ty) {
            arrays.push(VarargsArray { component, trusted: None });
        }
        arrays.retain(|array| !std::ptr::eq(array.component, component));
        arrays.push(VarargsArray { component, trusted });
    }
}

/// The array may go on to this field, which also names the parameter of a compact constructor.
fn last_record_field(class: &'static Class) -> Option<&'static Field> {
    let mut fields = class.members().fields.iter().copied();
    fields.rfind(|field| class.is_record() && !field.flags.is_static())
}

/// javac loses track of a type that it annotates.
fn has_type_annotation(method: &'static Method) -> bool {
    let is_for_types = |annotation: &Annotation| {
        annotation.class.meta_annotations().targets.contains(Targets::TYPE_USE)
    };
    method.parameter_annotations().last().is_some_and(|last| last.iter().any(is_for_types))
}

/// The array may go on to another such parameter of a source, if no substitution changes its type.
pub fn note_callee(linter: &mut Linter, method: &Method) {
    if let [.., Type::Array(component)] = method.parameters
        && method.is_varargs()
        && method.type_parameters.is_empty()
        && !library::is_compiled(method.owner)
        && find(linter, component).is_none()
    {
        linter.lints.safe_varargs.push(VarargsArray { component, trusted: None });
    }
}

fn find<'a>(linter: &'a Linter, component: &Type) -> Option<&'a VarargsArray> {
    linter.lints.safe_varargs.iter().rfind(|array| std::ptr::eq(array.component, component))
}

pub fn check_conversion(linter: &mut Linter, value: &Expr, target: Type) {
    let Type::Array(component) = value.ty else { return };
    let Some(name) = find(linter, component).and_then(|array| array.trusted) else { return };
    if matches!(target, Type::Array(other) if find(linter, other).is_some()) {
        return;
    }
    if let ExprKind::Parenthesized(inner) = &value.kind {
        check_conversion(linter, inner, target);
    }
    linter.warn(Lint::Varargs, value, Concern::TrustedArrayEscapes(name));
}

/// For a variable-arity method that is called with a fixed arity.
pub fn check_last_argument(linter: &mut Linter, invocation: &Invocation) {
    if let (&[.., array @ Type::Array(element)], [.., last]) =
        (invocation.parameters, &invocation.arguments[..])
        && !last.ty.is_error()
        && !element.is_error()
        && last.ty.erasure() != array.erasure()
        && linter.types.is_subtype_unchecked(last.ty, *element)
    {
        linter.warn_without_key(last, Concern::InexactVarargs(*element));
    }
}
