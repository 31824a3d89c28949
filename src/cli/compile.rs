//! `clinit compile`.

use super::session::{Failure, Session};
use super::{Format, inputs};
use crate::analyses::hazards;
use crate::base::diagnostic::{Diagnostic, Lint, WarningPolicy};
use crate::driver::Output;
use crate::optimize::Optimizer;
use clap::Args;
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub(super) struct Compilation {
    /// .java files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write cheaper class initializers that behave the same
    #[arg(long)]
    optimize_init: bool,
}

#[derive(Args)]
pub(super) struct WarningFlags {
    /// Warnings to turn on, or with a - before them off; also all and none
    #[arg(long, value_name = "KEY,...", value_delimiter = ',', allow_hyphen_values = true,
        value_parser = lint_key, long_help = lint_help())]
    lint: Vec<String>,
    /// Fail if one of those warnings is given
    #[arg(long)]
    deny_warnings: bool,
}

fn lint_key(key: &str) -> Result<String, &'static str> {
    WarningPolicy::is_key(key).then(|| key.to_owned()).ok_or("no such key; --help lists them")
}

fn lint_help() -> String {
    format!("Warnings to turn on, or with a - before them off\n\n{}", Lint::help())
}

impl Compilation {
    pub fn optimizer(&self) -> Option<Optimizer> {
        self.optimize_init.then(Optimizer::default)
    }
}

pub(super) fn compile(
    session: &Session,
    compilation: &Compilation,
    output: Output,
    flags: &WarningFlags,
) -> Result<ExitCode, Failure> {
    let policy = WarningPolicy::new(&flags.lint, session.paths.release, session.paths.jdk.version);
    let session =
        &session.with_warnings(WarningPolicy { are_errors: flags.deny_warnings, ..policy });
    let files = inputs::sources(&compilation.paths)?;
    let (outcome, sources) = session.compile(files, output, compilation.optimizer().as_ref())?;
    let mut program = session.empty_program()?;
    for class in outcome.classes {
        program.add_compiled(class.binary_name.as_str(), class.bytes);
    }
    let mut warnings = outcome.diagnostics;
    warnings.extend(hazards::warnings(&program, &sources));
    if session.format() == Format::Json {
        let all: Vec<_> = warnings.iter().map(Diagnostic::to_json).collect();
        session.print(&format!("{:#}\n", json!({"diagnostics": all})))?;
    } else {
        session.show(&warnings);
    }
    Ok(ExitCode::SUCCESS)
}
