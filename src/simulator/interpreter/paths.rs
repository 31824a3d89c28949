//! Control flow within one method: forks, merges and loops.
//!
//! Of the paths that wait in a method, the one furthest up goes first. Compilers lay out structured
//! code from the top down, so the sides of a branch meet at the statement after it.

use super::instructions::Next;
use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{Code, Target};
use std::collections::BTreeMap;

/// For facts, a loop whose exit is unknown is unrolled this often before it is generalized.
const UNROLLED_ITERATIONS: u32 = 6;

pub(super) struct Path {
    pub frame: Frame,
    pub state: PathState,
}

#[derive(Default)]
struct Loop {
    /// The iterations in which some path left.
    uncertain_iterations: u32,
    departures_seen: u32,
    generalized: Option<Path>,
}

#[derive(Default)]
pub(super) struct Paths {
    waiting: BTreeMap<Target, Path>,
    loops: FxHashMap<Target, Loop>,
    open_loop: budget::OpenLoop,
    /// With the result.
    returned: Option<(Value, PathState)>,
    pub unhandled: Vec<(Value, PathState)>,
    /// Counts the paths that were set aside.
    pub departures: u32,
    /// One of the unhandled exceptions makes the remaining paths conditional.
    pub has_thrown_rival: bool,
    /// How many locks were held when the method began.
    outer_locks: usize,
}

impl Paths {
    /// Whether the current path is not the only one, apart from those on which unknown code throws.
    fn has_rival(&self) -> bool {
        let waiting = self.waiting.values().map(|path| &path.state);
        let mut others = waiting.chain(self.returned.as_ref().map(|(_, state)| state));
        self.has_thrown_rival || others.any(|state| !state.is_speculative)
    }
}

impl Simulator<'_> {
    /// Interprets a method on the current path, and continues with all paths that return, merged.
    pub(super) fn interpret(
        &mut self,
        method: &'static Method,
        code: &'static Code,
        mut frame: Frame,
    ) -> Step<Value> {
        let activation = Activation::new(method, self.stack.last());
        self.stack.push(activation);
        let is_locked = method.flags.contains(Flags::SYNCHRONIZED)
            && method.owner.is_program()
            && self.seeks_hazards();
        if is_locked {
            let receiver = frame.values().first().copied().filter(|_| !method.flags.is_static());
            let monitor = receiver.unwrap_or_else(|| self.heap.mirror(method.owner));
            watch::enter_monitor(self, monitor);
        }
        let mut paths = Paths { outer_locks: self.heap.state.locks.len(), ..Paths::default() };
        self.follow(code, 0, &mut frame, &mut paths);
        while let Some((index, path)) = paths.waiting.pop_first() {
            (frame, self.heap.state) = (path.frame, path.state);
            self.close_condition(&paths);
            self.tell(|_| Moment::Resumes);
            self.follow(code, index, &mut frame, &mut paths);
        }
        let tested_null = self.stack.pop().and_then(|activation| activation.tested_null);
        if is_locked {
            let ends = paths.unhandled.iter_mut().chain(&mut paths.returned);
            ends.for_each(|(_, state)| state.locks.pop());
        }
        if !paths.unhandled.is_empty() {
            self.pass_on(paths.unhandled, paths.returned.is_some(), method);
        }
        let Some((result, state)) = paths.returned else {
            // The test was no way to cope with the `null`, but a check that failed.
            tested_null.into_iter().for_each(|read| _ = self.used(Value::EarlyNull(read)));
            return Err(Stop::Ended);
        };
        self.heap.state = state;
        if paths.departures > 0 {
            self.tell(|_| Moment::Resumes);
        }
        Ok(result)
    }

    /// Where the paths have met again, the method no longer rests on its branches.
    pub(super) fn close_condition(&mut self, paths: &Paths) {
        if let Some(activation) = self.stack.last_mut() {
            activation.condition.take_if(|_| !paths.has_rival());
        }
    }

    /// Follows the current path until it ends or has to wait for another.
    fn follow(
        &mut self,
        code: &'static Code,
        mut index: Target,
        frame: &mut Frame,
        paths: &mut Paths,
    ) {
        let (outer_thrown, depth) = (self.thrown.len(), self.stack.len() - 1);
        let method = self.stack[depth].site.method;
        let is_observed = self.is_observed() && method.owner.is_program();
        loop {
            self.stack[depth].site.index = index;
            if is_observed {
                self.tell(|_| Moment::Instruction(Site { method, index }, depth));
            }
            self.budget.spend(1);
            let next = match code.instructions.get(index) {
                _ if self.is_exhausted() && self.shared.trials.is_abandoned() => return,
                _ if self.is_exhausted() && !self.is_reprieved(method) => {
                    Err(Stop::GiveUp(&Reason::Limit))
                }
                Some(instruction) => self.execute(method.owner, &instruction.op, frame),
                None => Err(UNSUPPORTED),
            };
            if self.thrown.len() > outer_thrown {
                self.tell_of_throws(outer_thrown, Site { method, index }, next.is_ok());
                self.find_handlers(outer_thrown, code, frame, paths);
            }
            let target = match next {
                Ok(Next::Following) => index + 1,
                Ok(Next::Jump(target)) => target,
                Ok(Next::Return(value)) => return self.leave(value, paths),
                Ok(Next::AnyOf(ref targets, _))
                    if let Some(passed) = watch::side_that_passes(self, method, index, targets) =>
                {
                    passed
                }
                Ok(Next::AnyOf(targets, reason)) if self.may_fork(method, frame) => {
                    self.open_condition(Doubt::Branch(*reason));
                    return self.fork(index, targets, frame, paths);
                }
                Ok(Next::AnyOf(_, reason)) | Err(Stop::GiveUp(reason)) => {
                    let value = self.give_up(method, frame.values(), reason);
                    while self.heap.state.locks.len() > paths.outer_locks {
                        self.heap.state.locks.pop();
                    }
                    return self.leave(value, paths);
                }
                Err(Stop::Ended) => return,
            };
            if target <= index && !self.goes_round(index, target, frame, paths) {
                return;
            }
            if paths.departures > 0
                && paths.waiting.first_key_value().is_some_and(|(&first, _)| first <= target)
            {
                self.tell(|_| Moment::Pauses);
                let state = std::mem::take(&mut self.heap.state);
                return self.wait_at(target, Path { frame: frame.clone(), state }, paths);
            }
            index = target;
        }
    }

    /// The JDK's code forks only in search of hazards, and where it may call a lambda back.
    fn may_fork(&self, method: &Method, frame: &Frame) -> bool {
        let is_callback = |&value: &Value| match self.heap.kind_of(value) {
            Some(Kind::Lambda(site)) => site.class.is_program(),
            _ => false,
        };
        // This initializer branches on a random salt, and then creates what every `List.of` needs.
        let is_salted =
            method.is_initializer() && method.owner.name == "java/util/ImmutableCollections";
        method.owner.is_program()
            || is_salted
            || self.settings.goal == Goal::Hazards && frame.values().iter().any(is_callback)
    }

    /// The JDK's initializers always finish, since later runs build on them.
    fn is_exhausted(&self) -> bool {
        self.budget.is_used_up() && !self.heap.is_in_jdk_initializer()
    }

    fn is_reprieved(&mut self, method: &Method) -> bool {
        self.seeks_hazards() && method.is_initializer() && self.budget.reprieve()
    }

    fn fork(
        &mut self,
        index: Target,
        targets: Vec<Option<Target>>,
        frame: &Frame,
        paths: &mut Paths,
    ) {
        if let Some(activation) = self.stack.last_mut() {
            activation.has_forked = true;
        }
        self.tell(|_| Moment::Pauses);
        let state = std::mem::take(&mut self.heap.state);
        let mut targets: Vec<Target> = targets.iter().map(|to| to.unwrap_or(index + 1)).collect();
        targets.sort_unstable_by(|a, b| b.cmp(a));
        targets.dedup();
        for target in targets {
            let mut frame = frame.clone();
            self.budget.spend(COST_OF_FORK);
            self.heap.state = state.clone();
            paths.departures += 1;
            if target > index || self.goes_round(index, target, &mut frame, paths) {
                let state = std::mem::take(&mut self.heap.state);
                self.wait_at(target, Path { frame, state }, paths);
            }
        }
    }

    /// At a jump from `index` back to `head`: false if the loop has reached a fixed point.
    fn goes_round(
        &mut self,
        index: Target,
        head: Target,
        frame: &mut Frame,
        paths: &mut Paths,
    ) -> bool {
        let is_long = self.seeks_hazards()
            && !self.heap.is_in_jdk_initializer()
            && self.budget.is_long_loop(&mut paths.open_loop, index, head);
        if !is_long && (paths.departures == 0 || !self.is_unrolled_enough(head, paths)) {
            return true;
        }
        self.tell(|_| Moment::Pauses);
        let record = paths.loops.entry(head).or_default();
        let current = Path { frame: frame.clone(), state: std::mem::take(&mut self.heap.state) };
        let has_changed = self.merge_into(&mut record.generalized, current);
        if let Some(generalized) = &record.generalized {
            (*frame, self.heap.state) = (generalized.frame.clone(), generalized.state.clone());
            self.tell(|_| Moment::Resumes);
        }
        has_changed
    }

    /// Counts an iteration in which some path left the loop.
    fn is_unrolled_enough(&self, head: Target, paths: &mut Paths) -> bool {
        let has_others = !paths.waiting.is_empty()
            || paths.returned.is_some()
            || !paths.unhandled.is_empty()
            || !self.exited.is_empty();
        let record = paths.loops.entry(head).or_default();
        let has_departures = record.departures_seen != paths.departures;
        record.departures_seen = paths.departures;
        let is_uncertain = has_departures && has_others;
        record.uncertain_iterations += u32::from(is_uncertain);
        let unrolled = if self.settings.goal == Goal::Facts { UNROLLED_ITERATIONS } else { 1 };
        is_uncertain && record.uncertain_iterations > unrolled
    }

    pub(super) fn wait_at(&mut self, target: Target, path: Path, paths: &mut Paths) {
        let mut waiting = paths.waiting.remove(&target);
        self.merge_into(&mut waiting, path);
        paths.waiting.extend(waiting.map(|path| (target, path)));
    }

    fn leave(&mut self, result: Value, paths: &mut Paths) {
        if paths.departures > 0 {
            self.tell(|_| Moment::Pauses);
        }
        let state = std::mem::take(&mut self.heap.state);
        let holding = |(result, state)| Path { frame: Frame::holding(result), state };
        paths.returned = match paths.returned.take().map(holding) {
            None => Some((result, state)),
            mut merged => {
                self.merge_into(&mut merged, holding((result, state)));
                merged.map(|mut path| (path.frame.pop(1), path.state))
            }
        };
    }

    /// Whether `into` changed.
    fn merge_into(&mut self, into: &mut Option<Path>, path: Path) -> bool {
        let Some(into) = into else {
            *into = Some(path);
            return true;
        };
        let mut merge = Merge::default();
        into.frame.merge(&path.frame, &mut merge, |ours, theirs| {
            self.heap.common_bound((ours, &into.state), (theirs, &path.state))
        });
        merge.states(&mut into.state, &path.state, &self.heap.shared.objects);
        self.budget.spend(merge.work as u64 / 16);
        std::mem::swap(&mut self.heap.state, &mut into.state);
        self.escape(merge.lost.iter().copied().map(Value::Object));
        std::mem::swap(&mut self.heap.state, &mut into.state);
        merge.has_changed
    }

    /// Continues with all of `states`, merged.
    pub fn merge_all(&mut self, states: impl IntoIterator<Item = PathState>) -> Step<()> {
        let mut merged = None;
        for state in states {
            self.merge_into(&mut merged, Path { frame: Frame::default(), state });
        }
        self.heap.state = merged.ok_or(Stop::Ended)?.state;
        self.tell(|_| Moment::Resumes);
        Ok(())
    }
}
