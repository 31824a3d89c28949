//! Errors and warnings as data. Each stage words its own in tables, built with [`problems!`].

mod lint;
mod namesakes;
mod render;
mod tables;

pub use lint::{Lint, LintSet, WarningPolicy};
pub use namesakes::{is_first_mention, number_among_namesakes};
pub use render::{printable, write_counts};
pub use tables::Problem;
pub(crate) use tables::{problems, wordings};

use crate::base::source::SourceFile;
use clinit_grammar::{Position, Span, ast};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Only annotation processors give these.
    Note,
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
    /// The class file that it is about, if it is about no source.
    pub class_file: Option<Box<Path>>,
    /// The key that turns a warning on and off.
    pub lint: Option<Lint>,
    /// A note stands in for this warning if there are too many to show it.
    pub is_mandatory: bool,
    /// The indented lines that follow javac's caret. Both formats show them.
    pub details: Vec<String>,
    /// What to say under `place`. Only `clinit` shows this and the fields below.
    pub caption: Option<String>,
    /// Other places in the same file.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    pub suggestion: Option<Suggestion>,
    /// An earlier error may well be the cause. Only `clinit-javac` shows it, as javac does.
    pub is_consequence: bool,
    pub turn: Turn,
}

/// A help that takes a search, which is made only for an error that is shown.
#[derive(Clone)]
pub struct Suggestion(Arc<dyn Fn() -> Option<String> + Send + Sync>);

impl std::fmt::Debug for Suggestion {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Suggestion")
    }
}

/// When javac would come upon something, among all that one [`Log`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(u32);

impl Diagnostic {
    pub fn error(
        phase: Phase,
        file: &'static SourceFile,
        place: impl Into<Place>,
        problem: impl Problem,
    ) -> Diagnostic {
        let unplaced = Diagnostic::unplaced(phase, &problem);
        Diagnostic { file: Some(file), place: place.into(), ..unplaced }
    }

    /// An error that has no place in a source file.
    pub fn unplaced(phase: Phase, problem: &dyn Problem) -> Diagnostic {
        let mut diagnostic = Diagnostic {
            severity: Severity::Error,
            phase,
            code: problem.code(),
            headline: namesakes::spell_unambiguously(problem),
            file: None,
            place: Place::default(),
            class_file: None,
            lint: None,
            is_mandatory: false,
            details: Vec::new(),
            caption: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            suggestion: None,
            is_consequence: false,
            turn: Turn::default(),
        };
        problem.elaborate(&mut diagnostic);
        diagnostic
    }

    /// The same message as a warning, with the key that turns it off if there is one.
    pub fn into_warning(self, lint: Option<Lint>) -> Diagnostic {
        let headline = match lint {
            Some(lint) => format!("[{}] {}", lint.key(), self.headline),
            None => self.headline,
        };
        Diagnostic { severity: Severity::Warning, headline, lint, ..self }
    }

    pub fn is(&self, kind: impl Problem) -> bool {
        self.code == kind.code()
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

    /// `search` may run when the file is done, so it must hold nothing transient.
    pub fn suggest(&mut self, search: impl Fn() -> Option<String> + Send + Sync + 'static) {
        self.suggestion = Some(Suggestion(Arc::new(search)));
    }

    pub fn seek_help(&mut self) {
        if let Some(help) = self.suggestion.take().and_then(|Suggestion(search)| search()) {
            self.help = Some(help);
        }
    }
}

impl From<ast::Identifier> for Place {
    fn from(identifier: ast::Identifier) -> Place {
        identifier.span.into()
    }
}

impl From<&ast::ClassDeclaration> for Place {
    fn from(class: &ast::ClassDeclaration) -> Place {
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
    latest: Turn,
}

impl Log {
    pub fn new(file: &'static SourceFile, phase: Phase) -> Log {
        Log { file, phase, diagnostics: Vec::new(), latest: Turn::default() }
    }

    #[cold]
    pub fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.add(Diagnostic::error(self.phase, self.file, place, problem))
    }

    pub fn add(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        let (phase, turn) = (self.phase, self.next_turn());
        self.diagnostics.push_mut(Diagnostic { phase, turn, ..diagnostic })
    }

    pub fn next_turn(&mut self) -> Turn {
        self.latest.0 += 1;
        self.latest
    }

    pub fn in_turn(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.turn);
        self.diagnostics
    }
}

macro_rules! place_of {
    ($($node:ty),*) => {$(
        impl From<&$node> for $crate::base::diagnostic::Place {
            fn from(node: &$node) -> Self {
                Self { position: node.position, span: node.span }
            }
        }
    )*};
}
pub(crate) use place_of;
place_of!(ast::Expr, ast::TypeRef);
