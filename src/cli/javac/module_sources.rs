//! `--module-source-path` and `--module`: where the sources of each module are, and which to compile.

use super::BadCall;
use super::flags::{Flags, is_class_name, without_empty_entries};
use crate::classfile;
use crate::driver::ModuleRoots;
use std::path::{Path, PathBuf};

const FLAG: &str = "--module-source-path";
/// Each pair of braces can double them.
const MOST_ALTERNATIVES: usize = 10_000;

#[derive(Default)]
pub(super) struct ModuleSourceFlags {
    /// The modules that the one pattern finds.
    by_pattern: Option<ModuleRoots>,
    /// Those given as `module=path`, which override the pattern.
    by_name: ModuleRoots,
    /// `--module`
    pub chosen: Option<String>,
}

fn illegal(cause: &str) -> BadCall {
    BadCall(format!("illegal argument for {FLAG}: {cause}"))
}

impl ModuleSourceFlags {
    pub fn add_path(&mut self, value: &str) -> Result<(), BadCall> {
        let repeated = |how: &str| Err(BadCall(format!("{FLAG} specified more than once {how}")));
        match value.split_once('=').filter(|(module, _)| is_class_name(module)) {
            Some((module, _)) if self.by_name.contains_key(module) => {
                return repeated(&format!("for module {module}"));
            }
            Some((module, path)) => {
                let roots = without_empty_entries(path);
                if !roots.iter().all(|root| root.is_dir()) {
                    return Err(illegal(&format!("cannot set path for module {module}")));
                }
                self.by_name.insert(module.to_owned(), roots);
            }
            None if self.by_pattern.is_some() => return repeated("with a pattern argument"),
            None => self.by_pattern = Some(matching_modules(value)?),
        }
        Ok(())
    }

    /// `None` without a module source path.
    pub fn roots(&self) -> Option<ModuleRoots> {
        let is_given = self.by_pattern.is_some() || !self.by_name.is_empty();
        let all = self.by_pattern.iter().flatten().chain(&self.by_name);
        is_given.then(|| all.map(|(name, roots)| (name.clone(), roots.clone())).collect())
    }
}

/// `a/*/b` stands for `a/MODULE/b`, and `a` for `a/MODULE`.
fn matching_modules(patterns: &str) -> Result<ModuleRoots, BadCall> {
    let mut modules = ModuleRoots::new();
    for written in without_empty_entries(patterns) {
        for pattern in alternatives(&written.to_string_lossy())? {
            let (parent, below) = split_at_star(&pattern)?;
            for folder in classfile::children(parent.as_ref()) {
                let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let root = if below.is_empty() { folder } else { folder.join(below) };
                if root.is_dir() {
                    modules.entry(name).or_default().push(root);
                }
            }
        }
    }
    modules.retain(|_, roots| roots.iter().any(|root| root.join("module-info.java").is_file()));
    Ok(modules)
}

fn split_at_star(pattern: &str) -> Result<(&str, &str), BadCall> {
    use std::path::is_separator;
    let Some((parent, below)) = pattern.split_once('*') else { return Ok((pattern, "")) };
    let is_whole_part =
        parent.ends_with(is_separator) && below.chars().next().is_none_or(is_separator);
    if !is_whole_part || below.contains('*') {
        return Err(illegal(&format!("illegal use of * in {pattern}")));
    }
    Ok((parent, below.trim_start_matches(is_separator)))
}

/// `a{b,c}` stands for `ab` and `ac`.
fn alternatives(pattern: &str) -> Result<Vec<String>, BadCall> {
    let (mut finished, mut rest) = (Vec::new(), vec![pattern.to_owned()]);
    while let Some(next) = rest.pop() {
        // The first brace that closes belongs to an innermost pair.
        let (head, tail) = next.split_once('}').unzip();
        match (head.and_then(|head| head.rsplit_once('{')), tail) {
            (Some((start, choices)), Some(end)) => {
                rest.extend(choices.rsplit(',').map(|choice| [start, choice, end].concat()));
            }
            _ if next.contains(['{', '}']) => return Err(illegal("mismatched braces")),
            _ => finished.push(next),
        }
        if finished.len() > MOST_ALTERNATIVES {
            return Err(illegal(&format!("more than {MOST_ALTERNATIVES} alternatives")));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    finished.retain(|each| seen.insert(each.clone()));
    Ok(finished)
}

/// Checks the flags against each other. Returns the sources that `--module` asks for.
pub(super) fn chosen_sources(flags: &Flags) -> Result<Vec<PathBuf>, BadCall> {
    let refuse = |message: &str| Err(BadCall(message.to_owned()));
    let chosen = flags.module_sources.chosen.as_deref();
    let (modules, output) = match (flags.module_sources.roots(), &flags.output, chosen) {
        (_, None, Some(_)) => {
            return refuse("class output directory must be specified if -m option is used");
        }
        (None, _, Some(_)) => {
            return refuse("module source path must be specified if -m option is used");
        }
        (None, _, None) => return Ok(Vec::new()),
        (Some(_), None, None) => return refuse("no class output directory specified"),
        (Some(modules), Some(output), _) => (modules, output),
    };
    if flags.source_path.is_some() {
        return refuse("cannot specify both --source-path and --module-source-path");
    } else if output.join("module-info.class").exists() {
        let message = "in multi-module mode, the output directory cannot be an exploded module";
        return refuse(&format!("{message}: {}", output.display()));
    }
    let mut sources = Vec::new();
    for name in chosen.into_iter().flat_map(|list| list.split(',')) {
        let missing = || BadCall(format!("module {name} not found in module source path"));
        for root in modules.get(name).ok_or_else(missing)? {
            sources.extend(stale_sources(root, &output.join(name)));
        }
    }
    Ok(sources)
}

/// Those whose class file is missing or older.
fn stale_sources(root: &Path, classes: &Path) -> Vec<PathBuf> {
    let is_source_or_package = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_dir() {
            entry.depth() == 0 || is_class_name(&name) && !name.contains('.')
        } else {
            name.ends_with(".java")
        }
    };
    let is_stale = |source: &PathBuf| {
        let class = classes.join(source.strip_prefix(root).unwrap_or(source));
        !classfile::is_up_to_date(&class.with_extension("class"), source)
    };
    let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(is_source_or_package).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.path().to_owned()).filter(is_stale).collect()
}
