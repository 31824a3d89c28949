//! Threads, executors, futures and parallel streams.
//!
//! What another thread does is unfollowed code. But when an initializer waits for such work, the
//! work is tried out on a copy of the state, to see whether it needs a class that the waiter holds.

use super::*;
use crate::initialization::program::Dispatch;

const THREAD: &str = "java/lang/Thread";
const FUTURE_TASK: &str = "java/util/concurrent/FutureTask";
/// How far to look for tasks in a collection or in a stream's stages.
const MOST_OBJECTS_SEARCHED: usize = 1000;
/// A wait with a timeout of one of these is as good as a hang.
const LONG_UNITS: [&str; 2] = ["HOURS", "DAYS"];

#[derive(Default)]
pub(crate) struct Threads {
    /// Each thread object or `FutureTask` with what it runs.
    targets: Vec<(Value, Value)>,
    /// The work that was handed to any other thread.
    started: Vec<Value>,
    /// The part of that which went to executors.
    submitted: Vec<Value>,
    /// The latches, queues and futures that were told to let a waiter go on.
    released: Vec<Value>,
    /// While work is tried out: the classes that the waiting thread is initializing.
    held_by_waiter: Chain<&'static Class>,
}

impl Threads {
    pub fn is_held_by_waiter(&self, class: &'static Class) -> bool {
        self.held_by_waiter.contains(&class)
    }

    /// What a thread object or a task runs: its target, or else its own `run`.
    fn work_of(&self, mut runner: Value) -> Value {
        // A target is older than what runs it.
        for &(owner, target) in self.targets.iter().rev() {
            if owner == runner {
                runner = target;
            }
        }
        runner
    }
}

impl Simulator<'_> {
    pub(crate) fn model_of_threads(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let (class, name) = (method.owner.name, method.name);
        let receiver = arguments.first().copied().filter(|_| !method.flags.is_static());
        match receiver.and_then(|receiver| self.kind_of(receiver)) {
            Some(Kind::ParallelStream) => return Some(Ok(self.parallel_stage(method, arguments))),
            Some(Kind::Future) => return self.use_future(method, arguments),
            _ => {}
        }
        if class == THREAD || class.starts_with("java/lang/Thread$Builder") {
            self.model_of_thread(method, arguments)
        } else if name == "parallelStream"
            || name == "parallel" && class.starts_with("java/util/stream/")
        {
            Some(Ok(self.parallel_stage(method, arguments)))
        } else if class.starts_with("java/util/concurrent/") && !library::is_simulated(method.owner)
        {
            self.model_of_executors(method, arguments)
        } else {
            None
        }
    }

    fn model_of_executors(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let given = arguments.get(usize::from(!method.flags.is_static())..)?;
        let &first = arguments.first()?;
        match method.name {
            "<init>" if method.owner.name == FUTURE_TASK => {
                self.threads.targets.push((first, *given.first()?));
                return None;
            }
            "submit" | "execute" | "runAsync" | "supplyAsync" | "schedule" => {
                // An executor of the program's own may run it on this very thread.
                if given.iter().skip(1).any(|&each| self.is_programs_own(each)) {
                    return None;
                }
                let work = self.hand_over(given);
                self.threads.submitted.extend(&work);
                return Some(Ok(self.future(method, work)));
            }
            "allOf" => {
                let futures = self.object(first)?.slots.iter();
                let work = futures.flat_map(|&future| self.work_behind(future)).collect();
                return Some(Ok(self.future(method, work)));
            }
            "invokeAll" | "invoke" if given.len() == 1 && !method.flags.is_static() => {
                let work = self.hand_over(&self.tasks_within(given[0]));
                self.await_work(work);
            }
            "awaitTermination" | "close" if self.is_endless(given) => {
                self.await_work(self.threads.submitted.clone());
            }
            "get" | "join" if self.is_endless(given) && self.threads.work_of(first) != first => {
                self.await_started(first);
            }
            "get" | "join" | "await" | "take" if self.is_endless(given) => {
                self.await_release(first)
            }
            "countDown" | "shutdown" => {
                self.threads.released.push(first);
                return self.harmless(method);
            }
            "complete" | "put" | "add" | "offer" => self.threads.released.push(first),
            _ => {}
        }
        None
    }

    /// Whether a wait with these arguments has no timeout to speak of.
    fn is_endless(&self, timeout: &[Value]) -> bool {
        match *timeout {
            [Value::Long(i64::MAX), _] | [] => true,
            [_, unit] => {
                let name = self.peek(unit, "name").and_then(|name| self.string(name));
                name.is_some_and(|name| LONG_UNITS.contains(&name.as_str()))
            }
            _ => false,
        }
    }

    fn is_programs_own(&self, value: Value) -> bool {
        self.is_lambda(value) || self.class_of(value).is_some_and(Class::is_program)
    }

    fn future(&mut self, method: &'static Method, work: Vec<Value>) -> Value {
        self.note_effect(Effect::Unknown(Reason::Call(method)));
        self.allocate(self.program.class_of_descriptor(method.result), work, Kind::Future)
    }

    fn work_behind(&self, future: Value) -> Vec<Value> {
        let future = self.object(future).filter(|object| object.kind == Kind::Future);
        future.map(|future| future.slots.clone()).unwrap_or_default()
    }

    fn use_future(&mut self, method: &'static Method, arguments: &[Value]) -> Option<Step<Value>> {
        let (&future, given) = arguments.split_first()?;
        let mut work = self.work_behind(future);
        if matches!(method.name, "get" | "join") && self.is_endless(given) {
            self.await_work(work);
            return self.harmless(method);
        }
        // A stage that can end without the one before it, by a timeout for one, is left out.
        let follows = ["then", "handle", "whenComplete", "exceptionally", "toCompletableFuture"];
        if !follows.iter().any(|start| method.name.starts_with(start)) {
            return None;
        }
        work.extend(given.iter().flat_map(|&other| self.work_behind(other)));
        let next = self.hand_over(given);
        // Any other stage may run on this thread.
        let is_async = method.name.ends_with("Async") && next.len() == 1;
        work.extend(next.into_iter().filter(|_| is_async));
        Some(Ok(self.future(method, work)))
    }

    fn model_of_thread(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        match (method.name, arguments) {
            ("<init>", &[thread, ref rest @ ..]) => {
                let position = method.parameters.iter().position(|&p| p == "Ljava/lang/Runnable;");
                self.threads.targets.extend(position.and_then(|at| Some((thread, *rest.get(at)?))));
            }
            ("start" | "unstarted", &[_, target]) | ("startVirtualThread", &[target]) => {
                let slots =
                    vec![Value::UNSUPPORTED; self.program.class(THREAD).members().layout.len()];
                let thread = self.allocate(self.program.class(THREAD), slots, Kind::Plain);
                self.threads.targets.push((thread, target));
                if method.name != "unstarted" {
                    self.hand_over(&[thread]);
                }
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                return Some(Ok(thread));
            }
            ("start", &[thread]) => drop(self.hand_over(&[thread])),
            ("run", &[thread]) => {
                let target = self.threads.targets.iter().find(|each| each.0 == thread)?.1;
                return Some(self.call_library(("java/lang/Runnable", "run", "()V"), &[target]));
            }
            ("join", &[thread] | &[thread, Value::Long(0)]) => self.await_started(thread),
            ("sleep" | "currentThread" | "holdsLock" | "setDaemon" | "setName" | "getName", _) => {}
            ("join" | "interrupt" | "isAlive" | "onSpinWait" | "yield" | "setPriority", _) => {}
            _ => return None,
        }
        self.harmless(method)
    }

    /// Returns what there is to run in `values`.
    fn hand_over(&mut self, values: &[Value]) -> Vec<Value> {
        let mut work: Vec<Value> = values.iter().map(|&each| self.threads.work_of(each)).collect();
        self.escape(values.iter().chain(&work).copied());
        self.meet_unknown_code();
        work.retain(|&each| self.entry_point(each).is_some());
        self.threads.started.extend(&work);
        work
    }

    fn entry_point(&self, work: Value) -> Option<&'static Method> {
        let Object { class, kind, .. } = *self.object(work)?;
        if let Kind::Lambda(site) = kind {
            return class.find_method(site.name, site.interface_descriptor()?);
        }
        let mut methods = class.superclasses().flat_map(|each| &each.members().methods);
        methods.find(|method| {
            matches!(method.name, "run" | "call" | "compute")
                && method.parameters.is_empty()
                && method.owner.is_program()
        })
    }

    /// What can be run among the objects that the JDK's code has put into `root`.
    fn tasks_within(&self, root: Value) -> Vec<Value> {
        let (mut seen, mut next) = (vec![root], 0);
        while let Some(&value) = seen.get(next).filter(|_| seen.len() < MOST_OBJECTS_SEARCHED) {
            let holder = self.object(value).filter(|_| self.entry_point(value).is_none());
            let holder = holder.filter(|holder| !holder.class.is_program());
            let slots = holder.into_iter().flat_map(|holder| &holder.slots);
            for &slot in slots.take(MOST_OBJECTS_SEARCHED) {
                if matches!(slot, Value::Object(ObjectId::Own(_))) && !seen.contains(&slot) {
                    seen.push(slot);
                }
            }
            next += 1;
        }
        seen.retain(|&each| self.entry_point(each).is_some());
        seen
    }

    /// An intermediate operation collects its functions, and a terminal one waits for them.
    fn parallel_stage(&mut self, method: &'static Method, arguments: &[Value]) -> Value {
        let Some((&source, functions)) = arguments.split_first() else { return Value::UNSUPPORTED };
        let earlier = self.object(source).filter(|stream| stream.kind == Kind::ParallelStream);
        let mut work = earlier.map(|stream| stream.slots.clone()).unwrap_or_default();
        if method.name == "parallel" && work.is_empty() {
            work = self.lambdas_of_stages(source);
        }
        let functions: Vec<_> =
            functions.iter().flat_map(|&each| self.tasks_within(each)).collect();
        self.escape(arguments.iter().copied());
        work.extend(self.hand_over(&functions));
        let result = self.unknown(Reason::Call(method));
        if matches!(method.name, "sequential" | "iterator" | "spliterator") {
            return result;
        } else if method.result.ends_with("Stream;") {
            let stream = self.program.class_of_descriptor(method.result);
            return self.allocate(stream, work, Kind::ParallelStream);
        }
        self.await_work(work);
        result
    }

    /// The functions in the earlier stages of a pipeline.
    fn lambdas_of_stages(&self, stream: Value) -> Vec<Value> {
        let stages =
            std::iter::successors(Some(stream), |&stage| self.peek(stage, "previousStage"));
        let stages = stages.take(MOST_OBJECTS_SEARCHED).filter_map(|stage| self.object(stage));
        stages
            .flat_map(|stage| &stage.slots)
            .copied()
            .filter(|&each| self.is_lambda(each))
            .collect()
    }

    fn await_started(&mut self, runner: Value) {
        let work = self.threads.work_of(runner);
        if self.threads.started.contains(&work) {
            self.await_work(vec![work]);
        }
    }

    /// Waits until some thread opens a latch, fills a queue or completes a future.
    fn await_release(&mut self, gate: Value) {
        let blocked = self.try_out(self.threads.started.clone());
        if gate.object().is_some() && !self.threads.released.contains(&gate) {
            self.log.hangs.extend(blocked);
        }
    }

    fn await_work(&mut self, work: Vec<Value>) {
        let blocked = self.try_out(work);
        self.log.hangs.extend(blocked);
    }

    /// Where the work would need a class that this thread is initializing.
    fn try_out(&mut self, work: Vec<Value>) -> Vec<Hang> {
        if self.held.is_empty() || !self.threads.held_by_waiter.is_empty() {
            return Vec::new();
        }
        let (state, first_thrown) = (self.state.clone(), self.thrown.len());
        let (log, exits) = (std::mem::take(&mut self.log), self.exited.len());
        let (waiter, condition) = (self.current_stack(), self.condition());
        self.threads.held_by_waiter = std::mem::take(&mut self.held);
        let mut hangs = Vec::new();
        for each in work {
            let Some(method) = self.entry_point(each) else { continue };
            let mut arguments = vec![Value::unknown(&Reason::Escaped); method.parameters.len() + 1];
            arguments[0] = each;
            // Only what blocks it matters, not how it ends.
            let _ = self.invoke(Dispatch::Virtual, method, &arguments);
            self.state = state.clone();
            for Event { class, incident, stack } in std::mem::take(&mut self.log).events {
                if incident == Incident::BlocksAwaitedThread {
                    let mut worker: Stack = stack.to_vec().into_iter().skip(waiter.len()).collect();
                    worker.extend(self.start_of_lambda(each).filter(|_| worker.is_empty()));
                    hangs.push(Hang { class, waiter: waiter.clone(), worker, condition });
                }
            }
        }
        self.held = std::mem::take(&mut self.threads.held_by_waiter);
        self.thrown.truncate(first_thrown);
        self.exited.truncate(exits);
        self.log = log;
        hangs
    }

    /// The body of a lambda is a static method, so even to enter it needs its class.
    fn start_of_lambda(&self, work: Value) -> Option<Site> {
        let Kind::Lambda(site) = self.kind_of(work)? else { return None };
        let (_, method) = site.implementation(self.program)?;
        method.owner.is_program().then_some(Site { method, index: 0 })
    }
}
