//! Class paths as builds have them: jars of every make, and classes beside their sources.

use crate::support::*;
use std::os::unix::fs::symlink;
use std::time::{Duration, SystemTime};

/// Its class file shows which version of `l.L` was found.
const USER: (&str, &str) = ("A.java", "class A { int version = l.L.VERSION; }");

/// Has `sN/l/L.java` and `cN/l/L.class` for three versions of a library.
fn with_versions() -> Sandbox {
    let sandbox = Sandbox::with(&[USER]);
    for n in 1..=3 {
        let source =
            format!("package l; public class L {{ public static final int VERSION = {n}; }}");
        sandbox.write(&format!("s{n}/l/L.java"), source);
        sandbox.compile(&format!("--release 8 -d c{n} s{n}/l/L.java"));
    }
    sandbox
}

fn set_time(sandbox: &Sandbox, file: &str, years_after_1970: u64) {
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(years_after_1970 * 365 * 86_400);
    std::fs::File::open(sandbox.path(file)).unwrap().set_modified(time).unwrap();
}

#[test]
fn a_multi_release_jar_follows_its_manifest_its_name_and_the_target() {
    let sandbox = with_versions();
    sandbox.compile("--release 8 -d c1/META-INF/versions/11 s2/l/L.java");
    sandbox.compile("--release 8 -d c1/META-INF/versions/21 s3/l/L.java");
    for (jar, manifest) in [
        ("plain.jar", "Multi-Release: true\n"),
        ("plain.zip", "Multi-Release: true\n"),
        ("case.jar", "multi-release: TRUE\r"),
        ("undone.jar", "Multi-Release: true\nMulti-Release: false\n"),
        ("unended.jar", "A: b\nMulti-Release: true"),
        ("section.jar", "A: b\n\nName: l/\nMulti-Release: true\n"),
    ] {
        sandbox.write("c1/META-INF/MANIFEST.MF", manifest);
        sandbox.jar(&format!("cfM {jar} -C c1 ."));
    }
    sandbox.assert_all_compile_alike(
        "-cp plain.jar A.java
        -cp plain.jar --release 8 A.java
        -cp plain.jar --release 17 A.java
        -cp plain.jar -source 8 -target 8 A.java
        -cp plain.jar -source 8 -target 11 A.java
        -cp plain.jar -source 11 A.java
        -p plain.jar --add-modules plain --release 11 A.java
        -cp c1 A.java
        -cp plain.zip A.java
        -cp case.jar A.java
        -cp undone.jar A.java
        -cp unended.jar A.java
        -cp section.jar A.java",
    );
}

#[test]
fn a_manifests_class_path_is_a_list_of_urls() {
    let sandbox = with_versions();
    sandbox.jar("cf one.jar -C c1 .");
    std::fs::copy(sandbox.path("one.jar"), sandbox.path("with space.jar")).unwrap();
    let absolute = format!("FILE:{}", text(&sandbox.path("one.jar")));
    let values = [
        "absent/../one.jar",
        "with%20space.jar",
        "on\r\n e.jar",
        "c2/ one.jar",
        "c2/\nClass-Path: one.jar",
        "5.jar absent.jar one.jar",
        &absolute,
    ];
    let mut calls = String::from("-sourcepath 0.jar -cp c3 A.java\n");
    for (index, value) in values.iter().enumerate() {
        sandbox.write("link/META-INF/MANIFEST.MF", format!("Class-Path: {value}\n"));
        sandbox.jar(&format!("cfM {index}.jar -C link ."));
        calls += &format!("-cp {index}.jar:c3 A.java\n");
    }
    sandbox.assert_all_compile_alike(&calls);

    sandbox.write("link/META-INF/MANIFEST.MF", "no header\n");
    sandbox.jar("cfM bad.jar -C link .");
    let refused = sandbox.clinit_javac(&words("-cp bad.jar:c3 A.java"));
    refused.failed_with(1, "bad.jar; invalid header field (line 1)");
}

#[test]
fn of_a_source_and_its_class_the_newer_wins_and_then_the_first() {
    let sandbox = with_versions();
    sandbox.jar("-c -f old.jar --date=2001-01-01T00:00:00Z -C c1 .");
    sandbox.jar("-c -f new.jar --date=2020-01-01T00:00:00Z -C c1 .");
    sandbox.jar("-c -f sources.jar --date=2005-01-01T00:00:00Z -C s3 .");
    sandbox.jar("-c -f both.jar --date=2005-01-01T00:00:00Z -C s3 l/L.java -C c1 l/L.class");
    sandbox.jar("-c -f turned.jar --date=2005-01-01T00:00:00Z -C c1 l/L.class -C s3 l/L.java");
    set_time(&sandbox, "new.jar", 20);
    set_time(&sandbox, "s2/l/L.java", 40);
    set_time(&sandbox, "c1/l/L.class", 40);
    sandbox.assert_all_compile_alike(
        "-cp old.jar -sourcepath s2 A.java
        -cp new.jar -sourcepath s2 A.java
        -cp old.jar:sources.jar A.java
        -cp sources.jar:new.jar A.java
        -cp both.jar A.java
        -cp turned.jar A.java
        -cp s2:c1 A.java
        -cp c1:s2 A.java
        -cp c1 -sourcepath s2 A.java
        -cp c1:s2:s3 A.java",
    );
}

#[test]
fn without_a_folder_the_class_of_a_source_in_a_jar_goes_to_the_working_folder() {
    let sandbox = with_versions();
    sandbox.jar("cf sources.jar -C s1 .");
    sandbox.compile("-cp sources.jar A.java");
    assert!(sandbox.path("L.class").is_file() && !sandbox.path("sources.jar(").exists());
}

#[test]
fn a_source_that_is_named_by_several_paths_is_compiled_once() {
    let sandbox = with_versions();
    symlink("s1", sandbox.path("link")).unwrap();
    symlink("s1/l/L.java", sandbox.path("L.java")).unwrap();
    sandbox.assert_all_compile_alike("s1/l/L.java s2/../s1/l/L.java link/l/L.java L.java");
}

#[test]
fn a_link_to_nothing_is_passed_over() {
    let sandbox = Sandbox::with(&[("src/A.java", "class A {}")]);
    symlink("editor.lock", sandbox.path("src/.#A.java")).unwrap();
    sandbox.clinit(&words("compile src -d out")).succeeded();
    assert!(sandbox.path("out/A.class").is_file());
}

#[test]
fn the_version_of_a_class_file_decides_whether_and_how_it_is_read() {
    let library = "public class L { public static java.util.List<String> all() { return null; } \
        public static void m(Object o) {} public static void m(String s) {} }";
    let user = "class A { { L.m(L.all().get(0)); } }";
    let sandbox = Sandbox::with(&[("src/L.java", library), ("A.java", user)]);
    sandbox.compile("--release 8 -d lib src/L.java");
    let mut bytes = std::fs::read(sandbox.path("lib/L.class")).unwrap();
    let refused = [(71, 0), (44, 0), (69, 255), (65, 255)];
    for (major, minor) in [(48, 0), (49, 0), (70, 0)].into_iter().chain(refused) {
        bytes[4..8].copy_from_slice(&[minor, minor, 0, major]);
        sandbox.write(&format!("{major}/L.class"), &bytes);
        let (job, code) = (
            words(&format!("-d OUT -cp {major} A.java")),
            i32::from(refused.contains(&(major, minor))),
        );
        assert_eq!(
            [sandbox.javac(&job).code, sandbox.clinit_javac(&job).code],
            [code; 2],
            "{job:?}"
        );
    }
    sandbox.assert_all_compile_alike("-cp 48 A.java\n-cp 49 A.java\n-cp 70 --release 8 A.java");
    sandbox.clinit_javac(&words("-cp 71 A.java")).failed_with(1, "wrong version 71.0");
    sandbox.clinit_javac(&words("-cp 69 A.java")).failed_with(1, "preview features of Java SE 25");
    sandbox.clinit_javac(&words("-cp 70 -Werror A.java")).failed_with(1, "70 is newer than 69");
}

#[test]
fn a_bridge_that_is_not_synthetic_is_a_method() {
    let library = "public abstract class Base implements java.util.function.IntSupplier, Copy { \
        public synchronized strictfp int getAsInt() { return 0; } \
        public Base copy() { return this; } } interface Copy { Object copy(); }";
    let sandbox = Sandbox::with(&[
        ("src/Base.java", library),
        ("Sub.java", "class Sub extends Base { int n = getAsInt(); Base b = copy(); }"),
        ("Over.java", "class Over extends Base { public int getAsInt() { return 1; } }"),
    ]);
    sandbox.compile("--release 8 -d lib src/Base.java");
    // Kotlin and Scala write such flags.
    let (marked, synthetic_bridge, bridge) = ([0x08, 0x21], [0x10, 0x41], [0x00, 0x41]);
    let mut bytes = std::fs::read(sandbox.path("lib/Base.class")).unwrap();
    for flags in [marked, synthetic_bridge] {
        let start = bytes.windows(2).rposition(|pair| pair == flags).unwrap();
        bytes[start..start + 2].copy_from_slice(&bridge);
    }
    sandbox.write("lib/Base.class", bytes);
    sandbox.assert_all_compile_alike("-cp lib Sub.java\n-cp lib Over.java");
}

#[test]
fn a_subclass_gets_the_bridges_that_a_class_file_lacks() {
    let library = "public abstract class Narrow extends Hidden implements Wide { \
        public abstract String get(); public String name() { return null; } } \
        interface Wide { Object get(); Object name(); } class Hidden { public void open() {} }";
    let sandbox = Sandbox::with(&[
        ("src/Narrow.java", library),
        (
            "bare/Narrow.java",
            &library.replace("Object get(); Object name();", "").replace("open", "x"),
        ),
        (
            "Sub.java",
            "public abstract class Sub extends Narrow {} abstract class Low extends Sub {}",
        ),
    ]);
    sandbox.compile("-d whole src/Narrow.java");
    // Against these supertypes it needs none of the bridges.
    sandbox.compile("-d lacking bare/Narrow.java");
    for stand_in in ["lacking/Wide.class", "lacking/Hidden.class"] {
        std::fs::remove_file(sandbox.path(stand_in)).unwrap();
    }
    sandbox.assert_all_compile_alike("-cp whole Sub.java\n-cp lacking:whole Sub.java");
}

#[test]
fn a_diamond_infers_an_unchecked_exception_only_for_a_class_file() {
    let sandbox = Sandbox::with(&[
        ("Opens.java", "class Opens<E extends Exception> { Opens() throws E {} }"),
        ("Closes.java", "class Closes<E extends Exception> { void close() throws E {} }"),
        ("Open.java", "class Open { void run() { new Opens<>(); } }"),
        ("Close.java", "class Close { void run() { new Closes<>().close(); } }"),
    ]);
    sandbox.compile("-d lib Opens.java Closes.java");
    let calls =
        "0: -cp lib Open.java Close.java\n1: Open.java Opens.java\n1: Close.java Closes.java";
    sandbox.assert_alike(calls);
}

#[test]
fn an_image_may_be_compressed_but_not_cut_short() {
    let sandbox = Sandbox::with(&[("A.java", "class A { Object o = java.util.List.of(1); }")]);
    sandbox
        .tool("jlink", &words("--add-modules java.base --compress zip-1 --output image"))
        .succeeded();
    sandbox.assert_all_compile_alike("--system image A.java");
    let image = std::fs::read(sandbox.path("image/lib/modules")).unwrap();
    sandbox.write("image/lib/modules", &image[..1000]);
    sandbox.clinit_javac(&words("--system image A.java")).failed_with(1, "image/lib/modules");
}

#[test]
fn sources_are_in_the_charset_of_the_jvm_unless_a_flag_names_one() {
    let sandbox = Sandbox::with(&[("A.java", "class A { String s = \"é\"; }")]);
    sandbox.tool("javac", &words("-J-Dfile.encoding=ISO-8859-1 -d javac A.java")).succeeded();
    sandbox.compile("-J-Dfile.encoding=ISO-8859-1 -d latin A.java");
    sandbox.compile("-J-Dfile.encoding=ISO-8859-1 -encoding UTF-8 -d named A.java");
    let mut command = sandbox.command(CLINIT_JAVAC);
    command.env("JAVA_TOOL_OPTIONS", "-Xmx1g -Dfile.encoding=ISO-8859-1");
    finish(command.args(words("-d environment A.java"))).succeeded();
    let expected = sandbox.classes("javac");
    assert!(sandbox.classes("latin") == expected && sandbox.classes("environment") == expected);
    assert!(sandbox.classes("named") != expected);
}
