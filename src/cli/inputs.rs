//! Turns the paths on the command line into files.

use super::session::Failure;
use crate::classfile::ReadError;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

pub(super) fn sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    files(paths, &["java"])
}

/// The only path, if it is a source with another extension: a `#!` script, or a `.txt` file.
pub(super) fn unusual_source(paths: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let [path] = paths else { return None };
    let is_script = || {
        let mut start = [0; 2];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
    };
    // An executable jar starts with a script too.
    let is_source = path.is_file() && !has_extension(path, "jar") && !has_extension(path, "war");
    (is_source && (has_extension(path, "txt") || is_script())).then(|| paths.to_vec())
}

/// A link to nothing, such as an editor's lock.
fn is_dangling_link(error: &walkdir::Error) -> bool {
    error.path().is_some_and(|path| path.is_symlink() && !path.exists())
}

/// Each file once, in the order given and within a folder by name.
pub(super) fn files(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let kinds = extensions.iter().map(|extension| format!(".{extension}"));
    let kinds = kinds.collect::<Vec<_>>().join(" or ");
    let mut files = Vec::new();
    for path in paths {
        let mut found = Vec::new();
        if !path.exists() {
            return Err(Failure::WrongCall(format!("file not found: {}", path.display())));
        }
        for entry in WalkDir::new(path).follow_links(true) {
            if entry.as_ref().is_err_and(is_dangling_link) {
                continue;
            }
            let entry = entry.map_err(|cause| ReadError::new(path, cause))?;
            let is_wanted = extensions.iter().any(|kind| has_extension(entry.path(), kind));
            if is_wanted && entry.file_type().is_file() {
                found.push(entry.path().to_owned());
            }
        }
        if found.is_empty() {
            return Err(Failure::WrongCall(format!("no {kinds} file at {}", path.display())));
        }
        found.sort();
        files.append(&mut found);
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}
