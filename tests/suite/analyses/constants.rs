//! `clinit constants`, against what changes when javac compiles a changed constant.

use crate::support::*;
use serde_json::json;

const CONSTANTS: [(&str, &str, &str, &str); 8] = [
    ("int", "PLAIN", "1000", "1001"),
    ("int", "BASE", "20", "21"),
    ("int", "LABEL", "7", "8"),
    ("String", "NAME", "\"first\"", "\"second\""),
    ("boolean", "DEBUG", "false", "true"),
    ("char", "MARK", "'a'", "'b'"),
    ("String", "LINT", "\"all\"", "\"cast\""),
    ("long", "UNUSED", "1", "2"),
];

const READERS: &str = "
    class Plain { int n = K.PLAIN; }
    class Derived { static final int TWICE = K.BASE * 2; }
    class Indirect { int n = Derived.TWICE; }
    class Labelled { int m(int n) { switch (n) { case K.LABEL: return 1; } return 0; } }
    @interface Named { String value(); }
    @Named(K.NAME) class Annotated {}
    class Joined { Object o = new Object() { String m(int n) { return n + K.NAME; } }; }
    class Guarded { Runnable r = () -> { if (K.DEBUG) System.gc(); }; }
    class Dead { int m() { if (false) return K.PLAIN; return true ? 1 : K.BASE; } }
    class Cut { boolean m(int n) { return false && n == K.LABEL; } }
    class Local { Object m() { final int n = K.BASE + 1, o = n; return new Object() { int f = o; }; } }
    class Heir extends K { char c = MARK; }
    class Through { char m(K k) { return k.MARK; } }
    @interface Preset { char value() default K.MARK; }
    class Parameter { void m(@Preset(K.MARK) int n) {} }
    class Quiet { @SuppressWarnings(K.LINT) void m() {} }
    class OnLocal { void m() { @Named(K.LINT) int n = 0; } }
    class Chosen { int m(String s) { return switch (s) { case K.LINT -> 1; default -> 0; }; } }
    class Instance { final int n = K.BASE + 1; }
    class OfInstance { int m(Instance i) { return i.n; } }
    class Unrelated { int n = 1000; }";

/// With the constant of this name changed, if there is one.
fn source(changed: &str) -> String {
    let fields = CONSTANTS.map(|(ty, name, old, new)| {
        format!("static final {ty} {name} = {};", if name == changed { new } else { old })
    });
    format!("class K {{ {} }}", fields.concat())
}

#[test]
fn exactly_the_listed_classes_change_with_a_constant() {
    let sandbox = Sandbox::new();
    let versions: Vec<&str> = CONSTANTS.iter().map(|constant| constant.1).chain(["old"]).collect();
    let jobs = versions.iter().map(|version| {
        sandbox.write(&format!("{version}/K.java"), source(version) + READERS);
        compilation(&sandbox.path(version), &format!("out/{version}"), &[])
    });
    assert!(sandbox.javac_each(&jobs.collect::<Vec<_>>()).iter().all(|javac| javac.code == 0));
    let report = sandbox.clinit(&["constants", "old", "--format", "json"]).succeeded().json();
    let old = sandbox.classes("out/old");
    for (_, name, ..) in CONSTANTS {
        let new = sandbox.classes(&format!("out/{name}"));
        let changed = old.keys().filter(|file| old[*file] != new[*file] && *file != "K.class");
        let changed: Vec<&str> = changed.map(|file| file.trim_end_matches(".class")).collect();
        let mut constants = report["constants"].as_array().unwrap().iter();
        let entry = constants.find(|entry| entry["field"] == format!("K.{name}")).unwrap();
        assert_eq!(entry["copied_into"], json!(changed), "{name}");
    }
}

#[test]
fn a_class_that_was_not_recompiled_is_stale() {
    let sandbox = Sandbox::with(&[("K.java", &source("")), ("Readers.java", READERS)]);
    sandbox.clinit_javac(&["-d", "old", "K.java", "Readers.java"]).succeeded();
    sandbox.clinit_javac(&["-d", "partial", "K.java", "Readers.java"]).succeeded();
    sandbox.write("K.java", source("PLAIN"));
    sandbox.clinit_javac(&["-d", "partial", "K.java"]).succeeded();
    sandbox.clinit_javac(&["-d", "whole", "K.java", "Readers.java"]).succeeded();
    let stale = |inputs: &[&str]| {
        let finished = sandbox
            .clinit(&[&["constants", "--since", "old", "--format", "json"], inputs].concat());
        let entry = &finished.json()["stale"][0];
        assert_eq!([&entry["field"], &entry["old"], &entry["new"]], ["K.PLAIN", "1000", "1001"]);
        (finished.code, entry["classes"].to_string())
    };
    assert_eq!(stale(&["partial"]), (1, "[\"Plain\"]".into()));
    assert_eq!(stale(&["K.java"]), (1, "[\"Plain\"]".into()));
    assert_eq!(stale(&["K.java", "Readers.java"]), (1, "[\"Plain\"]".into()));
    assert_eq!(stale(&["whole"]), (0, "[]".into()));
}

#[test]
fn a_copy_that_does_not_name_its_class_is_doubtful() {
    let sandbox = Sandbox::with(&[("K.java", &source("")), ("Readers.java", READERS)]);
    sandbox.clinit_javac(&["-d", "old", "K.java", "Readers.java"]).succeeded();
    for (name, holders) in
        [("LABEL", json!(["Labelled"])), ("NAME", json!(["Annotated", "Joined$1"]))]
    {
        sandbox.write("K.java", source(name));
        let report =
            sandbox.clinit(&["constants", "K.java", "--since", "old", "--format", "json"]).json();
        assert_eq!(
            [&report["stale"][0]["classes"], &report["stale"][0]["doubtful"]],
            [&holders; 2]
        );
    }
}

#[test]
fn what_prevents_a_constant_is_named() {
    let fields = [
        ("Integer A = 1", "its type, Integer,"),
        ("int B = 1 + \"s\".length()", "`\"s\".length()` calls a method"),
        ("int C = 2 * B", "`B` is not a constant variable"),
        ("int D = 1 / 0", "divides by zero"),
        ("int E; static { E = 1; } int e", "has no initializer"),
    ];
    let source = fields.map(|field| format!("static final {};", field.0)).concat();
    let sandbox = Sandbox::with(&[("K.java", &format!("class K {{ {source} }}"))]);
    let report = sandbox.clinit(&["constants", "K.java", "--format", "json"]).succeeded().json();
    for (index, (_, reason)) in fields.iter().enumerate() {
        let entry = &report["not_constant"][index];
        assert!(entry["reason"].as_str().unwrap().contains(reason), "{entry}");
    }
}

#[test]
fn each_copy_says_what_it_is_for() {
    let sandbox = Sandbox::with(&[("K.java", &(source("") + READERS))]);
    let report = sandbox.clinit(&["constants", "K.java"]).succeeded().stdout;
    let copies = [
        "an expression at K.java:2, which therefore does not initialize K",
        "the constant TWICE at K.java:3",
        "an expression at K.java:4 by way of Derived.TWICE",
        "a case label at K.java:5\n",
        "an annotation at K.java:7\n",
        "a concatenation at K.java:8",
        "a condition at K.java:9, removing code on line 9",
    ];
    for copy in copies {
        assert!(report.contains(&format!("copied into {copy}")), "no {copy} in:\n{report}");
    }
}
