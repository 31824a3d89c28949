//! The conversions that lambdas, reflection and method handles apply between two descriptors.

use super::*;
use clinit_grammar::ast::Primitive;

/// A primitive type and its box.
struct Wrapper {
    descriptor: &'static str,
    class: &'static str,
    /// The type that the JVM computes it in.
    computed_as: Primitive,
    /// The descriptors that it is or widens to (JLS 5.1.2).
    widens_to: &'static str,
}

const fn wrapper(
    descriptor: &'static str,
    class: &'static str,
    computed_as: Primitive,
    widens_to: &'static str,
) -> Wrapper {
    Wrapper { descriptor, class, computed_as, widens_to }
}

static WRAPPERS: [Wrapper; 8] = [
    wrapper("Z", "java/lang/Boolean", Primitive::Int, "Z"),
    wrapper("B", "java/lang/Byte", Primitive::Int, "BSIJFD"),
    wrapper("S", "java/lang/Short", Primitive::Int, "SIJFD"),
    wrapper("C", "java/lang/Character", Primitive::Int, "CIJFD"),
    wrapper("I", "java/lang/Integer", Primitive::Int, "IJFD"),
    wrapper("J", "java/lang/Long", Primitive::Long, "JFD"),
    wrapper("F", "java/lang/Float", Primitive::Float, "FD"),
    wrapper("D", "java/lang/Double", Primitive::Double, "D"),
];

fn of_primitive(descriptor: &str) -> Option<&'static Wrapper> {
    WRAPPERS.iter().find(|wrapper| wrapper.descriptor == descriptor)
}

fn of_box(class: &JvmClass) -> Option<&'static Wrapper> {
    WRAPPERS.iter().find(|wrapper| wrapper.class == class.name)
}

pub(super) fn is_box(class: &JvmClass) -> bool {
    of_box(class).is_some()
}

pub(super) fn is_primitive(descriptor: &str) -> bool {
    descriptor.len() == 1
}

/// Whether a reference can be passed for a type, unboxed and widened if need be.
pub fn fits(heap: &Heap, reference: Value, descriptor: &str) -> Option<bool> {
    if reference == Value::Null || descriptor == ANY_OBJECT {
        Some(!is_primitive(descriptor))
    } else if is_primitive(descriptor) {
        let wrapper = of_box(heap.class_of(reference)?);
        Some(wrapper.is_some_and(|wrapper| wrapper.widens_to.contains(descriptor)))
    } else {
        heap.is_instance(reference, heap.program.described(descriptor))
    }
}

/// Whether `MethodHandle.asType` is sure to accept a conversion.
pub fn is_convertible(program: &Program, from: &str, to: &str) -> bool {
    let is_below = |wrapper: &Wrapper, other| {
        program.class(wrapper.class).is_subtype_of(program.described(other)) == Some(true)
    };
    match (of_primitive(from), of_primitive(to)) {
        _ if from == "V" || to == "V" => true,
        (Some(source), Some(_)) => source.widens_to.contains(to),
        (Some(source), None) => is_below(source, to),
        (None, Some(target)) => match of_box(program.described(from)) {
            Some(source) => source.widens_to.contains(to),
            None => is_below(target, from),
        },
        (None, None) => true,
    }
}

/// Casts, boxes, unboxes or widens, and throws if the value does not fit.
pub fn adapt(jvm: &mut Simulator, value: Value, from: &str, to: &str) -> Step<Value> {
    if from == to || to == "V" {
        return Ok(value);
    } else if from == "V" {
        return Ok(Value::default_of(to));
    }
    if !is_primitive(from) {
        match fits(&jvm.heap, value, to) {
            Some(true) => {}
            Some(false) if value == Value::Null => {
                return Err(jvm.throw("NullPointerException"));
            }
            Some(false) => return Err(jvm.throw("ClassCastException")),
            None => jvm.may_throw(Value::first_reason(&[value])),
        }
    }
    let (number, target) = match (of_primitive(from), of_primitive(to)) {
        _ if value.is_unknown() => return Ok(value),
        (None, None) => return Ok(value),
        (Some(Wrapper { class, .. }), None) => {
            let descriptor = format!("({from})L{class};");
            return jvm.call_library((class, "valueOf", &descriptor), &[value]);
        }
        (None, Some(target)) => (jvm.heap.peek(value, "value").ok_or(UNSUPPORTED)?, target),
        (Some(_), Some(target)) => (value, target),
    };
    let widened = number.number().and_then(|number| number.cast(target.computed_as));
    Ok(widened.and_then(Value::from_number).unwrap_or(number))
}

/// Reflection does not say whether it takes a box from `valueOf`, and some JDKs do not.
pub fn box_for_reflection(jvm: &mut Simulator, value: Value, descriptor: &str) -> Step<Value> {
    let boxed = adapt(jvm, value, descriptor, ANY_OBJECT)?;
    Ok(if is_primitive(descriptor) { jvm.heap.with_open_identity(boxed) } else { boxed })
}
