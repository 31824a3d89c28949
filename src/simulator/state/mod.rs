//! The heap and the statics on one path through the program. Copies share what they do not change.

mod bounds;
mod chain;
mod heap;
mod inspect;
mod kind;
mod merge;
mod reason;
mod statics;
mod strings;
mod table;
mod value;

pub(super) use bounds::Bound;
pub use chain::Chain;
pub(super) use kind::{Handle, Kind, Member};
pub(super) use merge::Merge;
pub use reason::Reason;
pub(super) use strings::INTERN_MARK;
pub(super) use table::Table;
pub use value::{ObjectId, Value};

use super::*;
use std::ops::Range;
use std::rc::Rc;

pub(super) const STRING: &str = "java/lang/String";

/// The objects and the classes' states, as the path that is being followed has them. Nothing here
/// runs code, throws or is logged.
pub struct Heap<'a> {
    pub(super) program: &'a Program,
    pub(super) follows_hotspot: bool,
    pub(super) state: PathState,
    /// The classes being initialized, the outermost first.
    pub(super) held: Chain<&'static JvmClass>,
    pub(super) shared: SharedHeap,
    pub(super) uses: memory::Uses,
    pub(super) allocated_slots: usize,
    allocated_objects: u32,
    /// The objects that were handed out to be changed, if an observer has asked for them.
    pub(super) touched: Option<FxHashSet<ObjectId>>,
}

/// What is the same for every path and run.
#[derive(Default)]
pub(super) struct SharedHeap {
    pub objects: Vec<Object>,
    /// The objects that each snapshot added, in order.
    pub made: Vec<Range<usize>>,
    /// Those of the JDK.
    pub statics: FxHashMap<&'static JvmClass, Statics>,
    pub strings: FxHashMap<Vec<u16>, Value>,
    mirrors: FxHashMap<&'static JvmClass, Value>,
    bound_names: bounds::BoundNames,
    /// By a class's number, its index among the statics of a state, or zero. Unlike the number, it
    /// does not depend on other threads.
    class_indices: Vec<u32>,
    indexed_classes: u32,
    /// While it is above zero, objects are created and changed here.
    pub depth: u32,
}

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

impl<'a> Heap<'a> {
    pub(super) fn new(program: &'a Program, follows_hotspot: bool) -> Heap<'a> {
        let (state, held, shared, uses) = Default::default();
        let (allocated_slots, allocated_objects) = (0, 0);
        Heap {
            program,
            follows_hotspot,
            state,
            held,
            shared,
            uses,
            allocated_slots,
            allocated_objects,
            touched: None,
        }
    }
}

impl Statics {
    pub fn new(status: Status, values: Vec<Value>) -> Statics {
        Statics { status, values, maker: Version::Current, version: Version::Current }
    }
}
