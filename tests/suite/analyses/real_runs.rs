//! Holds `clinit trace --run` against the JVM's own log, and against a run without clinit.

use crate::support::*;
use serde_json::Value;

const JACKSON: &str = "jackson-databind jackson-core jackson-annotations";

/// Gives the report, after it has compared the classes, the output and the exit code.
fn watched(main: &str, libraries: &str) -> Vec<Value> {
    let jars = libraries.split_whitespace().map(|name| format!("/usr/share/java/{name}.jar"));
    let class_path = Vec::from_iter(jars.chain(["none".into()])).join(":");
    let (sandbox, source) = (Sandbox::new(), text(&project(&format!("tests/runs/{main}.java"))));
    sandbox.clinit(&["compile", "-cp", &class_path, "-d", "out", &source]).succeeded();
    let log = "-Xlog:class+init=info:file=init.log";
    let plain = format!("{log} -Dcolour=red -cp out:{class_path} {main} x");
    let plain = sandbox.tool("java", &words(&plain));
    let log =
        String::from_utf8_lossy(&std::fs::read(sandbox.path("init.log")).unwrap()).into_owned();
    let names = log.split("Initializing '").skip(1).filter_map(|rest| rest.split('\'').next());
    let is_own = |name: &&str| {
        [main, "com/fasterxml/", "org/h2/", "picocli/"].iter().any(|it| name.starts_with(it))
    };
    let logged = names.filter(is_own).filter(|name| !name.contains("$$Lambda"));
    let logged = Vec::from_iter(logged.map(|name| name.replace('/', ".")));

    let call = format!("trace --run --format json -cp {class_path} -Dcolour=red");
    let ran = sandbox.clinit(&[words(&call), vec![source, "--".into(), "x".into()]].concat());
    let printed = ran.stderr.lines().filter(|line| !line.starts_with("warning: "));
    assert_eq!(
        (ran.code, Vec::from_iter(printed)),
        (plain.code, Vec::from_iter(plain.stdout.lines()))
    );
    let all = Vec::from_iter(items(&ran.json()["initializations"]).cloned());
    assert_eq!(Vec::from_iter(all.iter().map(|each| each["class"].as_str().unwrap())), logged);
    let is_vague = |each: &&Value| each["trigger"].as_str().unwrap().starts_with("used by");
    assert_no_faults(all.iter().filter(is_vague).map(Value::to_string));
    all
}

#[test]
fn of_libraries() {
    for (main, libraries) in [("Json", JACKSON), ("Database", "h2"), ("Options", "picocli")] {
        assert!(watched(main, libraries).len() > 100);
    }
}

#[test]
fn each_class_has_its_trigger_its_thread_and_its_time() {
    let all = watched("Corners", "");
    let of =
        |name: &str| all.iter().find(|each| each["class"] == format!("Corners${name}")).unwrap();
    assert_eq!(all[0]["trigger"], "the main class");
    for (name, trigger) in [
        ("Base", "the superclass of Corners$Derived"),
        ("Named", "an interface of Corners$Derived with a default method"),
        ("Derived", "new Corners$Derived"),
        ("Reflected", "through java.lang.Class.forName"),
        ("Referenced", "through a method reference"),
        ("Inner", "getstatic Corners$Inner.value"),
    ] {
        assert_eq!(of(name)["trigger"], trigger);
    }
    let (outer, inner) = (of("OnThread"), of("Inner"));
    assert_eq!((&inner["thread"], &inner["at"]), (&"worker".into(), &"Corners.java:25".into()));
    assert_eq!(&all[inner["parent"].as_u64().unwrap() as usize], outer);
    let time = |each: &Value, key| each[key].as_u64().unwrap();
    assert!(time(inner, "own_ns") >= 50_000_000);
    assert_eq!(time(outer, "own_ns") + time(inner, "total_ns"), time(outer, "total_ns"));
    assert_eq!(of("Broken")["failed"], true);
    assert_eq!(of("Leaving")["unfinished"], true);
    assert_eq!(of("Branches")["build_time"], "yes");
    assert!(inner["build_time"].as_str().unwrap().contains("Thread.sleep"));
}
