//! Overriding and hiding (JLS 8.4.8).

use super::Rules;
use super::problem::{AnnotationProblem, ClassProblem, OverrideFault};
use crate::base::diagnostic::Place;
use crate::model::lookup::has_unknown_supertype;
use crate::model::symbols::{Class, Flags, Method, Type};
use crate::model::types::{erase_all, is_inherited_in};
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
                && (!other.flags.is_private()
                    && other.owner.package == method.owner.package
                    && !method.owner.is_interface()
                    || is_inherited_in(other.flags.access(), other.owner, method.owner))
        },
    )
}

impl Rules<'_> {
    pub(super) fn check_overriding(&mut self, method: &'static Method, syntax: &MethodDeclaration) {
        let (class, place) = (method.owner, Place::from(syntax.name));
        if class.is_enum() && method.name == names::FINALIZE && method.parameters.is_empty() {
            self.error(place, ClassProblem::EnumFinalizer);
            return;
        }
        if method.flags.contains(Flags::DEFAULT) && self.types.is_public_in_object(method) {
            let owner = crate::model::declare::describe(class);
            self.error(place, ClassProblem::DefaultOverridesObject(method.name, owner));
        }
        let (mut overridden, others): (Vec<_>, Vec<_>) =
            rivals(method).partition(|it| self.types.overrides(method, it, class));
        let is_clash = |other: &&&'static Method| {
            have_same_erasure(method, other)
                || overridden.iter().any(|it| have_same_erasure(it, other))
        };
        if let Some(other) = others.iter().find(is_clash) {
            let problem = if !have_same_erasure(method, other) {
                ClassProblem::ClashWithin(class)
            } else if method.flags.is_static() {
                ClassProblem::NameClash(method, class, other, other.owner, "hides")
            } else {
                self.name_clash(Type::Class(class.declared()), [method, other], "overrides")
            };
            self.error(place, problem);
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
    pub fn require_only_overrides(&mut self, class: &'static Class) {
        for &method in class.members().methods {
            if let Some(syntax) = method
                .syntax
                .filter(|_| !method.flags.is_private() && !self.overrides_something(method))
            {
                self.error(syntax.name, AnnotationProblem::NothingOverridden)
                    .detail(OverrideFault::InDiamond)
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
        let (types, site) = (self.types, Type::Class(class.declared()));
        let (mine, theirs) = (types.method_type(site, method), types.method_type(site, other));
        // javac compares with the erased clause, and only warns of the rest.
        let allowed = erase_all(theirs.throws);
        let is_unhandled = |&&thrown: &&Type| {
            types.is_checked_exception(thrown)
                && !allowed.iter().any(|&it| types.is_subtype(thrown, it))
        };
        let mut verb = if other.owner.is_interface() { "implement" } else { "override" };
        let reason = if method.flags.is_static() && !other.flags.is_static() {
            OverrideFault::Static
        } else if other.flags.is_final() {
            OverrideFault::OfFinal(if other.flags.is_static() { "static," } else { "" })
        } else if other.flags.is_static() && !method.flags.is_static() {
            OverrideFault::OfStatic
        } else if method.flags.access() < other.flags.access() {
            OverrideFault::WeakerAccess(format!("{:?}", other.flags.access()).to_lowercase())
        } else if !types.is_return_substitutable(&mine, &theirs) {
            verb = if method.flags.is_static() { "hide" } else { verb };
            OverrideFault::Result(mine.result, theirs.result)
        } else if let Some(thrown) = mine.throws.iter().find(is_unhandled) {
            OverrideFault::Throws(*thrown)
        } else {
            return self.lint().on_override(class, place, [(method, &mine), (other, &theirs)]);
        };
        let owner = method.owner;
        let problem = if owner.is_interface() && other.owner.is_interface() {
            ClassProblem::ClashingInterfaceMethod(method, owner, other, other.owner)
        } else {
            ClassProblem::BadOverride(method, owner, verb, other, other.owner)
        };
        self.error(place, problem).detail(reason);
    }
}
