//! What the commands of `clinit` share: the JDK, compiling, printing and exit codes.

use super::{Format, Options, javac, paths_for};
use crate::analyses::Sources;
use crate::base::diagnostic::{Diagnostic, Severity, WarningPolicy, printable, write_counts};
use crate::classfile::{Jdk, ReadError};
use crate::driver::{self, Outcome, Output, Request};
use crate::model::library::Paths;
use crate::model::symbols::Leniency;
use crate::optimize::{self, Optimizer};
use crate::processing;
use crate::simulator::program::Program;
use anstream::AutoStream;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

/// Of errors, and of warnings.
const MOST_SHOWN: usize = 100;

pub(super) enum Failure {
    WrongCall(String),
    /// A file that cannot be used.
    Input(String),
    Errors(Vec<Diagnostic>),
    Crash(Vec<Diagnostic>),
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Failure {
        Failure::Input(error.to_string())
    }
}

pub(super) struct Session<'a> {
    options: &'a Options,
    pub paths: Paths,
    scratch: Arc<Mutex<Vec<tempfile::TempDir>>>,
    pub warnings: WarningPolicy,
    pub leniency: Leniency,
    keeps_foldings: bool,
}

impl Options {
    fn write_diagnostics(&self, all: &[Diagnostic]) -> io::Result<()> {
        let mut out = AutoStream::new(io::stderr().lock(), self.colour());
        for severity in [Severity::Note, Severity::Warning, Severity::Error] {
            let chosen = all.iter().filter(|diagnostic| diagnostic.severity == severity);
            chosen.take(MOST_SHOWN).try_for_each(|each| each.write_annotated(&mut out))?;
        }
        write_counts(&mut out, all, [MOST_SHOWN; 2], None)
    }

    fn colour(&self) -> anstream::ColorChoice {
        match self.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        }
    }
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options) -> Result<Session<'a>, Failure> {
        let jdk = Jdk::find(options.jdk.as_deref()).map_err(Failure::WrongCall)?;
        let mut paths = paths_for(jdk, options.release.as_deref()).map_err(Failure::WrongCall)?;
        paths.class_path = options.class_path.iter().flat_map(std::env::split_paths).collect();
        paths.generated_sources = options.processors.generated_sources.clone();
        let warnings = WarningPolicy::new(&[], paths.release, paths.jdk.version);
        Ok(Session {
            options,
            paths,
            warnings,
            scratch: Arc::default(),
            leniency: Leniency::default(),
            keeps_foldings: false,
        })
    }

    /// What they generate for a compilation in memory lasts as long as the session.
    fn processors(&self, output: &Output) -> Result<Option<processing::Options>, Failure> {
        let Some(found) = self.options.processors.find(&self.paths)? else { return Ok(None) };
        let output = match output {
            Output::Folder(folder) => Some(folder.clone()),
            Output::BesideSources => None,
            Output::Memory => {
                let mut scratch = self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
                Some(scratch.push_mut(super::launch::temporary_folder()?).path().to_owned())
            }
        };
        let encoding = Some(self.options.encoding.clone());
        Ok(Some(processing::Options { output, encoding, ..found }))
    }

    /// Where processors put what they generated for a compilation in memory.
    pub fn generated_folders(&self) -> Vec<PathBuf> {
        let scratch = self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        scratch.iter().map(|folder| folder.path().to_owned()).collect()
    }

    pub fn source_root(&self, file: &std::path::Path) -> Option<PathBuf> {
        let open = driver::OpenEncoding::new(&self.options.encoding, &self.paths.jdk).ok()?;
        let request = Request::new(Vec::new(), self.paths.clone());
        driver::source_root(
            file,
            &Request { encoding: open.encoding, leniency: self.leniency, ..request },
        )
    }

    pub fn empty_program(&self) -> Result<Program, ReadError> {
        Program::new(&self.paths.jdk, &self.paths.class_path, self.paths.release)
    }

    pub fn compile(
        &self,
        files: Vec<PathBuf>,
        output: Output,
        optimizer: Option<&Optimizer>,
    ) -> Result<(Outcome, Sources), Failure> {
        let open = driver::OpenEncoding::new(&self.options.encoding, &self.paths.jdk);
        let open = open.map_err(Failure::WrongCall)?;
        let sources = Mutex::new(Sources::default());
        // Only the analyses, which write nothing, ask where constants are read.
        let describe = match output {
            Output::Memory if self.keeps_foldings => Sources::with_foldings,
            Output::Memory => Sources::of,
            _ => Sources::without_reads,
        };
        let collect = |class: &_| {
            let more = describe(class);
            sources.lock().unwrap_or_else(PoisonError::into_inner).absorb(more);
        };
        let mut outcome = driver::compile(&Request {
            encoding: open.encoding,
            processors: self.processors(&output)?,
            output,
            leniency: self.leniency,
            keeps_classes: true,
            warnings: self.warnings,
            opening_warnings: javac::path_warnings(&self.paths, &[], None, self.warnings),
            wants_helps: true,
            inspector: Some(&collect),
            writer: Box::new(optimize::writer(optimizer)),
            ..Request::new(files, self.paths.clone())
        });
        let mut sources = sources.into_inner().unwrap_or_else(PoisonError::into_inner);
        sources.sort();
        outcome.diagnostics.retain(|diagnostic| !diagnostic.is_consequence);
        for severity in [Severity::Error, Severity::Warning] {
            let chosen = outcome.diagnostics.iter_mut().filter(|each| each.severity == severity);
            chosen.take(MOST_SHOWN).for_each(Diagnostic::seek_help);
        }
        if self.options.timings {
            let _ = write!(io::stderr(), "{}", outcome.timings);
        }
        match driver::has_errors(&outcome.diagnostics) {
            _ if outcome.has_crashed => Err(Failure::Crash(outcome.diagnostics)),
            true => Err(Failure::Errors(outcome.diagnostics)),
            false => Ok((outcome, sources)),
        }
    }

    pub fn with_class_path(&self, more: impl IntoIterator<Item = PathBuf>) -> Session<'a> {
        let mut paths = self.paths.clone();
        paths.class_path.extend(more);
        Session { paths, scratch: self.scratch.clone(), ..*self }
    }

    pub fn with_warnings(&self, warnings: WarningPolicy) -> Session<'a> {
        Session { warnings, ..self.with_class_path([]) }
    }

    pub fn with_foldings(&self) -> Session<'a> {
        Session { keeps_foldings: true, ..self.with_class_path([]) }
    }

    pub fn format(&self) -> Format {
        self.options.format
    }

    /// A reader that closes the pipe has seen enough, which is no failure.
    pub fn print(&self, result: &str) -> Result<(), Failure> {
        let shown = if self.format() == Format::Text { &printable(result) } else { result };
        match io::stdout().write_all(shown.as_bytes()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::Input(format!("cannot write the result: {cause}")))
            }
            _ => Ok(()),
        }
    }

    pub fn show(&self, warnings: &[Diagnostic]) {
        // The result matters more than a warning that cannot be printed.
        let _ = self.options.write_diagnostics(warnings);
    }

    pub fn warn(&self, warning: &str) {
        // The result matters more than a warning that cannot be printed.
        let _ = writeln!(io::stderr(), "warning: {}", printable(warning));
    }
}

impl Failure {
    pub fn report(self, options: &Options) -> ExitCode {
        // If the error cannot be printed, the exit status is all that is left to say.
        let _ = self.write(options);
        ExitCode::from(match self {
            Failure::Input(_) | Failure::Errors(_) => 1,
            Failure::WrongCall(_) => 2,
            Failure::Crash(_) => 4,
        })
    }

    fn write(&self, options: &Options) -> io::Result<()> {
        match self {
            Failure::WrongCall(message) | Failure::Input(message) => {
                writeln!(io::stderr(), "error: {}", printable(message))
            }
            Failure::Errors(all) | Failure::Crash(all) if options.format == Format::Json => {
                let all: Vec<Value> = all.iter().map(Diagnostic::to_json).collect();
                writeln!(io::stdout(), "{:#}", json!({"diagnostics": all}))
            }
            Failure::Errors(all) | Failure::Crash(all) => options.write_diagnostics(all),
        }
    }
}
