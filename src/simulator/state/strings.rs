//! Strings, between the simulator's text and the JDK's objects.

use super::*;

/// `hashCode` is modelled, which leaves this field of a string free to tell that it was interned.
pub(crate) const INTERN_MARK: &str = "hashIsZero";
const LATIN1: Value = Value::Int(0);

impl Heap<'_> {
    /// Laid out as the JDK's compact strings, so that its own code can work on it.
    pub fn new_string(&mut self, units: &[u16]) -> Value {
        let is_latin1 = units.iter().all(|&unit| unit < 0x100);
        let width = if is_latin1 { 1 } else { 2 };
        let bytes = units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(width));
        let bytes = bytes.map(|byte| Value::Int((byte as i8).into())).collect();
        let bytes = self.allocate(self.program.class("[B"), bytes, Kind::Plain);
        let string = self.blank(self.program.class(STRING), Kind::Plain);
        self.poke(string, "value", bytes);
        self.poke(string, "coder", Value::truth(!is_latin1));
        self.freeze(bytes);
        self.freeze(string);
        string
    }

    pub fn intern(&mut self, units: Vec<u16>) -> Value {
        self.shared.strings.get(&units).copied().unwrap_or_else(|| {
            let string = self.sharing(|heap| heap.new_string(&units));
            self.shared.strings.insert(units, string);
            string
        })
    }

    pub fn intern_text(&mut self, text: &str) -> Value {
        self.intern(text.encode_utf16().collect())
    }

    pub fn string_units(&self, string: Value) -> Option<Vec<u16>> {
        self.class_of(string).filter(|class| class.name == STRING)?;
        let bytes = self.elements(self.peek(string, "value")?)?.iter();
        let bytes: Vec<u8> = bytes.map(|byte| Some(byte.int()? as u8)).collect::<Option<_>>()?;
        Some(match self.peek(string, "coder").filter(|coder| !coder.is_unknown())? {
            LATIN1 => bytes.into_iter().map(u16::from).collect(),
            _ => bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
        })
    }

    pub fn string(&self, string: Value) -> Option<String> {
        self.string_units(string).map(|units| String::from_utf16_lossy(&units))
    }

    /// Stands for an existing string or box, where the JDK might as well return an equal one.
    pub fn with_open_identity(&mut self, value: Value) -> Value {
        let is_exact = self.follows_hotspot || self.is_in_jdk_initializer();
        let Some(original) = self.object(value).filter(|_| !is_exact) else { return value };
        let copy = self.allocate(original.class, original.slots.clone(), Kind::Reused);
        self.freeze(copy);
        copy
    }

    /// `None` if it depends on what the JVM interned before: `intern` keeps the first of its kind.
    pub fn is_interned(&self, string: Value) -> Option<bool> {
        let is_literal = self.shared.strings.get(&self.string_units(string)?) == Some(&string);
        (self.peek(string, INTERN_MARK)? == Value::Int(0)).then_some(is_literal)
    }

    /// A string that the JDK's code would have created.
    pub fn new_reusable_string(&mut self, units: &[u16]) -> Value {
        let string = self.new_string(units);
        if let Some(object) = self.object_mut(string) {
            object.kind = Kind::Reusable;
        }
        string
    }

    /// The name of a class or a member, which HotSpot interns.
    pub fn reflected_name(&mut self, name: &str) -> Value {
        self.reused_string(name.encode_utf16().collect())
    }

    /// A string for which HotSpot hands out the interned one.
    pub fn reused_string(&mut self, units: Vec<u16>) -> Value {
        let interned = self.intern(units);
        self.with_open_identity(interned)
    }
}
