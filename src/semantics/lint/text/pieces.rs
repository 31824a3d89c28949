//! Finds the comments and the quoted literals of a text that is free of syntax errors.

use clinit_grammar::{Position, Span};
use memchr::{memchr2, memchr3, memmem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceKind {
    Comment,
    /// With `/**`, or adjacent lines with `///`.
    DocComment,
    Literal,
    TextBlock,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
}

fn line_length(rest: &[u8]) -> usize {
    memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
}

fn markdown_length(rest: &[u8]) -> usize {
    let mut end = line_length(rest);
    loop {
        let terminator = if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        let line = rest.get(end + terminator..).unwrap_or_default();
        let indentation = line.iter().take_while(|byte| b" \t\x0c".contains(byte)).count();
        if !line[indentation..].starts_with(b"///") {
            return end;
        }
        end += terminator + line_length(line);
    }
}

fn quoted_length(rest: &[u8], delimiter: &[u8]) -> usize {
    let mut end = delimiter.len();
    while end < rest.len() && !rest[end..].starts_with(delimiter) {
        // A Unicode escape may have spelled the closing quote.
        if delimiter.len() == 1 && rest[end] == b'\n' {
            return end;
        }
        end += if rest[end] == b'\\' { 2 } else { 1 };
    }
    rest.len().min(end + delimiter.len())
}

/// In the order of the text.
pub fn pieces(text: &str) -> Vec<Piece> {
    let (bytes, comment_end) = (text.as_bytes(), memmem::Finder::new("*/"));
    let block_length = |rest: &[u8]| comment_end.find(&rest[2..]).map_or(rest.len(), |end| end + 4);
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(offset) = memchr3(b'/', b'"', b'\'', &bytes[start..]) {
        start += offset;
        let (kind, length) = match &bytes[start..] {
            rest @ [b'/', b'*', b'*', ..] => (PieceKind::DocComment, block_length(rest)),
            rest @ [b'/', b'*', ..] => (PieceKind::Comment, block_length(rest)),
            rest @ [b'/', b'/', b'/', ..] => (PieceKind::DocComment, markdown_length(rest)),
            rest @ [b'/', b'/', ..] => (PieceKind::Comment, line_length(rest)),
            [b'/', ..] => {
                start += 1;
                continue;
            }
            rest @ [b'"', b'"', b'"', ..] => {
                (PieceKind::TextBlock, quoted_length(rest, &rest[..3]))
            }
            rest => (PieceKind::Literal, quoted_length(rest, &rest[..1])),
        };
        found
            .push(Piece { kind, span: Span::new(start as Position, (start + length) as Position) });
        start += length;
    }
    found
}

/// Whether `position` lies in none of the pieces.
pub fn is_code(all: &[Piece], position: Position) -> bool {
    let next = all.partition_point(|piece| piece.span.end <= position);
    all.get(next).is_none_or(|piece| position < piece.span.start)
}
