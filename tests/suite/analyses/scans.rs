//! `clinit check` on fields that only reflection reads and writes.

use crate::support::*;

#[test]
fn the_findings_are_those_that_a_jvm_shows() {
    let sandbox = Sandbox::new();
    let folder = project("tests/cases/reflective");
    sandbox.clinit_javac(&compilation(&folder, "out", &[])).succeeded();
    let shown = sandbox.java("out", "Fields").succeeded().stdout;
    assert_eq!(shown.lines().count(), 3);
    let report = sandbox.clinit(&["check", "out", "--format", "json"]).json();
    let found = items(&report["findings"]).map(|finding| {
        format!("{} {}\n", finding["rule"].as_str().unwrap(), finding["field"].as_str().unwrap())
    });
    assert_eq!(found.collect::<String>(), shown);
}
