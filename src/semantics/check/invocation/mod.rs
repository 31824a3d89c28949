//! Method calls, instance creation, lambdas and method references: all that takes part in overload
//! resolution (JLS 15.12) and inference (JLS 18.5).

mod call;
mod candidates;
mod constructor_call;
mod creation;
mod explain;
mod functional;
mod inference;
mod lambda;
mod method_reference;
mod most_specific;
mod overload;

pub use constructor_call::plain_invocation;
pub use functional::{Functional, Postponed};
pub use inference::PendingCall;
