//! The syntax tree. It is immutable, and lives in the [arena](crate::arena).
//!
//! A node's `span` covers all of its text. Its `position` is the one character that stands for it:
//! where javac puts the caret of an error, and what decides its line in a line table.

mod declaration;
mod expression;
mod statement;
mod type_ref;

pub use declaration::*;
pub use expression::*;
pub use statement::*;
pub use type_ref::*;

use crate::{Name, Span};

pub type List<T> = &'static [T];

/// One occurrence of a name. An unnamed variable is `names::UNDERSCORE`.
#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}
