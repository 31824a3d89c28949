//! The methods among which a call chooses (JLS 15.12.2.1).

use crate::model::lookup::member_methods;
use crate::model::symbols::{Class, Method, Type};
use crate::semantics::check::Checker;
use clinit_grammar::{Name, arena};
use smallvec::SmallVec;

type Methods = &'static [&'static Method];

/// The instance methods above `class`, overridden or not. As in javac, only an abstract class
/// offers the abstract methods of its interfaces.
fn methods_above(class: &'static Class, name: Name) -> impl Iterator<Item = &'static Method> {
    let is_offered = move |method: &&Method| {
        let is_implemented = method.owner.is_interface()
            && method.flags.is_abstract()
            && !class.flags().is_abstract();
        !method.flags.is_static() && !is_implemented
    };
    let above = class.ancestors().iter().flat_map(move |it| it.members().methods_named(name));
    above.copied().filter(is_offered)
}

/// In a raw type, an erased method may no longer override the one above it.
pub(super) fn methods_above_raw(site: Type, name: Name) -> Methods {
    match site {
        Type::Class(site) if site.is_raw() => {
            arena::copy(&Vec::from_iter(methods_above(site.class, name)))
        }
        _ => &[],
    }
}

fn is_variable_or_array_of_one(ty: Type) -> bool {
    matches!(ty, Type::Variable(_)) || ty.component().is_some_and(is_variable_or_array_of_one)
}

impl Checker {
    pub(super) fn methods_of_class(&self, class: &'static Class, name: Name) -> Methods {
        class.candidates.get_or_insert(name, || self.find_candidates(class, name))
    }

    fn find_candidates(&self, class: &'static Class, name: Name) -> Methods {
        let mut found = member_methods(&self.types, class, name);
        if found.iter().any(|member| member.owner.is_generic()) {
            let is_still_there = |above: &&'static Method| {
                !found.contains(above)
                    && found.iter().any(|member| self.overrides_by_erasure(member, above))
            };
            let more: Vec<_> = methods_above(class, name).filter(is_still_there).collect();
            found.extend(more);
        }
        if found.iter().any(|member| member.flags.is_static()) {
            found.extend(self.hidden_by_erasure(class, &found));
        }
        arena::copy(&found)
    }

    /// For javac, `f(List)` hides no static `f(List<?>)`.
    fn hidden_by_erasure(
        &self,
        class: &'static Class,
        members: &[&'static Method],
    ) -> Vec<&'static Method> {
        let above =
            class.superclasses().skip(1).flat_map(|it| it.members().methods_named(members[0].name));
        let site = Type::Class(class.declared());
        let is_kept = |method: &&'static Method| {
            method.flags.is_static()
                && !members.contains(method)
                && members.iter().any(|below| self.is_overridden_by(method, below))
                && !members.iter().any(|below| self.supersedes(below, method, site))
        };
        above.copied().filter(is_kept).collect()
    }

    /// In `Sub<T extends Number>`, `add(Number)` overrides `add(T)`. For javac, a `Sub<Integer>`
    /// has both, and the overridden one is the more specific.
    fn overrides_by_erasure(&self, method: &Method, above: &Method) -> bool {
        if !above.owner.is_generic() || !method.owner.is_subclass_of(above.owner) {
            return false;
        }
        let inherited = self.types.method_type(Type::Class(method.owner.declared()), above);
        let is_erased = |(&own, &inherited): (&Type, &Type)| {
            own != inherited && is_variable_or_array_of_one(inherited)
        };
        above.type_parameters.is_empty()
            && method.parameters.iter().zip(inherited.parameters).any(is_erased)
            && self.types.overrides(method, above, method.owner)
    }

    pub(super) fn methods_of(&self, site: Type, name: Name) -> Methods {
        if let Type::Class(site) = site {
            return self.methods_of_class(site.class, name);
        }
        let parts = self.types.sites(site);
        if let [only] = parts[..]
            && !only.class.is_interface()
        {
            return self.methods_of_class(only.class, name);
        }
        let mut all: SmallVec<[&'static Method; 4]> = SmallVec::new();
        for part in &parts {
            let is_inherited =
                |method: &&Method| !part.class.is_interface() || !method.flags.is_static();
            for method in
                self.methods_of_class(part.class, name).iter().copied().filter(is_inherited)
            {
                if !all.contains(&method) {
                    all.push(method);
                }
            }
        }
        let is_member = |method: &&'static Method| {
            parts.len() == 1 || !all.iter().any(|below| self.is_overridden_by(method, below))
        };
        arena::copy(&Vec::from_iter(all.iter().copied().filter(is_member)))
    }

    /// Whether `below` still overrides or hides `method` with the type arguments of `site`.
    pub(super) fn supersedes(&self, below: &Method, method: &Method, site: Type) -> bool {
        self.is_overridden_by(method, below) && {
            let [mine, theirs] = [below, method].map(|it| self.types.method_type(site, it));
            match method.flags.is_static() {
                true => self.types.has_same_signature(&mine, &theirs),
                false => self.types.is_subsignature(&mine, &theirs),
            }
        }
    }

    fn is_overridden_by(&self, method: &Method, below: &Method) -> bool {
        below.owner != method.owner
            && below.owner.is_subclass_of(method.owner)
            && self.types.overrides(below, method, below.owner)
    }
}
