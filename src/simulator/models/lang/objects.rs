//! The natives of `Object`, `System` and `Throwable`, and other methods that rest on the JVM.

use super::*;

/// The properties that the JDK's initializers read, but that decide no result. `sort` accounts for
/// the second.
const NEUTRAL_PROPERTIES: [&str; 2] =
    ["org.openjdk.java.util.stream.tripwire", "java.util.Arrays.useLegacyMergeSort"];

pub fn on_object(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let &this = arguments.first()?;
    Some(Ok(match method.name {
        "<init>" => {
            register_finalizer(jvm, this);
            Value::Unset
        }
        "hashCode" => jvm.unknown(Reason::IdentityHash),
        "toString" => {
            let hash = jvm.call_library(("java/lang/Object", "hashCode", "()I"), &[this]);
            return Some(hash.map(|_| jvm.unknown(Reason::IdentityHash)));
        }
        "notify" | "notifyAll" => {
            return threads::on_threads(jvm, method, arguments).or_else(|| jvm.fallible(method));
        }
        "getClass" if jvm.heap.kind_of(this).is_some_and(Kind::has_real_class) => {
            identity::asks_for_class_of(jvm, this);
            jvm.heap.mirror(jvm.heap.class_of(this)?)
        }
        "getClass" => return jvm.harmless(method),
        "clone" if jvm.heap.is_instance(this, jvm.program.class("java/lang/Cloneable"))? => {
            let copy = jvm.duplicate_object(this);
            return Some(copy.inspect(|&copy| register_finalizer(jvm, copy)));
        }
        "clone" => return Some(Err(jvm.throw("CloneNotSupportedException"))),
        _ => return None,
    }))
}

/// Another thread may run it at any time from now on (JLS 12.6).
fn register_finalizer(jvm: &mut Simulator, object: Value) {
    let class = jvm.heap.class_of(object).filter(|class| class.is_program());
    let Some(class) = class.filter(|_| !jvm.follows_hotspot()) else { return };
    let declared = jvm.program.class("java/lang/Object").declared_method("finalize", "()V");
    if let Some(finalizer) = declared.and_then(|declared| jvm.select(class, declared))
        && finalizer.owner.is_program()
        && finalizer.ops().count() > 1
    {
        jvm.note_effect(Effect::Unknown(Reason::Finalizer(class)));
        jvm.escape([object]);
        jvm.meet_unknown_code();
    }
}

pub fn on_system(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    match method.name {
        "arraycopy" => copy_elements(jvm, arguments),
        "identityHashCode" => Some(Ok(jvm.unknown(Reason::IdentityHash))),
        "getProperty" | "getenv" => {
            let key = arguments.first().and_then(|&key| jvm.heap.string(key)).unwrap_or_default();
            let has_default = jvm.follows_hotspot() || NEUTRAL_PROPERTIES.contains(&&*key);
            if method.name == "getProperty" && jvm.heap.is_in_jdk_initializer() && has_default {
                return Some(Ok(arguments.get(1).copied().unwrap_or(Value::Null)));
            }
            if let Some(value) = given_property(jvm, &key).filter(|_| method.name == "getProperty")
            {
                return Some(Ok(jvm.heap.reused_string(value)));
            }
            if key.is_empty() { jvm.fallible(method) } else { jvm.harmless(method) }
        }
        "nanoTime" | "currentTimeMillis" | "lineSeparator" | "gc" => jvm.harmless(method),
        "exit" => {
            jvm.unknown(Reason::Call(method));
            Some(Err(jvm.exit()))
        }
        name => {
            jvm.environment.see_call(method);
            jvm.environment.has_redirected_console |= matches!(name, "setOut" | "setErr");
            None
        }
    }
}

/// The JDK's initializers run once for all paths, so they must not see what one path may change.
fn given_property(jvm: &Simulator, key: &str) -> Option<Vec<u16>> {
    let value = jvm.shared.invocation.as_ref()?.properties.get(key)?;
    let is_current = !jvm.environment.has_changed_properties && !jvm.heap.is_in_jdk_initializer();
    is_current.then(|| value.encode_utf16().collect())
}

fn copy_elements(jvm: &mut Simulator, arguments: &[Value]) -> Modelled {
    let &[source, Value::Int(from), target, Value::Int(to), Value::Int(count)] = arguments else {
        return None;
    };
    let (origin, destination) = (jvm.heap.object(source)?, jvm.heap.object(target)?);
    let fits = |start: i32, array: &Object| {
        start >= 0 && count >= 0 && start as usize + count as usize <= array.slots.len()
    };
    let (given, wanted) = (origin.class.component?, destination.class.component?);
    let holds_primitives = |array: &Object| is_primitive(&array.class.name[1..]);
    if given != wanted && (holds_primitives(origin) || holds_primitives(destination)) {
        return Some(Err(jvm.throw("ArrayStoreException")));
    } else if !fits(from, origin) || !fits(to, destination) {
        return Some(Err(jvm.throw("ArrayIndexOutOfBoundsException")));
    }
    let values: Vec<Value> =
        (from..from + count).map(|at| jvm.read(source, at as usize, false)).collect();
    let is_storable =
        |&value| value == Value::Null || jvm.heap.is_instance(value, wanted) == Some(true);
    if given.is_subtype_of(wanted) != Some(true) && !values.iter().all(is_storable) {
        return None;
    }
    jvm.budget.spend(count as u64 / 4);
    (to as usize..).zip(values).for_each(|(slot, value)| jvm.write(target, slot, value));
    Some(Ok(Value::Unset))
}

pub fn on_throwable(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    match (method.name, arguments) {
        ("fillInStackTrace", &[this, ..]) => {
            jvm.heap.poke(this, "backtrace", Value::unknown(&Reason::StackTrace));
            Some(Ok(this))
        }
        ("getStackTrace", _) => jvm.harmless(method),
        // It calls `toString` and `getCause` of each exception in the chain.
        ("printStackTrace", &[this]) => {
            let is_programs =
                |&each: &Value| jvm.heap.class_of(each).is_some_and(JvmClass::is_program);
            if jvm.heap.objects_behind(&[this]).iter().any(is_programs) {
                return Some(Ok(jvm.give_up(method, arguments, &Reason::Unsupported)));
            }
            jvm.harmless(method)
        }
        _ => None,
    }
}

pub fn run_privileged(jvm: &mut Simulator, method: &Method, arguments: &[Value]) -> Modelled {
    let action = method.parameters.first().filter(|_| method.name == "doPrivileged")?;
    let (action, first_thrown) = (jvm.program.class_of_descriptor(action), jvm.thrown_count());
    let run = (action.name, "run", "()Ljava/lang/Object;");
    let result = jvm.call_library(run, arguments.get(..1)?);
    if action.name.ends_with("ExceptionAction") {
        let wrapper = "java/security/PrivilegedActionException";
        jvm.wrap_exceptions(first_thrown, wrapper, |heap, exception| {
            let is_a = |class| heap.is_instance(exception, heap.program.class(class));
            Some(is_a("java/lang/Exception")? && !is_a("java/lang/RuntimeException")?)
        });
    }
    Some(result)
}

/// It follows only the first `get`, which calls `initialValue`. The field that would hold a
/// hash code is 0 until then.
pub fn on_thread_local(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Modelled {
    const MARK: &str = "threadLocalHashCode";
    let &first = arguments.first()?;
    let is_new = jvm.heap.object(first).is_some_and(|local| !local.has_escaped)
        && matches!(first, Value::Object(ObjectId::Own(_)))
        && jvm.heap.peek(first, MARK) == Some(Value::Int(0));
    match method.name {
        "<init>" => jvm.harmless(method),
        "withInitial" if first != Value::Null => {
            let supplied = jvm.program.probe("java/lang/ThreadLocal$SuppliedThreadLocal");
            supplied.find_field("supplier")?;
            let local = jvm.heap.blank(supplied, Kind::Plain);
            jvm.heap.poke(local, "supplier", first);
            jvm.note_effect(Effect::Unknown(Reason::Call(method)));
            Some(Ok(local))
        }
        "get" if is_new => {
            jvm.heap.poke(first, MARK, Value::Int(1));
            let initial = match jvm.heap.peek(first, "supplier") {
                Some(supplier) => (("java/util/function/Supplier", "get"), supplier),
                None => ((method.owner.name, "initialValue"), first),
            };
            let ((class, name), receiver) = initial;
            let value = jvm.call_library((class, name, "()Ljava/lang/Object;"), &[receiver]);
            // A later `get` hands it out as unknown.
            Some(value.inspect(|&value| jvm.escape([value])))
        }
        _ => None,
    }
}

pub fn on_utility(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    match (method.name, arguments) {
        ("getDefault" | "initDefault", _) => jvm.harmless(method),
        ("requireNonNull", &[value @ Value::Unknown(reason, _), ..]) => {
            jvm.may_throw(reason);
            Some(Ok(value))
        }
        // Its own code keeps the open arrays in a set, by their identity hashes.
        ("deepToString", &[array @ Value::Object(_)]) => {
            let units = text::deep_units(jvm, array, ANY_OBJECT, &mut Vec::new());
            Some(units.map(|units| match units {
                Some(units) => jvm.heap.new_reusable_string(&units),
                None => jvm.give_up(method, arguments, &Reason::Unsupported),
            }))
        }
        _ => None,
    }
}
