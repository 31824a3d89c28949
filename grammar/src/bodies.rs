//! The bodies of methods, which are parsed only when their turn to be checked has come.
//!
//! They are most of a program, and their trees are five times as large as their tokens. So the
//! parser first sees each as a pair of braces, and its tokens wait here.

use crate::lexer::{Kind, Lexed, LiteralToken, Token};
use crate::{Position, Span};

/// A token in half the space.
#[derive(Clone, Copy)]
struct Packed {
    kind: Kind,
    value: [u8; 3],
    /// From the end of the token before.
    gap: u16,
    length: u16,
}

impl Packed {
    fn value(self) -> u32 {
        let [low, middle, high] = self.value;
        u32::from_le_bytes([low, middle, high, 0])
    }
}

/// The marked tokens of a file's method bodies.
#[derive(Default)]
pub struct Bodies {
    tokens: Vec<Packed>,
    /// For each body, where it starts and how many tokens it has.
    extents: Vec<(Position, u32)>,
    literals: Vec<LiteralToken>,
    deprecated: Vec<Position>,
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
    pub(crate) fn extract(all: &mut Vec<Token>) -> Bodies {
        let mut bodies = Bodies { tokens: Vec::with_capacity(all.len()), ..Bodies::default() };
        let (mut progress, mut classes) = (Progress::Modifiers, Vec::new());
        let (mut read, mut kept) = (0, 0);
        while let Some(&first) = all.get(read) {
            let is_body = progress == Progress::Parameters && first.kind == Kind::LeftBrace;
            if is_body
                && classes.last() != Some(&Kind::Record)
                && let Some(length) = bodies.add(&all[read..])
            {
                (all[kept], all[kept + 1]) = (first, all[read + length - 1]);
                (read, kept) = (read + length, kept + 2);
            } else {
                let mut length = 1;
                match (progress, first.kind) {
                    (Progress::ClassHeader(keyword), Kind::LeftBrace) => classes.push(keyword),
                    (_, Kind::RightBrace) => _ = classes.pop(),
                    _ => length = group(&all[read..]).len(),
                }
                all.copy_within(read..read + length, kept);
                (read, kept) = (read + length, kept + length);
            }
            progress = progress.after(first.kind);
        }
        all.truncate(kept);
        bodies
    }

    /// Takes the body that `tokens` begin with, and returns its length. `None` if it is empty or
    /// not closed, or has a token that cannot be packed.
    fn add(&mut self, tokens: &[Token]) -> Option<usize> {
        let body = group(tokens);
        let [open, _, .., Token { kind: Kind::RightBrace, .. }] = body else { return None };
        let (before, mut end) = (self.tokens.len(), open.span.start);
        let mut excess = 0;
        self.tokens.extend(body.iter().map(|&Token { kind, value, span }| {
            let gap = span.start - std::mem::replace(&mut end, span.end);
            let (length, [value @ .., high]) = (span.end - span.start, value.to_le_bytes());
            excess |= (gap | length) >> u16::BITS | u32::from(high);
            Packed { kind, value, gap: gap as u16, length: length as u16 }
        }));
        if excess == 0 {
            self.extents.push((open.span.start, body.len() as u32));
        } else {
            self.tokens.truncate(before);
        }
        (excess == 0).then_some(body.len())
    }

    /// Keeps what the tokens refer to.
    pub(crate) fn with_tables(mut self, lexed: Lexed) -> Bodies {
        let mut literals = Vec::new();
        for token in self.tokens.iter_mut().filter(|token| token.kind == Kind::Literal) {
            let [number @ .., _] = (literals.len() as u32).to_le_bytes();
            literals.push(lexed.literals[token.value() as usize]);
            token.value = number;
        }
        // Shrinking them in place would not give the rest back.
        let (tokens, literals) = (self.tokens.clone(), literals.clone());
        Bodies { tokens, literals, deprecated: lexed.deprecated, ..self }
    }

    /// One block after another.
    pub(crate) fn unpack(self) -> Lexed {
        let (mut tokens, mut rest) = (Vec::with_capacity(self.tokens.len()), self.tokens.iter());
        for (mut end, count) in self.extents {
            tokens.extend(rest.by_ref().take(count as usize).map(|packed| {
                let start = end + u32::from(packed.gap);
                end = start + u32::from(packed.length);
                Token { kind: packed.kind, value: packed.value(), span: Span::new(start, end) }
            }));
        }
        Lexed { tokens, literals: self.literals, deprecated: self.deprecated, errors: Vec::new() }
    }
}
