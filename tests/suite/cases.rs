//! Compiles each program of `tests/cases/compile` with both compilers. They must report the same
//! errors, or else write the same classes, which must print the same on the JVM.

use crate::support::*;
use std::path::Path;

fn difference(sandbox: &Sandbox, case: &Path, index: usize, javac: &Finished) -> Option<String> {
    let (ours, theirs) = (format!("ours/{index}"), format!("javac/{index}"));
    let compiled = sandbox.clinit_javac(&compilation(case, &ours, &[]));
    if (compiled.code, compiled.errors()) != (javac.code, javac.errors()) {
        return Some(format!("javac says\n{}but we say\n{}", javac.stderr, compiled.stderr));
    }
    if javac.code != 0 {
        return None;
    }
    let (our_classes, their_classes) = (sandbox.classes(&ours), sandbox.classes(&theirs));
    if !our_classes.keys().eq(their_classes.keys()) {
        return Some(format!("classes {:?}, not {:?}", our_classes.keys(), their_classes.keys()));
    }
    let main = main_class(case);
    let (found, expected) = (sandbox.java(&ours, main), sandbox.java(&theirs, main));
    ((found.code, &found.stdout) != (expected.code, &expected.stdout))
        .then(|| format!("prints\n{}{}and not\n{}", found.stdout, found.stderr, expected.stdout))
}

fn agrees_with_javac(topic: &str) {
    let sandbox = Sandbox::new();
    let cases = children(&project("tests/cases/compile").join(topic));
    let jobs =
        cases.iter().enumerate().map(|(i, case)| compilation(case, &format!("javac/{i}"), &[]));
    let answers = sandbox.javac_each(&jobs.collect::<Vec<_>>());
    assert_no_faults(cases.iter().zip(&answers).enumerate().filter_map(
        |(index, (case, javac))| {
            Some(format!("{}: {}", case.display(), difference(&sandbox, case, index, javac)?))
        },
    ));
}

#[test]
fn tour() {
    agrees_with_javac("tour");
}

#[test]
fn constants() {
    agrees_with_javac("constants");
}

#[test]
fn forward_references() {
    agrees_with_javac("forward");
}

#[test]
fn class_initializers() {
    agrees_with_javac("clinit");
}

#[test]
fn language() {
    agrees_with_javac("language");
}
