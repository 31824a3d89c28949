//! A Java compiler that writes javac's class files and explains class initialization.

mod constant;
mod diagnostic;
mod driver;
mod source;
mod symbols;
mod typed;
