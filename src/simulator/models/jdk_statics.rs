//! The initializers of the JDK, and what its statics are known to hold.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::Op;

/// A static of the JDK is known if it never changes and its initializer was simulated that far.
pub fn get_library_static(jvm: &mut Simulator, field: &'static Field) -> Value {
    presence::may_lack_member_of(jvm, field.owner);
    if lang::calls_into_internals(&jvm.stack, field.owner) {
        return jvm.unknown(Reason::Static(field));
    }
    if field.owner.name == "java/lang/System" && matches!(field.name, "out" | "err") {
        jvm.note_effect(Effect::Unknown(Reason::Static(field)));
        if !jvm.environment.has_redirected_console {
            let kind = Kind::Console(if field.name == "out" { Stream::Out } else { Stream::Err });
            return jvm.heap.constant_object("java/io/PrintStream", Vec::new(), kind);
        }
    }
    if field.name == "jfrTracing" {
        // The flight recorder's switch in `Throwable`, which changes no result.
        return Value::truth(false);
    }
    let statics = jvm.heap.shared.statics.get(field.owner);
    match statics.and_then(|statics| Some((statics.status, *statics.values.get(field.slot)?))) {
        Some((Status::InProgress, Value::Unset)) => Value::default_of(field.descriptor),
        Some((Status::InProgress, value)) => value,
        Some((_, Value::Unset | Value::Unknown(..))) | None => jvm.unknown(Reason::Static(field)),
        Some((_, value)) if field.flags.is_final() || jvm.heap.is_in_jdk_initializer() => value,
        Some((_, value)) if is_set_once(jvm, field) => value,
        Some(_) => jvm.unknown(Reason::Static(field)),
    }
}

/// Whether only the `<clinit>` of its class assigns a field.
fn is_set_once(jvm: &mut Simulator, field: &'static Field) -> bool {
    let (program, follows_hotspot) = (jvm.program, jvm.follows_hotspot());
    *jvm.shared.models.set_once.entry(field).or_insert_with(|| {
        // Any class of its package may assign one that is not private, though few do.
        if !field.flags.is_private() && (!follows_hotspot || field.flags.contains(Flags::PUBLIC)) {
            return false;
        }
        let nest = reflection::nest_of(program, field.owner);
        let mut methods = nest.iter().flat_map(|class| &class.members().methods);
        !methods.any(|method| {
            let is_own_initializer = method.is_initializer() && method.owner == field.owner;
            !is_own_initializer && assigns(program, method, field)
        })
    })
}

fn assigns(program: &Program, method: &'static Method, field: &'static Field) -> bool {
    method.ops().any(|(_, op)| match *op {
        Op::PutStatic(index) => program.field_at(method.owner, index) == Some(field),
        _ => false,
    })
}
