//! Inference variables, with a trail so that a failed attempt can be undone (JLS 18.1).

use super::obligation::Obligation;
use super::{Substitution, TypeList, Types, mentions, replace, replace_in_list};
use crate::model::symbols::{ClassType, Type, TypeVariable};
use clinit_grammar::arena;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
}

pub(super) struct Variable {
    pub declared: &'static TypeVariable,
    pub bounds: [SmallVec<[Type; 2]>; 2],
    /// What it equals. That may mention other inference variables, but never this one.
    pub instance: Option<Type>,
    pub is_thrown: bool,
    /// How many other variables have this one as their instance.
    pub aliases: u32,
}

pub(super) enum Change {
    Bound(u32, Bound),
    Instance(u32),
    Closure,
    /// Holds the list as it was.
    Obligations(Vec<Obligation>),
}

#[derive(Default)]
pub(super) struct Table {
    pub variables: Vec<Variable>,
    pub trail: Vec<Change>,
    /// Open captured types, each with what it became once its bounds were proper.
    pub closures: Vec<(&'static TypeVariable, Type)>,
    pub obligations: Vec<Obligation>,
    pub conflict: Option<Conflict>,
    /// Two bounds agreed only by an unchecked conversion.
    pub has_unchecked_bounds: bool,
}

/// A type parameter whose inference variable got bounds that contradict each other.
#[derive(Clone, Copy)]
pub enum Conflict {
    Bounds(&'static TypeVariable),
    Equalities(&'static TypeVariable, [Type; 2]),
    UpperBounds(&'static TypeVariable, [Type; 2]),
    /// The type that was chosen for a variable fails one of its bounds.
    Instance(Nonconformity),
}

#[derive(Clone, Copy)]
pub enum Nonconformity {
    UpperBounds,
    LowerBounds,
    Equalities,
}

#[derive(Clone, Copy)]
pub struct Snapshot {
    pub(super) variables: usize,
    pub(super) trail: usize,
}

impl Types {
    /// One inference variable for each type parameter. `site` gives the class's type arguments.
    pub fn new_variables(
        &self,
        parameters: &[&'static TypeVariable],
        site: Option<&'static ClassType>,
    ) -> &'static [Type] {
        let mut table = self.table.borrow_mut();
        let first = table.variables.len() as u32;
        table.variables.extend(parameters.iter().map(|&declared| Variable {
            declared,
            bounds: Default::default(),
            instance: None,
            is_thrown: false,
            aliases: 0,
        }));
        drop(table);
        let numbers = first..first + parameters.len() as u32;
        let variables = arena::transient(|| arena::collect(numbers.map(Type::Inference)));
        if !self.admits(parameters) {
            return variables;
        }
        let substitution = Substitution { class: site, from: parameters, to: variables };
        for (parameter, &variable) in parameters.iter().zip(variables) {
            for &bound in parameter.bounds().iter().filter(|&&bound| !self.is_object(bound)) {
                self.is_subtype(variable, substitution.apply(bound));
            }
        }
        variables
    }

    pub fn snapshot(&self) -> Snapshot {
        let table = self.table.borrow();
        Snapshot { variables: table.variables.len(), trail: table.trail.len() }
    }

    pub fn roll_back(&self, snapshot: Snapshot) {
        let table = &mut *self.table.borrow_mut();
        for change in table.trail.drain(snapshot.trail..).rev() {
            match change {
                Change::Bound(id, kind) => {
                    table.variables[id as usize].bounds[kind as usize].pop();
                }
                Change::Instance(id) => {
                    if let Some(Type::Inference(other)) =
                        table.variables[id as usize].instance.take()
                    {
                        table.variables[other as usize].aliases -= 1;
                    }
                }
                Change::Obligations(before) => table.obligations = before,
                Change::Closure => {
                    table.closures.pop();
                }
            }
        }
        table.variables.truncate(snapshot.variables);
    }

    /// Keeps the bounds that `test` adds only if it succeeds.
    pub fn attempt(&self, test: impl FnOnce() -> bool) -> bool {
        let snapshot = self.snapshot();
        let holds = test();
        if !holds {
            self.roll_back(snapshot);
        }
        holds
    }

    /// Never keeps the bounds that `test` adds.
    pub fn probe<T>(&self, test: impl FnOnce() -> T) -> T {
        let snapshot = self.snapshot();
        let result = test();
        self.roll_back(snapshot);
        result
    }

    /// Follows an inference variable to what it equals.
    #[inline]
    pub fn shallow(&self, mut ty: Type) -> Type {
        while let Type::Inference(id) = ty {
            match self.table.borrow().variables.get(id as usize) {
                Some(Variable { instance: Some(instance), .. }) => ty = *instance,
                _ => break,
            }
        }
        ty
    }

    /// Whether `test` holds for some unresolved variable inside `ty`.
    pub fn any_free(&self, ty: Type, test: &mut dyn FnMut(u32) -> bool) -> bool {
        ty.has_inference() && self.any_free_outside(ty, &mut SmallVec::new(), test)
    }

    fn any_free_outside(
        &self,
        ty: Type,
        seen: &mut SmallVec<[&'static TypeVariable; 2]>,
        test: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        mentions(ty, &mut |found| match (found, self.shallow(found)) {
            (_, Type::Inference(id)) => test(id),
            (Type::Inference(_), instance) => {
                instance.has_inference() && self.any_free_outside(instance, seen, test)
            }
            (Type::Variable(variable), _) if variable.is_open() && !seen.contains(&variable) => {
                seen.push(variable);
                let mut bounds = variable.bounds().iter().copied().chain(variable.lower_bound());
                bounds.any(|bound| self.any_free_outside(bound, seen, test))
            }
            _ => false,
        })
    }

    pub fn is_proper(&self, ty: Type) -> bool {
        !self.any_free(ty, &mut |_| true)
    }

    pub fn free_variables(&self, types: &[Type]) -> TypeList {
        let mut found = TypeList::new();
        for &ty in types {
            self.any_free(ty, &mut |id| {
                found.push(Type::Inference(id));
                false
            });
        }
        found
    }

    /// Replaces the variables that are resolved.
    pub fn instantiate(&self, ty: Type) -> Type {
        if !ty.has_inference() {
            return ty;
        }
        replace(ty, &|each| self.instance_of(each)).unwrap_or(ty)
    }

    pub fn instantiate_all(&self, types: &'static [Type]) -> &'static [Type] {
        replace_in_list(types, &|each| self.instance_of(each)).unwrap_or(types)
    }

    fn instance_of(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Variable(variable) if variable.is_open() => self.close(variable),
            Type::Variable(_) => None,
            _ => Some(self.shallow(ty)).filter(|&it| it != ty).map(|it| self.instantiate(it)),
        }
    }

    pub(super) fn closed(&self, open: &'static TypeVariable) -> Option<Type> {
        self.table.borrow().closures.iter().rev().find(|it| it.0 == open).map(|it| it.1)
    }

    fn close(&self, open: &'static TypeVariable) -> Option<Type> {
        if let Some(closed) = self.closed(open) {
            return Some(closed);
        }
        if !self.is_proper(Type::Variable(open)) {
            return None;
        }
        let closed = TypeVariable::new(open.name, open.origin);
        let mut table = self.table.borrow_mut();
        table.closures.push((open, Type::Variable(closed)));
        table.trail.push(Change::Closure);
        drop(table);
        let bounds = self.instantiate_all(open.bounds());
        closed.set_bounds(self.merge_bounds(bounds));
        if let Some(lower) = open.lower_bound() {
            closed.set_lower_bound(self.instantiate(lower));
        }
        if self.admits_lower_types(open) {
            return Some(Type::Variable(closed));
        }
        // As for an inference variable, javac's second attempt takes the upper bound.
        let greatest = closed.upper_bound();
        let mut table = self.table.borrow_mut();
        table.closures.push((open, greatest));
        table.trail.push(Change::Closure);
        Some(greatest)
    }

    /// For messages: an unresolved variable is shown as the type parameter that it stands for.
    pub fn displayable(&self, ty: Type) -> Type {
        let declared = |each| match each {
            Type::Inference(id) => Some(match self.table.borrow().variables.get(id as usize) {
                Some(variable) => Type::Variable(variable.declared),
                None => Type::ERROR,
            }),
            _ => None,
        };
        if ty.has_inference() { replace(ty, &declared).unwrap_or(ty) } else { ty }
    }

    /// Records the bound `throws α` (JLS 18.1.3).
    pub fn mark_as_thrown(&self, ty: Type) {
        if let Type::Inference(id) = self.shallow(ty) {
            for equal in self.equal_variables(id) {
                self.table.borrow_mut().variables[equal].is_thrown = true;
            }
        }
    }

    /// javac does not pass `throws α` on to a variable that becomes equal to `α`, so it prefers an
    /// unchecked exception only if each of them has that bound.
    pub(super) fn is_thrown(&self, id: u32) -> bool {
        let is_marked = |id: usize| self.table.borrow().variables[id].is_thrown;
        is_marked(id as usize) && self.equal_variables(id).into_iter().all(is_marked)
    }

    fn equal_variables(&self, id: u32) -> SmallVec<[usize; 2]> {
        let table = self.table.borrow();
        if table.variables[id as usize].aliases == 0 {
            return smallvec::smallvec![id as usize];
        }
        let is_equal =
            |&other: &usize| self.shallow(Type::Inference(other as u32)) == Type::Inference(id);
        (0..table.variables.len()).filter(is_equal).collect()
    }

    /// Blames a failed relation on one of its sides, if that is an inference variable.
    pub(super) fn note_conflict(&self, first: Type, second: Type, is_equality: bool) {
        let ((Type::Inference(id), other) | (other, Type::Inference(id))) = (first, second) else {
            return;
        };
        let instance = self.shallow(Type::Inference(id));
        let table = &mut *self.table.borrow_mut();
        let Some(Variable { declared, instance: Some(_), .. }) = table.variables.get(id as usize)
        else {
            return;
        };
        table.conflict.get_or_insert(if is_equality {
            Conflict::Equalities(declared, [other, instance])
        } else {
            Conflict::Bounds(declared)
        });
    }

    /// Why the last relation failed, if an inference variable was the cause.
    pub fn take_conflict(&self) -> Option<Conflict> {
        self.table.borrow_mut().conflict.take()
    }

    /// If so, an argument may turn out not to fit its parameter after all.
    pub fn has_unchecked_bounds(&self) -> bool {
        self.table.borrow().has_unchecked_bounds
    }

    /// Runs `relate`, and tells whether two of the bounds that it added agree only as raw types.
    pub fn watch_bounds<T>(&self, relate: impl FnOnce() -> T) -> (T, bool) {
        let before = std::mem::take(&mut self.table.borrow_mut().has_unchecked_bounds);
        let result = relate();
        (result, std::mem::replace(&mut self.table.borrow_mut().has_unchecked_bounds, before))
    }

    /// How often two bounds have agreed only by a conversion that deserves a warning.
    pub fn raw_bound_count(&self) -> usize {
        self.raw_bound_count.get()
    }

    /// No type may name an inference variable after this.
    pub fn forget_variables(&self) {
        let mut table = self.table.borrow_mut();
        table.variables.clear();
        table.trail.clear();
        table.closures.clear();
        table.obligations.clear();
        table.has_unchecked_bounds = false;
    }
}
