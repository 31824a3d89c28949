//! Maven and Ant are told the path of `clinit-javac`.

use super::*;

const GREETING: &str = "src/main/java/shop/Greeting.java";

fn copy_of_project() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&sandbox, "tests/project", ".");
    sandbox
}

/// Line 6 then reads a field that line 7 declares.
fn add_forward_reference(sandbox: &Sandbox) {
    edit(sandbox, GREETING, "\"hello\"", "\"hello\" + length");
}

#[test]
fn maven() {
    let sandbox = copy_of_project();
    let maven = || {
        let mut command = maven::offline_maven(&sandbox);
        command.args(["-Dmaven.compiler.fork=true", "test"]);
        finish(command.arg(format!("-Dmaven.compiler.executable={CLINIT_JAVAC}")))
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
