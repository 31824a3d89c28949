//! Interprets bytecode over known and unknown values, with the JVM's initialization states. It never
//! runs anything for real.
//!
//! The program's code takes both sides of an unknown branch, and merges them where they rejoin. The
//! JDK's code is interpreted too, but gives up at such a branch. Whatever is not followed is
//! accounted for in `unfollowed`, so a value that is reported as known is right on every run.

mod calls;
mod heap;
mod initialize;
mod inspect;
mod instructions;
mod log;
mod models;
mod paths;
mod state;
mod unfollowed;
mod value;

pub use log::*;
pub use models::Reason;
pub use value::{ObjectId, Value};

use super::program::{Class, Field, Method, Program};
use models::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use state::{Object, State, Statics, Status};
use unfollowed::Unfollowed;

const DEEPEST_CALL: usize = 400;
/// Fields and array elements that one run may allocate.
const MOST_SLOTS: usize = 16 << 20;
/// A fork copies the state's index, which costs about this many instructions.
const COST_OF_FORK: u64 = 200;
const MOST_EFFECTS: usize = 200;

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

/// A method that is being interpreted.
struct Activation {
    site: Site,
    has_forked: bool,
}

/// What the JDK's initializers made. It is the same for every path and run.
#[derive(Default)]
struct Shared {
    objects: Vec<Object>,
    statics: FxHashMap<&'static Class, Statics>,
    strings: FxHashMap<Vec<u16>, Value>,
    models: models::Memory,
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
    held: Vec<&'static Class>,
    /// Paths that are looking for a handler, each with its exception.
    thrown: Vec<(Value, State)>,
    /// Paths that ended the program.
    exited: Vec<State>,
    threads: models::Threads,
    unfollowed: Unfollowed,
    identities: models::Identities,
    log: Log,
    steps: u64,
    allocated_objects: u32,
    allocated_slots: usize,
}

/// How a run ended.
pub struct Outcome {
    pub log: Log,
    /// The classes that every path initializes, in order.
    pub certain: Vec<&'static Class>,
    pub can_complete: bool,
    pub steps: u64,
    /// The classes of the exceptions that end some path; `None` for an unknown one.
    pub uncaught: Vec<Option<&'static Class>>,
}

impl Settings {
    pub fn new(goal: Goal) -> Settings {
        let most_steps = match goal {
            Goal::Facts | Goal::Safety => 30_000_000,
            Goal::Proof => 100_000_000,
            // A library has thousands of first classes.
            Goal::Hazards => 2_000_000,
        };
        Settings { goal, most_steps, enables_assertions: false }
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
            held: Vec::new(),
            thrown: Vec::new(),
            exited: Vec::new(),
            threads: models::Threads::default(),
            unfollowed: Unfollowed::default(),
            identities: models::Identities::default(),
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

    /// Afterwards the state is that of all paths that end, merged; if some complete, only of those.
    fn run(&mut self, program: impl FnOnce(&mut Self) -> Step<()>) -> Outcome {
        let shared = std::mem::take(&mut self.shared);
        *self = Simulator { shared, ..Simulator::new(self.program, self.settings) };
        let can_complete = program(self).is_ok();
        let completed = can_complete.then(|| self.state.clone());
        let mut thrown = std::mem::take(&mut self.thrown);
        if can_complete {
            thrown.retain(|(_, state)| !state.is_speculative);
        }
        let uncaught = thrown.iter().map(|(exception, state)| self.class_in(state, *exception));
        let uncaught = uncaught.collect();
        let ends = thrown.into_iter().map(|(_, state)| state).chain(self.exited.drain(..));
        let ends: Vec<State> = ends.chain(completed.clone()).collect();
        let certain = self.merge_all(ends).map(|()| self.state.order.to_vec()).unwrap_or_default();
        if let Some(completed) = completed {
            self.state = completed;
        }
        Outcome {
            log: std::mem::take(&mut self.log),
            certain,
            can_complete,
            steps: self.steps,
            uncaught,
        }
    }

    fn is_in_jdk_initializer(&self) -> bool {
        self.shared.depth > 0
    }

    fn program_sites(&self) -> impl DoubleEndedIterator<Item = Site> {
        self.stack.iter().map(|each| each.site).filter(|site| site.method.owner.is_program())
    }

    fn note(&mut self, class: &'static Class, incident: Incident) {
        let site = self.program_sites().next_back();
        if class.is_program() && self.log.seen_events.insert((class, incident, site)) {
            self.log.events.push(Event { class, incident, stack: self.program_sites().collect() });
        }
    }

    /// What the JDK does to start itself is not the program's doing.
    fn note_effect(&mut self, effect: Effect) {
        let effects = &self.log.effects;
        if !self.is_in_jdk_initializer()
            && effects.len() < MOST_EFFECTS
            && effects.iter().all(|known| known.0 != effect)
        {
            self.log.effects.push((effect, self.program_sites().collect()));
            if self.settings.goal == Goal::Proof {
                self.steps += self.settings.most_steps;
            }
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
            self.log.cut_short.extend(self.held.iter().rfind(|class| class.is_program()));
        }
        Value::unknown(clinit_grammar::arena::alloc(reason))
    }
}
