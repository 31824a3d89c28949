//! Holds the values that `explain` and `build-time` report against a JVM's.

use crate::support::*;
use serde_json::Value;

/// Each is a class, a static and its text.
fn assert_equal_to_the_jvms(sandbox: &Sandbox, claims: &[(&str, &str, &str)]) {
    let mut arguments = vec![text(&project("tests/java/PrintStatics.java")), "out".to_owned()];
    arguments.extend(claims.iter().map(|claim| claim.0.to_owned()));
    arguments.dedup();
    let printed = sandbox.tool("java", &arguments).succeeded().stdout;
    assert_no_faults(claims.iter().filter_map(|(class, field, value)| {
        let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
        (!printed.contains(&format!("@{class}.{field} {hex}\n")))
            .then(|| format!("{class}.{field} is not {value}"))
    }));
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn compiled(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let files = folders.iter().flat_map(|folder| children(&project(folder)));
    let files = files.filter(|file| file.is_file() && !main_class(file).starts_with("Bad"));
    for file in files {
        sandbox.clinit_javac(&compilation(&file, "out", &[])).succeeded();
    }
    sandbox
}

#[test]
fn explained_values_are_the_jvms() {
    let sandbox = compiled(&["tests/cases/compile/forward", "tests/cases/compile/constants"]);
    let report = sandbox.clinit(&["explain", "out", "--format", "json"]).succeeded().json();
    let fields = items(&report["classes"])
        .flat_map(|class| items(&class["fields"]).map(move |field| (class, field)));
    let claims = fields.filter_map(|(class, field)| {
        Some((class["class"].as_str()?, field["name"].as_str()?, field["final_value"].as_str()?))
    });
    let claims: Vec<_> = claims.collect();
    assert!(claims.len() > 130, "only {} values are known", claims.len());
    assert_equal_to_the_jvms(&sandbox, &claims);
}

#[test]
fn steps_follow_the_declarations() {
    let source = "class A {\n static int a = 1, b;\n static final int K = 2;\n static { b = 3; } \
        static int c = b;\n static {}\n static long d =\n System.nanoTime();\n { assert a > 0; } }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    let class = &sandbox.clinit(&["explain", "A.java", "--format", "json"]).json()["classes"][0];
    let steps = items(&class["steps"]).map(|step| format!("{} {}", step["line"], step["changes"]));
    let unknown = "6 [\"d = unknown: calls java.lang.System.nanoTime\"]";
    assert_eq!(
        Vec::from_iter(steps),
        ["2 [\"a = 1\"]", "4 [\"b = 3\"]", "4 [\"c = 3\"]", "5 []", unknown]
    );
    assert_eq!(class["added_steps"][0]["source"], "assertion status");
}

#[test]
fn exactly_the_safe_classes_are_build_time_with_the_jvms_values() {
    let sandbox = compiled(&["tests/cases/build-time"]);
    let report = sandbox.clinit(&["build-time", "out", "--format", "json"]).succeeded().json();
    let mut claims = Vec::new();
    for verdict in items(&report["classes"]) {
        let class = verdict["class"].as_str().unwrap();
        if !class.contains('$') {
            assert_eq!(verdict["when"] == "build-time", class.starts_with("Safe"), "{verdict:#}");
        }
        let values = verdict["values"].as_object().unwrap().iter();
        claims
            .extend(values.map(|(field, value)| (class, field.as_str(), value.as_str().unwrap())));
    }
    assert!(claims.len() > 20);
    assert_equal_to_the_jvms(&sandbox, &claims);
    let properties = sandbox.clinit(&["build-time", "out", "--format", "native-image"]).stdout;
    assert!(properties.contains(" SafePlanet,") && !properties.contains(" Unsafe"), "{properties}");
}
