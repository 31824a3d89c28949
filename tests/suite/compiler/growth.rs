//! Programs whose cost could grow faster than their size. A test bounds the memory, or takes a size
//! at which exponential work would never end.

use crate::support::*;
use wait4::Wait4;

/// `line` for each number from 1 to `count`, with that number for `#` and the one before for `%`.
fn chain(count: usize, line: &str) -> String {
    let fill = |n: usize| line.replace('#', &n.to_string()).replace('%', &(n - 1).to_string());
    (1..=count).map(|n| fill(n) + "\n").collect()
}

#[track_caller]
fn assert_compiles_in_little_memory(sandbox: &Sandbox, arguments: &str) {
    let mut command = sandbox.command(CLINIT_JAVAC);
    command.env("RAYON_NUM_THREADS", "2").args(words(arguments));
    let usage = command.spawn().unwrap().wait4().unwrap();
    assert!(usage.status.success());
    assert!(usage.rusage.maxrss < 150 << 20, "{} MB", usage.rusage.maxrss >> 20);
}

#[test]
fn a_class_that_a_package_lacks_takes_no_memory() {
    let imports = chain(1500, "import p#.*;");
    let fields = chain(1500, "C# c#; C#.Inner i#;");
    let sandbox = Sandbox::with(&[("A.java", &format!("{imports} class A {{ {fields} }}"))]);
    for n in 1..=1500 {
        let class = format!("package p{n}; public class C{n} {{ public class Inner {{}} }}");
        sandbox.write(&format!("src/p{n}/C{n}.java"), class);
    }
    assert_compiles_in_little_memory(&sandbox, "-d out -sourcepath src A.java");
    assert_compiles_in_little_memory(&sandbox, "-d again -cp out A.java");
}

#[test]
fn many_imports_shadow_and_clash_as_few_do() {
    let imports = "import java.util.*; import q.*; import p1.*; import p2.*; import q.Q.*;
        import p3.Same; import static java.lang.Math.max; import static java.util.Map.*;";
    let body = "class A { Same s = new p3.Same(); Entry<N, String> e; int n = max(1, 2);
        List l;
        Twice t;
        Nowhere w; }";
    let sandbox = Sandbox::with(&[
        ("A.java", &format!("{}{imports}\n{body}", chain(70, "import p#.*;"))),
        ("q/Q.java", "package q; public class Q { public class N {} }"),
        ("q/List.java", "package q; public class List {}"),
        ("p9/Twice.java", "package p9; public class Twice {}"),
        ("p70/Twice.java", "package p70; public class Twice {}"),
    ]);
    for n in 1..=70 {
        sandbox.write(&format!("p{n}/Same.java"), format!("package p{n}; public class Same {{}}"));
    }
    let arguments = words("-d out -cp . A.java");
    let (ours, theirs) = (sandbox.clinit_javac(&arguments), sandbox.javac(&arguments));
    assert_eq!((ours.errors().len(), ours.errors()), (3, theirs.errors()));
}

#[test]
fn a_cast_asks_each_question_once() {
    let fluent = chain(
        30,
        "interface I#<S extends I#<S, V>, V> {}
        abstract class F#<S extends F#<S, V>, V> extends F%<S, V> implements I#<S, V> {}",
    );
    let sealed =
        chain(60, "sealed interface L% permits L#, R# {} sealed interface R% permits L#, R# {}");
    let sealed = sealed.lines().zip(0..).map(|(line, n)| match n {
        0 => line.to_owned(),
        _ => line.replace(" permits", &format!(" extends L{0}, R{0} permits", n - 1)),
    });
    let source = format!(
        "class F0<S, V> {{}} {fluent} abstract class Mid<S extends Mid<S>> extends F30<S, A> {{}}
        class Leaf extends Mid<Leaf> {{}} class A {{ Leaf f(Mid<?> m) {{ return (Leaf) m; }} }}"
    );
    assert_compiles_in_little_memory(&Sandbox::with(&[("A.java", &source)]), "A.java");
    let source = format!(
        "{} record L60() implements L59, R59 {{}} record R60() implements L59, R59 {{}}
        class A {{ Object f(L0 top) {{ return (Runnable) top; }} }}",
        String::from_iter(sealed)
    );
    let refused = Sandbox::with(&[("A.java", &source)]).clinit_javac(&["A.java"]);
    refused.failed_with(1, "L0 cannot be converted to Runnable");
}

#[test]
fn only_the_first_errors_get_a_suggestion() {
    let members = chain(150, "int value#; int f#() { return valeu#; }");
    let sandbox = Sandbox::with(&[("A.java", &format!("class A {{ {members} }}"))]);
    let report = sandbox.clinit(&words("compile --format json A.java")).json();
    let helps: Vec<_> = items(&report["diagnostics"]).map(|error| error["help"].as_str()).collect();
    assert_eq!((helps.len(), helps.iter().flatten().count()), (150, 100));
    assert_eq!(helps[99], Some("did you mean `value100`?"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_memory_means_fewer_threads() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}")]);
    for cap in ["-v 4000000", "-d 4000000", "-v 700000"] {
        limited(&sandbox, &format!("export RAYON_NUM_THREADS=64; ulimit {cap}")).succeeded();
    }
}

const PAIR: &str = "class P<X, Y> { P<P<X, Y>, P<X, Y>> twice() { return null; }
    static <X, Y> P<X, Y> of(X x, Y y) { return null; }
    static <X> P<P<X, X>, X> same(P<X, ?> x) { return null; } }";

fn with_pair(statements: &str) -> Sandbox {
    let method = format!("<T> void m(P<T, T> v0, boolean b) {{ {statements} }}");
    Sandbox::with(&[("A.java", &format!("{PAIR} class A {{ {method} }}"))])
}

#[test]
fn a_type_that_doubles_is_refused_where_its_parts_matter() {
    let huge = format!("v0{}", ".twice()".repeat(60));
    let uses = [
        chain(60, "var v# = P.of(v%, v%);"),
        chain(60, "var v# = v%.twice();"),
        format!("Object o = {}v0{};", "P.same(".repeat(60), ")".repeat(60)),
        format!("P.of({huge}, 1);"),
        format!("b = {huge} == {huge};"),
        format!("(b ? {huge} : {huge}).twice();"),
        format!("Object o = (P<T, T>) {huge};"),
    ];
    for statements in uses {
        with_pair(&statements).clinit_javac(&["A.java"]).failed_with(1, "more than 5000000 parts");
    }
    let mismatch = with_pair(&format!("String s = {huge};")).clinit_javac(&["A.java"]);
    mismatch.failed_with(1, "P<...> cannot be converted to String");
}

#[test]
fn a_type_that_doubles_is_fine_where_they_do_not() {
    let calls = with_pair(&format!("Object o = v0{};", ".twice()".repeat(60)));
    assert_compiles_in_little_memory(&calls, "A.java");
    let classes = chain(60, "class C#<T> extends C%<P<T, T>> {}");
    let user = "class C0<T> { T t; } class A { Object m(C60<A> c) { return c.t.twice(); } }";
    let inherited = Sandbox::with(&[("A.java", &format!("{PAIR} {classes} {user}"))]);
    assert_compiles_in_little_memory(&inherited, "A.java");
}

#[test]
fn long_chains_within_the_limits_compile() {
    let classes = chain(2000, "class C% extends C# {}") + "class C2000 {}";
    let parameters = chain(2000, "T% extends T#,") + "T2000";
    let source = format!("{classes} class A<{parameters}> {{}}");
    assert_compiles_in_little_memory(&Sandbox::with(&[("A.java", &source)]), "-d out A.java");
}
