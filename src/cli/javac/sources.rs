//! Which sources the command line means, and how they are encoded.

use super::BadCall;
use super::flags::Flags;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// javac compiles a file once, by however many paths it is named.
pub(super) fn existing(sources: &[PathBuf]) -> Result<Vec<PathBuf>, BadCall> {
    // Resolving a path takes a system call for each of its parts, so a folder is resolved once.
    let mut real_folders = FxHashMap::default();
    let (mut seen, mut files) = (FxHashSet::default(), Vec::with_capacity(sources.len()));
    for path in sources {
        let is_plain = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
        let real = match path.parent().zip(path.file_name()).filter(|_| is_plain) {
            Some((folder, name)) => {
                let resolve = || real_path(&Path::new(".").join(folder));
                real_folders.entry(folder.as_os_str()).or_insert_with(resolve).join(name)
            }
            None if path.is_file() => real_path(path),
            None => {
                let problem = if path.exists() { "not a file" } else { "file not found" };
                return Err(BadCall(format!("{problem}: {}", path.display())));
            }
        };
        if seen.insert(real.into_os_string()) {
            files.push(path.clone());
        }
    }
    Ok(files)
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The declaration that the sources belong to, if it is not among them.
pub(super) fn module_on_source_path(flags: &Flags) -> Option<PathBuf> {
    const FILE: &str = "module-info.java";
    let is_known = !flags.patches.is_empty() || flags.sources.iter().any(|it| it.ends_with(FILE));
    let roots = flags.source_path.iter().flatten().filter(|_| !is_known);
    roots.map(|root| root.join(FILE)).find(|file| file.is_file())
}

/// Without `-encoding`, javac takes the default charset of its JVM. The last setting counts.
pub(super) fn encoding(flags: &Flags) -> String {
    let [before, after] =
        ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"].map(|name| std::env::var(name).unwrap_or_default());
    let given = flags.jvm_options.iter().map(String::as_str);
    let options = before.split_whitespace().chain(given).chain(after.split_whitespace());
    let mut settings = options
        .filter_map(|option| option.trim_matches(['"', '\'']).strip_prefix("-Dfile.encoding="));
    let of_jvm = settings.next_back().map(|name| name.trim_matches(['"', '\'']));
    flags.encoding.as_deref().or(of_jvm).unwrap_or("UTF-8").to_owned()
}
