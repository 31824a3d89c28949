//! The bytes of a class or a source by name: from the JDK's image, `ct.sym`, jars and folders.
//! Nothing is listed or decoded until it is asked for.

mod archive;

mod contents;
mod image;
mod jar;
mod jar_writer;
mod jdk;
mod location;
mod manifest;
pub mod opcode;
mod reader;
mod search_path;

pub use contents::{Listing, Stored, list_classes, list_services, read_native_image_files};
pub use jar_writer::write_jar;
pub use jdk::Jdk;
pub use location::{Entry, Location, Stamp};
pub use reader::{Attributes, ClassFile, Damage, Member, Reference};
pub use search_path::{open_class_path, open_path};

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A file that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReadError {
    pub path: PathBuf,
    pub cause: String,
}

impl ReadError {
    pub fn new(path: &Path, cause: impl Display) -> ReadError {
        ReadError { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Display for ReadError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "error reading {}; {}", self.path.display(), self.cause)
    }
}

/// `dir/*` stands for the jars in `dir`, and an empty entry for the working folder.
pub fn expand(entry: &Path) -> Vec<PathBuf> {
    if entry.as_os_str().is_empty() {
        vec![".".into()]
    } else if entry.file_name().is_some_and(|name| name == "*") {
        children(&entry.with_file_name(".")).into_iter().filter(|path| is_jar(path)).collect()
    } else {
        vec![entry.to_owned()]
    }
}

pub fn is_jar(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"))
}

/// By their real paths.
pub fn is_within(file: &Path, folder: &Path) -> bool {
    let real = folder.canonicalize().ok().zip(file.canonicalize().ok());
    real.is_some_and(|(folder, file)| file.starts_with(folder))
}

/// Whether the class file exists and is not older than its source.
pub fn is_up_to_date(class: &Path, source: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    modified(class).is_some_and(|class| Some(class) >= modified(source))
}

/// In order of name; none if the folder cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
