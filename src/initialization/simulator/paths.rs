//! Control flow within one method: forks, merges, loops and exception handlers.
//!
//! Of the paths that wait in a method, the one furthest up goes first. Compilers lay out structured
//! code from the top down, so the sides of a branch meet at the statement after it.

use super::instructions::{Frame, Next};
use super::state::{Merge, State};
use super::*;
use crate::initialization::program::{Code, Target};
use std::collections::BTreeMap;

/// For facts, a loop whose exit is unknown is unrolled this often before it is generalized.
const UNROLLED_ITERATIONS: u32 = 6;
/// More exceptions than this leave a method as one unknown exception.
const MOST_EXCEPTIONS: usize = 8;

struct Path {
    frame: Frame,
    state: State,
}

#[derive(Default)]
struct Loop {
    /// The iterations in which some path left.
    uncertain_iterations: u32,
    departures_seen: u32,
    generalized: Option<Path>,
}

#[derive(Default)]
struct Paths {
    waiting: BTreeMap<Target, Path>,
    loops: FxHashMap<Target, Loop>,
    /// Its frame holds only the result.
    returned: Option<Path>,
    unhandled: Vec<(Value, State)>,
    /// Counts the paths that were set aside.
    departures: u32,
}

impl Simulator<'_> {
    /// Interprets a method on the current path, and continues with all paths that return, merged.
    pub(super) fn interpret(
        &mut self,
        method: &'static Method,
        code: &'static Code,
        mut frame: Frame,
    ) -> Step<Value> {
        let mut paths = Paths::default();
        let mut start = Some(0);
        self.stack.push(Activation { site: Site { method, index: 0 }, has_forked: false });
        while let Some(index) = start {
            self.follow(code, index, &mut frame, &mut paths);
            start = paths.waiting.pop_first().map(|(index, path)| {
                (frame, self.state) = (path.frame, path.state);
                index
            });
        }
        self.stack.pop();
        self.pass_on(paths.unhandled, paths.returned.is_some(), method);
        let mut returned = paths.returned.ok_or(Stop::Ended)?;
        self.state = returned.state;
        Ok(returned.frame.pop(1))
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
        loop {
            self.stack[depth].site.index = index;
            self.steps += 1;
            let next = match code.instructions.get(index) {
                _ if self.is_exhausted() => Err(Stop::GiveUp(&Reason::Limit)),
                Some(instruction) => self.execute(method.owner, &instruction.op, frame),
                None => Err(UNSUPPORTED),
            };
            if self.thrown.len() > outer_thrown {
                self.find_handlers(outer_thrown, code, frame, paths);
            }
            let target = match next {
                Ok(Next::Following) => index + 1,
                Ok(Next::Jump(target)) => target,
                Ok(Next::Return(value)) => return self.leave(value, paths),
                Ok(Next::AnyOf(targets, _)) if self.may_fork(method, frame) => {
                    return self.fork(index, targets, frame, paths);
                }
                Ok(Next::AnyOf(_, reason)) | Err(Stop::GiveUp(reason)) => {
                    let value = self.give_up(method, frame.values(), reason);
                    return self.leave(value, paths);
                }
                Err(Stop::Ended) => return,
            };
            if target <= index && paths.departures > 0 && !self.goes_round(target, frame, paths) {
                return;
            }
            if paths.waiting.first_key_value().is_some_and(|(&first, _)| first <= target) {
                let state = std::mem::take(&mut self.state);
                return self.wait_at(target, Path { frame: frame.clone(), state }, paths);
            }
            index = target;
        }
    }

    /// The JDK's code forks only in search of hazards, and where it may call a lambda back.
    fn may_fork(&self, method: &Method, frame: &Frame) -> bool {
        let is_callback = |&value: &Value| match self.kind_of(value) {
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
        self.steps > self.settings.most_steps && !self.is_in_jdk_initializer()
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
        let state = std::mem::take(&mut self.state);
        let mut targets: Vec<Target> = targets.iter().map(|to| to.unwrap_or(index + 1)).collect();
        targets.sort_unstable_by(|a, b| b.cmp(a));
        targets.dedup();
        for target in targets {
            let mut frame = frame.clone();
            self.steps += COST_OF_FORK;
            self.state = state.clone();
            paths.departures += 1;
            if target > index || self.goes_round(target, &mut frame, paths) {
                let state = std::mem::take(&mut self.state);
                self.wait_at(target, Path { frame, state }, paths);
            }
        }
    }

    /// At a backward jump: false if the loop has reached a fixed point.
    fn goes_round(&mut self, head: Target, frame: &mut Frame, paths: &mut Paths) -> bool {
        let has_others = !paths.waiting.is_empty() || paths.returned.is_some();
        let record = paths.loops.entry(head).or_default();
        let has_departures = record.departures_seen != paths.departures;
        record.departures_seen = paths.departures;
        if !has_departures
            || !(has_others || !paths.unhandled.is_empty() || !self.exited.is_empty())
        {
            return true;
        }
        record.uncertain_iterations += 1;
        let unrolled = if self.settings.goal == Goal::Facts { UNROLLED_ITERATIONS } else { 1 };
        if record.uncertain_iterations <= unrolled {
            return true;
        }
        let current = Path { frame: frame.clone(), state: std::mem::take(&mut self.state) };
        let has_changed = self.merge_into(&mut record.generalized, current);
        if let Some(generalized) = &record.generalized {
            (*frame, self.state) = (generalized.frame.clone(), generalized.state.clone());
        }
        has_changed
    }

    fn wait_at(&mut self, target: Target, path: Path, paths: &mut Paths) {
        let mut waiting = paths.waiting.remove(&target);
        self.merge_into(&mut waiting, path);
        paths.waiting.extend(waiting.map(|path| (target, path)));
    }

    fn leave(&mut self, result: Value, paths: &mut Paths) {
        let state = std::mem::take(&mut self.state);
        self.merge_into(&mut paths.returned, Path { frame: Frame::holding(result), state });
    }

    /// Whether `into` changed.
    fn merge_into(&mut self, into: &mut Option<Path>, path: Path) -> bool {
        let Some(into) = into else {
            *into = Some(path);
            return true;
        };
        let mut merge = Merge::default();
        into.frame.merge(&path.frame, &mut merge);
        merge.states(&mut into.state, &path.state, &self.shared.objects);
        std::mem::swap(&mut self.state, &mut into.state);
        self.escape(merge.lost.iter().copied().map(Value::Object));
        std::mem::swap(&mut self.state, &mut into.state);
        merge.has_changed
    }

    /// Continues with all of `states`, merged.
    pub(super) fn merge_all(&mut self, states: impl IntoIterator<Item = State>) -> Step<()> {
        let mut merged = None;
        for state in states {
            self.merge_into(&mut merged, Path { frame: Frame::default(), state });
        }
        self.state = merged.ok_or(Stop::Ended)?.state;
        Ok(())
    }

    /// Routes the exceptions that the latest instruction threw.
    fn find_handlers(&mut self, first: usize, code: &Code, frame: &Frame, paths: &mut Paths) {
        let Some(Site { method, index }) = self.stack.last().map(|each| each.site) else { return };
        'paths: for (exception, state) in self.thrown.split_off(first) {
            paths.departures += 1;
            let class = self.class_in(&state, exception);
            for handler in code.handlers_at(index) {
                let caught = self.program.class_at(method.owner, handler.class);
                let matches = match caught.filter(|caught| caught.name != "java/lang/Throwable") {
                    Some(caught) => class.and_then(|class| class.is_subtype_of(caught)),
                    None => Some(true),
                };
                if matches != Some(false) {
                    let path = Path { frame: frame.catching(exception), state: state.clone() };
                    self.wait_at(handler.target, path, paths);
                }
                if matches == Some(true) {
                    continue 'paths;
                }
            }
            paths.unhandled.push((exception, state));
        }
    }

    /// Hands the caller the exceptions that leave a method.
    fn pass_on(&mut self, mut unhandled: Vec<(Value, State)>, can_return: bool, method: &Method) {
        if can_return && !unhandled.is_empty() && (method.is_initializer() || !self.is_guarded()) {
            unhandled.retain(|(_, state)| !state.is_speculative);
        }
        if unhandled.len() > MOST_EXCEPTIONS
            && self.merge_all(unhandled.drain(..).map(|(_, state)| state)).is_ok()
        {
            unhandled.push((Value::unknown(&Reason::Branch), std::mem::take(&mut self.state)));
        }
        self.thrown.append(&mut unhandled);
    }

    /// Whether a `catch` clause of the program encloses this point, within the same initializer.
    fn is_guarded(&self) -> bool {
        for Activation { site, .. } in self.stack.iter().rev() {
            let code = site.method.code().filter(|_| site.method.owner.is_program());
            if code.is_some_and(|code| code.handlers_at(site.index).any(|each| each.class != 0)) {
                return true;
            } else if site.method.is_initializer() {
                break;
            }
        }
        false
    }

    /// Unknown code is taken to return normally, unless the program is ready for it to throw.
    pub(super) fn may_throw(&mut self, reason: &'static Reason) {
        if !self.is_in_jdk_initializer() && self.is_guarded() {
            self.steps += COST_OF_FORK;
            let state = State { is_speculative: true, ..self.state.clone() };
            self.thrown.push((Value::unknown(reason), state));
        }
    }

    pub(super) fn throw_value(&mut self, exception: Value) -> Stop {
        self.thrown.push((exception, std::mem::take(&mut self.state)));
        Stop::Ended
    }

    pub(super) fn throw(&mut self, simple_name: &str) -> Stop {
        let exception = self.new_jvm_exception(simple_name);
        self.throw_value(exception)
    }

    /// An exception of `java.lang` that the JVM itself creates. Its message is left unknown.
    pub(super) fn new_jvm_exception(&mut self, simple_name: &str) -> Value {
        let class = self.program.class(&format!("java/lang/{simple_name}"));
        let slots = vec![Value::UNSUPPORTED; class.members().layout.len()];
        self.allocate(class, slots, Kind::Plain)
    }
}
