//! Files that end in their own checksum. That tells ours from those that a user wrote or changed.

use super::unwritable;
use crate::cli::session::Failure;
use std::path::{Path, PathBuf};

pub(super) const SEAL_SIZE: usize = "01234567\n".len();

pub(super) struct SealedFile {
    pub path: PathBuf,
    /// They end in an open comment, for the seal.
    pub contents: Vec<u8>,
}

fn with_seal(contents: &[u8]) -> Vec<u8> {
    [contents, format!("{:08x}\n", libdeflater::crc32(contents)).as_bytes()].concat()
}

fn may_write(path: &Path) -> bool {
    let is_sealed = |bytes: Vec<u8>| {
        bytes.len() > SEAL_SIZE && with_seal(&bytes[..bytes.len() - SEAL_SIZE]) == bytes
    };
    let Ok(earlier) = path.symlink_metadata() else { return true };
    earlier.is_file() && std::fs::read(path).is_ok_and(is_sealed)
}

/// Writes none if one is in the way. The first comes last, as it may name the others.
pub(super) fn write_all(files: &[SealedFile]) -> Result<(), Failure> {
    if let Some(SealedFile { path, .. }) = files.iter().find(|file| !may_write(&file.path)) {
        let cause = "it exists, and is not as clinit wrote it; move it away or name another folder";
        return Err(unwritable(path, cause));
    }
    files.iter().rev().try_for_each(|SealedFile { path, contents }| {
        let written = crate::driver::replace_file(path, &with_seal(contents));
        written.map_err(|cause| unwritable(path, cause))
    })
}
