//! `Class`, and the members that it hands out.

mod access;
mod annotations;
mod classes;
mod loaders;
mod members;
mod scans;
mod services;
mod uses;

pub use access::is_accessible;
pub(super) use access::{has_access, nest_of};
pub use classes::on_class;
pub use loaders::on_loader;
pub use members::on_member;
pub use services::{load_services, on_provider, on_service_iterator, on_services};

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::Role;

/// Whether a method, given an unknown class or member, can initialize or run any of the program.
pub fn runs_any_code(method: &Method) -> bool {
    match method.owner.name {
        "java/lang/Class" => matches!(method.name, "forName" | "newInstance"),
        "java/lang/reflect/Method" => method.name == "invoke",
        "java/lang/reflect/Constructor" => method.name == "newInstance",
        "java/lang/reflect/Field" => is_field_access(method),
        "java/lang/invoke/MethodHandle" => method.name.starts_with("invoke"),
        "java/lang/invoke/MethodHandles$Lookup" => {
            matches!(
                method.name,
                "findStaticVarHandle" | "unreflectVarHandle" | "ensureInitialized"
            )
        }
        "java/io/ObjectInputStream" => method.name == "readObject",
        "java/util/ServiceLoader" => method.name.starts_with("load"),
        _ => false,
    }
}

fn is_field_access(method: &Method) -> bool {
    (method.name.starts_with("get") || method.name.starts_with("set"))
        && method.parameters.first() == Some(&ANY_OBJECT)
}

/// As `Class.getSimpleName` gives it.
pub(super) fn simple_name(class: &JvmClass) -> String {
    match (class.component, class.nesting()) {
        (Some(component), _) => simple_name(component) + "[]",
        (None, Some((name, _))) => name.to_owned(),
        (None, None) => class.simple_name(),
    }
}

fn is_enum(class: &JvmClass) -> bool {
    class.flags.contains(Flags::ENUM)
        && class.superclass.is_some_and(|parent| parent.name == "java/lang/Enum")
}

/// The methods that have no class and no member as their receiver.
pub fn on_reflection(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Modelled {
    match (method.name, arguments) {
        ("hashCode", _) => Some(Ok(jvm.unknown(Reason::IdentityHash))),
        _ if !method.flags.is_static() => None,
        ("getPrimitiveClass", &[name]) => {
            Some(Ok(jvm.heap.mirror(jvm.program.class(&jvm.heap.string(name)?))))
        }
        ("forName", _) => loaders::for_name(jvm, method, arguments),
        ("valueOf", &[class, name]) => {
            enum_constant(jvm, jvm.heap.mirrored(class)?, &jvm.heap.string(name)?)
        }
        ("newInstance", &[component, length]) if method.parameters.ends_with(&["I"]) => {
            let component = jvm.heap.mirrored(component).filter(|class| class.name != "void")?;
            let dimensions = component.name.bytes().take_while(|&byte| byte == b'[').count();
            (dimensions < u8::MAX.into())
                .then(|| jvm.new_array(jvm.program.array_of(component), &[length]))
        }
        ("getLength", &[array]) => jvm.heap.class_of(array)?.component.map(|_| jvm.length(array)),
        ("setAccessible", &[members, flag]) => {
            for member in jvm.read_elements(members)? {
                access::set_accessible(jvm, method, member, flag)?;
            }
            Some(Ok(Value::Unset))
        }
        _ => None,
    }
}

/// `Enum.valueOf`, which goes by the names in the constants and not by those of their fields.
fn enum_constant(jvm: &mut Simulator, class: &'static JvmClass, name: &str) -> Modelled {
    if !is_enum(class) {
        return None;
    } else if let Err(stop) = jvm.initialize(class, Cause::Reflection) {
        return Some(Err(stop));
    }
    let statics = &class.members().statics;
    let constants = statics.iter().filter(|field| field.flags.contains(Flags::ENUM));
    let named = constants.clone().find(|field| field.name == name);
    let has_name = |jvm: &mut Simulator, field: &'static Field| {
        let constant = jvm.get_static(field);
        let name = jvm.heap.peek(constant, "name").and_then(|name| jvm.heap.string(name));
        (name.as_deref() == Some(field.name)).then_some(constant)
    };
    let is_unassigned = |field| class.is_program() && !jvm.heap.stored(field).is_assigned();
    // It finds none until `values()` has them all.
    if constants.clone().next_back().is_some_and(is_unassigned) {
        if let Some(field) = named {
            jvm.get_static(field);
        }
    } else if let Some(field) = named {
        return has_name(jvm, field).map(Ok);
    } else if class.role == Role::Jdk && !jvm.follows_hotspot() {
        return Some(Ok(jvm.doubt(Reason::Presence(class))));
    } else {
        constants.into_iter().try_for_each(|field| has_name(jvm, field).map(drop))?;
    }
    Some(Err(jvm.throw("IllegalArgumentException")))
}
