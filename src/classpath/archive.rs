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
const LARGEST_ENTRY: usize = 256 << 20;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Slot {
    wayfinder: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

pub struct Archive {
    pub path: PathBuf,
    zip: &'static ZipArchive<FileReader>,
    /// By folder, then by file name.
    folders: FxHashMap<Box<str>, FxHashMap<Box<str>, Slot>>,
    manifest: String,
}

fn open_zip(path: &Path) -> Outcome<&'static ZipArchive<FileReader>> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    Ok(arena::alloc(ZipArchive::from_file(std::fs::File::open(path)?, &mut buffer)?))
}

fn for_each_file(zip: &ZipArchive<FileReader>, mut visit: impl FnMut(&str, Slot)) -> Outcome<()> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let mut entries = zip.entries(&mut buffer);
    while let Some(entry) = entries.next_entry()? {
        if let (Ok(name), false) = (str::from_utf8(entry.file_path().as_ref()), entry.is_dir()) {
            visit(name, Slot { wayfinder: entry.wayfinder(), method: entry.compression_method() });
        }
    }
    Ok(())
}

impl Archive {
    fn empty(path: &Path, zip: &'static ZipArchive<FileReader>) -> Archive {
        Archive { path: path.into(), zip, folders: FxHashMap::default(), manifest: String::new() }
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
            if let Some(slot) = jar.slot("META-INF", "MANIFEST.MF") {
                let text = String::from_utf8_lossy(&jar.inflate(slot)?).replace("\r\n", "\n");
                jar.manifest = text.replace("\n ", "");
            }
            if jar.manifest_attribute("Multi-Release") == Some("true") {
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

    pub fn read(&self, folder: &str, file: &str) -> Option<Result<Vec<u8>, String>> {
        Some(self.inflate(self.slot(folder, file)?).map_err(|cause| cause.to_string()))
    }

    fn inflate(&self, slot: Slot) -> Outcome<Vec<u8>> {
        let entry = self.zip.get_entry(slot.wayfinder)?;
        let mut stored = Vec::new();
        entry.reader().take(LARGEST_ENTRY as u64).read_to_end(&mut stored)?;
        let plain = match slot.method {
            CompressionMethod::STORE => stored,
            CompressionMethod::DEFLATE => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(&stored, LARGEST_ENTRY)
                    .map_err(|cause| cause.to_string())?
            }
            other => return Err(format!("unsupported compression method {other:?}").into()),
        };
        std::io::copy(&mut entry.verifying_reader(plain.as_slice()), &mut std::io::sink())?;
        Ok(plain)
    }

    /// Each folder and name outside `META-INF`.
    pub fn sorted_files(&self) -> Vec<(&str, &str)> {
        let folders = self.folders.keys().filter(|folder| !folder.starts_with("META-INF"));
        let files = folders.flat_map(|folder| self.files(folder).map(|file| (&**folder, file)));
        let mut files: Vec<_> = files.collect();
        files.sort_unstable();
        files
    }

    pub fn files(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.folders.get(folder).into_iter().flat_map(|files| files.keys().map(|file| &**file))
    }

    /// From the manifest's main section.
    pub fn manifest_attribute(&self, key: &str) -> Option<&str> {
        let lines = self.manifest.lines().take_while(|line| !line.is_empty());
        let mut pairs = lines.filter_map(|line| line.split_once(':'));
        pairs.find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1.trim())
    }
}

fn versioned_name(name: &str) -> Option<(u8, &str)> {
    let (version, name) = name.strip_prefix("META-INF/versions/")?.split_once('/')?;
    Some((version.parse().ok()?, name))
}
