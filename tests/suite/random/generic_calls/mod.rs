//! Random nests of generic calls must get javac's verdict, and its overloads and inferred types,
//! which show in the class files. `CLINIT_SEED` and `CLINIT_COUNT` choose other programs.

mod program;
mod types;

use crate::support::*;
use std::collections::BTreeSet;

/// The programs of the default run on which the two compilers are known to differ. See
/// "Inference" in `docs/compatibility.md`.
const KNOWN_DIFFERENCES: &str = include_str!("known-differences.txt");

/// Each class is on a line of its own, so one compilation judges them all.
fn write_program(sandbox: &Sandbox, classes: &[String]) {
    sandbox.write("T.java", format!("{}\n{}\n", types::PRELUDE, classes.join("\n")));
}

fn arguments(output: &str) -> Vec<String> {
    words(&format!("-d {output} -g -nowarn -Xmaxerrs 1000000 T.java"))
}

/// The indexes of the classes with errors.
fn rejected(finished: &Finished) -> BTreeSet<usize> {
    assert!(
        finished.code <= 1,
        "{}",
        &finished.stderr[finished.stderr.len().saturating_sub(3000)..]
    );
    let line = |error: &str| error.split(':').nth(1).unwrap().parse::<usize>().unwrap();
    finished.errors().into_iter().map(|error| line(error) - 2).collect()
}

#[test]
fn get_javacs_verdict_and_bytes() {
    let mut random = fastrand::Rng::with_seed(setting("CLINIT_SEED", 1));
    let names = (0..setting("CLINIT_COUNT", 3000)).map(|index| format!("P{index}"));
    let mut classes: Vec<String> = names.map(|name| program::class(&mut random, &name)).collect();
    let sandbox = Sandbox::new();
    write_program(&sandbox, &classes);
    let theirs = rejected(&sandbox.tool("javac", &arguments("unused")));
    let ours = rejected(&sandbox.clinit_javac(&arguments("unused")));
    println!("javac rejects {} of {}", theirs.len(), classes.len());
    assert!((1..classes.len() / 2).contains(&theirs.len()), "javac rejects {}", theirs.len());

    let wrongly = |verdict: &str, index: &usize| format!("{verdict}: {}", classes[*index]);
    let mut faults = Vec::from_iter(ours.difference(&theirs).map(|at| wrongly("rejected", at)));
    faults.extend(theirs.difference(&ours).map(|at| wrongly("accepted", at)));

    ours.union(&theirs).for_each(|&index| classes[index].clear());
    write_program(&sandbox, &classes);
    sandbox.tool("javac", &arguments("javac")).succeeded();
    sandbox.clinit_javac(&arguments("ours")).succeeded();
    let [theirs, ours] = ["javac", "ours"].map(|folder| sandbox.classes(folder));
    for (index, class) in classes.iter().enumerate() {
        let file = format!("P{index}.class");
        faults.extend((theirs.get(&file) != ours.get(&file)).then(|| format!("bytes: {class}")));
    }
    let count = |kind: &str| faults.iter().filter(|fault| fault.starts_with(kind)).count();
    let counts = ["rejected", "accepted", "bytes"].map(|kind| (kind, count(kind)));
    println!("we differ on {counts:?}");
    let is_known = |fault: &String| KNOWN_DIFFERENCES.lines().any(|known| fault.starts_with(known));
    assert_no_faults(faults.into_iter().filter(|fault| !is_known(fault)));
}

/// The two compilers word this error differently.
#[test]
fn no_fresh_type_variable_lies_below_a_captured_type() {
    let sandbox = Sandbox::new();
    let class = "abstract class P<E> { \
        abstract <T> Predicate<T> widen(Predicate<? extends T> p); \
        abstract <T> void both(Predicate<? super T> first, Predicate<? super T> second); \
        void test(Predicate<? super E> p, Predicate<?> q) { both(p, widen(q)); } }";
    write_program(&sandbox, &[class.into()]);
    assert_eq!(rejected(&sandbox.tool("javac", &arguments("unused"))), [0].into());
    assert_eq!(rejected(&sandbox.clinit_javac(&arguments("unused"))), [0].into());
}
