//! String conversion (JLS 5.1.11), with the number formats of JDK 19 and later.

use super::{Constant, Text};
use clinit_grammar::{arena, push_modified_utf8};
use ristretto_classfile::JavaStr;
use std::fmt::{self, Display, Formatter};

/// How much of a string `Display` shows; more than a class file can hold.
const LONGEST_SHOWN: usize = 1 << 20;

impl Constant {
    pub fn to_text(self) -> Text {
        match self {
            Constant::String(text) => text,
            Constant::Char(unit) => {
                let mut bytes = Vec::with_capacity(3);
                push_modified_utf8(&mut bytes, unit);
                Text::new(arena::copy(&bytes))
            }
            _ => Text::new(arena::text(&self.to_string()).as_bytes()),
        }
    }
}

/// As `String.valueOf` prints it, but with U+FFFD for a lone surrogate.
impl Display for Constant {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Constant::Boolean(value) => value.fmt(out),
            Constant::Byte(value) => value.fmt(out),
            Constant::Short(value) => value.fmt(out),
            Constant::Int(value) => value.fmt(out),
            Constant::Long(value) => value.fmt(out),
            Constant::Char(unit) => String::from_utf16_lossy(&[unit]).fmt(out),
            Constant::Float(value) => floating_point(value).fmt(out),
            Constant::Double(value) => floating_point(value).fmt(out),
            Constant::String(text) if text.size() > LONGEST_SHOWN => out.pad("..."),
            Constant::String(text) => match JavaStr::from_mutf8(&text.bytes()) {
                Ok(text) => text.to_str_lossy().fmt(out),
                Err(_) => char::REPLACEMENT_CHARACTER.fmt(out),
            },
        }
    }
}

/// `Double.toString` and `Float.toString`.
fn floating_point<F: ryu::Float + Into<f64> + fmt::LowerExp>(value: F) -> String {
    let wide: f64 = value.into();
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    if wide.is_nan() {
        return "NaN".into();
    } else if wide.is_infinite() {
        return format!("{sign}Infinity");
    } else if wide == 0.0 {
        return format!("{sign}0.0");
    }
    let (mut digits, mut exponent) = scientific(ryu::Buffer::new().format_finite(value));
    if digits.len() == 1 {
        // Java prints two digits anyway, so it picks the closest two.
        (digits, exponent) = scientific(&format!("{value:.1e}"));
    }
    let point_after = |count: usize| {
        let padded = format!("{digits:0<width$}", width = count + 1);
        format!("{sign}{}.{}", &padded[..count], &padded[count..])
    };
    match exponent {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..7 => point_after(exponent as usize + 1),
        _ => format!("{}E{exponent}", point_after(1)),
    }
}

/// The significant digits of a decimal number, and the power of ten of the first.
fn scientific(number: &str) -> (String, i32) {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let mantissa = mantissa.trim_start_matches('-');
    let whole_digits = mantissa.find('.').unwrap_or(mantissa.len());
    let digits = mantissa.replace('.', "");
    let leading_zeros = digits.len() - digits.trim_start_matches('0').len();
    let exponent = exponent.parse().unwrap_or(0) + whole_digits as i32 - leading_zeros as i32 - 1;
    (digits.trim_matches('0').to_owned(), exponent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_in_java() {
        let doubles = [
            (1.0, "1.0"),
            (-0.0, "-0.0"),
            (100.0, "100.0"),
            (0.001, "0.001"),
            (0.000_999, "9.99E-4"),
            (9_999_999.5, "9999999.5"),
            (1e7, "1.0E7"),
            (2e23, "2.0E23"),
            (5e-324, "4.9E-324"),
        ];
        for (value, text) in doubles {
            assert_eq!(Constant::Double(value).to_string(), text);
        }
        assert_eq!(Constant::Float(1e-45).to_string(), "1.4E-45");
        assert_eq!(Constant::Float(0.1).to_string(), "0.1");
    }
}
