//! Calls and adapts method handles.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::models::conversion::is_primitive;

const WRONG_TYPE: &str = "invoke/WrongMethodTypeException";
/// A longer chain of adapters is not followed.
const MOST_ADAPTERS: usize = 32;
/// The bit of `ACC_VARARGS`.
const VARARGS: Flags = Flags::TRANSIENT;

impl Simulator<'_> {
    pub(crate) fn model_of_handle(
        &mut self,
        method: &'static Method,
        this: Value,
        arguments: &[Value],
    ) -> Modelled {
        let own = self.type_of_handle(this)?;
        match (method.name, arguments) {
            ("invokeExact", _) if is_polymorphic(method) && Signature::of(method) != own => {
                Some(Err(self.throw(WRONG_TYPE)))
            }
            ("invoke" | "invokeExact", _) if is_polymorphic(method) => {
                self.invoke_as(this, &Signature::of(method), arguments)
            }
            ("invokeWithArguments", &[array]) => {
                let values =
                    if array == Value::Null { Vec::new() } else { self.read_elements(array)? };
                let generic = Signature::new(&vec![ANY_OBJECT; values.len()], ANY_OBJECT);
                self.invoke_as(this, &generic, &values)
            }
            ("type", []) => self.object(this)?.slots.first().copied().map(Ok),
            ("asType", &[method_type]) => {
                let wanted = self.signature(method_type)?;
                if !self.can_adapt(this, &wanted)? {
                    return Some(Err(self.throw(WRONG_TYPE)));
                }
                let is_own = wanted == own;
                if is_own { Some(Ok(this)) } else { self.forward(this, &wanted, 0, &[]).map(Ok) }
            }
            ("bindTo", _) if !is_primitive(own.parameters.first()?) => {
                self.insert_arguments(this, 0, arguments)
            }
            _ => None,
        }
    }

    fn type_of_handle(&self, handle: Value) -> Option<Signature> {
        let handle = self.object(handle).filter(|each| matches!(each.kind, Kind::Handle(_)))?;
        self.signature(*handle.slots.first()?)
    }

    /// Whether `asType` accepts a type. `None` where it may collect arguments into an array.
    fn can_adapt(&self, handle: Value, wanted: &Signature) -> Option<bool> {
        let own = self.type_of_handle(handle)?;
        let has_same_count = own.parameters.len() == wanted.parameters.len();
        if let Kind::Handle(Handle::Invokes(_, method)) = self.kind_of(handle)?
            && method.flags.contains(VARARGS)
            && !(has_same_count && own.parameters.last() == wanted.parameters.last())
        {
            return None;
        } else if !has_same_count {
            return Some(false);
        }
        let mut pairs =
            wanted.parameters.iter().zip(&own.parameters).chain([(&own.result, &wanted.result)]);
        pairs.all(|(from, to)| self.is_convertible(from, to)).then_some(true)
    }

    pub(super) fn insert_arguments(
        &mut self,
        handle: Value,
        position: u8,
        given: &[Value],
    ) -> Modelled {
        let mut signature = self.type_of_handle(handle)?;
        let replaced = usize::from(position)..usize::from(position) + given.len();
        let types = signature.parameters.get(replaced.clone())?;
        let mut values = Vec::new();
        for (&value, descriptor) in given.iter().zip(types) {
            match self.adapt(value, ANY_OBJECT, descriptor) {
                Ok(value) => values.push(value),
                stopped => return Some(stopped),
            }
        }
        signature.parameters.drain(replaced);
        self.forward(handle, &signature, position, &values).map(Ok)
    }

    fn forward(
        &mut self,
        target: Value,
        signature: &Signature,
        position: u8,
        inserted: &[Value],
    ) -> Option<Value> {
        let next = |&handle: &Value| self.object(handle)?.slots.get(1).copied();
        let is_short = std::iter::successors(Some(target), next).nth(MOST_ADAPTERS).is_none();
        let held = [&[target], inserted].concat();
        is_short.then(|| self.new_handle(Handle::Forwards(position), signature, &held))
    }

    /// `invoke`, at a call site of the type `given`.
    fn invoke_as(&mut self, handle: Value, given: &Signature, arguments: &[Value]) -> Modelled {
        if !self.can_adapt(handle, given)? {
            return Some(Err(self.throw(WRONG_TYPE)));
        }
        Some(self.run_handle(handle, given, arguments))
    }

    fn run_handle(&mut self, handle: Value, given: &Signature, arguments: &[Value]) -> Step<Value> {
        let own = self.type_of_handle(handle).ok_or(UNSUPPORTED)?;
        let mut values = Vec::new();
        for ((&value, from), to) in arguments.iter().zip(&given.parameters).zip(&own.parameters) {
            values.push(self.adapt(value, from, to)?);
        }
        let Object { kind, slots, .. } = self.object(handle).ok_or(UNSUPPORTED)?.clone();
        let (first, last) = (values.first().copied(), values.last().copied());
        let (first, last) = (first.unwrap_or(Value::Null), last.unwrap_or(Value::Null));
        let result = match (kind, &slots[..]) {
            (Kind::Handle(Handle::Invokes(dispatch, method)), _) => {
                self.call_member(dispatch, method, &values)?
            }
            (Kind::Handle(Handle::Gets(field)), _) => self.load_variable(field, first)?,
            (Kind::Handle(Handle::Sets(field)), _) => {
                self.store_variable(field, first, last).map(|()| Value::Unset)?
            }
            (Kind::Handle(Handle::Forwards(position)), [_, target, inserted @ ..]) => {
                let at = usize::from(position);
                values.splice(at..at, inserted.iter().copied());
                // A handle that inserts arguments converts nothing.
                let outer = if inserted.is_empty() {
                    Some(own.clone())
                } else {
                    self.type_of_handle(*target)
                };
                self.run_handle(*target, &outer.ok_or(UNSUPPORTED)?, &values)?
            }
            _ => return Err(UNSUPPORTED),
        };
        self.adapt(result, &own.result, &given.result)
    }
}
