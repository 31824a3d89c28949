//! Well-formedness of the types in the source text (JLS 4.5), and the annotations on them.

use super::{AnnotationProblem, ClassProblem, Host, Rules, TypeRules};
use crate::base::diagnostic::Place;
use crate::model::lookup::TypeResolver;
use crate::model::symbols::{Class, ClassType, Targets, Type, TypeVariable, Wildcard};
use crate::model::types::{Substitution, Types};
use clinit_grammar::ast::{
    Annotation, Identifier, Modifiers, TypeParameter, TypeRef, TypeRefKind, WildcardBound,
};

impl<H: Host> TypeRules<'_, H> {
    /// Resolves and checks a type that is not `void`.
    pub fn value_type(&mut self, written: &'static TypeRef) -> Type {
        let ty = self.host.rules().resolver().resolve_value_type(written);
        self.validate(written, ty);
        ty
    }

    /// `ty` is what `written` was resolved to.
    pub fn validate(&mut self, written: &'static TypeRef, ty: Type) {
        match (written.kind, ty) {
            (TypeRefKind::Annotated(annotations, inner), _) => {
                self.host.annotations().on_type(annotations);
                self.validate(inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component)) => self.validate(inner, *component),
            (
                TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)),
                Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)),
            ) => self.validate(inner, *bound),
            (TypeRefKind::Intersection(parts), Type::Intersection(all)) => {
                parts.iter().zip(all.parts).for_each(|(part, &ty)| self.validate(part, ty));
                self.host.rules().check_intersection(all.parts, written.into());
            }
            (TypeRefKind::Simple(name), Type::Class(named)) => {
                self.host.rules().class_name(written, name, named.class)
            }
            (TypeRefKind::Qualified(qualifier, name), Type::Class(named)) => {
                let mut rules = self.host.rules();
                rules.class_name(written, name, named.class);
                let outer =
                    named.outer.or_else(|| Some(named.class.outline().enclosing_class?.raw()));
                if let Some(TypeRefKind::Annotated(annotations, _)) =
                    scoping_name(written, ty).map(|it| it.kind)
                {
                    rules.reject_scoping_annotations(qualifier, annotations.iter());
                }
                // The qualifier may be a subclass of the class that declares the member.
                let outer = match qualifier.kind {
                    TypeRefKind::Parameterized(..) => rules.resolver().resolve(qualifier),
                    _ => outer.map_or(Type::ERROR, Type::Class),
                };
                self.validate(qualifier, outer);
            }
            (TypeRefKind::Parameterized(name, arguments), Type::Class(class)) => {
                self.host.rules().check_bounds(arguments, class);
                self.validate(name, ty);
                arguments.iter().zip(class.arguments).for_each(|(it, &ty)| self.validate(it, ty));
            }
            _ => {}
        }
    }

    pub fn type_parameters(&mut self, written: &[TypeParameter], variables: &[&TypeVariable]) {
        for (parameter, variable) in written.iter().zip(variables) {
            let targets = Targets::TYPE_PARAMETER | Targets::TYPE_USE;
            self.host.annotations().on_declaration(parameter.annotations, targets);
            for (written, &bound) in parameter.bounds.iter().zip(variable.bounds()) {
                self.validate(written, bound);
            }
            self.host.rules().check_intersection(variable.bounds(), parameter.name.into());
        }
    }
}

impl Rules<'_> {
    /// Returns `ty` if it is one.
    pub fn require_throwable(&mut self, place: impl Into<Place>, ty: Type) -> Type {
        let throwable = self.types.known.throwable.erasure();
        if self.types.is_subtype(ty, throwable) {
            return ty;
        }
        self.error(place, ClassProblem::IncompatibleTypes(self.types.displayable(ty), throwable));
        Type::ERROR
    }

    /// Annotations before a declaration that can only be meant for its type (JLS 9.7.4).
    pub fn check_leading_annotations(
        &mut self,
        modifiers: Modifiers,
        declaration: Targets,
        written: &'static TypeRef,
        ty: Type,
    ) {
        if modifiers.annotations.is_empty() || scoping_name(written, ty).is_none() {
            return;
        }
        let is_for_type = |it: &&Annotation| {
            let checked = self.annotations.get(&it.span.start);
            checked.is_some_and(|it| !it.class.meta_annotations().targets.intersects(declaration))
        };
        let misplaced: Vec<_> = modifiers.annotations.iter().filter(is_for_type).collect();
        self.reject_scoping_annotations(written, misplaced.into_iter());
    }

    fn reject_scoping_annotations<'a>(
        &mut self,
        place: &TypeRef,
        all: impl Iterator<Item = &'a Annotation>,
    ) {
        let classes = all.filter_map(|it| TypeResolver::class_of(self.scope, it.name));
        let names: Vec<_> = classes.map(|class| format!("@{}", class.qualified_name())).collect();
        match &names[..] {
            [] => return,
            [only] => self.error(place, AnnotationProblem::OnScope(only.clone())),
            _ => self.error(place, AnnotationProblem::SeveralOnScope(names.join(","))),
        };
    }

    /// A qualifier may name a subclass of `class` instead.
    fn class_name(&mut self, written: &TypeRef, name: Identifier, class: &'static Class) {
        if class.outline().simple_name == name.name {
            self.lint().on_class_name(written, class);
        }
    }

    fn check_bounds(&mut self, written: &[TypeRef], ty: &'static ClassType) {
        if let Some(index) = argument_out_of_bounds(self.types, ty)
            && let Some(written) = written.get(index)
        {
            let parameter = Type::Variable(ty.class.type_parameters()[index]);
            self.error(written, ClassProblem::ArgumentOutOfBounds(ty.arguments[index], parameter));
        }
    }
}

/// The index of the first such type argument.
pub fn argument_out_of_bounds(types: &Types, ty: &'static ClassType) -> Option<usize> {
    // A type variable counts as a class, and a captured type can have only one of those as a bound.
    let are_unrelated_classes = |written: Type, declared: Type| {
        [written, declared].iter().any(|bound| matches!(bound, Type::Variable(_)))
            && types.glb(&[written, declared].map(erase_class)).is_error()
    };
    let captured = types.capture_class(ty);
    let is_within = |argument: Type, declared: Type| {
        let bound = Substitution::of_class(ty).apply(declared);
        let exact = Substitution::of_class(captured).apply(declared);
        let Type::Wildcard(wildcard) = argument else {
            return types.is_subtype(argument, bound);
        };
        match (*wildcard, bound) {
            (Wildcard::Unbounded, _) => true,
            (Wildcard::Extends(upper), _) if are_unrelated_classes(upper, exact) => false,
            (Wildcard::Extends(_), Type::Wildcard(_)) => true,
            (Wildcard::Extends(upper), _) => types.is_castable(bound, upper),
            (Wildcard::Super(Type::Variable(_)), Type::Wildcard(_)) => false,
            (Wildcard::Super(lower), Type::Wildcard(_)) => types.is_subtype(lower, exact),
            (Wildcard::Super(lower @ Type::Variable(_)), _) => types.is_castable(lower, bound),
            (Wildcard::Super(lower), _) => types.is_subtype(lower, bound),
        }
    };
    ty.arguments.iter().zip(ty.class.type_parameters()).position(|(&argument, parameter)| {
        let mut bounds = parameter.bounds().iter().filter(|&&bound| !types.is_object(bound));
        bounds.any(|&bound| !is_within(argument, bound))
    })
}

fn erase_class(ty: Type) -> Type {
    if matches!(ty, Type::Variable(_)) { ty } else { ty.erasure() }
}

/// The first name of a qualified type, if it only scopes the rest: a package, or the class around
/// a static one.
fn scoping_name(written: &'static TypeRef, ty: Type) -> Option<&'static TypeRef> {
    match (written.kind, ty) {
        (TypeRefKind::Array(inner), Type::Array(component)) => scoping_name(inner, *component),
        (TypeRefKind::Parameterized(inner, _) | TypeRefKind::Annotated(_, inner), _) => {
            scoping_name(inner, ty)
        }
        (TypeRefKind::Qualified(qualifier, _), Type::Class(named)) => {
            let outline = named.class.outline();
            match outline.enclosing_class.filter(|_| outline.has_enclosing_instance) {
                Some(outer) => scoping_name(qualifier, outer.erasure()),
                None => Some(qualifier),
            }
        }
        _ => None,
    }
}
