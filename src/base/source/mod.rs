//! Source files and the lines in them.

mod encoding;

pub use encoding::Encoding;

use clinit_grammar::{Position, Span};
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(Debug)]
pub struct SourceFile {
    /// As the user spelled it.
    pub path: PathBuf,
    pub text: &'static str,
    line_starts: OnceLock<Vec<Position>>,
    doc_comments: OnceLock<Vec<(Position, Span)>>,
}

impl SourceFile {
    pub fn new(path: PathBuf, text: &str) -> SourceFile {
        let text = clinit_grammar::arena::text(text);
        SourceFile { path, text, line_starts: OnceLock::new(), doc_comments: OnceLock::new() }
    }

    /// That of the declaration which begins at `start`.
    pub fn doc_comment(&self, start: Position) -> Option<Span> {
        let all = self.doc_comments.get_or_init(|| clinit_grammar::doc_comments(self.text));
        all.binary_search_by_key(&start, |comment| comment.0).ok().map(|index| all[index].1)
    }

    /// Where each line starts. A line ends at LF, CR or CR LF (JLS 3.4).
    pub fn line_starts(&self) -> &[Position] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&end| bytes[end] == b'\n' || bytes.get(end + 1) != Some(&b'\n'));
            std::iter::once(0).chain(ends.map(|end| end as Position + 1)).collect()
        })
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
