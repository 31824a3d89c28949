//! Executes bytecode, on all the paths that unknown values leave open.
//!
//! It hands calls of the JDK to `models`, and tells `watch` and `memory` what it does. They keep
//! their own state, and act through the methods that are visible outside this module.

mod budget;
mod calls;
mod conditions;
mod effects;
mod exceptions;
mod frame;
mod initialize;
mod instructions;
mod objects;
mod paths;
mod run;
mod stack;
mod statics;

pub use conditions::{Condition, Doubt};
pub(super) use frame::Arguments;
pub use run::{Goal, HAZARD_STEPS, Invocation, Outcome, Settings};
pub(super) use stack::CallStack;

use super::*;
use budget::Budget;
use frame::Frame;
use stack::Activation;

/// A fork copies the state's index, which costs about this many instructions.
const COST_OF_FORK: u64 = 200;

pub struct Simulator<'a> {
    pub program: &'a Program,
    pub heap: Heap<'a>,
    pub(super) settings: Settings,
    pub(super) stack: CallStack,
    pub(super) budget: Budget,
    pub(super) log: Log,
    /// Paths that are looking for a handler, each with its exception.
    thrown: Vec<(Value, PathState)>,
    /// Paths that ended the program.
    exited: Vec<PathState>,
    pub(super) unfollowed: unfollowed::Unfollowed,
    pub(super) threads: models::Threads,
    pub(super) environment: models::Environment,
    pub(super) watch: watch::Watch,
    pub(super) nesting: memory::Nesting,
    pub(super) shared: Shared,
}

/// What is the same for every path and run, apart from the heap's share.
#[derive(Default)]
pub(super) struct Shared {
    selected: FxHashMap<(&'static JvmClass, &'static Method), Option<&'static Method>>,
    reasons: FxHashMap<&'static Method, &'static Reason>,
    pub models: models::Answers,
    pub trials: memory::Trials,
    pub bootstraps: watch::Bootstraps,
    pub checks: watch::Checks,
    pub invocation: Option<Invocation>,
    pub observer: Option<observer::SharedObserver>,
}

impl<'a> Simulator<'a> {
    pub fn new(program: &'a Program, settings: Settings) -> Simulator<'a> {
        Simulator {
            program,
            heap: Heap::new(program, settings.goal == Goal::Hazards),
            settings,
            stack: CallStack::default(),
            budget: Budget::new(settings.most_steps),
            log: Log::default(),
            thrown: Vec::new(),
            exited: Vec::new(),
            unfollowed: unfollowed::Unfollowed::default(),
            threads: models::Threads::default(),
            environment: models::Environment::default(),
            watch: watch::Watch::default(),
            nesting: memory::Nesting::default(),
            shared: Shared::default(),
        }
    }

    /// Hands what outlives a run to another simulator, or takes it back.
    pub(super) fn swap_shared(&mut self, other: &mut Simulator) {
        std::mem::swap(&mut self.shared, &mut other.shared);
        std::mem::swap(&mut self.heap.shared, &mut other.heap.shared);
    }

    #[inline]
    pub(super) fn seeks_hazards(&self) -> bool {
        self.settings.goal == Goal::Hazards
    }

    /// Whether it is wanted what each path rests on.
    pub(super) fn tracks_conditions(&self) -> bool {
        self.seeks_hazards() || self.is_observed() || self.shared.invocation.is_some()
    }

    /// Whether to take what HotSpot does by default for what every JVM does.
    pub(super) fn follows_hotspot(&self) -> bool {
        self.heap.follows_hotspot
    }
}
