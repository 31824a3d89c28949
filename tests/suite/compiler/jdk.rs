//! The JDK's own sources as input.

use crate::support::*;
use clinit_grammar::Name;
use rayon::prelude::*;

fn unpack(modules: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let archive = text(&jdk().join("lib/src.zip"));
    sandbox.tool("jar", &[&["xf", archive.as_str()], modules].concat()).succeeded();
    sandbox
}

fn module_compilation(sandbox: &Sandbox, module: &str, output: &str) -> Vec<String> {
    let patch = format!("{module}={module}");
    compilation(&sandbox.path(module), &format!("{output}/{module}"), &["--patch-module", &patch])
}

#[test]
fn every_source_parses() {
    let sandbox = unpack(&[]);
    let files = files_in(&sandbox.path(""), "java");
    assert!(files.len() > 10_000);
    let faults = files.par_iter().filter_map(|file| {
        let parsed =
            clinit_grammar::parse(&std::fs::read_to_string(file).unwrap(), Name::new("A"), 25);
        Some(format!("{}: {:?}", file.display(), parsed.errors.first()?))
    });
    assert_no_faults(faults.collect::<Vec<_>>());
}

#[test]
fn modules_compile_to_javacs_classes() {
    let modules = ["java.logging", "java.prefs", "java.sql"];
    let sandbox = unpack(&modules);
    let jobs = modules.map(|module| module_compilation(&sandbox, module, "javac"));
    for (module, javac) in modules.iter().zip(sandbox.javac_each(&jobs)) {
        javac.succeeded();
        sandbox.clinit_javac(&module_compilation(&sandbox, module, "ours")).succeeded();
    }
    assert!(sandbox.classes("ours").len() > 100);
    assert_no_faults(sandbox.difference("ours", "javac"));
}

#[test]
fn classes_do_not_depend_on_the_number_of_threads() {
    let sandbox = unpack(&["java.naming"]);
    let [one, eight] = ["1", "8"].map(|threads| {
        let arguments = module_compilation(&sandbox, "java.naming", threads);
        let mut command = sandbox.command(CLINIT_JAVAC);
        finish(command.env("RAYON_NUM_THREADS", threads).args(arguments)).succeeded();
        sandbox.classes(threads)
    });
    assert!(one.len() > 200 && one == eight);
}
