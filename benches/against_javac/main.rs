//! Measures clinit beside cold javac, warm javac and ecj in one run, and prints the tables of
//! `docs/performance.md`. Run it with `scripts/benchmark [PART...]`.

mod chart;
mod growth;
mod inputs;
mod measure;
mod processors;
mod projects;

use inputs::Input;
use measure::{Measurement, Outcome, clinit, median_of};
use std::path::{Path, PathBuf};
use std::process::Command;

const SAMPLE: &str = "samples/InitializersInOrder.java";
const MODULES: [&str; 3] = [inputs::ACCEPTED_BY_ECJ, "java.xml", "java.base"];
const CHART: &str = "docs/performance.svg";
const WARM_RUNS: usize = 3;
const JARS: usize = 200;

/// The compilers on one input.
struct Row {
    input: String,
    cold: Measurement,
    warm_seconds: f64,
    ecj: Option<Measurement>,
    ours: Measurement,
}

fn warm_javac(jdk: &Path, input: &Input) -> Outcome<f64> {
    let output = tempfile::tempdir()?;
    let mut java = Command::new(jdk.join("bin/java"));
    java.args(["benches/against_javac/WarmJavac.java", &WARM_RUNS.to_string(), "-d"]);
    let printed = java.arg(output.path()).args(input.javac_arguments()).output()?.stdout;
    Ok(String::from_utf8(printed)?.trim().parse()?)
}

fn compare(jdk: &Path, input: &Input, runs: usize) -> Outcome<Row> {
    let javac = || Command::new(jdk.join("bin/javac"));
    let ecj = input.ecj_arguments().filter(|_| which::which("ecj").is_ok());
    let row = Row {
        input: input.name.clone(),
        ours: median_of(3 * runs, clinit, &input.javac_arguments())?,
        cold: median_of(runs, javac, &input.javac_arguments())?,
        warm_seconds: warm_javac(jdk, input)?,
        ecj: ecj.map(|flags| median_of(runs, || Command::new("ecj"), &flags)).transpose()?,
    };
    let Row { cold, warm_seconds, ours, .. } = &row;
    let ecj = row.ecj.as_ref().map_or("-".to_owned(), Measurement::to_string);
    let ratios = [cold.seconds, *warm_seconds].map(|theirs| theirs / ours.seconds);
    println!(
        "| {} | {} | {cold} | {warm_seconds:.3} s | {ecj} | {ours} | {:.0} | {:.0} |",
        input.name, input.lines, ratios[0], ratios[1]
    );
    Ok(row)
}

fn compilers(jdk: &Path, modules: &[&str]) -> Outcome<Vec<Row>> {
    println!("| Input | Lines | Cold javac | Warm javac | ecj | clinit | × cold | × warm |");
    println!("{}|", "| --- ".repeat(8));
    let mut rows = vec![compare(jdk, &Input::file(SAMPLE)?, 9)?];
    for module in modules {
        rows.push(compare(jdk, &Input::module(jdk, module)?, 3)?);
    }
    Ok(rows)
}

fn threads(jdk: &Path) -> Outcome<()> {
    let input = Input::module(jdk, "java.base")?;
    let on = |threads: &'static str| {
        let limited = || {
            let mut command = clinit();
            command.env("RAYON_NUM_THREADS", threads);
            command
        };
        median_of(5, limited, &input.javac_arguments())
    };
    let (one, two) = (on("1")?, on("2")?);
    let gain = one.seconds / two.seconds;
    println!("java.base on one thread: {one}; on two: {two}; {gain:.2} times as fast");
    let output = tempfile::tempdir()?;
    let mut timed = clinit();
    timed.env("RAYON_NUM_THREADS", "1").args(["--timings", "-Xlint:none", "-d"]);
    timed.arg(output.path()).args(input.javac_arguments()).status()?;
    Ok(())
}

fn class_path(jdk: &Path) -> Outcome<()> {
    let (folder, jars) = inputs::jars(jdk, JARS)?;
    let path = std::env::join_paths(jars)?.to_string_lossy().into_owned();
    let alone = median_of(101, clinit, &[SAMPLE.to_owned()])?;
    let with_jars = median_of(101, clinit, &["-cp".to_owned(), path, SAMPLE.to_owned()])?;
    let cost = with_jars.seconds / alone.seconds;
    println!("One file: {alone}; with {JARS} jars: {with_jars}; {cost:.2} times as long");
    Ok(folder.close()?)
}

fn hardware() -> Outcome<String> {
    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors.lines().find_map(|line| line.strip_prefix("model name\t: "));
    let cores = std::thread::available_parallelism()?;
    Ok(format!("{cores} cores of {}", model.unwrap_or(std::env::consts::ARCH)))
}

fn main() -> Outcome<()> {
    let jdk = PathBuf::from(std::env::var_os("JAVA_HOME").ok_or("use scripts/benchmark")?);
    let mut parts: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    if parts.is_empty() {
        parts = ["compilers", "threads", "jars", "growth", "processors"].map(str::to_owned).into();
    }
    let mut parts = parts.into_iter();
    while let Some(part) = parts.next() {
        println!("\n## {part}, on {}\n", hardware()?);
        match part.as_str() {
            "compilers" => std::fs::write(CHART, chart::draw(&compilers(&jdk, &MODULES)?))?,
            "threads" => threads(&jdk)?,
            "jars" => class_path(&jdk)?,
            "growth" => growth::print_table()?,
            "processors" => processors::print_ratio(&jdk)?,
            "projects" => projects::print_table(&jdk, parts.by_ref())?,
            module => drop(compilers(&jdk, &[module])?),
        }
    }
    Ok(())
}
