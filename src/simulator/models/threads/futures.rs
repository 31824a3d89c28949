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

impl Threads {
    /// What has to happen before a future is complete.
    pub(super) fn completion_of(&self, heap: &Heap, future: Value) -> Wait {
        let mut started = self.started_on_this_path(heap);
        if waiting::is_lost(future) {
            return Wait::any_work(started.filter(|it| it.has_future).map(|it| it.work));
        } else if self.gate(future).is_open() {
            return Wait::NOTHING;
        } else if let Some(wait) = future.object().and_then(|id| self.futures.get(&id)) {
            return wait.clone();
        }
        let runner = started.find(|it| self.layers(it.work).any(|layer| layer == future));
        runner.map_or(Wait::Gate(future), |started| Wait::Work(started.work))
    }

    /// Whether work on another thread is to complete it, which this thread has not waited for.
    fn is_pending(&self, heap: &Heap, future: Value) -> bool {
        let (mut waits, mut seen) = (vec![Wait::Future(future)], FxHashSet::default());
        while let Some(wait) = waits.pop() {
            match wait {
                Wait::Work(_) | Wait::Composition(_) => return true,
                Wait::Future(source) if source.object().is_some_and(|id| seen.insert(id)) => {
                    waits.push(self.completion_of(heap, source));
                }
                Wait::Quorum(_, parts) => waits.extend(parts),
                _ => {}
            }
        }
        false
    }
}

/// An object of some class that the JDK keeps to itself.
pub fn opaque_result(jvm: &mut Simulator, method: &'static Method, slots: Vec<Value>) -> Value {
    jvm.note_effect(Effect::Unknown(Reason::Call(method)));
    jvm.heap.allocate(jvm.program.class_of_descriptor(method.result), slots, Kind::Future)
}

pub fn new_future(jvm: &mut Simulator, method: &'static Method, wait: Wait) -> Value {
    let future = opaque_result(jvm, method, Vec::new());
    jvm.threads.futures.extend(future.object().map(|id| (id, wait)));
    future
}

pub fn on_future(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: future, given, is_endless } = call;
    let is_fork_join = method.owner.name.ends_with("/ForkJoinTask");
    match method.name {
        "<init>" if method.owner.name.ends_with("/FutureTask") => {
            jvm.threads.set_target(future, *given.first()?);
            None
        }
        "get" | "join" | "quietlyJoin" | "isDone" if is_endless => {
            let ended = waiting::wait_for(jvm, &Wait::Future(future));
            jvm.threads.release(future, 1);
            let is_made_here = jvm.heap.kind_of(future) == Some(Kind::Future);
            ended.err().map(Err).or_else(|| is_made_here.then(|| jvm.harmless(method))?)
        }
        "run" if jvm.threads.is_rehearsing => Some(rehearsal::perform(jvm, future)),
        name if COMPLETIONS.contains(&name) => {
            jvm.threads.release(future, 1);
            expose(jvm, &[future]);
            None
        }
        _ if is_fork_join => on_fork_join(jvm, call),
        "runAsync" | "supplyAsync" | "completeAsync" => {
            let wait = run_asynchronously(jvm, call, *given.first()?)?;
            Some(wait.map(|wait| {
                jvm.threads.futures.extend(future.object().map(|id| (id, wait.clone())));
                new_future(jvm, method, wait)
            }))
        }
        _ if jvm.seeks_hazards() || jvm.heap.kind_of(future) == Some(Kind::Future) => {
            on_stage(jvm, call)
        }
        "allOf" => on_stage(jvm, call),
        _ => None,
    }
}

fn run_asynchronously(jvm: &mut Simulator, call: Call, work: Value) -> Option<Step<Wait>> {
    let executor = argument_of_type(call, "Ljava/util/concurrent/Executor;");
    Some(executors::run_on(jvm, executor.unwrap_or(Value::Null), &[work])?.map(Wait::all))
}

fn on_stage(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: future, given, .. } = call;
    let wait = match method.name {
        "completedFuture" | "completedStage" => Wait::NOTHING,
        "toCompletableFuture" | "copy" => Wait::Future(future),
        "allOf" | "anyOf" => {
            let array = *given.first()?;
            let futures = jvm.heap.object(array).map_or(vec![array], |array| array.slots.clone());
            let futures = futures.into_iter().map(Wait::Future);
            if method.name == "allOf" { Wait::all(futures) } else { Wait::any(futures) }
        }
        name if STAGES.iter().any(|start| name.starts_with(start)) => {
            match dependent_stage(jvm, call)? {
                Ok(wait) => wait,
                Err(stop) => return Some(Err(stop)),
            }
        }
        _ => return None,
    };
    expose(jvm, given);
    Some(Ok(new_future(jvm, method, wait)))
}

fn dependent_stage(jvm: &mut Simulator, call: Call) -> Option<Step<Wait>> {
    let name = call.method.name;
    let other = argument_of_type(call, "Ljava/util/concurrent/CompletionStage;");
    let function = *call.given.get(usize::from(other.is_some()))?;
    let sources: Vec<Value> = [call.receiver].into_iter().chain(other).collect();
    let pending =
        sources.iter().filter(|&&source| jvm.threads.is_pending(&jvm.heap, source)).count();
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
        run_asynchronously(jvm, call, function)?
    } else if may_run_elsewhere {
        // The thread that completes the source runs it, unless that is done by now.
        hand_over(jvm, &[function], None);
        Ok(Wait::Work(function))
    } else if composes && jvm.seeks_hazards() {
        let apply = entry_point(&jvm.heap, function)?;
        let arguments = [function, Value::unknown(&Reason::Arguments)];
        jvm.invoke(Dispatch::Virtual, apply, &arguments).map(Wait::Future)
    } else {
        Ok(Wait::NOTHING)
    };
    let is_handed_over = |started: &Started| started.work == function;
    let result = composes && jvm.threads.started.last().is_some_and(is_handed_over);
    let result = result.then_some(Wait::Composition(function));
    Some(own.map(|own| Wait::all([before, result.unwrap_or(own)])))
}

fn on_fork_join(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: task, given, .. } = call;
    let tasks = match method.name {
        "fork" => {
            hand_over(jvm, &[task], Some(Value::Null));
            jvm.note_effect(Effect::Unknown(Reason::Call(method)));
            return Some(Ok(task));
        }
        "invoke" | "quietlyInvoke" => vec![task],
        "invokeAll" => {
            given.iter().flat_map(|&each| streams::tasks_within(&jvm.heap, each)).collect()
        }
        _ => return None,
    };
    // The first runs on this thread, and the others are forked.
    let (&first, forked) = tasks.split_first().filter(|_| jvm.seeks_hazards())?;
    hand_over(jvm, forked, None);
    let compute = entry_point(&jvm.heap, first).filter(|method| method.parameters.is_empty())?;
    let computed = jvm.invoke(Dispatch::Virtual, compute, &[first]);
    jvm.threads.release(first, 1);
    let ended =
        computed.and_then(|_| waiting::wait_for(jvm, &Wait::all_work(forked.iter().copied())));
    ended.err().map(Err)
}
