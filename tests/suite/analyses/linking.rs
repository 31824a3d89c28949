//! `clinit build-time` on classes that a JVM cannot load or link.

use crate::support::*;
use serde_json::Value;
use std::collections::BTreeSet;

/// The classes whose names begin with `Gone` are deleted.
const OPTIONAL: &str = "
    class Base {}
    class Gone extends Base { static Gone one; int n; }
    class GoneFailure extends RuntimeException {}
    interface GoneFace { void run(); }
    class Heir extends Gone {}
    class Signer implements GoneFace { public void run() {} }
    class Catches { void m() { try { m(); } catch (GoneFailure e) {} } }
    class Throws { void m() { throw new GoneFailure(); } }
    class Declares { Gone field; void m(Gone g) throws GoneFailure {} }
    class Returns { Base m(Gone g) { return g; } }
    class ReturnsSame { Gone m(long a, Gone g) { return g; } }
    class ReturnsObject { Object m() { return new Gone(); } }
    class ReturnsNull { Gone m() { return null; } }
    class Passes { void m(Base b, double d) { m(new Gone(), d); } }
    class Stores { static Base b; void m() { b = Gone.one; } }
    class StoresElement { void m(Base[] all) { all[0] = Gone.one; } }
    class LoadsElement { Base m(Gone[][] all) { return all[0][0]; } }
    class Arrays { Base[] m(Gone[] all) { return all; } }
    class ObjectArrays { Object[] m(Gone[] all) { return all; } }
    class Joins { void m(boolean b) { Base x = b ? new Gone() : new Base(); } }
    class Guards { void m() { Base b = Gone.one; try { m(); } finally { m(); } } }
    class Tests { int m(Object o) { return o instanceof Gone ? ((Gone) o).n : 0; } }
    class Calls { void m(GoneFace f) { f.run(); } }
    class ToInterface { GoneFace m(Signer s) { return s; } }
    class FromInterface { Comparable<?> m(GoneFace f) { return (Comparable<?>) f; } }
    class Indirect { Base m(Heir h) { return h; } }
    class Captures { Runnable m(Gone g) { return () -> g.n++; } }
    class Child extends Catches {}
    interface Static { static Base m() { return Gone.one; } }
    class Implementer implements Static {}";

fn report(sandbox: &Sandbox, input: &str) -> Value {
    sandbox.clinit(&["build-time", input, "--format", "json"]).succeeded().json()
}

/// Exactly the classes that the JVM cannot link are `run-time`. Returns how many there are.
#[track_caller]
fn assert_links_as_on_the_jvm(sandbox: &Sandbox, folder: &str) -> usize {
    let report = report(sandbox, folder);
    let name = |verdict: &Value| verdict["class"].as_str().unwrap().to_owned();
    sandbox.write("names", Vec::from_iter(items(&report["classes"]).map(name)).join("\n"));
    let program = text(&project("tests/java/LinkClasses.java"));
    let failed = sandbox.tool("java", &[&program, folder, "names"]).succeeded().stdout;
    let expected: BTreeSet<String> = failed.lines().map(str::to_owned).collect();
    let run_time = items(&report["classes"]).filter(|verdict| verdict["when"] == "run-time");
    assert_eq!(run_time.map(name).collect::<BTreeSet<_>>(), expected);
    expected.len()
}

fn compile_without_gone(source: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("All.java", source)]);
    sandbox.compile("-d out All.java");
    for name in sandbox.classes("out").into_keys().filter(|name| name.starts_with("Gone")) {
        std::fs::remove_file(sandbox.path(&format!("out/{name}"))).unwrap();
    }
    sandbox
}

fn set_version(sandbox: &Sandbox, file: &str, major: u8) {
    let mut bytes = std::fs::read(sandbox.path(file)).unwrap();
    bytes[7] = major;
    sandbox.write(file, bytes);
}

#[test]
fn a_missing_class_counts_only_if_the_verifier_loads_it() {
    let sandbox = compile_without_gone(OPTIONAL);
    assert_eq!(assert_links_as_on_the_jvm(&sandbox, "out"), 16);
    let text = sandbox.clinit(&["build-time", "out"]).stdout;
    assert!(text.contains("needs GoneFailure, which is missing, to verify Catches.m"), "{text}");
}

#[test]
fn classes_without_frames_are_verified_by_inference() {
    let is_old = |line: &&str| !line.contains("Captures") && !line.contains("Static");
    let sandbox = compile_without_gone(&OPTIONAL.lines().filter(is_old).collect::<String>());
    for name in sandbox.classes("out").into_keys() {
        set_version(&sandbox, &format!("out/{name}"), 49);
    }
    assert!(assert_links_as_on_the_jvm(&sandbox, "out") > 10);
}

#[test]
fn a_supertype_that_changed_can_keep_a_class_from_loading() {
    let before = "class A {} class B {} interface C {} class D {} class E { void m() {} }
        class F {} class G extends F {} class Newer {}
        class OfA extends A {} class OfB extends B {} class OfC implements C {}
        class OfD extends D {} class OfE extends E { void m() {} } class BesideE extends E {}
        class OfG { F m(G g) { return g; } } class OfNewer extends Newer {}
        class Hidden extends p.Open {}";
    let after = "final class A {} interface B {} class C {} sealed class D {} class G {}
        final class Permitted extends D {} class E { final void m() {} }";
    let sandbox = Sandbox::with(&[
        ("Before.java", before),
        ("After.java", after),
        ("Open.java", "package p; public class Open {}"),
        ("Closed.java", "package p; class Open {}"),
    ]);
    sandbox.compile("-d out Before.java Open.java");
    sandbox.compile("-d out After.java Closed.java");
    set_version(&sandbox, "out/Newer.class", 99);
    assert_eq!(assert_links_as_on_the_jvm(&sandbox, "out"), 9);
}

#[test]
fn an_initializer_that_needs_such_a_class_is_not_safe() {
    let users = "class UnsafeCreates { static Object o = new Catches(); }
        class UnsafeIndirectly { static Object o = UnsafeCreates.class.cast(new UnsafeCreates()); }
        class UnsafeLiteral { static Object o = Heir.class; }
        class UnsafeMissingLiteral { static Object o = Gone.class; }
        class UnsafeArray { static Object o = new Heir[0]; }
        class UnsafeMissingArray { static Object o = new Gone[0]; }
        class UnsafeTest { static Object o = \"\"; static boolean b = o instanceof Heir; }
        class UnsafeMissingTest { static Object o = \"\"; static boolean b = o instanceof Gone; }
        class UnsafePrivate { static int n = Changed.hidden(); }
        class UnsafeInstance { static int n = Changed.moved(); }
        class UnsafeRetyped { static Object o = Changed.RETYPED; }
        class UnsafeAbstract { static Object o = new Changed(); }
        class Changed {
            static final Object RETYPED = null;
            static int hidden() { return 1; }
            static int moved() { return 1; }
        }
        class UnsafeLambda { static GoneFace f = () -> {}; }
        class UnsafeParameter { static java.util.function.Consumer<Gone> c = gone -> {}; }
        class UnsafeReference { static Runnable r = Catches::new; }
        class SafeLiteral { static Object o = Catches.class; }
        class SafeCreates { static Object o = new Declares(); }
        class Main {
            public static void main(String[] names) {
                for (String name : names) {
                    try { Class.forName(name); } catch (Throwable e) { System.out.println(name); }
                }
            }
        }";
    let sandbox = compile_without_gone(&format!("{OPTIONAL}{users}"));
    let changed = "abstract class Changed { static final String RETYPED = null;
        private static int hidden() { return 1; } int moved() { return 1; } }";
    sandbox.write("Changed.java", changed);
    sandbox.compile("-d out Changed.java");
    let (report, mut call) = (report(&sandbox, "out"), words("-cp out Main"));
    let mut unsafe_names = String::new();
    for verdict in items(&report["classes"]) {
        let name = verdict["class"].as_str().unwrap();
        if name.starts_with("Safe") || name.starts_with("Unsafe") {
            assert_eq!(verdict["when"] == "build-time", name.starts_with("Safe"), "{verdict}");
            unsafe_names.extend(name.starts_with("Unsafe").then(|| format!("{name}\n")));
            call.push(name.to_owned());
        }
    }
    assert_eq!(sandbox.tool("java", &call).succeeded().stdout, unsafe_names);
}
