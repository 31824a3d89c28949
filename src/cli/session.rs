//! What the commands of `clinit` share: the JDK, compiling, printing and exit codes.

use super::{Format, Options, paths_for};
use crate::classpath::{Jdk, ReadError};
use crate::diagnostic::{Diagnostic, printable, write_counts};
use crate::driver::{self, Inspector, Outcome, Output, Request};
use crate::library::Paths;
use anstream::AutoStream;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const MOST_ERRORS_SHOWN: usize = 100;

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
}

impl Options {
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
        Ok(Session { options, paths })
    }

    pub fn compile(
        &self,
        sources: Vec<PathBuf>,
        output: Output,
        inspector: Option<Inspector>,
    ) -> Result<Outcome, Failure> {
        let encoding = self.options.encoding;
        let request = Request::new(sources, self.paths.clone());
        let mut outcome = driver::compile(&Request { encoding, output, inspector, ..request });
        outcome.diagnostics.retain(|diagnostic| !diagnostic.is_consequence);
        if self.options.timings {
            let _ = write!(io::stderr(), "{}", outcome.timings);
        }
        match driver::has_errors(&outcome.diagnostics) {
            _ if outcome.has_crashed => Err(Failure::Crash(outcome.diagnostics)),
            true => Err(Failure::Errors(outcome.diagnostics)),
            false => Ok(outcome),
        }
    }

    pub fn with_class_path(&self, more: impl IntoIterator<Item = PathBuf>) -> Session<'a> {
        let mut paths = self.paths.clone();
        paths.class_path.extend(more);
        Session { paths, ..*self }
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
        let mut out = AutoStream::new(io::stderr().lock(), options.colour());
        match self {
            Failure::WrongCall(message) | Failure::Input(message) => {
                writeln!(out, "error: {}", printable(message))
            }
            Failure::Errors(all) | Failure::Crash(all) if options.format == Format::Json => {
                let all: Vec<Value> = all.iter().map(Diagnostic::to_json).collect();
                writeln!(io::stdout(), "{:#}", json!({"diagnostics": all}))
            }
            Failure::Errors(all) | Failure::Crash(all) => {
                for diagnostic in all.iter().take(MOST_ERRORS_SHOWN) {
                    diagnostic.write_annotated(&mut out)?;
                }
                write_counts(&mut out, all, MOST_ERRORS_SHOWN, MOST_ERRORS_SHOWN)
            }
        }
    }
}
