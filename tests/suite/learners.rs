//! Input as learners type it.

use crate::support::*;

const MAIN: &str = "public static void main(String[] arguments)";

#[test]
fn run_runs_what_java_runs() {
    let printing = |what: &str| format!("{MAIN} {{ System.out.println({what}); }}");
    let sandbox = Sandbox::with(&[
        ("Named.java", &format!("public class Other {{ {} }}", printing("1"))),
        ("my-script.java", &format!("public class Script {{ {} }}", printing("2"))),
        ("First.java", &format!("class A {{ {} }} class B {{ {} }}", printing("3"), printing("4"))),
        (
            "Own.java",
            &format!(
                "class C {{}} class D {{ {} }} class Own {{ {} }}",
                printing("5"),
                printing("6")
            ),
        ),
        (
            "src/a/b/Main.java",
            &format!("package a.b; class Main {{ {} }}", printing("Near.n + c.Far.n")),
        ),
        ("src/a/b/Near.java", "package a.b; class Near { static int n = 3; }"),
        ("src/a/b/Unused.java", "not Java"),
        ("src/c/Far.java", "package c; public class Far { public static int n = 4; }"),
        (
            "Flags.java",
            "void main(String[] a) { assert a.length == 0 : a[0] + System.getProperty(\"k\")
            + (Runtime.getRuntime().maxMemory() < 50 << 20); }",
        ),
    ]);
    for file in ["Named.java", "my-script.java", "First.java", "Own.java", "src/a/b/Main.java"] {
        let expected = sandbox.tool("java", &[file]).succeeded().stdout;
        assert_eq!(sandbox.clinit(&["run", file]).succeeded().stdout, expected, "{file}");
    }
    let call = words("run -ea -Dk=v -Xmx40m -J -Xss1m Flags.java -- -Xa");
    sandbox.clinit(&call).failed_with(1, "AssertionError: -Xavtrue");
    sandbox.clinit(&["compile", "Named.java"]).failed_with(1, "should be declared in a file named");
}

#[test]
fn run_finds_what_java_finds_beside_a_file() {
    let main = "package p; class Main { void main() throws Exception {
        System.out.println(Class.forName(\"q.Plugin\") + \" \" + Main.class.getModule().getName()
            + new String(Main.class.getResourceAsStream(\"data.txt\").readAllBytes())); } }";
    let sandbox = Sandbox::with(&[
        ("p/Main.java", main),
        ("p/data.txt", "data"),
        ("q/Plugin.java", "package q; class Plugin {}"),
        ("script", "#!/usr/bin/java --source 25\nvoid main() { IO.println(1); }"),
    ]);
    for _ in ["without a module", "with one"] {
        let expected = sandbox.tool("java", &["p/Main.java"]).succeeded().stdout;
        assert_eq!(sandbox.clinit(&["run", "p/Main.java"]).succeeded().stdout, expected);
        sandbox.write("module-info.java", "module m {}");
    }
    assert_eq!(sandbox.clinit(&["run", "script"]).succeeded().stdout, "1\n");
    sandbox.clinit(&["run", "script", "word"]).failed_with(2, "arguments go after --");
    for page in ["script", "q/Plugin.java"] {
        sandbox.clinit(&["explore", "script", "-o", page]).failed_with(2, "the place of code");
    }
}

#[test]
fn members_without_a_class_are_one_class() {
    let sandbox = Sandbox::with(&[
        ("Fields.java", "static int a = 2;\nstatic int b = a * 3;"),
        (
            "my notes.java",
            "import java.util.*;\nstatic int a;\nstatic { a = List.of(1).size(); } // end",
        ),
        ("Wrong.java", "static int a;\nstatic { a = \"\"; }"),
    ]);
    let class = |file| {
        sandbox.clinit(&["explain", "--format", "json", file]).succeeded().json()["classes"][0]
            .take()
    };
    let (fields, notes) = (class("Fields.java"), class("my notes.java"));
    assert_eq!(
        (&fields["class"], &fields["fields"][1]["final_value"]),
        (&"Fields".into(), &"6".into())
    );
    assert_eq!((&notes["class"], &notes["steps"][0]["line"]), (&"Pasted".into(), &3.into()));
    sandbox.clinit(&["explain", "Wrong.java"]).failed_with(1, "Wrong.java:2:");
    assert_eq!(sandbox.clinit(&["compile", "Fields.java"]).code, 1);
}

#[test]
fn a_forward_reference_is_explained_but_never_compiled() {
    let source = format!("class A {{ static int a = b + 1; static int b = 5; {MAIN} {{}} }}");
    let sandbox = Sandbox::with(&[("A.java", &source)]);
    let explained = sandbox.clinit(&["explain", "--format", "json", "A.java"]);
    let report = explained.json();
    assert_eq!(
        (explained.code, &report["classes"][0]["fields"][0]["final_value"]),
        (1, &"1".into())
    );
    assert_eq!(report["diagnostics"][0]["message"], "illegal forward reference");
    for call in ["explain", "run", "compile", "trace --run", "explore --run -o page.html"] {
        sandbox
            .clinit(&words(&format!("{call} A.java")))
            .failed_with(1, "illegal forward reference");
    }
    assert!(sandbox.classes(".").is_empty());
}

#[test]
fn a_class_is_found_by_any_of_its_names() {
    let sandbox = Sandbox::with(&[(
        "A.java",
        "package shop; class Item { class Part {} } class Book { class Part {} }",
    )]);
    let explain = |name| sandbox.clinit(&["explain", "A.java", "--class", name]);
    for name in ["shop.Item$Part", "shop.Item.Part", "Item.Part"] {
        assert!(explain(name).succeeded().stdout.starts_with("class shop.Item$Part\n"));
    }
    assert!(explain("Book").succeeded().stdout.starts_with("class shop.Book\n"));
    explain("Part")
        .failed_with(2, "several classes are named Part: shop.Book$Part, shop.Item$Part");
    explain("Itme").failed_with(2, "did you mean shop.Item?");
}

#[test]
fn trace_takes_arguments_and_properties_and_counts_the_rest() {
    let source = format!(
        "class Main {{ {MAIN} {{
            if (arguments.length > 0) {{ new A(); new B(); new C(); new D(); }}
            if (Boolean.getBoolean(\"e\")) new E();
            System.setProperty(\"e\", \"false\");
            if (Boolean.getBoolean(\"e\")) new F();
        }} }} class A {{}} class B {{}} class C {{}} class D {{}} class E {{}} class F {{}}"
    );
    let sandbox = Sandbox::with(&[("Main.java", &source)]);
    let trace =
        |rest| sandbox.clinit(&words(&format!("trace Main.java {rest}"))).succeeded().stdout;
    assert!(
        trace("").contains("4 classes  the outcome of the test at Main.java:2"),
        "{}",
        trace("")
    );
    assert!(trace("--all").contains("5?  D"));
    let known = trace("-De=true -- x");
    assert!(["5   D", "6   E", "7?  F"].iter().all(|row| known.contains(row)), "{known}");
    assert!(!trace("--").contains(" A "));
}
