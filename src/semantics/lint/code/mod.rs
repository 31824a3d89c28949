//! The keys for expressions and statements.

pub mod cast;
pub mod divzero;
pub mod empty;
pub mod fallthrough;
pub mod finally;
pub mod lossy_conversions;
pub mod static_access;
pub mod try_resources;
pub mod unchecked;
pub mod unreachable_catch;
pub mod varargs;
