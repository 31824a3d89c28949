//! Calls and adapts method handles.

use super::*;
use crate::base::flags::Flags;

const WRONG_TYPE: &str = "invoke/WrongMethodTypeException";
/// A longer chain of adapters is not followed.
const MOST_ADAPTERS: usize = 32;
/// The bit of `ACC_VARARGS`.
const VARARGS: Flags = Flags::TRANSIENT;

pub fn on_handle(
    jvm: &mut Simulator,
    method: &'static Method,
    this: Value,
    arguments: &[Value],
) -> Modelled {
    let own = type_of_handle(&jvm.heap, this)?;
    match (method.name, arguments) {
        ("invokeExact", _) if is_polymorphic(method) && Signature::of(method) != own => {
            Some(Err(jvm.throw(WRONG_TYPE)))
        }
        ("invoke" | "invokeExact", _) if is_polymorphic(method) => {
            invoke_as(jvm, this, &Signature::of(method), arguments)
        }
        ("invokeWithArguments", &[array]) => {
            let values = if array == Value::Null { Vec::new() } else { jvm.read_elements(array)? };
            let generic = Signature::new(&vec![ANY_OBJECT; values.len()], ANY_OBJECT);
            invoke_as(jvm, this, &generic, &values)
        }
        ("type", []) => jvm.heap.object(this)?.slots.first().copied().map(Ok),
        ("asType", &[method_type]) => {
            let wanted = signature(&jvm.heap, method_type)?;
            if !can_adapt(&jvm.heap, this, &wanted)? {
                return Some(Err(jvm.throw(WRONG_TYPE)));
            }
            let is_own = wanted == own;
            if is_own {
                Some(Ok(this))
            } else {
                forward(&mut jvm.heap, this, &wanted, 0, &[]).map(Ok)
            }
        }
        ("bindTo", _) if !is_primitive(own.parameters.first()?) => {
            insert_arguments(jvm, this, 0, arguments)
        }
        _ => None,
    }
}

fn type_of_handle(heap: &Heap, handle: Value) -> Option<Signature> {
    let handle = heap.object(handle).filter(|each| matches!(each.kind, Kind::Handle(_)))?;
    signature(heap, *handle.slots.first()?)
}

/// Whether `asType` accepts a type. `None` where it may collect arguments into an array.
fn can_adapt(heap: &Heap, handle: Value, wanted: &Signature) -> Option<bool> {
    let own = type_of_handle(heap, handle)?;
    let has_same_count = own.parameters.len() == wanted.parameters.len();
    if let Kind::Handle(Handle::Invokes(_, method)) = heap.kind_of(handle)?
        && method.flags.contains(VARARGS)
        && !(has_same_count && own.parameters.last() == wanted.parameters.last())
    {
        return None;
    } else if !has_same_count {
        return Some(false);
    }
    let mut pairs =
        wanted.parameters.iter().zip(&own.parameters).chain([(&own.result, &wanted.result)]);
    pairs.all(|(from, to)| conversion::is_convertible(heap.program, from, to)).then_some(true)
}

pub fn insert_arguments(
    jvm: &mut Simulator,
    handle: Value,
    position: u8,
    given: &[Value],
) -> Modelled {
    let mut signature = type_of_handle(&jvm.heap, handle)?;
    let replaced = usize::from(position)..usize::from(position) + given.len();
    let types = signature.parameters.get(replaced.clone())?;
    let mut values = Vec::new();
    for (&value, descriptor) in given.iter().zip(types) {
        match conversion::adapt(jvm, value, ANY_OBJECT, descriptor) {
            Ok(value) => values.push(value),
            stopped => return Some(stopped),
        }
    }
    signature.parameters.drain(replaced);
    forward(&mut jvm.heap, handle, &signature, position, &values).map(Ok)
}

pub fn forward(
    heap: &mut Heap,
    target: Value,
    signature: &Signature,
    position: u8,
    inserted: &[Value],
) -> Option<Value> {
    let next = |&handle: &Value| heap.object(handle)?.slots.get(1).copied();
    let is_short = std::iter::successors(Some(target), next).nth(MOST_ADAPTERS).is_none();
    let held = [&[target], inserted].concat();
    is_short.then(|| new_handle(heap, Handle::Forwards(position), signature, &held))
}

/// `invoke`, at a call site of the type `given`.
fn invoke_as(
    jvm: &mut Simulator,
    handle: Value,
    given: &Signature,
    arguments: &[Value],
) -> Modelled {
    if !can_adapt(&jvm.heap, handle, given)? {
        return Some(Err(jvm.throw(WRONG_TYPE)));
    }
    Some(run_handle(jvm, handle, given, arguments))
}

fn run_handle(
    jvm: &mut Simulator,
    handle: Value,
    given: &Signature,
    arguments: &[Value],
) -> Step<Value> {
    let own = type_of_handle(&jvm.heap, handle).ok_or(UNSUPPORTED)?;
    let mut values = Vec::new();
    for ((&value, from), to) in arguments.iter().zip(&given.parameters).zip(&own.parameters) {
        values.push(conversion::adapt(jvm, value, from, to)?);
    }
    let Object { kind, slots, .. } = jvm.heap.object(handle).ok_or(UNSUPPORTED)?.clone();
    let (first, last) = (values.first().copied(), values.last().copied());
    let (first, last) = (first.unwrap_or(Value::Null), last.unwrap_or(Value::Null));
    let result = match (kind, &slots[..]) {
        (Kind::Handle(Handle::Invokes(dispatch, method)), _) => {
            jvm.call_member(dispatch, method, &values)?
        }
        (Kind::Handle(Handle::Gets(field)), _) => jvm.load_variable(field, first)?,
        (Kind::Handle(Handle::Sets(field)), _) => {
            jvm.store_variable(field, first, last).map(|()| Value::Unset)?
        }
        (Kind::Handle(Handle::Forwards(position)), [_, target, inserted @ ..]) => {
            let at = usize::from(position);
            values.splice(at..at, inserted.iter().copied());
            // A handle that inserts arguments converts nothing.
            let outer = if inserted.is_empty() {
                Some(own.clone())
            } else {
                type_of_handle(&jvm.heap, *target)
            };
            run_handle(jvm, *target, &outer.ok_or(UNSUPPORTED)?, &values)?
        }
        _ => return Err(UNSUPPORTED),
    };
    conversion::adapt(jvm, result, &own.result, &given.result)
}
