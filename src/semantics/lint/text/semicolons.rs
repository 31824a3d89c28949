//! Without a key: a stray semicolon before an import, which is an error from release 21.

use super::pieces::{is_code, pieces};
use crate::base::diagnostic::{Phase, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::CompilationUnit;
use clinit_grammar::{Position, Span};

problems! {
    enum Concern {
        SemicolonBeforeImport => "extraneous semicolon"
            caption "an empty declaration before an import"
            note "this is an error from release 21"
            help "remove it",
    }
}

fn first_semicolon(text: &str, gap: Span) -> Option<Position> {
    let between = text.get(gap.range()).filter(|between| between.contains(';'))?;
    let comments = pieces(between);
    let mut offsets = between.match_indices(';').map(|(offset, _)| offset as Position);
    offsets.find(|&offset| is_code(&comments, offset)).map(|offset| gap.start + offset)
}

pub fn extraneous(
    release: u8,
    text: &str,
    unit: &CompilationUnit,
) -> impl Iterator<Item = Position> {
    let imports = if release < 21 { unit.imports } else { &[] };
    let first = unit.package.map_or(0, |package| package.span.end);
    let starts = std::iter::once(first).chain(imports.iter().map(|import| import.span.end));
    let gaps = starts.zip(imports).map(|(start, import)| Span::new(start, import.span.start));
    gaps.filter_map(|gap| first_semicolon(text, gap))
}

pub fn check(linter: &mut Linter, text: &str) {
    for position in extraneous(linter.release(), text, &linter.lints.unit.syntax) {
        if let Some(warning) = linter.warn_without_key(position, Concern::SemicolonBeforeImport) {
            warning.as_early_as(Phase::Syntax);
        }
    }
}
