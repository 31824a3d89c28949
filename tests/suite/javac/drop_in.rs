//! `clinit-javac` with the flags and paths that build tools send.

use crate::support::*;

const LIBRARY: (&str, &str) =
    ("lib/p/B.java", "package p; public class B { public static int two() { return 2; } }");
const USER: (&str, &str) =
    ("A.java", "class A { public static void main(String[] a) { System.out.print(p.B.two()); } }");

fn class_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.classes(folder).into_keys().collect()
}

#[test]
fn the_version_is_javacs() {
    assert!(Sandbox::new().clinit_javac(&["-version"]).succeeded().stdout.starts_with("javac 25"));
}

#[test]
fn an_argument_file_as_maven_writes_it() {
    let arguments = "\"-d\"\n\"out dir\"\n\"-classpath\"\n\"out dir:\"\n\"-sourcepath\"\n\"lib:\"\n\
        \"-s\"\n\"generated\"\n\"-g\"\n\"-nowarn\"\n\"--release\"\n\"17\"\n\"A.java\"\n";
    let sandbox = Sandbox::with(&[LIBRARY, USER, ("arguments", arguments)]);
    sandbox.clinit_javac(&["-J-Xmx1g", "@arguments"]).succeeded();
    assert_eq!(sandbox.java("out dir", "A").succeeded().stdout, "2");
    assert_eq!(sandbox.classes("out dir")["A.class"][7], 61);
}

#[test]
fn sources_on_a_path_are_compiled_unless_implicit_is_none() {
    let sandbox = Sandbox::with(&[LIBRARY, USER]);
    sandbox.clinit_javac(&["-cp", "lib", "-d", "all", "A.java"]).succeeded();
    sandbox.clinit_javac(&["-cp", "lib", "-implicit:none", "-d", "one", "A.java"]).succeeded();
    assert_eq!(class_names(&sandbox, "all"), ["A.class", "p/B.class"]);
    assert_eq!(class_names(&sandbox, "one"), ["A.class"]);
}

#[test]
fn jars_are_found_by_wildcard_manifest_and_module_path() {
    let sandbox = Sandbox::with(&[LIBRARY, USER, ("manifest", "Class-Path: jars/b-1.0.jar\n")]);
    sandbox.clinit_javac(&["-d", "classes", LIBRARY.0]).succeeded();
    sandbox.tool("jar", &["cf", "jars/b-1.0.jar", "-C", "classes", "p"]).succeeded();
    sandbox.tool("jar", &["cfm", "link.jar", "manifest"]).succeeded();
    sandbox.clinit_javac(&["-cp", "jars/*", "A.java"]).succeeded();
    sandbox.clinit_javac(&["-cp", "link.jar", "A.java"]).succeeded();
    sandbox.clinit_javac(&["-p", "jars", "--add-modules", "b", "A.java"]).succeeded();
    sandbox.clinit_javac(&["-p", "jars", "A.java"]).failed_with(1, "not in the module graph");
}

#[test]
fn a_release_hides_later_library_methods() {
    let sandbox = Sandbox::with(&[("A.java", "class A { boolean b = \"\".isBlank(); }")]);
    sandbox.clinit_javac(&["--release", "11", "A.java"]).succeeded();
    sandbox.clinit_javac(&["--release", "8", "A.java"]).failed_with(1, "cannot find symbol");
}

#[test]
fn internal_packages_need_an_export() {
    let sandbox = Sandbox::with(&[("A.java", "class A { jdk.internal.misc.VM vm; }")]);
    sandbox.clinit_javac(&["A.java"]).failed_with(1, "package jdk.internal.misc is not visible");
    let export = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";
    sandbox.clinit_javac(&[export, "A.java"]).succeeded();
}

#[test]
fn what_is_not_implemented_is_refused_by_name() {
    let sandbox = Sandbox::with(&[("A.java", "class A { native void m(); }")]);
    sandbox.clinit_javac(&["-frobnicate", "A.java"]).failed_with(2, "invalid flag: -frobnicate");

    let several = words("-d out --module-source-path . -processor b.Named A.java");
    sandbox.clinit_javac(&several).failed_with(2, "not supported by clinit with --module-source");
    sandbox
        .clinit_javac(&words("-Xplugin:Lint A.java"))
        .failed_with(2, "-Xplugin:Lint needs javac");
    sandbox
        .clinit_javac(&words("--enable-preview A.java"))
        .failed_with(2, "preview is not supported");
}

#[test]
fn a_module_declaration_compiles_to_javacs_bytes() {
    let declaration = "import p.*; @Deprecated module m.n { requires transitive static java.sql; \
        exports p to java.sql; opens p; uses java.util.Map.Entry; provides Runnable with C, C.D; }";
    let provider = "package p; public class C implements Runnable { public void run() {} \
        public static class D { public static C provider() { return null; } } }";
    let sandbox =
        Sandbox::with(&[("src/module-info.java", declaration), ("src/p/C.java", provider)]);
    let flags = ["--module-version", "1.0", "--release", "17"];
    sandbox.tool("javac", &compilation(&sandbox.path("src"), "javac", &flags)).succeeded();
    sandbox.clinit_javac(&compilation(&sandbox.path("src"), "ours", &flags)).succeeded();
    assert!(
        sandbox.classes("ours")["module-info.class"]
            == sandbox.classes("javac")["module-info.class"]
    );

    let wrong =
        "module m {\nexports q;\nuses Runnable; uses Runnable;\nprovides Cloneable with p.C;\n}";
    sandbox.write("src/module-info.java", wrong);
    let arguments = compilation(&sandbox.path("src"), "wrong", &[]);
    assert_eq!(
        sandbox.clinit_javac(&arguments).errors(),
        sandbox.tool("javac", &arguments).errors()
    );
}

#[test]
fn the_environment_supplies_options_and_the_class_path() {
    let sandbox = Sandbox::with(&[LIBRARY, USER]);
    let mut command = sandbox.command(CLINIT_JAVAC);
    command.env("CLASSPATH", "lib").env("JDK_JAVAC_OPTIONS", "-d 'out dir' -implicit:none");
    assert!(command.arg("A.java").status().unwrap().success());
    assert_eq!(class_names(&sandbox, "out dir"), ["A.class"]);
}

#[test]
fn system_names_the_jdk() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}")]);
    let compile = |flags: &[&str]| {
        finish(sandbox.command(CLINIT_JAVAC).env("JAVA_HOME", "nowhere").args(flags))
    };
    compile(&["A.java"]).failed_with(2, "nowhere is not a JDK");
    compile(&["--system", &text(&jdk()), "A.java"]).succeeded();
}

#[test]
fn messages_can_be_limited_and_sent_to_a_file() {
    let sandbox = Sandbox::with(&[("A.java", "class A { B b; C c; }")]);
    assert_eq!(sandbox.clinit_javac(&words("-Xmaxerrs 1 -Xstdout log A.java")).stderr, "");
    let log = std::fs::read_to_string(sandbox.path("log")).unwrap();
    assert!(log.contains("class B") && !log.contains("class C"), "{log}");
}
