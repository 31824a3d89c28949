//! Each folder of `tests/cases/hazards` lists in `expected.txt` what `clinit check` must find.

use crate::Tests;
use crate::support::*;
use std::path::Path;

fn assert_found_in_sources_and_classes(sandbox: &Sandbox, output: &str, case: &Path) {
    let expected = std::fs::read_to_string(case.join("expected.txt")).unwrap();
    let mut expected: Vec<&str> = expected.lines().filter(|line| !line.is_empty()).collect();
    expected.sort_unstable();
    assert_eq!(findings_with(sandbox, &[&text(&case.join("src"))]), expected);
    if !case.join("source-only").exists() {
        sandbox.clinit_javac(&compilation(&case.join("src"), output, &[])).succeeded();
        assert_eq!(findings_with(sandbox, &[output]), expected);
    }
}

pub fn add_to(tests: &mut Tests) {
    for case in children(&project("tests/cases/hazards")) {
        tests.add(format!("hazards::{}", stem(&case)), move |sandbox, own| {
            assert_found_in_sources_and_classes(sandbox, own, &case);
            Ok(())
        });
    }
}
