//! `unchecked`: operations that can pollute the heap (JLS 4.12.2).

use super::Lints;
use crate::base::diagnostic::{Lint::Unchecked, Place, problems};
use crate::model::declare::describe;
use crate::model::symbols::{Class, Field, Method, Symbol, Type};
use crate::model::types::{Signature, Types, is_reifiable};
use crate::semantics::typed::{Expr, Invocation};
use clinit_grammar::Name;
use clinit_grammar::ast::MethodDeclaration;

problems! {
    enum Concern {
        UncheckedConversion(found: Type, required: Type) => "unchecked conversion"
            detail "required: {required}" detail "found:    {found}",
        UncheckedCast(found: Type, required: Type) => "unchecked cast"
            detail "required: {required}" detail "found:    {found}",
        UncheckedInvocation(kind: &'static str, name: Name, owner: String) =>
            "unchecked method invocation: {kind} {name} in {owner} is applied to given types",
        RawCall(method: &'static Method, class: &'static Class) =>
            "unchecked call to {method} as a member of the raw type {class}",
        RawAssignment(field: &'static Field, class: &'static Class) =>
            "unchecked assignment to variable {field} as member of raw type {class}",
        GenericVarargsArray(ty: Type) =>
            "unchecked generic array creation for varargs parameter of type {ty}[]",
        HeapPollution(ty: Type) => "Possible heap pollution from parameterized vararg type {ty}",
        UncheckedOverride(own: String, verb: &'static str, other: String, found: Type, required: Type) =>
            "{own} {verb} {other}" detail "required: {required}" detail "found:    {found}",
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

impl Lints {
    /// JLS 5.1.9. A value of type `from` is known to fit `to`.
    #[inline]
    pub fn on_conversion(&mut self, types: &Types, place: impl Into<Place>, from: Type, to: Type) {
        if types.needs_unchecked_conversion(from, to) {
            let [from, to] = [from, to].map(|ty| types.displayable(ty));
            self.warn(Unchecked, place, Concern::UncheckedConversion(from, to));
        }
    }

    /// JLS 5.1.6.2
    pub fn on_cast(&mut self, types: &Types, operand: &Expr, target: Type) {
        let is_of_references = operand.ty.is_reference() && target.is_reference();
        if is_of_references && !types.is_checked_cast(operand.ty, target) {
            let [from, to] = [operand.ty, target].map(|ty| types.displayable(ty));
            self.warn(Unchecked, operand, Concern::UncheckedCast(from, to));
        }
    }

    pub fn on_assignment(&mut self, types: &Types, at: Place, site: Type, field: &'static Field) {
        if field.ty.erasure() != field.ty && is_of_raw_type(types, site, Symbol::Field(field)) {
            self.warn(Unchecked, at, Concern::RawAssignment(field, field.owner));
        }
    }

    /// For a method, or a constructor that is not called with a diamond.
    pub fn on_call(&mut self, types: &Types, place: Place, site: Type, method: &'static Method) {
        if is_of_raw_type(types, site, Symbol::Method(method))
            && method.parameters.iter().any(|&ty| ty.erasure() != ty)
        {
            self.warn(Unchecked, place, Concern::RawCall(method, method.owner));
        }
    }

    /// `is_unchecked` is true if the method was applicable only by unchecked conversion.
    pub fn on_arguments(&mut self, place: Place, call: &Invocation, is_unchecked: bool) {
        let method = call.method;
        if is_unchecked {
            let (kind, owner) = (Symbol::Method(method).kind(), describe(method.owner));
            self.warn(Unchecked, place, Concern::UncheckedInvocation(kind, method.name, owner));
        }
        if let Some(element) = call.varargs_element.filter(|&ty| may_pollute(method, ty)) {
            self.warn(Unchecked, place, Concern::GenericVarargsArray(element));
        }
    }

    /// JLS 8.4.1
    pub fn on_parameters(&mut self, method: &'static Method, syntax: &MethodDeclaration) {
        if let ([.., Type::Array(element)], [.., last]) = (method.parameters, syntax.parameters)
            && method.is_varargs()
            && may_pollute(method, **element)
        {
            self.warn(Unchecked, last.name, Concern::HeapPollution(**element));
        }
    }

    /// JLS 8.4.8.3. Each method comes with its signature in the class that has both.
    pub fn on_override(
        &mut self,
        types: &Types,
        place: Place,
        [(method, mine), (other, theirs)]: [(&'static Method, &Signature); 2],
    ) {
        let (found, required) = (mine.result, theirs.adapted_to(mine).result);
        if found.is_reference() && !is_reifiable(required) && !types.is_subtype(found, required) {
            let implements = other.owner.is_interface() && !method.owner.is_interface();
            let verb = if implements { "implements" } else { "overrides" };
            let [own, other] = [method, other].map(|each| format!("{each} in {}", each.owner));
            let concern = Concern::UncheckedOverride(own, verb, other, found, required);
            self.warn(Unchecked, place, concern);
        }
    }
}
