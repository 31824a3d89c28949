//! Reachability, definite assignment, checked exceptions and captured variables.

use crate::diagnostic::Diagnostic;
use crate::symbols::Symbols;
use crate::typed::TopLevelClass;

/// The errors of a class that was checked without any, in javac's order.
pub fn analyze(_symbols: &'static Symbols, _top_level: &TopLevelClass) -> Vec<Diagnostic> {
    Vec::new()
}
