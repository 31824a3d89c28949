//! Programs from seeded generators.

mod folding;
mod generic_calls;
mod initializers;
mod statements;
