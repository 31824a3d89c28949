//! Jars, and the zip file `ct.sym` that describes earlier releases of the JDK.

use super::ReadError;
use clinit_grammar::{Name, arena};
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};

/// An entry that inflates to more than this is taken to be damaged.
const LARGEST_ENTRY: u64 = 256 << 20;
/// Holds the fixed part of a directory's entry, whatever size a damaged file claims.
const SMALLEST_BUFFER: u64 = 64;

pub(super) type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    wayfinder: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
}

pub struct Archive {
    pub path: PathBuf,
    zip: &'static ZipArchive<FileReader>,
    /// By folder, then by file name.
    folders: FxHashMap<Box<str>, FxHashMap<Box<str>, Slot>>,
}

fn open_zip(path: &Path) -> Outcome<&'static ZipArchive<FileReader>> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    Ok(arena::alloc(ZipArchive::from_file(std::fs::File::open(path)?, &mut buffer)?))
}

pub(super) fn for_each_entry(
    zip: &ZipArchive<FileReader>,
    mut visit: impl FnMut(&[u8], Slot),
) -> Outcome<()> {
    let directory_size = zip.end_offset().saturating_sub(zip.directory_offset());
    let buffer_size = directory_size.clamp(SMALLEST_BUFFER, rawzip::RECOMMENDED_BUFFER_SIZE as u64);
    let mut buffer = vec![0; buffer_size as usize];
    let mut entries = zip.entries(&mut buffer);
    while let Some(entry) = entries.next_entry()? {
        if !entry.is_dir() {
            let slot = Slot {
                wayfinder: entry.wayfinder(),
                method: entry.compression_method(),
                checksum: entry.crc32(),
            };
            visit(entry.file_path().as_ref(), slot);
        }
    }
    Ok(())
}

fn for_each_file(zip: &ZipArchive<FileReader>, mut visit: impl FnMut(&str, Slot)) -> Outcome<()> {
    for_each_entry(zip, |name, slot| {
        str::from_utf8(name).into_iter().for_each(|name| visit(name, slot))
    })
}

impl Archive {
    fn empty(path: &Path, zip: &'static ZipArchive<FileReader>) -> Archive {
        Archive { path: path.into(), zip, folders: FxHashMap::default() }
    }

    /// In a multi-release jar, the files for `release` replace the plain ones.
    pub fn open_jar(path: &Path, release: u8) -> Result<Archive, ReadError> {
        let open = || -> Outcome<Archive> {
            let mut jar = Archive::empty(path, open_zip(path)?);
            let mut versioned: Vec<(u8, String, Slot)> = Vec::new();
            for_each_file(jar.zip, |name, slot| match versioned_name(name) {
                Some((version, name)) => versioned.push((version, name.to_owned(), slot)),
                None => jar.insert(name, slot),
            })?;
            if !versioned.is_empty()
                && Manifest::read(jar.zip, jar.slot("META-INF", "MANIFEST.MF"))?
                    .attribute("Multi-Release")
                    .is_some_and(|value| value == "true")
            {
                versioned.sort_by_key(|entry| entry.0);
                for (_, name, slot) in versioned.iter().filter(|entry| entry.0 <= release) {
                    jar.insert(name, *slot);
                }
            }
            Ok(jar)
        };
        open().map_err(|cause| ReadError::new(path, cause))
    }

    /// Each module of one release. `ct.sym` names its files `<releases>/<module>/<class>.sig`, with
    /// a digit in base 36 for each release.
    pub fn open_release(
        path: &Path,
        release: u8,
    ) -> Result<impl Iterator<Item = (Name, Archive)> + use<>, ReadError> {
        let digit = char::from_digit(release.into(), 36).unwrap_or_default().to_ascii_uppercase();
        let mut modules = BTreeMap::new();
        let listed = open_zip(path).and_then(|zip| {
            for_each_file(zip, |name, slot| {
                if let Some((releases, rest)) = name.split_once('/')
                    && releases.contains(digit)
                    && let Some((module, file)) = rest.split_once('/')
                    && let Some(class) = file.strip_suffix(".sig")
                {
                    let module = modules.entry(Name::new(module).as_str());
                    let module = module.or_insert_with(|| Archive::empty(path, zip));
                    module.insert(&format!("{class}.class"), slot);
                }
            })
        });
        listed.map_err(|cause| ReadError::new(path, cause))?;
        Ok(modules.into_iter().map(|(name, archive)| (Name::new(name), archive)))
    }

    fn insert(&mut self, name: &str, slot: Slot) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        match self.folders.get_mut(folder) {
            Some(files) => files.insert(file.into(), slot),
            None => self.folders.entry(folder.into()).or_default().insert(file.into(), slot),
        };
    }

    fn slot(&self, folder: &str, file: &str) -> Option<Slot> {
        self.folders.get(folder)?.get(file).copied()
    }

    pub fn has(&self, folder: &str, file: &str) -> bool {
        self.slot(folder, file).is_some()
    }

    pub fn read(&self, folder: &str, file: &str) -> Option<Result<Vec<u8>, String>> {
        Some(inflate(self.zip, self.slot(folder, file)?).map_err(|cause| cause.to_string()))
    }

    /// Each folder and name outside `META-INF`.
    pub fn sorted_files(&self) -> Vec<(&str, &str)> {
        let mut files = self.all_files();
        files.retain(|(folder, _)| !folder.starts_with("META-INF"));
        files
    }

    pub fn declared_size(&self, folder: &str, file: &str) -> u64 {
        self.slot(folder, file).map_or(0, |slot| slot.wayfinder.uncompressed_size_hint())
    }

    /// Each folder and name, in order.
    pub fn all_files(&self) -> Vec<(&str, &str)> {
        let folders = self.folders.keys();
        let files = folders.flat_map(|folder| self.files(folder).map(|file| (&**folder, file)));
        let mut files: Vec<_> = files.collect();
        files.sort_unstable();
        files
    }

    pub fn files(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.folders.get(folder).into_iter().flat_map(|files| files.keys().map(|file| &**file))
    }
}

/// The bytes of a jar's manifest. They are long in a bundle, and most lines are never asked for.
pub struct Manifest(Vec<u8>);

impl Manifest {
    pub(super) fn read(zip: &ZipArchive<FileReader>, slot: Option<Slot>) -> Outcome<Manifest> {
        Ok(Manifest(slot.map(|slot| inflate(zip, slot)).transpose()?.unwrap_or_default()))
    }

    /// From the main section, with its continued lines joined.
    pub fn attribute(&self, key: &str) -> Option<String> {
        let mut lines = self.lines().take_while(|line| !line.is_empty());
        let first = lines.find_map(|line| {
            let (name, rest) = line.split_at_checked(key.len())?;
            rest.strip_prefix(b":").filter(|_| name.eq_ignore_ascii_case(key.as_bytes()))
        })?;
        let mut value = first.to_vec();
        value.extend(lines.map_while(|line| line.strip_prefix(b" ")).flatten());
        Some(String::from_utf8_lossy(value.trim_ascii()).into_owned())
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        memchr::memchr_iter(b'\n', &self.0).chain([self.0.len()]).map(move |end| {
            let line = &self.0[std::mem::replace(&mut start, end + 1)..end];
            line.strip_suffix(b"\r").unwrap_or(line)
        })
    }
}

pub(super) fn versioned_name(name: &str) -> Option<(u8, &str)> {
    let (version, name) = name.strip_prefix("META-INF/versions/")?.split_once('/')?;
    Some((version.parse().ok()?, name))
}

fn inflate(zip: &ZipArchive<FileReader>, slot: Slot) -> Outcome<Vec<u8>> {
    let stored_size = slot.wayfinder.compressed_size_hint();
    let plain_size = slot.wayfinder.uncompressed_size_hint();
    if stored_size.max(plain_size) > LARGEST_ENTRY {
        return Err(format!("the entry is larger than {} MiB", LARGEST_ENTRY >> 20).into());
    }
    let mut stored = vec![0; stored_size as usize];
    zip.get_entry(slot.wayfinder)?.reader().read_exact(&mut stored)?;
    let plain = match slot.method {
        CompressionMethod::STORE => stored,
        CompressionMethod::DEFLATE => {
            let mut plain = vec![0; plain_size as usize];
            let length =
                libdeflater::Decompressor::new().deflate_decompress(&stored, &mut plain)?;
            plain.truncate(length);
            plain
        }
        other => return Err(format!("unsupported compression method {other:?}").into()),
    };
    if libdeflater::crc32(&plain) != slot.checksum {
        return Err("the entry's checksum is wrong".into());
    }
    Ok(plain)
}
