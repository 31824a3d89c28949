//! What a compilation leaves in the output folder, though it parses the bodies of methods late.

use crate::support::*;
use std::fs::File;
use std::time::{Duration, SystemTime};

/// More than the number from which texts are read again for a message.
const SOURCES: usize = 250;

fn source(number: usize, statement: &str) -> String {
    let package = number % 5;
    format!("package p{package};\nclass C{number} {{\n    void run() {{ {statement} }}\n}}\n")
}

/// The smallest file is compiled last, and only it has `last`.
fn write_sources(sandbox: &Sandbox, others: &str, last: &str) {
    for number in 1..SOURCES {
        let padded = source(number, others) + &"// padding\n".repeat(20);
        sandbox.write(&format!("src/C{number}.java"), padded);
    }
    sandbox.write("src/C0.java", source(0, last));
}

fn job(sandbox: &Sandbox, output: &str) -> Vec<String> {
    compilation(&sandbox.path("src"), output, &[])
}

#[test]
fn a_syntax_error_in_the_last_body_leaves_no_new_file() {
    let sandbox = Sandbox::new();
    write_sources(&sandbox, "", "int x = ;");
    sandbox.write("out/kept.txt", "");
    sandbox.clinit_javac(&job(&sandbox, "out")).failed_with(1, "illegal start of expression");
    assert_eq!(children(&sandbox.path("out")), [sandbox.path("out/kept.txt")]);
}

#[test]
fn a_syntax_error_in_the_last_body_keeps_the_earlier_classes() {
    let sandbox = Sandbox::new();
    write_sources(&sandbox, "", "");
    sandbox.clinit_javac(&job(&sandbox, "out")).succeeded();
    let earlier = sandbox.classes("out");
    write_sources(&sandbox, "run();", "int x = ;");
    sandbox.clinit_javac(&job(&sandbox, "out")).failed_with(1, "1 error");
    assert_eq!(earlier.len(), SOURCES);
    assert!(sandbox.classes("out") == earlier);
}

#[test]
fn messages_about_many_sources_are_javacs() {
    let sandbox = Sandbox::new();
    // A syntax error hides those of every other kind.
    for (others, last) in [("", "int é = true;"), ("missing();", "int x = ;")] {
        write_sources(&sandbox, others, last);
        let job = job(&sandbox, "out");
        let ours = sandbox.clinit_javac(&job).failed_with(1, "1 error");
        assert_eq!(ours.stderr, sandbox.javac(&job).stderr);
    }
}

#[test]
fn a_body_keeps_its_long_tokens_and_gaps() {
    let statement = |size| {
        let (name, gap) = ("n".repeat(size), "\n".repeat(size));
        format!("{{ String {name} = \"{name}\";{gap}run({name}); }}")
    };
    let body = String::from_iter([252, 253, 254, 255, 256, 60_000].map(statement));
    let source = format!("class A {{ void run(String text) {{ {body} }} }}");
    Sandbox::with(&[("A.java", &source)]).assert_all_compile_alike("-g A.java");
}

#[test]
fn a_rebuild_gives_what_a_first_build_gives() {
    let sandbox = Sandbox::new();
    write_sources(&sandbox, "run(); run();", "");
    sandbox.clinit_javac(&job(&sandbox, "again")).succeeded();
    write_sources(&sandbox, "run();", "");
    for output in ["again", "first"] {
        sandbox.clinit_javac(&job(&sandbox, output)).succeeded();
    }
    assert!(sandbox.classes("again") == sandbox.classes("first"));
}

#[test]
fn an_unchanged_class_becomes_newer_than_its_source() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}")]);
    let modified = |name| sandbox.path(name).metadata().unwrap().modified().unwrap();
    sandbox.compile("-d out A.java");
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000);
    File::open(sandbox.path("out/A.class")).unwrap().set_modified(long_ago).unwrap();
    sandbox.compile("-d out A.java");
    assert!(modified("out/A.class") >= modified("A.java"));
}

#[test]
fn a_failed_build_makes_no_stale_class_look_current() {
    let nest = |word: &str| format!("class A {{ static class I {{ String word = \"{word}\"; }} }}");
    let sandbox = Sandbox::with(&[("A.java", &nest("old")), ("B.java", "class B { B() { = } }")]);
    sandbox.compile("-d out A.java");
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000);
    File::open(sandbox.path("out/A.class")).unwrap().set_modified(long_ago).unwrap();
    sandbox.write("A.java", nest("new"));
    let mut one_by_one = sandbox.command(CLINIT_JAVAC);
    one_by_one.env("RAYON_NUM_THREADS", "1").args(words("-d out A.java B.java"));
    finish(&mut one_by_one).failed_with(1, "B.java:1: error");
    assert_eq!(sandbox.path("out/A.class").metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_class_file_is_replaced_and_not_changed_under_its_other_names() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}"), ("cache/A.class", "cached")]);
    std::fs::create_dir(sandbox.path("out")).unwrap();
    std::fs::hard_link(sandbox.path("cache/A.class"), sandbox.path("out/A.class")).unwrap();
    sandbox.compile("-d out A.java");
    assert_eq!(sandbox.classes("cache")["A.class"], b"cached");
    assert!(sandbox.classes("out")["A.class"].starts_with(&[0xca, 0xfe]));
}
