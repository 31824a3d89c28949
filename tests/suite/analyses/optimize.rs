//! `--optimize-init`: on a JVM, nothing but the time may differ from javac's classes.

use crate::support::*;
use fastrand::Rng;

/// What a program can see of the classes in a folder.
fn dump(sandbox: &Sandbox, folder: &str, assertions: &str) -> Vec<String> {
    let program = text(&project("tests/java/DumpStatics.java"));
    let printed = sandbox.tool("java", &[assertions, &program, folder]).succeeded().stdout;
    printed.split("class ").map(str::to_owned).collect()
}

/// Compiles `src` into `out` with the flag, and compares that with javac's classes.
fn assert_same_as_javacs(sandbox: &Sandbox, release: &str) {
    let sources = sandbox.path("src");
    sandbox.tool("javac", &compilation(&sources, "javac", &["--release", release])).succeeded();
    let flags = ["--release", release, "--optimize-init"];
    sandbox.clinit_javac(&compilation(&sources, "out", &flags)).succeeded();
    assert!(sandbox.classes("out").keys().eq(sandbox.classes("javac").keys()));
    for assertions in ["-da", "-ea"] {
        let [ours, theirs] = ["out", "javac"].map(|folder| dump(sandbox, folder, assertions));
        assert_eq!(ours.len(), theirs.len());
        ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    }
}

#[test]
fn each_class_gets_what_its_comment_says_and_behaves_the_same() {
    let source = std::fs::read_to_string(project("tests/cases/optimize/Tables.java")).unwrap();
    let sandbox = Sandbox::with(&[("src/Tables.java", &source)]);
    assert_same_as_javacs(&sandbox, "25");
    let report = sandbox.clinit(&["explain", "--optimize-init", "src"]).succeeded().stdout;
    let lines: Vec<&str> = source.lines().collect();
    let claims = lines
        .windows(2)
        .filter_map(|pair| Some((pair[0].strip_prefix("// ")?, pair[1].split(' ').nth(1)?)));
    for (claim, class) in claims {
        let story = report
            .split("\nclass ")
            .find(|s| s.trim_start_matches("class ").starts_with(&format!("{class}\n")));
        assert!(story.unwrap().contains(&format!("--optimize-init: {claim}")), "{class}: {claim}");
    }
}

#[test]
fn a_precomputed_string_can_still_become_the_interned_one() {
    let source = "class H { static final String S; static { int n = 0;
        for (int i = 0; i < 30000; i++) n += i % 7; S = \"u\" + n; } }
        class M { void main() { System.out.print(H.S.intern() == H.S); } }";
    let sandbox = Sandbox::with(&[("M.java", source)]);
    let story = sandbox.clinit(&["explain", "--optimize-init", "M.java"]).stdout;
    assert!(story.contains("--optimize-init: precomputed"), "{story}");
    assert_eq!(sandbox.clinit(&["run", "--optimize-init", "M.java"]).succeeded().stdout, "true");
}

#[test]
fn classes_are_initialized_in_the_same_order() {
    let source = "public class M { static int sum = B.on(1) + A.N; \
        static class A { static final int N = B.on(2); } \
        static class B { static int on(int n) { for (int i = 0; i < 9999; i++) n += i; return n; } } \
        public static void main(String[] args) {} }";
    let sandbox = Sandbox::with(&[("M.java", source)]);
    sandbox.clinit(&["run", "M.java", "--optimize-init"]).succeeded();
    sandbox.clinit(&["compile", "M.java", "-d", "out", "--optimize-init"]).succeeded();
    assert!(!sandbox.clinit(&["explain", "out", "--class", "M"]).stdout.contains("B.on"));
    assert_eq!(super::trace::observed(&sandbox, "M"), ["M", "M$B", "M$A"]);
}

/// Random statements over a fixed set of statics. Most are pure; some throw, print or alias.
fn random_class(rng: &mut Rng, name: &str) -> String {
    let mut statement = || {
        let (k, n) = (rng.i32(-99..100), [3, 40, 700][rng.usize(..3)]);
        let array = ["a", "b", "g[1]"][rng.usize(..3)];
        let number = ["i", "n", "b[i % b.length]", "(int) w", "mix(i)", "c[i % 5]"][rng.usize(..6)];
        let operator = ["+", "-", "*", "^", "<<", ">>>", "&", "%"][rng.usize(..8)];
        let body = match rng.u32(..40) {
            0..12 => format!("{array}[i % {array}.length] += {number} {operator} {k};"),
            12..16 => format!("n = n * 31 {operator} ({number} | 1);"),
            16..18 => format!("w = w * {k}L + {number}; d = d / 3 + Math.sqrt(i) * {k};"),
            18..20 => format!("c[i % 5] ^= {number}; z[i % 3] = {number} > {k};"),
            20..22 => format!("o[i % 4] = {number};"),
            22 => format!("t[i % 3] = \"v\" + {number};"),
            23 => format!("if ({number} == {k}) break; else n++;"),
            24 => return format!("b = {array};"),
            25 => return format!("g[{}] = {array}.clone();", rng.usize(..3)),
            26 => {
                return format!(
                    "o[{}] = {};",
                    rng.usize(..4),
                    ["o", "g", "s", "t", "new Object()"][rng.usize(..5)]
                );
            }
            27 => return format!("s = s + {k}; t[0] = s;"),
            28 => return "s = new StringBuilder(s).reverse().toString().intern();".into(),
            29 => return format!("java.util.Arrays.sort({array});"),
            30 => return "System.out.println(n + s);".into(),
            31 => return "g[1] = n % 3 == 0 ? null : g[1];".into(),
            32 => format!("try {{ n += {array}[i]; }} catch (RuntimeException e) {{ n--; }}"),
            33 => format!("assert (n += {}) != 7;", rng.i32(0..2)),
            34 => "b[0]++; swap();".into(),
            35 => "for (int v : a) n += v;".into(),
            _ => format!("for (int j = 0; j < 3; j++) g[j][i % 2] -= {number};"),
        };
        format!("for (int i = 0; i < {n}; i++) {{ {body} }}")
    };
    let statements: Vec<String> = (0..5).map(|_| statement()).collect();
    format!(
        "class {name} {{
            static final int[] a = new int[9]; static int[] b = {{1, 2, 3}};
            static final int[][] g = new int[3][4]; static final char[] c = new char[5];
            static boolean[] z = new boolean[3]; static final Object[] o = new Object[4];
            static String[] t = new String[3]; static String s = \"s\";
            static int n; static long w = 1; static double d;
            static int mix(int x) {{ return x * 0x9e3779b9 >>> 7; }}
            static void swap() {{ b = b.clone(); }}
            static {{\n{}\n}} }}\n",
        statements.join("\n")
    )
}

#[test]
fn random_initializers_behave_the_same() {
    for (seed, release) in [(1, "25"), (2, "8")] {
        let mut rng = Rng::with_seed(seed);
        let source: String = (0..100).map(|n| random_class(&mut rng, &format!("C{n}"))).collect();
        let sandbox = Sandbox::with(&[("src/Random.java", &source)]);
        assert_same_as_javacs(&sandbox, release);
        let call = ["explain", "--optimize-init", "src", "--release", release, "--format", "json"];
        let report = sandbox.clinit(&call).json();
        let changes = || items(&report["classes"]).map(|class| &class["optimization"]);
        assert!(changes().filter(|each| each["precomputed"] == true).count() > 30);
        assert!(changes().filter(|each| each["through_local"][0].is_string()).count() > 5);
    }
}

fn listed(count: i64, element: impl Fn(i64) -> String) -> String {
    Vec::from_iter((0..count).map(element)).join(",\n")
}

#[test]
fn initializers_past_the_size_of_a_method_compile_and_hold_their_values() {
    let ints = listed(50_000, |i| (i as i32).wrapping_mul(-1_640_531_535).to_string());
    let longs = listed(40_000, |i| format!("{}L", i.wrapping_mul(0x61c8_8646_80b5_83eb)));
    let strings = listed(20_000, |i| format!("\"s\\0€{i}\""));
    let [bytes, flags] =
        [|i| format!("{}", i as i8), |i| format!("{}", i % 3 == 0)].map(|f| listed(9_000, f));
    let reals = listed(9_000, |i| format!("{i}.5f"));
    let rows = listed(3_000, |i| format!("{{{i}, next(), base}}"));
    let puts = listed(9_000, |i| format!("map.put(\"k{i}\", {i} + base);")).replace(",\n", "\n");
    let constants = listed(6_000, |i| format!("E{i}({i})"));
    let source = format!(
        "import java.util.*;
        enum Big {{ {constants}; final int n; Big(int n) {{ this.n = n; }} }}
        interface Words {{ String[] ALL = {{{strings}}}; }}
        public class Main {{
            static final int[] INTS = {{{ints}}};
            static final long[] LONGS = {{{longs}}};
            static byte[] bytes = {{{bytes}}};
            static boolean[] flags = {{{flags}}};
            static float[] floats = {{{reals}}};
            static double[] doubles = {{{reals}}};
            static final int[][] ROWS;
            static final Map<String, Integer> MAP;
            static int calls;
            static {{
                int base = Integer.getInteger(\"base\", 7);
                ROWS = new int[][] {{{rows}}};
                Map<String, Integer> map = new HashMap<>();
                {puts}
                MAP = map;
            }}
            static int next() {{ return calls++; }}
            static void each(int count, int size, java.util.function.IntPredicate holds) {{
                System.out.print(count == size && java.util.stream.IntStream.range(0, count).allMatch(holds) ? '+' : '-');
            }}
            public static void main(String[] args) {{
                each(50_000, INTS.length, i -> INTS[i] == i * -1_640_531_535);
                each(40_000, LONGS.length, i -> LONGS[i] == i * 0x61c8_8646_80b5_83ebL);
                each(20_000, Words.ALL.length, i -> Words.ALL[i] == (\"s\\0€\" + i).intern());
                each(9_000, bytes.length, i -> bytes[i] == (byte) i && flags[i] == (i % 3 == 0));
                each(9_000, floats.length, i -> floats[i] == i + .5 && doubles[i] == i + .5);
                each(3_000, ROWS.length, i -> Arrays.equals(ROWS[i], new int[] {{i, i, 7}}));
                each(9_000, MAP.size(), i -> MAP.get(\"k\" + i) == i + 7);
                Big[] all = Big.values();
                each(6_000, all.length, i -> all[i].n == i && Big.valueOf(\"E\" + i) == all[i]);
            }}
        }}"
    );
    let sandbox = Sandbox::with(&[("Main.java", &source)]);
    sandbox.clinit_javac(&["Main.java"]).failed_with(1, "--optimize-init splits");
    for release in ["8", "25"] {
        let call = ["--optimize-init", "-g", "--release", release, "-d", release, "Main.java"];
        sandbox.clinit_javac(&call).succeeded();
        assert_eq!(sandbox.java(release, "Main").succeeded().stdout, "++++++++");
    }
    let report = sandbox.clinit(&["explain", "--optimize-init", "--class", "Words", "Main.java"]);
    assert!(report.succeeded().stdout.contains("--optimize-init: split"));
}
