//! From declarations to symbols: classes, their supertypes, their members' signatures and their
//! annotations. Method bodies are left to `check`.

mod annotations;
mod class;
mod dependence;
mod hierarchy;
mod members;
mod modifiers;
mod problem;
mod unit;

pub use annotations::{AnnotationReader, read_annotations};
pub use class::*;
pub use hierarchy::bound_problem;
pub use modifiers::check_local_modifiers;
pub use problem::DeclarationProblem;
pub use unit::*;
