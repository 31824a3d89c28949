//! Subtyping that can be decided only once its inference variables are resolved.

use super::Types;
use super::inference::Change;
use crate::model::symbols::{Openness, Type, TypeVariable};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Obligation {
    pub sub: Type,
    pub sup: Type,
    pub due: Due,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Due {
    /// While types are chosen for the variables, so that a failure leads to another choice.
    OnChoice,
    AfterResolution,
}

/// Whether `ty` was captured from the result of a call that is inferred with the call around it.
/// javac learns nothing from the bounds of such a type, and tests them at the end.
pub(super) fn is_opaque(ty: Type) -> bool {
    matches!(ty, Type::Variable(variable) if variable.openness == Openness::Opaque)
}

impl Types {
    /// What an opaque type has become, if that is decided.
    pub(super) fn settled(&self, ty: Type) -> Type {
        match ty {
            Type::Variable(variable) if is_opaque(ty) => self.closed(variable).unwrap_or(ty),
            _ => ty,
        }
    }

    /// One of the two is opaque, so it may yet become its own upper bound.
    pub(super) fn may_become_same(&self, first: Type, second: Type) -> bool {
        let both = [first, second].map(|ty| self.settled(ty));
        if both != [first, second] {
            return self.is_same(both[0], both[1]);
        }
        let other = if is_opaque(first) { second } else { first };
        let is_possible = other.is_reference() && !is_opaque(other) && self.is_proper(other);
        if is_possible {
            self.oblige(Obligation { sub: first, sup: second, due: Due::AfterResolution });
            self.oblige(Obligation { sub: second, sup: first, due: Due::AfterResolution });
        }
        is_possible
    }

    /// Whether all that must be below `open` is below the captured type that it was closed to.
    pub(super) fn admits_lower_types(&self, open: &'static TypeVariable) -> bool {
        let all = self.table.borrow().obligations.clone();
        let mut below =
            all.iter().filter(|it| it.sup == Type::Variable(open) && self.is_proper(it.sub));
        below.all(|it| self.probe(|| self.is_subtype_unchecked(self.instantiate(it.sub), it.sup)))
    }
    pub(super) fn oblige(&self, obligation: Obligation) {
        let table = &mut *self.table.borrow_mut();
        if !table.obligations.contains(&obligation) {
            table.trail.push(Change::Obligations(table.obligations.clone()));
            table.obligations.push(obligation);
        }
    }

    /// Decides those whose types have become proper.
    pub(super) fn meet_obligations(&self, due: Due) -> bool {
        let all = self.table.borrow().obligations.clone();
        let is_ripe = |each: &Obligation| {
            (due == Due::AfterResolution || each.due == due)
                && self.is_proper(each.sub)
                && self.is_proper(each.sup)
        };
        let (ripe, rest): (Vec<_>, Vec<_>) = all.iter().copied().partition(is_ripe);
        if ripe.is_empty() {
            return true;
        }
        // An opaque type is closed here, with regard to the obligations that are still listed.
        let ripe: Vec<_> =
            ripe.iter().map(|each| [each.sub, each.sup].map(|ty| self.instantiate(ty))).collect();
        let mut table = self.table.borrow_mut();
        table.obligations = rest;
        table.trail.push(Change::Obligations(all));
        drop(table);
        ripe.iter().all(|&[sub, sup]| self.is_subtype_unchecked(sub, sup))
    }
}
