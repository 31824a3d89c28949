//! Warnings and notes, held against javac's under each way of asking for them.

use crate::support::*;
use std::collections::BTreeSet;

/// The lines that a build tool reads. Their order is not javac's.
fn findings(run: &Finished) -> BTreeSet<&str> {
    let is_read = |line: &&str| line.contains(": warning: ") || line.starts_with(['N', 'e']);
    run.stderr.lines().filter(is_read).collect()
}

#[test]
fn warnings_and_notes_are_javacs() {
    let sandbox = Sandbox::new();
    let all_flags: [&[&str]; 5] = [
        &[],
        &["-Xlint:unchecked", "-deprecation"],
        &["-Xlint:none"],
        &["-Xlint:unchecked,-removal"],
        &["-Xlint:-removal", "-Werror"],
    ];
    let jobs = all_flags.map(|flags| compilation(&project("tests/warnings"), "out", flags));
    for (job, javac) in jobs.iter().zip(sandbox.javac_each(&jobs)) {
        let ours = sandbox.clinit_javac(job).succeeded();
        let (expected, found) = (findings(&javac), findings(&ours));
        assert!(!expected.is_empty());
        assert_no_faults(expected.difference(&found).map(|line| format!("missing: {line}")));
        assert_no_faults(found.difference(&expected).map(|line| format!("extra: {line}")));
    }
}

const RAW_ADD: &str = "class T { void add(java.util.List raw) { raw.add(1); } }";

#[test]
fn a_warning_fails_the_build_only_when_it_is_shown_under_werror() {
    let sandbox = Sandbox::with(&[("T.java", RAW_ADD)]);
    let strict = sandbox.clinit_javac(&["-d", "out", "-Xlint:unchecked", "-Werror", "T.java"]);
    strict.failed_with(1, "error: warnings found and -Werror specified\n1 error\n1 warning\n");
    assert!(sandbox.classes("out").is_empty());
    sandbox.clinit_javac(&["-d", "out", "-Werror", "T.java"]).succeeded();
    assert_eq!(sandbox.classes("out").len(), 1);
}

#[test]
fn a_key_that_is_not_checked_is_named_when_it_could_change_the_verdict() {
    let sandbox = Sandbox::with(&[("T.java", "class T {}")]);
    let compile = |flags: &[&str]| sandbox.clinit_javac(&[flags, &["T.java"]].concat());
    assert_eq!(compile(&["-Xlint:serial"]).succeeded().stderr, "");
    compile(&["-Xlint:serial", "-Werror"]).failed_with(2, "-Xlint:serial with -Werror");
    compile(&["-Xlint:all", "-Werror"]).failed_with(0, "clinit checks only deprecation");
    compile(&["-Xlint:cereal"]).failed_with(2, "invalid flag: -Xlint:cereal");
}
