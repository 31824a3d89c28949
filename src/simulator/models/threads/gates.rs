//! Latches, semaphores, barriers, queues and monitors: whatever makes one thread wait until others
//! have done something often enough.

use super::*;

#[derive(Clone)]
pub(super) struct Gate {
    /// How often it was released, less what waiters have used up.
    pub releases: i64,
    /// How many releases let a waiter pass.
    needed: i64,
    /// What was put into a queue and not taken.
    items: Vec<Value>,
}

impl Default for Gate {
    fn default() -> Gate {
        Gate { releases: 0, needed: 1, items: Vec::new() }
    }
}

impl Gate {
    pub fn is_open(&self) -> bool {
        self.releases >= self.needed
    }
}

/// Stands for a number of permits or elements that is not known.
const PLENTY: i64 = i32::MAX as i64;
const NO_GATE: &Gate = &Gate { releases: 0, needed: 1, items: Vec::new() };

impl Threads {
    pub(super) fn gate(&self, gate: Value) -> &Gate {
        gate.object().and_then(|id| self.gates.get(&id)).unwrap_or(NO_GATE)
    }

    fn change_gate(&mut self, gate: Value, change: impl FnOnce(&mut Gate)) {
        if let Some(id) = gate.object() {
            change(self.gates.entry(id).or_default());
        }
    }

    pub fn release(&mut self, gate: Value, count: i64) {
        self.change_gate(gate, |gate| gate.releases += count);
    }
}

/// A worker's wait is taken to end, and to leave the gate as it is.
fn await_gate(jvm: &mut Simulator, gate: Value) {
    let _ = waiting::wait_for(jvm, &Wait::Gate(gate));
}

/// Waits for so many releases, of which the gate was made with `initial`, and uses them up.
fn acquire(jvm: &mut Simulator, gate: Value, count: i64, initial: i64) {
    if !jvm.threads.is_rehearsing {
        jvm.threads.change_gate(gate, |gate| gate.needed = count - initial);
        await_gate(jvm, gate);
        jvm.threads.release(gate, -count);
    }
}

/// Arrives, and waits for the other parties.
fn meet(jvm: &mut Simulator, gate: Value, is_endless: bool) {
    jvm.threads.release(gate, 1);
    if is_endless {
        acquire(jvm, gate, jvm.threads.gate(gate).needed, 0);
    }
}

/// Mostly it only watches, and the call is then treated like any other.
pub fn on_gate(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: gate, given, is_endless } = call;
    let class = method.owner.name.rsplit(['/', '$']).next()?;
    let number = given.first().filter(|_| method.parameters.first() == Some(&"I"));
    let count = number.map_or(Some(1), |number| number.int().map(i64::from));
    match (class, method.name) {
        ("CountDownLatch" | "CyclicBarrier", "<init>") => {
            let least = if class == "CyclicBarrier" { 2 } else { 1 };
            jvm.threads.change_gate(gate, |gate| gate.needed = count.unwrap_or(least));
        }
        ("CountDownLatch", "countDown") => {
            jvm.threads.release(gate, 1);
            return jvm.harmless(method);
        }
        ("CountDownLatch", "await" | "getCount") if is_endless => await_gate(jvm, gate),
        ("Semaphore", "<init>") if jvm.seeks_hazards() => {
            return Some(Ok(construct_semaphore(jvm, call)));
        }
        ("Semaphore", "release") => jvm.threads.release(gate, count.unwrap_or(PLENTY)),
        ("Semaphore", "acquire" | "acquireUninterruptibly" | "tryAcquire") if is_endless => {
            let initial = jvm.heap.peek(jvm.heap.peek(gate, "sync")?, "state")?.int()?;
            acquire(jvm, gate, count.unwrap_or(1), initial.into());
        }
        ("Phaser", "<init>") => {
            let parties = given.last().and_then(|parties| parties.int()).unwrap_or(0);
            jvm.threads.change_gate(gate, |gate| gate.needed = parties.into());
        }
        ("Phaser", "register" | "bulkRegister") => {
            jvm.threads.change_gate(gate, |gate| gate.needed += count.unwrap_or(1));
        }
        ("Phaser", "arrive" | "arriveAndDeregister") => jvm.threads.release(gate, 1),
        ("Phaser", "awaitAdvance" | "awaitAdvanceInterruptibly") if is_endless => {
            await_gate(jvm, gate);
        }
        ("CyclicBarrier", "await") | ("Phaser", "arriveAndAwaitAdvance") => {
            meet(jvm, gate, is_endless);
        }
        ("Exchanger", "exchange") | ("SynchronousQueue", "put" | "take" | "offer" | "poll") => {
            jvm.threads.change_gate(gate, |gate| gate.needed = 2);
            meet(jvm, gate, is_endless);
        }
        ("Object" | "ConditionObject", "notify" | "notifyAll" | "signal" | "signalAll") => {
            // No thread waits yet for what the waiter itself signals.
            jvm.threads.release(gate, jvm.threads.is_rehearsing.into());
        }
        ("Object" | "ConditionObject", "wait" | "await" | "awaitUninterruptibly") if is_endless => {
            await_gate(jvm, gate);
        }
        ("LockSupport", "park" | "unpark") if jvm.stack.is_called_by_program() => {
            // The thread is not known, so all threads share one permit.
            let permit = jvm.heap.mirror(method.owner);
            if method.name == "park" {
                acquire(jvm, permit, 1, 0)
            } else {
                jvm.threads.release(permit, 1)
            }
        }
        _ if class.ends_with("Queue") || class.ends_with("Deque") => {
            return on_queue(jvm, call);
        }
        _ if class.starts_with("Atomic") => watch_atomic(jvm, call),
        _ => {}
    }
    None
}

/// The object itself keeps its first permits, since a later run may find it ready made.
fn construct_semaphore(jvm: &mut Simulator, Call { method, receiver, given, .. }: Call) -> Value {
    let result = jvm.give_up(method, &[receiver], &Reason::Unsupported);
    let sync =
        jvm.heap.blank(jvm.program.class("java/util/concurrent/Semaphore$Sync"), Kind::Plain);
    jvm.heap.poke(sync, "state", given.first().copied().unwrap_or(result));
    jvm.heap.poke(receiver, "sync", sync);
    result
}

fn on_queue(jvm: &mut Simulator, call: Call) -> Modelled {
    let Call { method, receiver: queue, given, is_endless } = call;
    match method.name.trim_end_matches("First").trim_end_matches("Last") {
        "<init>" | "addAll" if method.parameters.contains(&"Ljava/util/Collection;") => {
            jvm.threads.release(queue, PLENTY);
        }
        "put" | "add" | "offer" => {
            expose(jvm, given);
            jvm.threads.release(queue, 1);
            jvm.threads.change_gate(queue, |queue| queue.items.extend(given.first()));
        }
        // The worker of an executor that the program wrote itself gets its tasks this way.
        "take" if jvm.threads.is_rehearsing && queue.object().is_some() => {
            let mut item = None;
            jvm.threads.change_gate(queue, |queue| {
                item = (!queue.items.is_empty()).then(|| queue.items.remove(0));
            });
            return Some(item.ok_or(Stop::Ended));
        }
        "take" | "poll" if is_endless => acquire(jvm, queue, 1, 0),
        "isEmpty" | "peek" if is_endless => await_gate(jvm, queue),
        _ => {}
    }
    None
}

fn watch_atomic(jvm: &mut Simulator, Call { method, receiver, .. }: Call) {
    let is_read = matches!(method.name, "get" | "getAcquire" | "intValue" | "longValue");
    if jvm.threads.is_rehearsing && !is_read {
        jvm.threads.release(receiver, 1);
    } else if is_read && polling::is_loop_condition(jvm) {
        await_gate(jvm, receiver);
    }
}
