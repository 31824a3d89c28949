//! The declared program: what sources and class files declare, and how their types relate.

pub mod constant_folding;
pub mod declare;
pub mod library;
pub mod lookup;
pub mod symbols;
pub mod types;
