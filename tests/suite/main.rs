//! End-to-end tests. Expected results come from javac 25 and its JVM; run them with `scripts/test`.

mod build_time;
mod build_tools;
mod bytes;
mod cases;
#[cfg(unix)]
mod class_path;
mod command_line;
mod constants;
mod documentation;
mod drop_in;
mod errors;
mod flags;
mod folding;
mod forward_references;
mod generated;
mod generic_calls;
mod hazards;
mod initializers;
mod jdk;
mod large_programs;
mod libraries;
mod limits;
mod linking;
mod module_path;
mod older_jvm;
mod optimize;
mod saved_forms;
mod stale_constants;
mod statements;
mod support;
mod syntax_errors;
mod trace;
mod triage;
mod values;
mod warnings;
