//! Incorporation (JLS 18.3): each new bound is held against the others as it arrives.

use super::inference::{Bound, Change, Conflict};
use super::obligation::{Due, Obligation};
use super::{TypeList, Types, has_wildcards};
use crate::model::symbols::{ClassType, Type};

/// Bounds can imply ever larger bounds. Real programs stay far below this.
const DEEPEST_INCORPORATION: u32 = 150;

impl Types {
    pub(super) fn bounds_of(&self, id: u32, kind: Bound) -> TypeList {
        TypeList::from_slice(&self.table.borrow().variables[id as usize].bounds[kind as usize])
    }

    pub(super) fn add_bound(&self, id: u32, kind: Bound, bound: Type) -> bool {
        if kind == Bound::Upper && self.is_object(bound) {
            return true;
        }
        if kind == Bound::Upper && !self.has_room_below(id, bound) {
            return false;
        }
        let mut table = self.table.borrow_mut();
        let variable = &mut table.variables[id as usize];
        if let Some(instance) = variable.instance {
            drop(table);
            return self.satisfies(instance, kind, bound);
        }
        let bounds = &mut variable.bounds[kind as usize];
        if bounds.contains(&bound) {
            return true;
        }
        bounds.push(bound);
        table.trail.push(Change::Bound(id, kind));
        drop(table);
        self.incorporate(id, || match kind {
            Bound::Lower => {
                let uppers = self.bounds_of(id, Bound::Upper);
                uppers.iter().all(|&upper| self.bounds_agree(bound, upper))
            }
            Bound::Upper => {
                let (lowers, uppers) = (self.bounds_of(id, Bound::Lower), self.bounds_of(id, kind));
                lowers.iter().all(|&lower| self.bounds_agree(lower, bound))
                    && uppers.iter().all(|&it| it == bound || self.upper_bounds_agree(it, bound))
            }
        })
    }

    /// Records the bound `α = instance`.
    pub(super) fn instantiate_as(&self, id: u32, instance: Type) -> bool {
        let instance = self.within_limits(instance);
        if self.any_free(instance, &mut |other| other == id) {
            return false;
        }
        let mut table = self.table.borrow_mut();
        table.variables[id as usize].instance = Some(instance);

        if let Type::Inference(other) = instance {
            table.variables[other as usize].aliases += 1;
        }
        table.trail.push(Change::Instance(id));
        drop(table);

        self.incorporate(id, || {
            [Bound::Lower, Bound::Upper].into_iter().all(|kind| {
                self.bounds_of(id, kind).iter().all(|&bound| self.satisfies(instance, kind, bound))
            })
        })
    }

    /// A lower bound with wildcards is captured, so an open upper bound may come to mention a
    /// captured type that no value has. The two are then held against each other again.
    fn bounds_agree(&self, lower: Type, upper: Type) -> bool {
        let (sub, sup) = (self.shallow(lower), self.shallow(upper));
        if matches!((sub, sup), (Type::Class(class), Type::Class(_)) if has_wildcards(class))
            && !self.is_proper(sup)
        {
            self.oblige(Obligation { sub, sup, due: Due::OnChoice });
        }
        if self.is_raw_below(sub, sup) {
            self.table.borrow_mut().has_unchecked_bounds = true;
        }
        let (agree, is_unchecked) =
            self.watch_unchecked(|| self.is_subtype_unchecked(lower, upper));
        if is_unchecked {
            self.replace_unchecked(true);
            self.raw_bound_count.update(|count| count + 1);
        }
        agree
    }

    fn satisfies(&self, instance: Type, kind: Bound, bound: Type) -> bool {
        match kind {
            Bound::Lower => self.bounds_agree(bound, instance),
            Bound::Upper => self.bounds_agree(instance, bound),
        }
    }

    /// Whether the class `bound` and the classes among the upper bounds can have a common subclass.
    /// javac sees none below a declared bound `Sub<?>` and a later `Base<String>` either.
    fn has_room_below(&self, id: u32, bound: Type) -> bool {
        let as_class = |ty: Type| ty.class().filter(|class| !class.is_interface());
        let Some(class) = as_class(bound) else { return true };
        let declared = self.table.borrow().variables[id as usize].declared;
        let excludes = |&other: &Type| {
            as_class(other).is_some_and(|rival| {
                let is_excluded = if rival.is_subclass_of(class) {
                    rival != class && other == declared.bounds()[0]
                } else {
                    !class.is_subclass_of(rival)
                };
                is_excluded
                    && self.is_proper(other)
                    && self.is_proper(bound)
                    && !self.is_subtype(other, bound)
            })
        };
        let Some(other) = self.bounds_of(id, Bound::Upper).into_iter().find(excludes) else {
            return true;
        };
        self.table.borrow_mut().conflict = Some(Conflict::UpperBounds(declared, [bound, other]));
        false
    }

    fn incorporate(&self, id: u32, implications: impl FnOnce() -> bool) -> bool {
        if self.depth.get() > DEEPEST_INCORPORATION {
            return true;
        }
        self.depth.update(|depth| depth + 1);
        let holds = implications();
        self.depth.update(|depth| depth - 1);
        let mut table = self.table.borrow_mut();
        if !holds && !matches!(table.conflict, Some(Conflict::UpperBounds(..))) {
            table.conflict = Some(Conflict::Bounds(table.variables[id as usize].declared));
        }
        holds
    }

    /// Two upper bounds must have the same arguments for each nearest generic class above both.
    fn upper_bounds_agree(&self, first: Type, second: Type) -> bool {
        let both = [self.shallow(first), self.shallow(second)];
        if both.iter().any(|bound| matches!(bound, Type::Inference(_))) {
            return true;
        }
        self.nearest_common_classes(&both).into_iter().all(|class| {
            let [Some(first), Some(second)] = both.map(|bound| self.as_super(bound, class)) else {
                return true;
            };
            first.arguments.iter().zip(second.arguments).all(|pair| match pair {
                (Type::Wildcard(_), _) | (_, Type::Wildcard(_)) => true,
                (&first, &second) => self.is_same(first, second),
            })
        })
    }

    /// Whether a call whose result is this variable must be resolved before it is held against
    /// its target type (JLS 18.5.2.1).
    pub fn needs_eager_resolution(&self, id: u32, target: Type) -> bool {
        let shallow = |kind| self.bounds_of(id, kind).into_iter().map(|it| self.shallow(it));
        if target.is_primitive() {
            let mut bounds = shallow(Bound::Lower).chain(shallow(Bound::Upper));
            return bounds.any(|bound| bound.class().is_some() && self.unboxed(bound).is_some());
        }
        let lowers: TypeList = shallow(Bound::Lower).collect();
        let is_wild = |ty: &Type| matches!(ty, Type::Class(class) if has_wildcards(class));
        if !is_wild(&target) {
            let proper: TypeList =
                lowers.iter().copied().filter(|&it| self.is_proper(it)).collect();
            let differ = |(index, &first): (usize, &Type)| {
                proper[..index].iter().any(|&second| self.parameterizations_differ(first, second))
            };
            if lowers.iter().any(is_wild) || proper.iter().enumerate().any(differ) {
                return true;
            }
        }
        let Type::Class(target) = target else { return false };
        let is_raw =
            |&lower: &Type| self.as_super(lower, target.class).is_some_and(ClassType::is_raw);
        target.is_parameterized() && lowers.iter().any(is_raw)
    }

    fn parameterizations_differ(&self, first: Type, second: Type) -> bool {
        let Some(class) = first.erasure().class() else { return false };
        std::iter::once(&class).chain(class.ancestors()).any(|&ancestor| {
            match (self.as_super(first, ancestor), self.as_super(second, ancestor)) {
                (Some(first), Some(second)) => {
                    first.is_parameterized()
                        && second.is_parameterized()
                        && !self.is_same(Type::Class(first), Type::Class(second))
                }
                _ => false,
            }
        })
    }
}
