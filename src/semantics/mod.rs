//! Whether a program is right, and what it means.

pub mod check;
mod completion;
pub mod flow;
pub mod lint;
pub mod rules;
pub mod typed;
