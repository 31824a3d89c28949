//! Processors that others wrote, from Debian's packages. All that they generate must be the same.

use super::*;

fn jars(names: &str) -> String {
    let paths = names.split(' ').map(|name| format!("/usr/share/java/{name}.jar"));
    let paths = Vec::from_iter(paths);
    let is_installed = paths.iter().all(|path| std::path::Path::new(path).exists());
    assert!(is_installed, "these tests need Debian's packages: run scripts/install-build-tools");
    paths.join(":")
}

#[track_caller]
fn assert_generates(folder: &str, libraries: &str, expected: &str) {
    assert_generates_in(&Sandbox::new(), folder, libraries, expected);
}

#[track_caller]
fn assert_generates_in(sandbox: &Sandbox, folder: &str, libraries: &str, expected: &str) {
    let path = jars(libraries);
    let flags = ["-s", "made", "-cp", &path, "-processorpath", &path];
    let call = compilation(&project(&format!("tests/processors/debian/{folder}")), "out", &flags);
    let trace = compare(sandbox, &call).unwrap_or_else(|difference| panic!("{difference}"));
    assert_eq!(trace.code, 0, "{}", trace.messages.join("\n"));
    assert!(trace.files.keys().any(|name| name.ends_with(expected)));
}

#[test]
fn auto_value() {
    let libraries = "auto-value auto-value-annotations auto-common guava escapevelocity javapoet";
    assert_generates("value", libraries, "AutoValue_Others_Waiting.class");
}

#[test]
fn auto_service() {
    let libraries = "auto-service auto-service-annotations auto-common guava";
    assert_generates("service", libraries, "META-INF/services/java.lang.AutoCloseable");
}

#[test]
fn log4j() {
    assert_generates("log4j", "log4j-core log4j-api", "Log4j2Plugins.dat");
}

#[test]
fn sisu() {
    assert_generates("sisu", "sisu-inject atinject-jsr330-api", "META-INF/sisu/javax.inject.Named");
}

#[test]
fn metainf_services() {
    assert_generates("metainf", "metainf-services", "META-INF/services/java.lang.Cloneable");
}

#[test]
fn sezpoz() {
    // Under javac too, this version fails unless there is an index to add to: a serialized null.
    let sandbox = Sandbox::new();
    sandbox.write("seed/META-INF/annotations/sezpoz.Menu$Item", [0xac, 0xed, 0, 5, 0x70]);
    assert_generates_in(&sandbox, "sezpoz", "sezpoz", "sezpoz.Menu$Item.txt");
}
