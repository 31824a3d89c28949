//! Choosing a type for each inference variable (JLS 18.4).

use super::inference::{Bound, Change, Conflict, Nonconformity, Snapshot};
use super::obligation::Due;
use super::{TypeList, Types};
use crate::model::symbols::{Type, TypeVariable, VariableOrigin};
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
            self.meet_obligations(Due::AfterResolution) && holds
        } else {
            self.resolve(types) && holds
        }
    }

    /// Whether the variables that were made or bounded since `snapshot` have a solution
    /// (JLS 18.5.1). The caller must roll back.
    pub fn can_resolve_since(&self, snapshot: Snapshot) -> bool {
        let table = self.table.borrow();
        let has_obligations = !table.obligations.is_empty();
        let bounded = table.trail[snapshot.trail..].iter().filter_map(|change| match *change {
            Change::Bound(id, Bound::Upper) => Some(id),
            Change::Bound(id, _) | Change::Instance(id) if has_obligations => Some(id),
            _ => None,
        });
        let made = (snapshot.variables..table.variables.len()).filter(|_| has_obligations);
        let mut doubtful: TypeList =
            bounded.chain(made.map(|id| id as u32)).map(Type::Inference).collect();
        drop(table);
        doubtful.retain(|variable| has_obligations || !self.is_plainly_resolvable(*variable));
        doubtful.is_empty() && !has_obligations || self.resolve(&doubtful)
    }

    /// Incorporation has already held the only candidate against all other bounds.
    fn is_plainly_resolvable(&self, variable: Type) -> bool {
        let Type::Inference(id) = self.shallow(variable) else { return true };
        let table = self.table.borrow();
        let [lowers, uppers] = &table.variables[id as usize].bounds;
        matches!((&lowers[..], &uppers[..]), ([only], _) | ([], [only]) if self.is_proper(*only))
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
        let holds = |resolve: fn(&Types, &[u32]) -> bool| {
            self.attempt(|| resolve(self, group) && self.meet_obligations(Due::OnChoice))
        };
        if holds(Types::resolve_from_bounds) || holds(Types::resolve_from_upper_bounds) {
            return true;
        }
        for id in self.unresolved(group) {
            self.instantiate_as(id, Type::ERROR);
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
        let declared = self.table.borrow().variables[id as usize].declared;
        let unchecked = self.known.runtime_exception.erasure();
        if self.is_thrown(id) && uppers.iter().all(|&upper| self.is_subtype(unchecked, upper)) {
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

    /// The second attempt ignores the lower bounds. A variable whose upper bounds mention the group
    /// becomes a fresh type variable, and any other the greatest lower bound of its upper bounds.
    fn resolve_from_upper_bounds(&self, group: &[u32]) -> bool {
        let open = self.unresolved(group);
        let chosen: TypeList = open.iter().map(|&id| self.fresh_or_greatest(id)).collect();
        let stand_in =
            |ty: Type| Some(chosen[open.iter().position(|&id| Type::Inference(id) == ty)?]);
        for (&id, &ty) in open.iter().zip(&chosen) {
            let Type::Variable(fresh) = ty else { continue };
            if self.has_proper_upper_bounds(id) {
                continue;
            }
            // javac would give each of several equal variables a fresh type of its own.
            if self.table.borrow().variables[id as usize].aliases > 0 {
                return self.reject_choice(Nonconformity::Equalities);
            }
            let mut bounds = self.bounds_of(id, Bound::Upper);
            // Two variables that bound each other would make a cycle.
            bounds.retain(|bound| match self.shallow(*bound) {
                Type::Inference(other) => !self.is_below_variable(other, id, &mut Group::new()),
                _ => true,
            });
            for bound in &mut bounds {
                *bound = self.instantiate(*bound);
                *bound = super::replace(*bound, &stand_in).unwrap_or(*bound);
            }
            // Such a bound stems from `? super α`, which for javac holds no other new type.
            if bounds.iter().any(|&bound| self.without_capture(bound) != bound) {
                return self.reject_choice(Nonconformity::UpperBounds);
            }
            fresh.set_bounds(self.merge_bounds(arena::copy(&bounds)));
        }
        open.iter().zip(&chosen).all(|(&id, &ty)| self.try_second_choice(id, ty))
    }

    fn try_second_choice(&self, id: u32, ty: Type) -> bool {
        if ty.is_error() {
            return self.reject_choice(Nonconformity::UpperBounds);
        }
        let has_lower_bounds = !self.proper_bounds(id, Bound::Lower).is_empty();
        let is_fresh =
            matches!(ty, Type::Variable(fresh) if matches!(fresh.origin, VariableOrigin::Fresh));
        self.is_same(Type::Inference(id), ty)
            || is_fresh && has_lower_bounds && self.reject_choice(Nonconformity::LowerBounds)
    }
    fn reject_choice(&self, nonconformity: Nonconformity) -> bool {
        self.table.borrow_mut().conflict = Some(Conflict::Instance(nonconformity));
        false
    }

    fn has_proper_upper_bounds(&self, id: u32) -> bool {
        self.bounds_of(id, Bound::Upper).iter().all(|&bound| self.is_proper(bound))
    }

    fn fresh_or_greatest(&self, id: u32) -> Type {
        if self.has_proper_upper_bounds(id) {
            return self.glb(&self.proper_bounds(id, Bound::Upper));
        }
        let name = self.table.borrow().variables[id as usize].declared.name;
        Type::Variable(TypeVariable::new(name, VariableOrigin::Fresh))
    }

    fn is_below_variable(&self, id: u32, top: u32, seen: &mut Group) -> bool {
        seen.push(id);
        id == top
            || self.bounds_of(id, Bound::Upper).iter().any(|&bound| {
                matches!(self.shallow(bound), Type::Inference(next)
                    if !seen.contains(&next) && self.is_below_variable(next, top, seen))
            })
    }
}
