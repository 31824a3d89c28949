//! Whether a program is right, and what it means.

pub mod check;
pub mod flow;
pub mod lint;
pub mod rules;
pub mod typed;
