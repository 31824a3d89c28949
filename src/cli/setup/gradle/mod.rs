//! Gradle's init script.
//!
//! The code of a task's action is part of its key in the build cache. So that code is in a second
//! script, which names no path and is the same on every machine.

use super::file_uri;
use super::sealed::SealedFile;
use std::path::Path;

pub(super) fn files(folder: &Path, compiler: &Path) -> Vec<SealedFile> {
    // Gradle runs every script that is directly in `init.d`.
    let switch = folder.join("clinit/switch.gradle");
    let start = include_str!("init.gradle").replace("{compiler}", &file_uri(compiler));
    let start = start.replace("{switch}", &file_uri(&switch));
    let script = |path, text: &str| SealedFile { path, contents: format!("{text}\n// ").into() };
    vec![
        script(folder.join("clinit.init.gradle"), &start),
        script(switch, include_str!("switch.gradle")),
    ]
}
