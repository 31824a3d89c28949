//! Method invocation.

use super::instructions::Frame;
use super::*;
use crate::initialization::program::{Dispatch, Role};
use crate::symbols::Flags;

/// How often a method may be entered again from a side of its own unknown branch.
const MOST_UNCERTAIN_RECURSION: usize = 2;
/// Unless the goal is facts, a call is followed only below so many methods that have met an unknown
/// branch. The steps are better spent on the rest of the initializer.
const MOST_FORKED: usize = 6;

impl Simulator<'_> {
    /// `arguments` has one value for each parameter, after the receiver. The class of a static
    /// method must be initialized already.
    pub(super) fn invoke(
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
            let is_exact = dispatch == Dispatch::Special
                || method.flags.is_private()
                || (method.flags | method.owner.flags).is_final();
            return match self.model_of_threads(method, arguments) {
                Some(result) => result,
                None if is_exact && method.code().is_some() => self.call(method, arguments),
                None => Ok(self.call_on_unknown_receiver(method, arguments)),
            };
        };
        match (dispatch, kind) {
            (Dispatch::Special, _) => self.call(method, arguments),
            (_, Kind::Lambda(site))
                if site.name == method.name
                    && class.select(method).is_none_or(|m| m.code().is_none()) =>
            {
                self.call_lambda(site, method, arguments)
            }
            _ => self.call(class.select(method).unwrap_or(method), arguments),
        }
    }

    /// Calls exactly this method.
    pub(super) fn call(&mut self, method: &'static Method, arguments: &[Value]) -> Step<Value> {
        let is_program = method.owner.is_program();
        if !is_program {
            self.note_library_call(method);
            if let Some(result) = self.model(method, arguments) {
                return result;
            }
        }
        let code = method.code().filter(|_| is_program || models::is_simulated(method.owner));
        let Some(code) = code else {
            if is_program && !method.flags.intersects(Flags::NATIVE | Flags::ABSTRACT) {
                self.program.warn(format!("the code of {method} is damaged"));
            }
            return Ok(self.give_up(method, arguments, &Reason::Unsupported));
        };
        let is_uncertain = |each: &&Activation| each.has_forked && each.site.method == method;
        let is_far_out = || self.stack.iter().filter(|each| each.has_forked).count() > MOST_FORKED;
        if self.stack.len() >= DEEPEST_CALL
            || is_program && self.settings.goal != Goal::Facts && is_far_out()
        {
            return Ok(self.give_up(method, arguments, &Reason::Limit));
        } else if is_program {
            if self.stack.iter().filter(is_uncertain).count() >= MOST_UNCERTAIN_RECURSION {
                return Ok(self.give_up(method, arguments, &Reason::Branch));
            }
            self.log.executed.insert(method);
        }
        self.interpret(method, code, Frame::for_call(method, code.local_count, arguments))
    }

    pub(super) fn construct(
        &mut self,
        constructor: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let object = self.instantiate(constructor.owner)?;
        self.call(constructor, &[&[object], arguments].concat())?;
        Ok(object)
    }

    /// Calls a method of the JDK by name.
    pub(super) fn call_library(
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
    pub(super) fn convert_to_units(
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
    pub(super) fn decimal_text(&mut self, number: Value) -> Option<String> {
        let double = self.program.class("java/lang/Double");
        self.note_library_call(double.declared_method("toString", "(D)Ljava/lang/String;")?);
        Some(number.number()?.to_string())
    }

    /// What `String.valueOf` or `Arrays.deepToString` would print, if that is the same on every run.
    /// It leaves the state as it was.
    pub fn printed(&mut self, value: Value, descriptor: &str) -> Option<String> {
        let (state, unfollowed) = (self.state.clone(), self.unfollowed.clone());
        self.steps = self.settings.most_steps - self.settings.most_steps / 8;
        let units = self.deep_units(value, descriptor, &mut Vec::new());
        (self.state, self.unfollowed) = (state, unfollowed);
        self.thrown.clear();
        Some(String::from_utf16_lossy(&units.ok()??))
    }

    /// As `Arrays.deepToString` converts an element. `open` has the arrays around it.
    pub(super) fn deep_units(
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
