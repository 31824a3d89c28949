//! Decides where a contextual keyword is a keyword (JLS 3.9).

use super::Marker;
use crate::lexer::Kind;
use crate::{Feature, names};

impl Marker<'_> {
    /// The keyword that the identifier at `index` stands for here, if any.
    #[inline]
    pub(super) fn contextual_keyword(&mut self, index: usize, is_statement: bool) -> Option<Kind> {
        let (previous, next) = (self.ahead.kind_before(index), self.ahead.kind(index + 1));
        let (kind, is_keyword) = match self.ahead.tokens[index].name() {
            _ if self.is_in_module => return self.module_word(index),
            names::RECORD => (Kind::Record, next.is_name() && self.may_declare_class()),
            names::YIELD if !Feature::SwitchExpressions.is_in(self.release) => return None,
            names::SEALED if !Feature::SealedClasses.is_in(self.release) && next.is_name() => {
                return None;
            }
            names::YIELD => (Kind::Yield, is_statement && self.begins_yield_statement(index)),
            names::SEALED => (Kind::Sealed, self.continues_class_modifiers(index + 1)),
            names::NON => (Kind::Non, self.begins_non_sealed(index)),
            names::PERMITS => {
                let follows_type = previous.is_name() || previous.is_greater();
                let precedes_type = next.is_name() || next == Kind::At;
                (Kind::Permits, follows_type && precedes_type && !self.is_in_case_label())
            }
            names::WHEN => (Kind::When, self.begins_guard(index)),
            names::MODULE => (Kind::Module, next.is_name() && self.mark_module(index)),
            _ => return None,
        };
        is_keyword.then_some(kind)
    }

    fn is_in_case_label(&self) -> bool {
        self.frame.case_pattern_end.is_some()
    }

    fn begins_guard(&self, index: usize) -> bool {
        let previous = self.ahead.kind_before(index);
        self.frame.case_pattern_end.is_some_and(|end| index >= end)
            && matches!(previous, Kind::Identifier | Kind::RightParen | Kind::Literal)
            && !matches!(self.ahead.kind(index + 1), Kind::Arrow | Kind::Colon)
    }

    fn may_declare_class(&self) -> bool {
        self.frame.bracket == super::Bracket::Body && !self.is_in_case_label()
    }

    fn continues_class_modifiers(&self, index: usize) -> bool {
        let is_word = |word| self.ahead.tokens.get(index).is_some_and(|token| token.is_word(word));
        let is_other_name = self.ahead.kind(index).is_name()
            && !is_word(names::SEALED)
            && !is_word(names::NON)
            && !is_word(names::RECORD);
        !is_other_name && self.continues_modifiers(index)
    }

    fn continues_modifiers(&self, index: usize) -> bool {
        let kind = self.ahead.kind(index);
        !self.is_in_case_label()
            && (kind.is_modifier()
                || kind.is_name()
                || matches!(kind, Kind::Class | Kind::Interface | Kind::Enum | Kind::At))
    }

    fn begins_non_sealed(&self, index: usize) -> bool {
        let Some([non, minus, sealed]) = self.ahead.tokens.get(index..index + 3) else {
            return false;
        };
        minus.kind == Kind::Minus
            && sealed.is_word(names::SEALED)
            && non.span.end == minus.span.start
            && minus.span.end == sealed.span.start
            && self.continues_modifiers(index + 3)
    }

    fn begins_yield_statement(&self, index: usize) -> bool {
        use Kind::*;
        match self.ahead.kind(index + 1) {
            PlusPlus | MinusMinus => self.ahead.kind(index + 2) != Semicolon,
            LeftParen => !self.is_argument_list(index + 1),
            Identifier | Literal | Plus | Minus | Not | Tilde => true,
            next => next.is_primitive() || matches!(next, This | Super | New | Switch | Void),
        }
    }

    /// Whether these parentheses can hold neither an expression nor a lambda's parameters.
    fn is_argument_list(&self, open: usize) -> bool {
        let end = self.ahead.skip_parentheses(open);
        let has_simple_first = self.ahead.kind(open + 2) == Kind::Comma;
        self.ahead.kind(end) != Kind::Arrow && (end == open + 2 || has_simple_first)
    }

    /// Whether `module` is a keyword. If it begins a declaration, also marks `open` before it.
    fn mark_module(&mut self, index: usize) -> bool {
        if self.ahead.kind_before(index) == Kind::Import {
            return true;
        }
        let after_name = self.ahead.kind(self.ahead.skip_qualified_name(index + 1));
        self.is_in_module = self.enclosing.is_empty() && after_name == Kind::LeftBrace;
        if self.is_in_module && self.ahead.kind_before(index).is_name() {
            let previous = &mut self.ahead.tokens[index - 1];
            if previous.name().as_str() == "open" {
                previous.kind = Kind::Open;
            }
        }
        self.is_in_module
    }

    fn module_word(&self, index: usize) -> Option<Kind> {
        use Kind::*;
        let next = self.ahead.kind(index + 1);
        Some(match (self.ahead.kind_before(index), self.ahead.tokens[index].name().as_str()) {
            (LeftBrace | Semicolon, "requires") => Requires,
            (LeftBrace | Semicolon, "exports") => Exports,
            (LeftBrace | Semicolon, "opens") => Opens,
            (LeftBrace | Semicolon, "uses") => Uses,
            (LeftBrace | Semicolon, "provides") => Provides,
            (Requires | Static | Transitive, "transitive") if !matches!(next, Semicolon | Dot) => {
                Transitive
            }
            (Identifier, "to") => To,
            (Identifier, "with") => With,
            _ => return None,
        })
    }
}
