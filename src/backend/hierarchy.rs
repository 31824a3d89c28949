//! All that `emit` may ask about how classes relate, beyond who extends whom.
//!
//! `lower` cannot hand the answers in: only assembling shows which paths join, and which nested
//! classes a class file mentions.

use crate::model::symbols::{Class, Symbols, Type, is_erased_subtype};
use crate::model::types::Types;

/// What a frame calls a reference that has one erased type on one path, and another on the other.
pub fn common_supertype(symbols: &'static Symbols, first: Type, second: Type) -> Type {
    if is_erased_subtype(second, first) {
        first
    } else if is_erased_subtype(first, second) {
        second
    } else {
        Types::new(symbols).lub(&[first, second]).erasure()
    }
}

/// Whether a class is abstract without saying so. An enum is, if it leaves a method to the bodies
/// of its constants.
pub fn is_implicitly_abstract(class: &'static Class) -> bool {
    let is_open_enum = class.is_enum() && !class.flags().is_final();
    class.is_interface()
        || is_open_enum && Types::new(class.package.symbols).first_unimplemented(class).is_some()
}
