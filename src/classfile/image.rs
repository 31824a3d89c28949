//! The JDK's `lib/modules`: a header, a perfect hash table of names, and the files' bytes.
//! The crates that read this format panic on an image that is compressed or cut short.

use super::ReadError;
use super::archive::{LARGEST_ENTRY, Outcome};
use rawzip::{FileReader, ReaderAt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MAGIC: u32 = 0xcafe_dada;
const HEADER_SIZE: u64 = 28;
const HASH_MULTIPLIER: u32 = 0x0100_0193;
/// Each attribute of a record takes a byte for its kind and length, and up to 8 for its value.
const LONGEST_RECORD: usize = 96;
/// Precedes a compressed file.
const COMPRESSION_HEADER_SIZE: usize = 29;
const COMPRESSION_NAME_OFFSET: u64 = 20;

pub struct Image {
    pub(super) path: PathBuf,
    file: FileReader,
    /// The length of each of the two tables that follow the header.
    count: u32,
    records_start: u64,
    strings_start: u64,
    data_start: u64,
}

/// Where a file is. The parts of its name are offsets of strings.
#[derive(Default)]
struct Record {
    module: u64,
    folder: u64,
    stem: u64,
    extension: u64,
    offset: u64,
    /// 0 if it is not compressed.
    compressed_size: u64,
    size: u64,
}

impl Record {
    fn decode(bytes: &[u8]) -> Record {
        let (mut bytes, mut record) = (bytes.iter().copied(), Record::default());
        while let Some(tag) = bytes.next().filter(|tag| tag >> 3 != 0) {
            let digits = bytes.by_ref().take(usize::from(tag & 7) + 1);
            let value = digits.fold(0, |value, digit| value << 8 | u64::from(digit));
            match tag >> 3 {
                1 => record.module = value,
                2 => record.folder = value,
                3 => record.stem = value,
                4 => record.extension = value,
                5 => record.offset = value,
                6 => record.compressed_size = value,
                7 => record.size = value,
                _ => {}
            }
        }
        record
    }
}

fn hash(name: &str, seed: u32) -> u32 {
    let mix = |hash: u32, byte| hash.wrapping_mul(HASH_MULTIPLIER) ^ u32::from(byte);
    name.bytes().fold(seed, mix) & 0x7fff_ffff
}

/// An image has the byte order of the machine that runs it.
fn word(file: &FileReader, offset: u64) -> std::io::Result<u32> {
    let mut bytes = [0; 4];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(u32::from_ne_bytes(bytes))
}

impl Image {
    pub fn open(path: &Path) -> Result<Image, ReadError> {
        let open = || -> Outcome<Image> {
            let file = FileReader::from(std::fs::File::open(path)?);
            let field = |index: u64| word(&file, 4 * index);
            let (magic, count) = (field(0)?, field(4)?);
            if magic != MAGIC || count == 0 {
                return Err("not a runtime image".into());
            }
            let records_start = HEADER_SIZE + 8 * u64::from(count);
            let strings_start = records_start + u64::from(field(5)?);
            let data_start = strings_start + u64::from(field(6)?);
            Ok(Image { path: path.into(), file, count, records_start, strings_start, data_start })
        };
        let image = open().map_err(|cause| ReadError::new(path, cause))?;
        // One error here spares one for every class.
        match image.read("java.base", "java/lang", "Object.class") {
            Ok(Some(_)) => Ok(image),
            Ok(None) => Err(ReadError::new(path, "it has no java.lang.Object")),
            Err(cause) => Err(ReadError::new(path, cause)),
        }
    }

    pub(super) fn modified(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    pub(super) fn has(&self, module: &str, folder: &str, file: &str) -> bool {
        matches!(self.find(module, folder, file), Ok(Some(_)))
    }

    /// False if the image is too damaged to tell.
    pub(super) fn lacks(&self, module: &str, folder: &str, file: &str) -> bool {
        matches!(self.find(module, folder, file), Ok(None))
    }

    pub(super) fn read(&self, module: &str, folder: &str, file: &str) -> Outcome<Option<Vec<u8>>> {
        let Some(record) = self.find(module, folder, file)? else { return Ok(None) };
        let start = self.data_start.saturating_add(record.offset);
        if record.size.max(record.compressed_size) > LARGEST_ENTRY {
            return Err("the image is damaged".into());
        } else if record.compressed_size == 0 {
            return Ok(Some(self.bytes(start, record.size)?));
        }
        let stored = self.bytes(start, record.compressed_size)?;
        let method = word(&self.file, start + COMPRESSION_NAME_OFFSET)?;
        if !self.string_is(method.into(), "zip")? {
            return Err("clinit does not read an image made with jlink --compress=1".into());
        }
        let deflated = stored.get(COMPRESSION_HEADER_SIZE..).unwrap_or_default();
        let mut plain = vec![0; record.size as usize];
        libdeflater::Decompressor::new().zlib_decompress(deflated, &mut plain)?;
        Ok(Some(plain))
    }

    fn find(&self, module: &str, folder: &str, file: &str) -> Outcome<Option<Record>> {
        let separator = if folder.is_empty() { "" } else { "/" };
        let name = ["/", module, "/", folder, separator, file].concat();
        let table = |index: u64| word(&self.file, HEADER_SIZE + 4 * index);
        // The first table holds an index into the second, or the seed of another hash.
        let index = match table((hash(&name, HASH_MULTIPLIER) % self.count).into())? as i32 {
            0 => return Ok(None),
            complement @ ..0 => !complement as u32,
            seed => hash(&name, seed as u32) % self.count,
        };
        let record = self.record(table(u64::from(self.count) + u64::from(index))?)?;
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let is_match = self.string_is(record.stem, stem)?
            && self.string_is(record.folder, folder)?
            && self.string_is(record.module, module)?
            && self.string_is(record.extension, extension)?;
        Ok(is_match.then_some(record))
    }

    /// In order of name. This reads the whole index.
    pub(super) fn files(&self, module: &str, folder: &str) -> Outcome<Vec<String>> {
        let index = self.bytes(0, self.data_start)?;
        let from = |start: u64| index.get(start as usize..).unwrap_or_default();
        let string = |offset: u64| {
            let text = std::ffi::CStr::from_bytes_until_nul(from(self.strings_start + offset));
            text.unwrap_or_default().to_string_lossy()
        };
        let offsets = from(HEADER_SIZE + 4 * u64::from(self.count)).as_chunks().0;
        let offsets = offsets.iter().take(self.count as usize).map(|&it| u32::from_ne_bytes(it));
        let mut files: Vec<_> = offsets
            .map(|offset| Record::decode(from(self.records_start + u64::from(offset))))
            .filter(|record| string(record.folder) == folder && string(record.module) == module)
            .map(|record| format!("{}.{}", string(record.stem), string(record.extension)))
            .collect();
        files.sort();
        Ok(files)
    }

    fn record(&self, offset: u32) -> Outcome<Record> {
        let mut buffer = [0; LONGEST_RECORD];
        self.file.read_exact_at(&mut buffer, self.records_start + u64::from(offset))?;
        Ok(Record::decode(&buffer))
    }

    fn string_is(&self, offset: u64, expected: &str) -> Outcome<bool> {
        let start = self.strings_start.saturating_add(offset);
        let found = self.bytes(start, expected.len() as u64 + 1)?;
        Ok(found.strip_suffix(b"\0") == Some(expected.as_bytes()))
    }

    fn bytes(&self, start: u64, length: u64) -> Outcome<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.file.read_exact_at(&mut bytes, start)?;
        Ok(bytes)
    }
}
