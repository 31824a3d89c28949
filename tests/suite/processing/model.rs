//! A processor prints the whole model, and the answers of `Elements` and `Types`.

use crate::support::*;

/// Where javac answers with one of these, it has a bug, and any answer will do.
const CRASHES: [&str; 3] = ["ClassCastException", "NullPointerException", "AssertionError"];

fn sources(folder: &str) -> Vec<String> {
    let files = files_in(&project(&format!("tests/processors/{folder}")), "java");
    files.iter().map(|file| text(file)).collect()
}

fn with_printer() -> Sandbox {
    let (sandbox, mut files) = (Sandbox::new(), sources("printer"));
    // With these on its path, it also prints annotations as objects.
    let annotations = ["Tag", "Tags", "Kept", "Use"];
    files
        .extend(sources("model").into_iter().filter(|it| annotations.contains(&stem(it.as_ref()))));
    sandbox.clinit_javac(&[words("--release 17 -d printer"), files].concat()).succeeded();
    sandbox
}

#[track_caller]
fn assert_prints_as_in_javac(sandbox: &Sandbox, flags: &str, files: &[String], least_lines: usize) {
    let call = |output: &str| {
        let printer = "-proc:only -processorpath printer -processor printer.ModelPrinter";
        [&words(&format!("-d {output} {printer} {flags}")), files].concat()
    };
    let (javac, ours) = (sandbox.javac(&call("javac")), sandbox.clinit_javac(&call("ours")));
    assert!(ours.code == javac.code && javac.code <= 1, "{}{}", ours.stderr, javac.stderr);
    let [expected, found] = ["javac", "ours"]
        .map(|side| std::fs::read_to_string(sandbox.path(&format!("{side}/model.txt"))).unwrap());
    for (number, (expected, found)) in expected.lines().zip(found.lines()).enumerate() {
        if !CRASHES
            .iter()
            .any(|crash| expected.contains(&format!(" {crash}")) || expected.ends_with(crash))
        {
            assert_eq!(expected, found, "in line {} with {flags}", number + 1);
        }
    }
    assert_eq!(expected.lines().count(), found.lines().count());
    assert!(found.lines().count() > least_lines);
}

#[test]
fn of_sources() {
    let sandbox = with_printer();
    assert_prints_as_in_javac(&sandbox, "", &sources("model"), 10_000);
    assert_prints_as_in_javac(&sandbox, "-Amodules=java.sql", &sources("module"), 1000);
    let mut unknowns = sources("inputs/app");
    unknowns.retain(|file| ["Unknowns", "Mark"].contains(&stem(file.as_ref())));
    assert_prints_as_in_javac(&sandbox, "", &unknowns, 2000);
    let without_modules = sources("module/mart");
    assert_prints_as_in_javac(&sandbox, "--release 8", &without_modules, 500);
}

#[test]
fn of_class_files() {
    let sandbox = with_printer();
    for (jar, flag) in [("variables", "-g"), ("parameters", "-parameters")] {
        sandbox
            .clinit_javac(&[words(&format!("{flag} -d {jar}")), sources("model")].concat())
            .succeeded();
        sandbox.jar(&format!("cf {jar}.jar -C {jar} ."));
        let flags = format!("-cp {jar}.jar -Apackages=shop,other Loose");
        assert_prints_as_in_javac(&sandbox, &flags, &[], 10_000);
    }
    let of_jdk = "-Apackages=java.util.function,java.lang.annotation java.util.Map";
    assert_prints_as_in_javac(&sandbox, of_jdk, &[], 10_000);
}

#[test]
fn of_three_modules_of_the_jdk() {
    let sandbox = with_printer();
    let archive = text(&jdk().join("lib/src.zip"));
    for module in ["java.logging", "java.prefs", "java.datatransfer"] {
        sandbox.tool("jar", &["xf", &archive, module]).succeeded();
        let files =
            Vec::from_iter(files_in(&sandbox.path(module), "java").iter().map(|it| text(it)));
        assert_prints_as_in_javac(&sandbox, "", &files, 10_000);
    }
}
