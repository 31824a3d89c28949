//! The problems that a case of `tests/errors` cannot show or tell from others: those of files, paths
//! and sizes, and some warnings. Each case must print the headline of the problem it is named for.

use crate::support::*;
use crate::{Tests, coverage};

type Provoke = fn(&Sandbox) -> Finished;

/// Each with the problem's name and the exit code.
const FAULTS: &[(&str, i32, Provoke)] = &[
    ("Unreadable", 1, |sandbox| {
        sandbox.write("bad.jar", "PK not a jar");
        compile(sandbox, "-cp bad.jar", "class A {}").failed_with(1, "error reading bad.jar")
    }),
    ("Unwritable", 1, |sandbox| compile(sandbox, "-d A.java/out", "class A {}")),
    ("Unmappable", 1, |sandbox| {
        compile(sandbox, "-encoding US-ASCII", "class A { char c = 'é'; }")
    }),
    ("CannotAccess", 1, |sandbox| {
        library(sandbox, "class L extends Gone {} class Gone {}");
        std::fs::remove_file(sandbox.path("lib/Gone.class")).unwrap();
        compile(sandbox, "-cp lib", "class A extends L {}")
    }),
    ("PreviewClass", 1, |sandbox| use_class_of_version(sandbox, [255, 255, 0, 69])),
    ("NewerClass", 0, |sandbox| use_class_of_version(sandbox, [0, 0, 0, 70])),
    ("DuplicateModule", 1, |sandbox| use_jars(sandbox, ["m-1", "m-2"])),
    ("NamelessModule", 1, |sandbox| use_jars(sandbox, ["m", "_"])),
    ("SplitPackage", 1, |sandbox| use_jars(sandbox, ["m", "n"])),
    ("OffSourcePath", 1, |sandbox| {
        sandbox.write("src/module-info.java", "module m {}");
        compile(sandbox, "-d out -sourcepath src src/module-info.java", "package p; class A {}")
    }),
    ("UnreadableModule", 1, |sandbox| {
        sandbox.write("empty.jmod", [b"PK\x05\x06", &[0; 18][..]].concat());
        compile(sandbox, "-p empty.jmod", "class A {}")
    }),
    ("ModuleNameMismatch", 1, |sandbox| in_module(sandbox, "module other {}", "-m m")),
    ("ModuleOffPath", 1, |sandbox| {
        sandbox.write("module-info.java", "module other {}");
        in_module(sandbox, "module m {}", "module-info.java")
    }),
    ("OffModuleSourcePath", 1, |sandbox| {
        compile(sandbox, "-d out --module-source-path src", "class A {}")
    }),
    ("UnnamedPackageInModule", 1, |sandbox| {
        sandbox.write("src/m/A.java", "class A {}");
        in_module(sandbox, "module m {}", "-m m")
    }),
    ("NoJavaLang", 1, |sandbox| {
        sandbox.write("base/module-info.java", "module java.base {}");
        sandbox.clinit_javac(&words("-d out base/module-info.java"))
    }),
    ("FromProcessor", 1, |sandbox| processed(sandbox, "Rounds$Fails", "")),
    ("ProcessorThrew", 3, |sandbox| processed(sandbox, "Faults$Throws", "")),
    ("ProcessorEnded", 7, |sandbox| processed(sandbox, "Faults$Exits", "")),
    ("ProcessorNeedsJavac", 2, |sandbox| processed(sandbox, "Faults$NeedsTrees", "")),
    ("NoJvm", 3, |sandbox| processed(sandbox, "Rounds$Idle", "-J-Xnone")),
    ("NoSuchClass", 1, |sandbox| processed(sandbox, "Rounds$Idle", "no.Such")),
    ("NoProcessors", 0, |sandbox| compile(sandbox, "-proc:only", "class A {}")),
    ("UnprocessedSources", 0, |sandbox| {
        sandbox.write("B.java", "class B {}");
        processed(sandbox, "Rounds$Idle", "")
    }),
    ("TooLarge", 1, |sandbox| with_members(sandbox, " ".repeat(64 << 20))),
    ("NestedTooDeep", 1, |sandbox| {
        with_members(sandbox, numbered(2400, "class C# {") + &"}".repeat(2400))
    }),
    ("InheritanceTooDeep", 1, |sandbox| {
        let chain = (0..30_000).map(|n| format!("interface I{} extends I{n} {{}}\n", n + 1));
        compile(sandbox, "", &format!("interface I0 {{}}\n{}", String::from_iter(chain)))
    }),
    ("TooManyTypeParameters", 1, |sandbox| {
        with_members(sandbox, format!("<{}Z> void m() {{}}", numbered(100_000, "T# extends Z, ")))
    }),
    ("TooManyLinkedParameters", 1, |sandbox| {
        let chain = String::from_iter((0..3000).map(|n| format!(", T{} extends T{n}", n + 1)));
        with_members(sandbox, format!("<T0{chain}> void m() {{ m(); }}"))
    }),
    ("TooManyResources", 1, |sandbox| {
        let resources = numbered(100_000, "var r# = c; ");
        with_members(sandbox, format!("void m(AutoCloseable c) {{ try ({resources}) {{}} }}"))
    }),
    ("TypeTooLarge", 1, |sandbox| {
        let calls = "twice(".repeat(60) + "0" + &")".repeat(60);
        let twice = "static <T> java.util.Map<T, T> twice(T value) { return null; }";
        with_members(sandbox, format!("{twice} Object o = {calls};"))
    }),
    ("CodeTooLarge", 1, |sandbox| {
        let tries = "try { x++; } finally { x++;".repeat(60) + &"}".repeat(60);
        with_members(sandbox, format!("int x; {{ {tries} }}"))
    }),
    ("TooManyLocals", 1, |sandbox| {
        with_members(sandbox, format!("void m() {{ {} }}", numbered(33_000, "long v#;")))
    }),
    ("StackTooDeep", 1, |sandbox| {
        let calls = format!("m({}", "0, ".repeat(126)).repeat(300) + "0" + &")".repeat(300);
        let parameters = numbered(126, "long p#, ");
        with_members(sandbox, format!("static long m({parameters}long z) {{ return {calls}; }}"))
    }),
    ("TooManyParameters", 1, |sandbox| {
        with_members(sandbox, format!("void m({}long z) {{}}", numbered(127, "long p#, ")))
    }),
    ("TooManyDimensions", 1, |sandbox| {
        with_members(sandbox, format!("int{} x;", "[]".repeat(256)))
    }),
    ("TooManyConstants", 1, |sandbox| with_members(sandbox, numbered(70_000, "int f#;"))),
    ("ConstantStringTooLong", 1, |sandbox| {
        with_members(sandbox, format!("String s = \"{}\";", "y".repeat(70_000)))
    }),
    ("TextTooLong", 1, |sandbox| with_members(sandbox, format!("int {};", "y".repeat(70_000)))),
    ("ClassTooLarge", 1, |sandbox| {
        let values = "0, ".repeat(70_000);
        with_members(
            sandbox,
            format!("@interface B {{ int[] value(); }} @B({{ {values} }}) int x;"),
        )
    }),
    ("NameTaken", 1, |sandbox| {
        with_members(sandbox, "boolean $assertionsDisabled; { assert hashCode() > 0; }".into())
    }),
    ("UncheckedOverride", 0, |sandbox| {
        let source = "class A { Comparable<A> f() { return null; } }
            class B extends A { Comparable f() { return null; } }
            interface I { Comparable<A> f(); } interface J extends I { Comparable f(); }";
        compile(sandbox, "-Xlint:unchecked", source)
            .failed_with(0, "f() in B overrides f() in A")
            .failed_with(0, "f() in J overrides f() in I")
    }),
    ("EarlyRead", 0, |sandbox| warnings(sandbox, "static int early = A.late, late = 1;")),
    ("LostWrite", 0, |sandbox| {
        warnings(sandbox, "static A a = new A(); static int n = 0; A() { n++; }")
    }),
];

/// `text` so many times, with a number for its `#`.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string())).collect()
}

fn compile(sandbox: &Sandbox, flags: &str, source: &str) -> Finished {
    sandbox.write("A.java", source);
    sandbox.clinit_javac(&words(&format!("{flags} A.java")))
}

fn processed(sandbox: &Sandbox, processor: &str, flags: &str) -> Finished {
    sandbox
        .clinit_javac(&compilation(&project("tests/processors/scenes"), "scenes", &[]))
        .succeeded();
    let flags = format!("-processorpath scenes -processor scenes.{processor} {flags}");
    compile(sandbox, &flags, "class A { Object b = new B(); }")
}

/// However large the class is, the error must be short and the memory bounded.
fn with_members(sandbox: &Sandbox, members: String) -> Finished {
    sandbox.write("A.java", format!("class A {{ {members} }}"));
    let finished = limited(sandbox, "ulimit -v 4000000");
    assert!(finished.stderr.starts_with("A.java:") && finished.stderr.len() < 10_000);
    finished
}

fn warnings(sandbox: &Sandbox, members: &str) -> Finished {
    sandbox.write("A.java", format!("class A {{ {members} }}"));
    sandbox.clinit(&["compile", "A.java"])
}

fn library(sandbox: &Sandbox, source: &str) {
    sandbox.write("src/L.java", source);
    sandbox.compile("-d lib src/L.java");
}

fn use_class_of_version(sandbox: &Sandbox, version: [u8; 4]) -> Finished {
    library(sandbox, "class L {}");
    let mut bytes = sandbox.classes("lib").remove("L.class").unwrap();
    bytes[4..8].copy_from_slice(&version);
    sandbox.write("lib/L.class", bytes);
    compile(sandbox, "-cp lib", "class A extends L {}")
}

/// Puts two jars with the same package on the module path.
fn in_module(sandbox: &Sandbox, declaration: &str, sources: &str) -> Finished {
    sandbox.write("src/m/module-info.java", declaration);
    sandbox.clinit_javac(&words(&format!("-d out --module-source-path src {sources}")))
}

fn use_jars(sandbox: &Sandbox, [first, second]: [&str; 2]) -> Finished {
    library(sandbox, "package l; public class L {}");
    sandbox.jar("cf lib.jar -C lib .");
    for name in [first, second] {
        sandbox.write(&format!("mods/{name}.jar"), std::fs::read(sandbox.path("lib.jar")).unwrap());
    }
    compile(sandbox, "-p mods --add-modules ALL-MODULE-PATH", "class A extends l.L {}")
}

pub fn has_case(problem: &str) -> bool {
    FAULTS.iter().any(|&(name, ..)| name == problem)
}

pub fn add_to(tests: &mut Tests) {
    for &(name, code, provoke) in FAULTS {
        tests.add(format!("faults::{name}"), move |_, _| {
            let finished = provoke(&Sandbox::new());
            let mut problems = coverage::problems().into_iter();
            if finished.code == code
                && problems.any(|problem| problem.name == name && problem.is_in(&finished.stderr))
            {
                return Ok(());
            }
            Err(format!("it exits with {}, and says\n{}", finished.code, finished.stderr))
        });
    }
}
