//! What the compiler makes of sources that need more than a case of `tests/runner`.

mod bytes;
mod command_line;
mod errors;
mod forward_references;
mod generated;
mod growth;
mod jdk;
mod limits;
mod older_jvm;
mod output;
mod saved_forms;
mod warnings;
