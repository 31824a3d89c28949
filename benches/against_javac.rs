//! Prints wall time and peak memory beside javac's, for one small file and for JDK modules.
//! Run it with `scripts/benchmark [MODULE...]`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

type Outcome<T> = Result<T, Box<dyn Error>>;

const DEFAULT_MODULES: [&str; 2] = ["java.naming", "java.xml"];
const RUNS: usize = 3;

struct Measurement {
    seconds: f64,
    megabytes: u64,
}

/// The run of median time. Each writes into an empty folder.
fn measure(compiler: &Path, arguments: &[String]) -> Outcome<Measurement> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let output = tempfile::tempdir()?;
        let mut command = Command::new(compiler);
        command.arg("-d").arg(output.path()).args(["-nowarn", "-proc:none"]).args(arguments);
        let start = Instant::now();
        let usage = command.stderr(Stdio::null()).spawn()?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        if !usage.status.success() {
            return Err(format!("{} failed: {}", compiler.display(), usage.status).into());
        }
        runs.push(Measurement { seconds, megabytes: usage.rusage.maxrss >> 20 });
    }
    runs.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
    Ok(runs.swap_remove(RUNS / 2))
}

fn compare(jdk: &Path, name: &str, sources: &[PathBuf], flags: &[String]) -> Outcome<()> {
    let mut lines = 0;
    let mut arguments = flags.to_vec();
    for source in sources {
        lines += std::fs::read_to_string(source)?.lines().count();
        arguments.push(source.display().to_string());
    }
    let javac = measure(&jdk.join("bin/javac"), &arguments)?;
    let ours = measure(Path::new(env!("CARGO_BIN_EXE_clinit-javac")), &arguments)?;
    let [javac_cell, our_cell] =
        [&javac, &ours].map(|run| format!("{:.3} s, {} MB", run.seconds, run.megabytes));
    let ratio = javac.seconds / ours.seconds;
    println!("| {name} | {lines} | {javac_cell} | {our_cell} | {ratio:.0} times |");
    Ok(())
}

fn compare_on_module(jdk: &Path, module: &str) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let mut unpack = Command::new(jdk.join("bin/jar"));
    unpack.current_dir(&folder).arg("xf").arg(jdk.join("lib/src.zip")).arg(module).status()?;
    let root = folder.path().join(module);
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry?.path().to_owned();
        if path.is_file() {
            sources.push(path);
        }
    }
    compare(jdk, module, &sources, &[format!("--patch-module={module}={}", root.display())])
}

fn main() -> Outcome<()> {
    let jdk = PathBuf::from(std::env::var_os("JAVA_HOME").ok_or("use scripts/benchmark")?);
    let mut modules: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    if modules.is_empty() {
        modules = DEFAULT_MODULES.map(str::to_owned).into();
    }
    println!("| Input | Lines | javac | clinit | Faster |\n| --- | --- | --- | --- | --- |");
    compare(&jdk, "one small file", &["samples/InitializersInOrder.java".into()], &[])?;
    modules.iter().try_for_each(|module| compare_on_module(&jdk, module))
}
