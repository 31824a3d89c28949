//! Holds the values that `explain` and `build-time` report against a JVM's.

use crate::support::*;
use serde_json::Value;

/// Each is a class, a static and its text.
pub fn assert_equal_to_the_jvms(sandbox: &Sandbox, classes: &str, claims: &[(&str, &str, &str)]) {
    let mut arguments = vec![text(&project("tests/java/PrintStatics.java")), classes.to_owned()];
    arguments.extend(claims.iter().map(|claim| claim.0.to_owned()));
    arguments.dedup();
    let printed = sandbox.tool("java", &arguments).succeeded().stdout;
    assert_no_faults(claims.iter().filter_map(|(class, field, value)| {
        let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
        (!printed.contains(&format!("@{class}.{field} {hex}\n")))
            .then(|| format!("{class}.{field} is not {value}"))
    }));
}

pub fn compiled(folders: &[&str]) -> Sandbox {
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
    assert_equal_to_the_jvms(&sandbox, "out", &claims);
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

/// The values of the classes that a report of `build-time` finds safe.
pub fn build_time_values(report: &Value) -> Vec<(&str, &str, &str)> {
    let claims = items(&report["classes"]).flat_map(|verdict| {
        let class = verdict["class"].as_str().unwrap();
        let values = verdict["values"].as_object().unwrap().iter();
        values.map(move |(field, value)| (class, field.as_str(), value.as_str().unwrap()))
    });
    claims.collect()
}

#[test]
fn a_step_tells_what_it_changed_beyond_the_statics_themselves() {
    let source = "class A { static int[] t = {1}, u = t;\n static { t[0] = B.n = 2; }\n \
        static long[] v = {System.nanoTime()}; } class B { static int n; }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    let class = &sandbox.clinit(&["explain", "A.java", "--format", "json"]).json()["classes"][0];
    let contents = ["t", "u"].map(|name| format!("changes the contents of {name}"));
    let expected = serde_json::json!(["initializes B", "writes B.n", contents[0], contents[1]]);
    assert_eq!(class["steps"][2]["changes"], expected);
    let unknown = "new long[1], contents unknown: calls java.lang.System.nanoTime";
    assert_eq!(class["fields"][2]["description"], unknown);
}

#[test]
fn a_step_says_new_only_of_what_it_creates() {
    let steps = [
        ("Integer a = 5", "5"),
        ("Object b = 1000L", "1000"),
        ("Boolean c = true", "true"),
        ("Color d = Color.RED", "RED"),
        ("Object e = java.util.concurrent.TimeUnit.DAYS", "DAYS"),
        ("Class<?> f = String.class", "String.class"),
        ("Object g = java.math.BigInteger.TEN.pow(2)", "100"),
        ("Object h = java.util.List.of(1, 2)", "[1, 2]"),
        ("int[] i = {1}", "new int[1]"),
        ("int[] j = i", "the same object as i"),
        ("Object k = Color.LOCK", "an instance of Object"),
    ];
    let fields = steps.map(|(field, _)| format!("static {field};\n")).concat();
    let color = "enum Color { RED; static final Object LOCK = new Object(); }";
    let sandbox = Sandbox::with(&[("A.java", &format!("class A {{ {fields} }} {color}"))]);
    let report = sandbox.clinit(&["explain", "A.java", "--format", "json"]).json();
    for (index, (field, shown)) in steps.into_iter().enumerate() {
        let change = items(&report["classes"][0]["steps"][index]["changes"]).last().unwrap();
        assert_eq!(change.as_str().unwrap().split_once(" = ").unwrap().1, shown, "{field}");
    }
}
