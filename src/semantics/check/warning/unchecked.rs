//! Operations that can pollute the heap (JLS 4.12.2).

use super::{Concern, Conversion, Warning};
use crate::base::diagnostic::Place;
use crate::model::declare::describe;
use crate::model::lookup::Symbol;
use crate::model::symbols::{Class, Field, Flags, Method, Type};
use crate::model::types::{Signature, is_reifiable};
use crate::semantics::check::Checker;
use crate::semantics::typed::{Expr, Invocation};
use clinit_grammar::ast::MethodDeclaration;

impl Checker {
    fn warn_of_types(&mut self, place: Place, concern: Concern, found: Type, required: Type) {
        let [found, required] = [found, required].map(|ty| self.types.displayable(ty));
        let conversion = Some(Conversion { found, required });
        self.warnings.found.push(Warning { place, concern, conversion });
    }

    /// JLS 5.1.9. A value of type `found` is known to fit `required`.
    #[inline]
    pub fn warn_if_unchecked(&mut self, place: impl Into<Place>, found: Type, required: Type) {
        if self.types.needs_unchecked_conversion(found, required) {
            self.warn_of_types(place.into(), Concern::UncheckedConversion, found, required);
        }
    }

    /// JLS 5.1.6.2
    pub fn warn_of_cast(&mut self, operand: &Expr, target: Type) {
        let is_of_references = operand.ty.is_reference() && target.is_reference();
        if is_of_references && !self.types.is_checked_cast(operand.ty, target) {
            self.warn_of_types(operand.into(), Concern::UncheckedCast, operand.ty, target);
        }
    }

    /// The class of `site`, if the members of `owner` are erased in it (JLS 4.8).
    fn raw_site(&self, site: Type, owner: &'static Class) -> Option<&'static Class> {
        let seen = self.types.owner_type(site, owner)?;
        (!seen.is_parameterized()).then_some(owner)
    }

    pub fn warn_of_assignment(&mut self, place: Place, site: Type, field: &'static Field) {
        if !field.flags.is_static()
            && let Some(raw) = self.raw_site(site, field.owner)
            && field.ty.erasure() != field.ty
        {
            self.warn(place, Concern::RawAssignment(field, raw));
        }
    }

    /// For a method or constructor that is not created with a diamond.
    pub fn warn_if_raw_call(&mut self, place: Place, site: Type, method: &'static Method) {
        if !method.flags.is_static()
            && let Some(raw) = self.raw_site(site, method.owner)
            && method.parameters.iter().any(|&ty| ty.erasure() != ty)
        {
            self.warn(place, Concern::RawCall(method, raw));
        }
    }

    /// `needed_conversion` is true if the method was applicable only by unchecked conversion.
    pub fn warn_of_invocation(&mut self, place: Place, call: &Invocation, needed_conversion: bool) {
        let method = call.method;
        if needed_conversion {
            let kind = Symbol::Method(method).kind();
            let owner = describe(method.owner);
            self.warn(place, Concern::UncheckedInvocation(kind, method.name, owner));
        }
        if let Some(element) = call.varargs_element
            && !is_reifiable(element)
            && !method.flags.contains(Flags::SAFE_VARARGS)
        {
            self.warn(place, Concern::GenericVarargsArray(element));
        }
    }

    /// JLS 8.4.1
    pub fn warn_of_varargs(&mut self, method: &Method, syntax: &MethodDeclaration) {
        if let (Some(Type::Array(element)), Some(last)) =
            (method.parameters.last(), syntax.parameters.last())
            && method.is_varargs()
            && !method.flags.contains(Flags::SAFE_VARARGS)
            && !is_reifiable(**element)
        {
            self.warn(last.name, Concern::HeapPollution(**element));
        }
    }

    /// JLS 8.4.8.3. Each method comes with its signature in the class that has both.
    pub fn warn_of_override(
        &mut self,
        place: Place,
        (method, mine): (&'static Method, &Signature),
        (other, theirs): (&'static Method, &Signature),
    ) {
        let (found, required) = (mine.result, theirs.adapted_to(mine).result);
        if found.is_reference()
            && !is_reifiable(required)
            && !self.types.is_subtype(found, required)
        {
            let verb = if other.owner.is_interface() { "implements" } else { "overrides" };
            let [first, second] = [method, other].map(|it| format!("{it} in {}", it.owner));
            let concern = Concern::UncheckedOverride(first, verb, second);
            self.warn_of_types(place, concern, found, required);
        }
    }
}
