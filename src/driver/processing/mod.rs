//! Annotation processing, between parsing and compiling; and the charsets that need a JVM too.

mod charset;
mod launch;
mod rounds;

pub use charset::OpenEncoding;
pub(super) use launch::start;
pub(super) use rounds::{GeneratedClass, process};
