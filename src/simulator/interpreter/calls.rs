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
    pub(crate) fn select(
        &mut self,
        class: &'static JvmClass,
        resolved: &'static Method,
    ) -> Option<&'static Method> {
        *self.shared.selected.entry((class, resolved)).or_insert_with(|| class.select(resolved))
    }

    /// `arguments` has one value for each parameter, after the receiver. The class of a static
    /// method must be initialized already.
    pub(crate) fn invoke(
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
        let Some(&Object { class, kind, .. }) = self.object(receiver) else {
            let only_class = self.bound_of(receiver).filter(|class| class.flags.is_final());
            if let Some(class) = only_class
                .filter(|_| (method.owner.name, method.name) == ("java/lang/Object", "getClass"))
            {
                self.dereference(receiver)?;
                return Ok(self.mirror(class));
            }
            let selected = only_class.filter(|_| dispatch == Dispatch::Virtual);
            let selected = selected.and_then(|class| self.select(class, method));
            let method = selected.filter(|found| found.code().is_some()).unwrap_or(method);
            let is_exact = dispatch == Dispatch::Special
                || selected == Some(method)
                || method.flags.is_private()
                || (method.flags | method.owner.flags).is_final();
            return match self.model_on_unknown_receiver(method, arguments) {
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
                self.call_lambda(site, method, arguments)
            }
            _ => {
                let selected = self.select(class, method).unwrap_or(method);
                self.call(selected, arguments)
            }
        }
    }

    /// Calls exactly this method.
    #[inline]
    pub(crate) fn call(&mut self, method: &'static Method, arguments: &[Value]) -> Step<Value> {
        if !method.owner.is_program() {
            self.note_library_call(method);
            if let Some(result) = self.model(method, arguments) {
                return result;
            }
        }
        let result = self.enter(method, arguments)?;
        Ok(self.used(result))
    }

    /// Its arguments and its result may be an `EarlyNull`.
    pub(crate) fn enter(&mut self, method: &'static Method, arguments: &[Value]) -> Step<Value> {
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
        let depth = match self.seeks_hazards() {
            true if method.is_initializer() => 0,
            true => caller.depth_in_initializer,
            false => self.stack.len(),
        };
        if depth >= DEEPEST_CALL || self.nesting.calls + self.stack.len() >= DEEPEST_NESTING {
            return Some(&Reason::Limit);
        } else if caller.forks() == 0 || !method.owner.is_program() {
            return None;
        }
        // Each doubling of the budget for hazards allows one more.
        let doublings = (self.settings.most_steps / HAZARD_STEPS).max(1).ilog2() as usize;
        let most_forked = MOST_FORKED + if self.seeks_hazards() { doublings } else { 0 };
        let forks =
            caller.forks() + if self.state.is_speculative { SPECULATION_AS_FORKS } else { 0 };
        if self.settings.goal != Goal::Facts && forks > most_forked {
            return Some(&Reason::Limit);
        }
        let uncertain =
            self.stack.iter().filter(|each| each.has_forked && each.site.method == method);
        (uncertain.count() >= MOST_UNCERTAIN_RECURSION).then_some(&Reason::Branch)
    }

    pub(crate) fn construct(
        &mut self,
        constructor: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let object = self.instantiate(constructor.owner)?;
        self.call(constructor, &[&[object], arguments].concat())?;
        Ok(object)
    }

    /// Calls a method of the JDK by name.
    pub(crate) fn call_library(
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

    /// String conversion (JLS 5.1.11) of a value of this type; `None` if the result is unknown.
    pub(crate) fn convert_to_units(
        &mut self,
        value: Value,
        descriptor: &str,
    ) -> Step<Option<Vec<u16>>> {
        let text = match value {
            Value::Int(unit) if descriptor == "C" => return Ok(Some(vec![unit as u16])),
            Value::Unknown(..) if descriptor.len() == 1 || descriptor == "Ljava/lang/String;" => {
                return Ok(None);
            }
            Value::Object(_) | Value::Unknown(..) => {
                let to_string = ("java/lang/Object", "toString", "()Ljava/lang/String;");
                match self.call_library(to_string, &[value])? {
                    Value::Null => "null".to_owned(),
                    string => return Ok(self.string_units(string)),
                }
            }
            Value::Float(_) | Value::Double(_) => self.decimal_text(value).ok_or(UNSUPPORTED)?,
            _ => value.typed(descriptor).map_or("null".to_owned(), |number| number.to_string()),
        };
        Ok(Some(text.encode_utf16().collect()))
    }

    /// What `Double.toString` or `Float.toString` gives.
    pub(crate) fn decimal_text(&mut self, number: Value) -> Option<String> {
        let double = self.program.class("java/lang/Double");
        self.note_library_call(double.declared_method("toString", "(D)Ljava/lang/String;")?);
        Some(number.number()?.to_string())
    }

    /// What `String.valueOf` or `Arrays.deepToString` would print, if that is the same on every
    /// run. It leaves the state as it was.
    pub fn printed(&mut self, value: Value, descriptor: &str) -> Option<String> {
        let (state, unfollowed) = (self.state.clone(), self.unfollowed.clone());
        self.steps = self.settings.most_steps - self.settings.most_steps / 8;
        let units = self.deep_units(value, descriptor, &mut Vec::new());
        (self.state, self.unfollowed) = (state, unfollowed);
        self.thrown.clear();
        Some(String::from_utf16_lossy(&units.ok()??))
    }

    /// As `Arrays.deepToString` converts an element. `open` has the arrays around it.
    pub(crate) fn deep_units(
        &mut self,
        value: Value,
        descriptor: &str,
        open: &mut Vec<Value>,
    ) -> Step<Option<Vec<u16>>> {
        let Some(array) = self.object(value).filter(|array| array.class.component.is_some()) else {
            return self.convert_to_units(value, descriptor);
        };
        let (component, length) = (&array.class.name[1..], array.slots.len());
        self.steps += length as u64;
        if open.contains(&value) {
            return Ok(Some("[...]".encode_utf16().collect()));
        } else if open.len() > DEEPEST_CALL || self.steps > self.settings.most_steps {
            return Ok(None);
        }
        open.push(value);
        let mut units = vec![b'['.into()];
        for slot in 0..length {
            let element = self.read(value, slot, false);
            let Some(part) = self.deep_units(element, component, open)? else { return Ok(None) };
            units.extend(if slot == 0 { "" } else { ", " }.encode_utf16().chain(part));
        }
        units.push(b']'.into());
        open.pop();
        Ok(Some(units))
    }
}
