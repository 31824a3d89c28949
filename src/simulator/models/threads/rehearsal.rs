//! Tries out what another thread would do, and then forgets it.

use super::*;
use crate::simulator::program::Dispatch;
use crate::simulator::watch::Doubt;

/// The instructions that one piece of work may take, and all the rehearsals of a run.
const STEPS_OF_WORK: u64 = 100_000;
const STEPS_OF_RUN: u64 = 2_000_000;
/// To look at one part of a wait costs about so many instructions.
const COST_OF_WAIT: u64 = 500;

impl Simulator<'_> {
    /// False if there is no use in looking at a wait, or no budget left for it.
    pub(super) fn spend_on_wait(&mut self) -> bool {
        self.threads.spent += COST_OF_WAIT;
        self.threads.spent < STEPS_OF_RUN
    }

    /// Runs `work` as another thread, which this thread's classes block if `is_blocking`. `None` if
    /// this thread holds no class.
    pub(super) fn rehearse<T>(
        &mut self,
        is_blocking: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.held.is_empty() || matches!(self.settings.goal, Goal::Safety | Goal::Proof) {
            return None;
        }
        let before = (self.state.clone(), self.settings, self.steps);
        let aside = (std::mem::take(&mut self.log), std::mem::take(&mut self.watch));
        let (threads, held) = (self.threads.clone(), std::mem::take(&mut self.held));
        // A remembered initializer ran where no class was held.
        self.settings.remembers = false;
        self.threads.is_rehearsing = true;
        self.threads.held_by_waiter = if is_blocking { held.clone() } else { Chain::default() };
        let result = work(self);
        (self.state, self.settings, self.steps) = before;
        (self.log, self.watch) = aside;
        (self.threads, self.held) = (Threads { spent: self.threads.spent, ..threads }, held);
        Some(result)
    }

    /// In a rehearsal: where `work` needs a class that the waiter holds. `wait` is for that work.
    pub(super) fn attempt(&mut self, work: Value, wait: &Wait) -> Vec<Hang> {
        let (state, thrown, exited) = (self.state.clone(), self.thrown.len(), self.exited.len());
        let (waiter, condition) = (self.current_stack(), self.condition());
        let start = self.settings.most_steps.saturating_sub(STEPS_OF_WORK);
        (self.steps, self.log) = (start, Log::default());
        let can_end = self.wait_in_rehearsal(wait).is_ok();
        self.threads.spent += self.steps.saturating_sub(start);
        self.thrown.truncate(thrown);
        self.exited.truncate(exited);
        // A path that throws takes the state with it.
        let initializer = waiter.backwards().find(|site| site.method.is_initializer());
        if initializer.is_none_or(|site| self.status(site.method.owner).is_none()) {
            self.state = state;
        }
        let events = std::mem::take(&mut self.log).events.into_iter();
        let blocks = events.filter(|event| event.incident == Incident::BlocksAwaitedThread);
        let hangs = blocks.map(|Event { class, stack, .. }| {
            let mut worker: Stack = stack.to_vec().into_iter().skip(waiter.len()).collect();
            worker.extend(self.start_of_lambda(work).filter(|_| worker.is_empty()));
            let on_some_path = worker.last().filter(|_| can_end);
            let doubt = Doubt::Branch(Reason::Branch);
            let condition = condition.or(on_some_path.map(|&site| Condition { site, doubt }));
            Hang { class, waiter: waiter.clone(), worker, condition }
        });
        hangs.collect()
    }

    /// In a rehearsal: runs work on the current thread. It fails if the work is blocked; one that
    /// throws has ended like any other.
    pub(super) fn perform(&mut self, work: Value) -> Step<Value> {
        let mut layers = self.threads.layers(work).enumerate();
        let Some((depth, body, method)) =
            layers.find_map(|(depth, layer)| Some((depth, layer, self.entry_point(layer)?)))
        else {
            return Ok(Value::UNSUPPORTED);
        };
        drop(layers);
        let (state, thrown) = (self.state.clone(), self.thrown.len());
        let mut arguments = vec![Value::unknown(&Reason::Arguments); method.parameters.len() + 1];
        arguments[0] = body;
        let result = self.invoke(Dispatch::Virtual, method, &arguments);
        let has_thrown = self.thrown.drain(thrown..).any(|(_, state)| !state.is_speculative);
        if result.is_err() && !has_thrown {
            return Err(Stop::Ended);
        } else if result.is_err() {
            self.state = state;
        }
        let runners: Vec<Value> = self.threads.layers(work).take(depth + 1).collect();
        runners.into_iter().for_each(|runner| self.release(runner, 1));
        Ok(result.unwrap_or(Value::UNSUPPORTED))
    }

    /// The body of a lambda is a static method, so even to enter it needs its class.
    fn start_of_lambda(&self, work: Value) -> Option<Site> {
        let Kind::Lambda(site) = self.kind_of(self.threads.layers(work).last()?)? else {
            return None;
        };
        let (_, method) = site.implementation(self.program)?;
        method.owner.is_program().then_some(Site { method, index: 0 })
    }
}
