//! The natives of `Math` and of the boxes.

use super::*;

/// `Math` promises these only to within an ulp or two. `StrictMath` promises the bits.
const INEXACT: [&str; 18] = [
    "acos", "asin", "atan", "atan2", "cbrt", "cos", "cosh", "exp", "expm1", "hypot", "log",
    "log10", "log1p", "pow", "sin", "sinh", "tan", "tanh",
];

/// A power of integers is exact if a `double` can hold it.
fn exact_power(base: f64, exponent: f64) -> Option<f64> {
    let is_whole = base.fract() == 0.0 && base != 0.0 && exponent == f64::from(exponent as u32);
    let power = (base as i64).checked_pow(exponent as u32).filter(|_| is_whole)?;
    (power.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(power as f64)
}

pub fn on_math(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Option<Value> {
    let exact = match (method.name, arguments) {
        ("sqrt", &[Value::Double(bits)]) => Some(f64::from_bits(bits).sqrt()),
        ("pow", &[Value::Double(base), Value::Double(exponent)]) => {
            exact_power(f64::from_bits(base), f64::from_bits(exponent))
        }
        _ => None,
    };
    if let Some(exact) = exact {
        return Some(Value::Double(exact.to_bits()));
    }
    // `java.math` only estimates sizes with them.
    let is_estimate = jvm.stack.caller().is_some_and(|class| class.name.starts_with("java/math/"));
    let may_differ = method.owner.name == "java/lang/Math" && !is_estimate;
    (method.name == "random" || may_differ && INEXACT.contains(&method.name))
        .then(|| jvm.unknown(Reason::Call(method)))
}

pub fn on_box(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    Some(Ok(match (method.name, arguments) {
        ("<init>", &[this, ..]) => {
            identity::note_who_creates(jvm, this);
            return None;
        }
        // Processors differ in the NaN that they compute.
        ("floatToRawIntBits" | "doubleToRawLongBits", &[number]) if number.is_nan() => {
            return jvm.harmless(method);
        }
        ("floatToRawIntBits", &[Value::Float(bits)]) => Value::Int(bits as i32),
        ("intBitsToFloat", &[Value::Int(bits)]) => Value::Float(bits as u32),
        ("doubleToRawLongBits", &[Value::Double(bits)]) => Value::Long(bits as i64),
        ("longBitsToDouble", &[Value::Long(bits)]) => Value::Double(bits as u64),
        ("toString", &[number @ (Value::Float(_) | Value::Double(_))]) => {
            let text = text::decimal_text(jvm, number)?;
            jvm.heap.new_reusable_string(&Vec::from_iter(text.encode_utf16()))
        }
        _ => return None,
    }))
}
