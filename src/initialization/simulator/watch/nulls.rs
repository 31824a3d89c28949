//! Follows a `null` that was read too early, to tell whether the code expects it.
//!
//! It is marked only while it lies in the frames of the program. There it may be copied, passed,
//! returned and tested. Anything else uses it, and leaves a plain `null`.

use super::*;

/// The JDK's methods that only test their first argument for `null`, by class and name.
const NULL_TESTS: [(&str, &str); 6] = [
    ("java/util/Objects", "isNull"),
    ("java/util/Objects", "nonNull"),
    ("java/util/Objects", "requireNonNullElse"),
    ("java/util/Objects", "requireNonNullElseGet"),
    ("java/util/Optional", "ofNullable"),
    ("java/util/stream/Stream", "ofNullable"),
];

fn only_tests(method: &Method, arguments: &[Value], position: usize) -> bool {
    match (method.owner.name, method.name, arguments) {
        ("java/util/Objects", "equals", _) => arguments.contains(&Value::Null),
        ("java/util/Objects", "toString", [_, _]) => position == 0,
        ("java/lang/Class", "isInstance", _) => position == 1,
        (class, name, _) => position == 0 && NULL_TESTS.contains(&(class, name)),
    }
}

impl Simulator<'_> {
    #[inline]
    pub(crate) fn used(&mut self, value: Value) -> Value {
        let Value::EarlyNull(read) = value else { return value };
        self.log.accesses.get_mut(read as usize).into_iter().for_each(|read| read.is_used = true);
        Value::Null
    }

    #[inline]
    pub(crate) fn tested(&mut self, value: Value) -> Value {
        let Value::EarlyNull(read) = value else { return value };
        self.log.accesses.get_mut(read as usize).into_iter().for_each(|read| read.is_tested = true);
        self.stack.last_mut().into_iter().for_each(|each| each.tested_null = Some(read));
        Value::Null
    }

    /// Before a call of anything but a plain method of the program.
    pub(crate) fn unmark_arguments(&mut self, method: &Method, arguments: &mut [Value]) {
        for position in 0..arguments.len() {
            if let value @ Value::EarlyNull(_) = arguments[position] {
                let is_test = only_tests(method, arguments, position);
                arguments[position] = if is_test { self.tested(value) } else { self.used(value) };
            }
        }
    }
}
