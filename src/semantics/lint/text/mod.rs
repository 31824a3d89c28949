//! The keys that need the text of a file, since no tree has what they look at.

pub mod dangling_doc_comments;
mod pieces;
pub mod reserved_words;
mod semicolons;
mod text_blocks;

use super::Linter;
use crate::base::diagnostic::{Lint, WarningPolicy};
use clinit_grammar::ast::CompilationUnit;
use pieces::{PieceKind, pieces};

/// Whether a source must keep its text for `check`.
pub fn needs_text(
    policy: WarningPolicy,
    release: u8,
    text: &str,
    syntax: &CompilationUnit,
) -> bool {
    let has_old_forms = || {
        reserved_words::may_have_underscores(release, text)
            || semicolons::extraneous(release, text, syntax).next().is_some()
    };
    policy.shown.contains(Lint::DanglingDocComments)
        || policy.shown.contains(Lint::TextBlocks) && text.contains("\"\"\"")
        || !policy.is_quiet && has_old_forms()
}

pub fn check(linter: &mut Linter) {
    let (unit, policy) = (linter.lints.unit, linter.lints.setting.policy);
    let is_needed = |text: &&str| needs_text(policy, linter.release(), text, &unit.syntax);
    let Some(text) = unit.file.kept_text().filter(is_needed) else { return };
    semicolons::check(linter, text);
    let all = pieces(text);
    reserved_words::check_underscores(linter, text, &all);
    if linter.is_on(Lint::TextBlocks) {
        for block in all.iter().filter(|piece| piece.kind == PieceKind::TextBlock) {
            text_blocks::check(linter, text, block.span);
        }
    }
    if linter.is_on(Lint::DanglingDocComments) {
        linter.lints.comments = dangling_doc_comments::Comments::among(text, &all);
    }
}
