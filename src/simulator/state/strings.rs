//! Strings, between the simulator's text and the JDK's objects.

use super::*;

pub(super) const STRING: &str = "java/lang/String";
const LATIN1: Value = Value::Int(0);

impl Simulator<'_> {
    /// Laid out as the JDK's compact strings, so that its own code can work on it.
    pub(crate) fn new_string(&mut self, units: &[u16]) -> Value {
        let is_latin1 = units.iter().all(|&unit| unit < 0x100);
        let bytes = units
            .iter()
            .flat_map(|unit| unit.to_le_bytes().into_iter().take(2 - usize::from(is_latin1)));
        let bytes = bytes.map(|byte| Value::Int((byte as i8).into())).collect();
        let bytes = self.allocate(self.program.class("[B"), bytes, Kind::Plain);
        let string = self.blank(self.program.class(STRING), Kind::Plain);
        self.poke(string, "value", bytes);
        self.poke(string, "coder", Value::truth(!is_latin1));
        self.freeze(bytes);
        self.freeze(string);
        string
    }

    pub(crate) fn intern(&mut self, units: Vec<u16>) -> Value {
        self.shared.strings.get(&units).copied().unwrap_or_else(|| {
            let string = self.sharing(|this| this.new_string(&units));
            self.shared.strings.insert(units, string);
            string
        })
    }

    pub(crate) fn intern_text(&mut self, text: &str) -> Value {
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
}
