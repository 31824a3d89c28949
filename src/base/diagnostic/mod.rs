//! Errors and warnings as data. Each stage words its own in one table, built with [`problems!`].

mod lint;
mod render;

pub use lint::{Lint, LintSet};
pub use render::{printable, write_counts};

use crate::base::source::SourceFile;
use clinit_grammar::{Position, Span};
use std::fmt::Display;

/// One kind of mistake. Its `Display` is javac's headline, since tools parse that.
pub trait Problem: Display {
    /// The variant's name. Users see it in kebab case.
    fn code(&self) -> &'static str;
}

/// Declares an enum of problems, each with its headline, which may name the variant's fields.
macro_rules! problems {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident {
        $($variant:ident $(($($field:ident: $ty:ty),*))? => $headline:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        $visibility enum $name {
            $($variant $(($($ty),*))?,)*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant $(($($field),*))? => write!(out, $headline),)*
                }
            }
        }

        impl $crate::base::diagnostic::Problem for $name {
            fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)*
                }
            }
        }
    };
}
pub(crate) use problems;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// The stages in the order in which javac reports their errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Syntax,
    /// Duplicate classes, and the modifiers of classes.
    Enter,
    /// Imports, supertypes and member signatures.
    Declare,
    /// Whether the members that static imports name exist.
    StaticImports,
    /// The annotations of classes and members.
    Annotate,
    /// Whether those annotations are complete and in their place.
    Validate,
    Check,
    Flow,
    /// Limits of the class file format.
    Emit,
}

/// Where an error is: the text to underline, and the character that javac's caret points at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub position: Position,
    pub span: Span,
}

impl From<Span> for Place {
    fn from(span: Span) -> Place {
        Place { position: span.start, span }
    }
}

impl From<Position> for Place {
    fn from(position: Position) -> Place {
        Place { position, span: Span::at(position) }
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub phase: Phase,
    pub code: &'static str,
    pub headline: String,
    pub file: Option<&'static SourceFile>,
    pub place: Place,
    /// The indented lines that follow javac's caret. Both formats show them.
    pub details: Vec<String>,
    /// What to say under `place`. Only `clinit` shows this and the fields below.
    pub caption: Option<String>,
    /// Other places in the same file.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// An earlier error may well be the cause. Only `clinit-javac` shows it, as javac does.
    pub is_consequence: bool,
}

impl Diagnostic {
    pub fn error(
        phase: Phase,
        file: &'static SourceFile,
        place: impl Into<Place>,
        problem: impl Problem,
    ) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            phase,
            code: problem.code(),
            headline: crate::model::symbols::spell_unambiguously(&problem),
            file: Some(file),
            place: place.into(),
            details: Vec::new(),
            caption: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            is_consequence: false,
        }
    }

    pub fn detail(&mut self, line: impl Display) -> &mut Diagnostic {
        self.details.push(line.to_string());
        self
    }

    pub fn caption(&mut self, text: impl Display) -> &mut Diagnostic {
        self.caption = Some(text.to_string());
        self
    }

    pub fn label(&mut self, span: Span, text: impl Display) -> &mut Diagnostic {
        self.labels.push(Label { span, text: text.to_string() });
        self
    }

    pub fn note(&mut self, text: impl Display) -> &mut Diagnostic {
        self.notes.push(text.to_string());
        self
    }

    pub fn help(&mut self, text: impl Display) -> &mut Diagnostic {
        self.help = Some(text.to_string());
        self
    }
}

impl From<clinit_grammar::ast::Identifier> for Place {
    fn from(identifier: clinit_grammar::ast::Identifier) -> Place {
        identifier.span.into()
    }
}

impl From<&clinit_grammar::ast::ClassDeclaration> for Place {
    fn from(class: &clinit_grammar::ast::ClassDeclaration) -> Place {
        let is_named = class.name.span.start < class.name.span.end;
        let span = if is_named { class.name.span } else { Span::at(class.position) };
        Place { position: class.position, span }
    }
}

/// Collects the errors of one phase in one file.
pub struct Log {
    pub file: &'static SourceFile,
    pub phase: Phase,
    pub diagnostics: Vec<Diagnostic>,
}

impl Log {
    pub fn new(file: &'static SourceFile, phase: Phase) -> Log {
        Log { file, phase, diagnostics: Vec::new() }
    }

    #[cold]
    pub fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic::error(self.phase, self.file, place, problem))
    }
}

macro_rules! place_of {
    ($($node:ty),*) => {$(
        impl From<&$node> for Place {
            fn from(node: &$node) -> Place {
                Place { position: node.position, span: node.span }
            }
        }
    )*};
}
place_of!(clinit_grammar::ast::Expr, clinit_grammar::ast::TypeRef, crate::semantics::typed::Expr);
