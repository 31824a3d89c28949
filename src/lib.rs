//! A Java compiler that writes javac's class files and explains class initialization.

mod allocator;
mod bit_set;
mod classpath;
mod constant;
mod declare;
mod diagnostic;
mod emit;
mod flow;
mod initialization;
mod library;
mod lookup;
mod lower;
mod source;
mod symbols;
mod typed;
mod types;

mod cli;
mod driver;
#[doc(hidden)]
pub use allocator::Allocator;
pub use cli::javac::main as javac_main;
pub use cli::main;
#[cfg(fuzzing)]
pub use library::fuzzing;
mod check;
