//! The JDK's internal packages. What they tell of the JVM is made up, in a way that no result of
//! the public API shows.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::models::library::LANG_ACCESS;

const SHARED_SECRETS: &str = "jdk/internal/access/SharedSecrets";
/// `java.locale.useOldISOCodes` chooses between the two codes of each of these languages.
const RENAMED_LANGUAGES: [&str; 6] = ["he", "iw", "id", "in", "ji", "yi"];

/// Whether the program itself asks for offsets, the byte order or the like.
pub fn calls_into_internals(stack: &CallStack, owner: &JvmClass) -> bool {
    owner.name.starts_with("jdk/internal/misc/") && stack.is_called_by_program()
}

pub fn on_internals(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Option<Value> {
    match (method.owner.name, method.name) {
        ("jdk/internal/misc/Unsafe", _) => on_unsafe(jvm, method, arguments),
        ("jdk/internal/util/ArraysSupport", "mismatch") => mismatch(jvm, arguments),
        ("jdk/internal/util/StaticProperty", "javaLocaleUseOldISOCodes") => {
            Some(jvm.heap.intern_text(""))
        }
        ("sun/util/locale/BaseLocale", "convertOldISOCodes") if !jvm.follows_hotspot() => {
            let language = jvm.heap.string(*arguments.first()?)?;
            RENAMED_LANGUAGES.contains(&&*language).then(|| jvm.unknown(Reason::Call(method)))
        }
        // The size of the cache shows only in `==`, which does not rely on it.
        ("jdk/internal/misc/VM", "getSavedProperty") => {
            let is_cache = jvm.stack.caller()?.name == "java/lang/Integer$IntegerCache";
            (is_cache || jvm.follows_hotspot()).then_some(Value::Null)
        }
        ("jdk/internal/misc/CDS", _) => Some(Value::default_of(method.result)),
        (SHARED_SECRETS, "getJavaLangAccess") => {
            secrets(&mut jvm.heap, "java/lang/System", LANG_ACCESS)
        }
        (SHARED_SECRETS, "getJavaUtilCollectionAccess") => {
            let interface = "jdk/internal/access/JavaUtilCollectionAccess";
            secrets(&mut jvm.heap, "java/util/ImmutableCollections", interface)
        }
        _ => None,
    }
}

/// An offset is a slot's number, so every array has base 0 and scale 1.
fn on_unsafe(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Option<Value> {
    if !method.flags.contains(Flags::NATIVE) {
        return None;
    }
    let is_access = ["get", "put", "compareAnd"].iter().any(|verb| method.name.starts_with(verb));
    let (object, offset) = match (method.name, arguments) {
        ("registerNatives" | "fullFence" | "loadFence" | "storeFence", _) => {
            return Some(Value::Unset);
        }
        ("arrayBaseOffset0", _) => return Some(Value::default_of(method.result)),
        ("arrayIndexScale0", _) => return Some(Value::Int(1)),
        ("objectFieldOffset1", &[_, class, name]) => {
            let field = jvm.heap.mirrored(class)?.find_field(&jvm.heap.string(name)?)?;
            return Some(Value::Long(field.slot as i64));
        }
        (_, &[_, object, Value::Long(offset), ..]) if is_access => (object, offset as usize),
        _ => return None,
    };
    let class = jvm.heap.class_of(object)?;
    let stored = match class.component {
        Some(_) => &class.name[1..],
        None => class.members().layout.get(offset)?.descriptor,
    };
    let accessed = method.parameters.get(2).unwrap_or(&method.result);
    if stored != *accessed && (stored.len() == 1 || accessed.len() == 1) {
        return None;
    }
    let current = Some(jvm.read(object, offset, false)).filter(|value| !value.is_unknown())?;
    match arguments[3..] {
        [] => Some(current),
        [value] => {
            jvm.write(object, offset, value);
            Some(Value::Unset)
        }
        [expected, value] => {
            let is_expected = identity::are_identical(jvm, current, expected)?;
            if is_expected {
                jvm.write(object, offset, value);
            }
            Some(if method.result == "Z" { Value::truth(is_expected) } else { current })
        }
        _ => None,
    }
}

/// An instance of the anonymous class through which one package of the JDK serves the others.
fn secrets(heap: &mut Heap, host: &str, interface: &str) -> Option<Value> {
    let names = ["1", "2", "Access$1"].into_iter();
    let mut anonymous = names.map(|name| heap.program.probe(&format!("{host}${name}")));
    let class =
        anonymous.find(|class| class.interfaces.iter().any(|each| each.name == interface))?;
    Some(heap.blank(class, Kind::Plain))
}

fn mismatch(jvm: &mut Simulator, arguments: &[Value]) -> Option<Value> {
    let (left, from, right, other_from, count) = match *arguments {
        [left, right, count] => (left, Value::Int(0), right, Value::Int(0), count),
        [left, from, right, other_from, count] => (left, from, right, other_from, count),
        _ => return None,
    };
    for offset in 0..count.int()? as usize {
        let first = jvm.read(left, from.int()? as usize + offset, false);
        let second = jvm.read(right, other_from.int()? as usize + offset, false);
        if !identity::are_identical(jvm, first, second)? {
            return Some(Value::Int(offset as i32));
        }
    }
    Some(Value::Int(-1))
}
