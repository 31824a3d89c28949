//! Reads and parses sources: those on the command line, and those found later on a path.

use super::problem::{FileProblem, cannot_access};
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::base::source::{Encoding, SourceFile};
use crate::classfile::{Entry, ReadError};
use crate::model::declare::{self, Unit};
use crate::model::lookup::dotted;
use crate::model::symbols::Class;
use clinit_grammar::{Name, arena, ast};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const LARGEST_SOURCE_MIB: u64 = 64;

pub(super) type Parsed = Result<(&'static SourceFile, ast::CompilationUnit), Vec<Diagnostic>>;

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let (file, limit) = (std::fs::File::open(path)?, LARGEST_SOURCE_MIB << 20);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read_and_parse(path: &Path, encoding: Encoding, release: u8) -> Parsed {
    let unreadable = |cause| FileProblem::Unreadable(ReadError::new(path, cause));
    let bytes = read(path).map_err(|cause| vec![unreadable(cause).unplaced(Phase::Syntax)])?;
    parse(path.to_owned(), bytes, encoding, release)
}

fn parse(path: PathBuf, bytes: Vec<u8>, encoding: Encoding, release: u8) -> Parsed {
    if bytes.len() as u64 > LARGEST_SOURCE_MIB << 20 {
        let file = arena::alloc(SourceFile::new(path, ""));
        let problem = FileProblem::TooLarge(LARGEST_SOURCE_MIB);
        return Err(vec![Diagnostic::error(Phase::Syntax, file, 0, problem)]);
    }
    let decoded = encoding.decode(bytes);
    let file = arena::alloc(SourceFile::new(path, &decoded.text));
    if let Some(position) = decoded.unmappable {
        let problem = FileProblem::Unmappable(encoding.name());
        return Err(vec![Diagnostic::error(Phase::Syntax, file, position, problem)]);
    }
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let parsed = clinit_grammar::parse(file.text, Name::new(&stem), release);
    if parsed.errors.is_empty() {
        return Ok((file, parsed.unit));
    }
    let errors = parsed.errors.into_iter().map(|error| {
        let problem = FileProblem::Syntax(error.message);
        let details = error.detail.into_iter().chain(error.hint.map(|hint| format!("({hint})")));
        let diagnostic = Diagnostic::error(Phase::Syntax, file, error.span, problem);
        Diagnostic { details: details.collect(), ..diagnostic }
    });
    Err(errors.collect())
}

/// A source that was found on a path: its classes, or why it has none.
type Found = (PathBuf, Result<&'static Unit, Vec<Diagnostic>>);

/// Collects the sources that any thread finds while it looks for a class.
#[derive(Default)]
pub(super) struct ImplicitSources(Mutex<Vec<Found>>);

impl ImplicitSources {
    pub fn load(&self, entry: Entry, class: &'static Class, encoding: Encoding) {
        let unit = parse(
            entry.path.clone(),
            entry.bytes.to_vec(),
            encoding,
            class.package.symbols.release,
        );
        let unit = unit.and_then(|(file, syntax)| {
            let package = dotted(syntax.package.map_or(&[], |package| package.name));
            let name = class.name_in_package();
            if package == class.package.name && syntax.classes.iter().any(|c| c.name.name == name) {
                return Ok(declare::enter(class.package.symbols, file, syntax));
            }
            let cause = format!("file does not contain class {}", class.dotted_binary_name());
            Err(vec![cannot_access(name.to_string(), &ReadError::new(&file.path, cause))])
        });
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((entry.path, unit));
    }

    /// Those found since the last call, in the order of their paths.
    pub fn take(&self, errors: &mut Vec<Diagnostic>) -> Vec<&'static Unit> {
        let mut found = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        found.sort_by(|left, right| left.0.cmp(&right.0));
        found.into_iter().filter_map(|(_, unit)| unit.map_err(|e| errors.extend(e)).ok()).collect()
    }
}
