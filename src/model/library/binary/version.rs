//! Which versions of class files a compilation accepts (JVMS 4.1).

use crate::classfile::{ClassFile, Damage, Member};
use crate::model::library::Fault;
use ristretto_classfile::{ClassAccessFlags, MethodAccessFlags};
use std::path::Path;

const OLDEST: (u16, u16) = (45, 3);
pub const NEWEST_MAJOR_VERSION: u16 = 69;
const JAVA_8: u16 = 52;
const PREVIEW_MINOR_VERSION: u16 = 0xffff;
/// Subtracted from a major version, it gives the release.
const RELEASE_OFFSET: u16 = 44;

/// An error if the file cannot be used; else what is to be reported all the same.
pub fn check(file: &ClassFile, path: &Path) -> Result<Option<Fault>, Damage> {
    let (major, minor) = (file.major_version, file.minor_version);
    let is_preview = minor == PREVIEW_MINOR_VERSION;
    let newest = NEWEST_MAJOR_VERSION + u16::from(!is_preview);
    if (major, minor) < OLDEST || major > newest {
        return Err(Damage(format!(
            "class file has wrong version {major}.{minor}, should be {NEWEST_MAJOR_VERSION}.0"
        )));
    }
    let is_interface = file.access_flags & ClassAccessFlags::INTERFACE.bits() != 0;
    if is_interface
        && major < JAVA_8
        && let Some(kind) = file.methods.iter().find_map(kind_of_body)
    {
        return Err(Damage(format!("{kind} method found in version {major}.{minor} classfile")));
    }
    Ok(if is_preview {
        Some(Fault::UsesPreview { path: path.into(), release: major - RELEASE_OFFSET })
    } else {
        (major > NEWEST_MAJOR_VERSION)
            .then(|| Fault::Newer { path: path.into(), major_version: major })
    })
}

/// Of a method in an interface.
fn kind_of_body(method: &Member) -> Option<&'static str> {
    let flags = MethodAccessFlags::from_bits_truncate(method.access_flags);
    let kind = if flags.contains(MethodAccessFlags::STATIC) { "static" } else { "default" };
    (!flags.contains(MethodAccessFlags::ABSTRACT) && method.name != "<clinit>").then_some(kind)
}
