//! Threads, executors, futures and parallel streams.
//!
//! What another thread does is unfollowed code. But when an initializer waits for such work, the
//! work is tried out on a copy of the state, to see whether it needs a class that the waiter holds.

use super::state::Kind;
use super::*;
use crate::initialization::program::Dispatch;

const THREAD: &str = "java/lang/Thread";

#[derive(Default)]
pub(super) struct Threads {
    /// Each thread object with its `Runnable`.
    targets: Vec<(Value, Value)>,
    /// The work that was handed to any other thread.
    started: Vec<Value>,
    /// While work is tried out: the classes that the waiting thread is initializing.
    held_by_waiter: Vec<&'static Class>,
}

impl Threads {
    pub fn is_held_by_waiter(&self, class: &'static Class) -> bool {
        self.held_by_waiter.contains(&class)
    }
}

impl Simulator<'_> {
    pub(super) fn model_of_threads(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let (class, name) = (method.owner.name, method.name);
        let receiver = arguments.first().copied().filter(|_| !method.flags.is_static());
        match receiver.and_then(|receiver| self.kind_of(receiver)) {
            Some(Kind::ParallelStream) => return Some(Ok(self.parallel_stage(method, arguments))),
            Some(Kind::Future) if matches!(name, "get" | "join") && arguments.len() == 1 => {
                self.await_work(self.object(receiver?)?.slots.clone());
                return self.harmless(method);
            }
            _ => {}
        }
        if class == THREAD {
            return self.model_of_thread(method, arguments);
        } else if name == "parallelStream"
            || name == "parallel" && class.starts_with("java/util/stream/")
        {
            return Some(Ok(self.parallel_stage(method, arguments)));
        } else if !class.starts_with("java/util/concurrent/") {
            return None;
        }
        match name {
            "submit" | "execute" | "runAsync" | "supplyAsync" => {
                let work = self.hand_over(&arguments[usize::from(receiver.is_some())..]);
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                let future = self.program.class_of_descriptor(method.result);
                Some(Ok(self.allocate(future, work, Kind::Future)))
            }
            "await" | "close" if arguments.len() == 1 => {
                self.await_work(self.threads.started.clone());
                self.harmless(method)
            }
            "countDown" | "shutdown" => self.harmless(method),
            _ => None,
        }
    }

    fn model_of_thread(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        match (method.name, arguments) {
            ("<init>", &[thread, ref rest @ ..]) => {
                let position = method.parameters.iter().position(|&p| p == "Ljava/lang/Runnable;");
                self.threads.targets.extend(position.map(|position| (thread, rest[position])));
            }
            ("start", &[thread]) => drop(self.hand_over(&[self.work_of(thread)])),
            ("run", &[thread]) if self.work_of(thread) != thread => {
                return Some(
                    self.call_library(
                        ("java/lang/Runnable", "run", "()V"),
                        &[self.work_of(thread)],
                    ),
                );
            }
            ("join", &[thread]) => {
                let work = self.work_of(thread);
                self.await_work(
                    self.threads.started.iter().copied().filter(|&w| w == work).collect(),
                );
            }
            ("sleep" | "currentThread" | "holdsLock" | "setDaemon" | "setName" | "getName", _) => {}
            ("join" | "interrupt" | "isAlive" | "onSpinWait" | "yield" | "setPriority", _) => {}
            _ => return None,
        }
        self.harmless(method)
    }

    /// Its `Runnable`, or the thread itself, which may override `run`.
    fn work_of(&self, thread: Value) -> Value {
        let target = self.threads.targets.iter().find(|target| target.0 == thread);
        target.map_or(thread, |target| target.1)
    }

    /// Returns those of `values` that can be run.
    fn hand_over(&mut self, values: &[Value]) -> Vec<Value> {
        let work: Vec<Value> =
            values.iter().copied().filter(|&each| self.entry_point(each).is_some()).collect();
        self.threads.started.extend(&work);
        self.escape(values.iter().copied());
        self.meet_unknown_code();
        work
    }

    fn entry_point(&self, work: Value) -> Option<&'static Method> {
        let object = self.object(work)?;
        match object.kind {
            Kind::Lambda(site) => object.class.find_method(site.name, site.interface_descriptor()?),
            _ if object.class.is_program() => (object.class.find_method("run", "()V"))
                .or_else(|| object.class.find_method("call", "()Ljava/lang/Object;")),
            _ => None,
        }
    }

    /// An intermediate operation collects its functions, and a terminal one waits for them.
    fn parallel_stage(&mut self, method: &'static Method, arguments: &[Value]) -> Value {
        let earlier =
            self.object(arguments[0]).filter(|stream| stream.kind == Kind::ParallelStream);
        let mut work = earlier.map(|stream| stream.slots.clone()).unwrap_or_default();
        if method.name == "parallel" && work.is_empty() {
            work = self.lambdas_within(arguments[0]);
        }
        work.extend(self.hand_over(arguments));
        let result = self.unknown(Reason::Call(method));
        if method.name == "sequential" {
            return result;
        } else if method.result.ends_with("Stream;") {
            return self.allocate(
                self.program.class_of_descriptor(method.result),
                work,
                Kind::ParallelStream,
            );
        }
        self.await_work(work);
        result
    }

    /// The program's functions in the earlier stages of a pipeline.
    fn lambdas_within(&self, stream: Value) -> Vec<Value> {
        let stages =
            std::iter::successors(Some(stream), |&stage| self.peek(stage, "previousStage"));
        let held = stages
            .take(DEEPEST_CALL)
            .filter_map(|stage| self.object(stage))
            .flat_map(|stage| &stage.slots);
        held.copied().filter(|&each| self.is_lambda(each)).collect()
    }

    fn await_work(&mut self, work: Vec<Value>) {
        if self.held.is_empty() || !self.threads.held_by_waiter.is_empty() {
            return;
        }
        let (state, first_thrown) = (self.state.clone(), self.thrown.len());
        let (log, exits) = (std::mem::take(&mut self.log), self.exited.len());
        self.threads.held_by_waiter = std::mem::take(&mut self.held);
        for each in work {
            if let Some(method) = self.entry_point(each) {
                let mut arguments =
                    vec![Value::Unknown(&Reason::Escaped); method.parameters.len() + 1];
                arguments[0] = each;
                // Only what blocks it matters, not how it ends.
                let _ = self.invoke(Dispatch::Virtual, method, &arguments);
                self.state = state.clone();
            }
        }
        self.held = std::mem::take(&mut self.threads.held_by_waiter);
        self.thrown.truncate(first_thrown);
        self.exited.truncate(exits);
        let tried = std::mem::replace(&mut self.log, log);
        let blocked =
            tried.events.into_iter().filter(|e| e.incident == Incident::BlocksAwaitedThread);
        self.log.events.extend(blocked);
    }
}
