//! `text-blocks`: white space in a text block that will not be kept as it looks (JLS 3.10.6).

use crate::base::diagnostic::{Lint, Phase, problems};
use crate::semantics::lint::Linter;
use clinit_grammar::Span;

problems! {
    enum Concern {
        MixedIndentation => "inconsistent white space indentation"
            caption "the lines of this block are indented with different characters"
            note "a tab counts as one space, so the string may not be aligned as the source is"
            help "indent all lines in the same way",
        TrailingWhiteSpace => "trailing white space will be removed"
            caption "a line of this block ends in white space"
            note "that is not a part of the string"
            help "remove it, or end the line with `\\s` to keep it",
    }
}

const DELIMITER: &str = "\"\"\"";

/// For these warnings javac ends a line wherever Unicode does.
const LINE_BREAKS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];

/// Java's `Character.isWhitespace`.
fn is_white(character: char) -> bool {
    let is_unbreakable = matches!(character, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}');
    character.is_whitespace() && !is_unbreakable || matches!(character, '\x1c'..='\x1f')
}

pub fn check(linter: &mut Linter, text: &str, block: Span) {
    let content = text.get(block.range()).and_then(|block| block.strip_suffix(DELIMITER));
    let content = content.unwrap_or_default().replace("\r\n", "\n");
    let lines = Vec::from_iter(content.split(LINE_BREAKS).skip(1));
    let significant =
        || lines.iter().filter(|line| !line.chars().all(is_white)).chain(lines.last());
    let depths = significant().map(|line| line.chars().take_while(|&each| is_white(each)).count());
    let depth = depths.min().unwrap_or(0);
    let mut margins = significant().map(|line| String::from_iter(line.chars().take(depth)));
    let first = margins.next();
    let is_mixed = margins.any(|margin| Some(margin) != first);
    let trails = lines.iter().any(|line| line.ends_with(is_white) && line.chars().count() > depth);
    for (is_so, concern) in
        [(is_mixed, Concern::MixedIndentation), (trails, Concern::TrailingWhiteSpace)]
    {
        if is_so {
            linter.warn(Lint::TextBlocks, block, concern).as_early_as(Phase::Syntax);
        }
    }
}
