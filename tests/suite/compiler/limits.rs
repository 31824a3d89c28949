//! Input far beyond what people write, and files that are damaged or cannot be written.

use crate::support::*;

#[track_caller]
fn assert_short_error(sandbox: &Sandbox, text: &str) {
    let refused = limited(sandbox, "ulimit -v 4000000").failed_with(1, text);
    assert!(refused.stderr.starts_with("A.java:") && refused.stderr.len() < 10_000);
}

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
        assert_short_error(&nested(nesting, 1_000_000), "A.java:2: error: ");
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
    assert_short_error(&Sandbox::with(&[("A.java", &source)]), "too long");
}

#[test]
fn each_other_limit_is_a_short_error() {
    let members = [
        (";".repeat(6_000_000), "more than 6000000 tokens"),
        ("@A(".repeat(1_000_000) + &")".repeat(1_000_000), "more than 10000 deep"),
        (format!("int x = {};", "y".repeat(1_000_000)), "cannot find symbol"),
    ];
    for (member, error) in members {
        let sandbox = Sandbox::with(&[("A.java", &format!("class A {{ {member} }}"))]);
        assert_short_error(&sandbox, error);
    }
}

fn with_large_class_and_its_predecessor() -> Sandbox {
    let source = format!("class A {{ String s = \"{}\"; }}", "a".repeat(60_000));
    Sandbox::with(&[("A.java", &source), ("out/A.class", "earlier")])
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[test]
fn a_full_disk_is_an_error_and_keeps_the_earlier_class() {
    let sandbox = with_large_class_and_its_predecessor();
    limited(&sandbox, "trap '' XFSZ; ulimit -f 8").failed_with(1, "error while writing A");
    assert_eq!(children(&sandbox.path("out")), [sandbox.path("out/A.class")]);
    assert_eq!(sandbox.classes("out")["A.class"], b"earlier");
}

#[test]
fn a_run_killed_while_writing_leaves_no_part_of_a_class() {
    let sandbox = with_large_class_and_its_predecessor();
    assert_eq!(limited(&sandbox, "ulimit -c 0; ulimit -f 8").code, -1);
    assert_eq!(Vec::from_iter(sandbox.classes("out").into_values()), [b"earlier"]);
    if cfg!(target_os = "linux") {
        assert_eq!(children(&sandbox.path("out")), [sandbox.path("out/A.class")]);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}")]);
    sandbox.clinit_javac(&["-d", "A.java/out", "A.java"]).failed_with(1, "writing A: A.java/out");
}

#[test]
fn no_name_leads_out_of_a_folder() {
    let user = "class A extends B { int n = 1; }";
    let sandbox = Sandbox::with(&[
        ("B.java", "class B extends Up1Secret {} class Up1Secret {}"),
        ("A.java", user),
        ("Secret.java", "class Secret {}"),
        ("...java", "void main() {}"),
    ]);
    sandbox.clinit_javac(&["-d", "lib", "B.java"]).succeeded();
    let mut bytes = sandbox.classes("lib").remove("B.class").unwrap();
    let start = bytes.windows(3).position(|it| it == b"Up1").unwrap();
    bytes[start..start + 3].copy_from_slice(b"../");
    sandbox.write("lib/B.class", bytes);
    sandbox.clinit_javac(&["-cp", "lib", "-d", "deep/out", "A.java"]);
    sandbox.clinit_javac(&["-d", "deep/out", "...java"]).failed_with(1, "bad file name");
    let mut written = sandbox.classes("").into_keys();
    assert!(written.all(|it| it.starts_with("lib/") || it == "deep/out/A.class"));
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
fn a_type_variable_that_bounds_itself_is_a_bad_class_file() {
    let library = "class B { static <T extends C> void m(T t) {} } class C {}";
    let user = "class A { void m() { B.m(null); } }";
    let sandbox = Sandbox::with(&[("B.java", library), ("A.java", user)]);
    sandbox.clinit_javac(&["-d", "lib", "B.java"]).succeeded();
    let intact = sandbox.classes("lib").remove("B.class").unwrap();
    let legal = b"<T:LC;>(TT;)V";
    let start = intact.windows(legal.len()).position(|it| it == legal).unwrap();
    for cyclic in ["<T:TT;>(TT;)V", "<T:[TT;>(TT;)V"] {
        let length = u16::try_from(cyclic.len()).unwrap().to_be_bytes();
        let (before, after) = (&intact[..start - length.len()], &intact[start + legal.len()..]);
        sandbox.write("lib/B.class", [before, &length, cyclic.as_bytes(), after].concat());
        let finished = sandbox.clinit_javac(&["-cp", "lib", "-d", "out", "A.java"]);
        finished.failed_with(1, "bad class file: lib/B.class");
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
    std::os::unix::fs::symlink("itself", sandbox.path("itself")).unwrap();
    sandbox.clinit_javac(&["-d", "itself", "src/A.java"]).failed_with(1, "symbolic links");
}

#[test]
fn chains_that_start_with_chains_count_as_one() {
    let chain = format!("{})", " + 1".repeat(9000));
    let source = format!("class A {{ int n = {}1{}; }}", "(".repeat(100), chain.repeat(100));
    Sandbox::with(&[("A.java", &source)]).clinit_javac(&["A.java"]).failed_with(1, "operators");
}

#[test]
fn generated_code_compiles_and_runs() {
    for shape in super::generated::SHAPES {
        let sandbox = Sandbox::with(&[("T.java", &shape.source(shape.size))]);
        sandbox.clinit_javac(&["T.java"]).succeeded();
        assert_eq!(sandbox.java(".", "T").stdout, shape.size.to_string(), "{}", shape.name);
    }
}
