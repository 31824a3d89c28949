//! What the error for a forward reference says that a field holds, against what a JVM reads there.

use crate::support::*;

/// Each with whether the error should know the value. `@` is the read, which `show` prints.
const CLASSES: [(&str, bool); 15] = [
    ("{ static { show(@); } static int n = 1; }", true),
    ("{ static { n = 7; System.out.println(@); } static int n = 1; }", true),
    ("{ static { n = 7; } static { n = 8; show(@); n = 9; } static int n; }", true),
    ("{ static { n = 7; } static int n = show(@); }", true),
    ("{ static int a = id(1), b = show(@); static final int n = id(2); }", true),
    ("{ { n = 3; } int m = show(@); int n = 1; static { new T(); } }", true),
    ("{ static { set(); show(@); } static int n; static void set() { n = 4; } }", false),
    ("{ static { T.n = 4; show(@); } static int n; }", false),
    ("{ static { int n = 1; n = 5; } static int m = show(@), n; }", false),
    ("{ static int m = Other.touch, o = show(@), n; }", false),
    ("{ static int m = show((n = 6) * 0 + @), n; }", false),
    (
        "{ static { for (int i = 0; i < 2; i++) { if (i > 0) show(@); n = 2; } } static int n; }",
        false,
    ),
    ("extends Other { static int n = show(@); }", false),
    ("extends Base { void set() { n = 5; } int n = show(@); static { new T(); } }", false),
    ("{ int m = show(@), n; T() { n = 5; super(); } static { new T(); } }", false),
];

#[test]
fn the_value_that_an_error_names_is_the_one_on_a_jvm() {
    let sandbox = Sandbox::new();
    let mut main = String::new();
    let mut claims = Vec::new();
    for (index, (class, is_known)) in CLASSES.into_iter().enumerate() {
        let is_instance = class.contains("new T");
        let source = |read: &str| {
            let other = if is_instance { "" } else { "static int touch = T.n = 3;" };
            let other = if class.contains("Other") { other } else { "" };
            let class = class.replace('@', read);
            format!(
                "package p{index}; import static util.Util.*; class T {class}
                class Other {{ {other} }} class Base {{ Base() {{ set(); }} void set() {{}} }}"
            )
        };
        sandbox.write(
            "Util.java",
            "package util; public class Util {
            public static int id(int n) { return n; }
            public static int show(int n) { System.out.println(n); return n; } }",
        );
        sandbox.write("T.java", source("n"));
        let error = sandbox.clinit(&["compile", "T.java", "Util.java", "-d", "none"]).stderr;
        assert!(error.contains("read here") && error.contains("1 error"), "{error}");
        let caption = error.lines().find(|line| line.contains("read here")).unwrap();
        let claim = caption.split_once("holds ").map(|(_, value)| value.to_owned());
        assert_eq!(claim.is_some(), is_known, "{error}");
        let advice =
            error.split_once("`, which is what").map(|(before, _)| before.rsplit('`').next());
        assert!(advice.is_none_or(|value| value == claim.as_deref()), "{error}");
        claims.push(claim);
        let qualified = if is_instance { "this.n" } else { "T.n" };
        sandbox.write(&format!("src/p{index}/T.java"), source(qualified));
        main += &format!("Class.forName(\"p{index}.T\");");
    }
    sandbox.write("src/Main.java", format!("void main() throws Exception {{ {main} }}"));
    sandbox.clinit(&["compile", "src", "Util.java", "-d", "out"]).succeeded();
    let printed = sandbox.java("out", "Main").succeeded().stdout;
    assert_eq!(printed.lines().count(), claims.len());
    for (claim, value) in claims.iter().zip(printed.lines()) {
        assert!(claim.as_ref().is_none_or(|claim| claim == value), "{claim:?}, not {value}");
    }
}
