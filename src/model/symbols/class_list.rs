//! The classes that a search through a hierarchy has met.

use super::Class;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Up to this length, looking at each is faster than hashing.
pub(super) const FEW_CLASSES: usize = 32;

/// Each class once, in the order of its first mention.
#[derive(Default)]
pub struct ClassList {
    classes: SmallVec<[&'static Class; 8]>,
    /// Those after the first `FEW_CLASSES`.
    later: FxHashSet<&'static Class>,
}

impl ClassList {
    pub fn of(class: &'static Class) -> ClassList {
        ClassList { classes: smallvec::smallvec![class], later: FxHashSet::default() }
    }

    /// False if it was there already.
    #[inline]
    pub fn insert(&mut self, class: &'static Class) -> bool {
        let length = self.classes.len();
        let is_new = !self.classes[..length.min(FEW_CLASSES)].contains(&class)
            && (length < FEW_CLASSES || self.later.insert(class));
        if is_new {
            self.classes.push(class);
        }
        is_new
    }
}

impl std::ops::Deref for ClassList {
    type Target = [&'static Class];

    fn deref(&self) -> &[&'static Class] {
        &self.classes
    }
}
