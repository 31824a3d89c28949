//! Text to tokens (JLS 3). After an error it leaves a plausible token, so that parsing can go on.

mod doc_comment;
mod number;
mod quoted;
mod token;
mod unicode;

pub use doc_comment::doc_comments;
pub(crate) use number::TOO_LARGE;
pub use quoted::push_modified_utf8;
pub(crate) use token::{Kind, Token};

use crate::ast::Literal;
use crate::{Name, Position, Span, SyntaxError};
use logos::Logos;
use memchr::memmem::Finder;
use std::sync::LazyLock;
use unicode::Translated;

/// What is wrong with a literal, and at which offset in it.
type Fault = (usize, &'static str);

/// More errors than this are of no use to a reader.
const ERROR_LIMIT: usize = 1000;

static COMMENT_END: LazyLock<Finder> = LazyLock::new(|| Finder::new("*/"));
static DEPRECATED: LazyLock<Finder> = LazyLock::new(|| Finder::new(DEPRECATED_TAG));
const DEPRECATED_TAG: &str = "@deprecated";

#[derive(Clone, Copy)]
pub(crate) struct LiteralToken {
    pub value: Literal,
    /// Such a literal takes a minus sign into itself, and a negative `value` needs one.
    pub is_decimal_integer: bool,
}

impl From<Literal> for LiteralToken {
    fn from(value: Literal) -> LiteralToken {
        LiteralToken { value, is_decimal_integer: false }
    }
}

#[derive(Default)]
pub(crate) struct Lexed {
    pub tokens: Vec<Token>,
    pub literals: Vec<LiteralToken>,
    /// The starts of the tokens that follow a documentation comment with a `@deprecated` tag.
    pub deprecated: Vec<Position>,
    pub errors: Vec<SyntaxError>,
}

/// Room for at least `count` items. There are few sizes, so that one file gets the memory of the
/// last and not fresh pages.
pub(crate) fn token_buffer<T>(count: usize) -> Vec<T> {
    const USUAL: usize = 1 << 14;
    Vec::with_capacity(count.max(USUAL))
}

pub(crate) fn lex(text: &str) -> Lexed {
    let mut escape_errors = Vec::new();
    let Some(translated) = Translated::new(text, &mut escape_errors) else {
        return Scanner::scan(text);
    };
    let mut lexed = Scanner::scan(&translated.text);
    translated.restore(lexed.tokens.iter_mut().map(|token| &mut token.span.start));
    translated.restore(lexed.tokens.iter_mut().map(|token| &mut token.span.end));
    translated.restore(&mut lexed.deprecated);
    for SyntaxError { span, .. } in &mut lexed.errors {
        let [start, end] = [span.start, span.end].map(|at| translated.original_position(at));
        *span = Span::new(start, end);
    }
    lexed.errors.append(&mut escape_errors);
    lexed
}

struct Scanner<'text> {
    text: &'text str,
    lexer: logos::Lexer<'text, Kind>,
    lexed: Lexed,
    /// The indices of the tokens that follow a `@deprecated` tag.
    deprecated: Vec<usize>,
}

impl<'text> Scanner<'text> {
    fn scan(text: &'text str) -> Lexed {
        let text = text.strip_suffix('\x1a').unwrap_or(text);
        let lexed = Lexed { tokens: token_buffer(text.len() / 8), ..Lexed::default() };
        let mut scanner = Scanner { text, lexer: Kind::lexer(text), lexed, deprecated: Vec::new() };
        while let Some(kind) = scanner.lexer.next() {
            match kind {
                Ok(kind) => scanner.token(kind),
                Err(()) => scanner.other_character(),
            }
            scanner.skip_indentation();
        }
        let Scanner { mut lexed, deprecated, .. } = scanner;
        let tagged = deprecated.into_iter().filter_map(|index| lexed.tokens.get(index));
        lexed.deprecated = tagged.map(|token| token.span.start).collect();
        lexed
    }

    /// Eight spaces at a time, where the pattern for white space takes one.
    #[inline]
    fn skip_indentation(&mut self) {
        let rest = self.lexer.remainder().as_bytes();
        let mut length = rest.iter().take_while(|&&byte| byte == b'\n').count();
        while let Some(&eight) = rest[length..].first_chunk::<8>() {
            let others = u64::from_le_bytes(eight) ^ u64::from_le_bytes([b' '; 8]);
            length += others.trailing_zeros() as usize / 8;
            if others != 0 {
                break;
            }
        }
        self.lexer.bump(length);
    }

    #[inline]
    fn token(&mut self, kind: Kind) {
        match kind {
            Kind::Identifier => {
                self.push(kind, Name::of_identifier(self.text, self.lexer.span()).index())
            }
            Kind::Greater if self.lexer.remainder().starts_with('>') => {
                self.push(Kind::JoinedGreater, 0);
            }
            Kind::True | Kind::False => self.literal(Ok(Literal::Boolean(kind == Kind::True))),
            Kind::Null => self.literal(Ok(Literal::Null)),
            Kind::Integer => self.literal(number::integer(self.lexer.slice())),
            Kind::FloatingPoint => self.literal(number::floating_point(self.lexer.slice())),
            Kind::Apostrophe | Kind::Quote => {
                let scan = if kind == Kind::Quote { quoted::string } else { quoted::character };
                let (length, value) = scan(&self.text[self.lexer.span().start..]);
                self.lexer.bump(length - 1);
                self.literal(value);
            }
            Kind::LineComment => {
                let rest = self.lexer.remainder().as_bytes();
                self.lexer.bump(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
            }
            Kind::BlockComment => self.block_comment(),
            _ => self.push(kind, 0),
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, value: u32) {
        let range = self.lexer.span();
        let span = Span::new(range.start as Position, range.end as Position);
        self.lexed.tokens.push(Token { kind, value, span });
    }

    fn report(&mut self, error: SyntaxError) {
        if self.lexed.errors.len() < ERROR_LIMIT {
            self.lexed.errors.push(error);
        }
    }

    fn report_fault(&mut self, (offset, message): Fault) {
        self.report(SyntaxError::at((self.lexer.span().start + offset) as Position, message));
    }

    fn literal(&mut self, literal: Result<impl Into<LiteralToken>, Fault>) {
        let literal = literal.map(Into::into).unwrap_or_else(|fault| {
            self.report_fault(fault);
            Literal::Null.into()
        });
        self.push(Kind::Literal, self.lexed.literals.len() as u32);
        self.lexed.literals.push(literal);
    }

    fn block_comment(&mut self) {
        let rest = self.lexer.remainder();
        let Some(length) = COMMENT_END.find(rest.as_bytes()) else {
            self.report_fault((0, "unclosed comment"));
            return self.lexer.bump(rest.len());
        };
        if rest.starts_with('*') && has_deprecated_tag(&rest[..length]) {
            self.deprecated.push(self.lexed.tokens.len());
        }
        self.lexer.bump(length + 2);
    }

    /// A character outside the patterns: part of an identifier beyond ASCII, or an error.
    #[cold]
    fn other_character(&mut self) {
        let text = self.text;
        let here = self.lexer.span().start;
        let Some(character) = text[here..].chars().next() else { return };
        let word = self.lexed.tokens.last().map(|token| token.span.range()).filter(|range| {
            range.end == here && text[range.start..].starts_with(unicode::is_identifier_start)
        });
        let start = match word {
            Some(word) if unicode::is_identifier_part(character) => {
                self.lexed.tokens.pop();
                word.start
            }
            _ if unicode::is_identifier_start(character) => here,
            _ => return self.report(unicode::illegal_character(character, here as Position)),
        };
        let rest = self.lexer.remainder();
        self.lexer.bump(rest.len() - rest.trim_start_matches(unicode::is_identifier_part).len());
        let end = self.lexer.span().end;
        let spelling = text[start..end].replace(unicode::is_ignorable, "");
        let keyword = Kind::lexer(&spelling).spanned().next().and_then(|(kind, range)| {
            kind.ok().filter(|kind| kind.is_reserved_word() && range.end == spelling.len())
        });
        self.lexed.tokens.push(Token {
            kind: keyword.unwrap_or(Kind::Identifier),
            value: Name::new(&spelling).index(),
            span: Span::new(start as Position, end as Position),
        });
    }
}

/// The tag counts only as the first word of a line.
fn has_deprecated_tag(comment: &str) -> bool {
    let blank = [' ', '\t', '\x0c'];
    DEPRECATED.find_iter(comment.as_bytes()).any(|start| {
        let before = comment[..start].trim_end_matches(blank).trim_end_matches('*');
        let before = before.trim_end_matches(blank);
        let after = comment[start + DEPRECATED_TAG.len()..].chars().next();
        (before.is_empty() || before.ends_with(['\n', '\r']))
            && after.is_none_or(char::is_whitespace)
    })
}
