//! Choosing a type for each inference variable (JLS 18.4).

use super::inference::Bound;
use super::{TypeList, Types};
use crate::symbols::{Type, TypeVariable, VariableOrigin};
use clinit_grammar::arena;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

type Group = SmallVec<[u32; 4]>;

/// The state of Tarjan's search for groups of variables that depend on each other.
#[derive(Default)]
struct Search {
    /// The place on `stack`, or `None` once the variable's group is complete.
    visited: FxHashMap<u32, Option<usize>>,
    stack: Vec<u32>,
    /// Each comes after the groups that it depends on.
    groups: Vec<Group>,
}

impl Types {
    /// Resolves the variables that `types` mention, and those that they depend on.
    pub fn resolve(&self, types: &[Type]) -> bool {
        let mut holds = true;
        for variable in self.free_variables(types) {
            let Type::Inference(id) = self.shallow(variable) else { continue };
            if self.dependencies(id).iter().all(|&other| other == id) {
                holds &= self.resolve_group(&[id]);
                continue;
            }
            let mut search = Search::default();
            self.find_groups(id, &mut search);
            for group in &search.groups {
                holds &= self.resolve_group(group);
            }
        }
        // Resolving one variable can make another equal to a type with further variables.
        if types.iter().all(|&ty| self.is_proper(ty)) {
            holds
        } else {
            self.resolve(types) && holds
        }
    }

    fn dependencies(&self, id: u32) -> Group {
        let mut found = Group::new();
        for kind in [Bound::Lower, Bound::Upper] {
            for bound in self.bounds_of(id, kind) {
                self.any_free(bound, &mut |other| {
                    found.push(other);
                    false
                });
            }
        }
        found
    }

    /// The variables that resolving `types` would resolve.
    pub fn reachable_variables(&self, types: &[Type]) -> Vec<u32> {
        let mut search = Search::default();
        for variable in self.free_variables(types) {
            if let Type::Inference(id) = variable {
                self.find_groups(id, &mut search);
            }
        }
        search.groups.into_iter().flatten().collect()
    }

    /// Returns the lowest place on the stack that `id` reaches.
    fn find_groups(&self, id: u32, search: &mut Search) -> usize {
        if let Some(place) = search.visited.get(&id) {
            return place.unwrap_or(usize::MAX);
        }
        let place = search.stack.len();
        search.visited.insert(id, Some(place));
        search.stack.push(id);
        let dependencies = self.dependencies(id).into_iter();
        let lowest =
            dependencies.fold(place, |low, other| low.min(self.find_groups(other, search)));
        if lowest < place {
            return lowest;
        }
        let group: Group = search.stack.drain(place..).collect();
        search.visited.extend(group.iter().map(|&member| (member, None)));
        search.groups.push(group);
        usize::MAX
    }

    fn unresolved(&self, group: &[u32]) -> Group {
        let table = self.table.borrow();
        group
            .iter()
            .copied()
            .filter(|&id| table.variables[id as usize].instance.is_none())
            .collect()
    }

    fn resolve_group(&self, group: &[u32]) -> bool {
        if self.attempt(|| self.resolve_from_bounds(group)) {
            return true;
        }
        // The least upper bound of recursive types is cut short, and may then miss an upper bound.
        let as_upper_bound = |&id: &u32| {
            let is_recursive = self.proper_bounds(id, Bound::Lower).len() > 1;
            let upper =
                self.choose_from_upper_bounds(id).filter(|it| is_recursive && !it.is_error());
            upper.is_some_and(|upper| self.is_same(Type::Inference(id), upper))
        };
        if self.attempt(|| group.iter().all(as_upper_bound))
            || self.attempt(|| self.resolve_as_fresh_variables(group))
        {
            return true;
        }
        for id in self.unresolved(group) {
            self.instantiate_as(id, Type::Error);
        }
        false
    }

    fn resolve_from_bounds(&self, group: &[u32]) -> bool {
        loop {
            let open = self.unresolved(group);
            if open.is_empty() {
                return true;
            }
            let choose = |rule: fn(&Types, u32) -> Option<Type>| -> SmallVec<[(u32, Type); 4]> {
                open.iter().filter_map(|&id| Some((id, rule(self, id)?))).collect()
            };
            let mut chosen = choose(Types::choose_from_lower_bounds);
            if chosen.is_empty() {
                chosen = choose(Types::choose_from_upper_bounds);
            }
            let apply =
                |&(id, ty): &(u32, Type)| !ty.is_error() && self.is_same(Type::Inference(id), ty);
            if chosen.is_empty() || !chosen.iter().all(apply) {
                return false;
            }
        }
    }

    fn proper_bounds(&self, id: u32, kind: Bound) -> TypeList {
        let mut proper = TypeList::new();
        for bound in self.bounds_of(id, kind).into_iter().rev().filter(|&it| self.is_proper(it)) {
            let bound = self.instantiate(bound);
            if !proper.contains(&bound) {
                proper.push(bound);
            }
        }
        proper
    }

    fn choose_from_lower_bounds(&self, id: u32) -> Option<Type> {
        let lowers = self.proper_bounds(id, Bound::Lower);
        (!lowers.is_empty()).then(|| self.lub(&lowers))
    }

    fn choose_from_upper_bounds(&self, id: u32) -> Option<Type> {
        let uppers = self.proper_bounds(id, Bound::Upper);
        let (declared, is_thrown) = {
            let variable = &self.table.borrow().variables[id as usize];
            (variable.declared, variable.is_thrown)
        };
        let unchecked = self.known.runtime_exception.erasure();
        if is_thrown && uppers.iter().all(|&upper| self.is_subtype(unchecked, upper)) {
            return Some(unchecked);
        }
        if uppers.is_empty() {
            // `Object` is never recorded as a bound.
            let is_unbounded = declared
                .bounds()
                .iter()
                .all(|&bound| self.is_object(bound) || matches!(bound, Type::Variable(_)));
            return is_unbounded.then(|| self.object());
        }
        Some(self.glb(&uppers))
    }

    /// The second attempt, for variables whose upper bounds mention each other.
    fn resolve_as_fresh_variables(&self, group: &[u32]) -> bool {
        let open = self.unresolved(group);
        let fresh: Vec<_> = open
            .iter()
            .map(|&id| {
                let name = self.table.borrow().variables[id as usize].declared.name;
                TypeVariable::new(name, VariableOrigin::Fresh)
            })
            .collect();
        let stand_in = |ty: Type| {
            let index = open.iter().position(|&id| Type::Inference(id) == ty)?;
            Some(Type::Variable(fresh[index]))
        };
        let mut chosen = TypeList::new();
        for (&id, &variable) in open.iter().zip(&fresh) {
            let mut bounds = TypeList::new();
            for bound in self.bounds_of(id, Bound::Upper) {
                let bound = self.instantiate(bound);
                // Two variables that bound each other would make a cycle.
                if !matches!(bound, Type::Inference(_)) {
                    bounds.push(super::replace(bound, &stand_in).unwrap_or(bound));
                }
            }
            variable.set_bounds(self.merge_bounds(arena::copy(&bounds)));
            if self.has_unrelated_classes(variable.bounds()) {
                return false;
            }
            chosen.push(Type::Variable(variable));
        }
        open.iter().zip(chosen).all(|(&id, ty)| self.is_same(Type::Inference(id), ty))
    }
}
