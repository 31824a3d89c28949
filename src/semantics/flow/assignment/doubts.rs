//! What is known about the variables at one place.

use crate::base::bit_set::BitSet;

/// The variables that are not definitely assigned, and those that are not definitely unassigned.
/// Each is a doubt that some path brings along, so paths join by union. Where no path leads there
/// are no doubts, which is the vacuous truth of JLS 16.
#[derive(Clone, Default)]
pub(super) struct Doubts {
    pub maybe_unassigned: BitSet,
    pub maybe_assigned: BitSet,
}

impl Doubts {
    pub fn declare(&mut self, variable: usize) {
        self.maybe_unassigned.insert(variable);
        self.maybe_assigned.remove(variable);
    }

    pub fn join(mut self, other: &Doubts) -> Doubts {
        self.maybe_unassigned.unite(&other.maybe_unassigned);
        self.maybe_assigned.unite(&other.maybe_assigned);
        self
    }

    /// Adds the effect of a `finally` block that ends in `end` (JLS 16.2.15).
    pub fn pass_through(&mut self, end: &Doubts) {
        self.maybe_unassigned.intersect(&end.maybe_unassigned);
        self.maybe_assigned.unite(&end.maybe_assigned);
    }
}

/// The states after a boolean expression.
pub(super) struct Outcomes {
    pub when_true: Doubts,
    pub when_false: Doubts,
}

impl Outcomes {
    pub fn both(state: Doubts) -> Outcomes {
        Outcomes { when_true: state.clone(), when_false: state }
    }

    pub fn negated(self) -> Outcomes {
        Outcomes { when_true: self.when_false, when_false: self.when_true }
    }

    pub fn either(self) -> Doubts {
        self.when_true.join(&self.when_false)
    }
}
