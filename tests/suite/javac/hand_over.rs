//! The calls that `clinit-javac` leaves to javac, and those that it never does.

use crate::support::*;
use std::os::unix::fs::symlink;
use std::process::Command;

const NOTE: &str = "Note: clinit hands this call to javac, because of ";
const SERVICE: &str = "tools/META-INF/services/com.sun.source.util.Plugin";

fn allowed(mut command: Command, call: &str) -> Finished {
    finish(command.env_remove("CLINIT_HAND_OVER").args(words(call)))
}

fn plugin(name: &str, starts: bool) -> String {
    format!(
        "class {name}Base {{ public boolean autoStart() {{ return {starts}; }} }}
        public class {name} extends {name}Base implements com.sun.source.util.Plugin {{
            public String getName() {{ return \"{name}\"; }}
            public void init(com.sun.source.util.JavacTask task, String... arguments) {{
                System.out.println(\"{name} \" + System.getProperty(\"mark\"));
            }}
        }}"
    )
}

fn with_plugin(name: &str, starts: bool) -> Sandbox {
    let file = format!("{name}.java");
    let sandbox =
        Sandbox::with(&[("A.java", "class A {}"), (&file, &plugin(name, starts)), (SERVICE, name)]);
    sandbox.compile(&format!("-d tools {file}"));
    sandbox
}

#[test]
fn a_listed_flag_gives_javacs_answer_after_one_note() {
    let sandbox = Sandbox::with(&[("A.java", "/** <b> */ class A {}")]);
    for (cause, call) in [
        ("-Xdoclint:html", "-Xdoclint:html A.java"),
        ("-Xprint", "-Xprint java.lang.Runnable"),
        ("--enable-preview", "--release 25 --enable-preview A.java"),
        ("-XDrawDiagnostics", "-XDrawDiagnostics -Xlint:all missing.java"),
    ] {
        sandbox.write("arguments", call);
        sandbox.clinit_javac(&["@arguments"]).failed_with(2, cause);
        let ours = allowed(sandbox.command(CLINIT_JAVAC), "@arguments");
        let javac = sandbox.tool("javac", &["@arguments"]);
        assert_eq!(ours.stderr, format!("{NOTE}{cause}.\n{}", javac.stderr));
        assert_eq!((ours.code, ours.stdout), (javac.code, javac.stdout));
    }
}

#[test]
fn nothing_else_is_handed_over() {
    let sandbox = with_plugin("Idle", false);
    sandbox.write("Wrong.java", "class Wrong { int n = \"\"; }");
    sandbox.write("Deep.java", format!("class Deep {{ int n = {}1; }}", "~".repeat(20_000)));
    for (code, call) in [
        (0, "-Xdoclint:none -XDuseUnsharedTable=true -processorpath tools A.java"),
        (1, "Wrong.java"),
        (1, "Deep.java"),
        (2, "-frobnicate A.java"),
        (2, "--release 8 -profile compact1 A.java"),
    ] {
        let ours = allowed(sandbox.command(CLINIT_JAVAC), call);
        assert!(ours.code == code && !ours.stderr.contains(NOTE), "{call}: {}", ours.stderr);
    }
}

#[test]
fn a_named_plugin_runs_without_our_own_flags() {
    let sandbox = with_plugin("Idle", false);
    let call = "-J-Dmark=x --optimize-init -d out -processorpath tools -Xplugin:Idle A.java";
    assert_eq!(allowed(sandbox.command(CLINIT_JAVAC), call).succeeded().stdout, "Idle x\n");
    assert_eq!(sandbox.classes("out").len(), 1);
}

#[test]
fn a_plugin_that_starts_by_itself_runs() {
    let sandbox = with_plugin("Eager", true);
    for call in ["-d out -processorpath tools A.java", "-d out -proc:none -cp tools A.java"] {
        sandbox.clinit_javac(&words(call)).failed_with(2, "cannot run the plugin Eager");
        let ours = allowed(sandbox.command(CLINIT_JAVAC), call).succeeded();
        assert_eq!(ours.stderr, format!("{NOTE}the plugin Eager.\n"));
        assert_eq!(ours.stdout, "Eager null\n");
    }
}

#[test]
fn a_jdk_whose_own_javac_is_clinit_still_hands_over() {
    let sandbox = with_plugin("Idle", false);
    sandbox.jar("cf jars/tools.jar -C tools .");
    // An image that is no link makes this the real JDK. Only `java` would read it.
    sandbox.write("jdk/lib/modules", "");
    std::fs::create_dir(sandbox.path("jdk/bin")).unwrap();
    for name in ["release", "bin/java"] {
        symlink(jdk().join(name), sandbox.path("jdk").join(name)).unwrap();
    }
    symlink(CLINIT_JAVAC, sandbox.path("jdk/bin/javac")).unwrap();
    let call = "-J-Dmark=x -cp jars/* -Xplugin:Idle A.java";
    let ours = allowed(sandbox.command(sandbox.path("jdk/bin/javac")), call).succeeded();
    assert_eq!((ours.stdout, ours.stderr), ("Idle x\n".into(), format!("{NOTE}-Xplugin:Idle.\n")));
}
