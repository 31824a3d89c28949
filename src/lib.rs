//! A Java compiler that writes javac's class files and explains class initialization.

mod constant;
mod diagnostic;
mod driver;
mod emit;
mod flow;
mod lower;
mod source;
mod symbols;
mod typed;
mod types;
