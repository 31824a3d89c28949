//! Least upper bounds (JLS 4.10.4) and greatest lower bounds (5.1.10).

use super::{TypeList, Types, parts};
use crate::model::symbols::{Class, ClassType, Type, Wildcard};
use clinit_grammar::arena;
use std::cmp::Reverse;

/// The pairs of parameterizations being merged. Meeting one again would make an infinite type.
type Merging = Vec<(&'static ClassType, &'static ClassType)>;

const DEEPEST_MERGE: usize = 8;

/// The length of the longest path up to `Object`.
fn rank(class: &'static Class) -> usize {
    let is_above = |direct: &&ClassType| !direct.class.is_subclass_of(class);
    class.direct_supertypes().filter(is_above).map(|it| rank(it.class) + 1).max().unwrap_or(0)
}

/// The order in which javac lists supertypes: classes first, then by depth and by name.
pub fn supertype_order(class: &'static Class) -> impl Ord {
    (class.is_interface(), Reverse(rank(class)), class.qualified_name())
}

impl Types {
    pub fn lub(&self, types: &[Type]) -> Type {
        self.lub_within(types, &mut Merging::new())
    }

    fn lub_within(&self, types: &[Type], merging: &mut Merging) -> Type {
        let types: TypeList = types.iter().copied().filter(|&ty| ty != Type::Null).collect();
        let first = match types[..] {
            [] => return Type::Null,
            [only] => return only,
            [first, ..] => first,
        };
        if types.iter().any(|ty| !ty.is_reference()) {
            return Type::ERROR;
        }
        let is_above_all = |&top: &Type| types.iter().all(|&ty| self.is_subtype(ty, top));
        let variables = std::iter::successors(Some(first), |ty| match ty {
            Type::Variable(variable) => Some(variable.bounds()[0]),
            _ => None,
        });
        let mut candidates = types.iter().copied().chain(variables);
        if let Some(top) =
            candidates.find(|it| !it.class().is_some_and(Class::is_generic) && is_above_all(it))
        {
            return top;
        }
        let components = types.iter().map(|&ty| self.upper_bound(ty).component());
        if let Some(components) = components.collect::<Option<TypeList>>()
            && components.iter().all(|component| component.is_reference())
        {
            return Type::array_of(self.lub_within(&components, merging));
        }
        let mut minimal = self.nearest_common_classes(&types);
        // The first one becomes the erasure, so the order shows in class files.
        minimal.sort_by_cached_key(|&class| supertype_order(class));
        let merged = minimal.iter().map(|&class| {
            let each = types.iter().filter_map(|&ty| self.as_super(ty, class));
            Type::Class(each.reduce(|a, b| self.merge(a, b, merging)).unwrap_or(class.raw()))
        });
        let merged: TypeList = merged.collect();
        if merged.is_empty() { self.object() } else { Type::intersection(arena::copy(&merged)) }
    }

    /// The minimal erased candidate set.
    pub(super) fn nearest_common_classes(&self, types: &[Type]) -> Vec<&'static Class> {
        let mut shared = Vec::new();
        for site in self.sites(types[0]) {
            for &class in std::iter::once(&site.class).chain(site.class.ancestors()) {
                if !shared.contains(&class) && types.iter().all(|&it| self.has_supertype(it, class))
                {
                    shared.push(class);
                }
            }
        }
        let is_minimal = |&class: &&'static Class| {
            !shared.iter().any(|&other| other != class && other.is_subclass_of(class))
        };
        shared.iter().copied().filter(is_minimal).collect()
    }

    /// The least containing parameterization.
    fn merge(
        &self,
        first: &'static ClassType,
        second: &'static ClassType,
        merging: &mut Merging,
    ) -> &'static ClassType {
        if first.arguments.len() != second.arguments.len() {
            return first.class.raw();
        }
        let upper = |argument: Type| match argument {
            Type::Wildcard(Wildcard::Extends(bound)) => *bound,
            Type::Wildcard(_) => self.object(),
            _ => argument,
        };
        let mut arguments = TypeList::new();
        for (&a, &b) in first.arguments.iter().zip(second.arguments) {
            arguments.push(if self.contains(a, b) {
                a
            } else if self.contains(b, a) {
                b
            } else if merging.contains(&(first, second)) || merging.len() > DEEPEST_MERGE {
                Type::Wildcard(&Wildcard::Unbounded)
            } else {
                merging.push((first, second));
                let bound = self.lub_within(&[upper(a), upper(b)], merging);
                merging.pop();
                Type::wildcard(Wildcard::Extends(bound))
            });
        }
        ClassType::new(first.class, arena::copy(&arguments), first.outer)
    }

    /// `Error` if no type can be below all of them.
    pub fn glb(&self, types: &[Type]) -> Type {
        let mut minimal = TypeList::new();
        for &ty in types.iter().flat_map(parts) {
            if !minimal.iter().any(|&kept| self.is_subtype(kept, ty)) {
                minimal.retain(|kept| !self.is_subtype(ty, *kept));
                minimal.push(ty);
            }
        }
        let bounds = self.merge_bounds(arena::copy(&minimal));
        if bounds.len() > 1 && bounds.iter().any(|bound| bound.component().is_some()) {
            return Type::ERROR;
        }
        if !self.has_unrelated_classes(bounds) {
            return Type::intersection(bounds);
        }
        let lowered = bounds.iter().map(|&bound| match bound {
            Type::Variable(variable) => variable.lower_bound().unwrap_or(bound),
            _ => bound,
        });
        let lowered: TypeList = lowered.collect();
        if lowered[..] == *bounds { Type::ERROR } else { self.glb(&lowered) }
    }

    pub(super) fn has_unrelated_classes(&self, bounds: &[Type]) -> bool {
        bounds.iter().filter(|bound| !bound.class().is_some_and(Class::is_interface)).count() > 1
    }

    fn implies_by_class(&self, narrow: Type, wide: Type) -> bool {
        match (narrow, wide) {
            _ if narrow == wide => true,
            (Type::Array(narrow), Type::Array(wide)) => {
                narrow.is_reference() && self.implies_by_class(*narrow, *wide)
            }
            _ => {
                self.is_object(wide)
                    || wide.class().is_some_and(|class| self.has_supertype(narrow, class))
            }
        }
    }

    /// Drops the bounds whose class another bound already extends, and puts interfaces last. It
    /// never looks at type arguments, so it serves variables whose bounds are still being built.
    pub(super) fn merge_bounds(&self, bounds: &'static [Type]) -> &'static [Type] {
        if let [only] = bounds
            && !matches!(only, Type::Intersection(_))
        {
            return bounds;
        }

        let mut kept = TypeList::new();
        for &bound in bounds.iter().flat_map(parts) {
            let refines = |old: Type| {
                matches!((old, bound), (Type::Class(old), Type::Class(new))
                    if old.class == new.class && old.is_raw() && !new.is_raw())
            };
            if !kept.iter().any(|&old| self.implies_by_class(old, bound) && !refines(old)) {
                kept.retain(|old| !self.implies_by_class(bound, *old));
                kept.push(bound);
            }
        }
        if kept.is_empty() {
            kept.push(self.object());
        }
        kept.sort_by_cached_key(|bound| {
            let interface = bound.class().filter(|it| it.is_interface());
            interface.map(supertype_order)
        });
        arena::copy(&kept)
    }
}
