//! Input far beyond what people write, and files that are damaged or cannot be written.

use crate::support::*;

/// Ways to nest, each as what opens a level, what is innermost, and what closes a level.
const NESTINGS: [(&str, &str, &str, &str); 7] = [
    ("int x = ", "(", "1", ")"),
    ("", "{", "", "}"),
    ("boolean b = ", "!", "true", ""),
    ("String s = \"\"", ".trim()", "", ""),
    ("int i = 0; int sum = i", " + i", "", ""),
    ("boolean b = true; ", "if (b) b = false; else ", "", ""),
    ("Object o = (", "Comparable<", "String", ">"),
];

fn nested((start, open, innermost, close): (&str, &str, &str, &str), depth: usize) -> Sandbox {
    let end = if start.ends_with('(') { ") null;" } else { ";" };
    let body = format!("{start}{}{innermost}{}{end}", open.repeat(depth), close.repeat(depth));
    Sandbox::with(&[("A.java", &format!("class A {{ void m() {{\n{body}\n}} }}"))])
}

#[test]
fn a_million_levels_are_a_short_error() {
    for nesting in NESTINGS {
        let refused = nested(nesting, 1_000_000).clinit_javac(&["A.java"]);
        assert!(refused.failed_with(1, "A.java:2: error: ").stderr.len() < 2000, "{nesting:?}");
    }
}

#[test]
fn deep_nesting_within_the_limit_compiles() {
    for nesting in NESTINGS {
        let depth = if nesting.3 == ">" { 200 } else { 2000 };
        nested(nesting, depth).clinit_javac(&["A.java"]).succeeded();
    }
}

#[test]
fn a_string_doubled_sixty_times_is_too_long() {
    let fields = (1..=60).map(|n| format!("static final String S{n} = S{0} + S{0};\n", n - 1));
    let source =
        format!("class A {{ static final String S0 = \"a\";\n{}}}", String::from_iter(fields));
    Sandbox::with(&[("A.java", &source)]).clinit_javac(&["A.java"]).failed_with(1, "too long");
}

#[test]
fn a_damaged_jar_is_named() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}"), ("bad.jar", "PK not a jar")]);
    sandbox.clinit_javac(&["-cp", "bad.jar", "A.java"]).failed_with(1, "error reading bad.jar");
}

#[test]
fn no_damage_to_a_class_file_crashes_the_compiler() {
    let library = "public class B<T extends Comparable<T>> { public static final int K = 1; \
        public class C {} @Deprecated public <U> T m(java.util.List<? super U> u) { return null; } }";
    let user = "class A extends B<String> { C c; int n = K + m(null).length(); }";
    let sandbox = Sandbox::with(&[("B.java", library), ("A.java", user)]);
    sandbox.clinit_javac(&["-d", "lib", "B.java"]).succeeded();
    let intact = sandbox.classes("lib").remove("B.class").unwrap();
    let compile = |bytes: &[u8]| {
        sandbox.write("lib/B.class", bytes);
        sandbox.clinit_javac(&["-cp", "lib", "-d", "out", "A.java"])
    };
    compile(&intact[..intact.len() / 2]).failed_with(1, "bad class file: lib/B.class");
    for index in 0..intact.len() {
        let mut damaged = intact.clone();
        damaged[index] ^= 0x15;
        let finished = compile(&damaged);
        assert!(matches!(finished.code, 0 | 1), "byte {index}: {}", finished.stderr);
    }
}

#[test]
fn a_failed_write_is_named_and_leaves_nothing() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}"), ("out/A.class/in the way", "")]);
    sandbox.clinit_javac(&["-d", "out", "A.java"]).failed_with(1, "error while writing A");
    assert_eq!(children(&sandbox.path("out")), [sandbox.path("out/A.class")]);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_an_error() {
    let sandbox = Sandbox::with(&[("src/A.java", "class A {}")]);
    std::os::unix::fs::symlink(sandbox.path("src"), sandbox.path("src/again")).unwrap();
    sandbox.clinit(&["compile", "src"]).failed_with(1, "loop");
}
