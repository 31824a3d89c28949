//! Java 25 source text in, syntax tree out.
//!
//! The `lexer` makes tokens, the `marker` settles what needs unbounded lookahead, and the parser
//! generated from `java.lalrpop` calls the `builder` for each node. After a syntax error,
//! `recovery` words it and repairs the tokens for another attempt.

pub mod arena;
pub mod ast;
mod bodies;
mod builder;
mod error;
mod lexer;
mod marker;
mod name;
mod parser;
mod recovery;
mod release;
mod span;

pub use bodies::Bodies;
pub use error::SyntaxError;
pub use lexer::{doc_comments, push_modified_utf8};
pub use marker::NESTING_LIMIT;
pub use name::{Name, names};
pub use parser::{Parsed, parse, parse_bodies, parse_outline};
pub use release::Feature;
pub use span::{Position, Span};

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    java
);
