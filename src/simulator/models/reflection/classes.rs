//! The methods of `java.lang.Class`.

use super::*;
use crate::simulator::program::Op;

/// The bit of `ACC_SUPER`, which is no modifier.
const SUPER: Flags = Flags::SYNCHRONIZED;

pub fn on_class(
    jvm: &mut Simulator,
    method: &'static Method,
    class: &'static JvmClass,
    arguments: &[Value],
) -> Modelled {
    let name = method.name;
    if class.is_missing() {
        return jvm.fallible(method);
    } else if name.contains("Annotation") && name != "isAnnotation" {
        let answer = annotations::ask_annotations_of_class(jvm, method, class, arguments);
        return answer.map(Ok).or_else(|| jvm.harmless(method));
    }
    match (name, arguments) {
        ("cast", &[value]) => {
            Some(if value == Value::Null || jvm.heap.is_instance(value, class)? {
                Ok(value)
            } else {
                Err(jvm.throw("ClassCastException"))
            })
        }
        ("asSubclass", &[parent]) => Some(if class.is_subtype_of(jvm.heap.mirrored(parent)?)? {
            Ok(jvm.heap.mirror(class))
        } else {
            Err(jvm.throw("ClassCastException"))
        }),
        ("getEnumConstants" | "getEnumConstantsShared", _) => enum_constants(jvm, class),
        ("newInstance", _) => uses::new_instance(jvm, method, class),
        ("getField" | "getDeclaredField" | "getMethod" | "getDeclaredMethod", _)
        | ("getConstructor" | "getDeclaredConstructor", _) => {
            members::find_member(jvm, method, class, arguments)
        }
        _ if let Some(members) = scans::scan_members(jvm, name, class) => Some(Ok(members)),
        _ => match describe_class(jvm, method, class, arguments) {
            Some(answer) => Some(Ok(answer)),
            None if arguments.is_empty() || name.starts_with("is") => jvm.harmless(method),
            None => jvm.fallible(method),
        },
    }
}

/// `None` if the answer is unknown.
fn describe_class(
    jvm: &mut Simulator,
    method: &'static Method,
    class: &'static JvmClass,
    arguments: &[Value],
) -> Option<Value> {
    // Which class the JDK uses for the result of a factory is its own affair.
    let element = class.element_type();
    let is_hidden = element.role == Role::Jdk && !element.flags.contains(Flags::PUBLIC);
    if is_hidden && jvm.stack.is_called_by_program() && !jvm.follows_hotspot() {
        return None;
    }
    Some(match (method.name, arguments) {
        ("getName", _) => jvm.heap.reflected_name(&class.to_string()),
        ("getSimpleName", _) => jvm.heap.reflected_name(&simple_name(class)),
        ("desiredAssertionStatus", _) => Value::truth(assertion_status(jvm, class)?),
        ("getClassLoader", _) if class.is_program() => {
            jvm.note_effect(Effect::Unknown(Reason::Call(method)));
            loaders::own_loader(&mut jvm.heap)
        }
        ("getModifiers", _) if class.is_program() => {
            let flags = class.nesting().map_or(class.flags, |(_, declared)| declared);
            Value::Int(flags.difference(SUPER).bits() as i32)
        }
        ("isArray", _) => Value::truth(class.component.is_some()),
        ("isPrimitive", _) => {
            Value::truth(class.role == Role::BuiltIn && class.component.is_none())
        }
        ("isInterface", _) => Value::truth(class.is_interface()),
        ("isAnnotation", _) => Value::truth(class.flags.contains(Flags::ANNOTATION)),
        ("isEnum", _) => Value::truth(is_enum(class)),
        ("isInstance", &[value]) => Value::truth(jvm.heap.test_type(value, class)?),
        ("isAssignableFrom", &[other]) => {
            Value::truth(jvm.heap.mirrored(other)?.is_subtype_of(class)?)
        }
        ("getComponentType" | "componentType", _) => mirror_or_null(&mut jvm.heap, class.component),
        ("getSuperclass", _) => {
            mirror_or_null(&mut jvm.heap, class.superclass.filter(|_| !class.is_interface()))
        }
        ("getInterfaces", _) if class.is_program() => mirrors(&mut jvm.heap, &class.interfaces),
        _ => return None,
    })
}

fn mirror_or_null(heap: &mut Heap, class: Option<&'static JvmClass>) -> Value {
    class.map_or(Value::Null, |class| heap.mirror(class))
}

pub fn mirrors(heap: &mut Heap, classes: &[&'static JvmClass]) -> Value {
    let mirrors = classes.iter().map(|class| heap.mirror(class)).collect();
    heap.array_holding("java/lang/Class", mirrors)
}

/// Flags can set it for each class. The JDK's own assertions hold, and change nothing.
fn assertion_status(jvm: &mut Simulator, class: &'static JvmClass) -> Option<bool> {
    if !class.is_program() {
        return (!jvm.stack.is_called_by_program() || jvm.follows_hotspot()).then_some(false);
    }
    let needs_every_run = matches!(jvm.settings.goal, Goal::Safety | Goal::Proof);
    if jvm.environment.has_changed_assertions || needs_every_run && !sets_assertion_flag(jvm) {
        return None;
    }
    jvm.log.asks_assertion_status = true;
    Some(jvm.settings.enables_assertions)
}

/// Whether the running call is the one that a compiler writes for `assert` statements.
fn sets_assertion_flag(jvm: &Simulator) -> bool {
    let Some(Site { method, index }) = jvm.stack.site() else {
        return false;
    };
    // A negation lies between the call and the store.
    let store = method.ops().nth(index + 5).and_then(|(_, op)| match *op {
        Op::PutStatic(field) => jvm.program.field_at(method.owner, field),
        _ => None,
    });
    store.is_some_and(Field::is_assertion_flag)
}

/// It is null for other classes, and for an enum whose `values()` throws since it is too early.
fn enum_constants(jvm: &mut Simulator, class: &'static JvmClass) -> Modelled {
    if !is_enum(class) {
        return Some(Ok(Value::Null));
    }
    let values = class.declared_method("values", &format!("()[{}", class.descriptor()))?;
    Some(jvm.initialize(class, Cause::Reflection).and_then(|()| {
        let first_thrown = jvm.thrown_count();
        jvm.call(values, &[]).or_else(|_| {
            let failed = jvm.take_thrown(first_thrown);
            jvm.merge_all(failed.into_iter().map(|(_, state)| state)).map(|()| Value::Null)
        })
    }))
}
