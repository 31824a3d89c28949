//! Random programs of what the JDK's sources seldom use must get javac's verdict and bytes: patterns,
//! `try` in switch expressions, updates of boxed variables, serializable lambdas and accessors.
//! `CLINIT_SEED` and `CLINIT_COUNT` choose other programs.

mod grammar;

use crate::support::*;
use grammar::Grammar;
use std::collections::BTreeMap;

/// javac's exit code.
const CRASHED: i32 = 4;

fn library(release: u8) -> Vec<String> {
    let names = if release >= 21 { &["Base", "Shapes"][..] } else { &["Base"] };
    names
        .iter()
        .map(|name| text(&project(&format!("tests/suite/random/statements/lib/{name}.java"))))
        .collect()
}

/// Returns their names.
fn write_programs(sandbox: &Sandbox, release: u8, debug: &str) -> Vec<String> {
    let shapes = if release >= 21 { "import static lib.Shapes.*;" } else { "" };
    let seed = setting("CLINIT_SEED", 1) * 100 + u64::from(release);
    let mut grammar = Grammar::new(seed, release, debug == "-g");
    let names = Vec::from_iter((0..setting("CLINIT_COUNT", 200)).map(|index| format!("P{index}")));
    for name in &names {
        let imports = format!("import java.io.*; import java.util.*; import lib.*; {shapes}");
        sandbox.write(&format!("{name}.java"), format!("{imports}\n{}\n", grammar.class(name)));
    }
    names
}

fn arguments(flags: &str, release: u8, programs: &[String]) -> Vec<String> {
    let files = programs.iter().map(|name| format!("{name}.java"));
    let flags = words(&format!("{flags} --release {release} -parameters -nowarn"));
    flags.into_iter().chain(files).chain(library(release)).collect()
}

/// javac crashes on a few programs. Returns those that it may have left unfinished.
fn run_javac(sandbox: &Sandbox, release: u8, debug: &str, mut programs: &[String]) -> Vec<String> {
    let flags = format!("-J-XX:TieredStopAtLevel=1 -d javac {debug}");
    let mut unfinished = Vec::new();
    loop {
        let finished = sandbox.tool("javac", &arguments(&flags, release, programs));
        if finished.code != CRASHED || programs.is_empty() {
            finished.succeeded();
            return unfinished;
        }
        let is_written = |name: &&String| sandbox.path(&format!("javac/{name}.class")).exists();
        let written = programs.iter().take_while(is_written).count();
        let (before, rest) = programs.split_at(programs.len().min(written + 1));
        unfinished.extend_from_slice(&before[written.saturating_sub(1)..]);
        programs = rest;
    }
}

fn agrees_with_javac(release: u8, debug: &str) {
    let sandbox = Sandbox::new();
    let programs = write_programs(&sandbox, release, debug);
    let unfinished = run_javac(&sandbox, release, debug, &programs);
    assert!(unfinished.len() <= 2 + programs.len() / 20, "javac crashes on {unfinished:?}");
    sandbox.clinit_javac(&arguments(&format!("-d ours {debug}"), release, &programs)).succeeded();

    let [theirs, ours] = ["javac", "ours"].map(|folder| sandbox.classes(folder));
    let files = theirs.keys().chain(ours.keys());
    let differing = files.filter(|file| theirs.get(*file) != ours.get(*file));
    let mut faulty: BTreeMap<_, _> =
        differing.filter_map(|file| Some((file.split(['$', '.']).next()?, file))).collect();
    faulty.retain(|name, _| !unfinished.iter().any(|other| other == name));
    assert_no_faults(faulty.into_iter().map(|(name, file)| {
        let source = std::fs::read_to_string(sandbox.path(&format!("{name}.java")));
        source.unwrap_or_default() + &sandbox.difference_in(file, "ours", "javac")
    }));
}

#[test]
fn for_release_8() {
    agrees_with_javac(8, "-g:source,lines");
}

#[test]
fn for_release_11() {
    agrees_with_javac(11, "-g");
}

#[test]
fn for_release_17() {
    agrees_with_javac(17, "-g:source,lines");
}

#[test]
fn for_release_21() {
    agrees_with_javac(21, "-g");
}

#[test]
fn for_release_25() {
    agrees_with_javac(25, "-g:source,lines");
}
