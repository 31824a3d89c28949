//! What only the search for hazards keeps track of.

mod bootstraps;
mod calls;
mod checks;
mod failures;
mod locks;
mod nulls;

pub(super) use bootstraps::{Bootstraps, sample_store, sample_use};
pub(super) use calls::invoke_watched;
pub(super) use checks::{Checks, is_rival, side_that_passes};
pub use failures::Failure;
pub(super) use failures::watch_failure;
pub use locks::{Acquisition, HeldLock, Lock};
pub(super) use locks::{enter_monitor, log_acquisition, receiver_near};
pub(super) use nulls::{tested, tested_for};

use super::*;

/// For one run.
#[derive(Default)]
pub(super) struct Watch {
    pub throws: failures::Throws,
    pub nulls: nulls::EarlyNulls,
    locks: locks::Locks,
    sample: Option<bootstraps::Sample>,
}
