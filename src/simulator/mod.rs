//! Interprets bytecode over known and unknown values, with the JVM's initialization states. It
//! never runs anything for real.
//!
//! The program's code takes both sides of an unknown branch, and merges them where they rejoin. The
//! JDK's code is interpreted too, but gives up at such a branch. Whatever is not followed is
//! accounted for in `unfollowed`, so a value that is reported as known is right on every run.

mod interpreter;
mod log;
mod memory;
mod models;
pub mod program;
mod run;
mod state;
mod unfollowed;
mod watch;

pub use log::*;
pub use models::Reason;
pub use run::{Goal, HAZARD_STEPS, Outcome, Settings};
pub use state::{Chain, ObjectId, Value};
pub use watch::{Acquisition, Condition, Failure, HeldLock, Lock};

use crate::simulator::program::{Field, JvmClass, Method, Program, Target};
use clinit_grammar::arena;
use interpreter::{Activation, Arguments, Frame};
use models::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use state::{Bound, BoundNames, Merge, Object, PathState, Statics, Status, Table, Version};
use unfollowed::Unfollowed;
use watch::Doubt;

/// In search of hazards, it counts from the innermost initializer.
const DEEPEST_CALL: usize = 400;
/// Calls within calls, through all initializers. A JVM's stack overflows long before.
const DEEPEST_NESTING: usize = 10_000;
/// Fields and array elements that one run may allocate.
const MOST_SLOTS: usize = 16 << 20;
/// A fork copies the state's index, which costs about this many instructions.
const COST_OF_FORK: u64 = 200;
const MOST_EFFECTS: usize = 200;
/// A class with an effect is unsafe, so the rest of its run only looks for further causes.
const STEPS_AFTER_EFFECT: u64 = 2_000_000;

/// Why the current path does not go on to the next instruction.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    /// It threw, which is in `Simulator::thrown`, or it never returns.
    Ended,
    /// The rest of the current method cannot be followed.
    GiveUp(&'static Reason),
}

type Step<T> = Result<T, Stop>;

const UNSUPPORTED: Stop = Stop::GiveUp(&Reason::Unsupported);

/// What is the same for every path and run.
#[derive(Default)]
struct Shared {
    objects: Vec<Object>,
    /// Those of the JDK.
    statics: FxHashMap<&'static JvmClass, Statics>,
    strings: FxHashMap<Vec<u16>, Value>,
    models: models::Memory,
    trials: memory::Trials,
    bootstraps: watch::Bootstraps,
    bound_names: BoundNames,
    /// By a class's number, its index among the statics of a state, or zero. Unlike the number, it
    /// does not depend on other threads.
    class_indices: Vec<u32>,
    indexed_classes: u32,
    selected: FxHashMap<(&'static JvmClass, &'static Method), Option<&'static Method>>,
    passed_sides: FxHashMap<Site, Option<Target>>,
    reasons: FxHashMap<&'static Method, &'static Reason>,
    /// While it is above zero, objects are created and changed here.
    depth: u32,
}

pub struct Simulator<'a> {
    pub program: &'a Program,
    settings: Settings,
    shared: Shared,
    /// The path that is being followed.
    state: PathState,
    stack: Vec<Activation>,
    /// The classes being initialized, the outermost first.
    held: Chain<&'static JvmClass>,
    /// Paths that are looking for a handler, each with its exception.
    thrown: Vec<(Value, PathState)>,
    /// Paths that ended the program.
    exited: Vec<PathState>,
    threads: models::Threads,
    unfollowed: Unfollowed,
    identities: models::Identities,
    watch: watch::Watch,
    nesting: memory::Nesting,
    uses: memory::Uses,
    log: Log,
    steps: u64,
    allocated_objects: u32,
    allocated_slots: usize,
}

impl<'a> Simulator<'a> {
    pub fn new(program: &'a Program, settings: Settings) -> Simulator<'a> {
        Simulator {
            program,
            settings,
            shared: Shared::default(),
            state: PathState::default(),
            stack: Vec::new(),
            held: Chain::default(),
            thrown: Vec::new(),
            exited: Vec::new(),
            threads: models::Threads::default(),
            unfollowed: Unfollowed::default(),
            identities: models::Identities::default(),
            watch: watch::Watch::default(),
            nesting: memory::Nesting::default(),
            uses: memory::Uses::default(),
            log: Log::default(),
            steps: 0,
            allocated_objects: 0,
            allocated_slots: 0,
        }
    }

    fn is_in_jdk_initializer(&self) -> bool {
        self.shared.depth > 0
    }

    #[inline]
    fn note(&mut self, class: &'static JvmClass, incident: Incident) {
        let is_wanted =
            self.settings.goal == Goal::Facts || !matches!(incident, Incident::Passive(_));
        if is_wanted
            && class.is_program()
            && self.log.seen_events.insert((class, incident, self.program_site()))
        {
            self.log.events.push(Event { class, incident, stack: self.current_stack() });
        }
    }

    /// What the JDK does to start itself is not the program's doing.
    fn note_effect(&mut self, effect: Effect) {
        self.log.has_lasting_effect |= !self.is_in_jdk_initializer()
            && matches!(effect, Effect::Unknown(_) | Effect::Writes(_) | Effect::WritesObjectOf(_));
        let effects = &self.log.effects;
        if self.seeks_hazards() {
            self.watch_effect(effect);
        } else if !self.is_in_jdk_initializer()
            && effects.len() < MOST_EFFECTS
            && effects.iter().all(|known| known.0 != effect)
        {
            self.log.effects.push((effect, self.current_stack()));
            let left = match self.settings.goal {
                Goal::Proof => return self.steps += self.settings.most_steps,
                Goal::Safety => STEPS_AFTER_EFFECT,
                Goal::Facts | Goal::Hazards => return,
            };
            self.steps = self.steps.max(self.settings.most_steps.saturating_sub(left));
        }
    }

    fn note_library_call(&mut self, method: &'static Method) {
        if self.settings.goal == Goal::Proof && !self.is_in_jdk_initializer() {
            self.log.library_calls.insert(method);
        }
    }

    /// A value that comes from outside the simulation.
    fn unknown(&mut self, reason: Reason) -> Value {
        self.note_effect(Effect::Unknown(reason));
        if reason == Reason::Limit {
            self.log.reached_limit = true;
            let cut = self.held.backwards().find(|class| class.is_program());
            self.log.cut_short.extend(cut);
        }
        // The commonest reasons are not allocated anew.
        Value::unknown(match reason {
            Reason::Escaped => &Reason::Escaped,
            Reason::Limit => &Reason::Limit,
            Reason::Call(method) => {
                self.shared.reasons.entry(method).or_insert_with(|| arena::alloc(reason))
            }
            _ => arena::alloc(reason),
        })
    }
}
