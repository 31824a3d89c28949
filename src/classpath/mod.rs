//! The bytes of a class or a source by name: from the JDK's image, `ct.sym`, jars and folders.
//! Nothing is listed or decoded until it is asked for.

mod archive;
mod class_file;
mod contents;
mod jar;
mod jdk;
mod location;

pub use class_file::{Attributes, ClassFile, Damage, Member};
pub use contents::{read_classes, read_native_image_files};
pub use jdk::Jdk;
pub use location::{Entry, Location};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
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

/// Opens the entries of a class path, with the jars that manifests add. `dir/*` stands for the
/// jars in `dir`. Like javac, it passes over entries that do not exist.
pub fn open_path(entries: &[PathBuf], release: u8) -> Result<Vec<Location>, ReadError> {
    let mut pending: Vec<PathBuf> = entries.iter().flat_map(|entry| expand(entry)).collect();
    let mut opened = open_with_links(pending.clone(), release);
    pending.reverse();
    let mut locations = Vec::new();
    while let Some(path) = pending.pop() {
        if let Some(Opened { location, links }) = opened.remove(&path).flatten() {
            pending.extend(links.into_iter().rev());
            locations.push(location?);
        }
    }
    Ok(locations)
}

struct Opened {
    location: Result<Location, ReadError>,
    /// What its manifest adds, spelled without links or dots so that a cycle ends.
    links: Vec<PathBuf>,
}

/// On all threads, as a long class path can cost more than a small compilation.
fn open_with_links(mut paths: Vec<PathBuf>, release: u8) -> FxHashMap<PathBuf, Option<Opened>> {
    let open = |path: &Path| {
        let location = path.exists().then(|| Location::open(path, release))?;
        // Build tools also list files such as a `.pom`, which javac passes over.
        let is_archive = is_jar(path) || path.extension().is_some_and(|it| it == "zip");
        if location.is_err() && !is_archive {
            return None;
        }
        let urls =
            location.iter().find_map(|it| it.manifest_attribute("Class-Path")).unwrap_or_default();
        let links = urls.split_whitespace().map(|url| path.with_file_name(url_path(url)));
        let links = links.filter_map(|link| link.canonicalize().ok()).collect();
        Some(Opened { location, links })
    };
    let mut opened = FxHashMap::default();
    while !paths.is_empty() {
        paths.retain(|path| {
            !opened.contains_key(path) && opened.insert(path.clone(), None).is_none()
        });
        let wave: Vec<_> = paths.par_iter().map(|path| open(path)).collect();
        let links = wave.iter().flatten().flat_map(|it| it.links.clone()).collect();
        opened.extend(std::mem::replace(&mut paths, links).into_iter().zip(wave));
    }
    opened
}

fn url_path(url: &str) -> String {
    let path = url.strip_prefix("file:").unwrap_or(url);
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
}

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

/// In order of name; none if the folder cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
