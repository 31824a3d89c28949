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

use jar::Jar;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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
        if let Some(Opened { location, links }) = opened.remove(path.as_os_str()).flatten() {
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

/// Resolving a path takes a system call for each of its parts, and many manifests name the same.
#[derive(Default)]
struct RealPaths(Mutex<FxHashMap<OsString, Option<PathBuf>>>);

impl RealPaths {
    fn of(&self, path: PathBuf) -> Option<PathBuf> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(real) = known().get(path.as_os_str()) {
            return real.clone();
        }
        let real = path.canonicalize().ok();
        known().insert(path.into(), real.clone());
        real
    }
}

/// On all threads, as a long class path can cost more than a small compilation.
fn open_with_links(mut paths: Vec<PathBuf>, release: u8) -> FxHashMap<OsString, Option<Opened>> {
    let real_paths = RealPaths::default();
    let mut opened = FxHashMap::default();
    while !paths.is_empty() {
        paths.retain(|path| {
            !opened.contains_key(path.as_os_str()) && opened.insert(path.into(), None).is_none()
        });
        let open = |path: &PathBuf| open_entry(path, release, &real_paths);
        let wave: Vec<_> = paths.par_iter().with_max_len(4).map(open).collect();
        let links = wave.iter().flatten().flat_map(|it| it.links.clone()).collect();
        let done = std::mem::replace(&mut paths, links);
        opened.extend(done.into_iter().map(OsString::from).zip(wave));
    }
    opened
}

fn open_entry(path: &Path, release: u8, real_paths: &RealPaths) -> Option<Opened> {
    if !path.metadata().ok()?.is_file() {
        return Some(Opened { location: Ok(Location::folder(path)), links: Vec::new() });
    }
    let jar = Jar::open(path, release);
    // Build tools also list files such as a `.pom`, which javac passes over.
    let is_archive = is_jar(path) || path.extension().is_some_and(|it| it == "zip");
    if jar.is_err() && !is_archive {
        return None;
    }
    let urls = jar.iter().find_map(|jar| jar.manifest.attribute("Class-Path")).unwrap_or_default();
    let links = urls.split_whitespace().map(|url| path.with_file_name(url_path(url)));
    let links = links.filter_map(|link| real_paths.of(link)).collect();
    Some(Opened { location: jar.map(Location::Jar), links })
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
