//! Where class files go, and when.
//!
//! A syntax error must leave the output as it was, but may show only in the last body to be
//! parsed. So a new file is written at once and can be taken back, and one that would replace
//! another waits for the end. So does the new time of an unchanged one: it would vouch for the
//! other classes of its source.

use super::problem::FileProblem;
use super::whole_file;
use crate::backend::emit::{ClassFile, NativeHeader};
use crate::base::diagnostic::{Diagnostic, Lint, Phase};
use crate::base::source::SourceFile;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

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
}

/// The files that come of one source. After the first failure, no more are written.
#[derive(Default)]
pub(super) struct Writes {
    /// Files and folders that were not there before.
    created: Vec<Box<Path>>,
    waiting: Vec<Replacement>,
    failure: Option<FileProblem>,
}

struct Replacement {
    /// What a message calls it.
    subject: String,
    path: PathBuf,
    /// `None` if the file has them already.
    bytes: Option<Vec<u8>>,
}

impl Writes {
    pub fn add_class(&mut self, output: &Output, source: &SourceFile, class: &ClassFile) {
        let name = PathBuf::from([class.binary_name.as_str(), ".class"].concat());
        let file_name = name.file_name().unwrap_or_default();
        let path = match output {
            _ if self.failure.is_some() => return,
            Output::Memory => return,
            Output::Folder(folder) => folder.join(&name),
            // Like javac, which then writes to the working folder.
            Output::BesideSources if source.is_in_archive() => file_name.into(),
            Output::BesideSources => source.path.with_file_name(file_name),
        };
        let subject = || class.binary_name.as_str().replace('/', ".");
        let written = match fs::symlink_metadata(&path) {
            _ if !name.components().all(|part| matches!(part, Component::Normal(_))) => {
                Err(io::Error::other("the name leads out of the output folder"))
            }
            Err(_) if self.waiting.is_empty() => self.create(&path, &class.bytes),
            earlier => {
                let size = class.bytes.len() as u64;
                let is_unchanged = earlier.is_ok_and(|file| file.is_file() && file.len() == size)
                    && whole_file::has_bytes(&path, &class.bytes);
                let bytes = (!is_unchanged).then(|| class.bytes.clone());
                return self.waiting.push(Replacement { subject: subject(), path, bytes });
            }
        };
        self.failure = written.err().map(|cause| unwritable(subject(), &path, cause));
    }

    pub fn add_header(&mut self, folder: &Path, header: &NativeHeader) {
        let (path, bytes) = (folder.join(header.file_name()), Some(header.to_string().into()));
        self.waiting.push(Replacement { subject: path.display().to_string(), path, bytes });
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        whole_file::write(path, bytes).or_else(|cause| {
            if cause.kind() != io::ErrorKind::NotFound {
                return Err(cause);
            }
            let missing = path.ancestors().skip(1).take_while(|folder| !folder.exists());
            self.created.extend(missing.map(Box::from));
            whole_file::replace_file(path, bytes)
        })?;
        self.created.push(path.into());
        Ok(())
    }

    /// Writes what waits. Returns the failure, if there was one.
    pub fn finish(self) -> Option<Diagnostic> {
        let replace = |Replacement { subject, path, bytes }| {
            let written = match bytes {
                Some(bytes) => whole_file::replace_file(&path, &bytes),
                None => whole_file::refresh(&path),
            };
            Some(unwritable(subject, &path, written.err()?))
        };
        let failure = self.failure.or_else(|| self.waiting.into_iter().find_map(replace));
        failure.map(|problem| problem.unplaced(Phase::Emit))
    }

    /// A warning for each file that two outputs share, as on a file system that ignores case.
    pub fn clashes(all: &[Writes]) -> Vec<Diagnostic> {
        let waiting =
            || all.iter().flat_map(|writes| &writes.waiting).map(|each| each.path.as_path());
        let created = all.iter().flat_map(|writes| &writes.created).map(|path| &**path);
        // Only paths that are equal but for case are worth the system calls.
        let mut alike: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
        for path in created
            .filter(|path| path.extension().is_some_and(|kind| kind == "class"))
            .chain(waiting())
        {
            alike.entry(path.to_string_lossy().to_lowercase()).or_default().push(path);
        }
        let mut seen = BTreeSet::new();
        let suspects = alike.into_values().filter(|paths| paths.len() > 1).flatten();
        let real = suspects.map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
        let warning = |path: PathBuf| {
            FileProblem::OutputClash(path.display().to_string()).unplaced(Phase::Emit)
        };
        let repeated = real.filter(|path| !seen.insert(path.clone()));
        repeated.map(|path| warning(path).into_warning(Some(Lint::OutputFileClash))).collect()
    }

    pub fn take_back(all: impl Iterator<Item = Writes>) {
        let mut paths = Vec::from_iter(all.flat_map(|writes| writes.created));
        // A folder comes after what is in it. One that is not empty by then is not ours alone.
        paths.sort_by(|first, second| second.cmp(first));
        for path in paths {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir(&path));
        }
    }
}

fn unwritable(subject: String, path: &Path, cause: io::Error) -> FileProblem {
    let place = path.display().to_string();
    let cause = if place == subject { cause.to_string() } else { format!("{place}: {cause}") };
    FileProblem::Unwritable(subject, cause)
}
