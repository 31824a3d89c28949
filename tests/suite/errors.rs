//! Each case in `tests/errors` is a program with one mistake, written `«wrong¦right»`.
//!
//! The wrong program must get javac's first error, and the right one javac's class files.

use crate::support::*;
use std::collections::BTreeSet;

struct Case {
    title: String,
    wrong: String,
    right: String,
}

fn variant(text: &str, side: usize) -> String {
    let pieces = text.split(['«', '»']).enumerate();
    let choose = |piece: &str| piece.split('¦').nth(side).unwrap().to_owned();
    pieces
        .map(|(index, piece)| if index % 2 == 0 { piece.to_owned() } else { choose(piece) })
        .collect()
}

fn cases() -> Vec<Case> {
    let mut all = Vec::new();
    for file in children(&project("tests/errors")) {
        for case in std::fs::read_to_string(file).unwrap().split("## ").skip(1) {
            let (title, text) = case.split_once('\n').unwrap();
            all.push(Case {
                title: title.to_owned(),
                wrong: variant(text, 0),
                right: variant(text, 1),
            });
        }
    }
    all
}

#[test]
fn each_mistake_gets_javacs_error_and_its_correction_javacs_classes() {
    let (sandbox, cases) = (Sandbox::new(), cases());
    let programs: Vec<_> = cases.iter().flat_map(|case| [&case.wrong, &case.right]).collect();
    let job = |index: usize, compiler: &str| {
        compilation(&sandbox.path(&format!("{index}")), &format!("{compiler}/{index}"), &[])
    };
    for (index, program) in programs.iter().enumerate() {
        sandbox.write(&format!("{index}/T.java"), program);
    }
    let expected =
        sandbox.javac_each(&Vec::from_iter((0..programs.len()).map(|i| job(i, "javac"))));
    assert_no_faults(expected.iter().enumerate().filter_map(|(index, javac)| {
        let (title, is_wrong) = (&cases[index / 2].title, index % 2 == 0);
        let ours = sandbox.clinit_javac(&job(index, "ours"));
        let [theirs, mine] = ["javac", "ours"].map(|it| sandbox.classes(&format!("{it}/{index}")));
        if javac.code != i32::from(is_wrong) {
            Some(format!("{title}: javac exits with {}: {}", javac.code, javac.stderr))
        } else if (ours.code, ours.errors().first()) != (javac.code, javac.errors().first()) {
            Some(format!("{title}: {:?}, not {:?}", ours.errors(), javac.errors()))
        } else if is_wrong {
            (!mine.is_empty()).then(|| format!("{title}: a class file was written"))
        } else {
            (mine != theirs).then(|| format!("{title}: the class files differ"))
        }
    }));
}

/// The variants of the `problems!` tables in a file, in lower case.
fn problems_in(path: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project(path)).unwrap();
    let tables = text.split("\nproblems! {").skip(1).filter(|table| !table.contains("enum Reason"));
    let lines = tables.flat_map(|table| table.lines().take_while(|line| *line != "}"));
    let variants = lines.filter_map(|line| line.strip_prefix("        "));
    let names = variants.filter(|line| line.starts_with(char::is_uppercase));
    names.filter_map(|line| Some(line.split(['(', ' ']).next()?.to_lowercase())).collect()
}

#[test]
fn every_error_has_a_case() {
    let sandbox = Sandbox::new();
    let mut reported = BTreeSet::new();
    for case in cases() {
        sandbox.write("T.java", &case.wrong);
        let report = sandbox.clinit(&["compile", "T.java", "--format", "json"]).json();
        let codes = report["diagnostics"].as_array().unwrap().iter().map(|it| &it["code"]);
        reported.extend(codes.map(|code| code.as_str().unwrap().replace('-', "")));
    }
    let tables =
        ["model/lookup", "model/declare", "semantics/rules", "semantics/check", "semantics/flow"]
            .map(|it| format!("src/{it}/problem.rs"));
    let all = tables.iter().flat_map(|path| problems_in(path));
    assert_no_faults(all.filter(|problem| !reported.contains(problem)));
}

#[test]
fn what_only_release_8_lets_one_write_gets_javacs_verdict() {
    let sandbox = Sandbox::new();
    sandbox
        .write("Object.java", "package java.lang; public class Object { Object() { super(); } }");
    sandbox.write("Local.java", "class Local { void f() { @Deprecated enum E { A } } }");
    let jobs = ["Object", "Local"].map(|name| words(&format!("-d OUT --release 8 {name}.java")));
    assert_eq!(sandbox.assert_same_as_javac(&jobs), [1, 0]);
}
