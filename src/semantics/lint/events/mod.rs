//! What the other passes tell the [`Linter`](super::Linter), and which keys hear of it.

mod code;
mod declarations;
mod file;
mod types;
