//! Any declaration that has a symbol.

use super::{Class, Field, Flags, Method};
use std::fmt;

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Class(&'static Class),
    Field(&'static Field),
    Method(&'static Method),
}

impl Symbol {
    pub fn flags(self) -> Flags {
        match self {
            Symbol::Class(class) => class.flags(),
            Symbol::Field(field) => field.flags,
            Symbol::Method(method) => method.flags,
        }
    }

    /// A top-level class stands for itself.
    pub fn owner(self) -> &'static Class {
        match self {
            Symbol::Class(class) => class.outline().enclosing_class.unwrap_or(class),
            Symbol::Field(field) => field.owner,
            Symbol::Method(method) => method.owner,
        }
    }

    /// The class whose source or class file declares it.
    pub fn home(self) -> &'static Class {
        if let Symbol::Class(class) = self { class } else { self.owner() }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Symbol::Class(class) if class.flags().contains(Flags::ANNOTATION) => "@interface",
            Symbol::Class(class) if class.is_interface() => "interface",
            Symbol::Class(class) if class.is_enum() => "enum",
            Symbol::Class(class) if class.is_record() => "record",
            Symbol::Class(_) => "class",
            Symbol::Field(_) => "variable",
            Symbol::Method(method) if method.is_constructor() => "constructor",
            Symbol::Method(_) => "method",
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Class(class) => class.fmt(out),
            Symbol::Field(field) => field.fmt(out),
            Symbol::Method(method) => method.fmt(out),
        }
    }
}
