//! One entry of a path. Packages are named by their folders, with slashes.

use super::ReadError;
use super::archive::Archive;
use super::image::Image;
use super::jar::Jar;
use super::manifest::Manifest;
use clinit_grammar::{Name, arena};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

pub enum Location {
    Folder(Folder),
    Jar(Jar),
    /// One module of `ct.sym`, or a JMOD file.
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
    listings: Mutex<FxHashMap<String, &'static Listing>>,
}

/// The files of a folder, each with its place in the system's order.
type Listing = FxHashMap<String, u32>;

/// A file that was found and read.
pub struct Entry {
    /// `library.jar(/a/B.class)` for a file in an archive.
    pub path: PathBuf,
    pub bytes: &'static [u8],
}

/// What decides between a source and its class file.
pub struct Stamp {
    /// Milliseconds since 1970, which is all that javac compares.
    pub modified: u128,
    /// Its place in javac's listing of the folder.
    pub rank: u32,
}

impl Folder {
    fn listing(&self, folder: &str) -> &'static Listing {
        let listings = || self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = listings().get(folder) {
            return listing;
        }
        // A damaged class file can name any path.
        let stays_inside = !folder.starts_with('/') && !folder.contains(['.', '\\']);
        let entries = stays_inside.then(|| std::fs::read_dir(self.root.join(folder)).ok());
        let entries = entries.flatten().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
        let names = files.filter_map(|entry| entry.file_name().into_string().ok()).zip(0..);
        let listing = arena::alloc(names.collect());
        listings().entry(folder.to_owned()).or_insert(listing)
    }

    fn path(&self, folder: &str, file: &str) -> Option<PathBuf> {
        self.listing(folder).contains_key(file).then(|| self.root.join(folder).join(file))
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

    pub fn open_jmod(path: &Path) -> Result<Location, ReadError> {
        Archive::open_jmod(path).map(Location::Archive)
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
                let bytes = image.read(module.as_str(), folder, file).transpose()?;
                let path = format!("{}(/{module}/{})", image.path.display(), joined(folder, file));
                (path.into(), bytes.map(|bytes| &*bytes.leak()).map_err(|cause| cause.to_string()))
            }
        };
        Some(match bytes {
            Ok(bytes) => Ok(Entry { path, bytes }),
            Err(cause) => Err(ReadError { path, cause }),
        })
    }

    pub fn has(&self, folder: &str, file: &str) -> bool {
        self.rank(folder, file).is_some()
    }

    /// Whether `read` would give anything, be it an error.
    pub fn may_have(&self, folder: &str, file: &str) -> bool {
        if let Location::Image { image, module } = self {
            return !image.lacks(module.as_str(), folder, file);
        }
        self.has(folder, file) || matches!(self.archive(folder, Some(file)), Some(Err(_)))
    }

    /// `None` if a folder's files can only be asked for one by one. That goes for the root of a
    /// jar too, which would have to be opened for this.
    pub fn files(&self, folder: &str) -> Option<Vec<&str>> {
        match self {
            Location::Folder(root) => {
                Some(root.listing(folder).keys().map(String::as_str).collect())
            }
            Location::Image { .. } => None,
            Location::Jar(_) if folder.is_empty() => None,
            _ => match self.archive(folder, None) {
                Some(archive) => Some(archive.ok()?.files(folder).collect()),
                None => Some(Vec::new()),
            },
        }
    }

    /// As javac lists them. Unlike `files`, this goes to any length to tell.
    pub fn ordered_files(&self, folder: &str) -> Vec<String> {
        let mut files = match self {
            Location::Image { image, module } => {
                return image.files(module.as_str(), folder).unwrap_or_default();
            }
            Location::Jar(jar) => {
                jar.archive().into_iter().flat_map(|it| it.files(folder)).collect()
            }
            _ => self.files(folder).unwrap_or_default(),
        };
        files.sort_by_key(|file| self.rank(folder, file));
        files.into_iter().map(str::to_owned).collect()
    }

    fn rank(&self, folder: &str, file: &str) -> Option<u32> {
        match self {
            Location::Folder(root) => root.listing(folder).get(file).copied(),
            Location::Image { image, module } => {
                image.has(module.as_str(), folder, file).then_some(0)
            }
            // javac lists an archive from its last entry to its first.
            _ => Some(u32::MAX - self.archive(folder, Some(file))?.ok()?.index(folder, file)?),
        }
    }

    /// `None` if the file is not there. One whose time cannot be read counts as the oldest.
    pub fn stamp(&self, folder: &str, file: &str) -> Option<Stamp> {
        let rank = self.rank(folder, file)?;
        let time = match self {
            Location::Folder(root) => {
                root.path(folder, file)?.metadata().and_then(|metadata| metadata.modified()).ok()
            }
            Location::Image { image, .. } => image.modified(),
            _ => self.archive(folder, Some(file))?.ok()?.modified(folder, file),
        };
        let since_1970 = time.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(Stamp { modified: since_1970.unwrap_or_default().as_millis(), rank })
    }

    /// The image cannot tell; its module descriptors list their packages.
    pub fn has_package(&self, folder: &str) -> bool {
        match self {
            Location::Folder(root) => {
                root.listing(folder).keys().any(|file| is_class_or_source(file))
            }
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

    /// The classes that it registers for a service.
    pub fn providers(&self, service: &str) -> Vec<String> {
        let entry = self.read("META-INF/services", service).and_then(Result::ok);
        let text = String::from_utf8_lossy(entry.map_or(&[], |entry| entry.bytes));
        let names = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        let Location::Jar(jar) = self else { return None };
        Some(&jar.manifest)
    }
}
