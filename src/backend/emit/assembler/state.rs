//! What the verifier knows at one instruction: the stack's types and the assigned locals.

use crate::backend::hierarchy::common_supertype;
use crate::base::bit_set::BitSet;
use crate::model::symbols::{Symbols, Type};
use smallvec::SmallVec;

/// A verification type (JVMS 4.10.1.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Top,
    Int,
    Long,
    Float,
    Double,
    Null,
    Object(Type),
    UninitializedThis,
    /// Holds the offset of its `new`.
    Uninitialized(u32),
}

impl From<Type> for Value {
    #[inline]
    fn from(ty: Type) -> Value {
        match ty {
            Type::Boolean | Type::Byte | Type::Short | Type::Char | Type::Int => Value::Int,
            Type::Long => Value::Long,
            Type::Float => Value::Float,
            Type::Double => Value::Double,
            Type::Null => Value::Null,
            Type::Void => Value::Top,
            _ => Value::Object(ty),
        }
    }
}

impl Value {
    /// In slots.
    #[inline]
    pub fn width(self) -> usize {
        1 + usize::from(matches!(self, Value::Long | Value::Double))
    }

    /// How far its instruction is from that for `int`, within a family.
    #[inline]
    pub fn family_offset(self) -> u8 {
        match self {
            Value::Int => 0,
            Value::Long => 1,
            Value::Float => 2,
            Value::Double => 3,
            _ => 4,
        }
    }

    fn join(self, other: Value, symbols: &'static Symbols) -> Value {
        match (self, other) {
            (Value::Null, _) => other,
            (Value::Object(a), Value::Object(b)) => Value::Object(common_supertype(symbols, a, b)),
            _ => self,
        }
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub stack: SmallVec<[Value; 3]>,
    /// The stack's size in slots.
    pub depth: usize,
    pub assigned: BitSet,
}

impl State {
    /// Keeps what also holds on another path.
    pub fn join(&mut self, other: &State, symbols: &'static Symbols) {
        self.assigned.intersect(&other.assigned);
        for (value, other) in self.stack.iter_mut().zip(&other.stack) {
            *value = value.join(*other, symbols);
        }
    }
}
