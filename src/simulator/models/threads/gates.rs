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

impl Simulator<'_> {
    pub(super) fn gate(&self, gate: Value) -> &Gate {
        gate.object().and_then(|id| self.threads.gates.get(&id)).unwrap_or(NO_GATE)
    }

    fn change_gate(&mut self, gate: Value, change: impl FnOnce(&mut Gate)) {
        if let Some(id) = gate.object() {
            change(self.threads.gates.entry(id).or_default());
        }
    }

    pub(super) fn release(&mut self, gate: Value, count: i64) {
        self.change_gate(gate, |gate| gate.releases += count);
    }

    /// A worker's wait is taken to end, and to leave the gate as it is.
    fn await_gate(&mut self, gate: Value) {
        let _ = self.wait(&Wait::Gate(gate));
    }

    /// Waits for so many releases, of which the gate was made with `initial`, and uses them up.
    fn acquire(&mut self, gate: Value, count: i64, initial: i64) {
        if !self.threads.is_rehearsing {
            self.change_gate(gate, |gate| gate.needed = count - initial);
            self.await_gate(gate);
            self.release(gate, -count);
        }
    }

    /// Arrives, and waits for the other parties.
    fn meet(&mut self, gate: Value, is_endless: bool) {
        self.release(gate, 1);
        if is_endless {
            self.acquire(gate, self.gate(gate).needed, 0);
        }
    }

    /// Mostly it only watches, and the call is then treated like any other.
    pub(super) fn model_of_gate(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: gate, given, is_endless } = call;
        let class = method.owner.name.rsplit(['/', '$']).next()?;
        let number = given.first().filter(|_| method.parameters.first() == Some(&"I"));
        let count = number.map_or(Some(1), |number| number.int().map(i64::from));
        match (class, method.name) {
            ("CountDownLatch" | "CyclicBarrier", "<init>") => {
                let least = if class == "CyclicBarrier" { 2 } else { 1 };
                self.change_gate(gate, |gate| gate.needed = count.unwrap_or(least));
            }
            ("CountDownLatch", "countDown") => {
                self.release(gate, 1);
                return self.harmless(method);
            }
            ("CountDownLatch", "await" | "getCount") if is_endless => self.await_gate(gate),
            ("Semaphore", "<init>") if self.seeks_hazards() => {
                return Some(Ok(self.construct_semaphore(call)));
            }
            ("Semaphore", "release") => self.release(gate, count.unwrap_or(PLENTY)),
            ("Semaphore", "acquire" | "acquireUninterruptibly" | "tryAcquire") if is_endless => {
                let initial = self.peek(self.peek(gate, "sync")?, "state")?.int()?;
                self.acquire(gate, count.unwrap_or(1), initial.into());
            }
            ("Phaser", "<init>") => {
                let parties = given.last().and_then(|parties| parties.int()).unwrap_or(0);
                self.change_gate(gate, |gate| gate.needed = parties.into());
            }
            ("Phaser", "register" | "bulkRegister") => {
                self.change_gate(gate, |gate| gate.needed += count.unwrap_or(1));
            }
            ("Phaser", "arrive" | "arriveAndDeregister") => self.release(gate, 1),
            ("Phaser", "awaitAdvance" | "awaitAdvanceInterruptibly") if is_endless => {
                self.await_gate(gate);
            }
            ("CyclicBarrier", "await") | ("Phaser", "arriveAndAwaitAdvance") => {
                self.meet(gate, is_endless);
            }
            ("Exchanger", "exchange") | ("SynchronousQueue", "put" | "take" | "offer" | "poll") => {
                self.change_gate(gate, |gate| gate.needed = 2);
                self.meet(gate, is_endless);
            }
            ("Object" | "ConditionObject", "notify" | "notifyAll" | "signal" | "signalAll") => {
                // No thread waits yet for what the waiter itself signals.
                self.release(gate, self.threads.is_rehearsing.into());
            }
            ("Object" | "ConditionObject", "wait" | "await" | "awaitUninterruptibly")
                if is_endless =>
            {
                self.await_gate(gate);
            }
            ("LockSupport", "park" | "unpark") if self.stack_top_is_program() => {
                // The thread is not known, so all threads share one permit.
                let permit = self.mirror(method.owner);
                if method.name == "park" {
                    self.acquire(permit, 1, 0)
                } else {
                    self.release(permit, 1)
                }
            }
            _ if class.ends_with("Queue") || class.ends_with("Deque") => {
                return self.model_of_queue(call);
            }
            _ if class.starts_with("Atomic") => self.watch_atomic(call),
            _ => {}
        }
        None
    }

    /// The object itself keeps its first permits, since a later run may find it ready made.
    fn construct_semaphore(&mut self, Call { method, receiver, given, .. }: Call) -> Value {
        let result = self.give_up(method, &[receiver], &Reason::Unsupported);
        let sync =
            self.blank(self.program.class("java/util/concurrent/Semaphore$Sync"), Kind::Plain);
        self.poke(sync, "state", given.first().copied().unwrap_or(result));
        self.poke(receiver, "sync", sync);
        result
    }

    fn model_of_queue(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: queue, given, is_endless } = call;
        match method.name.trim_end_matches("First").trim_end_matches("Last") {
            "<init>" | "addAll" if method.parameters.contains(&"Ljava/util/Collection;") => {
                self.release(queue, PLENTY);
            }
            "put" | "add" | "offer" => {
                self.expose(given);
                self.release(queue, 1);
                self.change_gate(queue, |queue| queue.items.extend(given.first()));
            }
            // The worker of an executor that the program wrote itself gets its tasks this way.
            "take" if self.threads.is_rehearsing && queue.object().is_some() => {
                let mut item = None;
                self.change_gate(queue, |queue| {
                    item = (!queue.items.is_empty()).then(|| queue.items.remove(0));
                });
                return Some(item.ok_or(Stop::Ended));
            }
            "take" | "poll" if is_endless => self.acquire(queue, 1, 0),
            "isEmpty" | "peek" if is_endless => self.await_gate(queue),
            _ => {}
        }
        None
    }

    fn watch_atomic(&mut self, Call { method, receiver, .. }: Call) {
        let is_read = matches!(method.name, "get" | "getAcquire" | "intValue" | "longValue");
        if self.threads.is_rehearsing && !is_read {
            self.release(receiver, 1);
        } else if is_read && self.is_loop_condition() {
            self.await_gate(receiver);
        }
    }
}
