//! Which references are the same, and of which types an object is.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{CallSite, Role};

/// They have public constructors, but their factories and operations may reuse an equal object.
const SHARED_BY_VALUE: [&str; 3] =
    ["java/math/BigDecimal", "java/math/BigInteger", "java/util/Locale"];

/// The JDK's other code compares values with `==` only to spare a call of `equals`. One that spares
/// a call of a comparator shows, and so does one that spares a copy.
fn relies_on_identity(method: &Method) -> bool {
    let class = method.owner;
    let is_helper = matches!(class.name, "java/util/Arrays" | "java/util/Objects");
    class.is_program()
        || class.name.starts_with("java/util/concurrent/atomic/")
        || (class.name, method.name) == ("java/util/concurrent/CopyOnWriteArrayList", "set")
        || is_helper && method.parameters.contains(&"Ljava/util/Comparator;")
}

/// Whether the JDK decides when to create an instance: `Optional`, `List.of`, a map's key set.
fn is_made_by_factories(class: &'static JvmClass) -> bool {
    let is_public = |flags: Flags| flags.contains(Flags::PUBLIC);
    let mut methods = class.members().methods.iter();
    class.role == Role::Jdk
        && !class.flags.contains(Flags::ENUM)
        && (SHARED_BY_VALUE.contains(&class.name)
            || !is_public(class.flags)
            || !methods.any(|method| method.name == "<init>" && is_public(method.flags)))
}

/// `==` on two objects, in the running code. `Err` tells why it is unknown.
pub fn are_same(jvm: &mut Simulator, left: Value, right: Value) -> Result<bool, Reason> {
    let Some((first, second)) = jvm.heap.object(left).zip(jvm.heap.object(right)) else {
        return Ok(left == right);
    };
    let by_kind = match (first.kind, second.kind) {
        (Kind::Mirror(_), _) | (_, Kind::Mirror(_)) => Some(left == right),
        _ if first.class != second.class => Some(false),
        (Kind::Lambda(_), Kind::Lambda(_)) if left == right => Some(true),
        (Kind::Lambda(one), Kind::Lambda(other)) => {
            are_same_lambda(jvm, (one, &first.slots), (other, &second.slots))
        }
        (Kind::OwnLoader, Kind::OwnLoader) if jvm.follows_hotspot() => Some(true),
        (one, other) if !one.has_real_class() || !other.has_real_class() => {
            (left == right || jvm.follows_hotspot()).then_some(left == right)
        }
        _ if jvm.stack.site().is_some_and(|site| !relies_on_identity(site.method)) => {
            Some(left == right)
        }
        _ => {
            let doubt = doubt_of_identity(jvm, left, right);

            let is_shortcut = |site| shortcut::only_spares_equals(jvm.program, site);
            return doubt
                .filter(|_| !jvm.stack.site().is_some_and(is_shortcut))
                .map_or(Ok(left == right), Err);
        }
    };
    by_kind.ok_or(Reason::Identity)
}

/// Like `are_same`, for any two values that the running code compares and swaps.
pub fn are_identical(jvm: &mut Simulator, left: Value, right: Value) -> Option<bool> {
    match (left, right) {
        (Value::Object(_), Value::Object(_)) => are_same(jvm, left, right).ok(),
        _ if [left, right].iter().any(|each| each.is_unknown() || each.is_nan()) => None,
        _ => Some(left == right),
    }
}

/// Two evaluations may give one object, unless they have to behave differently (JLS 15.27.4).
fn are_same_lambda(
    jvm: &Simulator,
    (one, captured): (&'static CallSite, &[Value]),
    (other, others_captured): (&'static CallSite, &[Value]),
) -> Option<bool> {
    if jvm.follows_hotspot() {
        return Some(one == other && captured.is_empty());
    }
    let differ = |(left, right): (&Value, &Value)| {
        left.number().is_some() && right.number().is_some() && left != right
    };
    let is_distinct = one.implementation(jvm.program) != other.implementation(jvm.program)
        || captured.iter().zip(others_captured).any(differ);
    is_distinct.then_some(false)
}

/// For two objects of one class: why another JVM might answer `==` otherwise.
fn doubt_of_identity(jvm: &Simulator, left: Value, right: Value) -> Option<Reason> {
    let class = jvm.heap.class_of(left)?;
    let kinds = [jvm.heap.kind_of(left)?, jvm.heap.kind_of(right)?];
    let is_open = if class.name == STRING {
        if left == right || are_unequal_strings(&jvm.heap, left, right) {
            return None;
        }
        let may_be_interned = [left, right].map(|each| jvm.heap.is_interned(each) != Some(false));
        if may_be_interned == [true; 2] {
            return Some(Reason::Interning);
        }

        // What the program itself creates is no earlier string.
        match (left.object()?, right.object()?) {
            (ObjectId::Own(one), ObjectId::Own(other)) => {
                kinds[usize::from(one < other)] != Kind::Plain
            }
            _ => kinds != [Kind::Plain; 2],
        }
    } else if is_box(class) {
        let numbers = [jvm.heap.peek(left, "value")?, jvm.heap.peek(right, "value")?];
        let is_vague = numbers.iter().any(|each| each.is_unknown() || each.is_nan());
        left != right && !kinds.contains(&Kind::Plain) && (is_vague || numbers[0] == numbers[1])
    } else {
        // Compiled code throws one and the same exception again and again.
        let is_jvms = |each| jvm.heap.peek(each, "detailMessage") == Some(Value::UNSUPPORTED);
        is_made_by_factories(class) || left != right && is_jvms(left) && is_jvms(right)
    };
    (is_open && !jvm.follows_hotspot()).then_some(Reason::Identity)
}

fn are_unequal_strings(heap: &Heap, left: Value, right: Value) -> bool {
    let texts = heap.string_units(left).zip(heap.string_units(right));
    texts.is_some_and(|(left, right)| left != right)
}

/// At a constructor of a string or a box.
pub fn note_who_creates(jvm: &mut Simulator, object: Value) {
    let Some(creator) = jvm.stack.site().map(|site| site.method) else {
        return;
    };
    let is_delegation =
        creator.name == "<init>" && Some(creator.owner) == jvm.heap.class_of(object);
    if !creator.owner.is_program()
        && !is_delegation
        && !jvm.follows_hotspot()
        && let Some(object) = jvm.heap.object_mut(object)
    {
        object.kind = Kind::Reusable;
    }
}

/// At a type test or `getClass`. Which class `Collectors.toList` and its like give is not
/// fixed, so a result that is to last on other JDKs must not rest on it.
pub fn asks_for_class_of(jvm: &mut Simulator, value: Value) {
    let is_collection = |class: &'static JvmClass| {
        let mut supertypes = class.ancestry().map(|each| each.name);
        class.role == Role::Jdk
            && supertypes.any(|it| matches!(it, "java/util/Collection" | "java/util/Map"))
    };
    if jvm.settings.goal == Goal::Proof
        && jvm.stack.is_called_by_program()
        && jvm.heap.class_of(value).is_some_and(is_collection)
    {
        jvm.unknown(Reason::Implementation);
    }
}
