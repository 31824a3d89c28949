//! What can go wrong with processors. The bridge words what it finds itself.

use crate::base::diagnostic::{Diagnostic, Phase, problems};
use std::process::ExitStatus;

problems! {
    pub enum ProcessingProblem {
        FromProcessor(headline: String) => "{headline}",
        ProcessorThrew(processor: String) => "An annotation processor threw an uncaught exception."
            detail "processor: {processor}",
        ProcessorEnded(processor: String, status: ExitStatus) =>
            "annotation processor {processor} ended its JVM ({status}); nothing was compiled",
        ProcessorNeedsJavac(processor: String) => "clinit cannot run the annotation processor \
            {processor}, which needs javac's inner classes; use javac for this module",
        NoJvm(cause: String) => "cannot start a JVM for annotation processors: {cause}",
        NoSuchClass(name: String) => "Could not find class file for '{name}'.",
        NoProcessors =>
            "Annotation processing without compilation requested but no processors were found.",
        UnprocessedSources => "Implicitly compiled files were not subject to annotation processing."
            detail "Use -implicit to specify a policy for implicit compilation.",
    }
}

/// Why the processors did not get to the end of their last round.
#[derive(Clone, Debug)]
pub enum Breakdown {
    Threw {
        processor: String,
        trace: String,
    },
    /// By `System.exit`, or by a signal.
    Ended {
        processor: String,
        status: ExitStatus,
    },
    /// What the processors wrote has been taken back.
    NeedsJavac(String),
    NoJvm(String),
}

impl Breakdown {
    pub fn diagnostic(&self) -> Diagnostic {
        let problem = match self.clone() {
            Breakdown::Threw { processor, .. } => ProcessingProblem::ProcessorThrew(processor),
            Breakdown::Ended { processor, status } => {
                ProcessingProblem::ProcessorEnded(processor, status)
            }
            Breakdown::NeedsJavac(processor) => ProcessingProblem::ProcessorNeedsJavac(processor),
            Breakdown::NoJvm(cause) => ProcessingProblem::NoJvm(cause),
        };
        let mut diagnostic = Diagnostic::unplaced(Phase::Enter, &problem);
        if let Breakdown::Threw { trace, .. } = self {
            let is_own = |line: &&str| line.starts_with("\tat bridge.rounds.");
            let lines = trace.lines().filter(|line| !is_own(line));
            diagnostic.details.extend(lines.map(str::to_owned));
        }
        diagnostic
    }
}
