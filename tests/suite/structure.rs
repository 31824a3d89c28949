//! Holds the source to the layout in docs/architecture.md.

use crate::support::*;
use std::collections::BTreeMap;
use std::path::Path;

/// Each folder of `src`, with all that it may use.
const LAYERS: [(&str, &str); 11] = [
    ("base", ""),
    ("classfile", "base"),
    ("model", "base classfile"),
    ("semantics", "base model"),
    ("backend", "base classfile model semantics::typed"),
    ("processing", "base classfile model"),
    ("simulator", "base classfile"),
    ("optimize", "base model semantics::typed backend simulator"),
    ("analyses", "base classfile model semantics::typed simulator optimize"),
    ("driver", "base classfile model semantics backend processing"),
    ("cli", "base classfile model backend processing simulator optimize analyses driver"),
];

const MOST_SIDE_BY_SIDE: usize = 15;

fn sources(folder: &str) -> Vec<(String, String)> {
    let files = files_in(&project(folder), "rs");
    assert!(!files.is_empty(), "no source in {folder}");
    files.iter().map(|file| (text(file), std::fs::read_to_string(file).unwrap())).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let folders = children(&project("src")).into_iter().filter(|path| path.is_dir());
    assert_eq!(folders.filter(|path| !path.ends_with("bin")).count(), LAYERS.len());
    let mut faults = Vec::new();
    for (layer, allowed) in LAYERS {
        for (file, source) in sources(&format!("src/{layer}")) {
            for path in source.split("crate::").skip(1) {
                if !allowed.split_whitespace().chain([layer]).any(|name| path.starts_with(name)) {
                    faults.push(format!("{file} uses {}", path.lines().next().unwrap()));
                }
            }
        }
    }
    assert_no_faults(faults);
}

fn crowded(folder: &Path) -> Vec<String> {
    let entries = children(folder);
    let inside = entries.iter().filter(|path| path.is_dir()).flat_map(|path| crowded(path));
    let own = (entries.len() > MOST_SIDE_BY_SIDE).then(|| text(folder));
    inside.chain(own).collect()
}

#[test]
fn no_folder_is_crowded() {
    assert_no_faults(
        ["src", "grammar/src", "tests/suite"].iter().flat_map(|f| crowded(&project(f))),
    );
}

#[test]
fn only_the_checker_of_bodies_is_spread_over_many_files() {
    let mut files_by_type: BTreeMap<String, usize> = BTreeMap::new();
    for (layer, _) in LAYERS {
        for (_, source) in sources(&format!("src/{layer}")) {
            let headers = source.lines().filter(|line| line.starts_with("impl"));
            let inherent = headers.filter(|line| !line.contains(" for "));
            let mut types = Vec::from_iter(inherent.filter_map(implemented_type));
            types.sort();
            types.dedup();
            for name in types {
                *files_by_type.entry(format!("{layer}::{name}")).or_default() += 1;
            }
        }
    }
    files_by_type.retain(|_, files| *files > MOST_SIDE_BY_SIDE);
    assert_eq!(Vec::from_iter(files_by_type.keys()), ["semantics::Checker"]);
}

/// `Rules` of `impl<'a> Rules<'a> {`.
fn implemented_type(header: &str) -> Option<&str> {
    let rest = header.strip_prefix("impl ").or_else(|| Some(header.split_once("> ")?.1))?;
    rest.split(['<', ' ']).next()
}
