//! Interprets bytecode over known and unknown values, with the JVM's initialization states. It never
//! runs anything for real.
//!
//! The program's code takes both sides of an unknown branch, and merges them where they rejoin. The
//! JDK's code is interpreted too, but gives up at such a branch. Whatever is not followed is
//! accounted for in `unfollowed`, so a value that is reported as known is right on every run.

mod activation;
mod bounds;
mod calls;
mod chain;
mod frame;
mod heap;
mod initialize;
mod inspect;
mod instructions;
mod log;
mod memory;
mod models;
mod paths;
mod state;
mod statics;
mod table;
mod unfollowed;
mod value;
mod watch;

pub use chain::Chain;
pub use log::*;
pub use models::Reason;
pub use value::{ObjectId, Value};
pub use watch::{Acquisition, Condition, Failure, HeldLock, Lock};

use super::program::{Class, Field, Method, Program, Target};
use activation::Activation;
use bounds::Bound;
use clinit_grammar::arena;
use models::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use state::{Object, State, Statics, Status, Version};
use unfollowed::Unfollowed;
use watch::Doubt;

/// Where initializers are remembered, it counts from the innermost one.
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
/// Fewer than for the other goals, since a library has thousands of first classes.
pub const HAZARD_STEPS: u64 = 2_000_000;

/// What a simulation is for, which decides how it treats code that it cannot follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Whatever it reports as known or certain is right on every run.
    Facts,
    /// Every effect, with its place. After the first, values are no longer sure to be right.
    Safety,
    /// It stops at the first effect, and logs every call of the JDK.
    Proof,
    /// As many paths as it can follow. It looks only a little way into the others.
    Hazards,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub goal: Goal,
    /// How many instructions one run may take.
    pub most_steps: u64,
    pub enables_assertions: bool,
    /// A class that runs need is initialized once for all of them; see `memory`.
    pub remembers: bool,
}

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
    statics: FxHashMap<&'static Class, Statics>,
    strings: FxHashMap<Vec<u16>, Value>,
    models: models::Memory,
    trials: memory::Trials,
    bootstraps: watch::Bootstraps,
    bound_names: bounds::BoundNames,
    /// By a class's number, its index among the statics of a state, or zero. Unlike the number, it
    /// does not depend on other threads.
    class_indices: Vec<u32>,
    indexed_classes: u32,
    selected: FxHashMap<(&'static Class, &'static Method), Option<&'static Method>>,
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
    state: State,
    stack: Vec<Activation>,
    /// The classes being initialized, the outermost first.
    held: Chain<&'static Class>,
    /// Paths that are looking for a handler, each with its exception.
    thrown: Vec<(Value, State)>,
    /// Paths that ended the program.
    exited: Vec<State>,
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

/// How a run ended.
#[derive(Default)]
pub struct Outcome {
    pub log: Log,
    /// For `Goal::Facts`: the classes that every path initializes, in order.
    pub certain: Vec<&'static Class>,
    pub can_complete: bool,
    /// Some path ends the program.
    pub can_exit: bool,
    /// Some path throws, and not for a failed check.
    has_rival: bool,
    pub steps: u64,
    /// The classes of the exceptions that end some path; `None` for an unknown one.
    pub uncaught: Vec<Option<&'static Class>>,
}

impl Settings {
    pub fn new(goal: Goal) -> Settings {
        let most_steps = match goal {
            Goal::Facts | Goal::Safety => 30_000_000,
            Goal::Proof => 100_000_000,
            Goal::Hazards => HAZARD_STEPS,
        };
        Settings { goal, most_steps, enables_assertions: false, remembers: false }
    }
}

impl<'a> Simulator<'a> {
    pub fn new(program: &'a Program, settings: Settings) -> Simulator<'a> {
        Simulator {
            program,
            settings,
            shared: Shared::default(),
            state: State::default(),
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

    /// Initializes the classes in order, on a fresh JVM.
    pub fn initialize_first(&mut self, classes: &[&'static Class]) -> Outcome {
        self.run(|this| classes.iter().try_for_each(|class| this.initialize(class, Cause::First)))
    }

    /// Launches a program as `java` does (JLS 12.1).
    pub fn launch(&mut self, class: &'static Class, main: &'static Method) -> Outcome {
        self.run(|this| {
            this.initialize(class, Cause::First)?;
            let mut arguments = Vec::new();
            if !main.flags.is_static() {
                let constructor = class.declared_method("<init>", "()V").ok_or(Stop::Ended)?;
                arguments.push(this.construct(constructor, &[])?);
            }
            arguments.extend(main.parameters.iter().map(|_| Value::unknown(&Reason::Arguments)));
            this.call(main, &arguments).map(drop)
        })
    }

    /// Calls a method with unknown arguments, on a fresh JVM. An instance method is called on what
    /// `receiver` holds, if that is an instance.
    pub fn call_first(
        &mut self,
        method: &'static Method,
        receiver: Option<&'static Field>,
    ) -> Outcome {
        self.run(|this| {
            // There are many such methods, and what they do under the lock comes soon.
            this.steps = this.settings.most_steps - this.settings.most_steps / 16;
            let argument = Value::Unknown(&Reason::Arguments, Bound::NOT_NULL);
            let mut arguments = Vec::new();
            this.initialize(method.owner, Cause::First)?;
            if !method.flags.is_static() {
                receiver.map_or(Ok(()), |field| this.initialize(field.owner, Cause::First))?;
                let held = receiver.map(|field| this.stored(field));
                let held = held.filter(|&held| this.is_instance(held, method.owner) == Some(true));
                arguments.push(held.unwrap_or(argument));
            }
            arguments.extend(method.parameters.iter().map(|type_| this.declared(argument, type_)));
            this.call(method, &arguments).map(drop)
        })
    }

    fn run(&mut self, program: impl FnOnce(&mut Self) -> Step<()>) -> Outcome {
        let shared = std::mem::take(&mut self.shared);
        *self = Simulator { shared, ..Simulator::new(self.program, self.settings) };
        self.finish(program)
    }

    /// Afterwards the state is that of the paths that complete, merged. If none does, for
    /// `Goal::Facts` it is that of all paths.
    fn finish(&mut self, program: impl FnOnce(&mut Self) -> Step<()>) -> Outcome {
        let can_complete = program(self).is_ok();
        let mut thrown = std::mem::take(&mut self.thrown);
        if can_complete {
            thrown.retain(|(_, state)| !state.is_speculative);
        }
        let uncaught = thrown.iter().map(|(exception, state)| self.class_in(state, *exception));
        let mut outcome = Outcome {
            can_complete,
            can_exit: !self.exited.is_empty(),
            has_rival: thrown.iter().any(|(exception, state)| self.is_rival(*exception, state)),
            uncaught: uncaught.collect(),
            ..Outcome::default()
        };
        if self.settings.goal == Goal::Facts {
            let completed = can_complete.then(|| self.state.clone());
            let ends = thrown.into_iter().map(|(_, state)| state).chain(self.exited.drain(..));
            let ends: Vec<State> = ends.chain(completed.clone()).collect();
            let order = self.merge_all(ends).ok().and(self.state.order.as_deref());
            outcome.certain = order.cloned().unwrap_or_default();
            self.log.scanned = self.unfollowed.scanned.clone();
            if let Some(completed) = completed {
                self.state = completed;
            }
        }
        Outcome { log: std::mem::take(&mut self.log), steps: self.steps, ..outcome }
    }

    fn is_in_jdk_initializer(&self) -> bool {
        self.shared.depth > 0
    }

    #[inline]
    fn note(&mut self, class: &'static Class, incident: Incident) {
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
