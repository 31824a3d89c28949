//! A jar on a path. Most are never read from, so opening one keeps only a digest of its names.

use super::ReadError;
use super::archive::{self, Archive};
use super::manifest::Manifest;
use rawzip::ZipArchive;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Enough to find the end of a zip file's directory in one read, unless it has a long comment.
const TAIL_SIZE: usize = 1024;
const SERVICES: &str = "META-INF/services";

pub struct Jar {
    path: PathBuf,
    /// `None` if it cannot be a multi-release jar.
    release: Option<u8>,
    /// Sorted hashes of each folder, and of each file that is outside all folders or names services.
    digest: Vec<u64>,
    pub manifest: Manifest,
    archive: OnceLock<Result<Archive, ReadError>>,
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Jar {
    /// The file is closed again, since a class path can have more jars than a process may open.
    pub fn open(path: &Path, release: u8) -> Result<Jar, ReadError> {
        let scan = || -> archive::Outcome<Jar> {
            let zip = ZipArchive::from_file(std::fs::File::open(path)?, &mut [0; TAIL_SIZE])?;
            let (mut digest, mut manifest) = (Vec::new(), None);
            archive::for_each_entry(&zip, |name, slot| {
                if name.eq_ignore_ascii_case(b"META-INF/MANIFEST.MF") {
                    manifest = Some(slot);
                } else if name.starts_with(b"META-INF/") {
                    if let Some([b'/', service @ ..]) = name.strip_prefix(SERVICES.as_bytes()) {
                        digest.push(hash(service));
                    }
                    let versioned = str::from_utf8(name).ok().and_then(archive::versioned_name);
                    versioned.into_iter().for_each(|(_, name)| add(&mut digest, name.as_bytes()));
                }
                add(&mut digest, name);
            })?;
            digest.sort_unstable();
            let manifest = archive::read_manifest(&zip, manifest)?;
            let release =
                path.extension().filter(|&extension| extension == "jar").and(Some(release));
            Ok(Jar { path: path.to_owned(), release, digest, manifest, archive: OnceLock::new() })
        };
        scan().map_err(|cause| ReadError::new(path, cause))
    }

    pub fn archive(&self) -> Result<&Archive, &ReadError> {
        self.archive.get_or_init(|| Archive::open_jar(&self.path, self.release)).as_ref()
    }

    /// False if the jar surely lacks the file. Without a file, it asks for any in the folder.
    pub fn may_have(&self, folder: &str, file: Option<&str>) -> bool {
        let key = if matches!(folder, "" | SERVICES) { file } else { Some(folder) };
        key.is_none_or(|key| self.digest.binary_search(&hash(key.as_bytes())).is_ok())
    }
}

fn add(digest: &mut Vec<u64>, name: &[u8]) {
    let key = hash(memchr::memrchr(b'/', name).map_or(name, |slash| &name[..slash]));
    if digest.last() != Some(&key) {
        digest.push(key);
    }
}
