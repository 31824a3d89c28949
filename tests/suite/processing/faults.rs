//! Processors that throw, exit, hang, use the standard streams, or need javac.

use super::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

#[test]
fn one_that_throws_or_exits_is_named_and_gives_javacs_code() {
    let sandbox = with_scenes();
    for (name, detail) in [("Throws", "out of order"), ("Exits", "ended its JVM")] {
        let call = scene(&format!("+Faults${name} app/Plain.java"));
        let code = sandbox.tool("javac", &call).code;
        let ours = sandbox.clinit_javac(&call).failed_with(code, detail);
        assert!(code > 1 && ours.stderr.contains(&format!("scenes.Faults${name}")));
        assert!(sandbox.classes("out").is_empty());
    }
}

#[test]
fn the_standard_streams_are_not_the_channel() {
    let sandbox = with_scenes();
    let ours = sandbox.clinit_javac(&scene("+Faults$Noisy -J-verbose:class app/Plain.java"));
    let printed = ours.succeeded().stdout;
    assert!(printed.contains("read -1 -1\n") && printed.contains("raw\n"));
    assert!(printed.contains("scenes.Faults") && !printed.contains("com.sun.tools.javac"));
    assert!(sandbox.classes("out").contains_key("Extra.class"));
    let call =
        "compile --format json -d out -cp scenes --processor scenes.Faults$Noisy app/Plain.java";
    let report = sandbox.clinit(&words(call)).succeeded();
    assert!(report.json()["diagnostics"].is_array() && report.stderr.contains("raw\n"));
}

#[test]
fn the_jvm_ends_when_clinit_is_killed() {
    let sandbox = with_scenes();
    std::fs::create_dir(sandbox.path("temporary")).unwrap();
    let mut command = sandbox.command(CLINIT_JAVAC);
    command.args(scene("+Faults$Hangs app/Plain.java")).env("TMPDIR", sandbox.path("temporary"));
    let mut compiler = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(compiler.stdout.take().unwrap()).lines();
    let status = format!("/proc/{}/status", lines.next().unwrap().unwrap());
    let is_running = || std::fs::read_to_string(&status).is_ok_and(|it| !it.contains("zombie"));
    assert!(is_running());
    compiler.kill().unwrap();
    compiler.wait().unwrap();
    let deadline = Instant::now() + Duration::from_secs(120);
    while is_running() {
        assert!(Instant::now() < deadline, "the JVM goes on");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(std::fs::read_dir(sandbox.path("temporary")).unwrap().count(), 0);
}

#[test]
fn one_that_needs_javac_leaves_the_output_as_it_was() {
    let sandbox = with_scenes();
    sandbox.write("out/Extra.java", "// from before");
    let call = scene("+Rounds$Warns,scenes.Faults$NeedsTrees app/Plain.java");
    sandbox.clinit_javac(&call).failed_with(2, "scenes.Faults$NeedsTrees, which needs javac");
    assert_eq!(children(&sandbox.path("out")), [sandbox.path("out/Extra.java")]);
    assert_eq!(std::fs::read(sandbox.path("out/Extra.java")).unwrap(), b"// from before");

    let mut command = sandbox.command(CLINIT_JAVAC);
    let handed_over = finish(command.env_remove("CLINIT_HAND_OVER").args(call)).succeeded();
    assert!(handed_over.stderr.contains("because of the annotation processor scenes.Faults$Needs"));
    assert!(sandbox.classes("out").contains_key("early/Extra.class"));
}

#[test]
fn lombok_is_known_by_its_name() {
    let sandbox = Sandbox::with(&[("A.java", "@lombok.Data class A { int a; }")]);
    let call = words("-d out -proc:full -cp /usr/share/java/lombok.jar A.java");
    sandbox.clinit_javac(&call).failed_with(2, "annotation processor lombok.launch.");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn one_that_only_tries_for_javac_runs() {
    let sandbox = with_scenes();
    let ours = sandbox.clinit_javac(&scene("+Faults$TriesTrees app/Plain.java")).succeeded();
    assert_eq!(ours.stdout, "no trees\n");
    assert!(sandbox.classes("out").contains_key("Extra.class"));
}

#[test]
fn flags_reach_the_jvm() {
    let sandbox = with_scenes();
    sandbox.clinit_javac(&scene("+Rounds$Idle -J-XX:+UseG1GC app/Plain.java")).succeeded();
    let unknown = sandbox.clinit_javac(&scene("+Rounds$Idle -J-Xnone app/Plain.java"));
    unknown.failed_with(3, "Unrecognized option: -Xnone");
    let malformed = sandbox.clinit_javac(&scene("+Rounds$Idle -Ano-name app/Plain.java"));
    malformed.failed_with(2, "'-Ano-name' is not a dot-separated sequence");
}
