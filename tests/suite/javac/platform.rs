//! The flags that replace the JDK's classes, add to them, or hide some.

use crate::support::*;

const USERS: &[(&str, &str)] = &[
    ("A.java", "class A { Runnable task = () -> {}; }"),
    ("Sql.java", "class Sql { java.sql.Date date; }"),
    ("Log.java", "class Log { java.util.logging.Logger log; }"),
    ("Added.java", "class Added { extra.Extra extra; }"),
    ("Replaced.java", "class Replaced { int n = new java.util.Stack().own; }"),
    ("lib/module-info.java", "module lib { exports extra; requires java.logging; }"),
    ("lib/extra/Extra.java", "package extra; public class Extra {}"),
];

/// Unpacks `java.base` into `jdk/java.base`.
fn unpack_base(sandbox: &Sandbox) {
    let mut arguments = words("extract --dir jdk --include");
    arguments.push("regex:/java.base/(module-info.class|java/(lang|io|util)/.*)".into());
    arguments.push(text(&jdk().join("lib/modules")));
    sandbox.tool("jimage", &arguments).succeeded();
}

#[test]
fn the_boot_class_path_of_java_8() {
    let sandbox = Sandbox::with(USERS);
    unpack_base(&sandbox);
    sandbox.write("Stack.java", "package java.util; public class Stack { public int own; }");
    sandbox.compile("--release 8 -d own Stack.java lib/extra/Extra.java");
    sandbox.jar("cf ext/own.jar -C own .");
    let calls = "0: -bootclasspath jdk/java.base A.java
        1: --boot-class-path=jdk/java.base Sql.java
        1: -bootclasspath own A.java
        0: -Xbootclasspath:own:jdk/java.base Added.java Replaced.java
        1: -bootclasspath jdk/java.base -cp own Replaced.java
        0: -Xbootclasspath/p:own Added.java Replaced.java Sql.java
        1: -Xbootclasspath/p:own -bootclasspath jdk/java.base Replaced.java
        0: -Xbootclasspath/a:own Added.java
        1: -Xbootclasspath/a:own Replaced.java
        0: -extdirs ext Added.java
        1: -Djava.ext.dirs=ext Replaced.java
        0: -endorseddirs ext Replaced.java
        0: -Djava.endorsed.dirs=ext -bootclasspath jdk/java.base Replaced.java";
    sandbox.assert_alike(&calls.replace(": -", ": -source 8 -target 8 -"));
    sandbox.assert_alike(
        "2: -bootclasspath own A.java
        2: -Djava.ext.dirs=ext A.java
        2: -Xbootclasspath/p:own --release 8 A.java",
    );
}

#[test]
fn limited_modules() {
    let sandbox = Sandbox::with(USERS);
    sandbox.compile("-d mods/lib lib/module-info.java lib/extra/Extra.java");
    sandbox.assert_alike(
        "1: --limit-modules java.base Sql.java
        0: --limit-modules java.sql Sql.java Log.java
        0: --limit-modules java.base --add-modules java.sql Sql.java
        1: --limit-modules java.base --add-modules java.sql Log.java
        1: --limit-modules java.base --add-modules ALL-SYSTEM Sql.java
        1: --limit-modules java.base lib/module-info.java
        0: --limit-modules lib -p mods Log.java
        1: --limit-modules lib -p mods Added.java
        1: --limit-modules missing A.java
        2: --limit-modules a-b A.java
        2: --limit-modules , A.java
        2: --limit-modules java.base --release 8 A.java",
    );
}

#[test]
fn modules_in_the_place_of_the_jdks() {
    let sandbox = Sandbox::with(USERS);
    unpack_base(&sandbox);
    sandbox.write("sql/module-info.java", "module java.sql { exports extra; }");
    sandbox.compile("-d upgrade sql/module-info.java lib/extra/Extra.java");
    sandbox.assert_alike(
        "0: --upgrade-module-path upgrade Added.java
        1: --upgrade-module-path upgrade Sql.java
        1: -p upgrade Added.java
        2: --upgrade-module-path upgrade --release 17 A.java
        2: --upgrade-module-path A.java A.java
        1: --system none A.java
        0: --system none -p jdk A.java
        1: --system none -p jdk Sql.java
        0: --system none --upgrade-module-path jdk:upgrade Added.java",
    );
}

#[test]
fn a_jmod_file_counts_on_the_module_path_only() {
    let sandbox = Sandbox::with(USERS);
    sandbox.compile("-d classes lib/module-info.java lib/extra/Extra.java");
    sandbox.tool("jmod", &words("create --class-path classes lib/lib.jmod")).succeeded();
    sandbox.assert_alike(
        "0: -p lib/lib.jmod --add-modules lib Added.java
        0: --upgrade-module-path lib/lib.jmod Added.java
        1: -cp lib/lib.jmod Added.java",
    );
}

#[test]
fn a_patch_adds_to_the_module_that_is_declared() {
    let sandbox = Sandbox::with(USERS);
    sandbox.compile("-d classes lib/extra/Extra.java");
    sandbox.assert_all_compile_alike("--patch-module lib=classes lib/module-info.java");
}
