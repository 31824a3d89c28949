//! The typed tree: one top-level class with every name resolved and every type known.
//!
//! It keeps the shape of the source, parentheses and folded operands included. Types are not erased,
//! and boxing, widening, variable arity and erasure's casts are left for `lower` to spell out.

mod declaration;
mod expression;
mod module;
mod statement;
pub mod walk;

pub use crate::model::lookup::LocalId;
pub use declaration::*;
pub use expression::*;
pub use module::*;
pub use statement::*;
