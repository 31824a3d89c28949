//! The schedule: which stage runs when, and on how many threads.
//!
//! 1. In parallel: read and parse.
//! 2. In the order given: `declare::enter(symbols, file, syntax) -> &'static Unit`, which defines
//!    the file's classes. It also serves files found later on the source path, on any thread.
//! 3. In the order given: `unit.complete_hierarchy()`.
//! 4. In parallel: `unit.complete_members()`.
//! 5. In parallel, for each of `unit.classes` (the top-level ones):
//!    `check::check_class(unit, class) -> (TopLevelClass, Vec<Diagnostic>)`; if that is clean,
//!    `flow::analyze(symbols, &top_level) -> Vec<Diagnostic>`; if that is clean,
//!    `lower::compile(symbols, top_level, &emit::Options) -> Result<Vec<ClassFile>, Vec<Diagnostic>>`.
//!    Once for each unit, `check::check_unit(unit) -> (Tables, Vec<Diagnostic>)` checks imports and
//!    the annotations of a package or module.
//! 6. `unit.take_diagnostics()` gives the errors of steps 2 to 4. Like javac, keep only the first
//!    error at each position.
