//! The limits of the class file format (JVMS 4.11).

use crate::base::diagnostic::problems;
use crate::model::symbols::{Class, Type};
use clinit_grammar::Name;

problems! {
    /// A legal program that no class file can hold.
    pub enum Limit {
        CodeTooLarge => "code too large",
        TooManyLocals => "too many local variables",
        StackTooDeep => "code requires too much stack",
        TooManyParameters => "too many parameters",
        TooManyDimensions => "array type has too many dimensions",
        TooManyConstants => "too many constants",
        ConstantStringTooLong => "constant string too long",
        TextTooLong(start: String) =>
            "UTF8 representation for string \"{start}...\" is too long for the constant pool",
        NameTaken(class: &'static Class, name: Name) =>
            "error while generating class {class}: the compiler needs the name {name}",
        ClassTooLarge(class: String, cause: String) => "error while writing {class}: {cause}",
    }
}

pub const MAX_CODE_SIZE: usize = u16::MAX as usize;
pub const MAX_PARAMETER_SLOTS: usize = 255;

pub fn has_too_many_dimensions(ty: Type) -> bool {
    std::iter::successors(ty.component(), |ty| ty.component()).nth(255).is_some()
}
