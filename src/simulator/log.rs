//! What a run of the simulator saw. The analyses are readings of this.

use super::{Acquisition, Chain, Condition, Failure, HeldLock, ObjectId, Reason, Value};
use crate::simulator::program::{Field, Instruction, JvmClass, Method, Target};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::{self, Display, Formatter};

/// An instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub method: &'static Method,
    pub index: Target,
}

/// The calls in the program's own code that lead to an event, the outermost first.
pub type Stack = Chain<Site>;

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// The run began with it.
    First,
    /// The last site of the stack.
    Instruction,
    SupertypeOf(&'static JvmClass),
    Reflection,
    /// Code that was not simulated may use it.
    Unfollowed,
}

/// The first request for a class (JVMS 5.5).
#[derive(Clone)]
pub struct Request {
    pub class: &'static JvmClass,
    pub cause: Cause,
    pub stack: Stack,
    /// The classes that the thread was initializing, the outermost first.
    pub held: Chain<&'static JvmClass>,
    pub locks: Chain<HeldLock>,
    pub condition: Option<Condition>,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Simulated,
    /// It went as it does alone, and the rest of the log has nothing of it.
    Recalled,
}

/// One way in which a class may come to be initialized.
pub struct Entrance {
    pub class: &'static JvmClass,
    /// Classes whose initialization has begun by then.
    pub after: Chain<&'static JvmClass>,
    /// Otherwise it may happen on any thread.
    pub is_followed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Incident {
    /// Step 3: the thread is itself initializing the class, and goes on.
    RecursiveRequest,
    /// Step 11, with the class of the exception if that is known.
    Failure(Option<&'static JvmClass>),
    /// Step 5: `NoClassDefFoundError`.
    UseAfterFailure,
    /// Another thread needs the class while its initializer waits for that thread.
    BlocksAwaitedThread,
    Passive(PassiveUse),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PassiveUse {
    Array,
    ClassLiteral,
    TypeTest,
    /// It names a static member that this class declares.
    InheritedStatic(&'static JvmClass),
    LoadedOnly,
}

pub struct Event {
    pub class: &'static JvmClass,
    pub incident: Incident,
    pub stack: Stack,
}

/// An initializer waits for a thread that needs its class.
pub struct Hang {
    pub class: &'static JvmClass,
    pub waiter: Stack,
    pub worker: Stack,
    pub condition: Option<Condition>,
}

/// A use of a static while its class is being initialized.
pub struct Access {
    pub field: &'static Field,
    pub stack: Stack,
    /// The classes being initialized, the outermost first.
    pub held: Chain<&'static JvmClass>,
    pub condition: Option<Condition>,
    pub before: Value,
    /// `None` for a read, which is logged only if the field was never assigned.
    pub written: Option<Value>,
    /// What became of a `null` that was read.
    pub is_tested: bool,
    pub is_used: bool,
}

/// Something that ties an initializer to one run, or reaches outside its class.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Unknown(Reason),
    ReadsMutable(&'static Field),
    ReadsUnfinished(&'static Field),
    Writes(&'static Field),
    /// Of an object that this class created.
    ReadsObjectOf(&'static JvmClass),
    WritesObjectOf(&'static JvmClass),
}

#[derive(Default)]
pub struct Log {
    pub requests: Vec<Request>,
    /// For `Goal::Facts`: in the order in which step 9 was first reached, on any path.
    pub started: Vec<&'static JvmClass>,
    /// Only for `Goal::Facts`.
    pub entrances: Vec<Entrance>,
    pub events: Vec<Event>,
    /// Only for `Goal::Hazards`, as are the failures.
    pub acquisitions: Vec<Acquisition>,
    pub failures: Vec<Failure>,
    pub hangs: Vec<Hang>,
    pub accesses: Vec<Access>,
    /// For `Goal::Facts`: the objects that each instruction of the outermost initializer changed.
    pub changed_objects: FxHashSet<(Site, ObjectId)>,
    pub effects: Vec<(Effect, Stack)>,
    /// Some effect, logged or not, was more than a read of the program's state.
    pub(super) has_lasting_effect: bool,
    /// For `Goal::Facts`: the methods that unfollowed code may call.
    pub scanned: FxHashSet<&'static Method>,
    /// Not for `Goal::Hazards`.
    pub executed: FxHashSet<&'static Method>,
    /// Only for `Goal::Proof`.
    pub library_calls: FxHashSet<&'static Method>,
    pub uses_of_unfinished_statics: u64,
    pub links_call_site: bool,
    pub asks_assertion_status: bool,
    pub reached_limit: bool,
    /// The classes whose initializers met a limit.
    pub cut_short: FxHashSet<&'static JvmClass>,
    /// With whether the logged request is a sure one, which no other need replace.
    pub(super) requested: FxHashMap<&'static JvmClass, bool>,
    pub(super) seen_starts: FxHashSet<&'static JvmClass>,
    pub(super) seen_entrances: FxHashSet<(&'static JvmClass, Option<&'static JvmClass>, bool)>,
    pub(super) seen_events: FxHashSet<(&'static JvmClass, Incident, Option<Site>)>,
    /// Where in `accesses` each site's latest is, by the place in its class's initializer.
    pub(super) seen_accesses: FxHashMap<(Site, Option<Site>, &'static Field), usize>,
}

impl Log {
    /// Frees what only served to write it.
    pub(super) fn drop_indices(&mut self) {
        self.requested = FxHashMap::default();
        self.executed = FxHashSet::default();
        self.seen_events = FxHashSet::default();
        self.seen_accesses = FxHashMap::default();
    }

    pub(super) fn start(&mut self, class: &'static JvmClass) {
        if self.seen_starts.insert(class) {
            self.started.push(class);
        }
    }

    pub(super) fn enter(&mut self, entrance: Entrance) {
        let key = (entrance.class, entrance.after.last().copied(), entrance.is_followed);
        if self.seen_entrances.insert(key) {
            self.entrances.push(entrance);
        }
    }
}

impl Site {
    pub fn instruction(self) -> Option<&'static Instruction> {
        self.method.code()?.instructions.get(self.index)
    }

    pub fn line(self) -> Option<u16> {
        self.instruction().map(|instruction| instruction.line).filter(|&line| line != 0)
    }
}

/// `Main.java:7`, as far as the class file tells.
impl Display for Site {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (self.method.owner.source_file(), self.line()) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}"),
            _ => self.method.fmt(out),
        }
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Effect::Unknown(reason) => reason.fmt(out),
            Effect::ReadsMutable(field) => write!(out, "reads {field}, which can change"),
            Effect::ReadsUnfinished(field) => {
                write!(out, "reads {field} while its class is being initialized")
            }
            Effect::Writes(field) => write!(out, "writes {field}"),
            Effect::ReadsObjectOf(class) => write!(out, "reads a changeable object of {class}"),
            Effect::WritesObjectOf(class) => write!(out, "changes an object of {class}"),
        }
    }
}
