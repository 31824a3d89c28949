//! `FutureTask`, `CompletableFuture` and `ForkJoinTask`.

use super::executors::argument_of_type;
use super::*;
use crate::simulator::program::Dispatch;

/// After one of these, a future may be complete whatever its work does.
const COMPLETIONS: [&str; 8] = [
    "cancel",
    "complete",
    "completeExceptionally",
    "completeOnTimeout",
    "obtrudeException",
    "obtrudeValue",
    "orTimeout",
    "run",
];
const STAGES: [&str; 7] =
    ["then", "handle", "whenComplete", "exceptionally", "runAfter", "applyTo", "acceptEither"];

impl Simulator<'_> {
    /// An object of some class that the JDK keeps to itself.
    pub(super) fn opaque_result(&mut self, method: &'static Method, slots: Vec<Value>) -> Value {
        self.note_effect(Effect::Unknown(Reason::Call(method)));
        self.allocate(self.program.class_of_descriptor(method.result), slots, Kind::Future)
    }

    pub(super) fn future(&mut self, method: &'static Method, wait: Wait) -> Value {
        let future = self.opaque_result(method, Vec::new());
        self.threads.futures.extend(future.object().map(|id| (id, wait)));
        future
    }

    /// What has to happen before a future is complete.
    pub(super) fn completion_of(&self, future: Value) -> Wait {
        let mut started = self.started_on_this_path();
        if waiting::is_lost(future) {
            return Wait::any_work(started.filter(|it| it.has_future).map(|it| it.work));
        } else if self.gate(future).is_open() {
            return Wait::NOTHING;
        } else if let Some(wait) = future.object().and_then(|id| self.threads.futures.get(&id)) {
            return wait.clone();
        }
        let runner = started.find(|it| self.threads.layers(it.work).any(|layer| layer == future));
        runner.map_or(Wait::Gate(future), |started| Wait::Work(started.work))
    }

    pub(super) fn model_of_future(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: future, given, is_endless } = call;
        let is_fork_join = method.owner.name.ends_with("/ForkJoinTask");
        match method.name {
            "<init>" if method.owner.name.ends_with("/FutureTask") => {
                self.threads.set_target(future, *given.first()?);
                None
            }
            "get" | "join" | "quietlyJoin" | "isDone" if is_endless => {
                let ended = self.wait(&Wait::Future(future));
                self.release(future, 1);
                let is_made_here = self.kind_of(future) == Some(Kind::Future);
                ended.err().map(Err).or_else(|| is_made_here.then(|| self.harmless(method))?)
            }
            "run" if self.threads.is_rehearsing => Some(self.perform(future)),
            name if COMPLETIONS.contains(&name) => {
                self.release(future, 1);
                self.expose(&[future]);
                None
            }
            _ if is_fork_join => self.model_of_fork_join(call),
            "runAsync" | "supplyAsync" | "completeAsync" => {
                let wait = self.run_asynchronously(call, *given.first()?)?;
                Some(wait.map(|wait| {
                    self.threads.futures.extend(future.object().map(|id| (id, wait.clone())));
                    self.future(method, wait)
                }))
            }
            _ if self.seeks_hazards() || self.kind_of(future) == Some(Kind::Future) => {
                self.model_of_stage(call)
            }
            "allOf" => self.model_of_stage(call),
            _ => None,
        }
    }

    fn run_asynchronously(&mut self, call: Call, work: Value) -> Option<Step<Wait>> {
        let executor = argument_of_type(call, "Ljava/util/concurrent/Executor;");
        Some(self.run_on(executor.unwrap_or(Value::Null), &[work])?.map(Wait::all))
    }

    fn model_of_stage(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: future, given, .. } = call;
        let wait = match method.name {
            "completedFuture" | "completedStage" => Wait::NOTHING,
            "toCompletableFuture" | "copy" => Wait::Future(future),
            "allOf" | "anyOf" => {
                let array = *given.first()?;
                let futures = self.object(array).map_or(vec![array], |array| array.slots.clone());
                let futures = futures.into_iter().map(Wait::Future);
                if method.name == "allOf" { Wait::all(futures) } else { Wait::any(futures) }
            }
            name if STAGES.iter().any(|start| name.starts_with(start)) => {
                match self.dependent_stage(call)? {
                    Ok(wait) => wait,
                    Err(stop) => return Some(Err(stop)),
                }
            }
            _ => return None,
        };
        self.expose(given);
        Some(Ok(self.future(method, wait)))
    }

    fn dependent_stage(&mut self, call: Call) -> Option<Step<Wait>> {
        let name = call.method.name;
        let other = argument_of_type(call, "Ljava/util/concurrent/CompletionStage;");
        let function = *call.given.get(usize::from(other.is_some()))?;
        let sources: Vec<Value> = [call.receiver].into_iter().chain(other).collect();
        let pending = sources.iter().filter(|&&source| self.is_pending(source)).count();
        let waits = sources.iter().map(|&source| Wait::Future(source));
        let (before, may_run_elsewhere) = if name.contains("Either") {
            (Wait::any(waits), pending == sources.len())
        } else {
            (Wait::all(waits), pending > 0)
        };
        let composes = name.starts_with("thenCompose");
        let own = if name.starts_with("exceptionally") {
            Ok(Wait::NOTHING)
        } else if name.ends_with("Async") {
            self.run_asynchronously(call, function)?
        } else if may_run_elsewhere {
            // The thread that completes the source runs it, unless that is done by now.
            self.hand_over(&[function], None);
            Ok(Wait::Work(function))
        } else if composes && self.seeks_hazards() {
            let apply = self.entry_point(function)?;
            let arguments = [function, Value::unknown(&Reason::Arguments)];
            self.invoke(Dispatch::Virtual, apply, &arguments).map(Wait::Future)
        } else {
            Ok(Wait::NOTHING)
        };
        let is_handed_over = |started: &Started| started.work == function;
        let result = composes && self.threads.started.last().is_some_and(is_handed_over);
        let result = result.then_some(Wait::Composition(function));
        Some(own.map(|own| Wait::all([before, result.unwrap_or(own)])))
    }

    /// Whether work on another thread is to complete it, which this thread has not waited for.
    fn is_pending(&self, future: Value) -> bool {
        let (mut waits, mut seen) = (vec![Wait::Future(future)], FxHashSet::default());
        while let Some(wait) = waits.pop() {
            match wait {
                Wait::Work(_) | Wait::Composition(_) => return true,
                Wait::Future(source) if source.object().is_some_and(|id| seen.insert(id)) => {
                    waits.push(self.completion_of(source));
                }
                Wait::Quorum(_, parts) => waits.extend(parts),
                _ => {}
            }
        }
        false
    }

    fn model_of_fork_join(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: task, given, .. } = call;
        let tasks = match method.name {
            "fork" => {
                self.hand_over(&[task], Some(Value::Null));
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                return Some(Ok(task));
            }
            "invoke" | "quietlyInvoke" => vec![task],
            "invokeAll" => given.iter().flat_map(|&each| self.tasks_within(each)).collect(),
            _ => return None,
        };
        // The first runs on this thread, and the others are forked.
        let (&first, forked) = tasks.split_first().filter(|_| self.seeks_hazards())?;
        self.hand_over(forked, None);
        let compute = self.entry_point(first).filter(|method| method.parameters.is_empty())?;
        let computed = self.invoke(Dispatch::Virtual, compute, &[first]);
        self.release(first, 1);
        let ended = computed.and_then(|_| self.wait(&Wait::all_work(forked.iter().copied())));
        ended.err().map(Err)
    }
}
