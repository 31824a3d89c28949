//! Reads every class of a jar, with those of the jars inside it.

use super::archive::Archive;
use super::{Entry, ReadError, is_jar};
use std::path::Path;

/// What one archive may unpack to.
const MOST_UNPACKED_MIB: usize = 2048;
/// A Spring Boot jar or a war has one level of jars in it.
const DEEPEST_NESTING: u32 = 2;

struct Unpacker {
    release: u8,
    unpacked: usize,
    classes: Vec<Result<Entry, ReadError>>,
}

/// A class file by itself, or the classes of an archive.
pub fn read_classes(path: &Path, release: u8) -> Vec<Result<Entry, ReadError>> {
    if path.extension().is_some_and(|extension| extension == "class") {
        let entry =
            std::fs::read(path).map(|bytes| Entry { path: path.into(), bytes: bytes.leak() });
        return vec![entry.map_err(|cause| ReadError::new(path, cause))];
    }
    let mut unpacker = Unpacker { release, unpacked: 0, classes: Vec::new() };
    match unpacker.unpack(path, path, 0) {
        Ok(()) => unpacker.classes,
        Err(error) => vec![Err(error)],
    }
}

impl Unpacker {
    /// `shown` is the archive's name for messages. A damaged entry does not fail the whole.
    fn unpack(&mut self, file: &Path, shown: &Path, depth: u32) -> Result<(), ReadError> {
        let archive =
            Archive::open_jar(file, self.release).map_err(|e| ReadError::new(shown, e.cause))?;
        for (folder, name) in archive.sorted_files() {
            let is_nested = is_jar(Path::new(name));
            let Some(bytes) = (is_nested || name.ends_with(".class"))
                .then(|| archive.read(folder, name))
                .flatten()
            else {
                continue;
            };
            let path = Path::new(&format!(
                "{}(/{})",
                shown.display(),
                Path::new(folder).join(name).display()
            ))
            .to_owned();
            self.unpacked += bytes.as_ref().map_or(0, Vec::len);
            if self.unpacked > MOST_UNPACKED_MIB << 20 {
                return Err(ReadError::new(
                    shown,
                    format!("it unpacks to more than {MOST_UNPACKED_MIB} MiB"),
                ));
            }
            match bytes {
                Ok(bytes) if is_nested => {
                    let failure = self.unpack_nested(&bytes, &path, depth + 1).err();
                    self.classes.extend(failure.map(Err));
                }
                Ok(bytes) => self.classes.push(Ok(Entry { path, bytes: bytes.leak() })),
                Err(cause) => self.classes.push(Err(ReadError { path, cause })),
            }
        }
        Ok(())
    }

    fn unpack_nested(&mut self, bytes: &[u8], shown: &Path, depth: u32) -> Result<(), ReadError> {
        if depth > DEEPEST_NESTING {
            return Err(ReadError::new(
                shown,
                format!("jars nest more than {DEEPEST_NESTING} deep"),
            ));
        }
        let copy = tempfile::NamedTempFile::new()
            .and_then(|copy| std::fs::write(&copy, bytes).map(|()| copy));
        self.unpack(copy.map_err(|cause| ReadError::new(shown, cause))?.path(), shown, depth)
    }
}
