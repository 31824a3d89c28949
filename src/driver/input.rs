//! Reads and parses sources: those on the command line, and those found later on a path.

use super::Request;
use super::phases::Parsed;
use super::problem::{FileProblem, cannot_access};
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::base::source::{Encoding, SourceFile};
use crate::classfile::{Entry, ReadError};
use crate::model::declare::{self, Unit};
use crate::model::lookup::dotted;
use crate::model::symbols::Class;
use crate::semantics::lint;
use clinit_grammar::{Bodies, Name, SyntaxError, arena, ast};
use rayon::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const LARGEST_SOURCE_MIB: u64 = 64;

/// Of fewer sources than this, the texts are too small to be worth forgetting.
const MANY_SOURCES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub file: &'static SourceFile,
    pub syntax: ast::CompilationUnit,
}

impl Source {
    /// One that is part of clinit. `name` lacks `.java`.
    pub fn built_in(name: &str, text: &str, release: u8) -> (Source, Bodies) {
        let file = arena::alloc(SourceFile::new(format!("{name}.java").into(), text));
        let (parsed, bodies) = clinit_grammar::parse_outline(text, stem(&file.path), release);
        (Source { file, syntax: parsed.unit }, bodies)
    }
}

type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// Also tells whether it is a regular file, which can be read again.
fn read(path: &Path) -> std::io::Result<(Vec<u8>, bool)> {
    let (file, limit) = (std::fs::File::open(path)?, LARGEST_SOURCE_MIB << 20);
    let metadata = file.metadata()?;
    // With one size for most files, each gets the memory of the last and not fresh pages.
    let mut bytes = Vec::with_capacity(metadata.len().clamp(1 << 17, limit) as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes, metadata.is_file()))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Vec<Diagnostic> {
    vec![FileProblem::Unreadable(ReadError::new(path, cause)).unplaced(Phase::Syntax)]
}

pub(super) fn read_outline(path: &Path, request: &Request) -> Outcome<(Source, Bodies)> {
    let (bytes, is_regular) = read(path).map_err(|cause| unreadable(path, cause))?;
    let mut text = decode(path, bytes, request.encoding)?;
    if request.leniency.any_file_name && text.starts_with("#!") {
        text.replace_range(..2, "//");
    }
    let outline =
        |text: &str| clinit_grammar::parse_outline(text, stem(path), request.source_release);
    let (parsed, bodies) = outline(&text);
    if request.leniency.class_bodies
        && let Some(wrapped) =
            super::learners::with_class_around(&text, &parsed, stem(path), request.source_release)
    {
        let (parsed, bodies) = outline(&wrapped);
        return Ok((
            accept(arena::alloc(SourceFile::new(path.to_owned(), &wrapped)), parsed)?,
            bodies,
        ));
    }
    let is_linted =
        || lint::needs_text(request.warnings, request.source_release, &text, &parsed.unit);
    // A generated source, or the JVM of a charset, may be gone when a message needs it.
    let stays = is_regular
        && request.processors.is_none()
        && !matches!(request.encoding, Encoding::Other(_));
    let file = arena::alloc(if stays && request.sources.len() >= MANY_SOURCES && !is_linted() {
        SourceFile::on_disk(path.to_owned(), &text, request.encoding)
    } else {
        SourceFile::new(path.to_owned(), &text)
    });
    Ok((accept(file, parsed)?, bodies))
}

/// Adds sources that processors wrote. Returns their syntax errors.
pub(super) fn read_generated(
    paths: &[PathBuf],
    request: &Request,
    parsed: &mut Parsed,
) -> Vec<Diagnostic> {
    let read = |path: &PathBuf| {
        let (source, bodies) = read_outline(path, request)?;
        parse_bodies(source.file, bodies.clone(), request.source_release).map(|_| (source, bodies))
    };
    let mut errors = Vec::new();
    for outline in Vec::from_par_iter(paths.par_iter().map(read)) {
        match outline {
            Ok((source, bodies)) => {
                parsed.sources.push(source);
                parsed.bodies.push(bodies);
            }
            Err(more) => errors.extend(more),
        }
    }
    errors
}

/// The trees are transient.
pub(super) fn parse_bodies(
    file: &'static SourceFile,
    bodies: Bodies,
    release: u8,
) -> Outcome<ast::List<ast::Block>> {
    arena::transient(|| clinit_grammar::parse_bodies(bodies, release)).ok_or_else(|| {
        let whole = clinit_grammar::parse(file.text(), stem(&file.path), release);
        let changed = || unreadable(&file.path, "it was changed while it was being compiled");
        accept(file, whole).err().unwrap_or_else(changed)
    })
}

/// It names the class of a compact source file.
fn stem(path: &Path) -> Name {
    Name::new(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn decode(path: &Path, bytes: Vec<u8>, encoding: Encoding) -> Outcome<String> {
    let error = |text: &str, position, problem| {
        let file = arena::alloc(SourceFile::new(path.to_owned(), text));
        Err(vec![Diagnostic::error(Phase::Syntax, file, position, problem)])
    };
    if bytes.len() as u64 > LARGEST_SOURCE_MIB << 20 {
        return error("", 0, FileProblem::TooLarge(LARGEST_SOURCE_MIB));
    }
    let decoded = encoding.decode(bytes).map_err(|cause| unreadable(path, cause))?;
    match decoded.unmappable {
        Some(position) => error(&decoded.text, position, FileProblem::Unmappable(encoding.name())),
        None => Ok(decoded.text),
    }
}

fn accept(file: &'static SourceFile, parsed: clinit_grammar::Parsed) -> Outcome<Source> {
    if parsed.errors.is_empty() {
        return Ok(Source { file, syntax: parsed.unit });
    }
    let errors = parsed.errors.into_iter().map(|error: SyntaxError| {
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
        let unit = decode(&entry.path, entry.bytes.to_vec(), encoding).and_then(|text| {
            let release = class.package.symbols.release;
            let parsed = clinit_grammar::parse(&text, stem(&entry.path), release);
            let file = arena::alloc(SourceFile::new(entry.path.clone(), &text));
            let syntax = accept(file, parsed)?.syntax;
            let package = dotted(syntax.package.map_or(&[], |package| package.name));
            let name = class.name_in_package();
            if package == class.package.name && syntax.classes.iter().any(|c| c.name.name == name) {
                return Ok(declare::enter_found(class.package.symbols, file, syntax));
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
