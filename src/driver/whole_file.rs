//! Writes a file whole or not at all, so that an interrupted run leaves no truncated one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub(super) fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    let mut found = vec![0; bytes.len() + 1];
    let length = File::open(path).and_then(|mut file| file.read(&mut found));
    length.is_ok_and(|length| found[..length] == *bytes)
}

/// Makes it count as written now, since builds go by that.
pub(super) fn refresh(path: &Path) -> io::Result<()> {
    // Not everyone who may replace a file may set its time.
    touch(path).or_else(|_| write(path, &fs::read(path)?))
}

#[cfg(target_os = "linux")]
fn touch(path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, Timespec, Timestamps, UTIME_NOW, utimensat};
    let now = Timespec { tv_sec: 0, tv_nsec: UTIME_NOW };
    let times = Timestamps { last_access: now, last_modification: now };
    Ok(utimensat(CWD, path, &times, AtFlags::empty())?)
}

#[cfg(not(target_os = "linux"))]
fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(std::time::SystemTime::now())
}

/// The folder must exist.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    #[cfg(target_os = "linux")]
    {
        let written = write_unnamed(folder, path, bytes);
        if written.is_ok() || !folder.exists() {
            return written;
        }
    }
    // Not every file system has unnamed files. Any other fault shows again here.
    let mut temporary = tempfile::Builder::new()
        .prefix(".clinit-")
        .make_in(folder, |name| File::create_new(name))?;
    temporary.as_file_mut().write_all(bytes)?;
    Ok(temporary.persist(path).map(drop)?)
}

/// The file gets its name only when it is whole, so a killed run leaves nothing behind. Unlike a
/// rename over an earlier file, this does not make the system flush it to the disk.
#[cfg(target_os = "linux")]
fn write_unnamed(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
    use rustix::io::Errno;
    use std::os::fd::AsRawFd;

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mut file = File::from(open(folder, flags, Mode::from(0o666))?);
    file.write_all(bytes)?;
    let link = || match linkat(&file, "", CWD, path, AtFlags::EMPTY_PATH) {
        // Before Linux 6.10, that needs a privilege.
        Err(Errno::NOENT) => {
            let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
            linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)
        }
        linked => linked,
    };
    match link() {
        Err(Errno::EXIST) => fs::remove_file(path).and_then(|()| Ok(link()?)),
        linked => Ok(linked?),
    }
}

/// Creates its folder too.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes).or_else(|_| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write(path, bytes)
    })
}
