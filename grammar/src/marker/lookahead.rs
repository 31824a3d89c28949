//! Recognises types and patterns ahead of the parser.

use crate::ast::Identifier;
use crate::lexer::{Kind, Token};
use crate::names;
use std::cell::Cell;

/// How deep type arguments may nest. It also bounds the cost of looking ahead from each token.
pub(super) const TYPE_NESTING_LIMIT: u32 = 250;

/// Each `skip` function takes the index where a construct may start, and returns the one after it.
pub(super) struct Lookahead<'tokens> {
    pub tokens: &'tokens mut [Token],
    /// The token at which type arguments went past their limit.
    pub too_deep: Cell<Option<usize>>,
}

impl Lookahead<'_> {
    #[inline]
    pub fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::End, |token| token.kind)
    }

    #[inline]
    pub fn kind_before(&self, index: usize) -> Kind {
        self.kind(index.wrapping_sub(1))
    }

    pub fn skip_type(&self, index: usize) -> Option<usize> {
        self.skip_nested_type(index, 0)
    }

    fn skip_nested_type(&self, index: usize, depth: u32) -> Option<usize> {
        let mut index = self.skip_annotations(index);
        if self.kind(index).is_primitive() {
            return Some(self.skip_dimensions(index + 1));
        }
        loop {
            if !self.kind(index).is_name() {
                return None;
            }
            index += 1;
            if self.kind(index) == Kind::Less {
                index = self.skip_type_arguments(index, depth)?;
            }
            let member = self.skip_annotations(index + 1);
            if self.kind(index) != Kind::Dot || !self.kind(member).is_name() {
                return Some(self.skip_dimensions(index));
            }
            index = member;
        }
    }

    pub fn skip_type_arguments(&self, mut index: usize, depth: u32) -> Option<usize> {
        if depth >= TYPE_NESTING_LIMIT {
            self.too_deep.set(Some(index));
            return None;
        }
        loop {
            index = self.skip_annotations(index + 1);
            index = match (self.kind(index), self.kind(index + 1)) {
                (Kind::Question, Kind::Extends | Kind::Super) => {
                    self.skip_nested_type(index + 2, depth + 1)?
                }
                (Kind::Question, _) => index + 1,
                (close, _) if close.is_greater() => index,
                _ => self.skip_nested_type(index, depth + 1)?,
            };
            if self.kind(index) != Kind::Comma {
                return self.kind(index).is_greater().then_some(index + 1);
            }
        }
    }

    fn skip_dimensions(&self, mut index: usize) -> usize {
        loop {
            let open = self.skip_annotations(index);
            if self.kind(open) != Kind::LeftBracket || self.kind(open + 1) != Kind::RightBracket {
                return index;
            }
            index = open + 2;
        }
    }

    #[inline]
    pub fn skip_annotations(&self, mut index: usize) -> usize {
        while self.kind(index) == Kind::At && self.kind(index + 1).is_name() {
            index = self.skip_qualified_name(index + 1);
            if self.kind(index) == Kind::LeftParen {
                index = self.skip_parentheses(index);
            }
        }
        index
    }

    pub fn skip_qualified_name(&self, mut index: usize) -> usize {
        while self.kind(index + 1) == Kind::Dot && self.kind(index + 2).is_name() {
            index += 2;
        }
        index + 1
    }

    pub fn skip_parentheses(&self, open: usize) -> usize {
        let mut depth = 0;
        for index in open..self.tokens.len() {
            match self.kind(index) {
                Kind::LeftParen if depth > super::NESTING_LIMIT => break,
                Kind::LeftParen => depth += 1,
                Kind::RightParen if depth == 1 => return index + 1,
                Kind::RightParen => depth -= 1,
                _ => {}
            }
        }
        self.tokens.len()
    }

    /// The simple name of the class, if the parenthesis at `open` begins the arguments of a `new`.
    pub fn created_before(&self, open: usize) -> Option<Identifier> {
        let mut before = self.tokens[..open].iter().rev();
        let mut depth = 0;
        let name = before.find(|token| {
            depth += i32::from(token.kind.is_greater());
            let is_outside = depth == 0 || token.kind.depth_change() != 0;
            depth -= i32::from(token.kind == Kind::Less);
            is_outside
        })?;
        while before.next().filter(|_| name.kind.is_name())?.kind == Kind::Dot {
            before.next();
        }
        let keyword = self.tokens[before.len()];
        (keyword.kind == Kind::New).then(|| Identifier { name: name.name(), span: name.span })
    }

    /// Tells a pattern from a constant by its first tokens.
    pub fn skip_pattern(&self, mut index: usize) -> Option<usize> {
        while self.kind(self.skip_annotations(index)) == Kind::Final {
            index = self.skip_annotations(index) + 1;
        }
        let end = self.skip_type(index)?;
        match self.kind(end) {
            Kind::LeftParen if self.begins_component_patterns(end + 1) => {
                Some(self.skip_parentheses(end))
            }
            Kind::Identifier => Some(end + 1).filter(|_| !self.is_guard_of_constant(end)),
            _ => None,
        }
    }

    fn is_guard_of_constant(&self, index: usize) -> bool {
        let is_when =
            |index| self.tokens.get(index).is_some_and(|t: &Token| t.is_word(names::WHEN));
        is_when(index)
            && !is_when(index + 1)
            && !matches!(self.kind(index + 1), Kind::Arrow | Kind::Colon | Kind::Comma)
    }

    fn begins_component_patterns(&self, index: usize) -> bool {
        let declares = |end| matches!(self.kind(end), Kind::Identifier | Kind::LeftParen);
        matches!(self.kind(index), Kind::RightParen | Kind::Final)
            || self.tokens.get(index).is_some_and(|token| token.is_word(names::UNDERSCORE))
            || self.skip_type(index).is_some_and(declares)
            || self.kind(index) == Kind::At
    }

    /// Whether the parenthesis at `open` begins a cast (JLS 15.16).
    pub fn is_cast(&self, open: usize) -> bool {
        use Kind::*;
        let Some(mut end) = self.skip_type(open + 1) else { return false };
        let is_primitive = self.kind(end - 1).is_primitive();
        while self.kind(end) == And {
            let Some(next) = self.skip_type(end + 1) else { return false };
            end = next;
        }
        let operand = self.kind(end + 1);
        self.kind(end) == RightParen
            && (is_primitive
                || operand.is_primitive()
                || matches!(operand, Identifier | Literal | LeftParen | Not | Tilde)
                || matches!(operand, This | Super | New | Switch | Void | At))
    }
}
