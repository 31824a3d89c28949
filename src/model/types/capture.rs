//! Capture conversion (JLS 5.1.10) and its inverse, projection (4.10.5).

use super::{Substitution, TypeList, Types, has_wildcards, is_reifiable, mentions};
use crate::model::symbols::{ClassType, Openness, Type, TypeVariable, VariableOrigin, Wildcard};
use clinit_grammar::arena;
use smallvec::SmallVec;

fn is_synthetic(ty: Type) -> bool {
    matches!(ty, Type::Variable(variable)
        if matches!(variable.origin, VariableOrigin::Capture(_) | VariableOrigin::Fresh))
}

pub(super) fn mentions_synthetic_variables(ty: Type) -> bool {
    mentions(ty, &mut is_synthetic)
}

impl Types {
    #[inline]
    pub fn capture(&self, ty: Type) -> Type {
        match ty {
            Type::Class(class) if has_wildcards(class) => Type::Class(self.capture_class(class)),
            _ => ty,
        }
    }

    /// For the result of a generic call that is an argument of another.
    pub fn capture_opaquely(&self, ty: Type) -> Type {
        match ty {
            Type::Class(class) => Type::Class(self.capture_with(class, Openness::Opaque)),
            _ => ty,
        }
    }

    pub fn capture_class(&self, ty: &'static ClassType) -> &'static ClassType {
        self.capture_with(ty, Openness::Open)
    }

    fn capture_with(&self, ty: &'static ClassType, if_open: Openness) -> &'static ClassType {
        let parameters = ty.class.type_parameters();
        if !has_wildcards(ty) || parameters.len() != ty.arguments.len() {
            return ty;
        }
        let openness = if Type::Class(ty).has_inference() { if_open } else { Openness::Closed };
        let fresh = |(&argument, parameter): (&Type, &&TypeVariable)| match argument {
            Type::Wildcard(Wildcard::Super(bound))
                if self.is_object(*bound) || parameter.bounds() == [*bound] =>
            {
                *bound
            }
            Type::Wildcard(wildcard) => {
                let origin = VariableOrigin::Capture(wildcard);
                let fresh = || TypeVariable::with_openness(parameter.name, origin, openness);
                Type::Variable(arena::transient(fresh))
            }
            _ => argument,
        };
        let arguments: TypeList = ty.arguments.iter().zip(parameters).map(fresh).collect();
        let outer = ty.outer.map(|outer| self.capture_class(outer));
        let captured =
            arena::transient(|| ClassType::new(ty.class, arena::copy(&arguments), outer));
        for ((argument, written), parameter) in arguments.iter().zip(ty.arguments).zip(parameters) {
            let (Type::Variable(variable), Type::Wildcard(wildcard)) = (argument, written) else {
                continue;
            };
            let declared = Substitution::of_class(captured).apply_to_all(parameter.bounds());
            variable.set_bounds(match wildcard {
                Wildcard::Extends(bound) if self.is_object(declared[0]) && declared.len() == 1 => {
                    super::parts(bound)
                }
                Wildcard::Extends(bound) => {
                    let written = Some(bound).filter(|&&bound| !self.is_implied(bound, declared));
                    let all: TypeList = written.into_iter().chain(declared).copied().collect();
                    self.merge_bounds(arena::copy(&all))
                }
                _ => declared,
            });
            if let Wildcard::Super(bound) = wildcard {
                variable.set_lower_bound(*bound);
            }
        }
        captured
    }

    /// Whether a declared bound of the same class says at least as much as a wildcard's `bound`.
    fn is_implied(&self, bound: Type, declared: &[Type]) -> bool {
        let Type::Class(written) = bound else { return false };
        // The bounds of the types being captured are not known yet.
        let is_known = |ty: Type| !mentions_synthetic_variables(ty) && !ty.has_inference();
        let is_decidable = |(&argument, wanted): (&Type, &Type)| {
            matches!(wanted, Type::Wildcard(Wildcard::Unbounded)) || is_known(argument)
        };
        let implies = |&ty: &Type| {
            let Type::Class(class) = ty else { return false };
            class.class == written.class
                && class.arguments.iter().zip(written.arguments).all(is_decidable)
                && (is_reifiable(bound) || class.outer.map(Type::Class).is_none_or(is_known))
                && self.subtype(ty, bound, false)
        };
        written.is_parameterized() && !bound.has_inference() && declared.iter().any(implies)
    }

    /// The first type above `ty` that is no type variable.
    pub fn upper_bound(&self, ty: Type) -> Type {
        match self.shallow(ty) {
            Type::Variable(variable) => self.upper_bound(variable.upper_bound()),
            other => other,
        }
    }

    /// The first type above `ty` that is no captured type.
    pub fn without_capture(&self, ty: Type) -> Type {
        match ty {
            Type::Variable(variable) if matches!(variable.origin, VariableOrigin::Capture(_)) => {
                self.without_capture(variable.upper_bound())
            }
            _ => ty,
        }
    }

    /// The class types whose members `ty` has.
    pub fn sites(&self, ty: Type) -> SmallVec<[&'static ClassType; 2]> {
        match self.shallow(ty) {
            Type::Class(class) => smallvec::smallvec![class],
            Type::Variable(it) => it.bounds().iter().flat_map(|&it| self.sites(it)).collect(),
            Type::Intersection(all) => all.parts.iter().flat_map(|&it| self.sites(it)).collect(),
            Type::Array(_) => [self.known.object, self.known.serializable, self.known.cloneable]
                .iter()
                .map(|class| class.raw())
                .collect(),
            _ => SmallVec::new(),
        }
    }

    /// The nearest supertype that mentions no captured type: the type of a `var`.
    pub fn upward_projection(&self, ty: Type) -> Type {
        self.project_up(ty, &mut Vec::new())
    }

    fn project_up(&self, ty: Type, seen: &mut Vec<Type>) -> Type {
        if !mentions_synthetic_variables(ty) {
            return ty;
        }
        match ty {
            Type::Variable(_) if seen.contains(&ty) => self.object(),
            Type::Variable(variable) => {
                seen.push(ty);
                let projected = self.project_up(variable.upper_bound(), seen);
                seen.pop();
                projected
            }
            Type::Array(component) => Type::array_of(self.project_up(*component, seen)),
            Type::Intersection(all) => {
                let parts: TypeList =
                    all.parts.iter().map(|&it| self.project_up(it, seen)).collect();
                Type::intersection(self.merge_bounds(arena::copy(&parts)))
            }
            Type::Class(class) => Type::Class(self.project_class(class, seen)),
            _ => ty,
        }
    }

    fn project_class(&self, ty: &'static ClassType, seen: &mut Vec<Type>) -> &'static ClassType {
        let pairs = ty.arguments.iter().zip(ty.class.type_parameters());
        let arguments: TypeList =
            pairs.map(|(&it, to)| self.project_argument(it, to, seen)).collect();
        let outer = ty.outer.map(|outer| self.project_class(outer, seen));
        ClassType::new(ty.class, arena::copy(&arguments), outer)
    }

    fn project_argument(
        &self,
        argument: Type,
        parameter: &TypeVariable,
        seen: &mut Vec<Type>,
    ) -> Type {
        if !mentions_synthetic_variables(argument) {
            return argument;
        }
        let (upper, lower) = match argument {
            Type::Wildcard(Wildcard::Extends(bound)) => (self.project_up(*bound, seen), None),
            Type::Wildcard(Wildcard::Super(bound)) => (self.object(), project_down(*bound)),
            _ => (self.project_up(argument, seen), project_down(argument)),
        };
        let declared = parameter.upper_bound();
        let says_more = !self.is_object(upper)
            && (mentions(declared, &mut |_| true) || !self.is_subtype(declared, upper));
        Type::wildcard(match lower {
            _ if says_more => Wildcard::Extends(upper),
            Some(lower) => Wildcard::Super(lower),
            None => Wildcard::Unbounded,
        })
    }

    /// Whether a program could write `ty` (JLS 15.9.3).
    pub fn is_denotable(&self, ty: Type) -> bool {
        match ty {
            Type::Class(class) => class
                .arguments
                .iter()
                .copied()
                .chain(class.outer.map(Type::Class))
                .all(|it| self.is_denotable(it)),
            Type::Array(component) => self.is_denotable(*component),
            Type::Wildcard(Wildcard::Extends(it) | Wildcard::Super(it)) => self.is_denotable(*it),
            Type::Intersection(_) => false,
            _ => !is_synthetic(ty),
        }
    }
}

fn project_down(ty: Type) -> Option<Type> {
    match ty {
        _ if !mentions_synthetic_variables(ty) => Some(ty),
        Type::Variable(variable) => project_down(variable.lower_bound()?),
        Type::Array(component) => project_down(*component).map(Type::array_of),
        _ => None,
    }
}
