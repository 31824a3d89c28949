//! Jars, JMOD files, and the zip file `ct.sym` that describes earlier releases of the JDK.

use super::ReadError;
use super::manifest::Manifest;
use chrono::TimeZone;
use clinit_grammar::{Name, arena};
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder, time};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// An entry that inflates to more than this is taken to be damaged.
pub(super) const LARGEST_ENTRY: u64 = 256 << 20;
/// Holds the fixed part of a directory's entry, whatever size a damaged file claims.
const SMALLEST_BUFFER: u64 = 64;
/// The name and the extra fields of an entry each have a length of 16 bits.
const LARGEST_HEADER: usize = 2 << 16;

pub(super) type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    wayfinder: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
    /// Its place in the directory.
    index: u32,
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
    let mut index = 0;
    while let Some(entry) = entries.next_entry()? {
        if !entry.is_dir() {
            let slot = Slot {
                wayfinder: entry.wayfinder(),
                method: entry.compression_method(),
                checksum: entry.crc32(),
                index,
            };
            index += 1;
            let path = entry.file_path();
            let name: &[u8] = path.as_ref();
            visit(name.strip_prefix(b"/").unwrap_or(name), slot);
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

    /// In a multi-release jar, the files for `release`, if one is given, replace the plain ones.
    pub fn open_jar(path: &Path, release: Option<u8>) -> Result<Archive, ReadError> {
        let open = || -> Outcome<Archive> {
            let mut jar = Archive::empty(path, open_zip(path)?);
            let mut versioned: Vec<(u8, String, Slot)> = Vec::new();
            for_each_file(jar.zip, |name, slot| match versioned_name(name) {
                Some((version, name)) => versioned.push((version, name.to_owned(), slot)),
                None => jar.insert(name, slot),
            })?;
            if let Some(release) = release
                && !versioned.is_empty()
                && read_manifest(jar.zip, jar.slot("META-INF", "MANIFEST.MF"))?.is_multi_release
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

    /// The classes of a JMOD file, which is a zip file after a header of four bytes.
    pub fn open_jmod(path: &Path) -> Result<Archive, ReadError> {
        let open = || -> Outcome<Archive> {
            let mut jmod = Archive::empty(path, open_zip(path)?);
            for_each_file(jmod.zip, |name, slot| {
                name.strip_prefix("classes/").into_iter().for_each(|name| jmod.insert(name, slot));
            })?;
            Ok(jmod)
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

    /// The file's place in the archive's directory.
    pub fn index(&self, folder: &str, file: &str) -> Option<u32> {
        self.slot(folder, file).map(|slot| slot.index)
    }

    pub fn modified(&self, folder: &str, file: &str) -> Option<SystemTime> {
        let entry = self.zip.get_entry(self.slot(folder, file)?.wayfinder).ok()?;
        let time = entry.local_header(&mut vec![0; LARGEST_HEADER]).ok()?.last_modified();
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(u32::from);
        let date = chrono::NaiveDate::from_ymd_opt(time.year().into(), month, day)?;
        let written = date.and_hms_nano_opt(hour, minute, second, time.nanosecond())?;
        // Without an extra field, an entry has only the time of day, in no particular zone.
        match time.timezone() {
            time::TimeZone::Utc => Some(written.and_utc().into()),
            time::TimeZone::Local => {
                chrono::Local.from_local_datetime(&written).earliest().map(SystemTime::from)
            }
        }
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

    pub fn files<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.folders.get(folder).into_iter().flat_map(|files| files.keys().map(|file| &**file))
    }
}

pub(super) fn read_manifest(zip: &ZipArchive<FileReader>, slot: Option<Slot>) -> Outcome<Manifest> {
    let Some(slot) = slot else { return Ok(Manifest::default()) };
    Ok(Manifest::parse(&inflate(zip, slot)?)?)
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
