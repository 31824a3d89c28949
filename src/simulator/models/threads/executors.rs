//! Executors, completion services, timers and the event thread.

use super::*;

const FUTURE_TASK: &str = "java/util/concurrent/FutureTask";
const EXECUTE: (&str, &str, &str) =
    ("java/util/concurrent/Executor", "execute", "(Ljava/lang/Runnable;)V");
const FACTORY: &str = "Ljava/util/concurrent/ThreadFactory;";
const NEW_THREAD: (&str, &str, &str) =
    ("java/util/concurrent/ThreadFactory", "newThread", "(Ljava/lang/Runnable;)Ljava/lang/Thread;");

impl Threads {
    fn work_of_executor(&self, heap: &Heap, executor: Value) -> Vec<Value> {
        let is_own = |started: &&Started| {
            started.executor.is_some_and(|other| other == executor && other != Value::Null)
        };
        self.started_on_this_path(heap).filter(is_own).map(|started| started.work).collect()
    }
}

pub fn on_executor(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: executor, given, is_endless } = call;
    match method.name {
        "<init>" => construct_executor(jvm, call),
        name if name.starts_with("new") && method.flags.is_static() && jvm.seeks_hazards() => {
            expose(jvm, given);
            let slots = Vec::from_iter(argument_of_type(call, FACTORY));
            Some(Ok(futures::opaque_result(jvm, method, slots)))
        }
        "submit" | "execute" | "schedule" => {
            let (&work, rest) = given.split_first()?;
            jvm.escape(rest.iter().copied());
            Some(
                run_on(jvm, executor, &[work])?
                    .map(|waits| futures::new_future(jvm, method, Wait::all(waits))),
            )
        }
        "scheduleAtFixedRate" | "scheduleWithFixedDelay" => {
            hand_over(jvm, given.get(..1)?, None);
            None
        }
        "invokeAll" | "invokeAny" | "invoke" => {
            jvm.escape(given.iter().copied());
            let waits = run_on(jvm, executor, &streams::tasks_within(&jvm.heap, *given.first()?))?;
            let wait = waits.map(if method.name == "invokeAny" { Wait::any } else { Wait::all });
            let ended = wait
                .and_then(|wait| if is_endless { waiting::wait_for(jvm, &wait) } else { Ok(()) });
            ended.err().map(Err)
        }
        "awaitTermination" | "close" | "isTerminated" if is_endless => waiting::wait_for(
            jvm,
            &Wait::all_work(jvm.threads.work_of_executor(&jvm.heap, executor)),
        )
        .err()
        .map(Err),
        "take" | "poll" if is_endless => {
            jvm.threads.release(executor, -1);
            let taken = jvm.threads.gate(executor).releases.unsigned_abs().max(1) as usize;
            let work = jvm.threads.work_of_executor(&jvm.heap, executor);
            let work = work.into_iter().map(Wait::Work).collect();
            waiting::wait_for(jvm, &Wait::Quorum(taken, work)).err().map(Err)
        }
        "shutdown" => jvm.harmless(method),
        _ => None,
    }
}

/// The executor keeps the field that says where its work will run.
fn construct_executor(jvm: &mut Simulator, call: Call) -> Modelled {
    let (field, value) = match argument_of_type(call, FACTORY) {
        Some(factory) => ("threadFactory", factory),
        None => ("executor", argument_of_type(call, "Ljava/util/concurrent/Executor;")?),
    };
    let arguments = [&[call.receiver], call.given].concat();
    let result = jvm.give_up(call.method, &arguments, &Reason::Unsupported);
    if jvm.seeks_hazards() {
        jvm.heap.poke(call.receiver, field, value);
    }
    Some(Ok(result))
}

/// Hands work to an executor, which is `Null` for the common pool, and says how to wait for
/// each piece. `None` if that takes code of the program's that this goal does not follow.
pub fn run_on(jvm: &mut Simulator, executor: Value, work: &[Value]) -> Option<Step<Vec<Wait>>> {
    let is_service = |class: &JvmClass| class.name.ends_with("/ExecutorCompletionService");
    let backing = jvm.heap.class_of(executor).filter(|class| is_service(class));
    let backing = backing.and_then(|_| jvm.heap.peek(executor, "executor")).unwrap_or(executor);
    if !has_own_execute(jvm, backing) {
        let waits = work.iter().map(|&each| run_on_pool(jvm, executor, backing, each));
        return Some(waits.collect());
    } else if !jvm.seeks_hazards() {
        return None;
    }
    // It may run the task on this very thread, or on any other.
    let waits = work.iter().map(|&each| {
        let task = new_runner(jvm, FUTURE_TASK, each);
        expose(jvm, &[task]);
        jvm.call_library(EXECUTE, &[backing, task]).map(|_| Wait::Future(task))
    });
    Some(waits.collect())
}

/// An `execute` that calls the JDK's is past its own code by now.
fn has_own_execute(jvm: &Simulator, executor: Value) -> bool {
    let is_inside = jvm.stack.last().is_some_and(|caller| {
        caller.site.method.name == "execute"
            && jvm.heap.is_instance(executor, caller.site.method.owner) == Some(true)
    });
    let execute = jvm.heap.class_of(executor).and_then(|it| it.find_method(EXECUTE.1, EXECUTE.2));
    jvm.heap.is_lambda(executor) || !is_inside && execute.is_some_and(|it| it.owner.is_program())
}

fn run_on_pool(jvm: &mut Simulator, executor: Value, pool: Value, work: Value) -> Step<Wait> {
    let factory = match jvm.heap.object(pool) {
        Some(pool) if pool.kind == Kind::Future => pool.slots.first().copied(),
        _ => jvm.heap.peek(pool, "threadFactory"),
    };
    let is_own = |&factory: &Value| {
        jvm.heap.is_lambda(factory) || jvm.heap.class_of(factory).is_some_and(JvmClass::is_program)
    };
    // The thread that a factory of the program's makes may run more than the task.
    let mut runner = work;
    if let Some(factory) = factory.filter(is_own).filter(|_| jvm.seeks_hazards()) {
        let task = new_runner(jvm, FUTURE_TASK, work);
        expose(jvm, &[task]);
        let thread = jvm.call_library(NEW_THREAD, &[factory, task])?;
        runner = if thread.object().is_some() { thread } else { work };
    }
    hand_over(jvm, &[runner], Some(executor));
    Ok(Wait::Work(runner))
}

pub fn on_event_thread(jvm: &mut Simulator, call: Call) -> Modelled {
    let name = call.method.name;
    let work = *call.given.first()?;
    if name.starts_with("invoke") || name.starts_with("schedule") {
        hand_over(jvm, &[work], None);
    }
    (name == "invokeAndWait").then(|| waiting::wait_for(jvm, &Wait::Work(work)))?.err().map(Err)
}

pub(super) fn argument_of_type(call: Call, descriptor: &str) -> Option<Value> {
    let position = call.method.parameters.iter().position(|&parameter| parameter == descriptor)?;
    call.given.get(position).copied()
}
