//! `clinit build-time`. In `tests/cases/build-time`, a class's name says whether it is safe.

use super::values::{assert_equal_to_the_jvms, build_time_values, compiled};
use crate::support::*;

const PROGRAM: [(&str, &str); 4] = [
    ("src/a/Base.java", "package a; public class Base { public static final int[] N = {1}; }"),
    ("src/a/b/Sub.java", "package a.b; public class Sub extends a.Base {}"),
    ("src/a/b/User.java", "package a.b; class User { static Object sub = new Sub(); }"),
    ("src/ab/Clock.java", "package ab; class Clock { static long now = System.nanoTime(); }"),
];

/// The exit status, and the simple names of the classes that are left for run time.
fn run_time(sandbox: &Sandbox, arguments: &[&str]) -> (i32, String) {
    let finished = sandbox.clinit(&[&["build-time", "--format", "json"], arguments].concat());
    let report = finished.json();
    let classes = items(&report["classes"]).filter(|verdict| verdict["when"] == "run-time");
    let names = classes.filter_map(|verdict| verdict["class"].as_str()?.rsplit('.').next());
    (finished.code, Vec::from_iter(names).join(" "))
}

#[test]
fn exactly_the_safe_classes_are_build_time_with_the_jvms_values() {
    let sandbox = compiled(&["tests/cases/build-time"]);
    let report = sandbox.clinit(&["build-time", "out", "--format", "json"]).succeeded().json();
    assert_no_faults(items(&report["classes"]).filter_map(|verdict| {
        let class = verdict["class"].as_str().filter(|class| !class.contains('$'))?;
        let is_right = (verdict["when"] == "build-time") == class.starts_with("Safe");
        (!is_right).then(|| format!("{class}: {}", verdict["causes"]))
    }));
    let claims = build_time_values(&report);
    assert!(claims.len() > 20);
    assert_equal_to_the_jvms(&sandbox, "out", &claims);
    let properties = sandbox.clinit(&["build-time", "out", "--format", "native-image"]).stdout;
    assert!(
        properties.contains(" SafePlanet,") && !properties.contains(" UnsafeDate"),
        "{properties}"
    );
}

#[test]
fn options_have_native_images_precedence() {
    let sandbox = Sandbox::with(&PROGRAM);
    let cases: [(&[&str], i32, &str); 9] = [
        (&["--initialize-at-build-time=a"], 0, "Clock"),
        (&["--initialize-at-build-time"], 1, "Clock"),
        (&["--initialize-at-build-time", "--initialize-at-run-time=ab.Clock"], 0, "Clock"),
        (&["--initialize-at-run-time=a.Base"], 0, "Base Sub User Clock"),
        (&["--initialize-at-run-time=a", "--initialize-at-build-time=a.Base"], 0, "Sub User Clock"),
        (&["-H:ClassInitialization=a.b.User:build_time,a.b:rerun"], 1, "Sub User Clock"),
        (&["-H:ClassInitialization=a.b.Sub:build_time,a:run_time"], 1, "Base Sub User Clock"),
        (&["-H:ClassInitialization=ab:build_time,ab:run_time"], 1, "Clock"),
        (&["--initialize-at-build-time=a.b.Sub,"], 0, "Clock"),
    ];
    for (options, code, classes) in cases {
        let found = run_time(&sandbox, &[options, &["src"]].concat());
        assert_eq!(found, (code, classes.to_owned()), "{options:?}");
    }
    sandbox
        .clinit(&["build-time", "src", "-H:ClassInitialization=a:soon"])
        .failed_with(2, "a:soon");
}

#[test]
fn options_are_read_from_jars_and_a_violation_has_its_path() {
    let sandbox = Sandbox::with(&PROGRAM);
    sandbox.clinit(&["compile", "src", "-d", "out"]).succeeded();
    let properties = "# Args = --initialize-at-build-time\r\nArgs: --no-fallback \\\r\n  \
        --initialize-at-run-time=a.b.\\u0053ub \\\n --initialize-at-build-time=a.Base,\\\n a.b.User";
    sandbox.write("out/META-INF/native-image/g/a/native-image.properties", properties);
    sandbox.tool("jar", &["cf", "a.jar", "-C", "out", "."]).succeeded();
    for input in [&["out"][..], &["a.jar"], &["src", "-cp", "a.jar"]] {
        assert_eq!(run_time(&sandbox, input), (1, "Sub User Clock".to_owned()));
    }
    let report = sandbox.clinit(&["build-time", "a.jar"]).stdout;
    let violation = report.lines().last().unwrap();
    assert!(violation.starts_with("error: a.b.User is forced to build time by"), "{report}");
    assert!(violation.contains("but: User.java:1 needs a.b.Sub at run time"), "{report}");
}

#[test]
fn its_own_properties_file_is_accepted() {
    let sandbox = Sandbox::with(&PROGRAM);
    sandbox.write("src/É.java", "class É {}");
    let properties = sandbox.clinit(&["build-time", "src", "--format", "native-image"]).stdout;
    sandbox.write("src/META-INF/native-image/native-image.properties", properties);
    let report = sandbox.clinit(&["build-time", "src", "--format", "json"]).succeeded().json();
    assert_eq!(items(&report["classes"]).filter(|each| each["forced_by"].is_string()).count(), 4);
}

#[test]
fn no_object_that_native_image_refuses_is_held() {
    let source = "import java.util.*;
        class Seeded { static final Random R = new Random(1); static int one() { return 1; } }
        class Splittable { static final Object R = List.of(new SplittableRandom(1)); }
        class Dice extends Random { Dice() { super(1); } }
        class Derived { static final Object R = new Dice(); }
        class Captured { static Runnable r = new Random(1)::nextInt; }
        class User { static int n = Seeded.one(); }
        class Drawn { static int n = new Random(1).nextInt(); }";
    let sandbox = Sandbox::with(&[("All.java", source)]);
    let refused = "Captured Derived Seeded Splittable User".to_owned();
    assert_eq!(run_time(&sandbox, &["All.java"]), (0, refused.clone()));
    assert_eq!(run_time(&sandbox, &["All.java", "--initialize-at-build-time=User"]), (1, refused));
}

#[test]
fn the_class_of_each_held_object_must_be_marked() {
    let library = "class Base {} class Box extends Base { static Object inner = new Inner(); }
        class Inner {} class Element {} class Literal {}
        interface Plain { void run(); } interface Rich { void run(); default void more() {} }";
    let application = "class App {
        static Object box = java.util.List.of(new Box()), none = new Element[1], c = Literal.class;
        static Plain plain = () -> {};
        static Rich rich = () -> {}; }";
    let sandbox = Sandbox::with(&[("Library.java", library), ("App.java", application)]);
    sandbox.compile("-d lib Library.java");
    let ask = |option: &str| sandbox.clinit(&["build-time", "App.java", "-cp", "lib", option]);
    let properties = ask("--format=native-image").succeeded().stdout;
    let option = properties.replace("Args = ", "").replace(['\\', '\n', ' '], "");
    assert_eq!(option, "--initialize-at-build-time=App,Box,Rich,Base,Inner");
    ask(&option).succeeded();
    ask(&option.replace(",Base", "")).succeeded();
    for (class, field) in [("Box", "App.box"), ("Rich", "App.rich"), ("Inner", "Box.inner")] {
        let finished = ask(&option.replace(&format!(",{class}"), ""));
        assert_eq!(finished.code, 1, "{class}");
        assert!(finished.stdout.contains(&format!("{field} holds a {class}, which no option")));
    }
}
