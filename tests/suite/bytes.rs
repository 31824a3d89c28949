//! Class files must equal javac's byte for byte, in every release and with every kind of table.

use crate::support::*;

fn all_programs_with(flags: &[&str]) {
    let topics = children(&project("tests/cases/compile"));
    let mut programs: Vec<_> = topics.iter().flat_map(|topic| children(topic)).collect();
    programs.retain(|program| !program.file_name().unwrap().to_str().unwrap().starts_with("Bad"));
    programs.extend(children(&project("tests/cases/bytes")));
    let jobs = programs.iter().map(|program| compilation(program, "OUT", flags));
    let codes = Sandbox::new().assert_same_as_javac(&jobs.collect::<Vec<_>>());
    assert!(codes.iter().filter(|&&code| code == 0).count() > 25);
}

#[test]
fn by_default() {
    all_programs_with(&[]);
}

#[test]
fn with_variables_and_parameters() {
    all_programs_with(&["-g", "-parameters"]);
}

#[test]
fn for_release_8() {
    all_programs_with(&["--release", "8", "-g"]);
}

#[test]
fn for_release_11() {
    all_programs_with(&["--release", "11", "-g:none"]);
}

#[test]
fn for_release_17() {
    all_programs_with(&["--release", "17", "-parameters"]);
}

#[test]
fn for_release_21() {
    all_programs_with(&["--release", "21", "-XDstringConcat=inline"]);
}

#[test]
fn each_feature_starts_with_its_release() {
    let sandbox = Sandbox::new();
    let table = std::fs::read_to_string(project("tests/releases/features.txt")).unwrap();
    let mut jobs = Vec::new();
    for (index, line) in table.lines().skip(1).enumerate() {
        let (since, program) = line.split_once(' ').unwrap();
        let since: u8 = since.parse().unwrap();
        sandbox.write(&format!("{index}/T.java"), program.replace('¶', "\n"));
        jobs.extend(
            [since - 1, since].map(|it| words(&format!("-d OUT --release {it} {index}/T.java"))),
        );
    }
    for (codes, job) in sandbox.assert_same_as_javac(&jobs).chunks(2).zip(jobs.chunks(2)) {
        assert_ne!(codes[0], codes[1], "{job:?}");
    }
}

#[test]
fn a_bridge_repeats_the_annotations_of_a_class_file() {
    let mark = "import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.METHOD, ElementType.TYPE_USE})
        @interface Mark";
    let sandbox = Sandbox::with(&[
        ("old/Mark.java", &format!("{mark} {{ int removed(); }}")),
        ("new/Mark.java", &format!("{mark} {{}}")),
        ("Base.java", "class Base { public @Mark(removed = 1) String name() { return null; } }"),
        ("Sub.java", "public class Sub extends Base {}"),
    ]);
    sandbox.compile("-d lib old/Mark.java Base.java");
    sandbox.assert_all_compile_alike("-cp lib Sub.java");
    sandbox.compile("-d lib new/Mark.java");
    sandbox.assert_all_compile_alike("-cp lib Sub.java");
}

/// The JVM refuses javac's class, whose frames list a variable that is out of scope.
#[test]
fn a_try_in_the_selector_of_a_switch_verifies() {
    let program = "record Box(Object content) {}
        void main() {
            Object box = new Box(1);
            IO.print(switch (switch (box) {
                case null, default -> { try { yield 3; } finally { box.hashCode(); } }
            }) {
                case 3 -> switch (box) { case Box(Integer n) when n > 1 -> 1; default -> 4; };
                default -> 0;
            });
        }";
    let sandbox = Sandbox::with(&[("Main.java", program)]);
    sandbox.compile("-d out Main.java");
    assert_eq!(sandbox.java("out", "Main").succeeded().stdout, "4");
}
