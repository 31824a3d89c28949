//! Makes a test of each case that is kept as data, so that `scripts/test NAME` runs it alone.
//! The cases share one folder and its JVMs with javac.

mod coverage;
mod errors;
mod faults;
mod hazards;
mod programs;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use libtest_mimic::{Arguments, Trial};
use std::process::ExitCode;
use std::sync::Arc;
use support::Sandbox;

/// What is wrong, if a test fails.
type Verdict = Result<(), String>;

struct Tests {
    sandbox: Arc<Sandbox>,
    trials: Vec<Trial>,
}

impl Tests {
    /// `test` is given the shared sandbox, and a name for files in it that is its own.
    fn add(&mut self, name: String, test: impl FnOnce(&Sandbox, &str) -> Verdict + Send + 'static) {
        assert!(self.trials.iter().all(|trial| trial.name() != name), "two cases are named {name}");
        let (sandbox, own) = (self.sandbox.clone(), self.trials.len().to_string());
        self.trials.push(Trial::test(name, move || Ok(test(&sandbox, &own)?)));
    }
}

fn main() -> ExitCode {
    let mut tests = Tests { sandbox: Arc::new(Sandbox::new()), trials: Vec::new() };
    coverage::add_to(&mut tests);
    programs::add_to(&mut tests);
    errors::add_to(&mut tests);
    faults::add_to(&mut tests);
    hazards::add_to(&mut tests);
    warnings::add_to(&mut tests);
    libtest_mimic::run(&Arguments::from_args(), tests.trials).exit_code()
}
