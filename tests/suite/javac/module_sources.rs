//! `--module-source-path` and `--module`.

use crate::support::*;

const SOURCES: &[(&str, &str)] = &[
    ("lib/module-info.java", "module lib { exports api; requires java.sql; }"),
    (
        "lib/api/Open.java",
        "package api; import module java.sql; import impl.Closed; public class Open extends Closed {
            public static final int K = Closed.J + 1; Date date; void m() { new Helper(); } }",
    ),
    ("lib/api/Helper.java", "package api; class Helper {}"),
    ("lib/api/Unused.java", "package api; public class Unused {}"),
    ("lib/impl/Closed.java", "package impl; public class Closed { public static final int J = 1; }"),
    ("app/module-info.java", "module app { requires lib; provides api.Open with a.Main; }"),
    ("app/a/Main.java", "package a; public class Main extends api.Open { int k = K; native void n(); }"),
    ("other/module-info.java", "module other {}"),
    ("other/impl/Own.java", "package impl; class Own {}"),
    ("plain/p/P.java", "package p; class P {}"),
];

/// `layout` has a `*` for the module.
fn write_modules(sandbox: &Sandbox, layout: &str) {
    for (file, text) in SOURCES {
        let (module, rest) = file.split_once('/').unwrap();
        sandbox.write(&format!("{}/{rest}", layout.replace('*', module)), text);
    }
}

fn with_modules() -> Sandbox {
    let sandbox = Sandbox::with(&[("gen/app/g/G.java", "package g; class G { api.Open o; }")]);
    write_modules(&sandbox, "src/*");
    sandbox
}

#[test]
fn the_chosen_sources_are_compiled_with_all_that_they_need() {
    let sandbox = with_modules();
    write_modules(&sandbox, "deep/*/main/java");
    sandbox.write("base/java/util/Own.java", "package java.util; class Own extends BitSet {}");
    sandbox.assert_all_compile_alike(
        "--module-source-path src src/app/a/Main.java
        --module-source-path src src/app/a/Main.java -implicit:none
        --module-source-path src -m app,lib,other --module-version 3 -h OUT
        --module-source-path src -m app --module-version 3 --add-modules other
        --module-source-path src --module=lib src/other/impl/Own.java
        --module-source-path deep/*/{main,test}/java:gen -m app
        --module-source-path app=src/app:gen/app --module-source-path deep/*/main/java -m app
        --module-source-path src --patch-module app=gen/app gen/app/g/G.java
        --module-source-path src --patch-module java.base=base base/java/util/Own.java",
    );
}

#[test]
fn wrong_calls() {
    with_modules().assert_alike(
        "2: -m app
        2: --module-source-path src -m plain
        2: --module-source-path src -sourcepath src -m app
        2: --module-source-path src --module-source-path gen -m app
        2: --module-source-path app=src/app --module-source-path app=gen/app -m app
        2: --module-source-path app=missing -m app
        2: --module-source-path src/*x -m app
        2: --module-source-path src/{a -m app
        2: --module-source-path src --release 8 -m app
        1: --module-source-path src src/plain/p/P.java
        1: --module-source-path app=gen/app -m app
        1: --module-source-path app=src/app -m app",
    );
}

#[test]
fn an_error_in_a_required_module_is_reported_once() {
    let sandbox = with_modules();
    for member in ["public Gone K;", "public int K = \"\";", "public int K; void m() { K = ; }"] {
        let source = format!("package api; public class Open {{ {member} }}");
        sandbox.write("src/lib/api/Open.java", source);
        let job = words("-d OUT --module-source-path src -m app");
        let both = sandbox.compare(&member.len().to_string(), &job, 1).unwrap();
        assert_eq!(both.ours.errors(), both.javac.errors());
    }
}

#[test]
fn a_second_build_takes_the_changed_sources() {
    let sandbox = with_modules();
    let call = "--module-source-path src -m app,lib";
    sandbox.assert_all_compile_alike(call);
    sandbox.assert_all_compile_alike(call);
    let first = sandbox.classes("ours/0");
    for (file, text) in [SOURCES[1], SOURCES[6]] {
        sandbox.write(&format!("src/{file}"), text.replace("+ 1", "+ 2"));
    }
    sandbox.assert_all_compile_alike(call);
    assert!(sandbox.classes("ours/0")["app/a/Main.class"] != first["app/a/Main.class"]);
}
