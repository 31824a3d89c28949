//! What the JVM and the JDK do that is not interpreted from bytecode.

mod dynamic;
mod identity;
mod jdk_statics;
mod kind;
mod library;
mod reason;
mod reflection;
mod threads;

pub(super) use identity::Identities;
pub(super) use kind::Kind;
pub(super) use library::is_simulated;
pub use reason::Reason;
pub(super) use reflection::runs_any_code;
pub(super) use threads::Threads;

use super::*;

/// What the models remember from run to run.
#[derive(Default)]
pub(super) struct Memory {
    set_once: FxHashMap<&'static Field, bool>,
    mirrors: FxHashMap<&'static Class, Value>,
    literals: FxHashMap<(&'static Class, u16), Value>,
}
