//! From a file's bytes to its text.

use clinit_grammar::Position;

#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    #[default]
    Utf8,
    /// `encoding_rs` takes the names of these two for windows-1252, unlike Java.
    Latin1,
    Ascii,
    Other(&'static encoding_rs::Encoding),
}

pub struct Decoded {
    pub text: String,
    /// Where the first bytes that the encoding does not allow were replaced.
    pub unmappable: Option<Position>,
}

impl std::str::FromStr for Encoding {
    type Err = String;

    /// Takes Java's names for charsets.
    fn from_str(name: &str) -> Result<Encoding, String> {
        let label = name.to_ascii_lowercase().replace('_', "-");
        let label = match label.trim_start_matches("x-") {
            "utf-8" | "utf8" => return Ok(Encoding::Utf8),
            "iso-8859-1" | "iso8859-1" | "8859-1" | "iso88591" | "iso-8859-1:1987" | "cp819"
            | "latin1" | "l1" => return Ok(Encoding::Latin1),
            "us-ascii" | "ascii" => return Ok(Encoding::Ascii),
            "utf-16" | "utf16" => "utf-16be",
            "ms936" | "cp936" => "gbk",
            "ms949" | "cp949" => "euc-kr",
            "ms950" | "cp950" => "big5",
            "cp932" => "ms932",
            "unicodebig" | "unicodebigunmarked" | "unicode" => "utf-16be",
            "unicodelittle" | "unicodelittleunmarked" => "utf-16le",
            "euc-cn" | "euccn" | "mswin-936" | "windows-936" => "gbk",
            "eucjp" | "eucjis" => "euc-jp",
            "euckr" => "euc-kr",
            "windows-950" => "big5",
            "ms874" | "cp874" | "tis620" => "windows-874",
            "macroman" => "macintosh",
            "maccyrillic" => "x-mac-cyrillic",
            "iso2022jp" => "iso-2022-jp",
            "iso8859-16" => "iso-8859-16",
            other => other,
        };
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Encoding::Other).ok_or(format!("unsupported encoding: {name}"))
    }
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "UTF-8",
            Encoding::Latin1 => "ISO-8859-1",
            Encoding::Ascii => "US-ASCII",
            Encoding::Other(encoding) => encoding.name(),
        }
    }

    /// A byte-order mark overrides the encoding, and is not part of the text.
    pub fn decode(self, bytes: Vec<u8>) -> Decoded {
        let clean = |text| Decoded { text, unmappable: None };
        let encoding = match self {
            _ if encoding_rs::Encoding::for_bom(&bytes).is_some() => encoding_rs::UTF_8,
            Encoding::Other(encoding) => encoding,
            Encoding::Latin1 => return clean(encoding_rs::mem::decode_latin1(&bytes).into_owned()),
            Encoding::Ascii => {
                let unmappable = bytes.iter().position(|byte| !byte.is_ascii());
                let text = String::from_utf8_lossy(&bytes).into_owned();
                return Decoded { text, unmappable: unmappable.map(|offset| offset as Position) };
            }
            // The usual case, which needs no copy.
            Encoding::Utf8 => {
                return String::from_utf8(bytes).map_or_else(
                    |invalid| Encoding::Other(encoding_rs::UTF_8).decode(invalid.into_bytes()),
                    clean,
                );
            }
        };
        let (text, _, is_malformed) = encoding.decode(&bytes);
        let unmappable = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed);
        Decoded { text: text.into_owned(), unmappable: unmappable.map(|at| at as Position) }
    }
}
