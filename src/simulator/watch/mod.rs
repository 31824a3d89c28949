//! What only the search for hazards keeps track of.

mod bootstraps;
mod calls;
mod checks;
mod conditions;
mod failures;
mod locks;
mod nulls;
mod overruns;

pub(super) use bootstraps::Bootstraps;
pub use conditions::{Condition, Doubt};
pub use failures::Failure;
pub use locks::{Acquisition, HeldLock, Lock};
pub(super) use overruns::OpenLoop;

use super::*;

/// For one run.
#[derive(Default)]
pub(super) struct Watch {
    throws: failures::Throws,
    lock_names: FxHashMap<ObjectId, Lock>,
    /// Each lock with the class whose initializer took it, whether for reading, and whether on a
    /// condition.
    seen_acquisitions: FxHashSet<(Lock, Option<&'static JvmClass>, [bool; 2])>,
    overruns: overruns::Overruns,
    /// The latest early `null` that a model read, unless it had been used before.
    reflected_null: Option<u32>,
    /// The arrays and lambdas that hold early `null`s: each slot, with its read.
    carriers: FxHashMap<ObjectId, Vec<(usize, u32)>>,
    sample: Option<bootstraps::Sample>,
}

impl Simulator<'_> {
    #[inline]
    pub(super) fn seeks_hazards(&self) -> bool {
        self.settings.goal == Goal::Hazards
    }
}
