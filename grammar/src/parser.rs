//! Runs the lexer, the marker and the generated parser over one file.

use crate::ast::{Block, CompilationUnit, List};
use crate::builder::Builder;
use crate::java::FileParser;
use crate::lexer::{self, Lexed, Token};
use crate::recovery::{self, Failure};
use crate::release::NewerFeatures;
use crate::{Bodies, Name, SyntaxError, arena, marker};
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
    parse_tokens(text, implicit_class_name, release, |_| ()).0
}

/// Like `parse`, but most methods get an empty block, and errors in those may go unnoticed.
pub fn parse_outline(text: &str, implicit_class_name: Name, release: u8) -> (Parsed, Bodies) {
    parse_tokens(text, implicit_class_name, release, Bodies::extract)
}

/// In the order of the text. `None` if one has an error, which `parse` can tell.
pub fn parse_bodies(bodies: Bodies, release: u8) -> Option<List<Block>> {
    let lexed = bodies.unpack();
    let mut builder = Builder::new(&lexed, NewerFeatures::new(release));
    builder.expect_only_blocks();
    run_parser(&mut builder, &lexed.tokens).ok()?;
    let blocks = builder.finish_blocks();
    builder.into_errors().is_empty().then_some(blocks)
}

/// `trim` may take tokens away before the parser sees them.
fn parse_tokens<T: Default>(
    text: &str,
    implicit_class_name: Name,
    release: u8,
    trim: impl FnOnce(&mut Lexed) -> T,
) -> (Parsed, T) {
    let failed = |errors| (Parsed { unit: CompilationUnit::default(), errors }, T::default());
    let mut lexed = lexer::lex(text);
    if let Some(token) = lexed.tokens.get(MOST_TOKENS) {
        let message = format!("more than {MOST_TOKENS} tokens in a file");
        return failed(vec![SyntaxError::new(token.span, message)]);
    }
    if lexed.errors.is_empty()
        && let Ok(anonymous) = marker::mark(&mut lexed.tokens, release)
    {
        let features = NewerFeatures::among(text, &lexed.tokens, release);
        let trimmed = trim(&mut lexed);
        if let (Ok(unit), errors) = attempt(&lexed, features, implicit_class_name)
            && errors.is_empty()
        {
            let unit = CompilationUnit { anonymous_bases: arena::copy(&anonymous), ..unit };
            return (Parsed { unit, errors }, trimmed);
        }
    }
    failed(find_errors(text, implicit_class_name, release))
}

/// Parses marked tokens. Also returns the errors that the builder found.
fn attempt(
    lexed: &Lexed,
    features: NewerFeatures,
    implicit_class_name: Name,
) -> (Result<CompilationUnit, Failure>, Vec<SyntaxError>) {
    let mut builder = Builder::new(lexed, features);
    let outcome = run_parser(&mut builder, &lexed.tokens);
    (outcome.map(|()| builder.finish_unit(implicit_class_name)), builder.into_errors())
}

fn run_parser(builder: &mut Builder, tokens: &[Token]) -> Result<(), Failure> {
    let mut rest = tokens.iter();
    let located = |token: &Token| (token.span.start, *token, token.span.end);
    let outcome = FileParser::new().parse(builder, rest.by_ref().map(located));
    let read = tokens.len() - rest.len();
    outcome.map_err(|error| match error {
        ParseError::UnrecognizedToken { expected, .. } => Failure { index: read - 1, expected },
        ParseError::UnrecognizedEof { expected, .. } => Failure { index: read, expected },
        _ => Failure { index: read.saturating_sub(1), expected: Vec::new() },
    })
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
        let features = NewerFeatures::among(text, &lexed.tokens, release);
        let (outcome, errors) = attempt(&lexed, features, implicit_class_name);
        built = errors;
        let Err(failure) = outcome else { break };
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
