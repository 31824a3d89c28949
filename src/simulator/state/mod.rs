//! The heap and the statics on one path through the program. Copies share what they do not change.

mod bounds;
mod chain;
mod heap;
mod inspect;
mod merge;
mod statics;
mod strings;
mod table;
mod value;

pub(super) use bounds::{Bound, BoundNames};
pub use chain::Chain;
pub(super) use merge::Merge;
pub(super) use table::Table;
pub use value::{ObjectId, Value};

use super::*;
use std::rc::Rc;

#[derive(Clone)]
pub struct Object {
    pub class: &'static JvmClass,
    /// Fields, elements, or the values that a lambda or a task holds.
    pub slots: Vec<Value>,
    pub kind: Kind,
    /// The class whose initializer created it.
    pub creator: Option<&'static JvmClass>,
    /// Unknown code may hold it, so only its final fields can be trusted.
    pub has_escaped: bool,
    /// Nothing can change it: the array of a string, for one.
    pub is_frozen: bool,
    pub version: Version,
}

/// Who last changed something that outlives a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// It is as the initializer that made it left it.
    First,
    /// A remembered run, by its number.
    Remembered(u32),
    Current,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    InProgress,
    Done,
    Failed,
    /// Done on some of the paths that were merged; its statics are those of these paths.
    Maybe,
}

#[derive(Clone)]
pub struct Statics {
    pub status: Status,
    pub values: Vec<Value>,
    /// The run that initialized the class.
    pub maker: Version,
    pub version: Version,
}

#[derive(Clone, Default)]
pub struct PathState {
    pub own: Table<Object>,
    /// This path's changes to shared objects.
    pub changed: Table<Object>,
    /// By the class's index; none if it is uninitialized.
    pub statics: Table<Statics>,
    /// The classes that are initialized on all merged paths, in an order that holds on all.
    pub order: Option<Rc<Vec<&'static JvmClass>>>,
    pub locks: Chain<HeldLock>,
    /// The path is taken only if unknown code throws.
    pub is_speculative: bool,
    /// What the path rests on, apart from the branches that are still open.
    pub assumption: Option<Rc<Condition>>,
}

impl Statics {
    pub fn new(status: Status, values: Vec<Value>) -> Statics {
        Statics { status, values, maker: Version::Current, version: Version::Current }
    }
}
