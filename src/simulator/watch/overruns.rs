//! Keeps one costly piece of an initializer from hiding the rest of it.
//!
//! A long loop is generalized like one whose end is unknown. A call that uses up the budget is
//! given up, and its initializer goes on. Either gets steps back, fewer each time.

use super::*;
use crate::simulator::program::Target;

/// The first long loop may take this share of the budget.
const FIRST_SHARE: u64 = 4;
const SMALLEST_ALLOWANCE: u64 = 2000;

#[derive(Default)]
pub(super) struct Overruns {
    count: u32,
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

impl Simulator<'_> {
    /// The steps so far, whatever was refunded.
    #[inline]
    pub(super) fn spent(&self) -> u64 {
        self.steps + self.watch.overruns.refunded
    }

    fn allowance(&self) -> u64 {
        let share = (self.settings.most_steps / FIRST_SHARE).checked_shr(self.watch.overruns.count);
        share.unwrap_or(0).max(SMALLEST_ALLOWANCE)
    }

    /// All refunds together stay near one more budget. False if that is used up.
    fn refund(&mut self, steps: u64) -> bool {
        let overruns = &mut self.watch.overruns;
        overruns.count += 1;
        let is_granted = overruns.refunded < self.settings.most_steps;
        if is_granted {
            overruns.refunded += steps.min(self.steps);
            self.steps = self.steps.saturating_sub(steps);
        }
        is_granted
    }

    /// At a jump from `index` back to `head`.
    #[inline]
    pub(crate) fn is_long_loop(
        &mut self,
        open: &mut OpenLoop,
        index: Target,
        head: Target,
    ) -> bool {
        if !self.seeks_hazards() || self.is_in_jdk_initializer() {
            return false;
        }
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

    /// Whether a method goes on although the budget is used up.
    pub(crate) fn is_reprieved(&mut self, method: &Method) -> bool {
        let excess = self.steps - self.settings.most_steps;
        self.seeks_hazards()
            && method.is_initializer()
            && self.refund(excess + self.allowance() / 2)
    }
}
