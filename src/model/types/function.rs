//! Functional interfaces and their function types (JLS 9.8 and 9.9).

use super::{Signature, Substitution, TypeList, Types, has_wildcards, mentions};
use crate::model::symbols::{
    Access, Class, ClassType, Flags, Method, Type, Wildcard, first_result,
};
use clinit_grammar::arena;

impl Types {
    /// The abstract methods of a functional interface, which are all override-equivalent.
    pub fn function_methods(&self, class: &'static Class) -> Option<&'static [&'static Method]> {
        *first_result(&class.function_method, || {
            let flags = class.flags();
            if !class.is_interface() || flags.intersects(Flags::ANNOTATION | Flags::SEALED) {
                return None;
            }
            let mut methods = self.abstract_methods(class);
            let site = Type::Class(class.declared());
            let covers_all = |method: &&'static Method| {
                let mine = self.method_type(site, method);
                methods.iter().all(|other| {
                    let theirs = self.method_type(site, other);
                    other.name == method.name
                        && self.is_subsignature(&mine, &theirs)
                        && self.is_return_substitutable(&mine, &theirs)
                })
            };
            let is_exact = |method: &&'static Method| {
                let mine = self.method_type(site, method).result;
                methods.iter().all(|it| self.is_subtype(mine, self.method_type(site, it).result))
            };
            let exact = methods.iter().rposition(|method| covers_all(method) && is_exact(method));
            let best = exact.or_else(|| methods.iter().position(covers_all))?;
            methods[..=best].rotate_right(1);
            Some(arena::copy(&methods))
        })
    }

    /// Those of an interface that nothing overrides and that are not public methods of `Object`.
    pub fn abstract_methods(&self, class: &'static Class) -> Vec<&'static Method> {
        let all =
            || std::iter::once(&class).chain(class.ancestors()).filter(|it| it.is_interface());
        let is_overridden = |method: &Method| {
            let below = all().filter(|&&it| it != method.owner && it.is_subclass_of(method.owner));
            let mut rivals = below.flat_map(|it| it.members().methods_named(method.name));
            rivals.any(|rival| self.overrides(rival, method, class))
        };
        all()
            .flat_map(|interface| interface.members().methods.iter().copied())
            .filter(|it| {
                it.flags.is_abstract() && !self.is_public_in_object(it) && !is_overridden(it)
            })
            .collect()
    }

    pub fn is_public_in_object(&self, method: &Method) -> bool {
        let mut rivals = self.known.object.members().methods_named(method.name).iter();
        rivals.any(|it| it.flags.access() == Access::Public && it.parameters == method.parameters)
    }

    /// `ty` must have no wildcards.
    pub fn function_type(&self, ty: &'static ClassType) -> Option<(&'static Method, Signature)> {
        let (&method, others) = self.function_methods(ty.class)?.split_first()?;
        let mut signature = self.method_type(Type::Class(ty), method);
        for other in others {
            let theirs = self.method_type(Type::Class(ty), other).adapted_to(&signature).throws;
            signature.throws = arena::copy(&self.common_exceptions(signature.throws, theirs));
        }
        Some((method, signature))
    }

    /// The exceptions that both `throws` clauses allow.
    pub fn common_exceptions(&self, first: &[Type], second: &[Type]) -> TypeList {
        let allows = |clause: &[Type], ty: Type| {
            clause.iter().any(|&wide| self.probe(|| self.is_subtype(ty, wide)))
        };
        let mut common = TypeList::new();
        for &ty in first.iter().chain(second) {
            if allows(first, ty) && allows(second, ty) && !allows(&common, ty) {
                common.push(ty);
            }
        }
        common
    }

    /// The non-wildcard parameterization.
    pub fn without_wildcards(&self, ty: &'static ClassType) -> &'static ClassType {
        if !has_wildcards(ty) {
            return ty;
        }
        let parameters = ty.class.type_parameters();
        let arguments = ty.arguments.iter().zip(parameters).map(|(&argument, parameter)| {
            let Type::Wildcard(wildcard) = argument else { return argument };
            let declared = parameter.upper_bound();
            let is_recursive = mentions(declared, &mut |_| true);
            match *wildcard {
                Wildcard::Unbounded if is_recursive => self.object(),
                Wildcard::Unbounded => declared,
                Wildcard::Extends(bound) if !is_recursive && !self.is_object(declared) => {
                    if self.is_proper(bound) { self.glb(&[declared, bound]) } else { bound }
                }
                Wildcard::Extends(bound) | Wildcard::Super(bound) => bound,
            }
        });
        let arguments: TypeList = arguments.collect();
        ClassType::new(ty.class, arena::copy(&arguments), ty.outer)
    }

    /// The parameterization that a lambda with these declared parameter types has (JLS 18.5.3).
    pub fn parameterization_for_lambda(
        &self,
        target: &'static ClassType,
        declared: &[Type],
    ) -> &'static ClassType {
        if !has_wildcards(target) || declared.is_empty() {
            return self.without_wildcards(target);
        }
        let parameters = target.class.type_parameters();
        let arguments: TypeList = self.probe(|| {
            let variables = self.new_variables(parameters, None);
            let open =
                Substitution::new(parameters, variables).apply_to_class(target.class.declared());
            if let Some((_, function)) = self.function_type(open) {
                self.are_same(function.parameters, declared);
            }
            let choose = |(&variable, &written): (&Type, &Type)| {
                if self.is_proper(variable) { self.instantiate(variable) } else { written }
            };
            variables.iter().zip(target.arguments).map(choose).collect()
        });
        self.without_wildcards(ClassType::new(target.class, arena::copy(&arguments), target.outer))
    }
}
