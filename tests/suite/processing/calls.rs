//! Rounds, claiming, messages and the filer, as in javac.

use super::*;

/// Runs one section of `calls.txt`.
fn assert_as_in_javac(title: &str) {
    let all = std::fs::read_to_string(project("tests/processors/calls.txt")).unwrap();
    let section = all.split("## ").find_map(|section| section.strip_prefix(title)).unwrap();
    let calls = Vec::from_iter(section.trim().lines());
    assert!(calls.len() > 2);
    let sandbox = with_scenes();
    sandbox.compile("--release 8 -nowarn -d binary binary/gen/Made.java binary/gen/Later.java");
    assert_no_faults(calls.into_iter().filter_map(|call| compare(&sandbox, &scene(call)).err()));
}

#[test]
fn rounds() {
    assert_as_in_javac("rounds");
}

#[test]
fn errors() {
    assert_as_in_javac("errors");
}

#[test]
fn claims() {
    assert_as_in_javac("claims");
}

#[test]
fn messages() {
    assert_as_in_javac("messages");
}

#[test]
fn filer() {
    assert_as_in_javac("filer");
}

#[test]
fn missing_processors() {
    assert_as_in_javac("missing");
}

fn register(sandbox: &Sandbox, processor: &str) {
    let file = "scenes/META-INF/services/javax.annotation.processing.Processor";
    sandbox.write(file, format!("# A comment.\nscenes.{processor}\n"));
}

#[test]
fn discovery() {
    let sandbox = with_scenes();
    register(&sandbox, "Rounds$Warns");
    sandbox.jar("cf scenes.jar -C scenes .");
    let calls = [
        ("-processorpath scenes.jar", true),
        ("-cp scenes.jar -proc:full", true),
        ("-cp scenes -Akey", false),
        ("-cp scenes -processor scenes.Rounds$Warns", true),
        ("--processor-module-path scenes.jar", true),
        ("--processor-module-path scenes.jar -processor scenes.Rounds$Warns", true),
        ("-cp scenes.jar", false),
        ("-cp scenes.jar -proc:full -processorpath app", false),
        ("-processorpath scenes.jar -proc:none", false),
    ];
    for (call, runs) in calls {
        let trace = compare(&sandbox, &words(&format!("-d out {call} app/Plain.java"))).unwrap();
        assert_eq!(trace.files.keys().any(|name| name.ends_with("Extra.class")), runs, "{call}");
    }
}

/// A JDK of links that claims a version. Without `bin`, no JVM can start from it.
fn compile_with_jdk(sandbox: &Sandbox, version: u8, call: &str) -> Finished {
    sandbox.write("jdk/release", format!("JAVA_VERSION=\"{version}\"\nMODULES=\"java.base\"\n"));
    let _ = std::os::unix::fs::symlink(jdk().join("lib"), sandbox.path("jdk/lib"));
    let arguments = words(&format!("-d out {call} app/Plain.java"));
    finish(sandbox.command(CLINIT_JAVAC).env("JAVA_HOME", "jdk").args(arguments))
}

#[test]
fn a_jvm_starts_only_for_a_processor() {
    let sandbox = with_scenes();
    compile_with_jdk(&sandbox, 22, "-cp scenes -proc:full -processorpath scenes").succeeded();
    register(&sandbox, "Rounds$Idle");
    compile_with_jdk(&sandbox, 22, "-cp scenes").failed_with(3, "cannot start a JVM");
    compile_with_jdk(&sandbox, 22, "-cp scenes -proc:none").succeeded();
    compile_with_jdk(&sandbox, 22, "-cp scenes -processorpath app").succeeded();
    compile_with_jdk(&sandbox, 23, "-cp scenes").succeeded();
}

#[test]
fn the_commands_of_clinit_run_processors() {
    let sandbox = with_scenes();
    register(&sandbox, "Rounds$Chain");
    let main = "class Main { static int n = app.Needy.class.getName().length() + gen.Later.N; \
        public static void main(String[] all) { System.out.println(n); } }";
    sandbox.write("Main.java", main);
    let sources = "--processor-path scenes Main.java app/Needy.java app/Mark.java";
    let run = |command: &str| sandbox.clinit(&words(&format!("{command} {sources}"))).succeeded();
    assert_eq!(run("run").stdout, "13\n");
    assert!(run("constants").stdout.contains("TWICE"));
    assert!(run("check --format json").json()["findings"].as_array().unwrap().is_empty());
    assert!(!sandbox.path("gen").exists());
    run("compile -d out --generated-sources made");
    assert!(
        sandbox.path("made/gen/Made.java").exists() && sandbox.path("out/gen/Made.class").exists()
    );
}

#[test]
fn a_message_has_its_place_and_its_processor_in_clinit_too() {
    let sandbox = with_scenes();
    let call = "compile -d out -cp scenes --processor scenes.Messages -Akind=ERROR app/Plain.java";
    let shown = sandbox.clinit(&words(call)).failed_with(1, "app/Plain.java:3:14");
    assert!(shown.stderr.contains("note: reported by scenes.Messages"));
    let report = sandbox.clinit(&words(&format!("{call} --format json"))).json();
    let found = items(&report["diagnostics"]).find(|it| it["message"] == "first").unwrap();
    assert_eq!((&found["at"]["line"], &found["details"][0]), (&3.into(), &"second".into()));
}
