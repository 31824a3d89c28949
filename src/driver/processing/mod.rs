//! Annotation processing, between parsing and compiling; and the charsets that need a JVM too.

mod charset;
mod launch;
mod rounds;

pub use charset::OpenEncoding;
pub use launch::compile_built_in;
pub(super) use launch::start;
pub(super) use rounds::{GeneratedClass, process};
