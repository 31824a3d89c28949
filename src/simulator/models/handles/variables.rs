//! The access modes of a var handle for a field. One thread sees no difference in their ordering.

use super::*;
use clinit_grammar::ast::BinaryOperator;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Get,
    Set,
    CompareAndSet,
    CompareAndExchange,
    GetAndSet,
    GetAndUpdate(BinaryOperator),
}

impl Mode {
    fn named(name: &str) -> Option<Mode> {
        let orderings = ["Volatile", "Acquire", "Release", "Opaque", "Plain"];
        let operation = orderings.iter().find_map(|ordering| name.strip_suffix(ordering));
        Some(match operation.unwrap_or(name) {
            "get" => Mode::Get,
            "set" => Mode::Set,
            "compareAndSet" | "weakCompareAndSet" => Mode::CompareAndSet,
            "compareAndExchange" => Mode::CompareAndExchange,
            "getAndSet" => Mode::GetAndSet,
            "getAndAdd" => Mode::GetAndUpdate(BinaryOperator::Add),
            "getAndBitwiseAnd" => Mode::GetAndUpdate(BinaryOperator::And),
            "getAndBitwiseOr" => Mode::GetAndUpdate(BinaryOperator::Or),
            "getAndBitwiseXor" => Mode::GetAndUpdate(BinaryOperator::Xor),
            _ => return None,
        })
    }

    /// For a variable of the type `stored`, without a receiver. `None` if it is not followed.
    fn signature(self, stored: &str) -> Option<Signature> {
        Some(match self {
            Mode::Get => Signature::new(&[], stored),
            Mode::Set => Signature::new(&[stored], "V"),
            Mode::CompareAndSet => Signature::new(&[stored; 2], "Z"),
            Mode::CompareAndExchange => Signature::new(&[stored; 2], stored),
            Mode::GetAndUpdate(_) if !matches!(stored, "I" | "J") => return None,
            Mode::GetAndSet | Mode::GetAndUpdate(_) => Signature::new(&[stored], stored),
        })
    }
}

pub fn on_variable(
    jvm: &mut Simulator,
    method: &'static Method,
    this: Value,
    field: &'static Field,
    arguments: &[Value],
) -> Modelled {
    let mode = Mode::named(method.name).filter(|_| is_polymorphic(method))?;
    // A weak one may fail for no reason.
    let may_fail = method.name.starts_with("weak") && !jvm.follows_hotspot();
    if may_fail || mode != Mode::Get && field.flags.is_final() {
        return None;
    }
    let mut own = mode.signature(field.descriptor)?;
    if !field.flags.is_static() {
        let named = jvm.heap.mirrored(*jvm.heap.object(this)?.slots.first()?)?;
        own.parameters.insert(0, named.descriptor());
    }
    let mut pairs = method.parameters.iter().zip(&own.parameters);
    let is_adaptable = own.parameters.len() == method.parameters.len()
        && pairs.all(|(from, to)| conversion::is_convertible(jvm.program, from, to))
        && conversion::is_convertible(jvm.program, &own.result, method.result);
    is_adaptable.then(|| {
        let mut values = Vec::from_iter(field.flags.is_static().then_some(Value::Null));
        for ((&value, from), to) in arguments.iter().zip(&method.parameters).zip(&own.parameters) {
            values.push(conversion::adapt(jvm, value, from, to)?);
        }
        let result = access_variable(jvm, mode, field, &values)?;
        conversion::adapt(jvm, result, &own.result, method.result)
    })
}

/// `values` begins with the receiver.
fn access_variable(
    jvm: &mut Simulator,
    mode: Mode,
    field: &'static Field,
    values: &[Value],
) -> Step<Value> {
    let (&receiver, operands) = values.split_first().ok_or(UNSUPPORTED)?;
    if let (Mode::Set, &[value]) = (mode, operands) {
        return jvm.store_variable(field, receiver, value).map(|()| Value::Unset);
    }
    let current = jvm.load_variable(field, receiver)?;
    let (stored, result) = match (mode, operands) {
        (Mode::GetAndUpdate(operator), &[operand]) => {
            let numbers = current.number().zip(operand.number());
            let updated = numbers.and_then(|(left, right)| left.binary(operator, right));
            let unknown = Value::unknown(Value::first_reason(&[current, operand]));
            (updated.and_then(Value::from_number).unwrap_or(unknown), current)
        }
        (_, &[value]) => (value, current),
        (_, &[expected, value]) => {
            let is_expected = identity::are_identical(jvm, current, expected);
            let answer = |truth| if mode == Mode::CompareAndSet { truth } else { current };
            match is_expected {
                Some(true) => (value, answer(Value::truth(true))),
                Some(false) => return Ok(answer(Value::truth(false))),
                None => {
                    jvm.escape([current, value]);
                    let either = jvm.unknown(Reason::Identity);
                    (either, answer(either))
                }
            }
        }
        _ => return Ok(current),
    };
    jvm.store_variable(field, receiver, stored).map(|()| result)
}
