//! Words a syntax error as javac does, from the tokens that the parser would have accepted, and
//! chooses a repair that lets the next attempt get further.

use crate::lexer::{Kind, Token};
use crate::{Span, SyntaxError, names};

pub(crate) const DECLARATION_EXPECTED: &str =
    "class, interface, annotation type, enum, record, method or field expected";

pub(crate) const PACKAGE_IN_COMPACT_FILE: &str =
    "compact source file should not have package declaration";

pub(crate) struct Failure {
    /// The token that was refused; the number of tokens if the file ended too soon.
    pub index: usize,
    /// The terminals that could have stood there, as the grammar spells them.
    pub expected: Vec<String>,
}

pub(crate) enum Repair {
    Insert(Kind),
    Replace(Kind),
    Delete,
    /// Removes the rest of the statement, with its blocks.
    DeleteStatement,
    GiveUp,
}

type Diagnosis = (SyntaxError, Repair);

struct Context<'a> {
    tokens: &'a [Token],
    failure: &'a Failure,
    found: Token,
    previous: Token,
}

pub(crate) fn diagnose(tokens: &[Token], failure: &Failure) -> Diagnosis {
    let start = Token { kind: Kind::Semicolon, value: 0, span: Span::default() };
    let previous = tokens[..failure.index].last().copied().unwrap_or(start);
    let Some(&found) = tokens.get(failure.index) else {
        let error = SyntaxError::new(previous.span, "reached end of file while parsing");
        return (error, Repair::GiveUp);
    };
    let context = Context { tokens, failure, found, previous };
    let special = context.bad_declaration().or_else(|| context.misspelled_declaration());
    let special = special.or_else(|| context.misplaced_word());
    special.or_else(|| context.bad_start()).unwrap_or_else(|| context.missing())
}

impl Context<'_> {
    fn expects(&self, terminal: &str) -> bool {
        self.failure.expected.iter().any(|expected| expected.trim_matches('"') == terminal)
    }

    fn here(&self, message: &str, repair: Repair) -> Diagnosis {
        (SyntaxError::new(self.found.span, message), repair)
    }

    /// javac points at the gap after the last good token.
    fn lacks(&self, what: &str, repair: Repair) -> Diagnosis {
        (SyntaxError::at(self.previous.span.end, format!("{what} expected")), repair)
    }

    /// The index of the innermost bracket that is still open.
    fn open_bracket(&self) -> Option<usize> {
        use Kind::*;
        let mut depth = 0;
        self.tokens[..self.failure.index].iter().rposition(|token| {
            match token.kind {
                RightParen | RightBracket | RightBrace => depth += 1,
                LeftParen | CastParen | LambdaParen | LeftBracket | LeftBrace => depth -= 1,
                _ => {}
            }
            depth < 0
        })
    }

    /// The kind of the token before the innermost open bracket and its qualified name, if any.
    fn before_called_name(&self) -> Option<Kind> {
        let before = self.tokens[..self.open_bracket()?].iter().rev().map(|token| token.kind);
        before.into_iter().find(|kind| !kind.is_name() && *kind != Kind::Dot)
    }

    /// Errors where a top-level declaration should begin, or go on after its modifiers.
    fn bad_declaration(&self) -> Option<Diagnosis> {
        use Kind::*;
        if !self.expects("class") || self.open_bracket().is_some() {
            return None;
        }

        match (self.found.kind, self.tokens.get(self.failure.index + 1..)?) {
            // javac reads it as a statement first.
            (Return | Break | Continue, [name, next, ..])
                if name.kind.is_name() && !matches!(next.kind, Semicolon | Dot | LeftParen) =>
            {
                Some((SyntaxError::at(name.span.end, "';' expected"), Repair::GiveUp))
            }
            (
                If | For | While | Do | Try | Return | Throw | Break | Continue | Assert | Switch
                | SwitchStatement,
                _,
            ) => None,
            _ => Some(self.here(self.declaration_expected(), Repair::Delete)),
        }
    }

    /// Only a file without a package can have methods and fields at its top level.
    fn declaration_expected(&self) -> &'static str {
        if self.tokens.iter().any(|token| token.kind == Kind::Package) {
            "class, interface, enum, or record expected"
        } else {
            DECLARATION_EXPECTED
        }
    }

    /// At the top level, names that begin no method and no field, as in `pubic class A {`.
    fn misspelled_declaration(&self) -> Option<Diagnosis> {
        use Kind::*;
        let before = &self.tokens[..self.failure.index];
        let names = before.iter().rev().take_while(|token| token.kind.is_name()).count();
        let (earlier, names) = before.split_at(before.len() - names);
        let begins_item = earlier.last().is_none_or(|token| {
            matches!(token.kind, Semicolon | RightBrace | Public | Abstract | Final)
        });
        let first = names.first().filter(|_| begins_item && self.open_bracket().is_none())?;
        Some((SyntaxError::new(first.span, self.declaration_expected()), Repair::GiveUp))
    }
    fn is_in_interface(&self) -> bool {
        use Kind::*;
        let Some(open) = self.open_bracket().filter(|&it| self.tokens[it].kind == LeftBrace) else {
            return false;
        };
        let mut header = self.tokens[..open].iter().rev().map(|token| token.kind);
        header.find(|kind| matches!(kind, Interface | Semicolon | LeftBrace | RightBrace))
            == Some(Interface)
    }

    fn misplaced_word(&self) -> Option<Diagnosis> {
        use Kind::*;
        let is_statement = self.expects("while") && self.expects("if");
        let is_member = self.expects("native") && self.expects("}") || self.expects("import");
        let is_name = self.expects("Name") && !self.expects("Literal");
        if self.previous.is_word(names::SEALED)
            && (self.found.kind == Void || self.found.kind.is_primitive())
        {
            return Some((
                SyntaxError::new(self.previous.span, "'sealed' is not allowed here"),
                Repair::GiveUp,
            ));
        }
        let message = match self.found.kind {
            Else if is_statement => return Some(self.here("'else' without 'if'", Repair::Delete)),
            Finally if is_statement => "'finally' without 'try'",
            Catch if is_statement => "'catch' without 'try'",
            Case if is_statement => "orphaned case",
            Default if is_statement => "orphaned default",
            If | For | While | Do | Try | Return | Throw | Break | Continue | Assert | Else
            | Switch | SwitchStatement | Catch | Finally | Case
                if is_member =>
            {
                "statements not expected outside of methods and initializers"
            }
            Enum | Assert | This
                if is_name
                    && !self.expects("int")
                    && !matches!(self.previous.kind, Break | Continue) =>
            {
                let message = match self.found.kind {
                    Enum => {
                        "as of release 5, 'enum' is a keyword, and may not be used as an \
                        identifier"
                    }
                    Assert => {
                        "as of release 1.4, 'assert' is a keyword, and may not be used as \
                        an identifier"
                    }
                    _ => {
                        "as of release 8, 'this' is allowed as the parameter name for the \
                        receiver type only"
                    }
                };
                return Some(self.here(message, Repair::Replace(Identifier)));
            }
            _ => return None,
        };
        Some(self.here(message, Repair::DeleteStatement))
    }

    /// Errors where a whole construct should begin.
    fn bad_start(&self) -> Option<Diagnosis> {
        use Kind::*;
        let ends_something = matches!(self.found.kind, Semicolon | Comma | Dot | Colon)
            || matches!(self.found.kind, RightParen | RightBracket | RightBrace);
        let fill = |kind| if ends_something { Repair::Insert(kind) } else { Repair::Delete };
        Some(if self.expects("import") {
            self.here(DECLARATION_EXPECTED, Repair::Delete)
        } else if self.expects("if") && self.found.kind == RightBrace {
            self.here("illegal start of statement", Repair::Insert(Semicolon))
        } else if self.expects("Literal") {
            let repair = if self.expects("if") { Repair::Delete } else { fill(Identifier) };
            self.here("illegal start of expression", repair)
        } else if self.expects("int") && self.previous.kind != New {
            let repair = if self.expects("}") { Repair::Delete } else { fill(Identifier) };
            self.here("illegal start of type", repair)
        } else if self.expects("case") && !self.expects("else") {
            self.here("case, default, or '}' expected", Repair::DeleteStatement)
        } else if self.expects("requires") {
            self.here("module directive keyword or '}' expected", Repair::DeleteStatement)
        } else if self.previous.kind == Void && !self.expects("Name") {
            (SyntaxError::new(self.previous.span, "illegal start of expression"), Repair::GiveUp)
        } else if self.expects("Name") && self.expects("}") && self.previous.kind == Comma {
            self.here("enum constant expected here", Repair::Insert(Semicolon))
        } else {
            return None;
        })
    }

    /// Errors where a construct should go on or end.
    fn missing(&self) -> Diagnosis {
        use Kind::*;
        let insert = |what, kind| self.lacks(what, Repair::Insert(kind));
        if self.expects("DotClass") && self.expects("Name") && !self.expects("instanceof") {
            // A type at the start of a statement, with no variable after it.
            let ends = |token: &Token| matches!(token.kind, Semicolon | LeftBrace | RightBrace);
            let start =
                self.tokens[..self.failure.index].iter().rposition(ends).map_or(0, |i| i + 1);
            if self.previous.kind != Dot
                && !matches!(self.found.kind, Enum | Assert)
                && self.tokens[start].kind != For
            {
                let error = SyntaxError::new(self.tokens[start].span, "not a statement");
                return (error, Repair::Insert(Identifier));
            }
        }
        if self.expects("Name") && !self.expects("instanceof") && !self.expects(";") {
            let takes_its_place = self.found.kind.is_reserved_word() || self.found.kind == Literal;
            let repair = if takes_its_place { Repair::Replace } else { Repair::Insert };
            self.lacks("<identifier>", repair(Identifier))
        } else if self.expects("throws") || self.expects("default") && self.expects("{") {
            insert("'{' or ';'", Semicolon)
        } else if self.expects("=") && self.expects(";") && self.is_in_interface() {
            self.lacks("=", Repair::GiveUp)
        } else if self.expects("}") && self.expects(";") {
            insert("',', '}', or ';'", Comma)
        } else if self.expects(";") && !self.expects(")") {
            insert("';'", Semicolon)
        } else if self.expects(")") {
            self.unclosed_parenthesis()
        } else if self.expects("]") {
            insert("']'", RightBracket)
        } else if self.expects("}") {
            insert("'}'", RightBrace)
        } else if self.expects("CaseArrow") {
            insert(": or ->", Colon)
        } else if self.expects(":") {
            insert(":", Colon)
        } else if self.expects(">") {
            insert(if self.expects("[") { "> or ','" } else { ">" }, Greater)
        } else {
            self.missing_punctuation()
        }
    }

    fn follows_declared_name(&self) -> bool {
        let [.., ty, name] = self.tokens[..self.failure.index] else { return false };
        let ends_type = matches!(ty.kind, Kind::Greater | Kind::RightBracket | Kind::Ellipsis);
        name.kind.is_name() && (ends_type || ty.kind.is_name() || ty.kind.is_primitive())
    }

    fn unclosed_parenthesis(&self) -> Diagnosis {
        let begins_operand = self.found.kind.is_name() || self.found.kind == Kind::Literal;
        let is_list =
            self.expects(",") && !matches!(self.before_called_name(), Some(Kind::At | Kind::For));
        let what = match (is_list, self.follows_declared_name()) {
            (true, false) => "')' or ','",
            (true, true) => "',', ')', or '['",
            (false, _) => "')'",
        };
        let continues = is_list && (begins_operand || self.found.kind.is_primitive());
        self.lacks(what, Repair::Insert(if continues { Kind::Comma } else { Kind::RightParen }))
    }

    fn missing_punctuation(&self) -> Diagnosis {
        use Kind::*;
        if self.expects("(") && self.expects("[") && !self.expects("{") {
            return self.here("'(' or '[' expected", Repair::GiveUp);
        }
        let candidates = [
            ("{", "'{'", Repair::GiveUp),
            ("DotClass", "'.class'", Repair::GiveUp),
            ("with", "'with'", Repair::GiveUp),
            ("while", "while", Repair::Insert(While)),
            ("=", "=", Repair::Insert(Assign)),
            (".", "'.'", Repair::GiveUp),
            ("(", "'('", Repair::Insert(LeftParen)),
            ("[", "'['", Repair::GiveUp),
            ("->", "->", Repair::Insert(Arrow)),
        ];
        match candidates.into_iter().find(|(terminal, ..)| self.expects(terminal)) {
            Some((_, what, repair)) => self.lacks(what, repair),
            None => self.here("illegal start of expression", Repair::Delete),
        }
    }
}

impl Repair {
    /// Whether another attempt is worth making.
    pub fn apply(self, tokens: &mut Vec<Token>, index: usize) -> bool {
        let made_up = |kind, span| Token { kind, value: names::EMPTY.index(), span };
        match self {
            Repair::Insert(kind) => {
                let gap = tokens[..index].last().map_or(0, |previous| previous.span.end);
                // Repairs that pile up in one gap are not converging.
                if index >= 3 && tokens[index - 3].span.start == gap {
                    return false;
                }
                tokens.insert(index, made_up(kind, Span::new(gap, gap)));
            }
            Repair::Replace(kind) => tokens[index] = made_up(kind, tokens[index].span),
            Repair::Delete => drop(tokens.remove(index)),
            Repair::DeleteStatement => {
                let length = statement_length(&tokens[index..]);
                tokens.drain(index..index + length.max(1));
            }
            Repair::GiveUp => return false,
        }
        true
    }
}

fn statement_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::LeftBrace | Kind::LeftParen => depth += 1,
            Kind::RightBrace if depth <= 0 => return index,
            Kind::RightBrace if depth == 1 => return index + 1,
            Kind::RightBrace | Kind::RightParen => depth -= 1,
            Kind::Semicolon if depth <= 0 => return index + 1,
            _ => {}
        }
    }
    tokens.len()
}

/// Sorts the errors of the lexer, the parser and the builder into one list.
///
/// A lexical error or a repair often upsets the rest of its line, so nothing after one on its line
/// is reported.
pub(crate) fn without_consequences(
    text: &str,
    lexical: Vec<SyntaxError>,
    parsed: Vec<SyntaxError>,
    built: Vec<SyntaxError>,
) -> Vec<SyntaxError> {
    let ends: Vec<usize> = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).collect();
    let line = |error: &SyntaxError| ends.partition_point(|&end| end < error.span.start as usize);
    let mut upset: rustc_hash::FxHashMap<usize, u32> = Default::default();
    for error in lexical.iter().chain(&parsed) {
        let first = upset.entry(line(error)).or_insert(error.span.start);
        *first = error.span.start.min(*first);
    }
    let is_first =
        |error: &SyntaxError| upset.get(&line(error)).is_none_or(|&at| error.span.start <= at);
    // A repair can make stray members look like those of a compact source file.
    let was_repaired = !parsed.is_empty();
    let repairs: Vec<_> = parsed.iter().map(|error| error.span.start).collect();
    let was_made_up = |error: &SyntaxError| {
        error.message == "not a statement" && repairs.contains(&(error.span.start + 1))
    };
    let built = built
        .into_iter()
        .filter(|error| !(was_repaired && error.message == PACKAGE_IN_COMPACT_FILE))
        .filter(|error| !was_made_up(error));
    let mut errors = lexical;
    errors.extend(parsed.into_iter().chain(built).filter(is_first));
    errors.sort_by_key(|error| error.span.start);
    errors.dedup_by_key(|error| error.span.start);
    errors
}
