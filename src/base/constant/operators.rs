//! Operators and casts on constants, to the same bits as at run time (JLS 15.29).

use super::{Constant, Text};
use clinit_grammar::ast::{BinaryOperator, Literal, Primitive, UnaryOperator};
use std::cmp::Ordering;

/// Longer strings cannot be written to a class file, and may not fit in memory to be compared.
const LONGEST_COMPARED: usize = 1 << 24;

macro_rules! integer_operation {
    ($variant:ident, $operator:expr, $left:expr, $right:expr) => {
        Constant::$variant(match $operator {
            BinaryOperator::Add => $left.wrapping_add($right),
            BinaryOperator::Subtract => $left.wrapping_sub($right),
            BinaryOperator::Multiply => $left.wrapping_mul($right),
            BinaryOperator::Divide if $right != 0 => $left.wrapping_div($right),
            BinaryOperator::Remainder if $right != 0 => $left.wrapping_rem($right),
            BinaryOperator::And => $left & $right,
            BinaryOperator::Or => $left | $right,
            BinaryOperator::Xor => $left ^ $right,
            other => return compare(other, Some($left.cmp(&$right))),
        })
    };
}

macro_rules! floating_operation {
    ($variant:ident, $operator:expr, $left:expr, $right:expr) => {
        Constant::$variant(match $operator {
            BinaryOperator::Add => $left + $right,
            BinaryOperator::Subtract => $left - $right,
            BinaryOperator::Multiply => $left * $right,
            BinaryOperator::Divide => $left / $right,
            BinaryOperator::Remainder => $left % $right,
            other => return compare(other, $left.partial_cmp(&$right)),
        })
        .with_canonical_nan()
    };
}

macro_rules! convert {
    ($value:expr, $target:expr) => {
        match $target {
            Primitive::Boolean => return None,
            // A floating-point value reaches the small types by way of `int` (JLS 5.1.3).
            Primitive::Byte => Constant::Byte($value as i32 as i8),
            Primitive::Short => Constant::Short($value as i32 as i16),
            Primitive::Char => Constant::Char($value as i32 as u16),
            Primitive::Int => Constant::Int($value as i32),
            Primitive::Long => Constant::Long($value as i64),
            Primitive::Float => Constant::Float($value as f32),
            Primitive::Double => Constant::Double($value as f64),
        }
    };
}

impl Constant {
    /// `None` for `null`.
    pub fn from_literal(literal: Literal) -> Option<Constant> {
        Some(match literal {
            Literal::Null => return None,
            Literal::Boolean(value) => Constant::Boolean(value),
            Literal::Char(value) => Constant::Char(value),
            Literal::Int(value) => Constant::Int(value),
            Literal::Long(value) => Constant::Long(value),
            Literal::Float(value) => Constant::Float(value),
            Literal::Double(value) => Constant::Double(value),
            Literal::String(bytes) => Constant::String(Text::new(bytes)),
        })
    }

    /// `None` if no cast leads from this constant's type to `target`.
    pub fn cast(self, target: Primitive) -> Option<Constant> {
        Some(match self {
            Constant::Boolean(_) if target == Primitive::Boolean => self,
            Constant::Long(value) => convert!(value, target),
            Constant::Float(value) => convert!(value, target),
            Constant::Double(value) => convert!(value, target),
            _ => convert!(self.as_int()?, target),
        })
    }

    /// Promotes the operand itself. `None` if the operator does not apply.
    pub fn unary(self, operator: UnaryOperator) -> Option<Constant> {
        use UnaryOperator::*;
        Some(match (operator, self.promoted()) {
            (Not, Constant::Boolean(value)) => Constant::Boolean(!value),
            (Not, _) | (_, Constant::Boolean(_) | Constant::String(_)) => return None,
            (Plus, number) => number,
            (Minus, Constant::Int(value)) => Constant::Int(value.wrapping_neg()),
            (Minus, Constant::Long(value)) => Constant::Long(value.wrapping_neg()),
            (Minus, Constant::Float(value)) => Constant::Float(-value).with_canonical_nan(),
            (Minus, Constant::Double(value)) => Constant::Double(-value).with_canonical_nan(),
            (Complement, Constant::Int(value)) => Constant::Int(!value),
            (Complement, Constant::Long(value)) => Constant::Long(!value),
            _ => return None,
        })
    }

    /// Promotes the operands itself, and concatenates if one is a string. `None` if the result is
    /// no constant: the operator does not apply, or an integer is divided by zero.
    pub fn binary(self, operator: BinaryOperator, right: Constant) -> Option<Constant> {
        use Constant::*;
        match (self, right) {
            (String(_), _) | (_, String(_)) if operator == BinaryOperator::Add => {
                return Some(String(self.to_text().concat(right.to_text())));
            }
            (String(left), String(right)) => return compare_strings(operator, left, right),
            (Boolean(left), Boolean(right)) => return logical(operator, left, right).map(Boolean),
            _ if operator.is_shift() => return shift(operator, self.promoted(), right.promoted()),
            _ => {}
        }
        let common = match (self, right) {
            (Double(_), _) | (_, Double(_)) => Primitive::Double,
            (Float(_), _) | (_, Float(_)) => Primitive::Float,
            (Long(_), _) | (_, Long(_)) => Primitive::Long,
            _ => Primitive::Int,
        };
        Some(match (self.cast(common)?, right.cast(common)?) {
            (Int(left), Int(right)) => integer_operation!(Int, operator, left, right),
            (Long(left), Long(right)) => integer_operation!(Long, operator, left, right),
            (Float(left), Float(right)) => floating_operation!(Float, operator, left, right),
            (Double(left), Double(right)) => floating_operation!(Double, operator, left, right),
            _ => return None,
        })
    }

    fn promoted(self) -> Constant {
        self.as_int().map_or(self, Constant::Int)
    }

    /// Processors disagree on the sign of a NaN, and javac writes only this one.
    fn with_canonical_nan(self) -> Constant {
        match self {
            Constant::Float(value) if value.is_nan() => {
                Constant::Float(f32::from_bits(0x7fc << 20))
            }
            Constant::Double(value) if value.is_nan() => {
                Constant::Double(f64::from_bits(0x7ff8 << 48))
            }
            _ => self,
        }
    }
}

/// `order` is `None` if an operand is NaN.
fn compare(operator: BinaryOperator, order: Option<Ordering>) -> Option<Constant> {
    let holds = match operator {
        BinaryOperator::Less => Ordering::is_lt,
        BinaryOperator::Greater => Ordering::is_gt,
        BinaryOperator::LessOrEqual => Ordering::is_le,
        BinaryOperator::GreaterOrEqual => Ordering::is_ge,
        BinaryOperator::Equal => Ordering::is_eq,
        BinaryOperator::NotEqual => Ordering::is_ne,
        _ => return None,
    };
    Some(Constant::Boolean(order.map_or(operator == BinaryOperator::NotEqual, holds)))
}

fn compare_strings(operator: BinaryOperator, left: Text, right: Text) -> Option<Constant> {
    if left.size() > LONGEST_COMPARED {
        return None;
    }
    let is_equal = left.size() == right.size() && left.bytes() == right.bytes();
    match operator {
        BinaryOperator::Equal => Some(Constant::Boolean(is_equal)),
        BinaryOperator::NotEqual => Some(Constant::Boolean(!is_equal)),
        _ => None,
    }
}

fn logical(operator: BinaryOperator, left: bool, right: bool) -> Option<bool> {
    match operator {
        BinaryOperator::And | BinaryOperator::ConditionalAnd => Some(left && right),
        BinaryOperator::Or | BinaryOperator::ConditionalOr => Some(left || right),
        BinaryOperator::Xor | BinaryOperator::NotEqual => Some(left != right),
        BinaryOperator::Equal => Some(left == right),
        _ => None,
    }
}

fn shift(operator: BinaryOperator, left: Constant, right: Constant) -> Option<Constant> {
    use BinaryOperator::{ShiftLeft, ShiftRight};
    use Constant::{Int, Long};
    let distance = match right {
        Int(distance) => distance as u32,
        Long(distance) => distance as u32,
        _ => return None,
    };
    Some(match (operator, left, right) {
        (ShiftLeft, Int(value), _) => Int(value.wrapping_shl(distance)),
        (ShiftLeft, Long(value), _) => Long(value.wrapping_shl(distance)),
        (ShiftRight, Int(value), _) => Int(value.wrapping_shr(distance)),
        (ShiftRight, Long(value), _) => Long(value.wrapping_shr(distance)),
        (_, Int(value), _) => Int((value as u32).wrapping_shr(distance) as i32),
        // javac leaves `long >>> long` unfolded, and class files must agree on what is constant.
        (_, Long(value), Int(_)) => Long((value as u64).wrapping_shr(distance) as i64),
        _ => return None,
    })
}
