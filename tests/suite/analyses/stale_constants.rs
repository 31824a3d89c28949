//! `clinit constants --since`, against the class files that change when javac compiles them again.

use crate::support::*;
use serde_json::{Value, json};

/// Each has the old value of `K.N` or `K.S` in some form.
const HOLDERS: &str = "
    class AsLong { long m() { return K.N; } }
    class AsFloat { float m() { return K.N; } }
    class AsByte { byte m() { return (byte) K.N; } }
    class Boxed { Object m() { return K.N; } }
    class Added { int m(int x) { x += K.N; return x; } }
    class Subtracted { int m(int x) { x -= K.N; return x; } }
    class ThroughHeir { int m() { return Heir.N; } }
    @interface Preset { long value() default K.N; }
    @interface Presets { Named[] value() default @Named(K.S); }
    class Parameter { void m(@Named(K.S) int n) {} }
    class OnType { java.util.List<@Typed(K.N) String> list; }
    class InCode { Object m(Object o) { return (@Typed(K.N) String) o; } }
    record Component(@Part(K.S) int n) {}
    class Label { int m(int n) { return switch (n) { case K.N -> 1; default -> 0; }; } }
    class Pattern { int m(Integer n) { return switch (n) { case K.N -> 1; case Integer i -> 0; }; } }
    class Joined { String m(String s) { return s + K.N; } }
    class Longer { String m() { return K.S + \"!\"; } }";

/// Each depends on a constant, and has none of its values.
const FOLDERS: &str = "
    class Tripled { int m() { return K.N * 3; } }
    class Derived { static final int M = K.N + 5; }
    class Indirect { int m() { return Derived.M; } }
    class Guarded { void m() { if (K.N > 1500) K.run(); } }
    class NextLabel { int m(int n) { return switch (n) { case K.N + 7 -> 1; default -> 0; }; } }
    @Typed(K.N / 3) class Third {}
    class Local { int m() { final int n = K.N; return n * 5; } }";

const OTHERS: &str = "import java.lang.annotation.*;
    class Heir extends K {}
    interface Empty {}
    @interface Named { String value(); }
    @Target(ElementType.TYPE_USE) @interface Typed { int value(); }
    @Target(ElementType.RECORD_COMPONENT) @interface Part { String value(); }";

const READER: &str = "class Reader { int m() { return Lib.MAX; } }";

fn since(sandbox: &Sandbox, call: &str) -> (i32, Value) {
    let finished = sandbox.clinit(&words(&format!("constants --since old --format json {call}")));
    (finished.code, finished.json())
}

fn undecided(report: &Value) -> Vec<&str> {
    items(&report["undecided"]).filter_map(|entry| entry["class"].as_str()).collect()
}

#[test]
fn no_class_that_javac_would_change_is_reported_clean() {
    let sandbox = Sandbox::with(&[("Readers.java", &[OTHERS, HOLDERS, FOLDERS].concat())]);
    let jobs = [("old", 1000, "ab"), ("whole", 2001, "cd")].map(|(name, number, text)| {
        let fields = format!("static final int N = {number}; static final String S = \"{text}\";");
        sandbox.write(
            &format!("{name}.java"),
            format!("class K {{ {fields} static void run() {{}} }}"),
        );
        words(&format!("-d {name} {name}.java Readers.java"))
    });
    assert!(sandbox.javac_each(&jobs).iter().all(|javac| javac.code == 0));
    let (old, whole) = (sandbox.classes("old"), sandbox.classes("whole"));
    old.iter().for_each(|(file, bytes)| sandbox.write(&format!("new/{file}"), bytes));
    sandbox.write("new/K.class", &whole["K.class"]);

    let (code, report) = since(&sandbox, "new");
    let holders = Vec::from_iter(items(&report["stale"]).flat_map(|each| items(&each["classes"])));
    let changed = old.keys().filter(|file| old[*file] != whole[*file] && *file != "K.class");
    let changed = Vec::from_iter(changed.map(|file| file.trim_end_matches(".class")));
    assert_eq!((code, changed.len()), (1, 24));
    let text = sandbox.clinit(&words("constants new --since old")).stdout;
    for class in changed {
        let has_value = HOLDERS.contains(&format!(" {class} ")) || class == "Component";
        assert_eq!(holders.contains(&&json!(class)), has_value, "{class}");
        assert_eq!(undecided(&report).contains(&class), !has_value, "{class}");
        assert!(text.contains(&format!(" {class} ")), "{class}:\n{text}");
    }
    assert!(!undecided(&report).contains(&"Empty"));
    assert_eq!(since(&sandbox, "whole").0, 0);
}

#[test]
fn a_new_field_that_hides_a_constant_is_a_change() {
    let base = "class Base { static final int MAX = 100; }";
    let sandbox = Sandbox::with(&[
        ("A.java", &format!("{base} class Lib extends Base {{}}")),
        ("B.java", &format!("{base} class Lib extends Base {{ static final int MAX = 200; }}")),
        ("R.java", READER),
    ]);
    for call in ["-d old A.java", "-d new B.java", "-d app -cp old R.java"] {
        sandbox.compile(call);
    }
    let finished = sandbox.clinit(&words("constants app new --since old"));
    let expected = "Base.MAX is 100, and is now hidden by Lib.MAX\n    Reader holds the old value";
    assert!(finished.code == 1 && finished.stdout.starts_with(expected), "{}", finished.stdout);
}

#[test]
fn every_kind_of_change_is_seen_in_the_input_and_on_the_class_path() {
    let changes = [
        ("class Lib { static final int MAX = 200; }", "changed from 100 to 200"),
        ("class Lib { static final short MAX = 100; }", "changed from int 100 to short 100"),
        ("class Lib { static int MAX = 100; }", "changed from 100 to no constant"),
        ("class Lib { static final int LIMIT = 100; }", "was 100, and is gone"),
        ("class Other {}", "was 100, and is gone"),
    ];
    for (source, change) in changes {
        let before = "class Lib { static final int MAX = 100; }";
        let sandbox = Sandbox::with(&[("A.java", before), ("B.java", source), ("R.java", READER)]);
        for call in ["-d old A.java", "-d new B.java", "-d app -cp old R.java"] {
            sandbox.compile(call);
        }
        for input in ["app new", "app -cp new", "app B.java"] {
            let finished = sandbox.clinit(&words(&format!("constants {input} --since old")));
            let expected = format!("Lib.MAX {change}\n    Reader holds the old value");
            assert!(finished.stdout.starts_with(&expected), "{input}: {}", finished.stdout);
            assert_eq!(finished.code, 1);
        }
    }
}

#[test]
fn sources_that_now_read_the_field_had_a_copy() {
    let sandbox = Sandbox::with(&[
        ("A.java", "class Lib { static final int MAX = 100; }"),
        ("B.java", "class Lib { static final int MAX = Integer.getInteger(\"max\", 200); }"),
        ("R.java", "class Reader { int m() { return Lib.MAX * 3; } } class Plain { int n = 100; }"),
    ]);
    sandbox.compile("-d old A.java R.java");
    let (code, report) = since(&sandbox, "B.java R.java");
    assert_eq!((code, &report["stale"][0]["classes"]), (1, &json!(["Reader"])));
}

#[test]
fn a_class_that_cannot_be_cleared_fails_the_run() {
    let sandbox = Sandbox::with(&[
        ("A.java", "class Lib { static final int MAX = 100; }"),
        ("B.java", "class Lib { static final int MAX = 200; }"),
        ("R.java", "class Folded { int n = Lib.MAX * 3; }"),
        ("O.java", "class Old { int n = 100; }"),
    ]);
    for call in ["-d old A.java R.java", "-d new B.java", "-d java7 O.java"] {
        sandbox.compile(call);
    }
    let (code, report) = since(&sandbox, "new");
    assert_eq!((code, undecided(&report)), (1, vec!["Folded"]));

    // javac 7 wrote this for `int n = Lib.MAX`.
    let mut bytes = sandbox.classes("java7").remove("Old.class").unwrap();
    bytes[7] = 51;
    sandbox.write("java7/Old.class", bytes);
    assert_eq!(since(&sandbox, "new java7").1["stale"][0]["doubtful"], json!(["Old"]));
}
