//! Unicode escapes (JLS 3.3) and the characters of identifiers (JLS 3.8).

use crate::{Position, SyntaxError};
use unicode_general_category::{GeneralCategory, get_general_category};

/// A text with its Unicode escapes replaced.
///
/// The escape of a lone surrogate stays, since no `str` can hold it; literals decode it.
pub(super) struct Translated {
    pub text: String,
    /// The offset after each replaced escape: here, and in the original.
    ends: Vec<(Position, Position)>,
}

impl Translated {
    /// `None` if there is nothing to replace.
    pub fn new(original: &str, errors: &mut Vec<SyntaxError>) -> Option<Translated> {
        let bytes = original.as_bytes();
        let mut translated = Translated { text: String::new(), ends: Vec::new() };
        let mut copied = 0;
        // Whether the text so far ends in an odd number of backslashes.
        let mut has_open_backslash = false;
        for start in memchr::memmem::find_iter(bytes, b"\\u") {
            let Some(raw) = bytes.get(copied..start) else { continue };
            let count = raw.iter().rev().take_while(|&&byte| byte == b'\\').count();
            let is_escaped = (count % 2 == 1) != (count == raw.len() && has_open_backslash);
            if is_escaped && count > 0 {
                continue;
            }
            let (character, end) = match escaped_character(bytes, start) {
                Ok(Some(found)) => found,
                Ok(None) => continue,
                Err(end) => {
                    errors.push(SyntaxError::at(end as Position, "illegal unicode escape"));
                    ('_', end)
                }
            };
            translated.text.push_str(&original[copied..start]);
            translated.text.push(character);
            translated.ends.push((translated.text.len() as Position, end as Position));
            copied = end;
            has_open_backslash = character == '\\' && !is_escaped;
        }
        (copied > 0).then(|| {
            translated.text.push_str(&original[copied..]);
            translated
        })
    }

    /// Makes them offsets of the original. They must be in rising order.
    pub fn restore<'a>(&self, positions: impl IntoIterator<Item = &'a mut Position>) {
        let (mut ends, mut shift) = (self.ends.iter().peekable(), 0);
        for position in positions {
            while let Some((here, original)) = ends.next_if(|end| end.0 <= *position) {
                shift = original - here;
            }
            *position += shift;
        }
    }

    pub fn original_position(&self, position: Position) -> Position {
        match self.ends[..self.ends.partition_point(|end| end.0 <= position)].last() {
            Some(&(here, original)) => original + (position - here),
            None => position,
        }
    }
}

fn escaped_character(bytes: &[u8], start: usize) -> Result<Option<(char, usize)>, usize> {
    let (unit, end) = escaped_unit(bytes, start)?;
    if let Some(character) = char::from_u32(unit.into()) {
        return Ok(Some((character, end)));
    }
    if bytes[end..].starts_with(b"\\u")
        && let Ok((low, end)) = escaped_unit(bytes, end)
        && let Some(Ok(character)) = char::decode_utf16([unit, low]).next()
    {
        return Ok(Some((character, end)));
    }
    Ok(None)
}

/// The code unit of the escape at `start` and the escape's end, or the offset of its fault.
pub(super) fn escaped_unit(bytes: &[u8], start: usize) -> Result<(u16, usize), usize> {
    let digits = start + 1 + bytes[start + 1..].iter().take_while(|&&byte| byte == b'u').count();
    let mut unit = 0;
    for index in digits..digits + 4 {
        let digit = bytes.get(index).and_then(|&byte| char::from(byte).to_digit(16));
        unit = unit << 4 | digit.ok_or(index)? as u16;
    }
    Ok((unit, digits + 4))
}

pub(super) fn is_identifier_start(character: char) -> bool {
    use GeneralCategory::*;
    let category = get_general_category(character);
    matches!(category, UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter)
        || matches!(category, OtherLetter | LetterNumber | CurrencySymbol | ConnectorPunctuation)
}

pub(super) fn is_identifier_part(character: char) -> bool {
    use GeneralCategory::*;
    is_identifier_start(character)
        || is_ignorable(character)
        || matches!(get_general_category(character), DecimalNumber | SpacingMark | NonspacingMark)
}

/// Whether identifiers that differ only by this character are the same.
pub(super) fn is_ignorable(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0e'..='\x1b' | '\x7f'..='\u{9f}')
        || get_general_category(character) == GeneralCategory::Format
}

/// The error for a character that begins no token.
pub(super) fn illegal_character(character: char, position: Position) -> SyntaxError {
    let shown: String = if character.is_ascii_graphic() {
        character.into()
    } else {
        character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
    };
    let hint = match character {
        '\u{a0}' | '\u{202f}' => Some("this is a no-break space; type an ordinary space"),
        '\u{3000}' => Some("this is a full-width space; type an ordinary space"),
        '\u{200b}' | '\u{feff}' => Some("this is an invisible zero-width character; delete it"),
        '\u{ff1b}' => Some("this is a full-width semicolon; type the ASCII `;`"),
        '\u{ff01}'..='\u{ff5e}' => Some("this is a full-width form; type the ASCII character"),
        '\u{2018}'..='\u{201f}' => Some("this is a curly quote; type a straight quote"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some("this is a dash; type the ASCII `-`"),
        _ => None,
    };
    SyntaxError { hint, ..SyntaxError::at(position, format!("illegal character: '{shown}'")) }
}
