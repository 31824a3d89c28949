//! What `clinit setup` does to files, and which JDK a link to `clinit-javac` reads.

use super::*;
use std::os::unix::fs::symlink;

#[test]
fn only_its_own_unchanged_files_are_written_again() {
    for (tool, file) in [
        ("gradle", "out/clinit.init.gradle"),
        ("gradle", "out/clinit/switch.gradle"),
        ("maven", "out/clinit-maven.jar"),
    ] {
        let sandbox = Sandbox::with(&[(file, "the user's")]);
        let set_up = || sandbox.clinit(&["setup", tool, "out"]);
        set_up().failed_with(1, &format!("{file}: it exists"));
        assert_eq!(children(&sandbox.path("out")).len(), 1);
        std::fs::remove_file(sandbox.path(file)).unwrap();
        set_up().succeeded();
        set_up().succeeded();
        let edited = [b"// mine\n".to_vec(), std::fs::read(sandbox.path(file)).unwrap()].concat();
        sandbox.write(file, &edited);
        set_up().failed_with(1, "is not as clinit wrote it");
        assert!(std::fs::read(sandbox.path(file)).unwrap() == edited);
    }
}

#[test]
fn a_link_in_a_jdk_reads_that_jdk_whatever_java_home_says() {
    let source = "class A { Object first = java.util.List.of(1).getFirst(); }";
    let sandbox = Sandbox::with(&[("A.java", source), ("jdk/bin/java", ""), ("path/other", "")]);
    for name in ["lib", "release"] {
        symlink(jdk().join(name), sandbox.path("jdk").join(name)).unwrap();
    }
    symlink(CLINIT_JAVAC, sandbox.path("jdk/bin/javac")).unwrap();
    symlink("../jdk/bin/javac", sandbox.path("path/javac")).unwrap();
    let older = found_by(&sandbox, "scripts/jdk17", &[]);
    let compile = |program: &str| {
        let mut command = sandbox.command(program);
        finish(command.env("JAVA_HOME", &older).env("PATH", sandbox.path("path")).arg("A.java"))
    };
    compile(&text(&sandbox.path("jdk/bin/javac"))).succeeded();
    compile("javac").succeeded();
    compile(CLINIT_JAVAC).failed_with(1, "cannot find symbol");
}
