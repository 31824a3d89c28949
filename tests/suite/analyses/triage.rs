//! What `clinit check` says of its findings, and which of them it keeps.

use crate::support::*;

const CYCLE: &str = "class Page { static int width = Margin.width * 8; }
    class Margin { static int width = Page.width / 8 + 1; }
    class Unused { static int early = Unused.late; static int late = 1; }";

#[test]
fn a_finding_is_proved_or_names_its_condition() {
    let cases = [
        ("", "use();", "", None),
        ("if (Boolean.getBoolean(\"k\")) n = 1; else n = 2;", "use();", "", None),
        ("for (long i = System.nanoTime(); i > 0; i /= 2) n++;", "use();", "", None),
        ("try { System.in.read(); } catch (java.io.IOException e) {}", "use();", "", None),
        ("if (System.getenv() == null) throw new IllegalStateException();", "use();", "", None),
        ("if (System.getenv(\"k\") != null)", "use();", "use();", None),
        (
            "if (System.getenv(\"k\") != null)",
            "use();",
            "",
            Some("A.java:2, which calls java.lang.System.getenv"),
        ),
        (
            "if (System.nanoTime() > 0) throw new Error();",
            "use();",
            "",
            Some("the test at A.java:2"),
        ),
        (
            "try { System.in.read(); } catch (java.io.IOException e) {",
            "use();",
            "}",
            Some("an exception at A.java:2"),
        ),
        ("System.loadLibrary(\"none\");", "use();", "", Some("native code")),
    ];
    for (before, read, after, condition) in cases {
        let source = format!(
            "class A {{ static int n; static {{\n{before}\n{read}\n{after} }}
            static int late = 1; static void use() {{ n = late; }} }}"
        );
        let sandbox = Sandbox::with(&[("A.java", &source)]);
        let finding =
            &sandbox.clinit(&["check", "A.java", "--format", "json"]).json()["findings"][0];
        assert_eq!(finding["proved"], condition.is_none(), "{before}: {finding}");
        let named = finding["condition"].as_str();
        assert!(named.unwrap_or("").contains(condition.unwrap_or("")), "{before}: {named:?}");
    }
}

#[test]
fn a_finding_is_not_proved_if_its_class_cannot_be_linked() {
    let source = "class Optional extends Error {} class A { static int early = A.late, late = 1;
        static void guard(Runnable work) { try { work.run(); } catch (Optional e) {} } }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    sandbox.compile("-d out A.java");
    std::fs::remove_file(sandbox.path("out/Optional.class")).unwrap();
    let report = sandbox.clinit(&["check", "out"]).stdout;
    assert!(report.contains("\n  depends on linking A, which "), "{report}");
}

#[test]
fn a_finding_names_its_jars() {
    let sandbox = Sandbox::with(&[("A.java", CYCLE)]);
    sandbox.compile("-d out A.java");
    sandbox.jar("cf page.jar -C out Page.class");
    sandbox.jar("cf margin.jar -C out Margin.class");
    let report = sandbox.clinit(&["check", "page.jar", "margin.jar", "--format", "json"]).json();
    let jars = Vec::from_iter(items(&report["findings"]).map(|each| each["jars"].to_string()));
    assert_eq!(jars, [r#"["margin.jar"]"#, r#"["page.jar"]"#, r#"["margin.jar","page.jar"]"#]);
    let text = sandbox.clinit(&["check", "page.jar", "margin.jar"]).stdout;
    assert!(text.contains("\n  in page.jar; proved\n"), "{text}");
}

#[test]
fn the_subclasses_that_one_initializer_creates_are_one_finding() {
    let source = text(&project("tests/cases/baseline/Naming.java"));
    let report = Sandbox::new().clinit(&["check", &source, "--format", "json"]).json();
    let mut found = items(&report["findings"]).filter(|each| each["classes"][0] == "Naming");
    let likewise = found.next().unwrap()["likewise"].to_string();
    assert_eq!(likewise, r#"["Naming$Base","Naming$Kebab","Naming$Snake"]"#);
    assert_eq!(found.next(), None);
}

#[test]
fn one_initializer_that_reads_several_subclasses_or_locks_several_objects_is_one_cause() {
    let source = "class Base { static Object[] all = {One.IT, Two.IT}; }
        class One extends Base { static final Object IT = new Object(); }
        class Two extends Base { static final Object IT = new Object(); }
        enum Kind { A, B; synchronized Object id() { return new Id(); } }
        class Id { static Object a = Kind.A.id(), b = Kind.B.id(); }";
    let sandbox = Sandbox::with(&[
        ("A.java", source),
        ("known.json", r#"{"version": 1, "findings": ["early-read One.IT"]}"#),
    ]);
    let deadlocks = ["init-deadlock Base One", "init-deadlock Id"];
    assert_eq!(
        findings_with(&sandbox, &["A.java"]),
        [&["early-read One.IT"], &deadlocks[..]].concat()
    );
    assert_eq!(
        findings_with(&sandbox, &["A.java", "--baseline", "known.json"])[0],
        "early-read Two.IT"
    );
    sandbox.clinit(&["check", "A.java", "--write-baseline", "known.json"]).succeeded();
    sandbox.clinit(&["check", "A.java", "--baseline", "known.json"]).succeeded();
}

#[test]
fn a_baseline_of_the_first_release_accepts_what_it_accepted() {
    let sandbox = Sandbox::new();
    let [source, baseline] = ["Naming.java", "baseline.json"]
        .map(|name| text(&project("tests/cases/baseline").join(name)));
    sandbox.compile(&format!("-d out {source}"));
    for input in [&source, "out"] {
        let report = sandbox.clinit(&["check", input, "--baseline", &baseline]).succeeded();
        assert_eq!(report.stdout, "0 findings, and 9 in the baseline\n");
    }
    sandbox.write(
        "More.java",
        "class More { static Object it = new Less(); } class Less extends More {}",
    );
    let new = findings_with(&sandbox, &[&source, "More.java", "--baseline", &baseline]);
    assert_eq!(new, ["init-deadlock Less More"]);
}

#[test]
fn with_a_main_class_only_what_it_can_run_into_is_kept() {
    let on_thread = |class| format!("new Thread(() -> System.out.println({class}.width)).start();");
    let all = ["early-read Margin.width", "early-read Page.width", "init-deadlock Margin Page"];
    let cases: [(String, &[&str]); 6] = [
        (String::new(), &[]),
        ("int n = Page.width + Margin.width;".into(), &all[1..2]),
        ("int n = args.length > 0 ? Page.width : Margin.width;".into(), &all[..2]),
        (on_thread("Margin"), &all[..1]),
        (on_thread("Margin") + "int n = Page.width;", &all),
        (format!("int n = Page.width; {}", on_thread("Margin")), &all[1..2]),
    ];
    for (body, expected) in cases {
        let main = format!("class Main {{ public static void main(String[] args) {{ {body} }} }}");
        let sandbox = Sandbox::with(&[("A.java", CYCLE), ("Main.java", &main)]);
        assert_eq!(findings_with(&sandbox, &[".", "--main", "Main"]), expected, "{body}");
    }
    let sandbox = Sandbox::with(&[("A.java", CYCLE)]);
    sandbox.clinit(&["check", ".", "--main", "Page"]).failed_with(2, "Page has no main method");
}

/// GitHub refuses a result or a step without a physical location, and a rule without these texts.
#[test]
fn sarif_has_what_code_scanning_requires_even_without_line_tables() {
    let source = format!(
        "package p; {CYCLE}
        class Top {{ static Top it = new In(); static class In extends Top {{}} }}"
    );
    let sandbox = Sandbox::with(&[("A.java", &source)]);
    sandbox.compile("-g:none -d out A.java");
    let log = sandbox.clinit(&["check", "out", "--format", "sarif"]).json();
    let run = &log["runs"][0];
    for rule in items(&run["tool"]["driver"]["rules"]) {
        let texts = ["shortDescription", "fullDescription", "help"];
        assert!(texts.iter().all(|key| rule[key]["text"].is_string()), "{rule}");
    }
    assert_eq!(items(&run["results"]).count(), 5);
    for result in items(&run["results"]) {
        let flows = items(&result["codeFlows"][0]["threadFlows"]);
        let steps = flows.flat_map(|flow| items(&flow["locations"])).map(|step| &step["location"]);
        for place in steps.chain([&result["locations"][0]]).map(|each| &each["physicalLocation"]) {
            let uri = place["artifactLocation"]["uri"].as_str().unwrap();
            assert!(uri.starts_with("p/") && uri.ends_with(".java") && !uri.contains('%'), "{uri}");
            assert_eq!(place["region"]["startLine"], 1);
        }
    }
}

#[test]
fn the_providers_may_lie_in_a_folder_of_resources() {
    let source =
        "public class Zip implements Runnable { public void run() {} static int n = A.late; }
        class A { static { java.util.ServiceLoader.load(Runnable.class).findFirst(); }
        static int late = 1; }";
    let sandbox = Sandbox::with(&[
        ("java/Zip.java", source),
        ("resources/META-INF/services/java.lang.Runnable", "# comment\r\nZip # own\r\n"),
    ]);
    let found = findings_with(&sandbox, &["java", "resources"]);
    assert_eq!(found, ["early-read A.late", "init-deadlock A Zip"]);
}

#[test]
fn a_class_that_the_jdk_hides_is_not_judged() {
    let own = "package javax.xml.namespace; public class QName { static int a = QName.b, b = 1; }";
    let sandbox = Sandbox::with(&[("src/QName.java", own), ("A.java", CYCLE)]);
    sandbox.compile("--patch-module java.xml=src -d out src/QName.java");
    let report = sandbox.clinit(&["check", "out", "A.java"]).failed_with(1, "that the JDK has too");
    assert!(!report.stdout.contains("QName"), "{}", report.stdout);
}
