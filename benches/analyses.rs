//! Measures the analyses and `--optimize-init` beside javac. Run it with
//! `scripts/benchmark-analyses [samples] [check] [first-access] [study] [gradle]`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;
use wait4::Wait4;

type Outcome<T> = Result<T, Box<dyn Error>>;

const CLINIT: &str = env!("CARGO_BIN_EXE_clinit");
const RUNS: usize = 5;
const LONG_RUNS: usize = 3;
const FIRST_ACCESSES: usize = 21;
const FINDINGS_DRAWN: &str = "100";
const SEED: &str = "1";

struct Bench {
    jdk: PathBuf,
    libraries: PathBuf,
    scratch: TempDir,
}

struct Measurement {
    seconds: f64,
    megabytes: u64,
}

fn median<T>(mut all: Vec<T>, key: impl Fn(&T) -> f64) -> T {
    all.sort_by(|left, right| key(left).total_cmp(&key(right)));
    all.swap_remove(all.len() / 2)
}

/// The run of median time. `clinit check` ends with 1 for its findings.
fn measure(command: &mut Command, runs: usize) -> Outcome<Measurement> {
    let most_code = i32::from(command.get_args().any(|word| word == "check"));
    let runs = (0..runs).map(|_| {
        let start = Instant::now();
        let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        match usage.status.code().filter(|&code| code <= most_code) {
            Some(_) => Ok(Measurement { seconds, megabytes: usage.rusage.maxrss >> 20 }),
            None => Err(format!("{command:?} failed: {}", usage.status).into()),
        }
    });
    Ok(median(runs.collect::<Outcome<_>>()?, |run| run.seconds))
}

fn print_row(name: &str, ours: &Measurement, javac: &Measurement) {
    let (Measurement { seconds, megabytes }, share) = (ours, ours.seconds / javac.seconds);
    println!("| {name} | {seconds:.3} s | {megabytes} MB | {:.2} s | {share:.2} |", javac.seconds);
}

fn files_in(root: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root).into_iter().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path().to_owned()).collect();
    files.retain(|path| path.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
    files.sort();
    files
}

fn is_jar(name: &str) -> bool {
    name.ends_with(".jar")
}

impl Bench {
    fn tool(&self, name: &str) -> Command {
        Command::new(self.jdk.join("bin").join(name))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn javac(&self, sources: &Path, output: &str) -> Command {
        let mut javac = self.tool("javac");
        javac.args(["-nowarn", "-proc:none", "-d"]).arg(self.path(output));
        javac.args(files_in(sources, |name| name.ends_with(".java")));
        javac
    }

    fn java_base(&self) -> Outcome<PathBuf> {
        let mut extract = self.tool("jimage");
        extract
            .args(["extract", "--include", "regex:/java.base/.*", "--dir"])
            .arg(self.path("jdk"));
        measure(extract.arg(self.jdk.join("lib/modules")), 1)?;
        Ok(self.path("jdk/java.base"))
    }

    fn samples(&self) -> Outcome<()> {
        println!("| On samples/shop | Time | Memory | javac | Share |\n{}|", "| --- ".repeat(5));
        let javac = measure(&mut self.javac(Path::new("samples/shop"), "shop"), RUNS)?;
        for command in ["explain", "constants", "trace"] {
            let ours = measure(Command::new(CLINIT).args([command, "samples/shop"]), RUNS)?;
            print_row(command, &ours, &javac);
        }
        Ok(())
    }

    fn check(&self) -> Outcome<()> {
        println!("| Input | Time | Memory | javac | Share |\n{}|", "| --- ".repeat(5));
        let check = |input| measure(Command::new(CLINIT).arg("check").arg::<PathBuf>(input), RUNS);
        let mut javac = self.javac(Path::new("samples/InitializersInOrder.java"), "small");
        print_row("Guava", &check(self.libraries.join("guava.jar"))?, &measure(&mut javac, RUNS)?);

        let mut unpack = self.tool("jar");
        unpack.current_dir(&self.scratch).arg("xf").arg(self.jdk.join("lib/src.zip"));
        measure(unpack.arg("java.base"), 1)?;
        let mut javac = self.javac(&self.path("java.base"), "base");
        javac.arg(format!("--patch-module=java.base={}", self.path("java.base").display()));
        let javac = measure(javac.arg("-XDstringConcat=inline"), 1)?;
        print_row("java.base", &check(self.java_base()?)?, &javac);
        Ok(())
    }

    /// Each access is in a new JVM, and the two builds take turns.
    fn first_access(&self) -> Outcome<()> {
        println!("| Class | javac | --optimize-init | Faster |\n{}|", "| --- ".repeat(4));
        let source = "benches/FirstAccess.java";
        measure(&mut self.javac(Path::new(source), "javac"), 1)?;
        let mut compile = Command::new(CLINIT);
        measure(
            compile.args(["compile", "--optimize-init", source, "-d"]).arg(self.path("ours")),
            1,
        )?;
        for class in ["Empty", "PrimeTable", "Chars65536", "Ints100"] {
            let mut times = [Vec::new(), Vec::new()];
            for (turn, build) in [(0, "javac"), (1, "ours")].repeat(FIRST_ACCESSES) {
                let mut java = self.tool("java");
                let ran =
                    java.arg("-cp").arg(self.path(build)).args(["FirstAccess", class]).output()?;
                times[turn].push(str::from_utf8(&ran.stdout)?.trim().parse::<f64>()? / 1e6);
            }
            let [javac, ours] = times.map(|all| median(all, |&time| time));
            println!("| {class} | {javac:.2} ms | {ours:.2} ms | {:.1} times |", javac / ours);
        }
        Ok(())
    }

    /// Against another build of clinit, such as the first release, on the jars of a Gradle.
    fn gradle(&self) -> Outcome<()> {
        let setting = |name| std::env::var_os(name).ok_or("set GRADLE_HOME and OTHER_CLINIT");
        let mut jars = files_in(&Path::new(&setting("GRADLE_HOME")?).join("lib"), is_jar);
        jars.retain(|jar| !jar.iter().any(|part| part == "plugins"));
        println!("| On {} jars | Time | Memory |\n{}|", jars.len(), "| --- ".repeat(3));
        for clinit in [CLINIT.into(), setting("OTHER_CLINIT")?] {
            let Measurement { seconds, megabytes } =
                measure(Command::new(&clinit).arg("check").args(&jars), LONG_RUNS)?;
            println!("| {} | {seconds:.1} s | {megabytes} MB |", clinit.display());
        }
        Ok(())
    }

    /// Draws proved findings in real libraries at random, and tries to show each on a JVM.
    fn study(&self) -> Outcome<()> {
        let folder = Command::new("scripts/study-libraries").stderr(Stdio::inherit()).output()?;
        let libraries = std::fs::read_dir(str::from_utf8(&folder.stdout)?.trim())?;
        let mut libraries: Vec<PathBuf> = libraries.flatten().map(|entry| entry.path()).collect();
        libraries.sort();
        let mut show = self.tool("java");
        show.current_dir(&self.scratch).arg("-Dproved=true");
        show.arg(std::path::absolute("tests/java/ShowFindings.java")?).args([FINDINGS_DRAWN, SEED]);
        for (index, library) in libraries.iter().enumerate() {
            let [own, dependencies] = ["own", "dependencies"].map(|part| {
                let mut jars = files_in(&library.join(part).join("usr/share/java"), is_jar);
                jars.retain(|jar| !jar.is_symlink());
                jars
            });
            let class_path = std::env::join_paths([&own[..], &dependencies].concat())?;
            let mut check = Command::new(CLINIT);
            check.args(["check", "--format", "json", "-cp"]).arg(&class_path).args(&own);
            let report = check.output()?.stdout;
            let parsed: serde_json::Value = serde_json::from_slice(&report)?;
            let findings = parsed["findings"].as_array().ok_or("a report has no findings")?;
            let proved = findings.iter().filter(|finding| finding["proved"] == true).count();
            println!("{} findings, {proved} proved, in {}", findings.len(), library.display());
            std::fs::write(self.path(&format!("{index}.json")), report)?;
            show.arg(class_path).arg(format!("{index}.json"));
        }
        show.status().map(drop).map_err(Into::into)
    }
}

fn main() -> Outcome<()> {
    let folder = |name| std::env::var_os(name).ok_or("use scripts/benchmark-analyses");
    let (jdk, libraries) = (folder("JAVA_HOME")?.into(), folder("LIBRARIES")?.into());
    let bench = Bench { jdk, libraries, scratch: tempfile::tempdir()? };
    let mut parts: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    if parts.is_empty() {
        parts = ["samples", "check", "first-access", "study"].map(str::to_owned).into();
    }
    for part in parts {
        match part.as_str() {
            "samples" => bench.samples()?,
            "check" => bench.check()?,
            "first-access" => bench.first_access()?,
            "study" => bench.study()?,
            "gradle" => bench.gradle()?,
            _ => return Err(format!("no part is named {part}").into()),
        }
        println!();
    }
    Ok(())
}
