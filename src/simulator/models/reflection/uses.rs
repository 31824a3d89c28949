//! Reads and writes fields and calls methods through reflection, with the checks that it makes.

use super::*;
use crate::simulator::program::Dispatch;

const ILLEGAL_ACCESS: &str = "IllegalAccessException";
const ILLEGAL_ARGUMENT: &str = "IllegalArgumentException";

/// One use of a member.
#[derive(Clone, Copy)]
struct Use {
    /// The method of reflection that makes it.
    by: &'static Method,
    member: Member,
}

/// Throws if a check fails. JVMs differ in whether they initialize the class before it.
fn require(jvm: &mut Simulator, of: Use, holds: Option<bool>, exception: &str) -> Step<()> {
    match holds {
        Some(true) => {}
        Some(false) => {
            if !jvm.follows_hotspot() {
                jvm.perhaps_initialize(of.member.owner());
            }
            return Err(jvm.throw(exception));
        }
        None => drop(jvm.fallible(of.by)),
    }
    Ok(())
}

pub fn use_member(
    jvm: &mut Simulator,
    by: &'static Method,
    reflected: Value,
    member: Member,
    arguments: &[Value],
) -> Modelled {
    let (receiver, given) = match arguments {
        [given] if member.is_constructor() => (Value::Null, Some(*given)),
        [receiver, given @ ..] => (*receiver, given.first().copied()),
        [] => return None,
    };
    let values = match (member, given) {
        (Member::Method(_), Some(Value::Null)) | (_, None) => Vec::new(),
        (Member::Method(_), Some(array)) => jvm.read_elements(array)?,
        (Member::Field(_), Some(value)) => vec![value],
    };
    // The JDK's internals are not laid out here as they are on a JVM.
    if !member.owner().is_program() && has_access(None, member.owner(), member) != Some(true) {
        jvm.escape(arguments.iter().copied());
        jvm.meet_unknown_code();
        return Some(Ok(jvm.doubt(Reason::Call(by))));
    }
    let (this, caller) = (Use { by, member }, jvm.stack.caller());
    let is_accessible = access::is_accessible(jvm, reflected, member, caller);
    Some(check_receiver(jvm, this, receiver, is_accessible).and_then(|()| {
        match (member, &values[..]) {
            (Member::Field(field), []) => get_reflected(jvm, this, field, receiver),
            (Member::Field(field), _) => {
                set_reflected(jvm, this, field, reflected, receiver, values[0])
            }
            (Member::Method(method), _) => invoke_reflected(jvm, this, method, receiver, &values),
        }
    }))
}

fn check_receiver(
    jvm: &mut Simulator,
    of: Use,
    receiver: Value,
    is_accessible: Option<bool>,
) -> Step<()> {
    if !of.member.has_receiver() {
        return require(jvm, of, is_accessible, ILLEGAL_ACCESS);
    }
    if is_accessible != Some(true) {
        jvm.dereference(receiver)?;
    }
    require(jvm, of, is_accessible, ILLEGAL_ACCESS)?;
    require(jvm, of, Some(receiver != Value::Null), "NullPointerException")?;
    require(jvm, of, jvm.heap.is_instance(receiver, of.member.owner()), ILLEGAL_ARGUMENT)
}

fn get_reflected(
    jvm: &mut Simulator,
    of: Use,
    field: &'static Field,
    receiver: Value,
) -> Step<Value> {
    let (stored, wanted) = (field.descriptor, of.by.result);
    let fits = wanted == ANY_OBJECT
        || is_primitive(stored) && conversion::is_convertible(jvm.program, stored, wanted);
    require(jvm, of, Some(fits), ILLEGAL_ARGUMENT)?;
    let value = jvm.load_variable(field, receiver)?;
    if wanted == ANY_OBJECT {
        return conversion::box_for_reflection(jvm, value, stored);
    }
    conversion::adapt(jvm, value, stored, wanted)
}

fn set_reflected(
    jvm: &mut Simulator,
    of: Use,
    field: &'static Field,
    reflected: Value,
    receiver: Value,
    value: Value,
) -> Step<Value> {
    if field.flags.is_final() {
        let is_in_record = field.owner.superclass.is_some_and(|s| s.name == "java/lang/Record");
        let is_fixed = field.flags.is_static() || is_in_record;
        // Newer JVMs let a flag forbid even what `setAccessible` allows.
        let is_forbidden = is_fixed || jvm.read(reflected, 0, false) == Value::truth(false);
        require(jvm, of, is_forbidden.then_some(false), ILLEGAL_ACCESS)?;
    }
    let (given, stored) = (of.by.parameters.last().unwrap_or(&ANY_OBJECT), field.descriptor);
    let fits = if is_primitive(given) {
        Some(is_primitive(stored) && conversion::is_convertible(jvm.program, given, stored))
    } else {
        conversion::fits(&jvm.heap, value, stored)
    };
    require(jvm, of, fits, ILLEGAL_ARGUMENT)?;
    let value = conversion::adapt(jvm, value, given, stored)?;
    jvm.store_variable(field, receiver, value).map(|()| Value::Unset)
}

fn check_instantiation(jvm: &mut Simulator, of: Use) -> Step<()> {
    let flags = of.member.owner().flags;
    require(jvm, of, Some(!flags.contains(Flags::ENUM)), ILLEGAL_ARGUMENT)?;
    require(jvm, of, Some(!flags.is_abstract()), "InstantiationException")
}

fn invoke_reflected(
    jvm: &mut Simulator,
    of: Use,
    method: &'static Method,
    receiver: Value,
    boxed: &[Value],
) -> Step<Value> {
    if of.member.is_constructor() {
        check_instantiation(jvm, of)?;
    }
    require(jvm, of, Some(boxed.len() == method.parameters.len()), ILLEGAL_ARGUMENT)?;
    let mut values = Vec::from_iter(of.member.has_receiver().then_some(receiver));
    for (&value, descriptor) in boxed.iter().zip(&method.parameters) {
        require(jvm, of, conversion::fits(&jvm.heap, value, descriptor), ILLEGAL_ARGUMENT)?;
        values.push(conversion::adapt(jvm, value, ANY_OBJECT, descriptor)?);
    }
    if of.member.has_receiver() {
        // An object has not initialized those of its interfaces that have no code.
        if !method.owner.has_instance_method_body() && !jvm.follows_hotspot() {
            jvm.perhaps_initialize(method.owner);
        }
    } else {
        jvm.initialize(method.owner, Cause::Reflection)?;
    }
    let first_thrown = jvm.thrown_count();
    let result = jvm.call_member(Dispatch::Virtual, method, &values);
    let wrapper = "java/lang/reflect/InvocationTargetException";
    jvm.wrap_exceptions(first_thrown, wrapper, |_, _| Some(true));
    match method.result {
        _ if of.member.is_constructor() => result,
        "V" => result.map(|_| Value::Null),
        descriptor => conversion::box_for_reflection(jvm, result?, descriptor),
    }
}

/// `Class.newInstance`, which wraps no exception.
pub fn new_instance(
    jvm: &mut Simulator,
    by: &'static Method,
    class: &'static JvmClass,
) -> Modelled {
    let constructor = class.declared_method("<init>", "()V")?;
    let this = Use { by, member: Member::Method(constructor) };
    let is_accessible = has_access(jvm.stack.caller(), class, this.member);
    let checked = require(jvm, this, is_accessible, ILLEGAL_ACCESS);
    let checked = checked.and_then(|()| check_instantiation(jvm, this));
    Some(checked.and_then(|()| jvm.call_member(Dispatch::Special, constructor, &[])))
}
