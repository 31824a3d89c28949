//! Debian's Maven and Ant build `tests/project` with `clinit-javac`, offline.

use crate::support::*;
use std::path::Path;

const REPOSITORY: &str = "/usr/share/maven-repo";
const GREETING: &str = "src/main/java/shop/Greeting.java";

fn copy_of_project() -> Sandbox {
    let is_installed = Path::new(REPOSITORY).join("org/apache/commons/commons-lang3").exists();
    assert!(is_installed, "these tests need Debian's packages: run scripts/install-build-tools");
    let sandbox = Sandbox::new();
    finish(sandbox.command("cp").arg("-R").arg(project("tests/project/.")).arg(".")).succeeded();
    sandbox
}

/// Line 6 then reads a field that line 7 declares.
fn add_forward_reference(sandbox: &Sandbox) {
    let source = std::fs::read_to_string(sandbox.path(GREETING)).unwrap();
    sandbox.write(GREETING, source.replace("\"hello\"", "\"hello\" + length"));
}

/// The others that Debian lists for a plugin are aliases.
fn newest_version(plugin: &str) -> String {
    let folder = format!("{REPOSITORY}/org/apache/maven/plugins/maven-{plugin}-plugin");
    let name = |path: &Path| text(path.file_name().unwrap().as_ref());
    let numbers = |it: &String| Vec::from_iter(it.split('.').map(|part| part.parse::<u32>().ok()));
    children(folder.as_ref()).iter().map(|path| name(path)).max_by_key(numbers).unwrap()
}

#[track_caller]
fn assert_prints(finished: &Finished, code: i32, text: &str) {
    assert!(finished.code == code && finished.stdout.contains(text), "{}", finished.stdout);
}

#[test]
fn maven() {
    let sandbox = copy_of_project();
    // Maven writes to its repository. Debian's may hold dangling links, which `cp` complains of.
    finish(sandbox.command("cp").args(["-RL", REPOSITORY, "repository"]));
    let versions = ["compiler", "resources", "surefire"]
        .map(|it| format!("-D{it}.version={}", newest_version(it)));
    let maven = || {
        let mut command = sandbox.command("mvn");
        command.args(words("-o -B -Dmaven.repo.local=repository -Dmaven.compiler.fork=true test"));
        finish(command.args(&versions).arg(format!("-Dmaven.compiler.executable={CLINIT_JAVAC}")))
    };
    assert_prints(&maven(), 0, "Tests run: 1, Failures: 0, Errors: 0");
    let class_path = "target/classes:/usr/share/java/commons-lang3.jar";
    assert_eq!(sandbox.java(class_path, "shop.Greeting").succeeded().stdout, "Hello 5\n");
    add_forward_reference(&sandbox);
    let failed = maven();
    assert_prints(&failed, 1, "Greeting.java:[6,58] error: illegal forward reference");
}

#[test]
fn ant() {
    let sandbox = copy_of_project();
    // The `ant` script of older versions asks for a security manager, which Java 25 refuses.
    let launcher = "-Dant.home=/usr/share/ant -jar /usr/share/ant/lib/ant-launcher.jar";
    let arguments = [words(launcher), vec![format!("-Dcompiler={CLINIT_JAVAC}")]].concat();
    let ant = || sandbox.tool("java", &arguments);
    assert_prints(&ant(), 0, "OK (1 test)");
    add_forward_reference(&sandbox);
    std::fs::remove_dir_all(sandbox.path("classes")).unwrap();
    assert_prints(&ant(), 1, "Greeting.java:6: error: illegal forward reference");
}
