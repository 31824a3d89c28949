//! Character literals, string literals and text blocks (JLS 3.10.4 to 3.10.7).
//!
//! Each function gets the text from the opening quote on, and also returns the literal's length.

use super::{Fault, unicode};
use crate::arena;
use crate::ast::Literal;

type Scanned = (usize, Result<Literal, Fault>);

const TEXT_BLOCK_DELIMITER: &str = "\"\"\"";

pub(super) fn character(text: &str) -> Scanned {
    let (length, units) = match text[1..].chars().next() {
        Some('\'') => return (2, Err((0, "empty character literal"))),
        None | Some('\n' | '\r') => return (1, Err((0, "illegal line end in character literal"))),
        Some('\\') => match escape(text.as_bytes(), 1) {
            Ok((unit, end)) => (end, Some(unit)),
            Err(fault) => {
                return (closing_quote(text, b'\'').unwrap_or_else(|end| end), Err(fault));
            }
        },
        Some(plain) => (1 + plain.len_utf8(), u16::try_from(u32::from(plain)).ok()),
    };
    if !text[length..].starts_with('\'') {
        return (length, Err((0, "unclosed character literal")));
    }
    let too_wide = (0, "character literal contains more than one UTF-16 code unit");
    (length + 1, units.map(Literal::Char).ok_or(too_wide))
}

pub(super) fn string(text: &str) -> Scanned {
    if text.starts_with(TEXT_BLOCK_DELIMITER) {
        return text_block(text);
    }
    match closing_quote(text, b'"') {
        Ok(length) => {
            let value = unescape(&text[1..length - 1], false);
            (length, value.map_err(|(offset, message)| (offset + 1, message)))
        }
        Err(line_end) => (line_end, Err((0, "unclosed string literal"))),
    }
}

/// The offset after the closing quote, or else the end of the line.
fn closing_quote(text: &str, quote: u8) -> Result<usize, usize> {
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' | b'\r' => return Err(offset),
            _ if byte == quote && !is_escaped => return Ok(offset + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    Err(text.len())
}

fn text_block(text: &str) -> Scanned {
    let bytes = text.as_bytes();
    let start = text.len() - text[3..].trim_start_matches([' ', '\t', '\x0c']).len();
    let mut end = start;
    while end < bytes.len() && !bytes[end..].starts_with(TEXT_BLOCK_DELIMITER.as_bytes()) {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    if !text[start..].starts_with(['\n', '\r']) {
        let message = "illegal text block open delimiter sequence, missing line terminator";
        return (if end < bytes.len() { end + 3 } else { start }, Err((start, message)));
    }
    if end >= bytes.len() {
        return (bytes.len(), Err((0, "unclosed text block")));
    }
    // Escapes are checked before stripping, while offsets still point into the source.
    let content = &text[start..end];
    let value = unescape(content, true).and_then(|_| unescape(&strip_indentation(content), true));
    (end + 3, value.map_err(|(offset, message)| (offset + start, message)))
}

/// `content` begins with the line terminator of the opening delimiter.
fn strip_indentation(content: &str) -> String {
    let content = content.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = content[1..].split('\n').collect();
    let indentation = |line: &str| line.chars().take_while(|&c| is_whitespace(c)).count();
    let significant = lines.iter().filter(|line| !line.chars().all(is_whitespace));
    let common = significant.chain(lines.last()).map(|line| indentation(line)).min().unwrap_or(0);
    let strip = |line: &&str| line.trim_end_matches(is_whitespace).chars().skip(common).collect();
    lines.iter().map(strip).collect::<Vec<String>>().join("\n")
}

/// Java's `Character.isWhitespace`.
fn is_whitespace(character: char) -> bool {
    match character {
        '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        '\x1c'..='\x1f' => true,
        _ => character.is_whitespace(),
    }
}

fn unescape(content: &str, is_text_block: bool) -> Result<Literal, Fault> {
    let bytes = content.as_bytes();
    if bytes.iter().all(|&byte| byte != b'\\' && byte != 0 && byte < 0xf0) {
        return Ok(Literal::String(arena::copy(bytes)));
    }
    let mut encoded = Vec::with_capacity(bytes.len());
    let mut offset = 0;
    while let Some(character) = content[offset..].chars().next() {
        if character != '\\' {
            for &mut unit in character.encode_utf16(&mut [0; 2]) {
                push_modified_utf8(&mut encoded, unit);
            }
            offset += character.len_utf8();
        } else if is_text_block && matches!(bytes.get(offset + 1), Some(b'\n' | b'\r')) {
            offset += 2;
        } else {
            let (unit, end) = escape(bytes, offset)?;
            push_modified_utf8(&mut encoded, unit);
            offset = end;
        }
    }
    Ok(Literal::String(arena::copy(&encoded)))
}

/// The code unit of the escape sequence at `start`, and the sequence's end.
fn escape(bytes: &[u8], start: usize) -> Result<(u16, usize), Fault> {
    let illegal = (start + 1, "illegal escape character");
    let unit = match *bytes.get(start + 1).ok_or(illegal)? {
        b'b' => 8,
        b's' => b' ',
        b't' => b'\t',
        b'n' => b'\n',
        b'f' => 12,
        b'r' => b'\r',
        quoted @ (b'"' | b'\'' | b'\\') => quoted,
        first @ b'0'..=b'7' => {
            let longest = if first <= b'3' { 3 } else { 2 };
            let digits = bytes[start + 1..].iter().take(longest);
            let digits = digits.take_while(|digit| matches!(digit, b'0'..=b'7'));
            let add = |(unit, end), digit: &u8| (unit * 8 + u16::from(digit - b'0'), end + 1);
            return Ok(digits.fold((0, start + 1), add));
        }
        b'u' => {
            let surrogate = unicode::escaped_unit(bytes, start).ok();
            return surrogate.filter(|(unit, _)| (0xd800..0xe000).contains(unit)).ok_or(illegal);
        }
        _ => return Err(illegal),
    };
    Ok((unit.into(), start + 2))
}

/// Appends a UTF-16 code unit in the JVM's modified UTF-8 (JVMS 4.4.7).
pub fn push_modified_utf8(encoded: &mut Vec<u8>, unit: u16) {
    let tail = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    match unit {
        1..0x80 => encoded.push(unit as u8),
        0 | 0x80..0x800 => encoded.extend([0xc0 | (unit >> 6) as u8, tail(unit)]),
        _ => encoded.extend([0xe0 | (unit >> 12) as u8, tail(unit >> 6), tail(unit)]),
    }
}
