//! Overriding and hiding (JLS 8.4.8).

use crate::base::diagnostic::Place;
use crate::model::lookup::{Symbol, has_unknown_supertype};
use crate::model::symbols::{Class, Flags, Method, Type};
use crate::model::types::is_inherited_in;
use crate::semantics::check::Checker;
use crate::semantics::check::problem::{AnnotationProblem, ClassProblem};
use clinit_grammar::ast::MethodDeclaration;
use clinit_grammar::names;

pub(super) fn have_same_erasure(first: &Method, second: &Method) -> bool {
    first.parameters.len() == second.parameters.len()
        && first.parameters.iter().zip(second.parameters).all(|(a, b)| a.erasure() == b.erasure())
}

/// The methods of the supertypes that `method` could override, hide or clash with.
fn rivals(method: &'static Method) -> impl Iterator<Item = &'static Method> {
    let ancestors = if method.is_constructor() { &[] } else { method.owner.ancestors() };
    ancestors.iter().flat_map(|it| it.members().methods_named(method.name)).copied().filter(
        |other| {
            other.parameters.len() == method.parameters.len()
                && !(other.flags.is_static() && other.owner.is_interface())
                && (is_inherited_in(other.flags.access(), other.owner, method.owner)
                    || !other.flags.is_private()
                        && other.owner.package == method.owner.package
                        && !method.owner.is_interface())
        },
    )
}

impl Checker {
    pub(super) fn check_overriding(&mut self, method: &'static Method, syntax: &MethodDeclaration) {
        let (class, place) = (method.owner, Place::from(syntax.name));
        if class.is_enum() && method.name == names::FINALIZE && method.parameters.is_empty() {
            self.error(place, ClassProblem::EnumFinalizer);
            return;
        }
        if method.flags.contains(Flags::DEFAULT) && self.types.is_public_in_object(method) {
            self.error(
                place,
                ClassProblem::DefaultOverridesObject(
                    method.name,
                    crate::model::declare::describe(class),
                ),
            );
        }
        let (mut overridden, others): (Vec<_>, Vec<_>) =
            rivals(method).partition(|it| self.types.overrides(method, it, class));
        let is_clash = |other: &&&'static Method| {
            have_same_erasure(method, other)
                || overridden.iter().any(|it| have_same_erasure(it, other))
        };
        if let Some(other) = others.iter().find(is_clash) {
            let verb = if method.flags.is_static() { "hides" } else { "overrides" };
            match have_same_erasure(method, other) {
                true if method.flags.is_static() => self
                    .error(place, ClassProblem::NameClash(method, class, other, other.owner, verb)),
                true => self.error(
                    place,
                    self.name_clash(Type::Class(class.declared()), [method, other], verb),
                ),
                false => self.error(place, ClassProblem::ClashWithin(class)),
            };
        }
        // Of several methods that it fails to override, javac names an abstract one.
        overridden.sort_by_key(|it| !it.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT));
        for other in overridden {
            self.check_override(method, other, class, place);
        }
    }

    pub(super) fn overrides_something(&self, method: &'static Method) -> bool {
        let is_accessor = method.parameters.is_empty()
            && method.owner.members().components.iter().any(|it| it.name == method.name);
        is_accessor || rivals(method).any(|it| self.types.overrides(method, it, method.owner))
    }

    /// In an anonymous class with a diamond (JLS 15.9.5).
    pub(super) fn require_only_overrides(&mut self, class: &'static Class) {
        for &method in class.members().methods {
            if let Some(syntax) = method
                .syntax
                .filter(|_| !method.flags.is_private() && !self.overrides_something(method))
            {
                self.error(syntax.name, AnnotationProblem::NothingOverridden)
                    .detail("(with '<>', each method that is not private must override one)")
                    .is_consequence = has_unknown_supertype(class);
            }
        }
    }

    pub(super) fn check_override(
        &mut self,
        method: &'static Method,
        other: &'static Method,
        class: &'static Class,
        place: Place,
    ) {
        let (types, site) = (&self.types, Type::Class(class.declared()));
        let (mine, theirs) = (types.method_type(site, method), types.method_type(site, other));
        // javac compares with the erased clause, and only warns of the rest.
        let allowed = theirs.erasure().throws;
        let is_unhandled = |&&thrown: &&Type| {
            types.is_checked_exception(thrown)
                && !allowed.iter().any(|&it| types.is_subtype(thrown, it))
        };
        let mut verb = if other.owner.is_interface() { "implement" } else { "override" };
        let reason = if method.flags.is_static() && !other.flags.is_static() {
            "overriding method is static".to_string()
        } else if other.flags.is_final() {
            format!(
                "overridden method is {}final",
                if other.flags.is_static() { "static," } else { "" }
            )
        } else if other.flags.is_static() && !method.flags.is_static() {
            "overridden method is static".to_string()
        } else if method.flags.access() < other.flags.access() {
            let access = format!("{:?}", other.flags.access()).to_lowercase();
            format!("attempting to assign weaker access privileges; was {access}")
        } else if !types.is_return_substitutable(&mine, &theirs) {
            verb = if method.flags.is_static() { "hide" } else { verb };
            format!("return type {} is not compatible with {}", mine.result, theirs.result)
        } else if let Some(thrown) = mine.throws.iter().find(is_unhandled) {
            format!("overridden method does not throw {thrown}")
        } else {
            if method.owner == class {
                self.warn_if_deprecated(place, Symbol::Method(other));
            }
            self.warn_of_override(place, (method, &mine), (other, &theirs));
            return;
        };
        let owner = method.owner;
        let problem = match method.owner.is_interface() && other.owner.is_interface() {
            true => ClassProblem::ClashingInterfaceMethod(method, owner, other, other.owner),
            false => ClassProblem::BadOverride(method, owner, verb, other, other.owner),
        };
        self.error(place, problem).detail(reason);
    }
}
