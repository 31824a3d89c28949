//! From a file's bytes to its text.

use clinit_grammar::Position;
use std::io;

#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16BigEndian,
    Utf16LittleEndian,
    Latin1,
    Ascii,
    Other(&'static dyn Charset),
}

/// One of the JDK's. Other tables than its own differ from them in silence.
pub trait Charset: Sync + std::fmt::Debug {
    fn name(&self) -> &str;
    fn decode(&self, bytes: &[u8]) -> io::Result<Decoded>;
}

pub struct Decoded {
    pub text: String,
    /// Where the first bytes that the encoding does not allow were replaced.
    pub unmappable: Option<Position>,
}

impl Decoded {
    pub fn new(text: String, is_malformed: bool) -> Decoded {
        let first = || text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) as Position;
        Decoded { unmappable: is_malformed.then(first), text }
    }
}

/// That of little-endian UTF-32 begins like that of UTF-16.
fn has_byte_order_mark(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some() && !bytes.starts_with(b"\xff\xfe\0\0")
}

impl Encoding {
    /// `None` for a name that only the JDK can resolve.
    pub fn built_in(name: &str) -> Option<Encoding> {
        match name.to_ascii_uppercase().as_str() {
            "UTF-8" | "UTF8" => Some(Encoding::Utf8),
            "UTF-16" | "UTF-16BE" => Some(Encoding::Utf16BigEndian),
            "UTF-16LE" => Some(Encoding::Utf16LittleEndian),
            "ISO-8859-1" => Some(Encoding::Latin1),
            "US-ASCII" => Some(Encoding::Ascii),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "UTF-8",
            Encoding::Utf16BigEndian => "UTF-16BE",
            Encoding::Utf16LittleEndian => "UTF-16LE",
            Encoding::Latin1 => "ISO-8859-1",
            Encoding::Ascii => "US-ASCII",
            Encoding::Other(charset) => charset.name(),
        }
    }

    /// A byte-order mark overrides the encoding, and is not part of the text.
    pub fn decode(self, bytes: Vec<u8>) -> io::Result<Decoded> {
        let by_mark_or = |encoding: &'static encoding_rs::Encoding, bytes: &[u8]| {
            let (text, _, is_malformed) = encoding.decode(bytes);
            Decoded::new(text.into_owned(), is_malformed)
        };
        Ok(match self {
            _ if has_byte_order_mark(&bytes) => by_mark_or(encoding_rs::UTF_8, &bytes),
            // The usual case, which needs no copy.
            Encoding::Utf8 => match String::from_utf8(bytes) {
                Ok(text) => Decoded::new(text, false),
                Err(invalid) => by_mark_or(encoding_rs::UTF_8, invalid.as_bytes()),
            },
            Encoding::Utf16BigEndian => by_mark_or(encoding_rs::UTF_16BE, &bytes),
            Encoding::Utf16LittleEndian => by_mark_or(encoding_rs::UTF_16LE, &bytes),
            Encoding::Latin1 => Decoded::new(encoding_rs::mem::decode_latin1(&bytes).into(), false),
            Encoding::Ascii => {
                let unmappable = bytes.iter().position(|byte| !byte.is_ascii());
                let text = String::from_utf8_lossy(&bytes).into_owned();
                Decoded { text, unmappable: unmappable.map(|offset| offset as Position) }
            }
            Encoding::Other(charset) => charset.decode(&bytes)?,
        })
    }
}
