//! `clinit compile`.

use super::session::{Failure, Session};
use super::{Format, inputs};
use crate::analyses::hazards;
use crate::base::diagnostic::Diagnostic;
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

impl Compilation {
    pub fn optimizer(&self) -> Option<Optimizer> {
        self.optimize_init.then(Optimizer::default)
    }
}

pub(super) fn compile(
    session: &Session,
    compilation: &Compilation,
    output: Output,
) -> Result<ExitCode, Failure> {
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
