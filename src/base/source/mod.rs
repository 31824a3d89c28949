//! Source files and the lines in them.

mod encoding;

pub use encoding::Encoding;

use clinit_grammar::{Position, Span};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(Debug)]
pub struct SourceFile {
    /// As the user spelled it.
    pub path: PathBuf,
    /// Of the text, in bytes.
    pub size: usize,
    text: Text,
    line_starts: Box<[Position]>,
    doc_comments: OnceLock<Vec<(Position, Span)>>,
}

#[derive(Debug)]
enum Text {
    Kept(Box<str>),
    /// Only messages need it, and they have it read again.
    OnDisk {
        encoding: Encoding,
        hash: u64,
        again: OnceLock<String>,
    },
}

/// A line ends at LF, CR or CR LF (JLS 3.4).
fn line_starts(text: &[u8]) -> Box<[Position]> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&end| text[end] == b'\n' || text.get(end + 1) != Some(&b'\n'));
    std::iter::once(0).chain(ends.map(|end| end as Position + 1)).collect()
}

impl SourceFile {
    pub fn new(path: PathBuf, text: &str) -> SourceFile {
        SourceFile::with(path, text, Text::Kept(text.into()))
    }

    /// One that does not keep its text, which must be that of a regular file.
    pub fn on_disk(path: PathBuf, text: &str, encoding: Encoding) -> SourceFile {
        let (hash, again) = (FxBuildHasher.hash_one(text), OnceLock::new());
        SourceFile::with(path, text, Text::OnDisk { encoding, hash, again })
    }

    fn with(path: PathBuf, whole: &str, text: Text) -> SourceFile {
        let (size, line_starts) = (whole.len(), line_starts(whole.as_bytes()));
        SourceFile { path, size, text, line_starts, doc_comments: OnceLock::new() }
    }

    /// If the file was changed after it was parsed, its lines are blank.
    pub fn text(&self) -> &str {
        match &self.text {
            Text::Kept(text) => text,
            Text::OnDisk { encoding, hash, again } => again.get_or_init(|| {
                let text = encoding.decode(std::fs::read(&self.path).unwrap_or_default()).text;
                if FxBuildHasher.hash_one(&*text) == *hash { text } else { self.blank_text() }
            }),
        }
    }

    fn blank_text(&self) -> String {
        let mut text = String::with_capacity(self.size);
        for &start in &self.line_starts[1..] {
            text += &format!("{}\n", " ".repeat(start as usize - text.len() - 1));
        }
        let rest = " ".repeat(self.size - text.len());
        text + &rest
    }

    /// That of the declaration which begins at `start`.
    pub fn doc_comment(&self, start: Position) -> Option<Span> {
        let all = self.doc_comments.get_or_init(|| clinit_grammar::doc_comments(self.text()));
        all.binary_search_by_key(&start, |comment| comment.0).ok().map(|index| all[index].1)
    }

    pub fn line_starts(&self) -> &[Position] {
        &self.line_starts
    }

    /// Counted from 1.
    pub fn line(&self, position: Position) -> u32 {
        self.line_starts().partition_point(|&start| start <= position) as u32
    }

    /// Like `line`, and faster if that is `likely` or one of the next few.
    #[inline]
    pub fn line_near(&self, position: Position, likely: u32) -> u32 {
        let near = self.line_starts().get(likely.saturating_sub(1) as usize..);
        match near.and_then(|starts| starts.first_chunk::<8>()) {
            Some(starts) if (starts[0]..starts[7]).contains(&position) => {
                likely.max(1)
                    + starts[1..].iter().filter(|&&start| start <= position).count() as u32
            }
            _ => self.line(position),
        }
    }

    /// Its path is then like `library.jar(/a/B.java)`.
    pub fn is_in_archive(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "java)")
    }

    pub fn file_name(&self) -> String {
        let mut name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if self.is_in_archive() {
            name.pop();
        }
        name
    }
}
