//! String conversion of values (JLS 5.1.11).

use super::*;

/// String conversion (JLS 5.1.11) of a value of this type; `None` if the result is unknown.
pub fn convert_to_units(
    jvm: &mut Simulator,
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
            match jvm.call_library(to_string, &[value])? {
                Value::Null => "null".to_owned(),
                string => return Ok(jvm.heap.string_units(string)),
            }
        }
        Value::Float(_) | Value::Double(_) => decimal_text(jvm, value).ok_or(UNSUPPORTED)?,
        _ => value.typed(descriptor).map_or("null".to_owned(), |number| number.to_string()),
    };
    Ok(Some(text.encode_utf16().collect()))
}

/// What `Double.toString` or `Float.toString` gives.
pub fn decimal_text(jvm: &mut Simulator, number: Value) -> Option<String> {
    let double = jvm.program.class("java/lang/Double");
    jvm.note_library_call(double.declared_method("toString", "(D)Ljava/lang/String;")?);
    Some(number.number()?.to_string())
}

/// As `Arrays.deepToString` converts an element. `open` has the arrays around it.
pub fn deep_units(
    jvm: &mut Simulator,
    value: Value,
    descriptor: &str,
    open: &mut Vec<Value>,
) -> Step<Option<Vec<u16>>> {
    let Some(array) = jvm.heap.object(value).filter(|array| array.class.component.is_some()) else {
        return convert_to_units(jvm, value, descriptor);
    };
    let (component, length) = (&array.class.name[1..], array.slots.len());
    jvm.budget.spend(length as u64);
    if open.contains(&value) {
        return Ok(Some("[...]".encode_utf16().collect()));
    } else if open.len() > DEEPEST_CALL || jvm.budget.is_used_up() {
        return Ok(None);
    }
    open.push(value);
    let mut units = vec![b'['.into()];
    for slot in 0..length {
        let element = jvm.read(value, slot, false);
        let Some(part) = deep_units(jvm, element, component, open)? else { return Ok(None) };
        units.extend(if slot == 0 { "" } else { ", " }.encode_utf16().chain(part));
    }
    units.push(b']'.into());
    open.pop();
    Ok(Some(units))
}
