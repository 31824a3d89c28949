//! Threads, executors, futures, synchronizers and parallel streams.
//!
//! What another thread does is unfollowed code. But when an initializer waits for such work, the
//! work is tried out on a copy of the state, to see whether it needs a class that the waiter holds.

mod executors;
mod futures;
mod gates;
mod polling;
mod rehearsal;
mod streams;
mod waiting;

use super::*;
use gates::Gate;
use waiting::Wait;

const THREAD: &str = "java/lang/Thread";
const NEVER_FAIL: [&str; 5] = ["countDown", "currentThread", "getName", "isAlive", "run"];
/// A wait with a timeout of one of these is as good as a hang.
const LONG_UNITS: [&str; 2] = ["HOURS", "DAYS"];

#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// What each thread object or `FutureTask` runs.
    targets: FxHashMap<ObjectId, Value>,
    started: Vec<Started>,
    /// What each future waits for, unless the program completes it.
    futures: FxHashMap<ObjectId, Wait>,
    gates: FxHashMap<ObjectId, Gate>,
    /// Work is being tried out, so the current thread stands for another.
    is_rehearsing: bool,
    /// Meanwhile: the classes that the waiting thread is initializing.
    held_by_waiter: Chain<&'static JvmClass>,
    /// The instructions that rehearsals have taken.
    spent: u64,
}

/// Something that was handed to another thread.
#[derive(Clone, Copy)]
struct Started {
    /// A thread object, a task or a function.
    work: Value,
    executor: Option<Value>,
    /// The program kept a future for it.
    has_future: bool,
}

/// A call of a method of the JDK.
#[derive(Clone, Copy)]
struct Call<'a> {
    method: &'static Method,
    /// `Null` for a static method.
    receiver: Value,
    given: &'a [Value],
    /// If it waits, it has no timeout to speak of, or is repeated until it succeeds.
    is_endless: bool,
}

impl Threads {
    pub fn is_held_by_waiter(&self, class: &'static JvmClass) -> bool {
        self.held_by_waiter.contains(&class)
    }

    pub fn has_started_any(&self) -> bool {
        !self.started.is_empty()
    }

    pub fn target_of(&self, runner: Value) -> Option<Value> {
        self.targets.get(&runner.object()?).copied()
    }

    fn set_target(&mut self, runner: Value, target: Value) {
        self.targets.extend(runner.object().map(|id| (id, target)));
    }

    /// A thread object or a task, then what it runs, and so on.
    fn layers(&self, runner: Value) -> impl Iterator<Item = Value> {
        let layers = std::iter::successors(Some(runner), |&layer| self.target_of(layer));
        layers.take(self.targets.len() + 1)
    }
}

impl Simulator<'_> {
    pub(crate) fn model_of_threads(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let result = self.model_without_failure(method, arguments)?;
        // The work may throw or be rejected, and a wait may be interrupted.
        if result.is_ok() && !self.follows_hotspot() && !NEVER_FAIL.contains(&method.name) {
            self.doubt(Reason::Call(method));
        }
        Some(result)
    }

    fn model_without_failure(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let (class, name) = (method.owner.name, method.name);
        let (receiver, given) = match arguments {
            [receiver, given @ ..] if !method.flags.is_static() => (*receiver, given),
            _ => (Value::Null, arguments),
        };
        if self.kind_of(receiver) == Some(Kind::ParallelStream)
            || name == "parallelStream"
            || name == "parallel" && class.starts_with("java/util/stream/")
        {
            return Some(Ok(self.parallel_stage(method, arguments)));
        }
        let model = match class {
            THREAD | "java/util/concurrent/ThreadFactory" => Self::model_of_thread,
            "java/lang/Object" if name.starts_with("notify") || name == "wait" => {
                Self::model_of_gate
            }
            "java/util/Timer" | "javax/swing/SwingUtilities" | "java/awt/EventQueue" => {
                Self::model_of_event_thread
            }
            _ if class.starts_with("java/lang/Thread$Builder") => Self::model_of_thread,
            _ if class.starts_with("java/util/concurrent/") => Self::model_of_concurrency,
            _ => return None,
        };
        let is_endless = self.watch_polling(method) || self.has_no_timeout(method, given);
        model(self, Call { method, receiver, given, is_endless })
    }

    fn model_of_concurrency(&mut self, call: Call) -> Option<Step<Value>> {
        let is = |name: &str| call.method.owner.ancestry().any(|each| each.name.ends_with(name));
        if is("/Future") || is("/CompletionStage") {
            self.model_of_future(call)
        } else if is("/Executor") || is("/CompletionService") || is("/Executors") {
            self.model_of_executor(call)
        } else {
            self.model_of_gate(call)
        }
    }

    fn has_no_timeout(&self, method: &Method, given: &[Value]) -> bool {
        match (method.parameters.as_slice(), given) {
            ([.., "Ljava/util/concurrent/TimeUnit;"], &[.., amount, unit]) => {
                let name = self.peek(unit, "name").and_then(|name| self.string(name));
                amount == Value::Long(i64::MAX)
                    || name.is_some_and(|name| LONG_UNITS.contains(&name.as_str()))
            }
            (["J"], &[millis]) => {
                matches!((method.name, millis), ("join" | "wait", Value::Long(0 | i64::MAX)))
            }
            (["J", "I"] | ["Ljava/time/Duration;" | "Ljava/util/Date;"], _) => false,
            _ => !polling::POLLS.contains(&method.name),
        }
    }

    fn model_of_thread(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: thread, given, is_endless } = call;
        match (method.name, given) {
            ("<init>", _) => {
                let mut parameters = method.parameters.iter().zip(given);
                if let Some((_, &target)) = parameters.find(|p| *p.0 == "Ljava/lang/Runnable;") {
                    self.threads.set_target(thread, target);
                }
            }
            // An unknown factory may be one of the program's own.
            ("newThread", _) if !self.seeks_hazards() => return None,
            ("start" | "unstarted" | "startVirtualThread" | "newThread", &[target]) => {
                let thread = self.new_runner(THREAD, target);
                if method.name.starts_with("start") {
                    self.hand_over(&[thread], None);
                }
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                return Some(Ok(thread));
            }
            ("start", []) => self.hand_over(&[thread], None),
            ("run", []) => {
                let target = self.threads.target_of(thread)?;
                return Some(self.call_library(("java/lang/Runnable", "run", "()V"), &[target]));
            }
            ("join" | "isAlive", _) if is_endless => {
                let wait = self.end_of_thread(thread);
                return self.wait_in(method, &wait);
            }
            ("sleep" | "currentThread" | "holdsLock" | "setDaemon" | "setName" | "getName", _) => {}
            ("join" | "interrupt" | "isAlive" | "onSpinWait" | "yield" | "setPriority", _) => {}
            _ => return None,
        }
        self.harmless(method)
    }

    /// Without the work that another path made, such as the last pass through a generalized loop.
    fn started_on_this_path(&self) -> impl Iterator<Item = &Started> {
        let exists = |work: Value| work.is_unknown() || self.object(work).is_some();
        self.threads.started.iter().filter(move |started| exists(started.work))
    }

    fn end_of_thread(&self, thread: Value) -> Wait {
        let class = self.program.class(THREAD);
        let started = self.started_on_this_path().map(|started| started.work);
        if waiting::is_lost(thread) {
            return Wait::any_work(started.filter(|&it| self.is_instance(it, class) == Some(true)));
        }
        Wait::all_work(started.filter(|&work| work == thread))
    }

    /// A thread object or a `FutureTask`, as the JDK would make one.
    fn new_runner(&mut self, class: &str, target: Value) -> Value {
        let class = self.program.class(class);
        let slots = vec![Value::UNSUPPORTED; class.members().layout.len()];
        let runner = self.allocate(class, slots, Kind::Plain);
        self.threads.set_target(runner, target);
        runner
    }

    /// From now on, unknown code may use these values and call the functions among them.
    fn expose(&mut self, values: &[Value]) {
        let layers = values.iter().flat_map(|&value| self.threads.layers(value));
        self.escape(layers.collect::<Vec<_>>());
        self.meet_unknown_code();
    }

    fn hand_over(&mut self, work: &[Value], executor: Option<Value>) {
        self.expose(work);
        let has_future = executor.is_some() && self.keeps_result();
        self.threads.started.extend(work.iter().map(|&work| Started {
            work,
            executor,
            has_future,
        }));
        self.watch_spin_ahead();
    }

    /// The method of the program's own that runs as this work.
    fn entry_point(&self, work: Value) -> Option<&'static Method> {
        let Object { class, kind, .. } = *self.object(work)?;
        if let Kind::Lambda(site) = kind {
            return class.find_method(site.name, site.interface_descriptor()?);
        }
        let own = class.superclasses().take_while(|each| each.is_program());
        let methods = own.flat_map(|each| &each.members().methods);
        let runs = |method: &&Method| {
            matches!(method.name, "run" | "call" | "compute") && method.parameters.is_empty()
        };
        // Else that of a functional interface of the JDK, such as `Supplier`.
        let functional = class.ancestry().filter(|it| it.name.starts_with("java/util/function/"));
        let functions = functional.flat_map(|each| &each.members().methods);
        let mut functions = functions.filter(|it| it.flags.is_abstract() && class.is_program());
        methods.into_iter().find(runs).or_else(|| functions.next())
    }
}
