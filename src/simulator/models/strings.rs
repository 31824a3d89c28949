//! The natives of strings, and which strings the JDK is free to reuse.

use super::*;
use crate::base::flags::Flags;

/// `hashCode` is modelled, which leaves this field of a string free to tell that it was interned.
const INTERN_MARK: &str = "hashIsZero";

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

impl Simulator<'_> {
    pub(super) fn model_of_string(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        Some(Ok(match (method.name, arguments) {
            ("<init>", &[this, ..]) if method.owner.name == STRING => {
                self.note_who_creates(this);
                return None;
            }
            ("append", &[this, number @ (Value::Float(_) | Value::Double(_))])
                if method.owner.flags.is_abstract() =>
            {
                let text = self.decimal_text(number)?;
                let text = self.intern_text(&text);
                let descriptor = "(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;";
                let append = method.owner.declared_method("append", descriptor)?;
                return Some(self.call(append, &[this, text]));
            }
            ("hashCode", &[this]) => {
                let add = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
                Value::Int(self.string_units(this)?.into_iter().fold(0, add))
            }
            ("intern", &[this]) => {
                let interned = self.intern(self.string_units(this)?);
                if interned != this {
                    self.poke(this, INTERN_MARK, Value::Int(1));
                }
                interned
            }
            // It grows otherwise without compact strings.
            ("capacity", _) if !self.follows_hotspot() => return self.harmless(method),
            ("format" | "formatted", _) => return self.format(method, arguments),
            _ => return None,
        }))
    }

    /// `None` if it depends on what the JVM interned before: `intern` keeps the first of its kind.
    pub fn is_interned(&self, string: Value) -> Option<bool> {
        let is_literal = self.shared.strings.get(&self.string_units(string)?) == Some(&string);
        (self.peek(string, INTERN_MARK)? == Value::Int(0)).then_some(is_literal)
    }

    /// A string that the JDK's code would have created.
    pub(super) fn new_reusable_string(&mut self, units: &[u16]) -> Value {
        let string = self.new_string(units);
        if let Some(object) = self.object_mut(string) {
            object.kind = Kind::Reusable;
        }
        string
    }

    /// The name of a class or a member, which HotSpot interns.
    pub(super) fn reflected_name(&mut self, name: &str) -> Value {
        self.reused_string(name.encode_utf16().collect())
    }

    /// A string for which HotSpot hands out the interned one.
    pub(super) fn reused_string(&mut self, units: Vec<u16>) -> Value {
        let interned = self.intern(units);
        self.with_open_identity(interned)
    }

    /// `codePoints` knows its size only for a compact string, and `count` then skips the stages.
    pub(super) fn model_of_pipeline(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        const SIZE_FLAGS: i32 = 0xc0;
        const SIZED: i32 = 0x40;
        let &[stream] = arguments else { return None };
        let shows_size = match method.name {
            _ if self.follows_hotspot() => false,
            "count" => self.peek(stream, "depth")?.int()? > 0,
            "spliterator" => self.is_called_by_program(),
            _ => false,
        };
        if !shows_size || self.peek(stream, "combinedFlags")?.int()? & SIZE_FLAGS != SIZED {
            return None;
        }
        let source = self.peek(self.peek(stream, "sourceStage")?, "sourceSpliterator")?;
        (self.class_of(source)?.name == "java/lang/StringLatin1$CharsSpliterator")
            .then(|| Ok(self.give_up(method, arguments, &Reason::Unsupported)))
    }

    /// That `substring(0)` returns its receiver, or `toString` a literal, is not specified.
    pub(super) fn call_for_string(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        let is_split = method.result == "[Ljava/lang/String;" && method.name.starts_with("split");
        if method.result != "Ljava/lang/String;" && !is_split
            || !method.flags.contains(Flags::PUBLIC)
            || self.follows_hotspot()
            || promises_identity(method)
        {
            return None;
        }
        Some(self.interpret_unmodelled(method, arguments)?.map(|result| {
            // Some JDKs return the only part that there is to join.
            let is_join = method.name == "join" || method.owner.name == "java/util/StringJoiner";
            if is_join
                && self
                    .string_units(result)
                    .is_some_and(|text| self.shared.strings.contains_key(&text))
            {
                return self.with_open_identity(result);
            } else if !is_split {
                return self.unless_created(result, arguments);
            }
            let parts = self.elements(result).map(<[Value]>::to_vec).unwrap_or_default();
            for (slot, part) in parts.into_iter().enumerate() {
                let part = self.unless_created(part, arguments);
                self.write(result, slot, part);
            }
            result
        }))
    }

    fn unless_created(&mut self, string: Value, arguments: &[Value]) -> Value {
        let is_older = arguments.contains(&string) || self.kind_of(string) == Some(Kind::Plain);
        if is_older { self.with_open_identity(string) } else { string }
    }
}
