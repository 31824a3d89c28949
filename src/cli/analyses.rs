//! The commands that analyse initialization. They take sources, class files and jars alike.

use super::Format;
use super::launch::{Launch, exit_code};
use super::load::{ARCHIVES, ForwardReferences, Loaded, load};
use super::session::{Failure, Session};
use super::watch::WatchedRun;
use crate::analyses::build_time::{Configuration, Verdicts};
use crate::analyses::constants::Constants;
use crate::analyses::explain::Explanation;
use crate::analyses::hazards::{DEFAULT_BUDGET, Hazards, Reach, Search};
use crate::analyses::trace::{self, Trace};
use crate::analyses::{Report, ShowProgress, Sources, class_named};
use crate::base::diagnostic::Diagnostic;
use crate::classfile::{self, ReadError};
use crate::optimize::Optimizer;
use crate::simulator::program::Program;
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressDrawTarget};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const BUDGETS: RangeInclusive<u64> = 10_000..=2_000_000_000;
/// A shorter run shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

#[derive(Args)]
pub(super) struct Input {
    /// .java files, class files, jars, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Analysis {
    /// Show what went into each <clinit>, and what each static holds
    Explain(ExplainCall),
    /// Show which fields are constants, how they were folded, and who holds a copy
    Constants(ConstantsCall),
    /// Show which classes a program initializes, in what order, and why
    Trace(TraceCall),
    /// Find initialization that reads a default, loses a write, deadlocks or always throws
    Check(CheckCall),
    /// Show which classes can be initialized ahead of time, and what stops the others
    BuildTime(BuildTimeCall),
}

#[derive(Args)]
pub(super) struct ExplainCall {
    #[command(flatten)]
    input: Input,
    /// Only this class, by its simple, qualified or binary name
    #[arg(long)]
    class: Option<String>,
    /// Also say what `compile --optimize-init` does to each class, or why not
    #[arg(long)]
    optimize_init: bool,
}

#[derive(Args)]
pub(super) struct ConstantsCall {
    #[command(flatten)]
    input: Input,
    /// An earlier build's classes or jar: list the classes that hold an old value
    #[arg(long, value_name = "OLD")]
    since: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct TraceCall {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    launch: Launch,
    /// Run the program on the JVM, and report what it initialized and how long that took
    #[arg(long, conflicts_with_all = ["steps", "all"])]
    run: bool,
    /// Show the JVM's twelve steps for each class
    #[arg(long)]
    steps: bool,
    /// List each uncertain class, where the text only counts them
    #[arg(long)]
    all: bool,
}

#[derive(Args)]
pub(super) struct CheckCall {
    #[command(flatten)]
    input: Input,
    /// Keep only the findings that the program with this main class can run into
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,
    /// How many instructions to simulate for one initializer
    #[arg(long, value_name = "INSTRUCTIONS", default_value_t = DEFAULT_BUDGET)]
    #[arg(value_parser = clap::value_parser!(u64).range(BUDGETS))]
    budget: u64,
    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept all findings, and list them in this file
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct BuildTimeCall {
    #[command(flatten)]
    input: Input,
    /// Fail unless these classes and packages are safe; without names, all of them
    #[arg(long, value_name = "NAME,...")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    initialize_at_build_time: Vec<String>,
    /// Keep these classes and packages, and all that need them, for run time
    #[arg(long, value_name = "NAME,...")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    initialize_at_run_time: Vec<String>,
    /// The same by kind: build_time, run_time or rerun; also -H:ClassInitialization
    #[arg(long, value_name = "NAME:KIND,...")]
    class_initialization: Vec<String>,
}

/// What a command prints, and whether it found something wrong.
struct Answer {
    output: String,
    has_findings: bool,
}

struct Subject<'a> {
    session: &'a Session<'a>,
    program: Program,
    sources: Sources,
    errors: Vec<Diagnostic>,
    preferred: Vec<String>,
}

impl Analysis {
    pub fn offers(&self, format: Format) -> bool {
        matches!(
            (self, format),
            (
                Analysis::Trace(TraceCall { run: false, .. }) | Analysis::Check(_),
                Format::Dot | Format::Svg
            ) | (Analysis::Check(_), Format::Sarif)
                | (Analysis::BuildTime(_), Format::NativeImage)
        )
    }

    pub fn execute(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (Analysis::Explain(ExplainCall { input, .. })
        | Analysis::Constants(ConstantsCall { input, .. })
        | Analysis::Trace(TraceCall { input, .. })
        | Analysis::Check(CheckCall { input, .. })
        | Analysis::BuildTime(BuildTimeCall { input, .. })) = self;
        if let Analysis::Trace(call @ TraceCall { run: true, .. }) = self {
            return call.watch(session);
        }
        // Even where it only reports, it lets an over-long initializer compile.
        let wants_optimizer = matches!(self, Analysis::Explain(call) if call.optimize_init);
        let optimizer = wants_optimizer.then(Optimizer::reporting);
        let forward_references = match self {
            Analysis::Explain(_) => ForwardReferences::Tolerate,
            _ => ForwardReferences::Reject,
        };
        let Loaded { program, sources, errors, preferred } =
            load(session, &input.paths, optimizer.as_ref(), forward_references)?;
        let mut subject = Subject { session, program, sources, errors, preferred };
        let answer = match self {
            Analysis::Explain(call) => subject.explain(call, optimizer.as_ref()),
            Analysis::Constants(call) => subject.constants(call),
            Analysis::Trace(call) => subject.trace(call),
            Analysis::Check(call) => subject.check(call),
            Analysis::BuildTime(call) => subject.build_time(call),
        };
        subject.program.warnings().iter().for_each(|warning| session.warn(warning));
        let answer = answer?;
        session.print(&answer.output)?;
        Ok(if answer.has_findings { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

impl TraceCall {
    /// It ends with the program's exit code.
    fn watch(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (launch, paths, optimizer) = (&self.launch, &self.input.paths, &Optimizer::reporting());
        let loaded = load(session, paths, Some(optimizer), ForwardReferences::Reject)?;
        let run = WatchedRun { launch, paths, optimizer }.execute(session, &loaded)?;
        let Loaded { program, sources, errors, preferred } = loaded;
        program.warnings().iter().for_each(|warning| session.warn(warning));
        let report = Subject { session, program, sources, errors, preferred }.render(&run);
        // The program's last line may be unfinished.
        session.print(&format!("\n{report}"))?;
        Ok(exit_code(run.exit_code))
    }
}

/// Calls `work` with a function that takes how much is done, and of how much. The bar is drawn
/// only on a terminal.
pub(super) fn with_progress<T>(work: impl FnOnce(ShowProgress) -> T) -> T {
    let bar = ProgressBar::hidden();
    let result = work(&|done, total| {
        if bar.is_hidden() && bar.elapsed() > LONG_RUN {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result
}

pub(super) fn write_file(path: &Path, text: &str) -> Result<(), Failure> {
    let written = crate::driver::replace_file(path, text.as_bytes());
    written.map_err(|cause| Failure::Input(format!("cannot write {}: {cause}", path.display())))
}

impl Subject<'_> {
    fn render(&self, report: &dyn Report) -> String {
        if self.session.format() != Format::Json {
            if !self.errors.is_empty() {
                self.session.show(&self.errors);
                self.session
                    .warn("this does not compile; it is explained as if those reads were legal");
            }
            return report.to_text();
        }
        let mut json = report.to_json();
        json["warnings"] = self.program.warnings().into();
        if !self.errors.is_empty() {
            json["diagnostics"] = self.errors.iter().map(Diagnostic::to_json).collect();
        }
        format!("{json:#}\n")
    }

    fn explain(
        &self,
        call: &ExplainCall,
        optimizer: Option<&Optimizer>,
    ) -> Result<Answer, Failure> {
        let only = call.class.as_ref().map(|name| class_named(&self.program, name));
        let only = only.transpose().map_err(Failure::WrongCall)?;
        let output = self.render(&Explanation::new(&self.program, &self.sources, only, optimizer));
        Ok(Answer { output, has_findings: !self.errors.is_empty() })
    }

    fn constants(&self, call: &ConstantsCall) -> Result<Answer, Failure> {
        let earlier = call.since.as_ref().map(std::slice::from_ref);
        let earlier = earlier
            .map(|paths| load(self.session, paths, None, ForwardReferences::Reject))
            .transpose()?;
        let earlier = earlier.as_ref().map(|earlier| &earlier.program);
        let constants = Constants::new(&self.program, &self.sources, earlier);
        for warning in earlier.into_iter().flat_map(Program::warnings) {
            self.program.warn(warning);
        }
        Ok(Answer { output: self.render(&constants), has_findings: constants.has_stale_classes() })
    }

    fn trace(&self, call: &TraceCall) -> Result<Answer, Failure> {
        let main = call.launch.main_class(trace::main_classes(&self.program), &self.preferred)?;
        let trace = Trace::new(&self.program, &self.sources, &main, &call.launch.simulated()?);
        let mut trace = trace.map_err(Failure::WrongCall)?;
        (trace.shows_steps, trace.lists_all) = (call.steps, call.all);
        let output = match self.session.format() {
            Format::Dot => trace.picture().to_dot(),
            Format::Svg => trace.picture().to_svg(),
            _ => self.render(&trace),
        };
        Ok(Answer { output, has_findings: false })
    }

    fn check(&mut self, call: &CheckCall) -> Result<Answer, Failure> {
        self.program.leave_core_to_jdk();
        let reach = call.main.as_ref().map(|main| Reach::new(&self.program, main));
        let reach = reach.transpose().map_err(Failure::WrongCall)?;
        let (program, sources) = (&self.program, &self.sources);
        let search = Search { program, sources, budget: call.budget, reach };
        let mut hazards = with_progress(|show| Hazards::new(&search, show));
        if let Some(path) = &call.write_baseline {
            write_file(path, &hazards.to_baseline())?;
            hazards.accept_all();
        }
        if let Some(path) = &call.baseline {
            let bytes = std::fs::read(path).map_err(|cause| ReadError::new(path, cause))?;
            hazards.accept(&bytes).map_err(|cause| ReadError::new(path, cause))?;
        }
        let output = match self.session.format() {
            Format::Sarif => format!("{:#}\n", hazards.to_sarif(&self.program, &self.sources)),
            Format::Dot => hazards.picture().to_dot(),
            Format::Svg => hazards.picture().to_svg(),
            _ => self.render(&hazards),
        };
        Ok(Answer { output, has_findings: hazards.has_findings() })
    }

    fn build_time(&mut self, call: &BuildTimeCall) -> Result<Answer, Failure> {
        self.program.leave_core_to_jdk();
        let configuration = self.configuration(call)?;
        let verdicts = with_progress(|show| Verdicts::new(&self.program, &configuration, show));
        let output = if self.session.format() == Format::NativeImage {
            verdicts.violations().for_each(|violation| self.program.warn(violation));
            verdicts.to_native_image()
        } else {
            self.render(&verdicts)
        };
        Ok(Answer { output, has_findings: verdicts.violations().next().is_some() })
    }

    /// From the command line, and from the jars and folders of the input and of the class path.
    fn configuration(&self, call: &BuildTimeCall) -> Result<Configuration, Failure> {
        let mut configuration = Configuration::default();
        let options = [
            ("--initialize-at-build-time", &call.initialize_at_build_time),
            ("--initialize-at-run-time", &call.initialize_at_run_time),
            ("-H:ClassInitialization", &call.class_initialization),
        ];
        for (option, values) in options {
            for value in values {
                let added = configuration.add(&format!("{option}={value}"), "the command line");
                added.map_err(Failure::WrongCall)?;
            }
        }
        let class_path = self.session.paths.class_path.iter().flat_map(|e| classfile::expand(e));
        for root in call.input.paths.iter().cloned().chain(class_path) {
            for file in classfile::read_native_image_files(&root, &ARCHIVES) {
                let added = file.and_then(|file| configuration.add_file(&file));
                added.unwrap_or_else(|error| self.program.warn(error.to_string()));
            }
        }
        Ok(configuration)
    }
}
