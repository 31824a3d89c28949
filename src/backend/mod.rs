//! From the typed tree to the bytes of class files.

pub mod emit;
pub mod ir;
pub mod lower;
