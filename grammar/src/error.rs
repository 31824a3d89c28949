//! Syntax errors.

use crate::{Position, Span};

/// An error with javac's headline, whose span starts at javac's caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    /// A line that javac prints below the caret.
    pub detail: Option<String>,
    /// The likely cause, where javac names none.
    pub hint: Option<&'static str>,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span, message: message.into(), detail: None, hint: None }
    }

    pub(crate) fn at(position: Position, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(Span::at(position), message)
    }

    pub(crate) fn with_detail(self, detail: impl Into<String>) -> SyntaxError {
        SyntaxError { detail: Some(detail.into()), ..self }
    }
}
