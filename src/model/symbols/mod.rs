//! Packages, classes, their members and their types.
//!
//! Symbols last as long as the process, are shared by all threads, and are compared by address.
//! A class starts as a bare name, and each layer of it is filled in on first use.

mod annotation;
mod class;
mod class_list;
mod display;
mod member;
mod name_map;
mod symbol;
mod table;
mod ty;

pub use crate::base::flags::*;
pub use annotation::*;
pub use class::*;
pub use class_list::*;
pub use display::*;
pub use member::*;
pub use name_map::*;
pub use symbol::*;
pub use table::*;
pub use ty::*;

crate::base::identity::compare_by_address!(Package, Class, Field, Method, TypeVariable);
