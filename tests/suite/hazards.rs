//! `clinit check`. Each case of `tests/cases/hazards` lists its findings in `expected.txt`, and has
//! a `Proof` that shows them on a JVM.

use crate::support::*;

const EARLY_READ: &str = "class A { static int early = A.late; static int late = 1; }";

fn findings(sandbox: &Sandbox, input: &str) -> Vec<String> {
    let finished = sandbox.clinit(&["check", input, "--format", "json"]);
    let report = finished.json();
    let lines = report["findings"].as_array().unwrap().iter().map(|finding| {
        let subjects =
            finding["classes"].as_array().cloned().unwrap_or(vec![finding["field"].clone()]);
        let words =
            [&finding["rule"]].into_iter().chain(&subjects).filter_map(|word| word.as_str());
        words.collect::<Vec<_>>().join(" ")
    });
    let lines: Vec<String> = lines.collect();
    assert_eq!(finished.code, i32::from(!lines.is_empty()));
    lines
}

#[test]
fn findings_are_the_expected_ones_from_sources_and_from_classes() {
    for case in children(&project("tests/cases/hazards")) {
        let expected = std::fs::read_to_string(case.join("expected.txt")).unwrap();
        let mut expected: Vec<&str> = expected.lines().filter(|line| !line.is_empty()).collect();
        expected.sort_unstable();
        let sandbox = Sandbox::new();
        assert_eq!(findings(&sandbox, &text(&case.join("src"))), expected, "{}", case.display());
        if !case.join("source-only").exists() {
            sandbox.clinit_javac(&compilation(&case.join("src"), "out", &[])).succeeded();
            assert_eq!(findings(&sandbox, "out"), expected, "{}", case.display());
        }
    }
}

#[test]
fn a_jar_inside_a_jar_is_checked() {
    let sandbox = Sandbox::with(&[("A.java", EARLY_READ), ("boot/BOOT-INF/lib/bad.jar", "no jar")]);
    sandbox.clinit_javac(&["-d", "out", "A.java"]).succeeded();
    sandbox.tool("jar", &["cf", "boot/BOOT-INF/lib/a.jar", "-C", "out", "."]).succeeded();
    sandbox.tool("jar", &["cf", "app.jar", "-C", "boot", "."]).succeeded();
    assert_eq!(findings(&sandbox, "app.jar"), ["early-read A.late"]);
    sandbox.clinit(&["check", "app.jar"]).failed_with(1, "app.jar(/BOOT-INF/lib/bad.jar)");
}

#[test]
fn a_baseline_accepts_old_findings_wherever_they_move() {
    let sandbox = Sandbox::with(&[("src/A.java", EARLY_READ), ("other.json", "{}")]);
    sandbox.clinit(&["check", "src", "--write-baseline", "known.json"]).succeeded();
    sandbox.write("src/A.java", format!("\n\n{EARLY_READ}"));
    sandbox.clinit(&["check", "src", "--baseline", "known.json"]).succeeded();
    sandbox.write("src/B.java", EARLY_READ.replace('A', "B"));
    let report = sandbox.clinit(&["check", "src", "--baseline", "known.json"]);
    assert!(report.code == 1 && report.stdout.ends_with("1 finding, and 1 in the baseline\n"));
    sandbox.clinit(&["check", "src", "--baseline", "other.json"]).failed_with(1, "not a baseline");
}

#[test]
fn a_suppression_silences_only_its_rule() {
    for (rule, count) in [("early-read", 0), ("lost-write", 1)] {
        let source = format!("@SuppressWarnings(\"clinit:{rule}\") {EARLY_READ}");
        assert_eq!(findings(&Sandbox::with(&[("A.java", &source)]), "A.java").len(), count);
    }
}

#[test]
fn sarif_gives_the_rule_the_place_and_the_path() {
    let sandbox = Sandbox::with(&[("A.java", &format!("package p;\n{EARLY_READ}"))]);
    let log = sandbox.clinit(&["check", "A.java", "--format", "sarif"]).json();
    let result = &log["runs"][0]["results"][0];
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!([&result["ruleId"], &place["artifactLocation"]["uri"]], ["early-read", "p/A.java"]);
    assert_eq!(place["region"]["startLine"], 2);
    assert!(result["codeFlows"][0]["threadFlows"][0]["locations"][0].is_object());
}
