//! The lowered tree: what is left of Java once `lower` has spelled everything out.
//!
//! Types are erased, except where a declaration needs a `Signature`. Every conversion is explicit,
//! and members are named as the constant pool names them.

mod build;
mod declaration;
mod expression;
mod reference;
mod statement;
mod walk;

pub use build::*;
pub use declaration::*;
pub use expression::*;
pub use reference::*;
pub use statement::*;
pub use walk::*;
