//! Runs the lexer, the marker and the generated parser over one file.

use crate::ast::CompilationUnit;
use crate::builder::Builder;
use crate::java::FileParser;
use crate::lexer::{self, Lexed, Token};
use crate::recovery::{self, Failure};
use crate::{Name, SyntaxError, marker};
use lalrpop_util::ParseError;

/// This bounds the memory that one file needs.
const MOST_TOKENS: usize = 6_000_000;
/// Each repair costs another pass over the file, so large files get fewer.
const MOST_REPAIRS: usize = 100;
const MOST_REPARSED_TOKENS: usize = 4_000_000;

pub struct Parsed {
    /// Empty if there are errors.
    pub unit: CompilationUnit,
    /// In the order of the text.
    pub errors: Vec<SyntaxError>,
}

/// Parses a file in the language of `release`. If it is a compact source file, its class is named
/// `implicit_class_name`.
pub fn parse(text: &str, implicit_class_name: Name, release: u8) -> Parsed {
    let mut lexed = lexer::lex(text);
    if let Some(token) = lexed.tokens.get(MOST_TOKENS) {
        let error =
            SyntaxError::new(token.span, format!("more than {MOST_TOKENS} tokens in a file"));
        return Parsed { unit: CompilationUnit::default(), errors: vec![error] };
    }
    let mut errors = Vec::new();
    if lexed.errors.is_empty()
        && marker::mark(&mut lexed.tokens, release).is_ok()
        && let Ok(unit) = attempt(text, &lexed, implicit_class_name, release, &mut errors)
        && errors.is_empty()
    {
        return Parsed { unit, errors };
    }
    Parsed {
        unit: CompilationUnit::default(),
        errors: find_errors(text, implicit_class_name, release),
    }
}

/// Parses marked tokens, and replaces `errors` with the builder's.
fn attempt(
    text: &str,
    lexed: &Lexed,
    implicit_class_name: Name,
    release: u8,
    errors: &mut Vec<SyntaxError>,
) -> Result<CompilationUnit, Failure> {
    let mut builder = Builder::new(lexed, release);
    let mut rest = lexed.tokens.iter();
    let located = |token: &Token| (token.span.start, *token, token.span.end);
    let outcome = FileParser::new().parse(&mut builder, rest.by_ref().map(located));
    let read = lexed.tokens.len() - rest.len();
    let outcome = match outcome {
        Ok(()) => Ok(builder.finish_unit(implicit_class_name)),
        Err(ParseError::UnrecognizedToken { expected, .. }) => Err((read - 1, expected)),
        Err(ParseError::UnrecognizedEof { expected, .. }) => Err((read, expected)),
        Err(_) => Err((read.saturating_sub(1), Vec::new())),
    };
    *errors = builder.errors;
    builder.features.scan(text, &lexed.tokens);
    builder.features.add_errors(errors);
    outcome.map_err(|(index, expected)| Failure { index, expected })
}

#[cold]
fn find_errors(text: &str, implicit_class_name: Name, release: u8) -> Vec<SyntaxError> {
    let mut lexed = lexer::lex(text);
    let lexical = std::mem::take(&mut lexed.errors);
    let mut unmarked = lexed.tokens.clone();
    let (mut found, mut built) = (Vec::new(), Vec::new());
    for _ in 0..(MOST_REPARSED_TOKENS / (unmarked.len() + 1)).clamp(1, MOST_REPAIRS) {
        lexed.tokens.clone_from(&unmarked);
        if let Err(too_deep) = marker::mark(&mut lexed.tokens, release) {
            found.push(too_deep);
            break;
        }
        let Err(failure) = attempt(text, &lexed, implicit_class_name, release, &mut built) else {
            break;
        };
        let (error, repair) = recovery::diagnose(&lexed.tokens, &failure);
        // A repair can upset what stands before it, which is no news.
        if found.last().is_none_or(|last: &SyntaxError| last.span.start < error.span.start) {
            found.push(error);
        }
        if !repair.apply(&mut unmarked, failure.index) {
            break;
        }
    }
    recovery::without_consequences(text, lexical, found, built)
}
