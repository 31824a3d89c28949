//! What every pass shares.

pub mod bit_set;
pub mod constant;
pub mod diagnostic;
pub mod flags;
pub mod identity;
pub mod source;
