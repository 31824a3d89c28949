//! Packages, classes, their members and their types.
//!
//! Symbols last as long as the process, are shared by all threads, and are compared by address.
//! A class starts as a bare name, and each layer of it is filled in on first use.

mod annotation;
mod class;
mod display;
mod flags;
mod member;
mod table;
mod ty;

pub use annotation::*;
pub use class::*;
pub use display::*;
pub use flags::*;
pub use member::*;
pub use table::*;
pub use ty::*;

/// Makes symbols equal only to themselves.
macro_rules! compare_by_address {
    ($($symbol:ty),*) => {$(
        impl PartialEq for $symbol {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $symbol {}

        impl std::hash::Hash for $symbol {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $symbol {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, out)
            }
        }
    )*};
}
pub(crate) use compare_by_address;
compare_by_address!(Package, Class, Field, Method, TypeVariable);
