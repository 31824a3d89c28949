//! Builds the nodes of the tree for the parser, and reports the faults that javac finds while
//! parsing although the grammar lets them through.

mod classes;
mod expressions;
mod lists;
mod operators;
mod statements;
mod types;
mod unit;
mod variables;

pub(crate) use classes::*;
pub(crate) use expressions::*;
pub(crate) use lists::{Delimited, Mark};
pub(crate) use operators::*;
pub(crate) use statements::*;
pub(crate) use types::*;
pub(crate) use variables::*;

use crate::ast::Identifier;
use crate::lexer::{Lexed, Token};
use crate::release::NewerFeatures;
use crate::{Feature, Position, Span, SyntaxError, names};

pub(crate) struct Builder<'lexed> {
    lexed: &'lexed Lexed,
    stacks: lists::Stacks,
    unit: unit::Unit,
    /// That of the method which is finished next. It is too large to travel through the parser.
    pub method_rest: MethodRest,
    errors: Vec<SyntaxError>,
    features: NewerFeatures,
    /// Errors unless an enclosing node excuses them, as a declaration does `var`, and a minus sign
    /// does `2147483648`.
    provisional: Vec<(Position, &'static str)>,
}

impl<'lexed> Builder<'lexed> {
    pub fn new(lexed: &'lexed Lexed, features: NewerFeatures) -> Builder<'lexed> {
        let (stacks, unit, method_rest, errors, provisional) = Default::default();
        Builder { lexed, stacks, unit, method_rest, features, errors, provisional }
    }

    pub fn into_errors(mut self) -> Vec<SyntaxError> {
        self.features.add_errors(&mut self.errors);
        self.errors
    }

    #[cold]
    fn report(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(span, message));
    }

    #[cold]
    fn report_at(&mut self, position: Position, message: impl Into<String>) {
        self.errors.push(SyntaxError::at(position, message));
    }

    #[cold]
    fn report_with(&mut self, span: Span, message: impl Into<String>, detail: impl Into<String>) {
        self.errors.push(SyntaxError::new(span, message).with_detail(detail));
    }

    fn excuse(&mut self, position: Position) {
        if let Some(index) = self.provisional.iter().rposition(|error| error.0 == position) {
            self.provisional.remove(index);
        }
    }

    /// An identifier in a place where `_` is not one.
    #[inline]
    pub fn named(&mut self, name: Identifier) -> Identifier {
        if self.is_underscore(name) {
            let message = if Feature::UnnamedVariables.is_in(self.features.release) {
                "underscore not allowed here"
            } else {
                "as of release 9, '_' is a keyword, and may not be used as an identifier"
            };
            self.report(name.span, message);
        }
        name
    }

    /// In Java 8, `_` is a name like any other.
    #[inline]
    fn is_underscore(&self, name: Identifier) -> bool {
        name.name == names::UNDERSCORE && self.features.release > 8
    }
}

#[inline]
pub(crate) fn identifier(token: Token) -> Identifier {
    Identifier { name: token.name(), span: token.span }
}
