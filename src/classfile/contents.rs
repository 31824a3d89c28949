//! Lists every file of one kind in a folder or a jar, with those of the jars inside it.

use super::archive::Archive;
use super::{Entry, ReadError, is_jar};
use clinit_grammar::arena;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What the classes and inner jars of one archive may unpack to.
const MOST_UNPACKED_MIB: u64 = 1024;
/// A Spring Boot jar or a war has one level of jars in it.
const DEEPEST_NESTING: u32 = 2;

/// A file that is read when it is needed, since the classes of a large program fill the memory.
#[derive(Clone, Copy)]
pub enum Stored {
    File(&'static Path),
    Archived { archive: &'static Archive, folder: &'static str, name: &'static str },
}

pub type Listing = Vec<Result<Stored, ReadError>>;

/// Chooses files by their folder and name.
type Filter = fn(&str, &str) -> bool;

struct Lister {
    release: u8,
    is_wanted: Filter,
    unpacked: u64,
    files: Listing,
}

impl Stored {
    fn file(path: &Path) -> Stored {
        Stored::File(Box::leak(path.into()))
    }

    /// `library.jar(/a/B.class)` for a file in an archive.
    pub fn path(self) -> PathBuf {
        match self {
            Stored::File(path) => path.into(),
            Stored::Archived { archive, folder, name } => {
                let inner = Path::new(folder).join(name);
                format!("{}(/{})", archive.path.display(), inner.display()).into()
            }
        }
    }

    pub fn archive(self) -> Option<&'static Path> {
        let Stored::Archived { archive, .. } = self else { return None };
        Some(&archive.path)
    }

    pub fn read(self) -> Result<Vec<u8>, ReadError> {
        let bytes = match self {
            Stored::File(path) => std::fs::read(path).map_err(|cause| cause.to_string()),
            Stored::Archived { archive, folder, name } => {
                archive.read(folder, name).unwrap_or_else(|| Err("it is not there".into()))
            }
        };
        bytes.map_err(|cause| ReadError::new(&self.path(), cause))
    }

    /// For a file in `META-INF/services`, the service whose providers it lists.
    pub fn service(self) -> Option<&'static str> {
        let (folder, name) = match self {
            Stored::File(path) => (path.parent()?.to_str()?, path.file_name()?.to_str()?),
            Stored::Archived { folder, name, .. } => (folder, name),
        };
        is_service_list(folder, name).then_some(name)
    }
}

fn is_service_list(folder: &str, _name: &str) -> bool {
    Path::new(folder).ends_with("META-INF/services")
}

fn list_archive(path: &Path, release: u8, is_wanted: Filter) -> Listing {
    let mut lister = Lister { release, is_wanted, unpacked: 0, files: Vec::new() };
    match lister.list(path, path, 0) {
        Ok(()) => lister.files,
        Err(excess) => vec![Err(ReadError::new(path, excess))],
    }
}

/// With those of the archives in the folder that have one of these extensions.
fn list_folder(root: &Path, archives: &[&str], is_wanted: Filter) -> Listing {
    let files = WalkDir::new(root).follow_links(true).into_iter().flatten();
    let mut files: Vec<PathBuf> = files.map(|file| file.path().to_owned()).collect();
    files.sort();
    let list = |path: PathBuf| {
        let text = path.to_string_lossy().replace('\\', "/");
        let (folder, name) = text.rsplit_once('/').unwrap_or(("", &text));
        match name.rsplit_once('.') {
            _ if is_wanted(folder, name) && path.is_file() => vec![Ok(Stored::file(&path))],
            Some((_, kind)) if archives.contains(&kind) && path.is_file() => {
                list_archive(&path, 0, is_wanted)
            }
            _ => Vec::new(),
        }
    };
    files.into_iter().flat_map(list).collect()
}

/// A class file by itself, or the classes and the lists of service providers in an archive.
pub fn list_classes(path: &Path, release: u8) -> Listing {
    if path.extension().is_some_and(|extension| extension == "class") {
        return vec![Ok(Stored::file(path))];
    }
    list_archive(path, release, |folder, name| {
        name.ends_with(".class") && !folder.starts_with("META-INF") || is_service_list(folder, name)
    })
}

/// The files of each `META-INF/services` below a folder.
pub fn list_services(root: &Path) -> Listing {
    list_folder(root, &[], is_service_list)
}

/// Each `native-image.properties` in a folder, or in an archive with one of these extensions.
pub fn read_native_image_files(root: &Path, archives: &[&str]) -> Vec<Result<Entry, ReadError>> {
    let files = list_folder(root, archives, |folder, name| {
        name == "native-image.properties" && folder.contains("META-INF/native-image")
    });
    let read = |file: Stored| Ok(Entry { path: file.path(), bytes: file.read()?.leak() });
    files.into_iter().map(|file| file.and_then(read)).collect()
}

impl Lister {
    /// `shown` is the archive's name for messages. Damage is listed among the files; only a limit
    /// fails the whole.
    fn list(&mut self, file: &Path, shown: &Path, depth: u32) -> Result<(), String> {
        let archive = match Archive::open_jar(file, Some(self.release)) {
            Ok(mut archive) => {
                archive.path = shown.into();
                arena::alloc(archive)
            }
            Err(error) => {
                self.files.push(Err(ReadError::new(shown, error.cause)));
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
            let stored = Stored::Archived { archive, folder, name };
            match is_jar(Path::new(name)).then(|| stored.read()) {
                Some(Ok(bytes)) => self.list_nested(&bytes, &stored.path(), depth + 1)?,
                Some(Err(error)) => self.files.push(Err(error)),
                None => self.files.push(Ok(stored)),
            }
        }
        Ok(())
    }

    /// The copy stays open after its name is removed.
    fn list_nested(&mut self, bytes: &[u8], shown: &Path, depth: u32) -> Result<(), String> {
        if depth > DEEPEST_NESTING {
            return Err(format!("its jars nest more than {DEEPEST_NESTING} deep"));
        }
        let copy = tempfile::NamedTempFile::new()
            .and_then(|copy| std::fs::write(&copy, bytes).map(|()| copy));
        let copy = copy.map_err(|cause| format!("cannot unpack {}: {cause}", shown.display()))?;
        self.list(copy.path(), shown, depth)
    }
}
