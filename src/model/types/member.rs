//! The types of members as seen from a subtype (JLS 4.5.2), and overriding (8.4.8).

use super::{Substitution, Types, erase_all, variables_as_types};
use crate::model::symbols::{
    Access, Class, ClassList, ClassType, Field, Flags, Method, Type, TypeVariable,
};
use clinit_grammar::arena;

#[derive(Clone, Copy)]
pub struct Signature {
    pub type_parameters: &'static [&'static TypeVariable],
    pub parameters: &'static [Type],
    pub result: Type,
    pub throws: &'static [Type],
}

impl Signature {
    pub fn of(method: &Method) -> Signature {
        let Method { type_parameters, parameters, result, throws, .. } = *method;
        Signature { type_parameters, parameters, result, throws }
    }

    /// Without the result and `throws`, which have no say in overriding or in the choice of a method.
    pub fn of_parameters(method: &Method) -> Signature {
        Signature { result: Type::Void, throws: &[], ..Signature::of(method) }
    }

    pub fn erasure(self) -> Signature {
        Signature {
            type_parameters: &[],
            parameters: erase_all(self.parameters),
            result: self.result.erasure(),
            throws: erase_all(self.throws),
        }
    }

    /// The result has no type parameters of its own.
    pub fn substitute(self, substitution: Substitution<'_>) -> Signature {
        Signature {
            type_parameters: &[],
            parameters: substitution.apply_to_all(self.parameters),
            result: substitution.apply(self.result),
            throws: substitution.apply_to_all(self.throws),
        }
    }

    /// With its type parameters renamed to those of `other` (JLS 8.4.4).
    pub fn adapted_to(self, other: &Signature) -> Signature {
        if self.type_parameters.len() != other.type_parameters.len() {
            return if self.type_parameters.is_empty() { self } else { self.erasure() };
        }
        let theirs = variables_as_types(other.type_parameters);
        self.substitute(Substitution::new(self.type_parameters, &theirs))
    }
}

impl Types {
    /// The parameterization of `owner` that `site` inherits from. `None` if it needs none.
    #[inline]
    pub fn owner_type(&self, site: Type, owner: &'static Class) -> Option<&'static ClassType> {
        if !owner.is_generic() {
            return None;
        }
        match site {
            Type::Class(site) => {
                let mut outward = std::iter::successors(Some(site), |ty| ty.outer);
                outward.find_map(|ty| self.class_as_super(ty, owner))
            }
            _ => {
                let site =
                    self.sites(site).into_iter().find(|it| it.class.is_subclass_of(owner))?;
                self.class_as_super(self.capture_class(site), owner)
            }
        }
    }

    pub fn field_type(&self, site: Type, field: &Field) -> Type {
        if field.flags.is_static() || field.ty.is_primitive() {
            return field.ty;
        }
        match self.owner_type(site, field.owner) {
            Some(owner) if owner.is_parameterized() => {
                Substitution::of_class(owner).apply(field.ty)
            }
            Some(_) => field.ty.erasure(),
            None => field.ty,
        }
    }

    pub fn method_type(&self, site: Type, method: &Method) -> Signature {
        self.seen_from(site, method, Signature::of(method))
    }

    /// The part of `method_type` that `Signature::of_parameters` keeps.
    pub fn parameter_types(&self, site: Type, method: &Method) -> Signature {
        self.seen_from(site, method, Signature::of_parameters(method))
    }

    fn seen_from(&self, site: Type, method: &Method, declared: Signature) -> Signature {
        if method.flags.is_static() {
            return declared;
        }
        let owner = match self.owner_type(site, method.owner) {
            Some(owner) if !std::ptr::eq(owner, method.owner.declared()) => owner,
            _ => return declared,
        };
        if !owner.is_parameterized() {
            return declared.erasure();
        }
        let (of_class, old) = (Substitution::of_class(owner), method.type_parameters);
        if old.iter().all(|it| of_class.apply_to_all(it.bounds()) == it.bounds()) {
            return Signature { type_parameters: old, ..declared.substitute(of_class) };
        }
        let fresh = arena::collect(old.iter().map(|it| TypeVariable::new(it.name, it.origin)));
        let renamed = variables_as_types(fresh);
        let substitution = Substitution { class: Some(owner), from: old, to: &renamed };
        for (old, fresh) in old.iter().zip(fresh) {
            fresh.set_bounds(substitution.apply_to_all(old.bounds()));
        }
        Signature { type_parameters: fresh, ..declared.substitute(substitution) }
    }

    /// JLS 8.4.2
    pub fn is_subsignature(&self, first: &Signature, second: &Signature) -> bool {
        let mut pairs = first.parameters.iter().zip(second.parameters);
        self.has_same_signature(first, second)
            || first.type_parameters.is_empty()
                && first.parameters.len() == second.parameters.len()
                && pairs.all(|(&first, second)| self.is_same(first, second.erasure()))
    }

    pub fn are_override_equivalent(&self, first: &Signature, second: &Signature) -> bool {
        self.is_subsignature(first, second) || self.is_subsignature(second, first)
    }

    pub fn has_same_signature(&self, first: &Signature, second: &Signature) -> bool {
        if first.type_parameters.len() != second.type_parameters.len()
            || first.parameters.len() != second.parameters.len()
        {
            return false;
        }
        let mine = variables_as_types(first.type_parameters);
        let rename = Substitution::new(second.type_parameters, &mine);
        let mut variables = first.type_parameters.iter().zip(second.type_parameters);
        let mut parameters = first.parameters.iter().zip(second.parameters);
        parameters.all(|(&first, &second)| self.is_same(first, rename.apply(second)))
            && variables.all(|(a, b)| self.is_same(a.upper_bound(), rename.apply(b.upper_bound())))
    }

    /// Whether `method` overrides or implements `other` in the class `origin` (JLS 8.4.8.1).
    pub fn overrides(&self, method: &Method, other: &Method, origin: &'static Class) -> bool {
        if method == other {
            return true;
        }
        if method.name != other.name
            || method.is_constructor()
            || method.parameters.len() != other.parameters.len()
        {
            return false;
        }
        let matches_in = |class: &'static Class| {
            is_plainly_subsignature(method, other).unwrap_or_else(|| {
                let seen = |method| self.parameter_types(Type::Class(class.declared()), method);
                self.is_subsignature(&seen(method), &seen(other))
            })
        };
        if method.owner.is_subclass_of(other.owner)
            && is_overridable_in(other, method.owner)
            && matches_in(method.owner)
        {
            return true;
        }
        // An inherited method can implement a method that its own class knows nothing of.
        !method.flags.is_abstract()
            && (other.flags.is_abstract() || other.owner.is_interface())
            && origin != method.owner
            && is_overridable_in(other, origin)
            && is_inherited_in(method.flags.access(), method.owner, origin)
            && matches_in(origin)
    }

    /// JLS 8.4.5
    pub fn is_return_substitutable(&self, first: &Signature, second: &Signature) -> bool {
        let (mine, theirs) = (first.result, second.adapted_to(first).result);
        if !mine.is_reference() || !theirs.is_reference() {
            return self.is_same(mine, theirs);
        }
        self.is_subtype_unchecked(mine, theirs)
            || !self.has_same_signature(first, second) && self.is_subtype(mine, theirs.erasure())
    }
}

/// `None` if that depends on type arguments. Both must have the same number of parameters.
fn is_plainly_subsignature(first: &Method, second: &Method) -> Option<bool> {
    let mut is_settled = first.type_parameters.is_empty() && second.type_parameters.is_empty();
    for (&mine, &theirs) in first.parameters.iter().zip(second.parameters) {
        match (mine, theirs) {
            (Type::Class(mine), Type::Class(theirs)) if mine.class != theirs.class => {
                return Some(false);
            }
            (Type::Class(mine), Type::Class(theirs)) => {
                is_settled &= !mine.is_parameterized() && !theirs.is_parameterized();
            }
            _ => is_settled &= mine.is_primitive() && mine == theirs,
        }
    }
    is_settled.then_some(true)
}

fn is_overridable_in(method: &Method, class: &'static Class) -> bool {
    match method.flags.access() {
        Access::Private => false,
        Access::Package => method.owner.package == class.package && !class.is_interface(),
        Access::Protected => !class.is_interface(),
        Access::Public => true,
    }
}

/// Whether `class` inherits or declares a member of `owner` that has this access (JLS 8.2).
pub fn is_inherited_in(access: Access, owner: &'static Class, class: &'static Class) -> bool {
    match access {
        Access::Public => true,
        Access::Private => owner == class,
        Access::Protected => !class.is_interface(),
        Access::Package => {
            let mut between = class.superclasses().take_while(|&each| each != owner);
            owner == class || !class.is_interface() && between.all(|it| it.package == owner.package)
        }
    }
}

impl Types {
    /// The method of `class` or of a superclass that overrides or implements `method`.
    pub fn implementation(
        &self,
        method: &'static Method,
        class: &'static Class,
    ) -> Option<&'static Method> {
        let mut all = class.superclasses().flat_map(|it| it.members().methods_named(method.name));
        all.find(|it| self.overrides(it, method, class)).copied()
    }

    /// An abstract method for which `class` has no body. Of several, the one that javac names.
    pub fn first_unimplemented(&self, class: &'static Class) -> Option<&'static Method> {
        self.first_unimplemented_of(class, class, &mut ClassList::default())
    }

    fn first_unimplemented_of(
        &self,
        ancestor: &'static Class,
        class: &'static Class,
        seen: &mut ClassList,
    ) -> Option<&'static Method> {
        let may_be_abstract = ancestor.flags().intersects(Flags::ABSTRACT | Flags::ENUM);
        if ancestor != class && !may_be_abstract || !seen.insert(ancestor) {
            return None;
        }
        let mut own = ancestor.members().methods.iter().rev().copied();
        own.find(|it| it.flags.is_abstract() && !self.is_implemented(it, class)).or_else(|| {
            ancestor
                .direct_supertypes()
                .find_map(|it| self.first_unimplemented_of(it.class, class, seen))
        })
    }

    fn is_implemented(&self, method: &'static Method, class: &'static Class) -> bool {
        let site = Type::Class(class.declared());
        let has_fitting_result = |other: &Method| {
            other.result == method.result && !matches!(other.result, Type::Variable(_)) || {
                let (mine, theirs) =
                    (self.method_type(site, other), self.method_type(site, method));
                // Only a method of a subtype may return the erasure of a type variable.
                let is_erased = matches!(theirs.result, Type::Variable(_))
                    && mine.type_parameters.len() < theirs.type_parameters.len();
                (!is_erased || other.owner.is_subclass_of(method.owner))
                    && self.is_return_substitutable(&mine, &theirs)
            }
        };
        let mut all = class.superclasses().flat_map(|it| it.members().methods_named(method.name));
        match all.find(|it| self.overrides(it, method, class) && has_fitting_result(it)) {
            Some(&found) if found != method => true,
            // Its own class may declare another method with the same signature in `class`.
            Some(_) => method.owner.members().methods_named(method.name).iter().any(|it| {
                !it.flags.is_abstract()
                    && self.overrides(it, method, class)
                    && has_fitting_result(it)
            }),
            None => {
                let below = class
                    .ancestors()
                    .iter()
                    .filter(|it| it.is_interface() && it.is_subclass_of(method.owner));
                let mut rivals = below.flat_map(|it| it.members().methods_named(method.name));
                rivals.any(|&it| {
                    it != method && self.overrides(it, method, class) && has_fitting_result(it)
                })
            }
        }
    }
}
