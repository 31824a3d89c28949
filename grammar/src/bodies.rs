//! The bodies of methods, which are parsed only when their turn to be checked has come.
//!
//! They are most of a program, and their trees are ten times as large as their tokens. So the
//! parser first sees each as a pair of braces, and its tokens wait here.

use crate::lexer::{Kind, Lexed, LiteralToken, Token, token_buffer};
use crate::{Position, Span};

/// A token without its value.
#[derive(Clone, Copy)]
struct Packed {
    kind: Kind,
    /// From the end of the token before.
    gap: u8,
    length: u8,
}

/// As a `gap`, it says that the token's span is in `Bodies::long_spans`.
const LONG: u8 = u8::MAX;

/// The marked tokens of a file's method bodies, one block after another.
#[derive(Clone, Default)]
pub struct Bodies {
    tokens: Vec<Packed>,
    /// For the tokens that have one.
    values: Vec<u32>,
    long_spans: Vec<Span>,
    literals: Vec<LiteralToken>,
    deprecated: Vec<Position>,
    /// That of the last token.
    end: Position,
}

/// How far the declaration of a member has come.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Modifiers,
    /// A brace now opens a method's body.
    Parameters,
    /// After `class`, `interface`, `enum` or `record`.
    ClassHeader(Kind),
    /// An initializer, a default value, the constants of an enum, or a module.
    Expressions,
}

impl Progress {
    /// `token` may stand for all that it and its closing bracket enclose.
    fn after(self, token: Kind) -> Progress {
        use Kind::*;
        match (self, token) {
            (_, Semicolon | RightBrace) => Progress::Modifiers,
            (Progress::Expressions | Progress::ClassHeader(Enum), LeftBrace) => {
                Progress::Expressions
            }
            (_, LeftBrace) => Progress::Modifiers,
            (Progress::Expressions | Progress::ClassHeader(_), _) => self,
            // After the parentheses of an annotation, this only keeps one body from waiting.
            (_, Assign | Module) | (Progress::Parameters, Default) => Progress::Expressions,
            (_, Class | Interface | Enum | Record) => Progress::ClassHeader(token),
            (_, LeftParen) => Progress::Parameters,
            _ => self,
        }
    }
}

/// The first token and, if it opens parentheses or braces, all up to the one that closes them.
fn group(tokens: &[Token]) -> &[Token] {
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth += token.kind.depth_change();
        depth <= 0
    });
    last.map_or(tokens, |last| &tokens[..=last])
}

impl Bodies {
    /// Moves the bodies out of marked tokens. Those in records stay, since the rules for their
    /// constructors look into them, and so do those in expressions.
    pub(crate) fn extract(Lexed { tokens: all, literals, deprecated, .. }: &mut Lexed) -> Bodies {
        let (tokens, values) = (token_buffer(all.len()), token_buffer(all.len()));
        let mut bodies = Bodies { tokens, values, ..Bodies::default() };
        let (mut progress, mut classes) = (Progress::Modifiers, Vec::new());
        let (mut read, mut kept) = (0, 0);
        while let Some(&first) = all.get(read) {
            let is_body = progress == Progress::Parameters && first.kind == Kind::LeftBrace;
            if is_body
                && classes.last() != Some(&Kind::Record)
                && let body @ [_, _, .., Token { kind: Kind::RightBrace, .. }] = group(&all[read..])
            {
                let length = body.len();
                bodies.add(body, literals);
                (all[kept], all[kept + 1]) = (first, all[read + length - 1]);
                (read, kept) = (read + length, kept + 2);
            } else {
                let mut length = 1;
                match (progress, first.kind) {
                    (Progress::ClassHeader(keyword), Kind::LeftBrace) => classes.push(keyword),
                    (_, Kind::RightBrace) => _ = classes.pop(),
                    _ => length = group(&all[read..]).len(),
                }
                // Most groups are one token, for which a call of `memmove` does not pay.
                all[kept] = first;
                if length > 1 {
                    all.copy_within(read..read + length, kept);
                }
                (read, kept) = (read + length, kept + length);
            }
            progress = progress.after(first.kind);
        }
        all.truncate(kept);
        // A copy has no room to spare. Shrinking in place would not give that back.
        Bodies { deprecated: deprecated.clone(), ..bodies.clone() }
    }

    fn add(&mut self, body: &[Token], literals: &[LiteralToken]) {
        let (mut count, mut end) = (self.values.len(), self.end);
        self.values.resize(count + body.len(), 0);
        self.tokens.extend(body.iter().map(|&Token { kind, mut value, span }| {
            if kind == Kind::Literal {
                self.literals.push(literals[value as usize]);
                value = self.literals.len() as u32 - 1;
            }
            // No branch, since it would seldom be foreseen.
            self.values[count] = value;
            count += usize::from(kind.has_value());
            let gap = span.start - std::mem::replace(&mut end, span.end);
            let length = span.end - span.start;
            if gap.max(length) < LONG.into() {
                return Packed { kind, gap: gap as u8, length: length as u8 };
            }
            self.long_spans.push(span);
            Packed { kind, gap: LONG, length: 0 }
        }));
        self.values.truncate(count);
        self.end = end;
    }

    pub(crate) fn unpack(self) -> Lexed {
        let (mut tokens, mut long_spans) =
            (token_buffer(self.tokens.len()), self.long_spans.iter());
        let (mut count, mut span) = (0, Span::default());
        tokens.extend(self.tokens.iter().map(|&Packed { kind, gap, length }| {
            let start = span.end + u32::from(gap);
            span = match gap {
                LONG => long_spans.next().copied().unwrap_or_default(),
                _ => Span::new(start, start + u32::from(length)),
            };
            let value = self.values.get(count).map_or(0, |next| next * u32::from(kind.has_value()));
            count += usize::from(kind.has_value());
            Token { kind, value, span }
        }));
        Lexed { tokens, literals: self.literals, deprecated: self.deprecated, errors: Vec::new() }
    }
}
