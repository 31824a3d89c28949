//! What a jar's manifest tells a compiler, by the JAR File Specification.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

/// With its line terminator.
const LONGEST_LINE: usize = 512;
const LONGEST_NAME: usize = 70;

/// Attributes of the main section. Of two with one name, the last counts.
#[derive(Default)]
pub struct Manifest {
    class_path: String,
    pub is_multi_release: bool,
    pub automatic_module_name: Option<String>,
}

/// Java passes over a last line that has no terminator.
fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest)?);
        rest = after.strip_prefix(b"\r\n").unwrap_or(&after[1..]);
        Some(line)
    })
}

fn split_header(line: &[u8]) -> Result<(&[u8], &[u8]), String> {
    if line.starts_with(b" ") {
        return Err("misplaced continuation line".into());
    }
    let (name, rest) = line.split_at(memchr::memchr(b':', line).unwrap_or(line.len()));
    let value = rest.strip_prefix(b": ").ok_or("invalid header field")?;
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.iter().all(is_allowed) {
        return Err(format!("invalid header field name: {}", String::from_utf8_lossy(name)));
    }
    Ok((name, value))
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Manifest, String> {
        let mut manifest = Manifest::default();
        let (mut is_main_section, mut starts_section) = (true, false);
        let mut lines = lines(bytes).zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let at_line = |cause: &str| format!("{cause} (line {number})");
            if line.len() >= LONGEST_LINE {
                return Err(at_line("line too long"));
            } else if line.is_empty() {
                (is_main_section, starts_section) = (false, true);
                continue;
            }
            let is_name = line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"Name: "));
            if std::mem::take(&mut starts_section) && !is_name {
                return Err(at_line("invalid manifest format"));
            }
            let (name, value) = split_header(line).map_err(|cause| at_line(&cause))?;
            let mut value = Cow::Borrowed(value);
            while let Some((continued, _)) = lines.next_if(|(next, _)| next.starts_with(b" ")) {
                value.to_mut().extend(&continued[1..]);
            }
            if is_main_section {
                manifest.set(name, &value);
            }
        }
        Ok(manifest)
    }

    fn set(&mut self, name: &[u8], value: &[u8]) {
        let text = || String::from_utf8_lossy(value).into_owned();
        if name.eq_ignore_ascii_case(b"Class-Path") {
            self.class_path = text();
        } else if name.eq_ignore_ascii_case(b"Multi-Release") {
            self.is_multi_release = value.eq_ignore_ascii_case(b"true");
        } else if name.eq_ignore_ascii_case(b"Automatic-Module-Name") {
            self.automatic_module_name = Some(text());
        }
    }

    /// The files that `Class-Path` names, as URLs relative to the jar.
    pub fn class_path(&self, jar: &Path) -> Result<Vec<PathBuf>, String> {
        let mut files = Vec::new();
        for url in self.class_path.split_ascii_whitespace() {
            let file =
                file_of(url).map_err(|cause| format!("{cause} in Class-Path entry {url}"))?;
            let Some(file) = file else { continue };
            let file = std::path::absolute(jar.with_file_name(file));
            files.push(without_dots(&file.map_err(|cause| cause.to_string())?));
        }
        Ok(files)
    }
}

/// `None` for a URL that is not a file's, which javac passes over.
fn file_of(url: &str) -> Result<Option<String>, &'static str> {
    const OTHER_SCHEMES: [&str; 7] = ["ftp", "http", "https", "jar", "jmod", "jrt", "mailto"];
    let is_scheme = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.chars().all(|each| each.is_ascii_alphanumeric() || "+-.".contains(each))
    };
    let path = match url.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
        None => url,
        Some((scheme, path)) => match &*scheme.to_ascii_lowercase() {
            "file" => path,
            other if OTHER_SCHEMES.contains(&other) => return Ok(None),
            _ => return Err("unknown protocol"),
        },
    };
    let is_escape = |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    if path.contains(|each| "\"#<>?[\\]^`{|}".contains(each)) {
        Err("illegal character")
    } else if !path.split('%').skip(1).all(is_escape) {
        Err("malformed escape")
    } else if path.starts_with("//") && !path.starts_with("///") {
        Err("host name")
    } else {
        Ok(Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()))
    }
}

/// In a URL, `..` undoes the part before it, even if that is a link or does not exist.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
