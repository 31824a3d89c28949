//! One entry of a path. Packages are named by their folders, with slashes.

use super::ReadError;
use super::archive::Archive;
use super::jar::Jar;
use clinit_grammar::{Name, arena};
use ristretto_jimage::Image;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

pub enum Location {
    Folder(Folder),
    Jar(Jar),
    /// One module of `ct.sym`.
    Archive(Archive),
    /// One module of the JDK's `lib/modules`.
    Image {
        image: &'static Image,
        module: Name,
    },
}

pub struct Folder {
    root: PathBuf,
    /// A listing answers the many misses without a system call, and in the exact case.
    listings: Mutex<FxHashMap<String, &'static FxHashSet<String>>>,
}

/// A file that was found and read.
pub struct Entry {
    /// `library.jar(/a/B.class)` for a file in an archive.
    pub path: PathBuf,
    pub bytes: &'static [u8],
}

impl Folder {
    fn listing(&self, folder: &str) -> &'static FxHashSet<String> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = listings.get(folder) {
            return listing;
        }
        // A damaged class file can name any path.
        let stays_inside = !folder.starts_with('/') && !folder.contains(['.', '\\']);
        let entries = stays_inside.then(|| std::fs::read_dir(self.root.join(folder)).ok());
        let names = entries.flatten().into_iter().flatten().flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        listings.entry(folder.to_owned()).or_insert(arena::alloc(names.collect()))
    }

    fn path(&self, folder: &str, file: &str) -> Option<PathBuf> {
        self.listing(folder).contains(file).then(|| self.root.join(folder).join(file))
    }
}

fn is_class_or_source(file: &str) -> bool {
    file.ends_with(".class") || file.ends_with(".java")
}

fn joined(folder: &str, file: &str) -> String {
    if folder.is_empty() { file.to_owned() } else { format!("{folder}/{file}") }
}

impl Location {
    pub fn open(path: &Path, release: u8) -> Result<Location, ReadError> {
        if path.is_file() {
            return Jar::open(path, release).map(Location::Jar);
        }
        Ok(Location::folder(path))
    }

    pub(super) fn folder(root: &Path) -> Location {
        Location::Folder(Folder { root: root.to_owned(), listings: Mutex::default() })
    }

    /// The archive in which to look for the file, or without one for the folder.
    fn archive(&self, folder: &str, file: Option<&str>) -> Option<Result<&Archive, &ReadError>> {
        match self {
            Location::Jar(jar) => jar.may_have(folder, file).then(|| jar.archive()),
            Location::Archive(archive) => Some(Ok(archive)),
            _ => None,
        }
    }

    pub fn read(&self, folder: &str, file: &str) -> Option<Result<Entry, ReadError>> {
        let (path, bytes) = match self {
            Location::Folder(root) => {
                let path = root.path(folder, file)?;
                let bytes = std::fs::read(&path).map(|bytes| &*bytes.leak());
                (path, bytes.map_err(|cause| cause.to_string()))
            }
            Location::Jar(_) | Location::Archive(_) => {
                let archive = match self.archive(folder, Some(file))? {
                    Ok(archive) => archive,
                    Err(error) => return Some(Err(error.clone())),
                };
                let bytes = archive.read(folder, file)?.map(|bytes| &*bytes.leak());
                (format!("{}(/{})", archive.path.display(), joined(folder, file)).into(), bytes)
            }
            Location::Image { image, module } => {
                let name = format!("/{module}/{}", joined(folder, file));
                let resource = arena::alloc(image.get_resource(&name).ok()?);
                (format!("/modules{name}").into(), Ok(resource.data()))
            }
        };
        Some(match bytes {
            Ok(bytes) => Ok(Entry { path, bytes }),
            Err(cause) => Err(ReadError { path, cause }),
        })
    }

    /// When a file was last changed; `None` if it is not there.
    pub fn modified(&self, folder: &str, file: &str) -> Option<SystemTime> {
        let path = match self {
            Location::Folder(root) => root.path(folder, file)?,
            _ => {
                let archive = self.archive(folder, Some(file))?.ok()?;
                archive.has(folder, file).then(|| archive.path.clone())?
            }
        };
        path.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    /// The image cannot tell; its module descriptors list their packages.
    pub fn has_package(&self, folder: &str) -> bool {
        match self {
            Location::Folder(root) => root.listing(folder).iter().any(|f| is_class_or_source(f)),
            _ => self
                .archive(folder, None)
                .and_then(Result::ok)
                .is_some_and(|archive| archive.files(folder).any(is_class_or_source)),
        }
    }

    /// The folder of each class in an archive.
    pub fn archived_packages(&self) -> Vec<&str> {
        let Some(Ok(archive)) = self.archive("", None) else { return Vec::new() };
        let classes = archive.sorted_files().into_iter().filter(|file| file.1.ends_with(".class"));
        classes.map(|(folder, _)| folder).filter(|folder| !folder.is_empty()).collect()
    }

    pub fn manifest_attribute(&self, key: &str) -> Option<String> {
        let Location::Jar(jar) = self else { return None };
        jar.manifest.attribute(key)
    }
}
