//! `clinit check`: its inputs, its formats, and findings that a JVM must confirm.

use crate::support::*;

const EARLY_READ: &str = "class A { static int early = A.late; static int late = 1; }";

fn findings(sandbox: &Sandbox, input: &str) -> Vec<String> {
    findings_with(sandbox, &[input])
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
    assert_eq!([&result["ruleId"], &place["artifactLocation"]["uri"]], ["early-read", "A.java"]);
    assert_eq!(place["region"]["startLine"], 2);
    assert!(result["codeFlows"][0]["threadFlows"][0]["locations"][0].is_object());
}

#[test]
fn findings_behind_callbacks_and_threads_are_exact_and_show_on_a_jvm() {
    let folder = project("tests/cases/callbacks");
    let sources = children(&folder).into_iter().map(|file| std::fs::read_to_string(file).unwrap());
    let sources: String = sources.collect();
    let mut expected =
        Vec::from_iter(sources.lines().filter_map(|l| l.strip_prefix("// finding: ")));
    expected.sort_unstable();
    let sandbox = Sandbox::new();
    sandbox.clinit_javac(&compilation(&folder, "out", &[])).succeeded();
    assert_eq!(findings(&sandbox, &text(&folder)), expected);
    assert_eq!(findings(&sandbox, "out"), expected);

    sandbox.write("report.json", sandbox.clinit(&["check", "out", "--format", "json"]).stdout);
    let prover = text(&project("tests/java/ShowFindings.java"));
    let verdicts = sandbox.tool("java", &[&prover, "999", "0", "out", "report.json"]).succeeded();
    let shown = verdicts.stdout.lines().filter(|line| line.starts_with("shown: "));
    assert_eq!(shown.count(), expected.len(), "{}", verdicts.stdout);
}

#[test]
fn findings_do_not_show_on_a_jvm_once_they_are_fixed() {
    let source = "class A { static int early = A.late, late = 1; static void m() {} }
        class P { static Object it = new Q(); } class Q extends P {}
        class T { static int port = Integer.parseInt(\"x\"); }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    sandbox.write("report.json", sandbox.clinit(&["check", "A.java", "--format", "json"]).stdout);
    let fixes = [("A.late,", "0,"), ("new Q()", "new Object()"), ("\"x\"", "\"1\"")];
    sandbox.write("A.java", fixes.iter().fold(source.to_owned(), |it, (a, b)| it.replace(a, b)));
    sandbox.compile("-d out A.java");
    let prover = text(&project("tests/java/ShowFindings.java"));
    let verdicts =
        sandbox.tool("java", &[&prover, "9", "0", "out", "report.json"]).succeeded().stdout;
    assert_eq!(
        verdicts.lines().filter(|it| it.starts_with("not shown: ")).count(),
        3,
        "{verdicts}"
    );
}

#[test]
fn a_multi_release_jar_is_checked_as_its_release_sees_it() {
    let sandbox = Sandbox::with(&[("old/A.java", "class A {}"), ("new/A.java", EARLY_READ)]);
    for folder in ["old", "new"] {
        sandbox.clinit_javac(&["--release", "11", &format!("{folder}/A.java")]).succeeded();
    }
    let parts = ["-C", "old", "A.class", "--release", "17", "-C", "new", "A.class"];
    sandbox.tool("jar", &[&["cf", "a.jar"][..], &parts].concat()).succeeded();
    assert_eq!(findings(&sandbox, "a.jar"), ["early-read A.late"]);
    sandbox.clinit(&["check", "a.jar", "--release", "11"]).succeeded();
}

#[test]
fn the_class_path_is_followed_but_not_reported() {
    let library =
        format!("public class L {{ static void run(Runnable r) {{ r.run(); }} }} {EARLY_READ}");
    let user =
        "class U { static { L.run(() -> System.out.println(A.early + U.n)); } static int n = 1; }";
    let sandbox = Sandbox::with(&[("L.java", &library), ("U.java", user)]);
    sandbox.clinit_javac(&["-d", "lib", "L.java"]).succeeded();
    let report = sandbox.clinit(&["check", "-cp", "lib", "U.java"]).stdout;
    assert!(report.starts_with("early-read: U.n") && report.ends_with("\n1 finding\n"), "{report}");
}

#[test]
fn an_archive_past_a_limit_is_refused() {
    let sandbox = Sandbox::with(&[("A.class", "")]);
    sandbox.tool("jar", &["cfM", "0.jar", "A.class"]).succeeded();
    for depth in 1..=3 {
        let (outer, inner) = (format!("{depth}.jar"), format!("{}.jar", depth - 1));
        sandbox.tool("jar", &["cfM", &outer, &inner]).succeeded();
    }
    sandbox.clinit(&["check", "3.jar"]).failed_with(1, "3.jar; its jars nest more than 2 deep");

    let mut jar = std::fs::read(sandbox.path("0.jar")).unwrap();
    let directory = jar.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    jar[directory + 24..][..4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    sandbox.write("huge.jar", jar);
    sandbox.clinit(&["check", "huge.jar"]).failed_with(1, "unpacks to more than 1024 MiB");
}

#[test]
fn cycles_are_drawn() {
    let source = "class A { static Object b = new B(); }\nclass B extends A {}";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    let draw = |format| sandbox.clinit(&["check", "A.java", "--format", format]).stdout;
    let edges =
        ["n0 -> n1 [label=\"needed at A.java:1\"", "n1 -> n0 [label=\"needs A as a supertype"];
    assert!(edges.iter().all(|edge| draw("dot").contains(edge)), "{}", draw("dot"));
    assert!(draw("svg").contains(">needs A as a supertype</text>"));
}

#[test]
fn compile_warns_within_one_class() {
    let source = "class A {\n static int early = late();\n static { late = 2; }\n \
        static int late = 1;\n static int late() { return late; }\n}\n\
        class B { static int n = C.n; } class C { static int n = B.n; }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    let report = sandbox.clinit(&["compile", "A.java", "--format", "json"]).succeeded().json();
    let warnings = report["diagnostics"].as_array().unwrap().iter();
    let warnings = warnings.map(|each| format!("{} {}", each["code"], each["at"]["line"]));
    assert_eq!(Vec::from_iter(warnings), ["\"early-read\" 5", "\"lost-write\" 3"]);
    assert!(sandbox.path("A.class").exists());

    let quiet = source.replace(
        " static int late()",
        "@SuppressWarnings(\"clinit:early-read\") static int late()",
    );
    sandbox.write("A.java", quiet);
    sandbox.clinit(&["compile", "A.java"]).failed_with(0, "\n1 warning\n");
}
