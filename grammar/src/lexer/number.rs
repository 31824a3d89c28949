//! The values of integer and floating-point literals (JLS 3.10.1, 3.10.2).

use super::{Fault, LiteralToken};
use crate::ast::Literal;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single};

pub(crate) const TOO_LARGE: &str = "integer number too large";
const MALFORMED: Fault = (0, "malformed floating-point literal");
const NO_HEXADECIMAL_DIGIT: Fault =
    (0, "hexadecimal numbers must contain at least one hexadecimal digit");

pub(super) fn integer(text: &str) -> Result<LiteralToken, Fault> {
    let body = text.trim_end_matches(['l', 'L']);
    let is_long = body.len() < text.len();
    let (radix, prefix) = match body.as_bytes() {
        [b'0', b'x' | b'X'] => return Err(NO_HEXADECIMAL_DIGIT),
        [b'0', b'b' | b'B'] => {
            return Err((0, "binary numbers must contain at least one binary digit"));
        }
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        [b'0', _, ..] => (8, 0),
        _ => (10, 0),
    };
    let mut value = 0u64;
    for (offset, byte) in body.bytes().enumerate().skip(prefix) {
        let digit = match char::from(byte).to_digit(radix) {
            Some(digit) => digit,
            None if byte != b'_' && radix == 8 => {
                return Err((offset, "illegal digit in an octal literal"));
            }
            None if byte != b'_' => return Err((0, "illegal digit in a binary literal")),
            None if offset == prefix || offset + 1 == body.len() => {
                return Err((offset, "illegal underscore"));
            }
            None => continue,
        };
        let shifted = value.checked_mul(radix.into());
        value = shifted.and_then(|value| value.checked_add(digit.into())).ok_or((0, TOO_LARGE))?;
    }
    let all_bits = if is_long { u64::MAX } else { u32::MAX.into() };
    if value > if radix == 10 { all_bits / 2 + 1 } else { all_bits } {
        return Err((0, TOO_LARGE));
    }
    let value = if is_long { Literal::Long(value as i64) } else { Literal::Int(value as i32) };
    Ok(LiteralToken { value, is_decimal_integer: radix == 10 })
}

pub(super) fn floating_point(text: &str) -> Result<Literal, Fault> {
    let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    let markers = if is_hexadecimal { ['p', 'P'] } else { ['e', 'E'] };
    let body = text.trim_end_matches(['f', 'F', 'd', 'D']);
    let (significand, exponent) = match body.split_once(markers) {
        Some((significand, exponent)) => (significand, exponent),
        None if is_hexadecimal => return Err(MALFORMED),
        None => (body, "0"),
    };
    check_underscores(significand, 0, if is_hexadecimal { 16 } else { 10 })?;
    check_underscores(exponent, significand.len() + 1, 10)?;
    if !exponent.contains(|digit: char| digit.is_ascii_digit()) {
        return Err(MALFORMED);
    }
    let digits = &significand[if is_hexadecimal { 2 } else { 0 }..];
    if !digits.contains(|digit: char| digit.is_ascii_hexdigit()) {
        return Err(NO_HEXADECIMAL_DIGIT);
    }
    let plain = body.replace('_', "").to_ascii_lowercase();
    let is_float = text.ends_with(['f', 'F']);
    let value = value_of(&plain, is_hexadecimal, is_float).ok_or(MALFORMED)?;
    if value.is_infinite() {
        Err((0, "floating-point number too large"))
    } else if value == 0.0 && digits.contains(|digit| !matches!(digit, '0' | '.' | '_')) {
        Err((0, "floating-point number too small"))
    } else {
        Ok(if is_float { Literal::Float(value as f32) } else { Literal::Double(value) })
    }
}

/// A `float` is rounded once, to its own precision, and then widened exactly.
fn value_of(text: &str, is_hexadecimal: bool, is_float: bool) -> Option<f64> {
    Some(match (is_hexadecimal, is_float) {
        (false, false) => text.parse().ok()?,
        (false, true) => text.parse::<f32>().ok()?.into(),
        (true, false) => f64::from_bits(text.parse::<Double>().ok()?.to_bits() as u64),
        (true, true) => f32::from_bits(text.parse::<Single>().ok()?.to_bits() as u32).into(),
    })
}

/// Underscores may only stand between digits.
fn check_underscores(text: &str, start: usize, radix: u32) -> Result<(), Fault> {
    let continues = |offset: usize| {
        text.as_bytes().get(offset).is_some_and(|&b| b == b'_' || char::from(b).is_digit(radix))
    };
    for (offset, _) in text.match_indices('_') {
        if offset == 0 || !continues(offset - 1) || !continues(offset + 1) {
            return Err((start + offset, "illegal underscore"));
        }
    }
    Ok(())
}
