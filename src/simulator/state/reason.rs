//! Why a value is unknown.

use crate::simulator::program::{Field, JvmClass, Method};
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Call(&'static Method),
    Static(&'static Field),
    IdentityHash,
    Interning,
    Identity,
    /// The JVM of a run may lack the class, or have it with other members.
    Presence(&'static JvmClass),
    Implementation,
    Memory,
    CallbackOrder,
    MemberOrder(&'static JvmClass),
    /// The JVM is free to initialize the class here.
    EarlyInitialization(&'static JvmClass),
    Finalizer(&'static JvmClass),
    StackTrace,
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
            Reason::Identity => write!(out, "depends on whether the JVM reuses an object"),
            Reason::Presence(class) => write!(out, "probes for {class} or a member of it"),
            Reason::Implementation => {
                write!(out, "depends on the class of a collection of the JDK")
            }
            Reason::Memory => write!(out, "depends on how much memory the JVM has"),
            Reason::CallbackOrder => write!(out, "depends on the order of the JDK's callbacks"),
            Reason::MemberOrder(class) => write!(out, "lists the members of {class}, in any order"),
            Reason::EarlyInitialization(class) => {
                write!(out, "reflects on {class} in a way that may initialize it")
            }
            Reason::Finalizer(class) => write!(out, "creates a {class}, which has a finalizer"),
            Reason::StackTrace => write!(out, "keeps a stack trace"),
            Reason::Arguments => write!(out, "depends on the program's arguments"),
            Reason::Branch => write!(out, "depends on a condition that is unknown"),
            Reason::Escaped => write!(out, "uses an object that unknown code can change"),
            Reason::Unfollowed => write!(out, "may be written by code that was not followed"),
            Reason::Limit => write!(out, "runs past a limit of the simulation"),
            Reason::Unsupported => write!(out, "has an instruction that cannot be simulated"),
        }
    }
}
