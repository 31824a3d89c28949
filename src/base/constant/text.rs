//! String constants. Joining two takes constant time, so a long chain of `+` stays linear.

use clinit_grammar::arena;
use std::borrow::Cow;

/// A Java string, in the JVM's modified UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Text(&'static Rope);

#[derive(Debug)]
enum Rope {
    Leaf(&'static [u8]),
    Join { left: Text, right: Text, size: usize },
}

impl Text {
    pub fn new(modified_utf8: &'static [u8]) -> Text {
        Text(arena::alloc(Rope::Leaf(modified_utf8)))
    }

    pub fn concat(self, right: Text) -> Text {
        match (self.size(), right.size()) {
            (0, _) => right,
            (_, 0) => self,
            (first, second) => {
                let size = first.saturating_add(second);
                Text(arena::alloc(Rope::Join { left: self, right, size }))
            }
        }
    }

    /// In bytes. Repeated doubling makes this huge, so look at it before asking for the bytes.
    pub fn size(self) -> usize {
        match *self.0 {
            Rope::Leaf(bytes) => bytes.len(),
            Rope::Join { size, .. } => size,
        }
    }

    pub fn bytes(self) -> Cow<'static, [u8]> {
        if let Rope::Leaf(bytes) = *self.0 {
            return Cow::Borrowed(bytes);
        }
        let mut bytes = Vec::with_capacity(self.size());
        let mut rest = vec![self];
        while let Some(next) = rest.pop() {
            match *next.0 {
                Rope::Leaf(leaf) => bytes.extend_from_slice(leaf),
                Rope::Join { left, right, .. } => rest.extend([right, left]),
            }
        }
        Cow::Owned(bytes)
    }
}
