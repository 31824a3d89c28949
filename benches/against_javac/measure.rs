//! The wall time and peak memory of a compiler's process.

use std::error::Error;
use std::fmt;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Measurement {
    pub seconds: f64,
    megabytes: u64,
}

impl fmt::Display for Measurement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            ..0.1 => write!(out, "{:.1} ms, {} MB", self.seconds * 1000.0, self.megabytes),
            _ => write!(out, "{:.2} s, {} MB", self.seconds, self.megabytes),
        }
    }
}

pub fn clinit() -> Command {
    Command::new(env!("CARGO_BIN_EXE_clinit-javac"))
}

/// The run of median time. Each writes into an empty folder.
pub fn median_of(
    count: usize,
    compiler: impl Fn() -> Command,
    arguments: &[String],
) -> Outcome<Measurement> {
    let mut runs = Vec::new();
    for _ in 0..count {
        let output = tempfile::tempdir()?;
        let mut command = compiler();
        command.arg("-d").arg(output.path()).args(arguments).stderr(Stdio::null());
        let start = Instant::now();
        let usage = command.spawn()?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        if !usage.status.success() {
            let program = command.get_program().display();
            return Err(format!("{program} failed: {}", usage.status).into());
        }
        runs.push(Measurement { seconds, megabytes: usage.rusage.maxrss >> 20 });
    }
    runs.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
    Ok(runs.swap_remove(count / 2))
}
