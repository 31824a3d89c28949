//! Annotation processing, between parsing and compiling.

mod launch;
mod rounds;

pub(super) use launch::start;
pub(super) use rounds::{GeneratedClass, process};
