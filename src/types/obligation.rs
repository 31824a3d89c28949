//! Subtyping that can be decided only once its inference variables are resolved.

use super::Types;
use super::inference::Change;
use crate::symbols::Type;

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

impl Types {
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
        let mut table = self.table.borrow_mut();
        table.obligations = rest;
        table.trail.push(Change::Obligations(all));
        drop(table);
        ripe.iter().all(|each| {
            self.is_subtype_unchecked(self.instantiate(each.sub), self.instantiate(each.sup))
        })
    }
}
