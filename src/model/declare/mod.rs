//! From declarations to symbols: classes, their supertypes, their members' signatures, and the
//! values of constant variables. Method bodies are left to `check`.

mod class;
mod constant_variable;
mod hierarchy;
mod members;
mod meta_annotations;
mod modifiers;
mod problem;
mod unit;

pub use class::*;

pub use constant_variable::evaluate_constant;
pub use hierarchy::bound_problem;
pub use modifiers::check_local_modifiers;
pub use problem::DeclarationProblem;
pub use unit::*;
