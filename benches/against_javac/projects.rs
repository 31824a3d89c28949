//! Real projects, each given as an argument file, ranked by time per line.

use crate::inputs::Input;
use crate::measure::{Measurement, Outcome, clinit, median_of};
use std::path::Path;
use std::process::Command;

struct Project {
    input: Input,
    cold: Measurement,
    ours: Measurement,
}

impl Project {
    fn measure(jdk: &Path, argument_file: &str) -> Outcome<Project> {
        let input = Input::project(Path::new(argument_file))?;
        let arguments = input.javac_arguments();
        let ours = median_of(9, clinit, &arguments)?;
        let cold = median_of(1, || Command::new(jdk.join("bin/javac")), &arguments)?;
        Ok(Project { input, cold, ours })
    }

    fn seconds_per_line(&self) -> f64 {
        self.ours.seconds / self.input.lines as f64
    }
}

pub fn print_table(jdk: &Path, argument_files: impl Iterator<Item = String>) -> Outcome<()> {
    let measure =
        |file: String| Project::measure(jdk, &file).map_err(|error| format!("{file}: {error}"));
    let mut projects = argument_files.map(measure).collect::<Result<Vec<_>, _>>()?;
    if projects.is_empty() {
        return Err("name an argument file for each project".into());
    }
    projects.sort_by(|left, right| left.seconds_per_line().total_cmp(&right.seconds_per_line()));
    let middle = [(projects.len() - 1) / 2, projects.len() / 2];
    let median = middle.map(|at| projects[at].seconds_per_line()).iter().sum::<f64>() / 2.0;
    println!(
        "| Project | Lines | Cold javac | clinit | × cold | Time per line against the median |"
    );
    println!("{}|", "| --- ".repeat(6));
    for project in &projects {
        let Project { input: Input { name, lines, .. }, cold, ours } = project;
        let (ratio, per_line) = (cold.seconds / ours.seconds, project.seconds_per_line() / median);
        println!("| {name} | {lines} | {cold} | {ours} | {ratio:.0} | {per_line:.2} |");
    }
    Ok(())
}
