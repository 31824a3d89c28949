//! Writes class files, each whole or not at all.

use super::problem::FileProblem;
use crate::backend::emit::{ClassFile, NativeHeader};
use crate::base::diagnostic::{Diagnostic, Phase};
use crate::base::source::SourceFile;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Clone, Debug, Default)]
pub enum Output {
    #[default]
    BesideSources,
    Folder(PathBuf),
    /// The outcome holds them.
    Memory,
}

impl Output {
    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Output::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    pub(super) fn write(
        &self,
        source: &SourceFile,
        class: &ClassFile,
    ) -> Result<(), Box<Diagnostic>> {
        let name = PathBuf::from(format!("{}.class", class.binary_name));
        let file_name = name.file_name().unwrap_or_default();
        let path = match self {
            Output::Memory => return Ok(()),
            Output::Folder(folder) => folder.join(&name),
            // Like javac, which then writes to the working folder.
            Output::BesideSources if source.is_in_archive() => file_name.into(),
            Output::BesideSources => source.path.with_file_name(file_name),
        };
        let written = match name.components().all(|part| matches!(part, Component::Normal(_))) {
            true => replace_file(&path, &class.bytes),
            false => Err(io::Error::other("the name leads out of the output folder")),
        };
        written.map_err(|cause| {
            let class = class.binary_name.as_str().replace('/', ".");
            let cause = format!("{}: {cause}", path.display());
            Box::new(FileProblem::Unwritable(class, cause).unplaced(Phase::Emit))
        })
    }
}

pub(super) fn write_header(folder: &Path, header: &NativeHeader) -> Result<(), Box<Diagnostic>> {
    let path = folder.join(header.file_name());
    replace_file(&path, header.to_string().as_bytes()).map_err(|cause| {
        let problem = FileProblem::Unwritable(path.display().to_string(), cause.to_string());
        Box::new(problem.unplaced(Phase::Emit))
    })
}

/// A rename is atomic, so an interrupted run leaves no truncated file.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let temporary = path.with_file_name(format!(".clinit-{}-{number}", std::process::id()));
    let written = std::fs::write(&temporary, bytes).or_else(|cause| match path.parent() {
        Some(folder) if cause.kind() == ErrorKind::NotFound => {
            std::fs::create_dir_all(folder)?;
            std::fs::write(&temporary, bytes)
        }
        _ => Err(cause),
    });
    written.and_then(|()| std::fs::rename(&temporary, path)).inspect_err(|_| {
        // The first failure is the one to report.
        let _ = std::fs::remove_file(&temporary);
    })
}
