//! What a class may inherit, and what it must implement (JLS 8.1.4, 8.1.5, 8.4.8.4 and 9.4.1).

use super::Rules;
use super::problem::{ClassProblem, SupertypeClash};
use crate::base::diagnostic::Place;
use crate::model::declare::SourceClass;
use crate::model::lookup::{has_unknown_supertype, member_methods};
use crate::model::symbols::{Class, ClassType, Commas, Flags, Method, Nesting, Type};
use crate::model::types::{Signature, is_inherited_in};
use clinit_grammar::names;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

impl Rules<'_> {
    pub(super) fn check_inheritance(&mut self, source: &SourceClass) {
        let (class, place, known) = (source.class, Place::from(source.syntax), self.types.known);
        match class.superclass() {
            Some(parent) if parent == known.enum_class && !class.is_enum() => {
                self.error(place, ClassProblem::ExtendsEnum);
            }
            Some(parent) if parent.is_enum() && !class.flags().contains(Flags::ENUM) => {
                self.error(place, ClassProblem::ExtendsEnumClass);
            }
            Some(parent) if parent == known.record && !class.is_record() => {
                self.error(place, ClassProblem::ExtendsRecord(parent));
            }
            _ => {}
        }
        if !self.require_ancestors(source.syntax, class) || has_unknown_supertype(class) {
            return;
        }
        let flags = class.flags();
        let may_be_abstract = if class.is_enum() { !flags.is_final() } else { flags.is_abstract() };
        if !may_be_abstract && let Some(missing) = self.types.first_unimplemented(class) {
            let spelled = self.spell_member(missing, class);
            self.error(place, ClassProblem::Unimplemented(class, spelled, missing.owner));
        }
        let direct: Vec<_> =
            class.direct_supertypes().filter(|it| it.class != known.object).collect();
        let meets_object = |it: &&ClassType| redeclares_protected_of_object(it.class);
        if direct.len() > 1
            || direct.iter().any(|it| it.is_parameterized())
            || !class.is_interface() && direct.iter().any(meets_object)
        {
            self.check_inherited_methods(class, place);
            self.check_parameterizations(&direct, place);
        }
        if class.is_generic() && class.is_subclass_of(known.throwable) {
            let written =
                source.syntax.superclass.filter(|_| class.outline().nesting != Nesting::Anonymous);
            self.error(written.map_or(place, Place::from), ClassProblem::GenericThrowable);
        }
    }

    /// With the parameter types that it has in `class`.
    pub(super) fn spell_member(&self, method: &'static Method, class: &'static Class) -> String {
        let Signature { type_parameters, parameters, result, .. } =
            self.types.method_type(Type::Class(class.declared()), method);
        let seen = Method::plain(method.owner, method.name, method.flags, parameters, result);
        Method { type_parameters, ..seen }.to_string()
    }

    /// Both are shown with the parameter types that they have in `site`.
    pub(super) fn name_clash(
        &self,
        site: Type,
        both: [&'static Method; 2],
        verb: &'static str,
    ) -> ClassProblem {
        let [first, second] = both.map(|method| {
            let Signature { parameters, result, .. } = self.types.method_type(site, method);
            let seen = Method::plain(method.owner, method.name, Flags::empty(), parameters, result);
            clinit_grammar::arena::alloc(seen)
        });
        ClassProblem::NameClash(first, first.owner, second, second.owner, verb)
    }

    /// Whether one of `all` could override both (JLS 8.4.8.4).
    pub(super) fn has_common_result(
        &self,
        mut all: impl Iterator<Item = Signature>,
        first: &Signature,
        second: &Signature,
    ) -> bool {
        let suits = |one: &Signature, other| {
            self.types.are_override_equivalent(one, other)
                && self.types.is_return_substitutable(one, other)
        };
        all.any(|one| suits(&one, first) && suits(&one, second))
    }

    pub(super) fn check_parameterizations(&mut self, direct: &[&'static ClassType], place: Place) {
        for (index, &second) in direct.iter().enumerate().skip(1) {
            let shared = std::iter::once(&second.class)
                .chain(second.class.ancestors())
                .filter(|it| it.is_generic());
            for (&class, &first) in
                shared.flat_map(|class| direct[..index].iter().map(move |first| (class, first)))
            {
                let both = self
                    .types
                    .class_as_super(first, class)
                    .zip(self.types.class_as_super(second, class));
                if let Some((a, b)) =
                    both.filter(|(a, b)| !self.types.are_same(a.arguments, b.arguments))
                {
                    let qualified = |ty: &Type| match ty {
                        Type::Class(ty) if ty.arguments.is_empty() => ty.class.qualified_name(),
                        _ => ty.to_string(),
                    };
                    let [a, b] =
                        if first.class.is_interface() { [a, b] } else { [b, a] }.map(|it| {
                            Commas(&Vec::from_iter(it.arguments.iter().map(qualified))).to_string()
                        });
                    self.error(place, ClassProblem::DifferentArguments(class, a, b));
                    return;
                }
            }
        }
    }

    /// Methods that meet in `class` without one of its own overriding them.
    fn check_inherited_methods(&mut self, class: &'static Class, place: Place) {
        let mut seen = FxHashSet::default();
        let is_new = |it: &&&'static Class| it.is_interface() || it.is_generic();
        let inherited = class.ancestors().iter().filter(is_new).flat_map(|it| it.members().methods);
        for &method in inherited.filter(|it| {
            !it.flags.intersects(Flags::STATIC | Flags::PRIVATE) && !it.is_constructor()
        }) {
            if method.owner.is_interface()
                && !class.superclass().is_some_and(|parent| parent.is_subclass_of(method.owner))
                && let Some(found) = self.types.implementation(method, class)
                && found.owner != class
                && !(class.is_interface() || found.flags.is_abstract())
            {
                self.check_override(found, method, class, place);
            }
            let mut others =
                class.ancestors().iter().flat_map(|it| it.members().methods_named(method.name));
            let is_rival = |&other: &&'static Method| {
                other != method && other.parameters.len() == method.parameters.len()
            };
            if !seen.contains(&method.name) && others.any(is_rival) {
                seen.insert(method.name);
                if let Some(both) = self.inherited_clash(class, method.name) {
                    let site = Type::Class(class.declared());
                    self.error(place, self.name_clash(site, both, "overrides"));
                    return;
                }
                let members = &member_methods(self.types, class, method.name);
                let pairs = members
                    .iter()
                    .enumerate()
                    .flat_map(|(at, &b)| members[..at].iter().map(move |&a| (a, b)));
                let conflict =
                    pairs.into_iter().find_map(|(a, b)| self.conflict(class, members, (a, b)));
                if let Some(problem) = conflict {
                    self.error(place, problem);
                    return;
                }
            }
        }
    }

    /// Two methods of different direct supertypes that have only their erasure in common. As in javac,
    /// those of a class that is not abstract do not count.
    fn inherited_clash(
        &mut self,
        class: &'static Class,
        name: clinit_grammar::Name,
    ) -> Option<[&'static Method; 2]> {
        let site = Type::Class(class.declared());
        let own = class.members().methods_named(name);
        let declares_name =
            |above: &&'static Class| !above.members().methods_named(name).is_empty();
        let counts = |direct: &&'static Class| {
            direct.flags().is_abstract()
                && (declares_name(direct) || direct.ancestors().iter().any(declares_name))
        };
        let directs: SmallVec<[_; 4]> =
            class.direct_supertypes().map(|direct| direct.class).filter(counts).collect();
        if directs.len() < 2 {
            return None;
        }
        let mut earlier: Vec<&'static Method> = Vec::new();
        for direct in directs {
            let members = member_methods(self.types, direct, name).into_iter();
            let members: Vec<_> = members
                .filter(|method| {
                    !method.flags.is_static()
                        && is_inherited_in(method.flags.access(), method.owner, class)
                })
                .collect();
            let types = self.types;
            let is_clash = |both: &[&'static Method; 2]| {
                let seen = |at: usize| types.method_type(site, both[at]);
                both[0].owner != both[1].owner
                    && super::overriding::have_same_erasure(both[0], both[1])
                    && !types.are_override_equivalent(&seen(0), &seen(1))
                    && !own
                        .iter()
                        .any(|below| both.iter().all(|above| types.overrides(below, above, class)))
            };
            let mut pairs =
                members.iter().flat_map(|&later| earlier.iter().map(move |&first| [later, first]));
            if let Some(both) = pairs.find(is_clash) {
                return Some(both);
            }
            earlier.extend(members);
        }
        None
    }

    fn conflict(
        &self,
        class: &'static Class,
        members: &[&'static Method],
        (first, second): (&'static Method, &'static Method),
    ) -> Option<ClassProblem> {
        if first.owner == class
            || second.owner == class
            || first.parameters.len() != second.parameters.len()
        {
            return None;
        }
        let (types, site) = (self.types, Type::Class(class.declared()));
        let (mine, theirs) = (types.method_type(site, first), types.method_type(site, second));
        let mut owners =
            [first, second].map(|it| types.as_super(site, it.owner).map_or(site, Type::Class));
        if !types.are_override_equivalent(&mine, &theirs) {
            return None;
        }
        let is_concrete = |it: &Method| !it.flags.is_abstract() && !it.owner.is_interface();
        let is_default = |it: &Method| it.flags.contains(Flags::DEFAULT);
        let clash = if is_concrete(first) && is_concrete(second)
            || first.owner == second.owner
                && is_concrete(first) != is_concrete(second)
                && !types.is_same(mine.result, theirs.result)
        {
            return Some(ClassProblem::ConcreteConflict(first, owners[0], second, owners[1]));
        } else if is_concrete(first) || is_concrete(second) {
            return None;
        } else if first.owner.is_interface()
            && (is_default(first) || is_default(second))
            && first.owner != second.owner
        {
            let mut in_classes =
                class.superclasses().skip(1).flat_map(|it| it.members().methods_named(first.name));
            let settles = |method: &&Method| {
                is_inherited_in(method.flags.access(), method.owner, class)
                    && types.are_override_equivalent(&mine, &types.method_type(site, method))
            };
            if !class.is_interface() && in_classes.any(settles) {
                return None;
            }
            owners = [first, second].map(|method| Type::Class(method.owner.declared()));
            if !is_default(first) {
                owners.reverse();
            }
            SupertypeClash::Defaults(class, first)
        } else if self.has_common_result(
            members.iter().map(|it| types.method_type(site, it)),
            &mine,
            &theirs,
        ) {
            return None;
        } else {
            owners.reverse();
            SupertypeClash::Results(first)
        };
        Some(ClassProblem::IncompatibleSupertypes(owners[0], owners[1], clash))
    }
}

/// Whether `class` is an interface with a method that `Object` implements with too little access.
fn redeclares_protected_of_object(class: &'static Class) -> bool {
    let declares = |it: &&'static Class| {
        let has = |name| !it.members().methods_named(name).is_empty();
        it.is_interface() && (has(names::CLONE) || has(names::FINALIZE))
    };
    class.is_interface() && std::iter::once(&class).chain(class.ancestors()).any(declares)
}
