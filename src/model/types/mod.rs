//! The relations between types: subtyping, conversions, capture, members and inference.

mod bounds;
mod capture;
mod cast;
mod conversion;
mod excess;
mod function;
mod inference;
mod lattice;
mod member;
mod obligation;
mod resolution;
mod substitution;
mod subtyping;

pub use conversion::*;
pub use excess::Excess;
pub use inference::{Conflict, Nonconformity};
pub use lattice::supertype_order;
pub use member::*;
pub use substitution::*;

use crate::model::symbols::{Class, ClassType, KnownClasses, Symbols, Type};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// One worker's view of the types. It holds that worker's inference variables and caches.
///
/// A relation that meets an inference variable records a bound for it, and holds if the bounds
/// are still consistent.
pub struct Types {
    pub symbols: &'static Symbols,
    pub known: &'static KnownClasses,
    table: RefCell<inference::Table>,
    /// A generic ancestor, in terms of the subclass's own type parameters.
    ancestors: RefCell<FxHashMap<(&'static Class, &'static Class), Option<&'static ClassType>>>,
    saw_unchecked_conversion: Cell<bool>,
    raw_bound_count: Cell<usize>,
    /// Inference has given only erroneous types since it met this.
    excess: Cell<Option<Excess>>,
    /// Expansive inheritance can make subtyping recur for ever.
    depth: Cell<u32>,
}

impl Types {
    pub fn new(symbols: &'static Symbols) -> Types {
        Types {
            symbols,
            known: symbols.known(),
            table: RefCell::default(),
            ancestors: RefCell::default(),
            saw_unchecked_conversion: Cell::new(false),
            raw_bound_count: Cell::new(0),
            excess: Cell::new(None),
            depth: Cell::new(0),
        }
    }

    pub fn object(&self) -> Type {
        self.known.object.erasure()
    }

    pub fn string(&self) -> Type {
        self.known.string.erasure()
    }

    pub fn is_object(&self, ty: Type) -> bool {
        ty.is_class(self.known.object)
    }

    pub fn is_string(&self, ty: Type) -> bool {
        ty.is_class(self.known.string)
    }

    /// JLS 11.1.1
    pub fn is_checked_exception(&self, ty: Type) -> bool {
        ty.is_reference()
            && !self.has_supertype(ty, self.known.runtime_exception)
            && !self.has_supertype(ty, self.known.error)
    }
}
