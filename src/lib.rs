//! A Java compiler that writes javac's class files and explains class initialization.

mod classpath;
mod constant;
mod diagnostic;
mod driver;
mod emit;
mod flow;
mod library;
mod lower;
mod source;
mod symbols;
mod typed;
mod types;
