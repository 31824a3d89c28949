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

use std::rc::Rc;

/// In search of hazards, an initializer that took this share of the budget is not run again only
/// for the sake of its values.
const COSTLY_SHARE: u64 = 40;

#[derive(Default)]
pub(super) struct Trials {
    finished: FxHashMap<&'static JvmClass, Trial>,
    pub cycles: Cycles,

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
    #[inline]
    pub fn is_abandoned(&self) -> bool {
        self.abandoned_above.is_some()
    }
}

pub fn outcome_of_trial(jvm: &mut Simulator, class: &'static JvmClass) -> Rc<Outcome> {
    trial(jvm, class).map_or_else(Rc::default, |trial| trial.outcome)
}

/// Runs `initialize` with the class marked as in progress for all trials.
pub fn while_in_progress<T>(
    jvm: &mut Simulator,
    class: &'static JvmClass,
    initialize: impl FnOnce(&mut Simulator) -> T,
) -> T {
    jvm.shared.trials.cycles.enter(class, jvm.nesting.level);
    let result = initialize(jvm);
    jvm.shared.trials.cycles.leave();
    result
}

/// Initializes a class from memory; `None` if this run has to do that itself.
pub fn recall(jvm: &mut Simulator, class: &'static JvmClass, cause: Cause) -> Option<Step<()>> {
    if !jvm.settings.remembers || cause == Cause::First {
        return None;
    } else if jvm.shared.trials.is_abandoned() {
        return Some(Err(Stop::Ended));
    }
    let cycles = &mut jvm.shared.trials.cycles;
    if let Some(level) = cycles.close_at(class).filter(|&level| level < jvm.nesting.level) {
        jvm.shared.trials.abandoned_above = Some(level);
        jvm.budget.steps = jvm.budget.limit + 1;
        return Some(Err(Stop::Ended));
    }
    let is_on_cycle = jvm.heap.held.last().is_some_and(|&user| cycles.are_joined(user, class));
    // A snapshot is exact only where no run has changed what another made.
    let needs_all_effects = jvm.settings.goal == Goal::Facts;
    if is_on_cycle
        || class.initializer().is_none()
        || needs_all_effects && jvm.log.has_lasting_effect
        || jvm.nesting.calls + jvm.stack.len() >= DEEPEST_NESTING
    {
        return None;
    }
    let Some(trial) = trial(jvm, class) else {
        return jvm.shared.trials.is_abandoned().then_some(Err(Stop::Ended));
    };
    let snapshot = trial.snapshot.filter(|snapshot| !needs_all_effects || snapshot.is_pure)?;
    if snapshot.add_to(&mut jvm.heap, class).is_none() {
        let is_costly = trial.outcome.steps > jvm.budget.limit / COSTLY_SHARE;
        if !jvm.seeks_hazards() || !is_costly || snapshot.is_on_cycle_with(&jvm.heap) {
            return None;
        }
        take_as_unknown(&mut jvm.heap, class);
    }
    jvm.log_request(class, cause, Manner::Recalled);
    repeat_aftermath(jvm, &trial.outcome, &snapshot);
    Some(Ok(()))
}

/// `None` if it was abandoned.
#[inline(never)]
fn trial(jvm: &mut Simulator, class: &'static JvmClass) -> Option<Trial> {
    if let Some(trial) = jvm.shared.trials.finished.get(class) {
        return Some(trial.clone());
    }
    let mut inner = Box::new(Simulator::new(jvm.program, jvm.settings));
    let Nesting { level, calls } = jvm.nesting;
    inner.nesting = Nesting { level: level + 1, calls: calls + jvm.stack.len() + 1 };
    jvm.swap_shared(&mut inner);
    let mut outcome = inner.finish(|inner| inner.initialize(class, Cause::First));
    let trial = (!inner.shared.trials.is_abandoned()).then(|| {
        let snapshot = outcome.can_complete.then(|| Snapshot::take(&mut inner, &outcome)).flatten();
        outcome.log.drop_indices();
        Trial { outcome: Rc::new(outcome), snapshot: snapshot.map(Rc::new) }
    });
    jvm.swap_shared(&mut inner);
    let trials = &mut jvm.shared.trials;
    trials.finished.extend(trial.clone().map(|trial| (class, trial)));
    if trials.abandoned_above.take_if(|&mut target| target == level).is_none() && trial.is_none() {
        jvm.budget.steps = jvm.budget.limit + 1;
    }
    trial
}

/// What a recalled initialization means for the run, apart from its state.
fn repeat_aftermath(jvm: &mut Simulator, outcome: &Outcome, snapshot: &Snapshot) {
    jvm.log.asks_assertion_status |= outcome.log.asks_assertion_status;
    jvm.environment.add(snapshot.environment);
    for Acquisition { lock, is_shared, stack, condition, .. } in &snapshot.acquisitions {
        watch::log_acquisition(jvm, (*lock, *is_shared), stack, *condition);
    }
    if !outcome.uncaught.is_empty() {
        jvm.may_throw(&Reason::Branch);
    }
    if jvm.heap.state.assumption.is_none() {
        jvm.heap.state.assumption.clone_from(&snapshot.assumption);
    }
    if outcome.has_rival {
        jvm.assume(Doubt::Outcome);
    }
}

/// The class is initialized, and only its constants are known.
fn take_as_unknown(heap: &mut Heap, class: &'static JvmClass) {
    let known = heap.prepared_values(class).into_iter();
    let values = known.map(|it| if it.is_assigned() { it } else { Value::unknown(&Reason::Limit) });
    let index = heap.assign_index(class);
    heap.state.statics.set(index, Statics::new(Status::Done, values.collect()));
    heap.uses.change_class(index);
}
