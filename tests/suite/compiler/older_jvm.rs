//! Classes for releases 8 and 11 must run on a real Java 11 JVM, which refuses some of what a
//! later one allows.

use crate::support::*;
use std::path::PathBuf;

fn java_11() -> PathBuf {
    let home = PathBuf::from(std::env::var_os("JAVA11_HOME").unwrap_or_default());
    let java = home.join("bin/java");
    let output = std::process::Command::new(&java).arg("-version").output();
    let is_11 = output.is_ok_and(|output| String::from_utf8_lossy(&output.stderr).contains("\"11"));
    assert!(is_11, "JAVA11_HOME must be a Java 11 runtime: use scripts/test");
    java
}

fn runs_as_on_java_25(release: &str) {
    let (sandbox, java) = (Sandbox::new(), java_11());
    for case in children(&project("tests/cases/older-jvm")) {
        let (main, flags) = (main_class(&case), ["--release", release]);
        assert_no_faults(sandbox.compare(main, &compilation(&case, "OUT", &flags), 0).err());
        sandbox.clinit_javac(&compilation(&case, main, &flags)).succeeded();
        let found = finish(sandbox.command(&java).args(["-cp", main, main])).succeeded();
        assert_eq!(found.stdout, sandbox.java(main, main).succeeded().stdout, "{main}");
    }
}

#[test]
fn for_release_8() {
    runs_as_on_java_25("8");
}

#[test]
fn for_release_11() {
    runs_as_on_java_25("11");
}
