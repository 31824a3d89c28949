//! Diagnostics as javac prints them, as annotated source, and as JSON.

use super::{Diagnostic, Severity};
use crate::base::source::SourceFile;
use clinit_grammar::{Position, Span};
use codespan_reporting::diagnostic::{self as drawn, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term::{self, termcolor::Ansi};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Of a longer line, only this many bytes around the caret are shown.
const WIDEST_LINE: usize = 600;
const LONGEST_MESSAGE: usize = 4000;

/// Replaces what a terminal would obey or reorder, keeping all byte offsets.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\t' | '\n' => safe.push(character),
            _ if character.is_control() || reorders => {
                safe.extend(std::iter::repeat_n('?', character.len_utf8()));
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// A message can quote a name or a type of any length.
fn abridged(message: &str) -> String {
    let end = message.floor_char_boundary(LONGEST_MESSAGE);
    printable(&message[..end]) + if end < message.len() { "..." } else { "" }
}

/// The line that holds `position`, without its terminator.
fn line_span(file: &SourceFile, position: Position) -> Span {
    let start = file.lines.start(file.line(position)).unwrap_or(0);
    let rest = &file.text()[start as usize..];
    Span::new(start, start + rest.find(['\n', '\r']).unwrap_or(rest.len()) as Position)
}

/// The line's text before and from `position`, cut short if it is long.
fn split_line(file: &SourceFile, position: Position) -> (String, String) {
    let line = line_span(file, position);
    let text = &file.text()[line.range()];
    let (before, after) = text.split_at(text.floor_char_boundary((position - line.start) as usize));
    if text.len() <= WIDEST_LINE {
        return (printable(before), printable(after));
    }
    let from = before.ceil_char_boundary(before.len().saturating_sub(WIDEST_LINE / 2));
    let to = after.floor_char_boundary(WIDEST_LINE / 2);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    (
        format!("{}{}", dots(from > 0), printable(&before[from..])),
        format!("{}{}", printable(&after[..to]), dots(to < after.len())),
    )
}

/// Counted from 1, in characters.
fn column(file: &SourceFile, position: Position) -> usize {
    let start = line_span(file, position).start as usize;
    file.text()[start..file.text().floor_char_boundary(position as usize)].chars().count() + 1
}

impl Severity {
    fn word(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

impl Diagnostic {
    fn kebab_code(&self) -> String {
        let mut code = String::new();
        for letter in self.code.chars() {
            if letter.is_ascii_uppercase() && !code.is_empty() {
                code.push('-');
            }
            code.push(letter.to_ascii_lowercase());
        }
        code
    }

    pub fn write_as_javac(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(file) = self.file {
            let path = printable(&file.path.to_string_lossy());
            write!(out, "{path}:{}: ", file.line(self.place.position))?;
        }
        if let Some(path) = &self.class_file {
            write!(out, "{}: ", printable(&path.to_string_lossy()))?;
        }
        let word = if self.severity == Severity::Note { "Note" } else { self.severity.word() };
        writeln!(out, "{word}: {}", abridged(&self.headline))?;
        if let Some(file) = self.file {
            let (before, after) = split_line(file, self.place.position);
            let indent = before.encode_utf16().count();
            writeln!(out, "{before}{after}\n{:indent$}^", "")?;
        }
        self.details.iter().try_for_each(|line| writeln!(out, "  {}", abridged(line)))
    }

    /// Always in colour; the stream strips that where it is unwanted.
    pub fn write_annotated(&self, out: &mut dyn Write) -> io::Result<()> {
        let severity = match self.severity {
            Severity::Error => drawn::Severity::Error,
            Severity::Warning => drawn::Severity::Warning,
            Severity::Note => drawn::Severity::Note,
        };
        let mut report = drawn::Diagnostic::new(severity)
            .with_code(self.kebab_code())
            .with_message(abridged(&self.headline));
        let mut source = SimpleFile::new(String::new(), String::new());
        if let Some(file) = self.file {
            let path = printable(&file.path.to_string_lossy());
            match self.labels_within_short_lines(file) {
                Some(labels) => {
                    report.labels = labels;
                    source = SimpleFile::new(path, drawable(file));
                }
                None => {
                    let position = self.place.position;
                    let (before, after) = split_line(file, position);
                    let (line, column) = (file.line(position), column(file, position));
                    report.notes.push(format!("at {path}:{line}:{column}\n{before}{after}"));
                }
            }
        }
        let class_file = self.class_file.iter().map(|path| printable(&path.to_string_lossy()));
        report.notes.extend(class_file.map(|path| format!("in {path}")));
        if !self.details.is_empty() {
            report.notes.push(abridged(&self.details.join("\n")));
        }
        report.notes.extend(self.notes.iter().map(|note| format!("note: {}", printable(note))));
        report.notes.extend(self.help.iter().map(|help| format!("help: {}", printable(help))));
        term::emit_to_write_style(&mut Ansi::new(out), &term::Config::default(), &source, &report)
            .map_err(io::Error::other)
    }

    /// Each label is cut to one line: the one with the caret, or else its first.
    fn labels_within_short_lines(&self, file: &SourceFile) -> Option<Vec<Label<()>>> {
        let clip = |span: Span, position| {
            let line = line_span(file, position);
            let start = file.text().floor_char_boundary(span.start.max(line.start) as usize);
            let end = file.text().ceil_char_boundary(span.end.min(line.end) as usize);
            (line.range().len() <= WIDEST_LINE).then_some(start..end.max(start))
        };
        let caption = printable(self.caption.as_deref().unwrap_or_default());
        let primary = Label::primary((), clip(self.place.span, self.place.position)?);
        let mut labels = vec![primary.with_message(caption)];
        for label in &self.labels {
            let secondary = Label::secondary((), clip(label.span, label.span.start)?);
            labels.push(secondary.with_message(printable(&label.text)));
        }
        Some(labels)
    }

    pub fn to_json(&self) -> Value {
        let place = |position| {
            self.file.map(|file| {
                let (line, column) = (file.line(position), column(file, position));
                json!({"file": file.path.to_string_lossy(), "line": line, "column": column})
            })
        };
        let labels = self.labels.iter();
        let labels = labels.map(|label| json!({"at": place(label.span.start), "text": label.text}));
        json!({
            "severity": self.severity.word(),
            "code": self.kebab_code(),
            "lint": self.lint.map(super::Lint::key),
            "message": self.headline,
            "at": place(self.place.position),
            "details": self.details,
            "caption": self.caption,
            "labels": labels.collect::<Vec<_>>(),
            "notes": self.notes,
            "help": self.help,
        })
    }
}

/// codespan-reporting ends lines only at LF, and prints every character as it is.
fn drawable(file: &SourceFile) -> String {
    printable(&file.text().replace("\r\n", " \n").replace('\r', "\n"))
}

/// javac's last lines: "2 errors". `flags` are those that raise the two limits, if there are any.
pub fn write_counts(
    out: &mut dyn Write,
    all: &[Diagnostic],
    limits: [usize; 2],
    flags: Option<[&str; 2]>,
) -> io::Result<()> {
    let kinds = [Severity::Error, Severity::Warning].map(|severity| {
        (severity.word(), all.iter().filter(|each| each.severity == severity).count())
    });
    for ((word, total), limit) in kinds.into_iter().zip(limits).filter(|kind| kind.0.1 > 0) {
        let count = total.min(limit);
        writeln!(out, "{count} {word}{}", if count == 1 { "" } else { "s" })?;
    }
    for (index, ((word, total), limit)) in kinds.into_iter().zip(limits).enumerate() {
        if limit < total {
            let advice =
                flags.map(|flags| format!("; use {} if you would like to see more", flags[index]));
            let advice = advice.unwrap_or_default();
            writeln!(out, "only showing the first {limit} {word}s, of {total} total{advice}")?;
        }
    }
    Ok(())
}
