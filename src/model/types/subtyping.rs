//! Subtyping (JLS 4.10), containment of type arguments (4.5.1) and sameness (4.3.4).

use super::excess::LARGEST_COPY;
use super::inference::Bound;
use super::obligation::{Due, Obligation, is_opaque};
use super::{Substitution, TypeList, Types, has_wildcards};
use crate::model::symbols::{Class, ClassType, Type, TypeVariable, VariableOrigin, Wildcard};
use clinit_grammar::arena;

const DEEPEST_COMPARISON: u32 = 200;

impl Types {
    /// The supertype of `ty` whose class is `class`.
    pub fn as_super(&self, ty: Type, class: &'static Class) -> Option<&'static ClassType> {
        match self.shallow(ty) {
            Type::Class(ty) => self.class_as_super(ty, class),
            Type::Variable(variable) => {
                variable.bounds().iter().find_map(|&bound| self.as_super(bound, class))
            }
            Type::Intersection(all) => all.parts.iter().find_map(|&it| self.as_super(it, class)),
            Type::Array(_) => self.is_array_supertype(class).then(|| class.raw()),
            Type::Wildcard(Wildcard::Extends(bound)) => self.as_super(*bound, class),
            _ => None,
        }
    }

    /// Like `as_super`, for when the type arguments are of no interest.
    pub fn has_supertype(&self, ty: Type, class: &'static Class) -> bool {
        match self.shallow(ty) {
            Type::Class(ty) => ty.class.is_subclass_of(class),
            Type::Variable(it) => it.bounds().iter().any(|&it| self.has_supertype(it, class)),
            Type::Intersection(all) => all.parts.iter().any(|&it| self.has_supertype(it, class)),
            Type::Array(_) => self.is_array_supertype(class),
            _ => false,
        }
    }

    fn is_array_supertype(&self, class: &'static Class) -> bool {
        [self.known.object, self.known.cloneable, self.known.serializable].contains(&class)
    }

    pub fn class_as_super(
        &self,
        ty: &'static ClassType,
        class: &'static Class,
    ) -> Option<&'static ClassType> {
        if ty.class == class {
            return Some(ty);
        }
        if !ty.class.is_subclass_of(class) {
            return None;
        }
        if !class.is_generic() || ty.is_raw() {
            return Some(class.raw());
        }
        let ancestor = self.generic_ancestor(ty.class, class)?;
        let as_seen = |declared| Substitution::of_class(ty).apply_to_class(declared);
        if ancestor.size() <= LARGEST_COPY {
            return Some(as_seen(ancestor));
        }
        // One step at a time keeps the shared parts of an argument shared.
        ty.class.direct_supertypes().find_map(|direct| {
            let is_higher = !direct.class.is_subclass_of(ty.class);
            is_higher.then(|| self.class_as_super(as_seen(direct), class))?
        })
    }

    fn generic_ancestor(
        &self,
        class: &'static Class,
        ancestor: &'static Class,
    ) -> Option<&'static ClassType> {
        if let Some(&known) = self.ancestors.borrow().get(&(class, ancestor)) {
            return known;
        }
        // The placeholder ends a cycle that class files may describe.
        self.ancestors.borrow_mut().insert((class, ancestor), None);
        let found = class.direct_supertypes().find_map(|it| self.class_as_super(it, ancestor));
        self.ancestors.borrow_mut().insert((class, ancestor), found);
        found
    }

    #[inline]
    pub fn is_subtype(&self, sub: Type, sup: Type) -> bool {
        self.subtype(sub, sup, true)
    }

    /// For comparing declared types, which no value has.
    pub fn is_subtype_uncaptured(&self, sub: Type, sup: Type) -> bool {
        self.subtype(sub, sup, false)
    }

    #[inline]
    pub(super) fn subtype(&self, sub: Type, sup: Type, capture: bool) -> bool {
        let holds = self.reduce_subtype(sub, sup, capture);
        if !holds {
            self.note_conflict(sub, sup, false);
        }
        holds
    }

    fn reduce_subtype(&self, sub: Type, sup: Type, capture: bool) -> bool {
        match (self.shallow(sub), self.shallow(sup)) {
            (Type::Class(sub), Type::Class(sup)) => self.is_class_subtype(sub, sup, capture),
            (Type::Error(_), _) | (_, Type::Error(_)) => true,
            (Type::Null, sup) => sup.is_reference() || sup == Type::Null,
            (sub, sup) if !sub.is_reference() || !sup.is_reference() => match (sub, sup) {
                (Type::Wildcard(Wildcard::Extends(bound)), _) => self.subtype(*bound, sup, false),
                (Type::Wildcard(_), _) => self.is_object(sup),
                (_, Type::Wildcard(Wildcard::Super(bound))) => self.subtype(sub, *bound, false),
                _ => is_primitive_subtype(sub, sup),
            },
            (Type::Inference(sub), Type::Inference(sup)) => {
                sub == sup
                    || self.add_bound(sub, Bound::Upper, Type::Inference(sup))
                        && self.add_bound(sup, Bound::Lower, Type::Inference(sub))
            }
            (sub, Type::Inference(sup)) => self.add_bound(sup, Bound::Lower, sub),
            (sub, Type::Intersection(all)) => {
                all.parts.iter().all(|&part| self.subtype(sub, part, capture))
            }
            (Type::Inference(sub), sup) => self.add_bound(sub, Bound::Upper, sup),
            (sub, sup) if self.settled(sub) != sub || self.settled(sup) != sup => {
                self.subtype(self.settled(sub), self.settled(sup), capture)
            }
            (sub, sup) if is_opaque(sub) && !self.is_proper(sub) || is_opaque(sup) => {
                self.oblige(Obligation { sub, sup, due: Due::AfterResolution });
                true
            }
            (sub, Type::Variable(variable)) => {
                self.is_bounded_by(sub, Type::Variable(variable))
                    || variable.lower_bound().is_some_and(|it| self.subtype(sub, it, false))
                    || self.inference_bound(sub).is_some_and(|it| self.subtype(it, sup, false))
            }
            (Type::Variable(variable), sup) => self.any_subtype(variable.bounds(), sup),
            (Type::Intersection(all), sup) => self.any_subtype(all.parts, sup),
            (Type::Array(sub), Type::Array(sup)) if sub.is_primitive() => sub == sup,
            (Type::Array(sub), Type::Array(sup)) => self.subtype(*sub, *sup, false),
            (Type::Array(_), Type::Class(sup)) => self.is_array_supertype(sup.class),
            _ => false,
        }
    }

    fn is_bounded_by(&self, ty: Type, variable: Type) -> bool {
        match self.shallow(ty) {
            same if same == variable => true,
            Type::Variable(it) => {
                it.bounds().iter().any(|&bound| self.is_bounded_by(bound, variable))
                    || it.is_open() && self.closed(it) == Some(variable)
                    || matches!(variable, Type::Variable(open)
                        if open.is_open() && self.closed(open) == Some(Type::Variable(it)))
            }
            Type::Intersection(all) => all.parts.iter().any(|&it| self.is_bounded_by(it, variable)),
            _ => false,
        }
    }

    /// The inference variable that an open captured type extends.
    fn inference_bound(&self, ty: Type) -> Option<Type> {
        let Type::Variable(variable) = ty else { return None };
        let bounds = variable.bounds().iter().map(|&bound| self.shallow(bound));
        bounds.into_iter().find(|bound| matches!(bound, Type::Inference(_)))
    }

    fn any_subtype(&self, candidates: &[Type], sup: Type) -> bool {
        match candidates {
            [only] => self.subtype(*only, sup, false),
            _ => candidates.iter().any(|&it| self.attempt(|| self.subtype(it, sup, false))),
        }
    }

    pub(super) fn is_class_subtype(
        &self,
        sub: &'static ClassType,
        sup: &'static ClassType,
        capture: bool,
    ) -> bool {
        if std::ptr::eq(sub, sup) || sup.class == self.known.object {
            return true;
        }
        if !sup.is_parameterized() {
            return sub.class.is_subclass_of(sup.class);
        }
        if !sub.class.is_subclass_of(sup.class) {
            return false;
        }
        let sub = if capture && has_wildcards(sub) { self.capture_class(sub) } else { sub };
        let Some(found) = self.class_as_super(sub, sup.class) else { return false };
        if self.depth.get() > DEEPEST_COMPARISON {
            return false;
        }
        self.depth.update(|depth| depth + 1);
        let holds = self
            .with_declared_bounds(sub, sup)
            .is_some_and(|bounded| self.attempt(|| self.contains_arguments(sup, bounded)))
            || self.contains_arguments(sup, found);
        self.depth.update(|depth| depth - 1);
        holds
    }

    /// `sub` as the class of `sup`, where each wildcard without an upper bound has that of its type
    /// parameter. javac counts this bound even where nothing is captured, but only from the class
    /// directly below. `None` if that changes nothing.
    fn with_declared_bounds(
        &self,
        sub: &'static ClassType,
        sup: &ClassType,
    ) -> Option<&'static ClassType> {
        let is_open_above =
            |ty: &Type| matches!(ty, Type::Wildcard(Wildcard::Unbounded | Wildcard::Super(_)));
        let is_closed_above = |ty: &Type| matches!(ty, Type::Wildcard(Wildcard::Extends(_)));
        if !sub.arguments.iter().any(is_open_above) || !sup.arguments.iter().any(is_closed_above) {
            return None;
        }
        let is_nearest = |class: &&'static Class| {
            *class == sup.class || class.direct_supertypes().any(|above| above.class == sup.class)
        };
        let nearest = sub
            .class
            .superclasses()
            .chain(sub.class.ancestors().iter().copied())
            .find(is_nearest)?;
        let nearest = self.class_as_super(sub, nearest)?;
        let bounded =
            |(&argument, parameter): (&Type, &&TypeVariable)| match Substitution::of_class(nearest)
                .apply(parameter.upper_bound())
            {
                bound
                    if is_open_above(&argument)
                        && bound.is_reference()
                        && !self.is_object(bound) =>
                {
                    Type::wildcard(Wildcard::Extends(bound))
                }
                _ => argument,
            };
        let arguments: TypeList =
            nearest.arguments.iter().zip(nearest.class.type_parameters()).map(bounded).collect();
        if arguments[..] == *nearest.arguments {
            return None;
        }
        let bounded = ClassType::new(nearest.class, arena::copy(&arguments), nearest.outer);
        self.class_as_super(bounded, sup.class)
    }

    fn contains_arguments(&self, wide: &'static ClassType, narrow: &'static ClassType) -> bool {
        let mut pairs = wide.arguments.iter().zip(narrow.arguments);
        (wide.arguments.is_empty() || wide.arguments.len() == narrow.arguments.len())
            && pairs.all(|(&wide, &narrow)| self.contains(wide, narrow))
            && match (wide.outer, narrow.outer) {
                (Some(wide), Some(narrow)) => self.is_class_subtype(narrow, wide, false),
                (wide, _) => wide.is_none(),
            }
    }

    /// Whether the type argument `wide` contains `narrow`.
    pub fn contains(&self, wide: Type, narrow: Type) -> bool {
        let Type::Wildcard(wildcard) = wide else { return self.is_same(narrow, wide) };
        let narrow = self.shallow(narrow);
        if let Type::Variable(variable) = narrow
            && let VariableOrigin::Capture(origin) = variable.origin
            && std::ptr::eq(origin, wildcard)
        {
            return true;
        }
        match (*wildcard, narrow) {
            (Wildcard::Unbounded, _) => true,
            (Wildcard::Extends(bound), Type::Wildcard(Wildcard::Extends(narrow))) => {
                self.subtype(*narrow, bound, false)
            }
            (Wildcard::Extends(bound), Type::Wildcard(_)) => self.is_subtype(self.object(), bound),
            (Wildcard::Extends(bound), _) => self.subtype(narrow, bound, false),
            (Wildcard::Super(bound), Type::Wildcard(Wildcard::Super(narrow))) => {
                self.subtype(bound, *narrow, false)
            }
            (Wildcard::Super(_), Type::Wildcard(_)) => false,
            (Wildcard::Super(bound), _) => self.subtype(bound, narrow, false),
        }
    }

    #[inline]
    pub fn is_same(&self, first: Type, second: Type) -> bool {
        let holds = self.reduce_equality(first, second);
        if !holds {
            self.note_conflict(first, second, true);
        }
        holds
    }

    fn reduce_equality(&self, first: Type, second: Type) -> bool {
        match (self.shallow(first), self.shallow(second)) {
            (Type::Class(first), Type::Class(second)) => self.is_same_class(first, second),
            (Type::Error(_), _) | (_, Type::Error(_)) => true,
            (Type::Inference(first), Type::Inference(second)) if first == second => true,
            (Type::Inference(variable), other) | (other, Type::Inference(variable)) => {
                other.is_reference() && self.instantiate_as(variable, other)
            }
            (first, second) if first != second && (is_opaque(first) || is_opaque(second)) => {
                self.may_become_same(first, second)
            }
            (Type::Array(first), Type::Array(second)) => self.is_same(*first, *second),
            (Type::Wildcard(first), Type::Wildcard(second)) => match (*first, *second) {
                (Wildcard::Extends(first), Wildcard::Extends(second))
                | (Wildcard::Super(first), Wildcard::Super(second)) => self.is_same(first, second),
                (Wildcard::Unbounded, Wildcard::Extends(bound))
                | (Wildcard::Extends(bound), Wildcard::Unbounded) => {
                    self.is_same(bound, self.object())
                }
                (first, second) => first == second,
            },
            (Type::Intersection(first), Type::Intersection(second)) => {
                let occurs = |&part: &Type| {
                    second.parts.iter().any(|&other| self.attempt(|| self.is_same(part, other)))
                };
                first.parts.len() == second.parts.len() && first.parts.iter().all(occurs)
            }
            (Type::Variable(first), Type::Variable(second)) => {
                first == second
                    || first.is_open() && self.closed(first) == Some(Type::Variable(second))
                    || second.is_open() && self.closed(second) == Some(Type::Variable(first))
            }
            (first, second) => first == second,
        }
    }

    fn is_same_class(&self, first: &'static ClassType, second: &'static ClassType) -> bool {
        std::ptr::eq(first, second)
            || first.class == second.class
                && self.have_same_arguments(first, second)
                && match (first.outer, second.outer) {
                    (Some(first), Some(second)) => self.is_same_class(first, second),
                    (first, second) => first.is_none() && second.is_none(),
                }
    }

    fn have_same_arguments(&self, first: &ClassType, second: &ClassType) -> bool {
        let mut all =
            first.arguments.iter().zip(second.arguments).zip(first.class.type_parameters());
        first.arguments.len() == second.arguments.len()
            && all.all(|((&a, &b), parameter)| {
                self.is_same(a, b)
                    || self.simplified(a) == self.simplified(b)
                    || self.says_nothing(a, parameter) && self.says_nothing(b, parameter)
            })
    }

    /// `? super Object` contains nothing but `Object`.
    fn simplified(&self, argument: Type) -> Type {
        match argument {
            Type::Wildcard(Wildcard::Super(bound)) if self.is_object(*bound) => *bound,
            _ => argument,
        }
    }

    /// A wildcard whose bound the type parameter's own bound implies.
    fn says_nothing(&self, argument: Type, parameter: &TypeVariable) -> bool {
        match argument {
            Type::Wildcard(Wildcard::Extends(bound)) => {
                self.is_proper(*bound) && self.subtype(parameter.upper_bound(), *bound, false)
            }
            _ => matches!(argument, Type::Wildcard(Wildcard::Unbounded)),
        }
    }

    pub fn are_same(&self, first: &[Type], second: &[Type]) -> bool {
        first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| self.is_same(a, b))
    }
}

/// JLS 4.10.1
fn is_primitive_subtype(sub: Type, sup: Type) -> bool {
    let rank = |ty| match ty {
        Type::Byte => 1,
        Type::Short | Type::Char => 2,
        Type::Int => 3,
        Type::Long => 4,
        Type::Float => 5,
        Type::Double => 6,
        _ => 0,
    };
    sub == sup || rank(sub) > 0 && rank(sub) < rank(sup) && sup != Type::Char
}
