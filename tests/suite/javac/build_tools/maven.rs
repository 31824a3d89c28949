//! `clinit setup maven`.

use super::*;
use std::process::Command;

/// The others that Debian lists for a plugin are aliases.
fn newest_version(plugin: &str) -> String {
    let folder = format!("{REPOSITORY}/org/apache/maven/plugins/maven-{plugin}-plugin");
    let name = |path: &Path| text(path.file_name().unwrap().as_ref());
    let numbers =
        |name: &String| Vec::from_iter(name.split('.').map(|part| part.parse::<u32>().ok()));
    children(folder.as_ref()).iter().map(|path| name(path)).max_by_key(numbers).unwrap()
}

pub(super) fn offline_maven(sandbox: &Sandbox) -> Command {
    if !sandbox.path("repository").exists() {
        // Maven writes to its repository. Debian's may hold dangling links, which `cp` complains of.
        finish(sandbox.command("cp").args(["-RL", REPOSITORY, "repository"]));
    }
    let mut command = sandbox.command("mvn");
    command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
    command.args(words("-o -B -Dmaven.repo.local=repository"));
    for plugin in ["compiler", "resources", "surefire"] {
        command.arg(format!("-D{plugin}.version={}", newest_version(plugin)));
    }
    command
}

#[test]
fn toolchains_hold_and_only_the_lombok_module_is_handed_over() {
    let sandbox = Sandbox::new();
    copy(&sandbox, "tests/builds/maven", ".");
    install(&sandbox, "it's installed", 1, "maven");
    let toolchain = format!(
        "<toolchains><toolchain><type>jdk</type><provides><version>25</version></provides>
        <configuration><jdkHome>{}</jdkHome></configuration></toolchain></toolchains>",
        jdk().display()
    );
    sandbox.write("toolchains.xml", toolchain);
    let extension = sandbox.path("it's installed/maven/clinit-maven.jar");
    let mut maven = offline_maven(&sandbox);
    maven.env("JAVA_HOME", found_by(&sandbox, "scripts/jdk17", &[])).env_remove("CLINIT_HAND_OVER");
    // As Error Prone has its users write into `.mvn/jvm.config`.
    let export = "--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED";
    maven.env("MAVEN_OPTS", format!("-XX:TieredStopAtLevel=1 {export}"));
    maven.arg(format!("-Dmaven.ext.class.path={}", extension.display()));
    assert_prints(&finish(maven.args(words("-t toolchains.xml compile"))), 0, "BUILD SUCCESS");

    let calls = take_calls(&sandbox);
    let handed_over = Vec::from_iter(calls.iter().map(|call| call.contains("hands this call")));
    assert_eq!(handed_over, [false, true, false], "{calls:?}");
    assert!(calls[1].contains(&format!("-J{export}")), "{calls:?}");
    let class_path = "base/target/classes:beans/target/classes:newer/target/classes";
    assert_eq!(sandbox.java(class_path, "newer.Main").succeeded().stdout, "Price[cents=5]\n");
}

#[test]
fn annotation_processor_paths_are_run() {
    let sandbox = Sandbox::new();
    copy(&sandbox, "tests/builds/processors", ".");
    let build = |expected: &str| {
        let mut maven = offline_maven(&sandbox);
        maven.arg(format!("-Dmaven.compiler.executable={CLINIT_JAVAC}"));
        assert_prints(&finish(maven.args(words("-Dmaven.compiler.fork compile"))), 0, "SUCCESS");
        assert_eq!(sandbox.java("target/classes", "zoo.Animal").succeeded().stdout, expected);
    };
    build("Animal{legs=4}\n");
    // The source that was generated before is now on the source path.
    edit(&sandbox, "src/main/java/zoo/Animal.java", "legs", "paws");
    build("Animal{paws=4}\n");
}
