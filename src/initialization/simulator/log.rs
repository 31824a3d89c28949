//! What a run of the simulator saw. The analyses are readings of this.

use super::{ObjectId, Reason, Value};
use crate::initialization::program::{Class, Field, Instruction, Method, Target};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::{self, Display, Formatter};

/// An instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub method: &'static Method,
    pub index: Target,
}

/// The calls in the program's own code that lead to an event, the outermost first.
pub type Stack = Vec<Site>;

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// The run began with it.
    First,
    /// The last site of the stack.
    Instruction,
    SupertypeOf(&'static Class),
    Reflection,
    /// Code that was not simulated may use it.
    Unfollowed,
}

/// The first request for a class (JVMS 5.5).
#[derive(Clone)]
pub struct Request {
    pub class: &'static Class,
    pub cause: Cause,
    pub stack: Stack,
    /// The classes that the thread was initializing, the outermost first.
    pub held: Vec<&'static Class>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Incident {
    /// Step 3: the thread is itself initializing the class, and goes on.
    RecursiveRequest,
    /// Step 11, with the class of the exception if that is known.
    Failure(Option<&'static Class>),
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
    InheritedStatic(&'static Class),
    LoadedOnly,
}

pub struct Event {
    pub class: &'static Class,
    pub incident: Incident,
    pub stack: Stack,
}

/// An initializer waits for a thread that needs its class.
pub struct Hang {
    pub class: &'static Class,
    pub waiter: Stack,
    pub worker: Stack,
}

/// A use of a static while its class is being initialized.
pub struct Access {
    pub field: &'static Field,
    pub stack: Stack,
    /// The classes being initialized, the outermost first.
    pub held: Vec<&'static Class>,
    pub before: Value,
    /// `None` for a read, which is logged only if the field was never assigned.
    pub written: Option<Value>,
}

/// Something that ties an initializer to one run, or reaches outside its class.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Unknown(Reason),
    ReadsMutable(&'static Field),
    ReadsUnfinished(&'static Field),
    Writes(&'static Field),
    /// Of an object that this class created.
    ReadsObjectOf(&'static Class),
    WritesObjectOf(&'static Class),
}

#[derive(Default)]
pub struct Log {
    pub requests: Vec<Request>,
    /// In the order in which step 9 was first reached, on any path.
    pub started: Vec<&'static Class>,
    pub events: Vec<Event>,
    pub hangs: Vec<Hang>,
    pub accesses: Vec<Access>,
    /// For `Goal::Facts`: the objects that each instruction of the outermost initializer changed.
    pub changed_objects: FxHashSet<(Site, ObjectId)>,
    pub effects: Vec<(Effect, Stack)>,
    pub executed: FxHashSet<&'static Method>,
    /// Only for `Goal::Proof`.
    pub library_calls: FxHashSet<&'static Method>,
    pub uses_of_unfinished_statics: u64,
    pub links_call_site: bool,
    pub asks_assertion_status: bool,
    pub reached_limit: bool,
    /// The classes whose initializers met a limit.
    pub cut_short: FxHashSet<&'static Class>,
    pub(super) requested: FxHashSet<&'static Class>,
    pub(super) seen_events: FxHashSet<(&'static Class, Incident, Option<Site>)>,
    /// Where in `accesses` each site's latest is, by the place in its class's initializer.
    pub(super) seen_accesses: FxHashMap<(Site, Option<Site>), usize>,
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
