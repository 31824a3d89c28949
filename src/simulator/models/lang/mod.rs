//! The natives of `java.lang`, and the internals of the JDK beneath them.

mod internals;
mod numbers;
mod objects;
mod printing;
mod strings;
mod text;

pub use internals::{calls_into_internals, on_internals};
pub use numbers::{on_box, on_math};
pub use objects::*;
pub use printing::{is_atom, print};
pub use strings::{call_for_string, on_pipeline, on_string};
pub use text::{convert_to_units, deep_units};

use super::*;
