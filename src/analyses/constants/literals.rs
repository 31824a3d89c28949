//! The numbers and strings of a class file, and the forms in which a constant gets among them.

use crate::base::constant::Constant;
use crate::simulator::Value;
use clinit_grammar::ast::Primitive;

/// Strings and numbers this plain turn up everywhere by chance.
const SHORTEST_TELLING_TEXT: usize = 4;
/// Stands for an operand in the recipe of a concatenation.
const OPERAND: char = '\u{1}';

#[derive(Default)]
pub(super) struct Literals {
    numbers: Vec<Value>,
    strings: Vec<String>,
    booleans: Vec<bool>,
}

/// What to look for.
pub(super) struct Forms {
    pub constant: Constant,
    text: String,
    /// In each numeric type that it converts to without loss.
    exact: Vec<Value>,
    /// What other casts make of it.
    narrowed: Vec<Value>,
}

impl Forms {
    pub fn of(constant: Constant) -> Forms {
        use Primitive::*;
        let (mut exact, mut narrowed) = (Vec::new(), Vec::new());
        let magnitude = |number: Constant| number.cast(Double).and_then(Value::from_number);
        if !matches!(constant, Constant::Boolean(_) | Constant::String(_)) {
            let types = [Byte, Short, Char, Int, Long, Float, Double];
            for form in types.into_iter().filter_map(|target| constant.cast(target)) {
                let is_exact = magnitude(form) == magnitude(constant);
                if is_exact { &mut exact } else { &mut narrowed }.extend(Value::from_number(form));
            }
        }
        Forms { constant, text: constant.to_string(), exact, narrowed }
    }

    /// What a `switch` compares to find this label.
    pub fn switch_key(&self) -> Option<i32> {
        let hash = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
        match self.constant {
            Constant::String(_) => Some(self.text.encode_utf16().fold(0, hash)),
            number => number.as_int(),
        }
    }
}

impl Literals {
    pub fn add(&mut self, constant: Constant) {
        match constant {
            Constant::String(_) => self.strings.push(constant.to_string()),
            Constant::Boolean(value) => self.booleans.push(value),
            number => self.numbers.extend(Value::from_number(number)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
            && self.booleans.is_empty()
            && self.strings.iter().all(|string| string.chars().all(|letter| letter == OPERAND))
    }

    /// As it is, in another numeric type, or as part of a string.
    pub fn have(&self, forms: &Forms) -> bool {
        let Forms { constant, text, exact, .. } = forms;
        let is_telling = text.len() >= SHORTEST_TELLING_TEXT;
        let is_in = |string: &String| {
            string == text || string.contains(text) && (is_telling || string.contains(OPERAND))
        };
        exact.iter().any(|form| self.numbers.contains(form))
            || constant.as_boolean().is_some_and(|value| self.booleans.contains(&value))
            || self.strings.iter().any(is_in)
    }

    /// Only as a cast or a concatenation may have left it, where chance is the likelier cause.
    pub fn hint_at(&self, forms: &Forms) -> bool {
        forms.narrowed.iter().any(|form| self.numbers.contains(form))
            || matches!(forms.constant, Constant::String(_) | Constant::Char(_))
                && self.strings.iter().any(|string| string.contains(&forms.text))
    }
}
