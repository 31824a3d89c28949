//! What the JLS and the JVMS leave open, and equal bytes need to be as javac has it.

pub mod anonymous_throws;
pub mod bridges;
pub mod start;
