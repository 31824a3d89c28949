//! An upper bound on the height of the tree between one pair of brackets, from its tokens alone.
//! The passes that follow are recursive, and this keeps them within their stack.

use crate::lexer::Kind;

/// The most brackets, keywords, prefixes and selections around a token.
pub const NESTING_LIMIT: u32 = 10_000;

/// What one level of nesting counts for. A binary operator counts for 1: it takes little stack,
/// and generated code has very long chains of them.
const LEVEL: u32 = 15;

pub(super) const CHAIN_LIMIT: u32 = NESTING_LIMIT * LEVEL;

#[derive(Clone, Copy, Default)]
pub(super) struct Height {
    /// The operators and keywords of the statement or list item at hand.
    joints: u32,
    /// The height of its tallest finished operand.
    tallest: u32,
    /// The prefixes, selections and brackets of the operand at hand.
    steps: u32,
    /// The height of the tallest pair of brackets in that operand.
    inner: u32,
    /// The height of the tallest finished statement or list item.
    earlier: u32,
    /// The last step was a dot.
    is_selecting: bool,
}

impl Height {
    #[inline]
    pub fn so_far(&self) -> u32 {
        self.earlier.max(self.joints + self.tallest.max(self.steps + self.inner))
    }

    #[inline]
    pub fn add(&mut self, previous: Kind, kind: Kind) {
        use Kind::*;
        let follows_operand = matches!(previous, Identifier | Literal | RightParen | RightBracket);
        let joint = match kind {
            Plus | Minus if follows_operand => 1,
            Star | Slash | Percent | And | Or | Caret | AndAnd | OrOr | ShiftLeft => 1,
            Plus | Minus | Not | Tilde | PlusPlus | MinusMinus | Dot | New | This => {
                self.is_selecting = kind == Dot;
                return self.steps += LEVEL;
            }
            // The dot of a call has counted for its parenthesis too.
            LeftParen if std::mem::take(&mut self.is_selecting) => return,
            LeftParen | CastParen | LeftBracket | LeftBrace => return self.steps += LEVEL,
            _ if kind.is_primitive() => return,
            _ => LEVEL,
        };
        self.joints += joint;
        self.tallest = self.tallest.max(self.steps + self.inner);
        (self.steps, self.inner, self.is_selecting) = (0, 0, false);
    }

    #[inline]
    pub fn enclose(&mut self, brackets: Height) {
        self.inner = self.inner.max(brackets.so_far());
    }

    /// The next token begins another statement or list item.
    #[inline]
    pub fn begin_anew(&mut self) {
        *self = Height { earlier: self.so_far(), ..Height::default() };
    }
}
