//! What the cases of `tests/errors` cannot say.

use crate::support::*;

#[test]
fn release_8_allows_a_local_enum_behind_an_annotation() {
    let source = "class Local { void f() { @Deprecated enum E { A } } }";
    Sandbox::with(&[("Local.java", source)]).assert_all_compile_alike("--release 8 Local.java");
}

#[test]
fn parsing_goes_on_after_an_error() {
    let source = "class A {\n int a = 1\n void m() {\n f(1;\n int b = ;\n a + b;\n }\n}\n";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    assert_eq!(sandbox.clinit_javac(&["A.java"]).stderr, sandbox.tool("javac", &["A.java"]).stderr);
}
