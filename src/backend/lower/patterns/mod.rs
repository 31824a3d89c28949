//! Pattern matching (JLS 14.30), as type tests and assignments to variables declared further out.

mod arms;
mod labels;
mod matching;
pub mod switch;

use crate::backend::ir::At;
use crate::model::symbols::{Method, Type};
use crate::semantics::typed::LocalId;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct PatternState {
    /// The variables to declare around the outermost statement or expression that can hold them.
    /// `None` directly within a block.
    pub hoisted: Option<Vec<LocalId>>,
    /// The variables that outlast the statement whose condition declares them.
    introduced: FxHashSet<LocalId>,
    /// javac gives those with a type a slot where an expression declares them.
    unnamed: FxHashSet<LocalId>,
    /// Whether an accessor has been called since the nearest block with a handler began.
    pub deconstructs: Option<bool>,
    /// How many temporaries have been numbered in the blocks that are open.
    pub temporaries: u32,
}

/// A type pattern, or the part of a record pattern that tests for the record.
#[derive(Clone, Copy)]
pub struct Binding {
    /// `None` if it is unnamed.
    pub variable: Option<LocalId>,
    /// Erased.
    pub ty: Type,
    pub at: At,
}

/// The match of one component of a record pattern.
#[derive(Clone, Copy)]
pub struct ComponentTest {
    pub record: Binding,
    pub accessor: &'static Method,
    /// Erased.
    pub ty: Type,
    pub binding: Binding,
    /// It matches every value, even `null`.
    pub is_total: bool,
    /// It is not a bare `_`.
    pub has_type: bool,
}
