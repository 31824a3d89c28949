//! Values that are known, and the reasons why others are not.

use crate::constant::Constant;
use crate::initialization::program::{Field, Method};
use std::fmt::{self, Display, Formatter};

/// Shared objects are made by the JDK's own initializers, or are literals. They outlive a run.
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
    Object(ObjectId),
    Unknown(&'static Reason),
    /// A static that was never assigned, a dead local, or the second slot of a wide value.
    Unset,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Call(&'static Method),
    Static(&'static Field),
    IdentityHash,
    Interning,
    Arguments,
    Branch,
    Escaped,
    Unfollowed,
    Limit,
    Unsupported,
}

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Call(method) => write!(out, "calls {method}"),
            Reason::Static(field) => write!(out, "reads {field}"),
            Reason::IdentityHash => write!(out, "takes an identity hash code"),
            Reason::Interning => write!(out, "depends on which strings were interned before"),
            Reason::Arguments => write!(out, "depends on the program's arguments"),
            Reason::Branch => write!(out, "depends on a condition that is unknown"),
            Reason::Escaped => write!(out, "uses an object that unknown code can change"),
            Reason::Unfollowed => write!(out, "may be written by code that was not followed"),
            Reason::Limit => write!(out, "runs past a limit of the simulation"),
            Reason::Unsupported => write!(out, "has an instruction that cannot be simulated"),
        }
    }
}

impl Value {
    pub const UNSUPPORTED: Value = Value::Unknown(&Reason::Unsupported);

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

    pub fn is_assigned(self) -> bool {
        self != Value::Unset
    }

    pub fn is_nan(self) -> bool {
        match self {
            Value::Float(bits) => f32::from_bits(bits).is_nan(),
            Value::Double(bits) => f64::from_bits(bits).is_nan(),
            _ => false,
        }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Value::Unknown(_))
    }

    /// Why a computation on `operands` has no known result.
    pub fn first_reason(operands: &[Value]) -> &'static Reason {
        let reason = operands.iter().find_map(|operand| match operand {
            Value::Unknown(reason) => Some(*reason),
            _ => None,
        });
        reason.unwrap_or(&Reason::Unsupported)
    }
}
