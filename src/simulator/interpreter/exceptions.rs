//! Throwing, and the search for a handler (JVMS 2.10).

use super::paths::{Path, Paths};
use super::*;
use crate::simulator::program::Code;

/// More exceptions than this leave a method as one unknown exception.
const MOST_EXCEPTIONS: usize = 8;

impl Simulator<'_> {
    /// Routes the exceptions that the latest instruction threw.
    pub(super) fn find_handlers(
        &mut self,
        first: usize,
        code: &Code,
        frame: &Frame,
        paths: &mut Paths,
    ) {
        let Some(Site { method, index }) = self.stack.site() else { return };
        'paths: for (exception, state) in self.thrown.split_off(first) {
            paths.departures += 1;
            if !state.is_speculative {
                self.open_condition(Doubt::Outcome);
            }
            let class = self.heap.class_in(&state, exception);
            for handler in code.handlers_at(index) {
                let caught = self.program.class_at(method.owner, handler.class);
                let matches = match caught.filter(|caught| caught.name != "java/lang/Throwable") {
                    Some(caught) => class.and_then(|class| class.is_subtype_of(caught)),
                    None => Some(true),
                };
                if matches != Some(false) {
                    let typed =
                        caught.map_or(exception, |it| self.heap.with_bound(exception, it.name));
                    let path = Path { frame: frame.catching(typed), state: state.clone() };
                    self.wait_at(handler.target, path, paths);
                }
                if matches == Some(true) {
                    continue 'paths;
                }
            }
            paths.has_thrown_rival |=
                self.tracks_conditions() && watch::is_rival(&self.heap, exception, &state);
            paths.unhandled.push((exception, state));
        }
        self.close_condition(paths);
    }

    /// Tells an observer of the exceptions from `first` on, unless unknown code only may throw them.
    pub(super) fn tell_of_throws(&mut self, first: usize, site: Site, can_go_on: bool) {
        if !self.is_observed() || !site.method.owner.is_program() {
            return;
        }
        let real = self.thrown[first..].iter().filter(|(_, state)| !state.is_speculative);
        let classes =
            Vec::from_iter(real.map(|(thrown, state)| self.heap.class_in(state, *thrown)));
        let has_rivals = can_go_on || classes.len() > 1;
        for class in classes {
            self.tell(|_| Moment::Thrown(site, Throw { class, has_rivals }));
        }
    }

    /// Hands the caller the exceptions that leave a method.
    pub(super) fn pass_on(
        &mut self,
        mut unhandled: Vec<(Value, PathState)>,
        can_return: bool,
        method: &Method,
    ) {
        if can_return
            && !unhandled.is_empty()
            && (method.is_initializer() || !self.stack.is_guarded())
        {
            unhandled.retain(|(_, state)| !state.is_speculative);
        }
        if unhandled.len() > MOST_EXCEPTIONS
            && self.merge_all(unhandled.drain(..).map(|(_, state)| state)).is_ok()
        {
            unhandled.push((Value::unknown(&Reason::Branch), std::mem::take(&mut self.heap.state)));
        }
        self.thrown.append(&mut unhandled);
    }

    /// Unknown code is taken to return normally, unless the program is ready for it to throw.
    pub fn may_throw(&mut self, reason: &'static Reason) {
        if !self.heap.is_in_jdk_initializer() && self.stack.is_guarded() {
            self.tell(|_| Moment::MayThrow);
            self.budget.spend(COST_OF_FORK);
            let mut state = PathState { is_speculative: true, ..self.heap.state.clone() };
            state.assumption = self.condition_here(Doubt::Throws).map(std::rc::Rc::new);
            self.thrown.push((Value::unknown(reason), state));
        }
    }

    /// For an index or a divisor that is unknown. A program that uses its arguments before it has
    /// tested anything fails for real when it is started without them.
    pub(super) fn may_be_out_of_range(&mut self, reason: &'static Reason) {
        let is_untested = self.stack.last().is_some_and(|activation| activation.forks() == 0);
        if *reason == Reason::Arguments && is_untested && self.settings.goal == Goal::Facts {
            self.thrown.push((Value::unknown(reason), self.heap.state.clone()));
        } else {
            self.may_throw(reason);
        }
    }

    pub fn throw_value(&mut self, exception: Value) -> Stop {
        if self.seeks_hazards() {
            self.watch.throws.see_throw(&self.stack, exception);
        }
        self.tell(|_| Moment::Pauses);
        self.thrown.push((exception, std::mem::take(&mut self.heap.state)));
        Stop::Ended
    }

    /// An exception of `java.lang` that the JVM itself creates. Its message is left unknown.
    pub fn throw(&mut self, simple_name: &str) -> Stop {
        let exception = self.heap.opaque_instance(&format!("java/lang/{simple_name}"));
        self.throw_value(exception)
    }

    /// Marks the exceptions so far, for `take_thrown` and `wrap_exceptions`.
    pub fn thrown_count(&self) -> usize {
        self.thrown.len()
    }

    /// Removes the paths that have thrown since then.
    pub fn take_thrown(&mut self, first: usize) -> Vec<(Value, PathState)> {
        self.thrown.split_off(first.min(self.thrown.len()))
    }

    /// The current path ends the program.
    pub fn exit(&mut self) -> Stop {
        self.tell(|_| Moment::Pauses);
        self.exited.push(std::mem::take(&mut self.heap.state));
        Stop::Ended
    }

    /// Does `work`, and forgets the paths on which it throws or ends the program.
    pub fn forgetting_ends<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (thrown, exited) = (self.thrown.len(), self.exited.len());
        let result = work(self);
        self.thrown.truncate(thrown);
        self.exited.truncate(exited);
        result
    }

    /// Puts each exception from `first` on that `wraps` accepts into a wrapper, as its cause.
    pub fn wrap_exceptions(
        &mut self,
        first: usize,
        wrapper: &str,
        wraps: impl Fn(&Heap, Value) -> Option<bool>,
    ) {
        let current = std::mem::take(&mut self.heap.state);
        for (exception, state) in self.take_thrown(first) {
            self.heap.state = state;
            let thrown = match wraps(&self.heap, exception) {
                Some(true) => self.heap.new_wrapper(wrapper, exception),
                Some(false) => exception,
                None => Value::unknown(Value::first_reason(&[exception])),
            };
            self.throw_value(thrown);
        }
        self.heap.state = current;
    }
}
