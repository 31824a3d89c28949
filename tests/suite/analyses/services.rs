//! What the class path of a run decides: the providers of a service, and optional classes.

use super::trace::observed;
use crate::support::*;

const CODEC: &str = "package p; public interface Codec { int id(); }";

/// The rows of `trace` without their package; an uncertain one ends in `?`.
fn rows(sandbox: &Sandbox, arguments: &str) -> String {
    let report = sandbox.clinit(&words(&format!("trace --format json {arguments}"))).json();
    let rows = items(&report["initializations"]).map(|row| {
        let class = row["class"].as_str().unwrap().trim_start_matches("p.");
        format!("{class}{}", if row["certain"] == true { "" } else { "?" })
    });
    Vec::from_iter(rows).join(" ")
}

fn run_time_classes(sandbox: &Sandbox, arguments: &str) -> String {
    let report = sandbox.clinit(&words(&format!("build-time --format json {arguments}"))).json();
    let classes = items(&report["classes"]).filter(|verdict| verdict["when"] == "run-time");
    Vec::from_iter(classes.map(|verdict| verdict["class"].as_str().unwrap())).join(" ")
}

fn codec(name: &str, members: &str) -> String {
    format!(
        "package p; public class {name} implements Codec {{
        public int id() {{ return 1; }} {members} }}"
    )
}

fn with_codecs(main: &str) -> Sandbox {
    let main = format!(
        "package p; import java.util.*; class After {{ static int n; }}
        public class Main {{ public static void main(String[] args) {{ {main} }} }}"
    );
    let sandbox = Sandbox::with(&[("src/p/Codec.java", CODEC), ("src/p/Main.java", &main)]);
    for name in ["Zip", "Gzip", "Unlisted"] {
        sandbox.write(&format!("src/p/{name}.java"), codec(name, ""));
    }
    sandbox.write("src/p/Bad.java", codec("Bad", "public Bad() { throw new RuntimeException(); }"));
    sandbox
}

#[test]
fn providers_are_created_one_by_one_as_on_a_jvm() {
    let load = "ServiceLoader.load(Codec.class)";
    let own = "ServiceLoader.load(Codec.class, Main.class.getClassLoader())";
    let cases = [
        (format!("{load}.iterator().hasNext(); After.n++;"), "After"),
        (format!("{own}.findFirst().get().id(); After.n++;"), "Zip After"),
        (format!("for (Codec each : {load}) if (After.n++ == 1) break;"), "Zip After Gzip"),
        (
            format!(
                "{load}.stream().filter(p -> p.type() == Gzip.class).map(p -> p.get()).count();"
            ),
            "Gzip",
        ),
        (
            format!(
                "try {{ {load}.forEach(Codec::id); }}
                catch (ServiceConfigurationError e) {{ After.n++; }}"
            ),
            "Zip Gzip Bad After",
        ),
        (
            format!(
                "var all = {load}; if (all.findFirst().get() == all.iterator().next()) After.n++;"
            ),
            "Zip After",
        ),
    ];
    for (main, expected) in cases {
        let sandbox = with_codecs(&main);
        sandbox.write(
            "out/META-INF/services/p.Codec",
            "# In this order.\np.Zip\n p.Gzip # Two\np.Zip\np.Bad",
        );
        sandbox.clinit_javac(&compilation(&sandbox.path("src"), "out", &[])).succeeded();
        let found = rows(&sandbox, "out");
        assert_eq!(found, format!("Main {expected}"), "{main}");
        assert_eq!(found, observed(&sandbox, "p.Main").join(" ").replace("p.", ""), "{main}");
    }
}

#[test]
fn another_loader_may_find_no_provider() {
    let sandbox = with_codecs(
        "ServiceLoader.load(Codec.class, ClassLoader.getPlatformClassLoader()).forEach(Codec::id);",
    );
    sandbox.write("src/META-INF/services/p.Codec", "p.Zip");
    assert_eq!(rows(&sandbox, "src"), "Main Zip?");
}

#[test]
fn a_module_may_provide_by_a_method() {
    let sandbox = with_codecs("ServiceLoader.load(Codec.class).forEach(Codec::id);");
    let factory =
        "package p; public class Factory { public static Codec provider() { return new Gzip(); } }";
    sandbox.write("src/p/Factory.java", factory);
    sandbox.write(
        "src/module-info.java",
        "module m { uses p.Codec; provides p.Codec with p.Factory, p.Zip; }",
    );
    sandbox.clinit_javac(&compilation(&sandbox.path("src"), "out", &[])).succeeded();
    let log =
        sandbox.tool("java", &words("-Xlog:class+init=info -p out -m m/p.Main")).succeeded().stdout;
    let names = log.split("Initializing 'p/").skip(1).filter_map(|rest| rest.split('\'').next());
    let expected = Vec::from_iter(names.filter(|name| !name.contains("$$"))).join(" ");
    assert_eq!(expected, "Main Factory Gzip Zip");
    for input in ["out", "src"] {
        assert_eq!(rows(&sandbox, input), expected);
    }
}

#[test]
fn hazards_behind_a_service_show_on_a_jvm_and_no_value_rests_on_one() {
    let registry = "package p; import java.util.*; public class Registry {
        static int count;
        static { for (Codec codec : ServiceLoader.load(Codec.class)) count += codec.id(); }
        static int base = 5; }";
    let filter = "package p; import java.util.*; public abstract class Filter {
        static final Optional<Filter> FIRST = ServiceLoader.load(Filter.class).findFirst(); }";
    let sandbox = Sandbox::with(&[
        ("src/p/Codec.java", CODEC),
        ("src/p/Registry.java", registry),
        ("src/p/Zip.java", &codec("Zip", "int seen = Registry.base;")),
        ("src/p/Filter.java", filter),
        ("src/p/Gray.java", "package p; public class Gray extends Filter {}"),
        ("out/META-INF/services/p.Codec", "p.Zip"),
        ("out/META-INF/services/p.Filter", "p.Gray"),
    ]);
    sandbox.clinit_javac(&compilation(&sandbox.path("src"), "out", &[])).succeeded();
    let report = sandbox.clinit(&["check", "out", "--format", "json"]);
    let findings = report.json();
    let rules = items(&findings["findings"]).map(|finding| finding["rule"].as_str().unwrap());
    assert_eq!(Vec::from_iter(rules), ["early-read", "init-deadlock"]);
    sandbox.write("report.json", report.stdout);
    let prover = text(&project("tests/java/ShowFindings.java"));
    let verdicts = sandbox.tool("java", &[&prover, "9", "0", "out", "report.json"]).succeeded();
    assert_eq!(verdicts.stdout.lines().filter(|line| line.starts_with("shown: ")).count(), 2);
    assert_eq!(run_time_classes(&sandbox, "out"), "p.Filter p.Gray p.Registry");
}

#[test]
fn a_probe_for_an_optional_jar_or_a_newer_member_is_unknown() {
    let probe = |name: &str, body: &str, caught: &str| {
        format!(
            "class {name} {{ static boolean has;
            static {{ try {{ {body}; has = true; }} catch ({caught} e) {{}} }} }}"
        )
    };
    let source = [
        probe("ByName", "Class.forName(\"Extra\")", "ClassNotFoundException"),
        probe("ByLiteral", "Extra.class.getName()", "NoClassDefFoundError"),
        probe("ByUse", "new Extra()", "Throwable"),
        probe("ByMember", "Math.clamp(1, 2, 3)", "NoSuchMethodError"),
        probe("ByNewName", "Class.forName(\"java.lang.Record\")", "ClassNotFoundException"),
        probe("OldMember", "\"\".isBlank(); Class.forName(\"java.lang.Module\")", "Throwable"),
        probe("NoProbe", "new Extra()", "RuntimeException"),
    ];
    let sandbox = Sandbox::with(&[
        ("Extra.java", "public class Extra {}"),
        ("Probes.java", &source.concat()),
    ]);
    sandbox.compile("-d lib Extra.java");
    sandbox.compile("-source 11 -target 11 -d out Extra.java Probes.java");
    std::fs::remove_file(sandbox.path("out/Extra.class")).unwrap();
    assert_eq!(
        run_time_classes(&sandbox, "-cp lib out"),
        "ByLiteral ByMember ByName ByNewName ByUse"
    );
}
