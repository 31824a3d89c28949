//! Opens the entries of a class path, a source path or a patch.

use super::jar::Jar;
use super::{Location, ReadError, expand, is_jar};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Like javac, it passes over entries that do not exist.
pub fn open_path(entries: &[PathBuf], release: u8) -> Result<Vec<Location>, ReadError> {
    let entries = entries.iter().flat_map(|entry| expand(entry));
    entries.filter_map(|entry| open_entry(&entry, release)).collect()
}

/// Like `open_path`, with the files that manifests add, each after the jar that names it.
pub fn open_class_path(entries: &[PathBuf], release: u8) -> Result<Vec<Location>, ReadError> {
    let given = entries.iter().flat_map(|entry| expand(entry));
    let mut pending: Vec<Link> =
        given.map(|path| Link { key: path.clone().into(), path }).collect();
    let mut opened = open_with_links(pending.clone(), release);
    pending.reverse();
    let mut locations = Vec::new();
    while let Some(link) = pending.pop() {
        if let Some(outcome) = opened.remove(&link.key).flatten() {
            let Opened { location, links } = outcome?;
            pending.extend(links.into_iter().rev());
            locations.push(location);
        }
    }
    Ok(locations)
}

#[derive(Clone)]
struct Link {
    path: PathBuf,
    /// For one in a manifest, its real path, so that a cycle ends.
    key: OsString,
}

struct Opened {
    location: Location,
    links: Vec<Link>,
}

/// Resolving a path takes a system call for each of its parts, and many manifests name the same.
#[derive(Default)]
struct RealPaths(Mutex<FxHashMap<OsString, Option<OsString>>>);

impl RealPaths {
    fn of(&self, path: &Path) -> Option<OsString> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(real) = known().get(path.as_os_str()) {
            return real.clone();
        }
        let real = path.canonicalize().ok().map(OsString::from);
        known().insert(path.into(), real.clone());
        real
    }
}

/// On all threads, as a long class path can cost more than a small compilation.
fn open_with_links(
    mut links: Vec<Link>,
    release: u8,
) -> FxHashMap<OsString, Option<Result<Opened, ReadError>>> {
    let real_paths = RealPaths::default();
    let open = |link: &Link| {
        let location = open_entry(&link.path, release)?;
        Some(location.and_then(|location| with_links(location, &link.path, &real_paths)))
    };
    let mut opened = FxHashMap::default();
    while !links.is_empty() {
        links.retain(|link| {
            !opened.contains_key(&link.key) && opened.insert(link.key.clone(), None).is_none()
        });
        let wave: Vec<_> = links.par_iter().with_max_len(4).map(open).collect();
        let next = wave.iter().flatten().flatten().flat_map(|jar| jar.links.clone()).collect();
        let done = std::mem::replace(&mut links, next);
        opened.extend(done.into_iter().map(|link| link.key).zip(wave));
    }
    opened
}

fn with_links(location: Location, path: &Path, real: &RealPaths) -> Result<Opened, ReadError> {
    let named = location.manifest().map(|manifest| manifest.class_path(path)).transpose();
    let named = named.map_err(|cause| ReadError::new(path, cause))?.into_iter().flatten();
    let links = named.filter_map(|path| Some(Link { key: real.of(&path)?, path })).collect();
    Ok(Opened { location, links })
}

fn open_entry(path: &Path, release: u8) -> Option<Result<Location, ReadError>> {
    if !path.metadata().ok()?.is_file() {
        return Some(Ok(Location::folder(path)));
    }
    let jar = Jar::open(path, release);
    // Build tools also list files such as a `.pom`, which javac passes over.
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    (jar.is_ok() || is_jar(path) || is_zip).then(|| jar.map(Location::Jar))
}
