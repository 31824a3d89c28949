//! Random programs of what the JDK's sources seldom use must get javac's verdict and bytes: patterns,
//! `try` in switch expressions, updates of boxed variables, serializable lambdas and accessors.
//! `CLINIT_SEED` and `CLINIT_COUNT` choose other programs.

mod grammar;

use crate::support::*;
use grammar::Grammar;
use std::collections::BTreeSet;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Returns the files to compile.
fn write_programs(sandbox: &Sandbox, release: u8, debug: &str) -> Vec<String> {
    let mut files = vec![text(&project("tests/suite/statements/lib/Base.java"))];
    let mut imports = String::from("import java.io.*; import java.util.*; import lib.*;");
    if release >= 21 {
        files.push(text(&project("tests/suite/statements/lib/Shapes.java")));
        imports += " import static lib.Shapes.*;";
    }
    let seed = setting("CLINIT_SEED", 1) * 100 + u64::from(release);
    let mut grammar = Grammar::new(seed, release, debug == "-g");
    for index in 0..setting("CLINIT_COUNT", 200) {
        let (file, class) = (format!("P{index}.java"), grammar.class(&format!("P{index}")));
        sandbox.write(&file, format!("{imports}\n{class}\n"));
        files.push(file);
    }
    files
}

fn agrees_with_javac(release: u8, debug: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("files", write_programs(&sandbox, release, debug).join("\n"));
    let flags = format!("--release {release} {debug} -parameters -nowarn @files");
    sandbox
        .tool("javac", &words(&format!("-J-XX:TieredStopAtLevel=1 -d javac {flags}")))
        .succeeded();
    sandbox.clinit_javac(&words(&format!("-d ours {flags}"))).succeeded();
    let [theirs, ours] = ["javac", "ours"].map(|folder| sandbox.classes(folder));
    let names = theirs.keys().chain(ours.keys());
    let differing = names.filter(|name| theirs.get(*name) != ours.get(*name));
    let programs: BTreeSet<_> =
        differing.filter_map(|name| name.split(['$', '.']).next()).collect();
    let source = |name| std::fs::read_to_string(sandbox.path(&format!("{name}.java")));
    assert_no_faults(programs.into_iter().map(|name| source(name).unwrap_or(name.to_owned())));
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
