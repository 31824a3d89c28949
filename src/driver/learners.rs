//! Sources as learners have them: one file among others, or members without a class.

use super::Request;
use super::input;
use crate::model::lookup::dotted;
use clinit_grammar::{Name, Parsed, ast};
use std::path::{Path, PathBuf};

/// The folder in which `java File.java` looks for other sources. `None` if the file cannot be read,
/// or does not lie in the folder of its package.
pub fn source_root(file: &Path, request: &Request) -> Option<PathBuf> {
    let (source, _) = input::read_outline(file, request).ok()?;
    let package = dotted(source.syntax.package.map_or(&[], |package| package.name));
    let names = package.as_str().split('.').filter(|name| !name.is_empty());
    let inner = PathBuf::from_iter(names);
    let folder = match file.parent()? {
        given if given.ends_with(&inner) || inner.as_os_str().is_empty() => given.to_owned(),
        _ => file.canonicalize().ok()?.parent()?.to_owned(),
    };
    let root = folder.ancestors().nth(inner.components().count())?;
    let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
    (inner.as_os_str().is_empty() || folder.ends_with(&inner)).then(|| root.to_owned())
}

/// Whether it is no program as it stands: it has a syntax error, or members but no class or `main`.
fn may_be_class_body(parsed: &Parsed) -> bool {
    let is_main = |member: &ast::Member| matches!(member, ast::Member::Method(method) if method.name.name.as_str() == "main");
    let lacks_main =
        |class: &&ast::ClassDeclaration| class.is_implicit && !class.members.iter().any(is_main);
    !parsed.errors.is_empty() || parsed.unit.classes.iter().any(lacks_main)
}

/// The text with a class around its members, if that makes it a program. Every line keeps its number.
pub(super) fn with_class_around(
    text: &str,
    parsed: &Parsed,
    stem: Name,
    release: u8,
) -> Option<String> {
    if !may_be_class_body(parsed) {
        return None;
    }
    let stem = stem.as_str();
    let is_usable = stem.starts_with(char::is_uppercase)
        && stem.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        && !["class", "interface", "enum", "record"]
            .iter()
            .any(|kind| text.contains(&format!("{kind} {stem}")));
    let name = if is_usable { stem } else { "Pasted" };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_header = |line: &&str| {
        ["import ", "package "].iter().any(|word| line.trim_start().starts_with(word))
    };
    let (header, body) =
        lines.split_at(lines.iter().rposition(is_header).map_or(0, |last| last + 1));
    let wrapped = format!("{}class {name} {{ {}\n}}\n", header.concat(), body.concat().trim_end());
    clinit_grammar::parse(&wrapped, Name::new(name), release).errors.is_empty().then_some(wrapped)
}
