//! Well-formedness of the types in the source text (JLS 4.5), and the annotations on them.

use crate::check::Checker;
use crate::check::problem::ExpressionProblem;
use crate::lookup::Symbol;
use crate::symbols::{Class, ClassType, Targets, Type, TypeVariable, Wildcard};
use crate::types::Substitution;
use clinit_grammar::ast::{Identifier, TypeParameter, TypeRef, TypeRefKind, WildcardBound};

impl Checker {
    /// Resolves and checks a type that is not `void`.
    pub fn value_type(&mut self, written: &'static TypeRef) -> Type {
        let ty = self.resolver().resolve_value_type(written);
        self.validate(written, ty);
        ty
    }

    /// `ty` is what `written` was resolved to.
    pub fn validate(&mut self, written: &'static TypeRef, ty: Type) {
        match (written.kind, ty) {
            (TypeRefKind::Annotated(annotations, inner), _) => {
                self.type_annotations(annotations);
                self.validate(inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component)) => self.validate(inner, *component),
            (
                TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)),
                Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)),
            ) => self.validate(inner, *bound),
            (TypeRefKind::Intersection(parts), Type::Intersection(all)) => {
                parts.iter().zip(all.parts).for_each(|(part, &ty)| self.validate(part, ty));
            }
            (TypeRefKind::Simple(name), Type::Class(named)) => {
                self.class_name(written, name, named.class)
            }
            (TypeRefKind::Qualified(qualifier, name), Type::Class(named)) => {
                self.class_name(written, name, named.class);
                let outer =
                    named.outer.or_else(|| Some(named.class.outline().enclosing_class?.raw()));
                self.validate(qualifier, outer.map_or(Type::Error, Type::Class));
            }
            (TypeRefKind::Parameterized(name, arguments), Type::Class(class)) => {
                self.check_bounds(arguments, class);
                self.validate(name, ty);
                arguments.iter().zip(class.arguments).for_each(|(it, &ty)| self.validate(it, ty));
            }
            _ => {}
        }
    }

    /// A qualifier may name a subclass of `class` instead.
    fn class_name(&mut self, written: &TypeRef, name: Identifier, class: &'static Class) {
        if class.outline().simple_name == name.name {
            self.warn_if_deprecated(written, Symbol::Class(class));
        }
    }

    pub(super) fn validate_type_parameters(
        &mut self,
        written: &'static [TypeParameter],
        variables: &[&'static TypeVariable],
    ) {
        for (parameter, variable) in written.iter().zip(variables) {
            self.declaration_annotations(
                parameter.annotations,
                Targets::TYPE_PARAMETER | Targets::TYPE_USE,
            );
            parameter
                .bounds
                .iter()
                .zip(variable.bounds())
                .for_each(|(it, &bound)| self.validate(it, bound));
        }
    }

    fn check_bounds(&mut self, written: &[TypeRef], ty: &'static ClassType) {
        let types = &self.types;
        let is_within = |argument: Type, bound: Type| match (argument, bound) {
            (Type::Wildcard(Wildcard::Unbounded), _) | (Type::Wildcard(_), Type::Wildcard(_)) => {
                true
            }
            (Type::Wildcard(Wildcard::Extends(upper)), _) => types.is_castable(bound, *upper),
            (Type::Wildcard(Wildcard::Super(lower @ Type::Variable(_))), _) => {
                types.is_castable(*lower, bound)
            }
            (Type::Wildcard(Wildcard::Super(lower)), _) => {
                types.is_subtype(lower.erasure(), bound.erasure())
            }
            _ => types.is_subtype(argument, bound),
        };
        let mut all = written.iter().zip(ty.arguments).zip(ty.class.type_parameters());
        let outside = all.find(|((_, argument), parameter)| {
            let mut bounds = parameter.bounds().iter().filter(|&&it| !types.is_object(it));
            bounds.any(|&bound| !is_within(**argument, Substitution::of_class(ty).apply(bound)))
        });
        if let Some(((written, &argument), parameter)) = outside {
            self.error(written, ExpressionProblem::ArgumentOutOfBounds(argument, parameter.name));
        }
    }
}
