//! Remembers what initializing a class does, so that the runs of all its users share the work.
//!
//! When a run first needs a class, the class is initialized alone, in a trial on a fresh JVM. The
//! run then takes over the trial's final state, unless it has changed something that the trial
//! relied on. The classes of a cycle depend on which is first, so each run initializes them itself.

mod cycles;
mod snapshot;

use super::*;
use cycles::Cycles;
use snapshot::Snapshot;
pub(super) use snapshot::Uses;
use std::ops::Range;
use std::rc::Rc;

/// In search of hazards, an initializer that took this share of the budget is not run again only
/// for the sake of its values.
const COSTLY_SHARE: u64 = 40;

#[derive(Default)]
pub(super) struct Trials {
    finished: FxHashMap<&'static JvmClass, Trial>,
    cycles: Cycles,
    /// The shared objects that each snapshot added, in order.
    made: Vec<Range<usize>>,
    /// The fields and elements that all snapshots hold.
    kept_slots: usize,
    /// The trials above this level have met a cycle, and end at once.
    abandoned_above: Option<usize>,
}

#[derive(Clone)]
struct Trial {
    outcome: Rc<Outcome>,
    /// `None` if no path completes, or if the state is too large to keep.
    snapshot: Option<Rc<Snapshot>>,
}

/// Where a run stands among those that wait for a trial.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    level: usize,
    /// The activations of all that wait.
    pub calls: usize,
}

impl Trials {
    /// Whether a shared object, by its index, was once a run's own.
    pub fn has_made(&self, index: usize) -> bool {
        let position = self.made.partition_point(|objects| objects.end <= index);
        self.made.get(position).is_some_and(|objects| objects.contains(&index))
    }
}

impl Simulator<'_> {
    /// How a class is initialized on a fresh JVM. The state is not left to be read.
    pub fn outcome_alone(&mut self, class: &'static JvmClass) -> Rc<Outcome> {
        self.trial(class).map_or_else(Rc::default, |trial| trial.outcome)
    }

    /// The class that stands for all that were seen on one cycle with this one.
    pub fn cycle_of(&mut self, class: &'static JvmClass) -> &'static JvmClass {
        self.shared.trials.cycles.first_of(class)
    }

    #[inline]
    pub(super) fn is_abandoned(&self) -> bool {
        self.shared.trials.abandoned_above.is_some()
    }

    /// Runs `initialize` with the class marked as in progress for all trials.
    pub(super) fn while_in_progress<T>(
        &mut self,
        class: &'static JvmClass,
        initialize: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.shared.trials.cycles.enter(class, self.nesting.level);
        let result = initialize(self);
        self.shared.trials.cycles.leave();
        result
    }

    /// Initializes a class from memory; `None` if this run has to do that itself.
    pub(super) fn recall(&mut self, class: &'static JvmClass, cause: Cause) -> Option<Step<()>> {
        if !self.settings.remembers || cause == Cause::First {
            return None;
        } else if self.is_abandoned() {
            return Some(Err(Stop::Ended));
        }
        let cycles = &mut self.shared.trials.cycles;
        if let Some(level) = cycles.close_at(class).filter(|&level| level < self.nesting.level) {
            self.shared.trials.abandoned_above = Some(level);
            self.steps = self.settings.most_steps + 1;
            return Some(Err(Stop::Ended));
        }
        let is_on_cycle = self.held.last().is_some_and(|&user| cycles.are_joined(user, class));
        // A snapshot is exact only where no run has changed what another made.
        let needs_all_effects = self.settings.goal == Goal::Facts;
        if is_on_cycle
            || class.initializer().is_none()
            || needs_all_effects && self.log.has_lasting_effect
            || self.nesting.calls + self.stack.len() >= DEEPEST_NESTING
        {
            return None;
        }
        let Some(trial) = self.trial(class) else {
            return self.is_abandoned().then_some(Err(Stop::Ended));
        };
        let snapshot = trial.snapshot.filter(|snapshot| !needs_all_effects || snapshot.is_pure)?;
        if self.take_over(class, &snapshot).is_none() {
            let is_costly = trial.outcome.steps > self.settings.most_steps / COSTLY_SHARE;
            if !self.seeks_hazards() || !is_costly || self.is_on_cycle_with(&snapshot) {
                return None;
            }
            self.take_as_unknown(class);
        }
        self.log_request(class, cause, Manner::Recalled);
        self.repeat_aftermath(&trial.outcome, &snapshot);
        Some(Ok(()))
    }

    /// `None` if it was abandoned.
    #[inline(never)]
    fn trial(&mut self, class: &'static JvmClass) -> Option<Trial> {
        if let Some(trial) = self.shared.trials.finished.get(class) {
            return Some(trial.clone());
        }
        let mut inner = Box::new(Simulator::new(self.program, self.settings));
        let Nesting { level, calls } = self.nesting;
        inner.nesting = Nesting { level: level + 1, calls: calls + self.stack.len() + 1 };
        std::mem::swap(&mut self.shared, &mut inner.shared);
        let mut outcome = inner.finish(|inner| inner.initialize(class, Cause::First));
        let trial = (!inner.is_abandoned()).then(|| {
            let snapshot = outcome.can_complete.then(|| inner.take_snapshot(&outcome)).flatten();
            outcome.log.drop_indices();
            Trial { outcome: Rc::new(outcome), snapshot: snapshot.map(Rc::new) }
        });
        std::mem::swap(&mut self.shared, &mut inner.shared);
        let trials = &mut self.shared.trials;
        trials.finished.extend(trial.clone().map(|trial| (class, trial)));
        if trials.abandoned_above.take_if(|&mut target| target == level).is_none()
            && trial.is_none()
        {
            self.steps = self.settings.most_steps + 1;
        }
        trial
    }

    /// What a recalled initialization means for the run, apart from its state.
    fn repeat_aftermath(&mut self, outcome: &Outcome, snapshot: &Snapshot) {
        self.log.asks_assertion_status |= outcome.log.asks_assertion_status;
        self.unfollowed.has_redirected_console |= snapshot.has_redirected_console;
        self.unfollowed.has_changed_assertions |= snapshot.has_changed_assertions;
        for Acquisition { lock, is_shared, stack, condition, .. } in &snapshot.acquisitions {
            self.log_acquisition((*lock, *is_shared), stack, *condition);
        }
        if !outcome.uncaught.is_empty() {
            self.may_throw(&Reason::Branch);
        }
        if self.state.assumption.is_none() {
            self.state.assumption.clone_from(&snapshot.assumption);
        }
        if outcome.has_rival {
            self.assume(Doubt::Outcome);
        }
    }
}
