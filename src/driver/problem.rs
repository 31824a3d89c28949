//! Errors about files as a whole.

use crate::classpath::ReadError;
use crate::diagnostic::{Diagnostic, Phase, Place, Problem, Severity, problems};
use clinit_grammar::Name;

problems! {
    pub enum FileProblem {
        Syntax(message: String) => "{message}",
        Unreadable(error: ReadError) => "{error}",
        TooLarge(mebibytes: u64) => "file is larger than {mebibytes} MiB",
        Unmappable(encoding: &'static str) => "unmappable character for encoding {encoding}",
        Unwritable(class: String, cause: String) => "error while writing {class}: {cause}",
        CannotAccess(class: String) => "cannot access {class}",
        PackageInAnotherModule(module: Name) => "package exists in another module: {module}",
        MisplacedModule => "module declarations should be in a file named module-info.java",
        TooManyModules => "too many module declarations found",
        RootNotFound(module: String) => "module not found: {module}",
        WarningsAsErrors => "warnings found and -Werror specified",
        Internal(file: String) => "internal compiler error while compiling {file}",
    }
}

impl FileProblem {
    /// An error that has no place in a source file.
    pub fn unplaced(self, phase: Phase) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            phase,
            code: self.code(),
            headline: self.to_string(),
            file: None,
            place: Place::default(),
            details: Vec::new(),
            caption: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            is_consequence: false,
        }
    }
}

pub fn cannot_access(class: String, error: &ReadError) -> Diagnostic {
    let is_source = error.path.extension().is_some_and(|extension| extension == "java");
    let kind = if is_source { "source" } else { "class" };
    let mut diagnostic = FileProblem::CannotAccess(class).unplaced(Phase::Enter);
    diagnostic.detail(format!("bad {kind} file: {}", error.path.display()));
    diagnostic.detail(format!("  {}", error.cause));
    diagnostic
}
