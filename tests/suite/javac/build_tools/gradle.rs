//! `clinit setup gradle`. Gradle runs on JDK 17, and the build asks for a toolchain of 25.
//!
//! The build names no repository, so it needs no `--offline`, which would turn the remote cache off.

use super::*;
use std::collections::BTreeMap;

/// The main sources of six projects, and the tests of one.
const COMPILATIONS: usize = 7;
const BASKET: &str = "first/lib/src/main/java/lib/Basket.java";

/// Has a daemon of its own, and stops it.
struct Gradle {
    sandbox: Sandbox,
    command: PathBuf,
    java_home: PathBuf,
    cache: String,
}

impl Gradle {
    fn new(version: &str) -> Gradle {
        let sandbox = Sandbox::new();
        let properties = format!(
            "org.gradle.java.installations.auto-download=false
            org.gradle.java.installations.auto-detect=false
            org.gradle.java.installations.paths={}
            org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC
            org.gradle.daemon.idletimeout=120000",
            jdk().display()
        );
        sandbox.write("home/gradle.properties", properties);
        Gradle {
            command: found_by(&sandbox, "scripts/gradle", &[version]),
            java_home: found_by(&sandbox, "scripts/jdk17", &[]),
            cache: http_cache::start(),
            sandbox,
        }
    }

    fn run(&self, arguments: &[String]) -> Finished {
        let mut gradle = self.sandbox.command(&self.command);
        gradle.env("JAVA_HOME", &self.java_home).env("GRADLE_USER_HOME", self.sandbox.path("home"));
        gradle.env_remove("CLINIT_HAND_OVER");
        finish(gradle.env("GRADLE_OPTS", "-XX:TieredStopAtLevel=1").args(arguments))
    }

    /// `installation` is the folder of the clinit whose init script is passed.
    fn build(&self, checkout: &str, installation: Option<&str>, task: &str) -> Finished {
        if !self.sandbox.path(checkout).exists() {
            copy(&self.sandbox, "tests/builds/gradle", checkout);
        }
        let mut arguments = words("--configuration-cache --build-cache --warning-mode=fail");
        arguments.extend(words(&format!("-p {checkout} -Pcache={} {task}", self.cache)));
        if let Some(folder) = installation {
            let script = self.sandbox.path(folder).join("gradle/clinit.init.gradle");
            arguments.extend(["-I".into(), text(&script)]);
        }
        self.run(&arguments)
    }

    /// How often the build calls clinit.
    #[track_caller]
    fn calls_of_build(&self, checkout: &str, installation: Option<&str>, task: &str) -> usize {
        self.build(checkout, installation, task).succeeded();
        let calls = take_calls(&self.sandbox);
        let is_right =
            |call: &String| call.contains("/checked/") == call.contains("hands this call");
        assert!(calls.iter().all(is_right), "{calls:?}");
        calls.len()
    }

    #[track_caller]
    fn assert_has_javacs_classes(&self, checkout: &str) {
        let is_same = self.classes(checkout) == self.classes("plain");
        assert!(is_same, "{}", self.sandbox.difference(checkout, "plain").unwrap_or_default());
    }

    fn classes(&self, checkout: &str) -> BTreeMap<String, Vec<u8>> {
        let mut classes = self.sandbox.classes(checkout);
        // javac 17 does not write the bytes of javac 25, so only the version counts here.
        classes.get_mut("old/build/classes/java/main/old/Old.class").unwrap().truncate(8);
        classes.retain(|path, _| path.contains("/build/classes/"));
        classes
    }
}

impl Drop for Gradle {
    fn drop(&mut self) {
        self.run(&words("--stop"));
    }
}

fn switch_a_build(version: &str) {
    let gradle = Gradle::new(version);
    let (sandbox, ours) = (&gradle.sandbox, Some("it's installed"));
    install(sandbox, "it's installed", 1, "gradle");
    assert_eq!(gradle.calls_of_build("plain", None, "testClasses"), 0);
    assert_eq!(gradle.calls_of_build("first", ours, "test"), COMPILATIONS);
    assert!(gradle.classes("first").contains_key("app/build/classes/java/main/app/TillName.class"));
    gradle.assert_has_javacs_classes("first");

    edit(sandbox, BASKET, "int count() {\n        return 2;", "byte count() {\n        return 3;");
    edit(sandbox, BASKET, "class Spare {}", "");
    assert_prints(&gradle.build("first", ours, "test"), 0, "Reusing configuration cache");
    let classes = gradle.classes("first");
    assert!(!classes.keys().any(|path| path.ends_with("Spare.class")));
    assert_eq!(classes.len(), gradle.classes("plain").len() - 1);

    edit(sandbox, BASKET, "byte count()", "long count()");
    let error = "Prices.java:7: error: incompatible types: possible lossy conversion";
    assert_prints(&gradle.build("first", ours, "test"), 1, error);
    take_calls(sandbox);

    // As on another machine, where clinit lies elsewhere and its script is in `init.d`.
    install(sandbox, "elsewhere", 1, "gradle");
    let script = std::fs::read(sandbox.path("elsewhere/gradle/clinit.init.gradle")).unwrap();
    sandbox.write("home/init.d/clinit.init.gradle", script);
    assert_eq!(gradle.calls_of_build("second", None, "testClasses"), 0);
    gradle.assert_has_javacs_classes("second");
    install(sandbox, "elsewhere", 2, "gradle");
    assert_eq!(gradle.calls_of_build("second", None, ":old:classes"), 1);
}

#[test]
fn gradle_8() {
    switch_a_build("8.11.1");
}

#[test]
fn gradle_9() {
    switch_a_build("9.2.0");
}
