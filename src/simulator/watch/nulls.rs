//! Follows a `null` that was read too early, to tell whether the code expects it.
//!
//! It is marked only while it lies in the frames of the program, or in an array or a lambda that
//! they have just made. There it may be copied, passed, returned and tested. Anything else uses it,
//! and leaves a plain `null`.

use super::*;
use crate::simulator::program::Op;

/// The JDK's methods that only test their first argument for `null`, by class and name.
const NULL_TESTS: [(&str, &str); 6] = [
    ("java/util/Objects", "isNull"),
    ("java/util/Objects", "nonNull"),
    ("java/util/Objects", "requireNonNullElse"),
    ("java/util/Objects", "requireNonNullElseGet"),
    ("java/util/Optional", "ofNullable"),
    ("java/util/stream/Stream", "ofNullable"),
];

#[derive(Default)]
pub(crate) struct EarlyNulls {
    /// The latest early `null` that a model read, unless it had been used before.
    reflected: Option<u32>,
    /// The arrays and lambdas that hold early `null`s: each slot, with its read.
    carriers: FxHashMap<ObjectId, Vec<(usize, u32)>>,
}

fn only_tests(method: &Method, arguments: &[Value], position: usize) -> bool {
    match (method.owner.name, method.name, arguments) {
        ("java/util/Objects", "equals", _) => arguments.contains(&Value::Null),
        ("java/util/Objects", "toString", [_, _]) => position == 0,
        ("java/lang/Class", "isInstance", _) => position == 1,
        (class, name, _) => position == 0 && NULL_TESTS.contains(&(class, name)),
    }
}

impl EarlyNulls {
    /// Uses a value, with what it carries.
    #[inline]
    pub fn mark_used(&mut self, log: &mut Log, value: Value) -> Value {
        for (_, read) in self.carried_by(value) {
            log.dereferenced(Value::EarlyNull(read));
        }
        log.dereferenced(value)
    }

    /// Each slot with the read that gave its `null`.
    #[inline]
    fn carried_by(&self, holder: Value) -> Vec<(usize, u32)> {
        let id = holder.object().filter(|_| !self.carriers.is_empty());
        id.and_then(|id| self.carriers.get(&id)).cloned().unwrap_or_default()
    }

    /// Notes that a slot of a new array or lambda holds this value.
    pub fn carry(&mut self, log: &mut Log, holder: Value, slot: usize, value: Value) {
        match (holder, value) {
            (Value::Object(id), Value::EarlyNull(read)) => {
                self.carriers.entry(id).or_default().push((slot, read));
            }
            _ => drop(self.mark_used(log, value)),
        }
    }

    /// What was loaded from a slot, with its mark.
    #[inline]
    pub fn carried(&self, holder: Value, slot: Value, value: Value) -> Value {
        let is_loaded =
            |each: &(usize, u32)| slot == Value::Int(each.0 as i32) && value == Value::Null;
        let loaded = self.carried_by(holder).into_iter().find(is_loaded);
        loaded.map_or(value, |(_, read)| Value::EarlyNull(read))
    }

    pub fn read_by_model(&mut self, log: &mut Log, value: Value) -> Value {
        let is_unused = |&read: &u32| log.accesses.get(read as usize).is_some_and(|it| !it.is_used);
        let read = if let Value::EarlyNull(read) = value { Some(read) } else { None };
        self.reflected = read.filter(is_unused);
        self.mark_used(log, value)
    }

    /// Marks the result of a call again, if `Field.get` only handed on what it read.
    pub fn mark_result(&mut self, log: &mut Log, method: &Method, result: Value) -> Value {
        let is_getter = (method.owner.name, method.name) == ("java/lang/reflect/Field", "get");
        let read = self.reflected.take().filter(|_| is_getter && result == Value::Null);
        let Some(read) = read else { return result };
        log.accesses.get_mut(read as usize).into_iter().for_each(|read| read.is_used = false);
        Value::EarlyNull(read)
    }
}

impl Log {
    /// Uses only the reference itself.
    #[inline]
    pub fn dereferenced(&mut self, value: Value) -> Value {
        let Value::EarlyNull(read) = value else { return value };
        self.accesses.get_mut(read as usize).into_iter().for_each(|read| read.is_used = true);
        Value::Null
    }
}

#[inline]
pub fn tested(jvm: &mut Simulator, value: Value) -> Value {
    let Value::EarlyNull(read) = value else { return value };
    jvm.log.accesses.get_mut(read as usize).into_iter().for_each(|read| read.is_tested = true);
    jvm.stack.last_mut().into_iter().for_each(|each| each.tested_null = Some(read));
    Value::Null
}

/// `instanceof`. A scan that picks fields by their values' type misses one that is declared so.
pub fn tested_for(jvm: &mut Simulator, value: Value, class: &'static JvmClass) -> Value {
    let Value::EarlyNull(read) = value else { return value };
    let is_missed = jvm.log.accesses.get(read as usize).is_some_and(|read| {
        let op = read.stack.last().and_then(|site| site.instruction()).map(|each| &each.op);
        let declared = jvm.program.described(read.field.descriptor);
        !matches!(op, Some(Op::GetStatic(_))) && declared.is_subtype_of(class) == Some(true)
    });
    if is_missed { jvm.used(value) } else { tested(jvm, value) }
}

/// Before a call of anything but a plain method of the program.
pub fn unmark_arguments(jvm: &mut Simulator, method: &Method, arguments: &mut [Value]) {
    for position in 0..arguments.len() {
        let value = arguments[position];
        let is_test =
            matches!(value, Value::EarlyNull(_)) && only_tests(method, arguments, position);
        arguments[position] = if is_test { tested(jvm, value) } else { jvm.used(value) };
    }
}
