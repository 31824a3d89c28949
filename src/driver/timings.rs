//! Where the time of a compilation went, for `--timings`.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// The parts of the last step, which all threads go through once for each class.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Parse,
    Check,
    Flow,
    Generate,
    Write,
}

const STAGE_NAMES: [&str; 5] = ["parse", "check", "flow", "lower and emit", "write"];

/// Summed over all threads.
#[derive(Default)]
pub(super) struct StageTimes([AtomicU64; STAGE_NAMES.len()]);

impl StageTimes {
    pub fn measure<T>(&self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0[stage as usize].fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        result
    }
}

pub struct Timings {
    last_lap: Instant,
    steps: Vec<(&'static str, Duration)>,
    pub(super) stages: StageTimes,
}

impl Default for Timings {
    fn default() -> Timings {
        Timings { last_lap: Instant::now(), steps: Vec::new(), stages: StageTimes::default() }
    }
}

impl Timings {
    /// Adds the time since the last lap to `step`.
    pub(super) fn lap(&mut self, step: &'static str) {
        let time = std::mem::replace(&mut self.last_lap, Instant::now()).elapsed();
        match self.steps.iter_mut().find(|known| known.0 == step) {
            Some(known) => known.1 += time,
            None => self.steps.push((step, time)),
        }
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        for &(step, time) in &self.steps {
            writeln!(out, "{step:<24}{:>9.1} ms", milliseconds(time))?;
        }
        for (stage, time) in STAGE_NAMES.iter().zip(&self.stages.0) {
            let time = milliseconds(Duration::from_nanos(time.load(Ordering::Relaxed)));
            writeln!(out, "  {stage:<22}{time:>9.1} ms, summed over threads")?;
        }
        let total = self.steps.iter().map(|step| step.1).sum();
        writeln!(out, "{:<24}{:>9.1} ms", "total", milliseconds(total))
    }
}
