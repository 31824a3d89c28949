//! The module graph of each release, and what can be wrong with a module path.

use crate::support::*;

#[test]
fn before_modules_anything_may_add_to_a_package_of_the_jdk() {
    let sandbox = Sandbox::with(&[
        ("lib/javax/annotation/Maybe.java", "package javax.annotation; public @interface Maybe {}"),
        ("lib/javax/sql/RowSet.java", "package javax.sql; public class RowSet { public int own; }"),
        ("Named.java", "class Named { @javax.annotation.Maybe Object o; }"),
        ("Both.java", "import javax.annotation.*; class Both { @Maybe @Resource Object o; }"),
        ("Hidden.java", "class Hidden { int n = new javax.sql.RowSet().own; }"),
        (
            "Inside.java",
            "package java.util; class Inside { int n = new ArrayList<>().elementData.length; }",
        ),
        ("Xml.java", "class Xml { javax.xml.bind.JAXB binder; }"),
    ]);
    sandbox.compile(
        "--release 8 -d classes lib/javax/annotation/Maybe.java lib/javax/sql/RowSet.java",
    );
    sandbox.assert_all_compile_alike(
        "--release 8 -cp classes Named.java Both.java Xml.java
        --release 8 -sourcepath lib Named.java Both.java
        --release 8 Hidden.java lib/javax/sql/RowSet.java
        -source 8 -target 8 Inside.java
        --release 9 -cp classes Named.java
        --release 10 --add-modules java.xml.bind Xml.java
        --release 11 -cp classes Named.java",
    );
    sandbox.assert_alike(
        "1: --release 8 -cp classes Hidden.java
        1: --release 9 Xml.java
        1: --release 10 -cp classes Both.java
        1: --release 11 Inside.java",
    );
}

fn with_library() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("lib/l/L.java", "package l; public class L {}"),
        ("one/module-info.java", "module app { requires foo; }"),
        ("both/module-info.java", "module app { requires foo; requires bar; }"),
        ("p/A.java", "package p; class A extends l.L {}"),
    ]);
    sandbox.compile("-d classes lib/l/L.java");
    sandbox.jar("cf foo.jar -C classes .");
    sandbox
}

#[test]
fn a_jar_is_named_by_its_manifest_or_its_file() {
    let sandbox = with_library();
    let jar = std::fs::read(sandbox.path("foo.jar")).unwrap();
    let mut calls = String::new();
    for (name, code) in
        [("foo-1.2-SNAPSHOT", 0), ("foo-2-SNAPSHOT", 1), ("foo-3", 0), ("_foo_", 0), ("foo-v1", 1)]
    {
        sandbox.write(&format!("{name}.jar"), &jar);
        calls += &format!("{code}: -p {name}.jar one/module-info.java p/A.java\n");
    }
    for (index, (name, code)) in [("foo", 0), ("foo-bar", 1), ("foo.int", 1)].iter().enumerate() {
        sandbox.write("manifest", format!("Automatic-Module-Name: {name}\n"));
        sandbox.jar(&format!("cfm named{index}.jar manifest -C classes ."));
        calls += &format!("{code}: -p named{index}.jar one/module-info.java p/A.java\n");
    }
    sandbox.assert_alike(&calls);
}

#[test]
fn a_module_or_a_package_may_come_from_one_place_only() {
    let sandbox = with_library();
    let jar = std::fs::read(sandbox.path("foo.jar")).unwrap();
    for copy in ["bar.jar", "twice/foo-1.jar", "twice/foo-2.jar"] {
        sandbox.write(copy, &jar);
    }
    sandbox.assert_all_compile_alike(
        "-p twice/foo-1.jar:twice/foo-2.jar one/module-info.java p/A.java
        -p foo.jar:bar.jar -cp classes p/A.java",
    );
    sandbox.assert_alike(
        "1: -p twice one/module-info.java p/A.java
        2: -p p/A.java p/A.java
        1: -p foo.jar --add-modules ALL-MODULE-PATH one/module-info.java p/A.java",
    );
    // Which reader javac names first changes from run to run.
    for call in ["both/module-info.java", "one/module-info.java", "--add-modules foo"] {
        let call = words(&format!("-d out -p foo.jar:bar.jar {call} p/A.java"));
        sandbox.clinit_javac(&call).failed_with(1, "reads package l from both");
    }
}

#[test]
fn a_module_must_have_all_that_it_requires_and_no_cycle() {
    let sandbox = Sandbox::with(&[
        ("low/module-info.java", "module low {}"),
        ("mid/module-info.java", "module mid { requires transitive low; }"),
        ("top/module-info.java", "module top { requires mid; }"),
        ("cycle/module-info.java", "module low { requires mid; }"),
    ]);
    sandbox.compile("-d mods/low low/module-info.java");
    sandbox.compile("-d mods/mid -p mods/low mid/module-info.java");
    sandbox.assert_alike(
        "0: -p mods top/module-info.java
        0: -p mods low/module-info.java
        1: -p mods/mid top/module-info.java
        1: -p mods cycle/module-info.java
        1: -sourcepath top low/module-info.java",
    );
}

#[test]
fn in_a_module_a_class_in_the_output_wins_over_a_newer_source() {
    let constant = |n| format!("package a; class X {{ static final int N = {n}; }}");
    let sandbox = Sandbox::with(&[
        ("src/module-info.java", "module m {}"),
        ("src/a/X.java", &constant(1)),
        ("src/a/Y.java", "package a; class Y { int n = X.N; }"),
    ]);
    sandbox.compile("-d ours/0 src/module-info.java src/a/X.java");
    sandbox.compile("-d javac/0 src/module-info.java src/a/X.java");
    sandbox.write("src/a/X.java", constant(2));
    sandbox.assert_all_compile_alike("-sourcepath src src/a/Y.java");
}

#[test]
fn a_declaration_replaces_the_module_of_its_name() {
    let sandbox = Sandbox::with(&[
        ("old/module-info.java", "module m {}"),
        ("old/q/Q.java", "package q; public class Q {}"),
        ("new/module-info.java", "module m {}"),
        ("new/p/A.java", "package p; class A { q.Q q; }"),
        ("sql/module-info.java", "module java.sql {}"),
        ("sql/p/A.java", "package p; class A { java.sql.Date date; }"),
        ("base/module-info.java", "module java.base {}"),
    ]);
    sandbox.compile("-d classes old/module-info.java old/q/Q.java");
    sandbox.assert_all_compile_alike(
        "sql/module-info.java
        -p classes --patch-module m=new:classes new/module-info.java new/p/A.java",
    );
    sandbox.assert_alike(
        "1: -p classes --patch-module m=new new/module-info.java new/p/A.java
        1: sql/module-info.java sql/p/A.java
        1: --patch-module java.sql=sql sql/module-info.java sql/p/A.java
        1: base/module-info.java
        1: --patch-module java.base=base base/module-info.java",
    );
}
