//! Source files and the lines in them.

mod encoding;
mod lines;

pub use encoding::{Charset, Decoded, Encoding};

use clinit_grammar::{Position, Span};
use lines::Lines;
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
    pub lines: Lines,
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
        let (size, lines) = (whole.len(), Lines::of(whole.as_bytes()));
        SourceFile { path, size, text, lines, doc_comments: OnceLock::new() }
    }

    /// If the file was changed after it was parsed, its lines are blank.
    pub fn text(&self) -> &str {
        match &self.text {
            Text::Kept(text) => text,
            Text::OnDisk { encoding, hash, again } => again.get_or_init(|| {
                let decoded = std::fs::read(&self.path).and_then(|bytes| encoding.decode(bytes));
                let text = decoded.map(|decoded| decoded.text).unwrap_or_default();
                if FxBuildHasher.hash_one(&*text) == *hash { text } else { self.blank_text() }
            }),
        }
    }

    /// `None` if it would have to be read again.
    pub fn kept_text(&self) -> Option<&str> {
        if let Text::Kept(text) = &self.text { Some(text) } else { None }
    }

    fn blank_text(&self) -> String {
        let mut text = String::with_capacity(self.size);
        for start in (2..).map_while(|line| self.lines.start(line)) {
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

    /// Counted from 1.
    pub fn line(&self, position: Position) -> u32 {
        self.lines.line(position)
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
