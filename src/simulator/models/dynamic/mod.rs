//! Constants, and the `invokedynamic` sites that javac writes.

mod lambdas;
mod records;

pub use lambdas::call_lambda;

use super::*;
use crate::simulator::program::CallSite;
use ristretto_classfile::Constant as PoolEntry;

const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;

pub fn invoke_dynamic(
    jvm: &mut Simulator,
    site: &'static CallSite,
    arguments: &[Value],
) -> Step<Value> {
    jvm.log.links_call_site |= site.class.is_program();
    let result = match (site.bootstrap.owner.name, site.bootstrap.name) {
        ("java/lang/invoke/LambdaMetafactory", _) => {
            return lambdas::new_lambda(jvm, site, arguments);
        }
        ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
            return concatenate(jvm, site, arguments);
        }
        ("java/lang/runtime/SwitchBootstraps", _) => select_case(jvm, site, arguments),
        ("java/lang/runtime/ObjectMethods", _) => records::record_method(jvm, site, arguments)?,
        _ => None,
    };
    Ok(result
        .unwrap_or_else(|| jvm.give_up(site.bootstrap, arguments, Value::first_reason(arguments))))
}

pub fn load_constant(jvm: &mut Simulator, class: &'static JvmClass, index: u16) -> Value {
    let Some(file) = &class.file else { return Value::UNSUPPORTED };
    let constant = match file.pool.get(index) {
        Some(&PoolEntry::Integer(value)) => Some(Value::Int(value)),
        Some(&PoolEntry::Long(value)) => Some(Value::Long(value)),
        Some(&PoolEntry::Float(value)) => Some(Value::Float(value.to_bits())),
        Some(&PoolEntry::Double(value)) => Some(Value::Double(value.to_bits())),
        Some(PoolEntry::String(_)) => string_literal(jvm, class, index),
        Some(PoolEntry::MethodType(_)) => {
            handles::method_type_constant(&mut jvm.heap, class, index)
        }
        Some(PoolEntry::MethodHandle { .. }) => {
            handles::handle_constant(&mut jvm.heap, class, index)
        }
        Some(PoolEntry::Dynamic { .. }) => (jvm.program.call_site_at(class, index))
            .map(|site| jvm.give_up(site.bootstrap, &[], &Reason::Unsupported)),
        _ => jvm.program.class_at(class, index).map(|named| class_literal(jvm, named)),
    };
    constant.unwrap_or_else(|| jvm.unknown(Reason::Unsupported))
}

fn string_literal(jvm: &mut Simulator, class: &'static JvmClass, index: u16) -> Option<Value> {
    if let Some(&literal) = jvm.shared.models.literals.get(&(class, index)) {
        return Some(literal);
    }
    let text = class.file.as_ref()?.pool.try_get_string(index).ok()?;
    let literal = jvm.heap.intern(text.to_utf16().ok()?);
    jvm.shared.models.literals.insert((class, index), literal);
    Some(literal)
}

fn class_literal(jvm: &mut Simulator, class: &'static JvmClass) -> Value {
    jvm.note(class, Incident::Passive(PassiveUse::ClassLiteral));
    presence::may_lack_class(jvm, class);
    jvm.heap.mirror(class)
}

fn concatenate(jvm: &mut Simulator, site: &'static CallSite, arguments: &[Value]) -> Step<Value> {
    let constants = site.arguments.iter().map(|&index| load_constant(jvm, site.class, index));
    let mut constants = constants.collect::<Vec<_>>().into_iter();
    let recipe = constants.next().and_then(|recipe| jvm.heap.string_units(recipe));
    let is_bare = recipe.as_deref() == Some(&[ARGUMENT_TAG]);
    let mut operands = arguments.iter().copied().zip(site.parameters.iter().copied());
    let mut text = Some(Vec::new());
    for unit in recipe.ok_or(UNSUPPORTED)? {
        let (value, descriptor) = match unit {
            ARGUMENT_TAG => operands.next().ok_or(UNSUPPORTED)?,
            CONSTANT_TAG => (constants.next().ok_or(UNSUPPORTED)?, ANY_OBJECT),
            _ => (Value::Int(unit.into()), "C"),
        };
        match (lang::convert_to_units(jvm, value, descriptor)?, &mut text) {
            (Some(part), Some(text)) => text.extend(part),
            _ => text = None,
        }
    }
    let Some(text) = text else { return Ok(Value::unknown(Value::first_reason(arguments))) };
    jvm.reserve(text.len())?;
    jvm.budget.spend(text.len() as u64 / 4);
    // The JLS asks for a new string, but for `"" + number` the JDK calls `String.valueOf`.
    Ok(match site.parameters[..] {
        ["Z"] if is_bare => jvm.heap.reused_string(text),
        [only] if is_bare && is_primitive(only) => jvm.heap.new_reusable_string(&text),
        _ => jvm.heap.new_string(&text),
    })
}

/// The index of the first label from `restart` on that matches, as `SwitchBootstraps` gives it.
fn select_case(jvm: &mut Simulator, site: &'static CallSite, arguments: &[Value]) -> Option<Value> {
    let &[selector, Value::Int(restart)] = arguments else { return None };
    if selector == Value::Null {
        return Some(Value::Int(-1));
    }
    let class = jvm.heap.class_of(selector)?;
    let pool = site.class.file.as_ref()?.pool;
    for (position, &index) in site.arguments.iter().enumerate().skip(restart as usize) {
        let matches = if let Some(label) = jvm.program.class_at(site.class, index) {
            jvm.note(label, Incident::Passive(PassiveUse::TypeTest));
            jvm.heap.is_instance(selector, label)?
        } else if let Some(label) = jvm.program.call_site_at(site.class, index) {
            let (enum_class, name) = label.enum_constant(jvm.program)?;
            class.superclasses().any(|each| each.to_string() == enum_class)
                && jvm.heap.string(jvm.heap.peek(selector, "name")?)? == name
        } else if let Ok(&number) = pool.try_get_integer(index) {
            class.name != "java/lang/String" && jvm.heap.peek(selector, "value")?.int()? == number
        } else {
            let is_enum = site.bootstrap.name == "enumSwitch";
            let text = if is_enum { jvm.heap.peek(selector, "name")? } else { selector };
            jvm.heap.string_units(text)? == pool.try_get_string(index).ok()?.to_utf16().ok()?
        };
        if matches {
            return Some(Value::Int(position as i32));
        }
    }
    Some(Value::Int(site.arguments.len() as i32))
}
