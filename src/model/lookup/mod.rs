//! What names mean (JLS 6): scopes, imports, inherited members and access control.

mod access;
mod import_index;
mod imports;
mod members;
mod problem;
mod scope;
mod suggest;
mod type_names;

pub use access::Viewer;
pub use imports::*;
pub use members::*;
pub use problem::*;
pub use scope::*;
pub use suggest::*;
pub use type_names::*;
