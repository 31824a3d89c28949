//! Method invocation.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{Dispatch, Role};

/// How often a method may be entered again from a side of its own unknown branch.
const MOST_UNCERTAIN_RECURSION: usize = 2;
/// Unless the goal is facts, a call is followed only below so many methods that have met an unknown
/// branch. The steps are better spent on the rest of the initializer.
const MOST_FORKED: usize = 6;
/// Unknown code seldom throws, so a path on which it does counts as so many of them.
const SPECULATION_AS_FORKS: usize = 3;

impl Simulator<'_> {
    /// The method that a virtual call reaches on an instance of a class.
    #[inline]
    pub fn select(
        &mut self,
        class: &'static JvmClass,
        resolved: &'static Method,
    ) -> Option<&'static Method> {
        *self.shared.selected.entry((class, resolved)).or_insert_with(|| class.select(resolved))
    }

    /// `arguments` has one value for each parameter, after the receiver. The class of a static
    /// method must be initialized already.
    pub fn invoke(
        &mut self,
        dispatch: Dispatch,
        method: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let Some(&receiver) = arguments.first().filter(|_| dispatch != Dispatch::Static) else {
            return self.call(method, arguments);
        };
        if receiver == Value::Null {
            return Err(self.throw("NullPointerException"));
        }
        let Some(&Object { class, kind, .. }) = self.heap.object(receiver) else {
            let only_class = self.heap.bound_of(receiver).filter(|class| class.flags.is_final());
            if let Some(class) = only_class
                .filter(|_| (method.owner.name, method.name) == ("java/lang/Object", "getClass"))
            {
                self.dereference(receiver)?;
                return Ok(self.heap.mirror(class));
            }
            let selected = only_class.filter(|_| dispatch == Dispatch::Virtual);
            let selected = selected.and_then(|class| self.select(class, method));
            let method = selected.filter(|found| found.code().is_some()).unwrap_or(method);
            let is_exact = dispatch == Dispatch::Special
                || selected == Some(method)
                || method.flags.is_private()
                || (method.flags | method.owner.flags).is_final();
            return match models::on_unknown_receiver(self, method, arguments) {
                Some(result) => result,
                None if is_exact && method.code().is_some() => self.call(method, arguments),
                None => Ok(self.call_on_unknown_receiver(method, arguments)),
            };
        };
        match (dispatch, kind) {
            (Dispatch::Special, _) => self.call(method, arguments),
            (_, Kind::Lambda(site))
                if site.name == method.name
                    && self.select(class, method).is_none_or(|m| m.code().is_none()) =>
            {
                models::call_lambda(self, site, method, arguments)
            }
            _ => {
                let selected = self.select(class, method).unwrap_or(method);
                self.call(selected, arguments)
            }
        }
    }

    /// Calls exactly this method.
    #[inline]
    pub fn call(&mut self, method: &'static Method, arguments: &[Value]) -> Step<Value> {
        if !method.owner.is_program() {
            self.note_library_call(method);
            if let Some(result) = models::model(self, method, arguments) {
                return result;
            }
        }
        let result = self.enter(method, arguments)?;
        Ok(self.used(result))
    }

    /// Its arguments and its result may be an `EarlyNull`.
    pub fn enter(&mut self, method: &'static Method, arguments: &[Value]) -> Step<Value> {
        let is_program = method.owner.is_program();
        let is_simulated = is_program || models::is_simulated(method.owner);
        let Some(code) = is_simulated.then(|| method.code()).flatten() else {
            if is_program && !method.flags.intersects(Flags::NATIVE | Flags::ABSTRACT) {
                self.program.warn(format!("the code of {method} is damaged"));
            }
            self.assume_present(method);
            return Ok(self.give_up(method, arguments, &Reason::Unsupported));
        };
        if let Some(reason) = self.reason_to_skip(method) {
            return Ok(self.give_up(method, arguments, reason));
        } else if is_program && !self.seeks_hazards() {
            self.log.executed.insert(method);
        }
        self.interpret(method, code, Frame::for_call(method, code, arguments))
    }

    fn reason_to_skip(&self, method: &'static Method) -> Option<&'static Reason> {
        let caller = self.stack.last()?;
        // A cycle that is to be found may be longer than any chain of calls.
        let in_initializer = if method.is_initializer() { 0 } else { caller.depth_in_initializer };
        let depth = if self.seeks_hazards() { in_initializer } else { self.stack.len() };
        if depth >= DEEPEST_CALL || self.nesting.calls + self.stack.len() >= DEEPEST_NESTING {
            return Some(&Reason::Limit);
        } else if caller.forks() == 0 || !method.owner.is_program() {
            return None;
        }
        // Each doubling of the budget for hazards allows one more.
        let doublings = (self.budget.limit / HAZARD_STEPS).max(1).ilog2() as usize;
        let most_forked = MOST_FORKED + if self.seeks_hazards() { doublings } else { 0 };
        let forks =
            caller.forks() + if self.heap.state.is_speculative { SPECULATION_AS_FORKS } else { 0 };
        if self.settings.goal != Goal::Facts && forks > most_forked {
            return Some(&Reason::Limit);
        }
        let uncertain =
            self.stack.iter().filter(|each| each.has_forked && each.site.method == method);
        (uncertain.count() >= MOST_UNCERTAIN_RECURSION).then_some(&Reason::Branch)
    }

    pub fn construct(&mut self, constructor: &'static Method, arguments: &[Value]) -> Step<Value> {
        let object = self.instantiate(constructor.owner)?;
        self.call(constructor, &[&[object], arguments].concat())?;
        Ok(object)
    }

    /// Calls a method of the JDK by name.
    pub fn call_library(
        &mut self,
        (class, name, descriptor): (&str, &str, &str),
        arguments: &[Value],
    ) -> Step<Value> {
        let class = self.program.class(class);
        let method = class.find_method(name, descriptor).filter(|_| class.role != Role::Missing);
        let method = method.ok_or(UNSUPPORTED)?;
        if method.flags.is_static() {
            self.initialize(class, Cause::Instruction)?;
            return self.call(method, arguments);
        }
        self.invoke(Dispatch::Virtual, method, arguments)
    }

    /// For a model that only watches what the JDK's own code does.
    pub fn interpret_unmodelled(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        let has_room = self.stack.last().is_none_or(|top| top.depth_in_initializer < DEEPEST_CALL);
        let code = method.code().filter(|_| has_room && models::is_simulated(method.owner))?;
        Some(self.interpret(method, code, Frame::for_call(method, code, arguments)))
    }

    /// For a constructor, the result is the new object. `dispatch` is that of an instance method.
    pub fn call_member(
        &mut self,
        dispatch: Dispatch,
        method: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        if Member::Method(method).has_receiver() {
            return self.invoke(dispatch, method, arguments);
        }
        self.initialize(method.owner, Cause::Reflection)?;
        if method.flags.is_static() {
            self.call(method, arguments)
        } else {
            self.construct(method, arguments)
        }
    }
}
