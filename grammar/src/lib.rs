//! Java 25 source text in, syntax tree out.

pub mod arena;
pub mod ast;
mod name;
mod span;

pub use name::{Name, names};
pub use span::{Position, Span};
