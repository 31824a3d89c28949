//! Why a value is unknown.

use crate::initialization::program::{Field, Method};
use std::fmt::{self, Display, Formatter};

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
