//! Places in a source file.

/// A byte offset into the file's text as written, before Unicode escapes are translated.
pub type Position = u32;

/// The bytes from `start` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

impl Span {
    pub const fn new(start: Position, end: Position) -> Span {
        Span { start, end }
    }

    /// The single character at `position`.
    pub const fn at(position: Position) -> Span {
        Span::new(position, position + 1)
    }

    pub const fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    pub const fn contains(self, position: Position) -> bool {
        self.start <= position && position < self.end
    }

    pub const fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
