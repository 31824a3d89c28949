//! Reads every file of one kind in a jar, with those of the jars inside it.

use super::archive::Archive;
use super::{Entry, ReadError, is_jar};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What the classes and inner jars of one archive may unpack to.
const MOST_UNPACKED_MIB: u64 = 1024;
/// A Spring Boot jar or a war has one level of jars in it.
const DEEPEST_NESTING: u32 = 2;

type Entries = Vec<Result<Entry, ReadError>>;

struct Unpacker {
    release: u8,
    /// By folder and name.
    is_wanted: fn(&str, &str) -> bool,
    unpacked: u64,
    entries: Entries,
}

fn read_file(path: &Path) -> Result<Entry, ReadError> {
    let bytes = std::fs::read(path).map_err(|cause| ReadError::new(path, cause))?;
    Ok(Entry { path: path.into(), bytes: bytes.leak() })
}

fn read_archive(path: &Path, release: u8, is_wanted: fn(&str, &str) -> bool) -> Entries {
    let mut unpacker = Unpacker { release, is_wanted, unpacked: 0, entries: Vec::new() };
    match unpacker.unpack(path, path, 0) {
        Ok(()) => unpacker.entries,
        Err(excess) => vec![Err(ReadError::new(path, excess))],
    }
}

/// A class file by itself, or the classes of an archive.
pub fn read_classes(path: &Path, release: u8) -> Entries {
    if path.extension().is_some_and(|extension| extension == "class") {
        return vec![read_file(path)];
    }
    read_archive(path, release, |folder, name| {
        name.ends_with(".class") && !folder.starts_with("META-INF")
    })
}

/// Each `native-image.properties` in a folder, or in an archive with one of these extensions.
pub fn read_native_image_files(root: &Path, archives: &[&str]) -> Entries {
    let is_wanted = |folder: &str, name: &str| {
        name == "native-image.properties" && folder.contains("META-INF/native-image")
    };
    let files = WalkDir::new(root).follow_links(true).into_iter().flatten();
    let mut files: Vec<PathBuf> = files.map(|file| file.path().to_owned()).collect();
    files.sort();
    let read = |path: PathBuf| {
        let text = path.to_string_lossy().replace('\\', "/");
        let (folder, name) = text.rsplit_once('/').unwrap_or(("", &text));
        match name.rsplit_once('.') {
            _ if is_wanted(folder, name) => vec![read_file(&path)],
            Some((_, kind)) if archives.contains(&kind) && path.is_file() => {
                read_archive(&path, 0, is_wanted)
            }
            _ => Vec::new(),
        }
    };
    files.into_iter().flat_map(read).collect()
}

impl Unpacker {
    /// `shown` is the archive's name for messages. Damage is listed among the entries; only a
    /// limit fails the whole.
    fn unpack(&mut self, file: &Path, shown: &Path, depth: u32) -> Result<(), String> {
        let archive = match Archive::open_jar(file, Some(self.release)) {
            Ok(archive) => archive,
            Err(error) => {
                self.entries.push(Err(ReadError::new(shown, error.cause)));
                return Ok(());
            }
        };
        let mut files = archive.all_files();
        files.retain(|&(folder, name)| (self.is_wanted)(folder, name) || is_jar(Path::new(name)));
        // An entry that inflates to more than it declares is damaged.
        let sizes = files.iter().map(|(folder, name)| archive.declared_size(folder, name));
        self.unpacked = sizes.fold(self.unpacked, u64::saturating_add);
        if self.unpacked > MOST_UNPACKED_MIB << 20 {
            return Err(format!("it unpacks to more than {MOST_UNPACKED_MIB} MiB"));
        }
        for (folder, name) in files {
            let inner = Path::new(folder).join(name);
            let path = PathBuf::from(format!("{}(/{})", shown.display(), inner.display()));
            match archive.read(folder, name) {
                Some(Ok(bytes)) if is_jar(&inner) => {
                    self.unpack_nested(&bytes, &path, depth + 1)?
                }
                Some(Ok(bytes)) => self.entries.push(Ok(Entry { path, bytes: bytes.leak() })),
                Some(Err(cause)) => self.entries.push(Err(ReadError { path, cause })),
                None => {}
            }
        }
        Ok(())
    }

    fn unpack_nested(&mut self, bytes: &[u8], shown: &Path, depth: u32) -> Result<(), String> {
        if depth > DEEPEST_NESTING {
            return Err(format!("its jars nest more than {DEEPEST_NESTING} deep"));
        }
        let copy = tempfile::NamedTempFile::new()
            .and_then(|copy| std::fs::write(&copy, bytes).map(|()| copy));
        let copy = copy.map_err(|cause| format!("cannot unpack {}: {cause}", shown.display()))?;
        self.unpack(copy.path(), shown, depth)
    }
}
