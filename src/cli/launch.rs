//! How a program is started: for real, or in the simulator.

use super::session::{Failure, Session};
use crate::analyses::trace;
use crate::simulator::Invocation;
use clap::Args;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use tempfile::TempDir;

#[derive(Args)]
pub(super) struct Launch {
    /// The class to start [default: the only one with a main method]
    #[arg(long, value_name = "CLASS")]
    pub main: Option<String>,
    /// Turn assertions on; also -ea
    #[arg(long)]
    enable_assertions: bool,
    /// Set a system property
    #[arg(short = 'D', value_name = "KEY=VALUE")]
    properties: Vec<String>,
    /// An option for the JVM that runs the program; those that start with -X need no flag
    #[arg(short = 'J', long = "jvm-option", value_name = "OPTION", allow_hyphen_values = true)]
    jvm_options: Vec<OsString>,
    /// The program's arguments
    #[arg(last = true, value_name = "ARG")]
    arguments: Vec<OsString>,
}

pub(super) fn cannot(what: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("cannot {what}: {cause}"))
}

pub(super) fn temporary_folder() -> Result<TempDir, Failure> {
    let folder = tempfile::Builder::new().prefix("clinit-").tempdir();
    folder.map_err(|cause| cannot("create a temporary folder", cause))
}

pub(super) fn exit_code(code: Option<i32>) -> ExitCode {
    ExitCode::from(code.unwrap_or(1) as u8)
}

impl Launch {
    /// `candidates` have a main method. Of one file's, `java` starts the first, or else its namesake.
    pub fn main_class(
        &self,
        mut candidates: Vec<String>,
        preferred: &[String],
    ) -> Result<String, Failure> {
        let preferred = || preferred.iter().find(|name| candidates.contains(name));
        match (self.main.as_ref().or_else(preferred), candidates.len()) {
            (Some(main), _) => Ok(main.clone()),
            (None, 1) => Ok(candidates.remove(0)),
            (None, 0) => Err(Failure::WrongCall("no class has a main method".into())),
            _ => Err(Failure::WrongCall(format!(
                "several classes have a main method; choose one with --main: {}",
                candidates.join(", ")
            ))),
        }
    }

    pub fn simulated(&self) -> Result<trace::Start, Failure> {
        if !self.jvm_options.is_empty() {
            return Err(Failure::WrongCall("options for the JVM need --run".into()));
        }
        Ok(self.without_jvm_options())
    }

    pub fn without_jvm_options(&self) -> trace::Start {
        // `--` alone says that there are no arguments, which clap does not tell from its absence.
        let are_given = std::env::args_os().any(|argument| argument == "--");
        let arguments =
            self.arguments.iter().map(|argument| argument.to_string_lossy().into_owned());
        let properties =
            self.properties.iter().map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let invocation = Invocation {
            arguments: are_given.then(|| arguments.collect()),
            properties: properties.map(|(key, value)| (key.into(), value.into())).collect(),
        };
        trace::Start { enables_assertions: self.enable_assertions, invocation }
    }

    /// `first` go before the user's options, and `main` after them.
    pub fn java(
        &self,
        session: &Session,
        first: &[OsString],
        roots: &[PathBuf],
        main: &[&str],
    ) -> Result<Command, Failure> {
        let class_path = std::env::join_paths(roots.iter().chain(&session.paths.class_path));
        let class_path = class_path.map_err(|cause| cannot("form the class path", cause))?;
        let mut java = Command::new(session.paths.jdk.java());
        java.args(first).args(self.enable_assertions.then_some("-ea"));
        java.args(self.properties.iter().map(|property| format!("-D{property}")));
        java.args(&self.jvm_options).arg("-cp").arg(class_path).args(main).args(&self.arguments);
        Ok(java)
    }
}

/// Ctrl-C reaches the program too. clinit outlives it, to report and to remove its files.
pub(super) fn wait_for(java: &mut Command) -> Result<ExitStatus, Failure> {
    use signal_hook::{consts::SIGINT, flag};
    let has_ended = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    // Without the handler, Ctrl-C only ends clinit sooner.
    let _ = flag::register_conditional_default(SIGINT, has_ended.clone());
    let status = java.status();
    has_ended.store(true, std::sync::atomic::Ordering::SeqCst);
    status.map_err(|cause| {
        cannot(&format!("start {}", Path::new(java.get_program()).display()), cause)
    })
}
