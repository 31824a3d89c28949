//! A Java compiler that writes javac's class files and explains class initialization.

mod allocator;
mod analyses;
mod backend;
mod base;
mod classfile;
mod cli;
mod driver;
mod model;
mod optimize;
mod processing;
mod semantics;
mod simulator;

#[doc(hidden)]
pub use allocator::Allocator;
pub use cli::javac::main as javac_main;
pub use cli::main;
#[cfg(fuzzing)]
pub use model::library::fuzzing;
