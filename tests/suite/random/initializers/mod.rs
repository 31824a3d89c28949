//! Random initializers with lambdas, reflection, exceptions and identity. What `--optimize-init`,
//! `build-time` and `trace` say of them must hold on a JVM, whatever its flags.
//! `CLINIT_SEED` and `CLINIT_COUNT` choose other programs.

mod generator;

use crate::support::*;
use generator::Generator;
use serde_json::Value;

const JVM_FLAGS: [&str; 2] = [
    "",
    "-XX:AutoBoxCacheMax=5000 -XX:-CompactStrings --limit-modules java.base -ea -esa \
    -Djava.util.Arrays.useLegacyMergeSort=true -Djava.locale.useOldISOCodes=true \
    -Djdk.reflect.useNativeAccessorOnly=true",
];

/// A class, and what the analyses say of it.
struct Program {
    name: String,
    source: String,
    is_precomputed: bool,
    /// Its verdict from `build-time`.
    verdict: Value,
    /// The rows of `trace`, each with whether it is certain.
    rows: Vec<(String, bool)>,
}

/// What one JVM did with all classes of a folder.
struct Run {
    flags: &'static str,
    statics: String,
    initialized: Vec<String>,
}

impl Run {
    fn new(sandbox: &Sandbox, folder: &str, flags: &'static str) -> Run {
        let log = "-Xlog:class+init=info:file=init.log::filecount=0";
        let call = format!("{flags} {log} -XX:TieredStopAtLevel=1 -cp tool DumpStatics {folder}");
        let statics = sandbox.tool("java", &words(&call)).succeeded().stdout;
        let log = std::fs::read_to_string(sandbox.path("init.log")).unwrap();
        std::fs::remove_file(sandbox.path("init.log")).unwrap();
        let names = log.split("Initializing '").skip(1).filter_map(|rest| rest.split('\'').next());
        let names = names.filter(|name| !name.contains("$$Lambda"));
        Run { flags, statics, initialized: names.map(str::to_owned).collect() }
    }

    fn statics_of(&self, program: &Program) -> &str {
        let (_, rest) =
            self.statics.split_once(&format!("class {}.class\n", program.name)).unwrap();
        rest.split("\nclass ").next().unwrap()
    }

    fn order_in(&self, program: &Program) -> Vec<&String> {
        let is_own = |class: &&String| class.split('$').next() == Some(&program.name);
        self.initialized.iter().filter(is_own).collect()
    }
}

impl Program {
    fn is_safe(&self) -> bool {
        self.verdict["when"] == "build-time"
    }

    fn is_certain(&self) -> bool {
        self.rows.iter().all(|row| row.1)
    }

    fn complaint(&self, fault: &str) -> String {
        format!("{fault}\n{}\ncauses: {}\n", self.source, self.verdict["causes"])
    }

    fn fault(&self, plain: &Run, optimized: &Run) -> Option<String> {
        let (statics, order) = (plain.statics_of(self), plain.order_in(self));
        // Some results differ from run to run, and it takes no optimization to show that.
        let is_changed = statics != optimized.statics_of(self) || order != optimized.order_in(self);
        if self.is_precomputed && is_changed {
            return Some(format!("{statics}\nbecomes\n{}", optimized.statics_of(self)));
        }
        for (field, value) in self.verdict["values"].as_object().unwrap() {
            let value = value.as_str().unwrap();
            let units = format!("{:?}", Vec::from_iter(value.encode_utf16()));
            let line = statics.lines().find(|line| line.contains(&format!(".{field} = ")));
            if !line
                .is_some_and(|line| line.ends_with(&units) || line.ends_with(&format!("= {value}")))
            {
                return Some(format!("build-time has {field} = {value}, but the JVM {line:?}"));
            }
        }
        // `trace` is told whether assertions are enabled.
        if plain.flags.contains("-ea") && self.source.to_lowercase().contains("assert") {
            return None;
        }
        let certain = Vec::from_iter(self.rows.iter().filter(|row| row.1).map(|row| &row.0));
        let is_listed = |class: &&String| self.rows.iter().any(|row| row.0 == **class);
        let is_right = order.iter().all(is_listed)
            && order.iter().filter(|class| certain.contains(class)).eq(&certain);
        (!is_right).then(|| format!("trace has {:?}, but the JVM {order:?}", self.rows))
    }
}

fn analyse(sandbox: &Sandbox, sources: Vec<(String, String)>) -> Vec<Program> {
    sources.iter().for_each(|(name, source)| sandbox.write(&format!("src/{name}.java"), source));
    for (folder, flags) in [("plain", &[][..]), ("optimized", &["--optimize-init"])] {
        sandbox.clinit_javac(&compilation(&sandbox.path("src"), folder, flags)).succeeded();
    }
    let [plain, optimized] = ["plain", "optimized"].map(|folder| sandbox.classes(folder));
    let report = sandbox.clinit(&["build-time", "plain", "--format", "json"]).succeeded().json();
    let programs = sources.into_iter().map(|(name, source)| {
        let is_own = |file: &&String| file.split(['$', '.']).next() == Some(&name);
        let mut call = words(&format!("trace --format json --main {name}"));
        call.extend(plain.keys().filter(is_own).map(|file| format!("plain/{file}")));
        let trace = sandbox.clinit(&call).succeeded().json();
        let rows = items(&trace["initializations"])
            .map(|row| (row["class"].as_str().unwrap().to_owned(), row["certain"] == true));
        let file = format!("{name}.class");
        Program {
            is_precomputed: plain[&file] != optimized[&file],
            verdict: items(&report["classes"]).find(|each| each["class"] == *name).unwrap().clone(),
            rows: rows.collect(),
            name,
            source,
        }
    });
    programs.collect()
}

/// Makes a class of each list of probes, and holds all that is said of it against the JVM.
fn checked_programs(generator: &mut Generator, probes: &[Vec<&str>]) -> Vec<Program> {
    let sandbox = Sandbox::new();
    let sources = probes.iter().enumerate().map(|(index, probes)| {
        let name = format!("P{index}");
        let source = generator.class(&name, probes);
        (name, source)
    });
    let programs = analyse(&sandbox, sources.collect());
    let tool = project("tests/java/DumpStatics.java");
    sandbox.clinit_javac(&compilation(&tool, "tool", &[])).succeeded();
    for flags in JVM_FLAGS {
        let [plain, optimized] = ["plain", "optimized"].map(|each| Run::new(&sandbox, each, flags));
        assert_no_faults(programs.iter().filter_map(|program| {
            let fault = program.fault(&plain, &optimized)?;
            Some(program.complaint(&format!("java {flags}: {fault}")))
        }));
    }
    programs
}

#[test]
fn what_is_specified_is_proved_and_what_is_left_open_is_not() {
    let mut generator = Generator::new(setting("CLINIT_SEED", 1));
    // Each rule, with whether its classes are safe, and whether they are precomputed.
    let rules = [("known", true, true), ("this JDK", true, false), ("open", false, false)];
    let cases = rules.iter().flat_map(|rule| {
        generator.alternatives(rule.0).into_iter().map(move |probe| (vec![probe], rule))
    });
    let (probes, rules): (Vec<_>, Vec<_>) = cases.unzip();
    let programs = checked_programs(&mut generator, &probes);
    assert_no_faults(programs.iter().zip(rules).filter_map(
        |(program, &(rule, safe, precomputed))| {
            let found = (program.is_safe(), program.is_precomputed);
            let is_right = found == (safe, precomputed) && (!safe || program.is_certain());
            (!is_right)
                .then(|| program.complaint(&format!("{rule}: {found:?}, {:?}", program.rows)))
        },
    ));
}

#[test]
fn random_probes_get_no_wrong_answer() {
    let count = setting("CLINIT_COUNT", 100) as usize;
    let probes = Vec::from_iter((0..count).map(|index| vec!["«probe»"; 1 + index % 3 / 2]));
    let programs = checked_programs(&mut Generator::new(setting("CLINIT_SEED", 1)), &probes);
    let shares = [|each: &Program| each.is_precomputed, Program::is_safe, Program::is_certain]
        .map(|holds| programs.iter().filter(|each| holds(each)).count() * 100 / count);
    assert!(shares.iter().all(|&percent| percent >= 30), "precomputed, safe, certain: {shares:?}");
}
