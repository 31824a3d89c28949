//! Java's constant values (JLS 15.29), their operators, and their conversion to strings.

mod format;
mod operators;
mod text;

pub use text::Text;

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Text),
}

impl Constant {
    /// The value of a `byte`, `short`, `char` or `int`.
    pub fn as_int(self) -> Option<i32> {
        match self {
            Constant::Byte(value) => Some(value.into()),
            Constant::Short(value) => Some(value.into()),
            Constant::Char(value) => Some(value.into()),
            Constant::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_boolean(self) -> Option<bool> {
        match self {
            Constant::Boolean(value) => Some(value),
            _ => None,
        }
    }
}
