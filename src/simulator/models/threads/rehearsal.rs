//! Tries out what another thread would do, and then forgets it.

use super::*;
use crate::simulator::program::Dispatch;

/// The instructions that one piece of work may take, and all the rehearsals of a run.
const STEPS_OF_WORK: u64 = 100_000;
const STEPS_OF_RUN: u64 = 2_000_000;
/// To look at one part of a wait costs about so many instructions.
const COST_OF_WAIT: u64 = 500;

impl Threads {
    /// False if there is no use in looking at a wait, or no budget left for it.
    pub fn spend_on_wait(&mut self) -> bool {
        self.spent += COST_OF_WAIT;
        self.spent < STEPS_OF_RUN
    }
}

/// Runs `work` as another thread, which this thread's classes block if `is_blocking`. `None` if
/// this thread holds no class.
pub fn rehearse<T>(
    jvm: &mut Simulator,
    is_blocking: bool,
    work: impl FnOnce(&mut Simulator) -> T,
) -> Option<T> {
    if jvm.heap.held.is_empty() || matches!(jvm.settings.goal, Goal::Safety | Goal::Proof) {
        return None;
    }
    let before = (jvm.heap.state.clone(), jvm.settings, jvm.budget);
    let aside = (std::mem::take(&mut jvm.log), std::mem::take(&mut jvm.watch));
    let (threads, held) = (jvm.threads.clone(), std::mem::take(&mut jvm.heap.held));
    // A remembered initializer ran where no class was held.
    jvm.settings.remembers = false;
    jvm.budget.forget_overruns();
    jvm.threads.is_rehearsing = true;
    jvm.threads.held_by_waiter = if is_blocking { held.clone() } else { Chain::default() };
    let observer = jvm.shared.observer.take();
    let result = work(jvm);
    jvm.shared.observer = observer;
    (jvm.heap.state, jvm.settings, jvm.budget) = before;
    (jvm.log, jvm.watch) = aside;
    (jvm.threads, jvm.heap.held) = (Threads { spent: jvm.threads.spent, ..threads }, held);
    Some(result)
}

/// In a rehearsal: where `work` needs a class that the waiter holds. `wait` is for that work.
pub fn attempt(jvm: &mut Simulator, work: Value, wait: &Wait) -> Vec<Hang> {
    let state = jvm.heap.state.clone();
    let (waiter, condition) = (jvm.stack.trace(), jvm.condition());
    jvm.budget.leave(STEPS_OF_WORK);
    let start = jvm.budget.steps;
    jvm.log = Log::default();
    let can_end = jvm.forgetting_ends(|jvm| waiting::wait_in_rehearsal(jvm, wait)).is_ok();
    jvm.threads.spent += jvm.budget.steps.saturating_sub(start);
    // A path that throws takes the state with it.
    let initializer = waiter.backwards().find(|site| site.method.is_initializer());
    if initializer.is_none_or(|site| jvm.heap.status(site.method.owner).is_none()) {
        jvm.heap.state = state;
    }
    let events = std::mem::take(&mut jvm.log).events.into_iter();
    let blocks = events.filter(|event| event.incident == Incident::BlocksAwaitedThread);
    let hangs = blocks.map(|Event { class, stack, .. }| {
        let mut worker: Stack = stack.to_vec().into_iter().skip(waiter.len()).collect();
        worker.extend(start_of_lambda(jvm, work).filter(|_| worker.is_empty()));
        let on_some_path = worker.last().filter(|_| can_end);
        let doubt = Doubt::Branch(Reason::Branch);
        let condition = condition.or(on_some_path.map(|&site| Condition { site, doubt }));
        Hang { class, waiter: waiter.clone(), worker, condition }
    });
    hangs.collect()
}

/// In a rehearsal: runs work on the current thread. It fails if the work is blocked; one that
/// throws has ended like any other.
pub fn perform(jvm: &mut Simulator, work: Value) -> Step<Value> {
    let mut layers = jvm.threads.layers(work).enumerate();
    let Some((depth, body, method)) =
        layers.find_map(|(depth, layer)| Some((depth, layer, entry_point(&jvm.heap, layer)?)))
    else {
        return Ok(Value::UNSUPPORTED);
    };
    drop(layers);
    let (state, thrown) = (jvm.heap.state.clone(), jvm.thrown_count());
    let mut arguments = vec![Value::unknown(&Reason::Arguments); method.parameters.len() + 1];
    arguments[0] = body;
    let result = jvm.invoke(Dispatch::Virtual, method, &arguments);
    let has_thrown = jvm.take_thrown(thrown).into_iter().any(|(_, state)| !state.is_speculative);
    if result.is_err() && !has_thrown {
        return Err(Stop::Ended);
    } else if result.is_err() {
        jvm.heap.state = state;
    }
    let runners: Vec<Value> = jvm.threads.layers(work).take(depth + 1).collect();
    runners.into_iter().for_each(|runner| jvm.threads.release(runner, 1));
    Ok(result.unwrap_or(Value::UNSUPPORTED))
}

/// The body of a lambda is a static method, so even to enter it needs its class.
fn start_of_lambda(jvm: &Simulator, work: Value) -> Option<Site> {
    let Kind::Lambda(site) = jvm.heap.kind_of(jvm.threads.layers(work).last()?)? else {
        return None;
    };
    let (_, method) = site.implementation(jvm.program)?;
    method.owner.is_program().then_some(Site { method, index: 0 })
}
