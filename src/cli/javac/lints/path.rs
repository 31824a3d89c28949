//! `path`: an entry of a path that adds nothing to it, or is not what its name says.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, WarningPolicy, problems};
use crate::classfile::{self, Location};
use crate::model::library::Paths;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

problems! {
    enum Concern {
        MissingPathEntry(entry: String) => "bad path element \"{entry}\": no such file or directory"
            help "correct the entry, or take it out of the path or of the manifest that names it",
        NoArchiveOnPath(entry: String) => "Unexpected file on path: {entry}"
            help "name a folder or a jar",
        OutputInModule(folder: String) => "the output directory is within an exploded module: {folder}"
            help "write to a folder outside the one that has the `module-info.class`",
        MisnamedArchive(entry: String) => "Unexpected extension for archive file: {entry}"
            help "give it the extension `.jar`",
    }
}

/// One path.
struct Survey {
    release: u8,
    follows_manifests: bool,
    seen: BTreeSet<PathBuf>,
    concerns: Vec<Concern>,
}

impl Survey {
    /// Returns the entries that its manifest adds.
    fn entry(&mut self, path: &Path) -> Vec<PathBuf> {
        let shown = path.display().to_string();
        let is_known =
            |kind: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
        if !self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.into())) || path.is_dir() {
            return Vec::new();
        }
        let opened = path.is_file().then(|| Location::open(path, self.release));
        self.concerns.extend(match &opened {
            None => Some(Concern::MissingPathEntry(shown)),
            _ if ["jar", "zip", "jmod"].into_iter().any(is_known) => None,
            Some(Ok(_)) => Some(Concern::MisnamedArchive(shown)),
            Some(Err(_)) => Some(Concern::NoArchiveOnPath(shown)),
        });
        let archive = opened.and_then(Result::ok).filter(|_| self.follows_manifests);
        archive.and_then(|jar| jar.manifest()?.class_path(path).ok()).unwrap_or_default()
    }
}

fn survey(entries: &[PathBuf], release: u8, follows_manifests: bool) -> Vec<Concern> {
    let mut survey =
        Survey { release, follows_manifests, seen: BTreeSet::new(), concerns: Vec::new() };
    // A wildcard that matches nothing stays as it is.
    let expand = |entry: &PathBuf| {
        Some(classfile::expand(entry))
            .filter(|found| !found.is_empty())
            .unwrap_or(vec![entry.clone()])
    };
    let mut pending = Vec::from_iter(entries.iter().flat_map(expand).rev());
    while let Some(path) = pending.pop() {
        pending.extend(survey.entry(&path).into_iter().rev());
    }
    survey.concerns
}

pub fn path_warnings(
    paths: &Paths,
    processor_path: &[PathBuf],
    output: Option<&Path>,
    policy: WarningPolicy,
) -> Vec<Diagnostic> {
    if !policy.shown.contains(Lint::Path) {
        return Vec::new();
    }
    let source_path = paths.source_path.as_deref().unwrap_or_default();
    let platform = &paths.platform;
    let patches = paths.patches.iter().map(|patch| &patch.1[..]);
    let others = [
        source_path,
        processor_path,
        &paths.module_path,
        &platform.upgrade_module_path,
        &platform.before_jdk,
        &platform.after_jdk,
    ]
    .into_iter()
    .chain(patches);
    let mut concerns = survey(&paths.class_path, paths.target, true);
    concerns.extend(others.flat_map(|entries| survey(entries, paths.target, false)));
    let is_in_module = |folder: &&Path| {
        folder.parent().is_some_and(|parent| parent.join("module-info.class").exists())
    };
    concerns.extend(
        output
            .filter(is_in_module)
            .map(|folder| Concern::OutputInModule(folder.display().to_string())),
    );
    let warning =
        |concern| Diagnostic::unplaced(Phase::Syntax, concern).into_warning(Some(Lint::Path));
    concerns.iter().map(|concern| warning(concern)).collect()
}
