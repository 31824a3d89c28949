//! The implicit `toString`, `hashCode` and `equals` of a record.

use super::*;
use crate::simulator::program::{CallSite, Op};

const HASH_TABLES: [&str; 5] = [
    "java/util/HashMap",
    "java/util/Hashtable",
    "java/util/ImmutableCollections$MapN",
    "java/util/ImmutableCollections$SetN",
    "java/util/concurrent/ConcurrentHashMap",
];

type Components = [(&'static Field, Value)];

/// `None` if the result is unknown.
pub fn record_method(
    jvm: &mut Simulator,
    site: &'static CallSite,
    arguments: &[Value],
) -> Step<Option<Value>> {
    let Some(&this) = arguments.first() else { return Ok(None) };
    let mut components = Vec::new();
    for &field in &site.class.members().layout {
        components.push((field, jvm.get_field(this, field)?));
    }
    if site.name == "toString" {
        jvm.note_library_call(site.bootstrap);
        return record_text(jvm, site.class, &components);
    }
    let other = arguments.get(1).copied();
    // How the hash codes of the components are combined is not specified.
    if other.is_none() && !jvm.follows_hotspot() && !is_hashing_for_table(jvm) {
        return Ok(None);
    }
    let compute = |jvm: &mut Simulator| match other {
        Some(other) => record_equals(jvm, site.class, &components, other),
        None => record_hash(jvm, &components),
    };
    let has_one_order =
        components.len() < 2 || components.iter().all(|c| lang::is_atom(&jvm.heap, c.1));
    if has_one_order || jvm.follows_hotspot() {
        return compute(jvm);
    }
    // Neither is the order in which the components are asked.
    let computed = callbacks::in_any_order(jvm, arguments, Value::Null, |jvm| {
        let initialized = jvm.log.requests.len();
        let result = compute(jvm)?;
        if jvm.log.requests.len() == initialized { Ok(result) } else { Err(UNSUPPORTED) }
    });
    Ok(computed.and_then(|computed| computed.result))
}

/// Whether one of the JDK's tables asked for a hash code. It finds its keys by any.
fn is_hashing_for_table(jvm: &Simulator) -> bool {
    jvm.stack.sites().any(|site| {
        let table = site.method.owner;
        let Some(&Op::Invoke(_, callee)) = site.instruction().map(|each| &each.op) else {
            return false;
        };
        HASH_TABLES.contains(&table.name)
            && jvm.program.method_at(table, callee).is_some_and(|m| m.name == "hashCode")
    })
}

fn record_hash(jvm: &mut Simulator, components: &Components) -> Step<Option<Value>> {
    let mut hash = 0i32;
    for &(field, value) in components {
        let boxed = conversion::adapt(jvm, value, field.descriptor, ANY_OBJECT)?;
        let hash_code = ("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
        let Value::Int(part) = jvm.call_library(hash_code, &[boxed])? else { return Ok(None) };
        hash = hash.wrapping_mul(31).wrapping_add(part);
    }
    Ok(Some(Value::Int(hash)))
}

fn record_text(
    jvm: &mut Simulator,
    class: &'static JvmClass,
    components: &Components,
) -> Step<Option<Value>> {
    let name = reflection::simple_name(class);
    let mut text: Vec<u16> = format!("{name}[").encode_utf16().collect();
    for (position, &(field, value)) in components.iter().enumerate() {
        let Some(part) = lang::convert_to_units(jvm, value, field.descriptor)? else {
            return Ok(None);
        };
        let comma = if position == 0 { "" } else { ", " };
        text.extend(format!("{comma}{}=", field.name).encode_utf16().chain(part));
    }
    text.push(b']'.into());
    Ok(Some(jvm.heap.new_reusable_string(&text)))
}

/// It goes on past a difference, since the JVM may compare the later components first.
fn record_equals(
    jvm: &mut Simulator,
    class: &'static JvmClass,
    components: &Components,
    other: Value,
) -> Step<Option<Value>> {
    if jvm.heap.is_instance(other, class) != Some(true) {
        return Ok(jvm.heap.is_instance(other, class).map(Value::truth));
    }
    let mut are_equal = true;
    for &(field, value) in components {
        let theirs = jvm.get_field(other, field)?;
        let pair = [
            conversion::adapt(jvm, value, field.descriptor, ANY_OBJECT)?,
            conversion::adapt(jvm, theirs, field.descriptor, ANY_OBJECT)?,
        ];
        let equals = ("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        let Value::Int(result) = jvm.call_library(equals, &pair)? else { return Ok(None) };
        are_equal &= result != 0;
    }
    Ok(Some(Value::truth(are_equal)))
}
