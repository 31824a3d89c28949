//! Changes the kinds of those tokens whose role takes unbounded lookahead to tell, which makes
//! Java LR(1). The same pass bounds the depth of the tree, for the recursive passes that follow.

mod contextual;
mod height;
mod lookahead;

pub use height::NESTING_LIMIT;

use crate::SyntaxError;
use crate::ast::Identifier;
use crate::lexer::{Kind, Token};
use height::{CHAIN_LIMIT, Height};
use lookahead::{Lookahead, TYPE_NESTING_LIMIT};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Bracket {
    /// A block, a class body or the file.
    #[default]
    Body,
    ArrayInitializer,
    /// The parentheses after `for` or `try`, where declarations may stand.
    Header,
    /// The parentheses after `if` or `while`, which a statement follows.
    Condition,
    Other,
}

/// The state between one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Frame {
    bracket: Bracket,
    open: usize,
    /// Each `?` and `assert` claims a colon, which then ends no label.
    claimed_colons: u32,
    /// Between `case` and its colon or arrow: the index after the latest pattern.
    case_pattern_end: Option<usize>,
    height: Height,
}

struct Marker<'tokens> {
    ahead: Lookahead<'tokens>,
    frame: Frame,
    enclosing: Vec<Frame>,
    /// The frame that was closed last.
    closed: Frame,
    /// The index of the next token at which a statement is known to begin.
    statement_start: usize,
    /// Commas before this index are inside type arguments.
    type_end: usize,
    anonymous_bases: Vec<Identifier>,
    is_in_module: bool,
    release: u8,
}

/// Returns the names of the classes that anonymous classes extend.
pub(crate) fn mark(tokens: &mut [Token], release: u8) -> Result<Vec<Identifier>, SyntaxError> {
    let mut marker = Marker {
        ahead: Lookahead { tokens, too_deep: None.into() },
        frame: Frame::default(),
        enclosing: Vec::new(),
        closed: Frame::default(),
        statement_start: 0,
        type_end: 0,
        anonymous_bases: Vec::new(),
        is_in_module: false,
        release,
    };
    for index in 0..marker.ahead.tokens.len() {
        let may_be_taller = marker.visit(index);
        if let Some(index) = marker.ahead.too_deep.get() {
            let message = format!("type arguments nested more than {TYPE_NESTING_LIMIT} deep");
            return Err(SyntaxError::new(marker.ahead.tokens[index].span, message));
        }
        if may_be_taller
            && (marker.frame.height.so_far() > CHAIN_LIMIT
                || marker.enclosing.len() > NESTING_LIMIT as usize)
        {
            let message = format!(
                "code nested more than {NESTING_LIMIT} deep, or more than {CHAIN_LIMIT} operators"
            );
            return Err(SyntaxError::new(marker.ahead.tokens[index].span, message));
        }
    }
    Ok(marker.anonymous_bases)
}

impl Marker<'_> {
    #[inline]
    fn set(&mut self, index: usize, kind: Kind) {
        self.ahead.tokens[index].kind = kind;
    }

    /// False if the token cannot have made the tree taller.
    #[inline]
    fn visit(&mut self, index: usize) -> bool {
        use Kind::*;
        let kind = self.ahead.kind(index);
        match kind {
            Identifier => self.identifier(index),
            TypeName | Literal => {}
            Comma => self.comma(index),
            Semicolon => self.semicolon(index),
            RightParen | RightBracket | RightBrace => self.close(index),
            LeftParen => self.open_parenthesis(index),
            LeftBracket => self.open(index, Bracket::Other),
            LeftBrace if self.begins_array_initializer(index) => {
                self.open(index, Bracket::ArrayInitializer);
            }
            LeftBrace => {
                if self.ahead.kind_before(index) == RightParen {
                    self.anonymous_bases.extend(self.ahead.created_before(self.closed.open));
                }
                self.statement_start = index + 1;
                self.open(index, Bracket::Body);
            }
            _ => self.joint(index),
        }
        !matches!(kind, Identifier | TypeName | Literal | Comma | Semicolon)
    }

    /// An operator or a keyword.
    #[inline]
    fn joint(&mut self, index: usize) {
        use Kind::*;
        let next = self.ahead.kind(index + 1);
        match self.ahead.kind(index) {
            Dot if next == Class => self.set(index, DotClass),
            Less if index >= self.type_end => {
                self.type_end = self.ahead.skip_type_arguments(index, 0).unwrap_or(0);
            }
            At if next == Interface => self.set(index, AtInterface),
            At if index >= self.type_end => self.annotation(index),
            Question if next.is_greater() || matches!(next, Extends | Super | Comma) => {
                // `c ? super.f() : x` is no wildcard.
                let is_member = matches!(self.ahead.kind(index + 2), Dot | ColonColon);
                self.frame.claimed_colons += u32::from(next == Super && is_member);
            }
            Question | Assert => self.frame.claimed_colons += 1,
            Colon => return self.colon(index),
            Arrow => self.arrow(index),
            Case => self.case_label(index + 1),
            Default if next == Arrow => self.frame.case_pattern_end = Some(index),
            Switch if index == self.statement_start => self.set(index, SwitchStatement),
            Else | Do => self.statement_start = index + 1,
            _ => {}
        }
        self.count(index);
    }

    #[inline(always)]
    fn count(&mut self, index: usize) {
        self.frame.height.add(self.ahead.kind_before(index), self.ahead.kind(index));
    }

    #[inline]
    fn identifier(&mut self, index: usize) {
        use Kind::*;
        let previous = self.ahead.kind_before(index);
        if previous == Dot {
            return;
        }
        let is_statement = index == self.statement_start;
        if let Some(keyword) = self.contextual_keyword(index, is_statement) {
            return self.set(index, keyword);
        }
        let next = self.ahead.kind(index + 1);
        if !matches!(next, Identifier | Dot | Less | LeftBracket | At) {
            return;
        }
        let may_declare = is_statement
            || (self.frame.bracket == Bracket::Header && matches!(previous, LeftParen | Semicolon));
        // Spares the commonest case, `a.b(`, the look ahead.
        if next == Dot
            && self.ahead.kind(index + 3) == LeftParen
            && self.ahead.kind(index + 2) == Identifier
        {
            return;
        }
        let is_type = match self.ahead.skip_type(index) {
            Some(end) => match self.ahead.kind(end) {
                Identifier => may_declare,
                ColonColon | Dot if !self.ahead.kind(end - 1).is_name() => {
                    self.ahead.kind(end) == ColonColon || self.ahead.kind(end + 1) == Class
                }
                ColonColon => (index..end).any(|inner| self.ahead.kind(inner) == Less),
                Greater | JoinedGreater => false,
                // Not legal, but only a declaration can have been meant.
                _ => may_declare && !self.ahead.kind(end - 1).is_name(),
            },
            None => false,
        };
        if is_type && previous != At {
            self.set(index, TypeName);
        }
    }

    /// An expression starts with an annotation only in `@A Type::name`.
    fn annotation(&mut self, index: usize) {
        use Kind::*;
        if let Some(end) = self.ahead.skip_type(index)
            && self.ahead.kind(end) == ColonColon
            && !self.ahead.kind_before(index).is_name()
            && !self.ahead.kind_before(index).is_primitive()
            && self.ahead.kind_before(index) != Dot
        {
            let first = self.ahead.skip_annotations(index);
            self.set(index, LeadingAt);
            if self.ahead.kind(first) == Identifier {
                self.set(first, TypeName);
            }
            self.type_end = end;
        }
    }

    fn case_label(&mut self, start: usize) {
        let end = self.ahead.skip_pattern(start);
        if end.is_some() && self.ahead.kind(start) == Kind::Identifier {
            self.set(start, Kind::TypeName);
        }
        self.frame.case_pattern_end = Some(end.unwrap_or(start));
    }

    fn comma(&mut self, index: usize) {
        if index >= self.type_end {
            self.frame.height.begin_anew();
            if self.frame.case_pattern_end.is_some() {
                self.case_label(index + 1);
            }
        }
    }

    fn semicolon(&mut self, index: usize) {
        self.frame.claimed_colons = 0;
        self.frame.case_pattern_end = None;
        if self.frame.bracket == Bracket::Body {
            self.statement_start = index + 1;
        }
        if self.ahead.kind(index + 1) != Kind::Else {
            self.frame.height.begin_anew();
        }
    }

    fn colon(&mut self, index: usize) {
        if self.frame.claimed_colons > 0 {
            self.frame.claimed_colons -= 1;
        } else if self.frame.bracket == Bracket::Body {
            self.statement_start = index + 1;
            match self.frame.case_pattern_end.take() {
                Some(_) => self.frame.height.begin_anew(),
                None => self.count(index),
            }
        }
    }

    fn arrow(&mut self, index: usize) {
        if self.frame.claimed_colons == 0 && self.frame.case_pattern_end.take().is_some() {
            self.set(index, Kind::CaseArrow);
        } else if self.ahead.kind_before(index) == Kind::RightParen
            && self.ahead.kind(self.closed.open) == Kind::LeftParen
        {
            self.set(self.closed.open, Kind::LambdaParen);
        }
    }

    fn open_parenthesis(&mut self, index: usize) {
        use Kind::*;
        let bracket = match self.ahead.kind_before(index) {
            For | Try => Bracket::Header,
            If | While => Bracket::Condition,
            Identifier | TypeName | This | Super | Synchronized | Catch => Bracket::Other,
            Switch | SwitchStatement => Bracket::Other,
            _ => {
                if self.ahead.is_cast(index) {
                    self.set(index, CastParen);
                }
                Bracket::Other
            }
        };
        self.open(index, bracket);
    }

    fn begins_array_initializer(&self, index: usize) -> bool {
        use Kind::*;
        match self.ahead.kind_before(index) {
            Assign | Default | LeftParen => true,
            LeftBrace | Comma => self.frame.bracket == Bracket::ArrayInitializer,
            RightBracket => {
                // `int f()[] {` begins a method's body.
                let mut kinds = self.ahead.tokens[..index].iter().rev().map(|token| token.kind);
                kinds.find(|kind| matches!(kind, New | Semicolon | LeftBrace | RightBrace))
                    == Some(New)
            }
            _ => false,
        }
    }

    #[inline]
    fn open(&mut self, open: usize, bracket: Bracket) {
        self.count(open);
        self.enclosing.push(self.frame);
        self.frame = Frame { bracket, open, ..Frame::default() };
    }

    #[inline]
    fn close(&mut self, index: usize) {
        use Kind::*;
        self.closed = self.frame;
        self.frame = self.enclosing.pop().unwrap_or_default();
        self.frame.height.enclose(self.closed.height);
        match self.closed.bracket {
            Bracket::Header | Bracket::Condition => self.statement_start = index + 1,
            Bracket::Body if self.frame.bracket == Bracket::Body => {
                self.statement_start = index + 1;
                let next = self.ahead.kind(index + 1);
                let begins_anew =
                    next.is_reserved_word() || matches!(next, Identifier | At | LeftBrace);
                if begins_anew && !matches!(next, Else | Catch | Finally | InstanceOf) {
                    self.frame.height.begin_anew();
                }
            }
            _ => {}
        }
    }
}
