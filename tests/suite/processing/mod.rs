//! Annotation processors. The Java sources are in `tests/processors`.

mod calls;
mod debian;
mod faults;
mod model;

use crate::support::*;
use std::collections::BTreeMap;

/// A copy of `tests/processors/inputs`, with the processors of `scenes` compiled.
fn with_scenes() -> Sandbox {
    let sandbox = Sandbox::new();
    let inputs = project("tests/processors/inputs/.");
    finish(sandbox.command("cp").arg("-R").arg(inputs).arg(".")).succeeded();
    let scenes = compilation(&project("tests/processors/scenes"), "scenes", &["--release", "17"]);
    sandbox.clinit_javac(&scenes).succeeded();
    sandbox
}

/// The arguments for a line in which `+X` stands for `-processor scenes.X`.
fn scene(line: &str) -> Vec<String> {
    let line = format!(" {line}").replace(" +", " -processor scenes.");
    words(&format!("-d out -processorpath scenes {line}"))
}

/// What a compiler said and wrote.
struct Trace {
    code: i32,
    messages: Vec<String>,
    files: BTreeMap<String, Vec<u8>>,
}

/// Removes the folders `out` and `made`, so that the other compiler can use the same names.
fn take_trace(sandbox: &Sandbox, finished: Finished) -> Trace {
    let mut files = BTreeMap::new();
    for folder in ["out", "made"].map(|name| sandbox.path(name)).iter().filter(|it| it.exists()) {
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            files.extend(std::fs::read(entry.path()).map(|bytes| (text(entry.path()), bytes)));
        }
        std::fs::remove_dir_all(folder).unwrap();
    }
    let is_detail = |line: &&str| line.starts_with("  symbol:") || line.starts_with("  location:");
    let messages = finished.stderr.lines().filter(|line| !is_detail(line)).map(str::to_owned);
    Trace { code: finished.code, messages: messages.collect(), files }
}

/// Returns what both did, or how they differ. For each, `out` starts as a copy of any folder `seed`.
fn compare(sandbox: &Sandbox, arguments: &[String]) -> Result<Trace, String> {
    let sow = || finish(sandbox.command("cp").args(["-R", "seed", "out"]));
    sow();
    let javac = take_trace(sandbox, sandbox.javac(arguments));
    sow();
    let ours = take_trace(sandbox, sandbox.clinit_javac(arguments));
    let names = javac.files.keys().chain(ours.files.keys());
    let differing = Vec::from_iter(names.filter(|it| javac.files.get(*it) != ours.files.get(*it)));
    if (javac.code, &javac.messages) == (ours.code, &ours.messages) && differing.is_empty() {
        return Ok(ours);
    }
    let [expected, found] =
        [&javac, &ours].map(|it| format!("{}\nexit {}\n", it.messages.join("\n"), it.code));
    let changes = similar::TextDiff::from_lines(&expected, &found).unified_diff().to_string();
    Err(format!("{}\n{changes}files that differ: {differing:?}", arguments.join(" ")))
}
