//! The values that the simulator computes with.

use super::{Bound, Reason};
use crate::base::constant::Constant;

/// Shared objects outlive a run: literals, and what the JDK's or remembered initializers made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ObjectId {
    Own(u32),
    Shared(u32),
}

/// Floating-point values are kept as bits, so that NaN equals itself and zero keeps its sign.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    Null,
    /// A `null` that a static held before its initializer ran, by the read's place in the log.
    EarlyNull(u32),
    Object(ObjectId),
    Unknown(&'static Reason, Bound),
    /// A static that was never assigned, a dead local, or the second slot of a wide value.
    Unset,
}

impl Value {
    pub const UNSUPPORTED: Value = Value::unknown(&Reason::Unsupported);

    pub const fn unknown(reason: &'static Reason) -> Value {
        Value::Unknown(reason, Bound::NONE)
    }

    pub fn default_of(descriptor: &str) -> Value {
        match descriptor {
            "Z" | "B" | "S" | "C" | "I" => Value::Int(0),
            "J" => Value::Long(0),
            "F" => Value::Float(0),
            "D" => Value::Double(0),
            _ => Value::Null,
        }
    }

    pub fn truth(holds: bool) -> Value {
        Value::Int(holds.into())
    }

    /// `None` for a string, which needs a heap.
    #[inline]
    pub fn from_number(constant: Constant) -> Option<Value> {
        Some(match constant {
            Constant::Boolean(value) => Value::truth(value),
            Constant::Long(value) => Value::Long(value),
            Constant::Float(value) => Value::Float(value.to_bits()),
            Constant::Double(value) => Value::Double(value.to_bits()),
            _ => Value::Int(constant.as_int()?),
        })
    }

    #[inline]
    pub fn number(self) -> Option<Constant> {
        Some(match self {
            Value::Int(value) => Constant::Int(value),
            Value::Long(value) => Constant::Long(value),
            Value::Float(bits) => Constant::Float(f32::from_bits(bits)),
            Value::Double(bits) => Constant::Double(f64::from_bits(bits)),
            _ => return None,
        })
    }

    /// The number as a value of the type that `descriptor` names.
    pub fn typed(self, descriptor: &str) -> Option<Constant> {
        match (self, descriptor) {
            (Value::Int(value), "Z") => Some(Constant::Boolean(value != 0)),
            (Value::Int(value), "C") => Some(Constant::Char(value as u16)),
            _ => self.number(),
        }
    }

    pub fn object(self) -> Option<ObjectId> {
        let Value::Object(id) = self else { return None };
        Some(id)
    }

    pub fn int(self) -> Option<i32> {
        let Value::Int(value) = self else { return None };
        Some(value)
    }

    /// For a known object, only that it is not null.
    #[inline]
    pub fn bound(self) -> Bound {
        match self {
            Value::Unknown(_, bound) => bound,
            Value::Object(_) => Bound::NOT_NULL,
            _ => Bound::NONE,
        }
    }

    #[inline]
    pub fn is_assigned(self) -> bool {
        !matches!(self, Value::Unset)
    }

    pub fn is_nan(self) -> bool {
        match self {
            Value::Float(bits) => f32::from_bits(bits).is_nan(),
            Value::Double(bits) => f64::from_bits(bits).is_nan(),
            _ => false,
        }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Value::Unknown(..))
    }

    /// Why a computation on `operands` has no known result.
    pub fn first_reason(operands: &[Value]) -> &'static Reason {
        let reason = operands.iter().find_map(|operand| match operand {
            Value::Unknown(reason, _) => Some(*reason),
            _ => None,
        });
        reason.unwrap_or(&Reason::Unsupported)
    }
}
