//! The natives of strings, and which strings the JDK is free to reuse.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::state::INTERN_MARK;

/// Whether a method that returns a string says which object that is, or hands back what it holds.
fn promises_identity(method: &Method) -> bool {
    match (method.owner.name, method.name) {
        (STRING, "toString" | "intern" | "concat") => true,
        (STRING, "valueOf") => method.parameters == [ANY_OBJECT],
        ("java/lang/Enum" | "java/lang/Throwable" | "java/util/Objects", _) => true,
        // The JDK itself relies on these being interned.
        (class, _) => class.starts_with("java/util/Locale") || class.starts_with("sun/"),
    }
}

pub fn on_string(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    Some(Ok(match (method.name, arguments) {
        ("<init>", &[this, ..]) if method.owner.name == STRING => {
            identity::note_who_creates(jvm, this);
            return None;
        }
        ("append", &[this, number @ (Value::Float(_) | Value::Double(_))])
            if method.owner.flags.is_abstract() =>
        {
            let text = text::decimal_text(jvm, number)?;
            let text = jvm.heap.intern_text(&text);
            let descriptor = "(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;";
            let append = method.owner.declared_method("append", descriptor)?;
            return Some(jvm.call(append, &[this, text]));
        }
        ("hashCode", &[this]) => {
            let add = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
            Value::Int(jvm.heap.string_units(this)?.into_iter().fold(0, add))
        }
        ("intern", &[this]) => {
            let interned = jvm.heap.intern(jvm.heap.string_units(this)?);
            if interned != this {
                jvm.heap.poke(this, INTERN_MARK, Value::Int(1));
            }
            interned
        }
        // It grows otherwise without compact strings.
        ("capacity", _) if !jvm.follows_hotspot() => return jvm.harmless(method),
        ("format" | "formatted", _) => return printing::format(jvm, method, arguments),
        _ => return None,
    }))
}

/// `codePoints` knows its size only for a compact string, and `count` then skips the stages.
pub fn on_pipeline(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    const SIZE_FLAGS: i32 = 0xc0;
    const SIZED: i32 = 0x40;
    let &[stream] = arguments else { return None };
    let shows_size = match method.name {
        _ if jvm.follows_hotspot() => false,
        "count" => jvm.heap.peek(stream, "depth")?.int()? > 0,
        "spliterator" => jvm.stack.is_called_by_program(),
        _ => false,
    };
    if !shows_size || jvm.heap.peek(stream, "combinedFlags")?.int()? & SIZE_FLAGS != SIZED {
        return None;
    }
    let source = jvm.heap.peek(jvm.heap.peek(stream, "sourceStage")?, "sourceSpliterator")?;
    (jvm.heap.class_of(source)?.name == "java/lang/StringLatin1$CharsSpliterator")
        .then(|| Ok(jvm.give_up(method, arguments, &Reason::Unsupported)))
}

/// That `substring(0)` returns its receiver, or `toString` a literal, is not specified.
pub fn call_for_string(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Modelled {
    let is_split = method.result == "[Ljava/lang/String;" && method.name.starts_with("split");
    if method.result != "Ljava/lang/String;" && !is_split
        || !method.flags.contains(Flags::PUBLIC)
        || jvm.follows_hotspot()
        || promises_identity(method)
    {
        return None;
    }
    Some(jvm.interpret_unmodelled(method, arguments)?.map(|result| {
        // Some JDKs return the only part that there is to join.
        let is_join = method.name == "join" || method.owner.name == "java/util/StringJoiner";
        let is_interned = |text| jvm.heap.shared.strings.contains_key(&text);
        if is_join && jvm.heap.string_units(result).is_some_and(is_interned) {
            return jvm.heap.with_open_identity(result);
        } else if !is_split {
            return unless_created(&mut jvm.heap, result, arguments);
        }
        let parts = jvm.heap.elements(result).map(<[Value]>::to_vec).unwrap_or_default();
        for (slot, part) in parts.into_iter().enumerate() {
            let part = unless_created(&mut jvm.heap, part, arguments);
            jvm.write(result, slot, part);
        }
        result
    }))
}

fn unless_created(heap: &mut Heap, string: Value, arguments: &[Value]) -> Value {
    let is_older = arguments.contains(&string) || heap.kind_of(string) == Some(Kind::Plain);
    if is_older { heap.with_open_identity(string) } else { string }
}
