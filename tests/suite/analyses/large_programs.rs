//! The analyses on many classes, where they remember initializers and use several threads.

use super::values::{assert_equal_to_the_jvms, build_time_values};
use crate::support::*;

/// Each class is initialized from the next, and the last from `end`.
fn chain(length: usize, modifiers: &str, end: &str) -> Sandbox {
    let classes = (0..length).map(|index| {
        let next = if index + 1 < length { format!("C{}.v + 1", index + 1) } else { end.into() };
        format!("class C{index} {{ static {modifiers} int v = {next}; }}\n")
    });
    Sandbox::with(&[("A.java", &classes.collect::<String>())])
}

#[test]
fn a_long_chain_is_followed_to_its_end() {
    let sandbox = chain(3000, "final", "\"a\".length()");
    assert_eq!(sandbox.clinit(&["check", "A.java"]).succeeded().stdout, "0 findings\n");
    let report = sandbox.clinit(&["build-time", "A.java", "--format", "json"]).succeeded().json();
    assert_eq!(report["classes"][0]["values"]["v"], "3000");
}

#[test]
fn a_long_cycle_is_one_deadlock_with_abridged_paths() {
    let report = chain(300, "", "C0.v").clinit(&["check", "A.java", "--format", "json"]).json();
    let deadlocks =
        Vec::from_iter(items(&report["findings"]).filter(|it| it["rule"] == "init-deadlock"));
    assert!(deadlocks.len() == 1 && items(&deadlocks[0]["classes"]).count() == 300);
    let path = &report["findings"][0]["threads"][0]["path"];
    assert!(items(path).count() == 60 && path[30]["omitted_before"] == 240, "{path}");
}

#[test]
fn the_report_on_a_chain_or_a_cycle_grows_with_its_length() {
    for end in ["1", "C0.v"] {
        let size = |length| chain(length, "", end).clinit(&["build-time", "A.java"]).stdout.len();
        let (short, long) = (size(100), size(400));
        assert!(long < 5 * short && long < 5_000_000, "{short} and {long} bytes");
    }
}

#[test]
fn the_budget_decides_how_far_check_looks() {
    let source = "class A { static { work(); } static int late = 1;
        static void work() { count(22); System.out.println(late); }
        static int count(int n) { return n < 2 ? 1 : count(n - 1) + count(n - 2); } }";
    let sandbox = Sandbox::with(&[("A.java", source)]);
    assert_eq!(findings_with(&sandbox, &["A.java"]), ["early-read A.late"]);
    let report = sandbox.clinit(&["check", "A.java", "--budget", "10000"]).succeeded().stdout;
    assert_eq!(
        report,
        "Not followed to the end: A. A larger --budget looks further.\n0 findings\n"
    );
    sandbox.clinit(&["check", "A.java", "--budget", "0"]).failed_with(2, "--budget");
}

#[test]
fn a_class_is_initialized_anew_if_its_user_has_changed_what_it_reads() {
    let source = "class Mode { static int value; static final int[] CELL = new int[1]; }
        class ByStatic { static int n = Mode.value == 0 ? 0 : SetsStatic.late; }
        class ByObject { static int n = Mode.CELL[0] == 0 ? 0 : SetsObject.late; }
        class SetsStatic { static { Mode.value = 1; } static int n = ByStatic.n, late = 1; }
        class SetsObject { static { Mode.CELL[0] = 1; } static int n = ByObject.n, late = 1; }";
    let found = findings_with(&Sandbox::with(&[("A.java", source)]), &["A.java"]);
    assert_eq!(found, ["early-read SetsObject.late", "early-read SetsStatic.late"]);
}

/// Classes that read and change each other's statics and arrays, now and then in a cycle.
fn tangle(random: &mut fastrand::Rng, count: usize) -> String {
    let class = |index: usize| {
        let statements = (0..random.usize(1..4)).map(|_| {
            let end = if random.u8(..25) == 0 { count } else { index + 1 };
            let other = random.usize(..end);
            match random.u8(..12) {
                _ if other == index => "sum += 7;".to_owned(),
                0 => format!("sum += C{other}.open++;"),
                1 => format!("if (C{other}.CELL != null) sum += C{other}.CELL[0]++;"),
                2 => format!("sum += C{other}.open;"),
                3 | 4 => format!("if (C{other}.CELL != null) sum += C{other}.CELL[0];"),
                5 => format!("token = C{other}.TOKEN;"),
                6 => format!("sum += token == C{other}.TOKEN ? 1 : 2;"),
                _ => format!("sum = sum * 3 + C{other}.SUM;"),
            }
        });
        let statements: String = statements.collect();
        format!(
            "class C{index} {{ static int open = {index}; static final int[] CELL = {{{index}}};
            static final int SUM; static final Object TOKEN; static {{ int sum = 1;
            Object token = new Object(); {statements} SUM = sum; TOKEN = token; }} }}\n"
        )
    };
    (0..count).map(class).collect()
}

#[test]
fn remembered_initializers_give_the_jvms_values_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(setting("CLINIT_SEED", 1));
    let sandbox = Sandbox::with(&[("A.java", &tangle(&mut random, 250))]);
    sandbox.compile("-d out A.java");
    let [explained, verdicts, _] = ["explain", "build-time", "check"].map(|command| {
        let [one, many] = ["1", "5"].map(|threads| {
            let mut clinit = sandbox.command(CLINIT);
            finish(
                clinit.env("RAYON_NUM_THREADS", threads).args([command, "out", "--format", "json"]),
            )
        });
        assert!(one.stdout == many.stdout, "{command} depends on the number of threads");
        one.json()
    });
    let sums = items(&explained["classes"]).map(|class| {
        (
            class["class"].as_str().unwrap(),
            "SUM",
            class["fields"][2]["final_value"].as_str().unwrap(),
        )
    });
    assert_equal_to_the_jvms(&sandbox, "out", &Vec::from_iter(sums));
    let claims = build_time_values(&verdicts);
    assert!(claims.len() > 30, "only {} values", claims.len());
    assert_equal_to_the_jvms(&sandbox, "out", &claims);
}
