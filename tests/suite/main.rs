//! End-to-end tests. Expected results come from javac 25 and its JVM; run them with `scripts/test`.

mod analyses;
mod compiler;
mod documentation;
mod javac;
mod learners;
mod page;
mod processing;
mod random;
mod structure;
#[path = "../support/mod.rs"]
mod support;
