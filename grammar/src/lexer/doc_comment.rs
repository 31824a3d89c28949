//! Documentation comments. They are found on request, so that compiling never pays for them.

use super::lex;
use crate::{Position, Span};

/// Each with the start of the token that it documents, in the order of the text.
pub fn doc_comments(text: &str) -> Vec<(Position, Span)> {
    let mut gap_start = 0;
    let before_each = lex(text).tokens.into_iter().filter_map(|token| {
        let gap = Span::new(std::mem::replace(&mut gap_start, token.span.end), token.span.start);
        Some((token.span.start, last_in(text, gap)?))
    });
    before_each.collect()
}

/// `gap` holds only white space and comments. Adjacent `///` lines are one comment.
fn last_in(text: &str, gap: Span) -> Option<Span> {
    let (mut rest, mut last) = (text.get(gap.range())?, None::<Span>);
    let mut follows_markdown = false;
    while let Some(offset) = rest.find('/') {
        let (space, comment) = rest.split_at(offset);
        let length = match comment.strip_prefix("/*") {
            Some(inside) => inside.find("*/")? + "/**/".len(),
            None => comment.find(['\n', '\r']).unwrap_or(comment.len()),
        };
        let start = gap.end - comment.len() as Position;
        let span = Span::new(start, start + length as Position);
        let is_markdown = comment.starts_with("///");
        let is_next_line = matches!(space.trim_matches([' ', '\t', '\x0c']), "\n" | "\r" | "\r\n");
        if is_markdown && follows_markdown && is_next_line {
            last = last.map(|above| above.to(span));
        } else if is_markdown || comment.starts_with("/**") && !comment.starts_with("/**/") {
            last = Some(span);
        }
        (rest, follows_markdown) = (&comment[length..], is_markdown);
    }
    last
}
