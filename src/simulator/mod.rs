//! Interprets bytecode over known and unknown values, with the JVM's initialization states. It
//! never runs anything for real.
//!
//! The program's code takes both sides of an unknown branch, and merges them where they rejoin. The
//! JDK's code is interpreted too, but gives up at such a branch. Whatever is not followed is
//! accounted for in `unfollowed`, so a value that is reported as known is right on every run.

mod interpreter;
mod log;
mod memory;
mod models;
mod observer;
pub mod program;

mod state;
mod unfollowed;
mod watch;

pub use interpreter::{Condition, Goal, HAZARD_STEPS, Invocation, Outcome, Settings, Simulator};
pub use log::*;
pub use observer::{Moment, Observer, Stream, Throw};
pub use state::{Chain, Heap, ObjectId, Reason, Status, Value};
pub use watch::{Acquisition, Failure, HeldLock, Lock};

use crate::simulator::program::{Field, JvmClass, Method, Program, Target};
use interpreter::{Arguments, CallStack, Doubt};
use rustc_hash::{FxHashMap, FxHashSet};
use state::{Bound, Kind, Member, Merge, Object, PathState, STRING, Statics, Table, Version};

/// In search of hazards, it counts from the innermost initializer.
const DEEPEST_CALL: usize = 400;
/// Calls within calls, through all initializers. A JVM's stack overflows long before.
const DEEPEST_NESTING: usize = 10_000;
/// Fields and array elements that one run may allocate.
const MOST_SLOTS: usize = 16 << 20;

/// Why the current path does not go on to the next instruction.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    /// It threw, which is in `Simulator::thrown`, or it never returns.
    Ended,
    /// The rest of the current method cannot be followed.
    GiveUp(&'static Reason),
}

type Step<T> = Result<T, Stop>;
/// The result of a method of the JDK; `None` if it has no model.
type Modelled = Option<Step<Value>>;

const UNSUPPORTED: Stop = Stop::GiveUp(&Reason::Unsupported);
