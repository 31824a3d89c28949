//! Warnings and notes, held against javac's under each way of asking for them.

use crate::support::*;
use std::collections::BTreeSet;

/// The lines that a build tool reads.
fn findings(run: &Finished) -> BTreeSet<&str> {
    let is_read = |line: &&str| line.contains(": warning: ") || line.starts_with(['N', 'e']);
    run.stderr.lines().filter(is_read).collect()
}

#[test]
fn warnings_and_notes_are_javacs() {
    let sandbox = Sandbox::new();
    let all_flags: [&[&str]; 5] = [
        &[],
        &["-Xlint:unchecked", "-deprecation"],
        &["-Xlint:none"],
        &["-Xlint:unchecked,-removal"],
        &["-Xlint:-removal", "-Werror"],
    ];
    let jobs = all_flags.map(|flags| compilation(&project("tests/warnings"), "out", flags));
    for (job, javac) in jobs.iter().zip(sandbox.javac_each(&jobs)) {
        let ours = sandbox.clinit_javac(job).succeeded();
        let (expected, found) = (findings(&javac), findings(&ours));
        assert!(!expected.is_empty());
        assert_no_faults(expected.difference(&found).map(|line| format!("missing: {line}")));
        assert_no_faults(found.difference(&expected).map(|line| format!("extra: {line}")));
    }
}

const RAW_ADD: &str = "class T { void add(java.util.List raw) { raw.add(1); } }";

#[test]
fn a_warning_fails_the_build_only_when_it_is_shown_under_werror() {
    let sandbox = Sandbox::with(&[("T.java", RAW_ADD)]);
    let strict = sandbox.clinit_javac(&["-d", "out", "-Xlint:unchecked", "-Werror", "T.java"]);
    strict.failed_with(1, "error: warnings found and -Werror specified\n1 error\n1 warning\n");
    assert!(sandbox.classes("out").is_empty());
    sandbox.clinit_javac(&["-d", "out", "-Werror", "T.java"]).succeeded();
    assert_eq!(sandbox.classes("out").len(), 1);
}

#[test]
fn an_unknown_key_is_refused() {
    let sandbox = Sandbox::with(&[("T.java", "class T {}")]);
    let javac = sandbox.clinit_javac(&["-Xlint:cereal", "T.java"]);
    javac.failed_with(2, "invalid flag: -Xlint:cereal");
    sandbox.clinit(&["compile", "--lint", "cereal", "T.java"]).failed_with(2, "no such key");
}

#[test]
fn a_warning_about_the_command_line_under_werror_leaves_no_class() {
    let sandbox = Sandbox::with(&[("T.java", "class T {}")]);
    let strict = sandbox.clinit_javac(&words("-d out --release 8 -Werror T.java"));
    strict.failed_with(1, "[options] source value 8 is obsolete");
    assert!(sandbox.classes("out").is_empty());
}

/// Each key in a help, with whether it is marked as on by default, and the rest of its line.
fn keys_in(help: &str) -> Vec<(&str, bool, &str)> {
    let rows = help
        .lines()
        .filter(|line| line.len() > 4 && line.starts_with("  ") && !line[4..].starts_with(' '));
    let parts = rows.map(|row| (row[4..].split_once(' ').unwrap(), row.starts_with("  *")));
    parts.map(|((key, subject), is_on)| (key, is_on, subject.trim())).collect()
}

#[test]
fn the_help_and_the_manual_list_all_of_javacs_keys() {
    let sandbox = Sandbox::new();
    let ours = sandbox.clinit_javac(&["--help-lint"]).succeeded().stdout;
    let javacs = sandbox.tool("javac", &["--help-lint"]).succeeded().stdout;
    let names = |help| BTreeSet::from_iter(keys_in(help).into_iter().map(|row| row.0));
    let unlisted = Vec::from_iter(&names(&javacs) ^ &names(&ours));
    assert_eq!(unlisted, ["all", "none", "synchronization"]);
    let row = |(key, is_on, subject)| {
        format!("| `{key}` | {subject} | {} |\n", if is_on { "on" } else { "off" })
    };
    let table = String::from_iter(keys_in(&ours).into_iter().map(row));
    let manual = std::fs::read_to_string(project("docs/warnings.md")).unwrap();
    assert!(manual.contains(&table), "docs/warnings.md must have this table:\n{table}");
}

#[test]
fn an_older_jdk_gets_no_kind_of_warning_that_its_javac_lacks() {
    let source = "/** a */ /** b */ public class T implements java.io.Serializable {
        java.util.List raw; int i; public T() { i += 1L * hashCode(); } }";
    let sandbox = Sandbox::with(&[("T.java", source)]);
    let found = finish(&mut sandbox.command(project("scripts/jdk17"))).succeeded();
    let home = found.stdout.trim();
    for flags in ["-source 17", "--release 8"] {
        let job = words(&format!("-d out -Xlint:all {flags} T.java"));
        let ours = finish(sandbox.command(CLINIT_JAVAC).env("JAVA_HOME", home).args(&job));
        let javac = finish(sandbox.command(format!("{home}/bin/javac")).args(&job));
        assert_eq!(findings(&ours), findings(&javac));
        assert!(ours.stderr.ends_with("2 warnings\n"), "{}", ours.stderr);
    }
}

#[test]
fn clinit_turns_keys_on_and_off() {
    let sandbox = Sandbox::with(&[("T.java", "strictfp class T { java.util.List raw; }")]);
    let keys_with = |flags: &str| {
        let report =
            sandbox.clinit(&words(&format!("compile -d out --format json {flags} T.java"))).json();
        let given = items(&report["diagnostics"]).inspect(|warning| {
            assert!(warning["caption"].is_string() && warning["help"].is_string());
        });
        Vec::from_iter(given.map(|warning| warning["lint"].as_str().unwrap().to_owned()))
    };
    assert_eq!(keys_with(""), ["strictfp"]);
    assert_eq!(keys_with("--lint all"), ["strictfp", "rawtypes"]);
    assert_eq!(keys_with("--lint -strictfp,rawtypes"), ["rawtypes"]);
    let strict = sandbox.clinit(&words("compile -d strict --deny-warnings T.java"));
    strict.failed_with(1, "warnings found");
    assert!(sandbox.classes("strict").is_empty());
}

const BASE: &str = "public class Base { public Base() { start(); }
    private void start() { describe(); } protected void describe() {} }";
const NAMED: &str = "public class Named extends Base { private final String name = new String();
    protected void describe() { print(); } private void print() { System.out.println(name); }
    public static void main(String[] arguments) { new Named(); } }";

#[test]
fn an_escape_of_this_shows_its_path_and_the_field_that_is_read_too_early() {
    let sandbox = Sandbox::with(&[("Base.java", BASE), ("Named.java", NAMED)]);
    let call = words("compile -d out --lint this-escape --format json Base.java Named.java");
    let report = sandbox.clinit(&call).succeeded().json();
    let [escape] = Vec::from_iter(items(&report["diagnostics"]))[..] else { panic!("{report}") };
    assert_eq!(escape["caption"], "1. calls `start()`");
    assert_eq!(
        escape["labels"][0]["text"],
        "2. calls `describe()`, which can run code of a subclass"
    );
    let help = escape["help"].as_str().unwrap();
    assert!(
        help.starts_with("`Named.describe()` reads the field `name` at Named.java:2"),
        "{help}"
    );
    assert_eq!(sandbox.java("out", "Named").succeeded().stdout, "null\n");
}

#[test]
fn the_ways_of_an_escape_may_be_exponentially_many() {
    let link = |n: usize| format!("private void m{n}() {{ m{0}(); m{0}(); }}\n", n + 1);
    let chain = String::from_iter((0..50).map(link));
    let source = format!("public class T {{ public T() {{ m0(); }} {chain} void m50() {{}} }}");
    let sandbox = Sandbox::with(&[("T.java", &source)]);
    let compiled = sandbox.clinit_javac(&words("-d out -Xlint:this-escape T.java")).succeeded();
    assert!(compiled.stderr.ends_with("51 warnings\n"), "{}", compiled.stderr);
}

#[test]
fn many_sources_keep_the_texts_that_a_warning_needs() {
    let sandbox = Sandbox::with(&[("src/T.java", "class T { /** a */ /** b */ int _; }")]);
    (0..300).for_each(|n| sandbox.write(&format!("src/C{n}.java"), format!("class C{n} {{}}")));
    for flags in ["--release 8 -Xlint:-options", "--release 8 -Xlint:all"] {
        let job = compilation(&sandbox.path("src"), "out", &Vec::from_iter(flags.split(' ')));
        assert_eq!(findings(&sandbox.clinit_javac(&job)), findings(&sandbox.javac(&job)));
    }
}
