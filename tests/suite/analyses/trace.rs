//! Holds `clinit trace` against the JVM's log of initializations.

use crate::support::*;
use std::path::Path;

/// The program's classes in the order in which the JVM starts their initializers.
pub fn observed(sandbox: &Sandbox, main: &str) -> Vec<String> {
    sandbox.tool("java", &["-Xlog:class+init=info:file=init.log", "-cp", "out", main]);
    let (log, own) = (std::fs::read(sandbox.path("init.log")).unwrap(), sandbox.classes("out"));
    let log = String::from_utf8_lossy(&log);
    let names = log.split("Initializing '").skip(1).filter_map(|rest| rest.split('\'').next());
    names
        .filter(|name| own.contains_key(&format!("{name}.class")))
        .map(|name| name.replace('/', "."))
        .collect()
}

/// Checks that no class is missing and that the certain ones are in order. Returns those, and
/// whether they are all.
fn certain_classes(case: &Path) -> (Vec<String>, bool) {
    let (sandbox, main) = (Sandbox::new(), main_class(case));
    sandbox.clinit_javac(&compilation(case, "out", &[])).succeeded();
    let report = sandbox.clinit(&["trace", "out", "--main", main, "--format", "json"]).json();
    let listed = report["initializations"].as_array().unwrap();
    let mut expected = observed(&sandbox, main);
    for class in &expected {
        assert!(listed.iter().any(|each| each["class"] == **class), "{main}: {class} is missing");
    }
    let certain = listed.iter().filter(|each| each["certain"] == true);
    let certain: Vec<String> =
        certain.map(|each| each["class"].as_str().unwrap().to_owned()).collect();
    expected.retain(|class| certain.contains(class));
    assert_eq!(certain, expected, "{main}");
    let is_exact = certain.len() == listed.len();
    (certain, is_exact)
}

#[test]
fn traces_are_the_jvms() {
    let cases = ["tour", "clinit"]
        .map(|topic| children(&project("tests/cases/compile").join(topic)))
        .concat();
    let runnable = cases.iter().filter(|case| !main_class(case).starts_with("Bad"));
    let inexact: Vec<_> =
        runnable.filter(|case| !certain_classes(case).1).map(|case| main_class(case)).collect();
    // Serialization initializes the classes in one, and other threads do in the other.
    assert_eq!(inexact, ["EmptyStaticBlocks", "OnceAcrossThreads"]);
}

#[test]
fn unknown_values_leave_only_what_depends_on_them_uncertain() {
    for case in children(&project("tests/cases/unknowns")) {
        let source = std::fs::read_to_string(&case).unwrap();
        let expected = source.lines().find_map(|line| line.strip_prefix("// certain: ")).unwrap();
        let (certain, _) = certain_classes(&case);
        let simple_names: Vec<_> =
            certain.iter().filter_map(|class| class.rsplit('$').next()).collect();
        assert_eq!(simple_names.join(" "), expected);
    }
}

#[test]
fn a_failure_is_shown_with_its_consequence() {
    let case = text(&project("tests/cases/compile/clinit/FailedInitialization.java"));
    let trace = Sandbox::new().clinit(&["trace", &case, "--steps"]).succeeded().stdout;
    assert!(trace.contains("NumberFormatException: ExceptionInInitializerError"), "{trace}");
    assert!(trace.contains("$Child failed before: NoClassDefFoundError"), "{trace}");
    assert!(trace.contains("12  mark it as failed, and throw"), "{trace}");
}

#[test]
fn nothing_is_certain_that_a_missing_argument_or_a_library_decides() {
    let cases = [
        ("String first = args[0]; A.n++;", "2?  A"),
        ("int share = 1 / args.length; A.n++;", "2?  A"),
        ("String first = args.length > 0 ? args[0] : null; A.n++;", "2  A"),
        ("try { Thread.sleep(1); } catch (InterruptedException e) { A.n++; }", "2?  A"),
        (
            "try { new FutureTask<>(() -> 1).get(); } catch (ExecutionException e) { A.n++; }",
            "?  A ",
        ),
        (
            "try { CompletableFuture.runAsync(() -> {}).join(); } catch (Error e) { A.n++; }",
            "?  A ",
        ),
        ("Runtime.getRuntime().addShutdownHook(new Thread(() -> A.n++));", "?  A "),
        ("enum K { P { void go() { A.n++; } }; void go() {} } K.valueOf(args[0]).go();", "?  A "),
        ("java.beans.Beans.instantiate(null, \"A\");", "2?  A"),
    ];
    for (body, row) in cases {
        let source = format!(
            "import java.util.concurrent.*; class A {{ static int n; }}
            class M {{ void main(String[] args) throws Exception {{ {body} }} }}"
        );
        let trace = Sandbox::with(&[("M.java", &source)]).clinit(&["trace", "M.java"]).stdout;
        assert!(trace.contains(row), "{body}:\n{trace}");
    }
}

#[test]
fn assertions_are_off_unless_asked_for() {
    let source = "class A { static int n; } class M { void main() { assert A.n == 0; } }";
    let sandbox = Sandbox::with(&[("M.java", source)]);
    assert!(!sandbox.clinit(&["trace", "M.java"]).succeeded().stdout.contains("getstatic A.n"));
    assert!(sandbox.clinit(&["trace", "-ea", "M.java"]).stdout.contains("getstatic A.n"));
}

#[test]
fn a_limit_and_a_missing_class_are_named_and_the_rest_is_analysed() {
    let source = "class Gone { static void m() {} } class Late { static int n; } \
        class M { void main() { Gone.m(); for (long i = 0; i >= 0; i++) {} Late.n++; } }";
    let sandbox = Sandbox::with(&[("M.java", source), ("out/Damaged.class", "no class")]);
    sandbox.clinit_javac(&["-d", "out", "M.java"]).succeeded();
    std::fs::remove_file(sandbox.path("out/Gone.class")).unwrap();
    let trace = sandbox.clinit(&["trace", "out"]).failed_with(0, "class Gone was not found");
    assert!(trace.stderr.contains("Damaged.class"), "{}", trace.stderr);
    assert!(trace.stdout.contains("2?  Late") && trace.stdout.contains("reached its limit"));
}

#[test]
fn pictures_keep_names_as_text() {
    let source = "class A { static int n; } class M { void main() { A.n++; } }";
    let sandbox = Sandbox::with(&[("<b>&\".java", source)]);
    let draw = |format| sandbox.clinit(&["trace", ".", "--format", format]).succeeded().stdout;
    assert!(draw("dot").contains("n0 -> n1 [label=\"<b>&amp;\\\".java:1: getstatic A.n\""));
    assert!(draw("svg").contains(">&lt;b&gt;&amp;\".java:1: getstatic A.n</text>"));
}

#[test]
fn no_damage_to_a_class_file_crashes_an_analysis() {
    let source = "class M { static String s = \"a\" + new int[] {1}[0]; static Runnable r = () -> {}; \
        void main() { try { switch (s.length()) { case 2 -> r.run(); } } finally { s = null; } } }";
    let sandbox = Sandbox::with(&[("M.java", source)]);
    sandbox.clinit_javac(&["-d", "out", "M.java"]).succeeded();
    let intact = sandbox.classes("out").remove("M.class").unwrap();
    for (index, command) in (0..intact.len()).zip(["trace", "explain"].into_iter().cycle()) {
        let mut damaged = intact.clone();
        damaged[index] ^= 0x03;
        sandbox.write("out/M.class", damaged);
        let finished = sandbox.clinit(&[command, "out"]);
        assert!(matches!(finished.code, 0..=2), "byte {index}: {}", finished.stderr);
    }
}
