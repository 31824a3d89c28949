//! The steps of a run. In search of hazards, one costly piece of an initializer must not hide the
//! rest of it.
//!
//! A long loop is generalized like one whose end is unknown. A call that uses up the budget is
//! given up, and its initializer goes on. Either gets steps back, fewer each time.

use super::Target;

/// The first long loop may take this share of the budget.
const FIRST_SHARE: u64 = 4;
const SMALLEST_ALLOWANCE: u64 = 2000;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub steps: u64,
    pub limit: u64,
    overruns: u32,
    refunded: u64,
}

/// The outermost loop that a method is known to be in.
#[derive(Default)]
pub(crate) struct OpenLoop {
    /// Just past its last backward jump.
    end: Target,
    spent_before: u64,
    is_long: bool,
}

impl Budget {
    pub fn new(limit: u64) -> Budget {
        Budget { steps: 0, limit, overruns: 0, refunded: 0 }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.steps += steps;
    }

    /// Only so many steps are left from now on.
    pub fn leave(&mut self, steps: u64) {
        self.steps = self.limit.saturating_sub(steps);
    }

    #[inline]
    pub fn is_used_up(&self) -> bool {
        self.steps > self.limit
    }

    pub fn forget_overruns(&mut self) {
        (self.overruns, self.refunded) = (0, 0);
    }

    /// The steps so far, whatever was refunded.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.steps + self.refunded
    }

    fn allowance(&self) -> u64 {
        let share = (self.limit / FIRST_SHARE).checked_shr(self.overruns);
        share.unwrap_or(0).max(SMALLEST_ALLOWANCE)
    }

    /// All refunds together stay near one more budget. False if that is used up.
    fn refund(&mut self, steps: u64) -> bool {
        self.overruns += 1;
        let is_granted = self.refunded < self.limit;
        if is_granted {
            self.refunded += steps.min(self.steps);
            self.steps = self.steps.saturating_sub(steps);
        }
        is_granted
    }

    /// At a jump from `index` back to `head`.
    #[inline]
    pub fn is_long_loop(&mut self, open: &mut OpenLoop, index: Target, head: Target) -> bool {
        let spent = self.spent();
        if head >= open.end {
            *open = OpenLoop { end: 0, spent_before: spent, is_long: false };
        }
        open.end = open.end.max(index + 1);
        if !open.is_long && spent.saturating_sub(open.spent_before) > self.allowance() {
            open.is_long = true;
            self.refund(self.allowance());
        }
        open.is_long
    }

    /// Whether an initializer goes on although the budget is used up.
    pub fn reprieve(&mut self) -> bool {
        self.refund(self.steps - self.limit + self.allowance() / 2)
    }
}
