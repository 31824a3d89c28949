//! Each line of `tests/cases/syntax-errors.txt` is a slip whose first error must be javac's.

use crate::support::*;

#[test]
fn the_first_error_is_javacs() {
    let sandbox = Sandbox::new();
    let slips = std::fs::read_to_string(project("tests/cases/syntax-errors.txt")).unwrap();
    let mut arguments = vec!["-Xmaxerrs".to_owned(), "9999".to_owned()];
    for (index, slip) in slips.lines().enumerate() {
        let source = match slip.split_once(": ").unwrap() {
            ("statement", code) => format!("class A {{ void m() {{\n{code}\n}} }}\n"),
            ("member", code) => format!("class A {{\n{code}\n}}\n"),
            (_, file) => format!("{file}\n"),
        };
        arguments.push(format!("T{index}.java"));
        sandbox.write(&format!("T{index}.java"), source);
    }
    let (javac, ours) = (sandbox.tool("javac", &arguments), sandbox.clinit_javac(&arguments));
    assert_no_faults(slips.lines().enumerate().filter_map(|(index, slip)| {
        let file = format!("T{index}.java:");
        let [expected, found] =
            [&javac, &ours].map(|run| run.errors().into_iter().find(|e| e.starts_with(&file)));
        (expected.is_none() || expected != found)
            .then(|| format!("{slip}: {found:?}, not {expected:?}"))
    }));
}

#[test]
fn parsing_goes_on_after_an_error() {
    let source = "class A {\n int a = 1\n void m() {\n f(1;\n int b = ;\n a + b;\n }\n}\n";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    assert_eq!(sandbox.clinit_javac(&["A.java"]).stderr, sandbox.tool("javac", &["A.java"]).stderr);
}
