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

    /// Without the work that another path made, such as the last pass through a generalized loop.
    fn started_on_this_path(&self, heap: &Heap) -> impl Iterator<Item = &Started> {
        let exists = |work: Value| work.is_unknown() || heap.object(work).is_some();
        self.started.iter().filter(move |started| exists(started.work))
    }

    fn end_of_thread(&self, heap: &Heap, thread: Value) -> Wait {
        let class = heap.program.class(THREAD);
        let started = self.started_on_this_path(heap).map(|started| started.work);
        if waiting::is_lost(thread) {
            return Wait::any_work(started.filter(|&it| heap.is_instance(it, class) == Some(true)));
        }
        Wait::all_work(started.filter(|&work| work == thread))
    }
}

pub fn on_threads(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let result = without_failure(jvm, method, arguments)?;
    // The work may throw or be rejected, and a wait may be interrupted.
    if result.is_ok() && !jvm.follows_hotspot() && !NEVER_FAIL.contains(&method.name) {
        jvm.doubt(Reason::Call(method));
    }
    Some(result)
}

fn without_failure(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let (class, name) = (method.owner.name, method.name);
    let (receiver, given) = match arguments {
        [receiver, given @ ..] if !method.flags.is_static() => (*receiver, given),
        _ => (Value::Null, arguments),
    };
    if jvm.heap.kind_of(receiver) == Some(Kind::ParallelStream)
        || name == "parallelStream"
        || name == "parallel" && class.starts_with("java/util/stream/")
    {
        return Some(Ok(streams::parallel_stage(jvm, method, arguments)));
    }
    let model = match class {
        THREAD | "java/util/concurrent/ThreadFactory" => on_thread,
        "java/lang/Object" if name.starts_with("notify") || name == "wait" => gates::on_gate,
        "java/util/Timer" | "javax/swing/SwingUtilities" | "java/awt/EventQueue" => {
            executors::on_event_thread
        }
        _ if class.starts_with("java/lang/Thread$Builder") => on_thread,
        _ if class.starts_with("java/util/concurrent/") => on_concurrency,
        _ => return None,
    };
    let is_endless =
        polling::watch_polling(jvm, method) || has_no_timeout(&jvm.heap, method, given);
    model(jvm, Call { method, receiver, given, is_endless })
}

fn on_concurrency(jvm: &mut Simulator, call: Call) -> Modelled {
    let is = |name: &str| call.method.owner.ancestry().any(|each| each.name.ends_with(name));
    if is("/Future") || is("/CompletionStage") {
        futures::on_future(jvm, call)
    } else if is("/Executor") || is("/CompletionService") || is("/Executors") {
        executors::on_executor(jvm, call)
    } else {
        gates::on_gate(jvm, call)
    }
}

fn has_no_timeout(heap: &Heap, method: &Method, given: &[Value]) -> bool {
    match (method.parameters.as_slice(), given) {
        ([.., "Ljava/util/concurrent/TimeUnit;"], &[.., amount, unit]) => {
            let name = heap.peek(unit, "name").and_then(|name| heap.string(name));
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

fn on_thread(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: thread, given, is_endless } = call;
    match (method.name, given) {
        ("<init>", _) => {
            let mut parameters = method.parameters.iter().zip(given);
            if let Some((_, &target)) = parameters.find(|p| *p.0 == "Ljava/lang/Runnable;") {
                jvm.threads.set_target(thread, target);
            }
        }
        // An unknown factory may be one of the program's own.
        ("newThread", _) if !jvm.seeks_hazards() => return None,
        ("start" | "unstarted" | "startVirtualThread" | "newThread", &[target]) => {
            let thread = new_runner(jvm, THREAD, target);
            if method.name.starts_with("start") {
                hand_over(jvm, &[thread], None);
            }
            jvm.note_effect(Effect::Unknown(Reason::Call(method)));
            return Some(Ok(thread));
        }
        ("start", []) => hand_over(jvm, &[thread], None),
        ("run", []) => {
            let target = jvm.threads.target_of(thread)?;
            return Some(jvm.call_library(("java/lang/Runnable", "run", "()V"), &[target]));
        }
        ("join" | "isAlive", _) if is_endless => {
            let wait = jvm.threads.end_of_thread(&jvm.heap, thread);
            return waiting::wait_in(jvm, method, &wait);
        }
        ("sleep" | "currentThread" | "holdsLock" | "setDaemon" | "setName" | "getName", _) => {}
        ("join" | "interrupt" | "isAlive" | "onSpinWait" | "yield" | "setPriority", _) => {}
        _ => return None,
    }
    jvm.harmless(method)
}

/// A thread object or a `FutureTask`, as the JDK would make one.
fn new_runner(jvm: &mut Simulator, class: &str, target: Value) -> Value {
    let runner = jvm.heap.opaque_instance(class);
    jvm.threads.set_target(runner, target);
    runner
}

/// From now on, unknown code may use these values and call the functions among them.
fn expose(jvm: &mut Simulator, values: &[Value]) {
    let layers = values.iter().flat_map(|&value| jvm.threads.layers(value));
    jvm.escape(layers.collect::<Vec<_>>());
    jvm.meet_unknown_code();
}

fn hand_over(jvm: &mut Simulator, work: &[Value], executor: Option<Value>) {
    expose(jvm, work);
    let has_future = executor.is_some() && polling::keeps_result(jvm);
    jvm.threads.started.extend(work.iter().map(|&work| Started { work, executor, has_future }));
    polling::watch_spin_ahead(jvm);
}

/// The method of the program's own that runs as this work.
fn entry_point(heap: &Heap, work: Value) -> Option<&'static Method> {
    let Object { class, kind, .. } = *heap.object(work)?;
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
