//! From the typed tree to the bytes of class files.

pub mod emit;
mod hierarchy;
pub mod ir;
mod javac_order;
pub mod lower;
