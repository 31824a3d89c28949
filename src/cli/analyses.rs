//! The commands that analyse initialization. They take sources, class files and jars alike.

use super::Format;
use super::inputs::{self, has_extension};
use super::run::only_main_class;
use super::session::{Failure, Session};
use crate::classpath::{self, Entry, ReadError};
use crate::driver::Output;
use crate::initialization::build_time::Verdicts;
use crate::initialization::constants::Constants;
use crate::initialization::explain::Explanation;
use crate::initialization::hazards::Hazards;
use crate::initialization::trace::{self, Trace};
use crate::initialization::{Program, Report, Settings, Sources};
use clap::{Args, Subcommand};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

#[derive(Args)]
pub(super) struct Input {
    /// .java files, class files, jars, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Analysis {
    /// Show what went into each <clinit>, and what each static holds
    Explain {
        #[command(flatten)]
        input: Input,
        /// Only this class, by its binary name
        #[arg(long)]
        class: Option<String>,
    },
    /// Show which fields are constants, how they were folded, and who holds a copy
    Constants {
        #[command(flatten)]
        input: Input,
        /// An earlier build's classes or jar: list the classes that hold an old value
        #[arg(long, value_name = "OLD")]
        since: Option<PathBuf>,
    },
    /// Show which classes a program initializes, in what order, and why
    Trace {
        #[command(flatten)]
        input: Input,
        /// The class to start [default: the only one with a main method]
        #[arg(long, value_name = "CLASS")]
        main: Option<String>,
        /// Show the JVM's twelve steps for each class
        #[arg(long)]
        steps: bool,
        /// Take assertions to be on; also -ea
        #[arg(long)]
        enable_assertions: bool,
    },
    /// Find initialization that reads a default, loses a write, or deadlocks
    Check {
        #[command(flatten)]
        input: Input,
        /// Accept the findings that this file lists
        #[arg(long, value_name = "FILE")]
        baseline: Option<PathBuf>,
        /// Accept all findings, and list them in this file
        #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
        write_baseline: Option<PathBuf>,
    },
    /// Show which classes can be initialized ahead of time, and what stops the others
    BuildTime {
        #[command(flatten)]
        input: Input,
    },
}

/// What a command prints, and whether it found something wrong.
struct Answer {
    output: String,
    has_findings: bool,
}

impl Analysis {
    pub fn offers(&self, format: Format) -> bool {
        matches!(
            (self, format),
            (Analysis::Trace { .. }, Format::Dot | Format::Svg)
                | (Analysis::Check { .. }, Format::Sarif)
                | (Analysis::BuildTime { .. }, Format::NativeImage)
        )
    }

    pub fn execute(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (Analysis::Explain { input, .. }
        | Analysis::Constants { input, .. }
        | Analysis::Trace { input, .. }
        | Analysis::Check { input, .. }
        | Analysis::BuildTime { input }) = self;
        let (program, sources) = load(session, &input.paths)?;
        let answer = self.answer(session, &program, &sources)?;
        program.warnings().iter().for_each(|warning| session.warn(warning));
        session.print(&answer.output)?;
        Ok(if answer.has_findings { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn answer(
        &self,
        session: &Session,
        program: &Program,
        sources: &Sources,
    ) -> Result<Answer, Failure> {
        let format = session.format();
        let render = |report: &dyn Report| match format {
            Format::Json => {
                let mut json = report.to_json();
                json["warnings"] = program.warnings().into();
                format!("{json:#}\n")
            }
            _ => report.to_text(),
        };
        let mut has_findings = false;
        let output = match self {
            Analysis::Explain { class, .. } => {
                let explanation =
                    Explanation::new(program, sources, Settings::default(), class.as_deref());
                render(&explanation.map_err(Failure::WrongCall)?)
            }
            Analysis::Constants { since, .. } => {
                let earlier = since
                    .as_ref()
                    .map(|path| load(session, std::slice::from_ref(path)))
                    .transpose()?;
                let earlier = earlier.as_ref().map(|(earlier, _)| earlier);
                let constants = Constants::new(program, sources, earlier);
                earlier
                    .iter()
                    .flat_map(|earlier| earlier.warnings())
                    .for_each(|each| program.warn(each));
                has_findings = constants.has_stale_classes();
                render(&constants)
            }
            Analysis::Trace { main, steps, enable_assertions, .. } => {
                let main = main
                    .clone()
                    .map_or_else(|| only_main_class(trace::main_classes(program)), Ok)?;
                let settings =
                    Settings { enables_assertions: *enable_assertions, ..Settings::default() };
                let mut trace =
                    Trace::new(program, sources, settings, &main).map_err(Failure::WrongCall)?;
                trace.shows_steps = *steps;
                match format {
                    Format::Dot => trace.to_dot(),
                    Format::Svg => trace.to_svg(),
                    _ => render(&trace),
                }
            }
            Analysis::Check { baseline, write_baseline, .. } => {
                let mut hazards = Hazards::new(program, sources);
                if let Some(path) = write_baseline {
                    write_file(path, &hazards.to_baseline())?;
                }
                if let Some(path) = baseline.as_ref().or(write_baseline.as_ref()) {
                    let bytes = std::fs::read(path).map_err(|cause| ReadError::new(path, cause))?;
                    hazards.accept(&bytes).map_err(|cause| ReadError::new(path, cause))?;
                }
                has_findings = hazards.has_findings();
                if format == Format::Sarif {
                    format!("{:#}\n", hazards.to_sarif())
                } else {
                    render(&hazards)
                }
            }
            Analysis::BuildTime { .. } => {
                let verdicts = Verdicts::new(program);
                if format == Format::NativeImage {
                    verdicts.to_native_image()
                } else {
                    render(&verdicts)
                }
            }
        };
        Ok(Answer { output, has_findings })
    }
}

fn write_file(path: &Path, text: &str) -> Result<(), Failure> {
    let written = crate::driver::replace_file(path, text.as_bytes());
    written.map_err(|cause| Failure::Input(format!("cannot write {}: {cause}", path.display())))
}

/// Compiles the sources in memory, against the jars and class folders among `paths`.
fn load(session: &Session, paths: &[PathBuf]) -> Result<(Program, Sources), Failure> {
    let files = inputs::files(paths, &["java", "class", "jar", "war"])?;
    let (java, binary): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| has_extension(file, "java"));
    let (mut classes, sources) = (Vec::new(), Mutex::new(Sources::default()));
    if !java.is_empty() {
        let holds_classes =
            |path: &&PathBuf| path.is_dir() && binary.iter().any(|file| file.starts_with(path));
        let libraries = paths
            .iter()
            .filter(holds_classes)
            .chain(binary.iter().filter(|file| classpath::is_jar(file)));
        let collect = |class: &_| sources.lock().unwrap_or_else(PoisonError::into_inner).add(class);
        let outcome = session.with_class_path(libraries.cloned()).compile(
            java,
            Output::Memory,
            Some(&collect),
        )?;
        let entry = |class: crate::emit::ClassFile| Entry {
            path: class.binary_name.as_str().into(),
            bytes: class.bytes.leak(),
        };
        classes.extend(outcome.classes.into_iter().map(entry).map(Ok));
    }
    for path in &binary {
        classes.extend(classpath::read_classes(path, session.paths.release));
    }
    if let Some(Err(error)) = classes.first().filter(|_| classes.iter().all(Result::is_err)) {
        return Err(error.clone().into());
    }
    let mut sources = sources.into_inner().unwrap_or_else(PoisonError::into_inner);
    sources.sort();
    Ok((Program::new(&session.paths, classes)?, sources))
}
