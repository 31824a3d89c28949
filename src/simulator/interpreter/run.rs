//! What a run is for, where it starts, and how it ends.

use super::*;
use crate::simulator::program::Role;
use std::rc::Rc;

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

/// What the program is started with, as far as that is known.
#[derive(Clone, Default)]
pub struct Invocation {
    pub arguments: Option<Vec<String>>,
    /// All others are unknown.
    pub properties: FxHashMap<String, String>,
}

/// How a run ended.
#[derive(Default)]
pub struct Outcome {
    pub log: Log,
    /// For `Goal::Facts`: the classes that every path initializes, in order.
    pub certain: Vec<&'static JvmClass>,
    pub can_complete: bool,
    /// Some path ends the program.
    pub can_exit: bool,
    /// Some path throws, and not for a failed check.
    pub(crate) has_rival: bool,
    pub steps: u64,
    /// The classes of the exceptions that end some path; `None` for an unknown one.
    pub uncaught: Vec<Option<&'static JvmClass>>,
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

impl Simulator<'_> {
    /// Initializes the classes in order, on a fresh JVM.
    pub fn initialize_first(&mut self, classes: &[&'static JvmClass]) -> Outcome {
        self.run(|this| classes.iter().try_for_each(|class| this.initialize(class, Cause::First)))
    }

    /// Like `initialize_first`. But a class that only passes its superclass's initialization on is
    /// not held meanwhile, so that can be recalled even where it creates an instance of the class.
    pub fn initialize_below_superclass(&mut self, class: &'static JvmClass) -> Outcome {
        let adds_nothing = |class: &&'static JvmClass| {
            let interfaces =
                class.initialized_supertypes().into_iter().filter(|it| it.is_interface());
            class.is_program() && interfaces.chain([*class]).all(|it| it.initializer().is_none())
        };
        let above = class.superclasses().find(|class| !adds_nothing(class));
        self.run(|this| {
            if let Some(above) = above.filter(|&above| above != class) {
                this.initialize(above, Cause::SupertypeOf(class))?;
            }
            this.initialize(class, Cause::First)
        })
    }

    /// From then on, requests also tell what they depend on.
    pub fn set_invocation(&mut self, invocation: Invocation) {
        self.shared.invocation = Some(invocation);
    }

    fn main_arguments(&mut self) -> Value {
        let Some(given) =
            self.shared.invocation.as_ref().and_then(|invocation| invocation.arguments.clone())
        else {
            return Value::unknown(&Reason::Arguments);
        };
        let strings =
            given.iter().map(|text| self.heap.new_string(&Vec::from_iter(text.encode_utf16())));
        let strings = strings.collect();
        self.heap.array_holding(STRING, strings)
    }

    /// Launches a program as `java` does (JLS 12.1).
    pub fn launch(&mut self, class: &'static JvmClass, main: &'static Method) -> Outcome {
        self.run(|this| {
            this.initialize(class, Cause::First)?;
            let mut arguments = Vec::new();
            if !main.flags.is_static() {
                let constructor = class.declared_method("<init>", "()V").ok_or(Stop::Ended)?;
                arguments.push(this.construct(constructor, &[])?);
            }
            arguments.extend(main.parameters.iter().map(|_| this.main_arguments()));
            this.call(main, &arguments).map(drop)
        })
    }

    /// Calls a method that may take a lock with unknown arguments, on a fresh JVM.
    pub fn call_first(&mut self, method: &'static Method, lock: Lock) -> Outcome {
        self.run(|this| {
            // There are many such methods, and what they do under the lock comes soon.
            this.budget.leave(this.budget.limit / 16);
            let argument = Value::Unknown(&Reason::Arguments, Bound::NOT_NULL);
            let mut arguments = Vec::new();
            this.initialize(method.owner, Cause::First)?;
            if !method.flags.is_static() {
                arguments.push(watch::receiver_near(this, lock, method.owner)?.unwrap_or(argument));
            }
            for descriptor in &method.parameters {
                // The caller could not have an instance of a class that is not initialized.
                let class = this.program.described(descriptor);
                if class.is_program() && !class.is_interface() {
                    this.initialize(class, Cause::Instruction)?;
                }
                arguments.push(this.heap.declared(argument, descriptor));
            }
            this.call(method, &arguments).map(drop)
        })
    }

    fn run(&mut self, program: impl FnOnce(&mut Self) -> Step<()>) -> Outcome {
        let mut last = std::mem::replace(self, Simulator::new(self.program, self.settings));
        self.swap_shared(&mut last);
        drop(last);
        self.finish(program)
    }

    /// Afterwards the state is that of the paths that complete, merged. If none does, for
    /// `Goal::Facts` it is that of all paths.
    pub fn finish(&mut self, program: impl FnOnce(&mut Self) -> Step<()>) -> Outcome {
        let can_complete = program(self).is_ok();
        let mut thrown = std::mem::take(&mut self.thrown);
        if can_complete {
            thrown.retain(|(_, state)| !state.is_speculative);
        }
        let uncaught =
            thrown.iter().map(|(exception, state)| self.heap.class_in(state, *exception));
        let mut outcome = Outcome {
            can_complete,
            can_exit: !self.exited.is_empty(),
            has_rival: thrown
                .iter()
                .any(|(exception, state)| watch::is_rival(&self.heap, *exception, state)),
            uncaught: uncaught.collect(),
            ..Outcome::default()
        };
        if self.settings.goal == Goal::Facts {
            let completed = can_complete.then(|| self.heap.state.clone());
            let ends = thrown.into_iter().map(|(_, state)| state).chain(self.exited.drain(..));
            let ends: Vec<PathState> = ends.chain(completed.clone()).collect();
            let order = self.merge_all(ends).ok().and(self.heap.state.order.as_deref());
            outcome.certain = order.cloned().unwrap_or_default();
            self.log.scanned = self.unfollowed.scanned.clone();
            if let Some(completed) = completed {
                self.heap.state = completed;
            }
        }
        Outcome { log: std::mem::take(&mut self.log), steps: self.budget.steps, ..outcome }
    }

    /// A supertype in the JDK whose initializer may have effects that the simulator does not see.
    pub fn unsimulated_supertype(&self, class: &'static JvmClass) -> Option<&'static JvmClass> {
        let mut supertypes = class.superclasses().flat_map(JvmClass::initialized_supertypes);
        supertypes.find(|each| {
            each.role == Role::Jdk && each.initializer().is_some() && !models::is_simulated(each)
        })
    }

    /// What `String.valueOf` or `Arrays.deepToString` would print, if that is the same on every
    /// run. It leaves the state as it was.
    pub fn printed(&mut self, value: Value, descriptor: &str) -> Option<String> {
        let (state, unfollowed) = (self.heap.state.clone(), self.unfollowed.clone());
        let environment = self.environment;
        self.budget.leave(self.budget.limit / 8);
        let units = models::deep_units(self, value, descriptor, &mut Vec::new());
        (self.heap.state, self.unfollowed, self.environment) = (state, unfollowed, environment);
        self.thrown.clear();
        Some(String::from_utf16_lossy(&units.ok()??))
    }

    /// How a class is initialized on a fresh JVM. The state is not left to be read.
    pub fn outcome_alone(&mut self, class: &'static JvmClass) -> Rc<Outcome> {
        memory::outcome_of_trial(self, class)
    }

    /// The class that stands for all that were seen on one cycle with this one.
    pub fn cycle_of(&mut self, class: &'static JvmClass) -> &'static JvmClass {
        self.shared.trials.cycles.first_of(class)
    }
}
