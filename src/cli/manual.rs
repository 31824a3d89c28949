//! Shell completions and man pages, made from the description of the command line.

use super::CommandLine;
use super::session::Failure;
use clap::{CommandFactory, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Subcommand)]
pub(super) enum Manual {
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages
    Man {
        /// Where to put them, such as ~/.local/share/man/man1
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Manual {
    pub fn execute(&self) -> Result<ExitCode, Failure> {
        let mut command = CommandLine::command();
        match self {
            Manual::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut command, "clinit", &mut script);
                let written = std::io::stdout().write_all(&script);
                written.map_err(|cause| format!("cannot print: {cause}"))
            }
            Manual::Man { folder } => std::fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder))
                .map_err(|cause| format!("cannot write to {}: {cause}", folder.display())),
        }
        .map(|()| ExitCode::SUCCESS)
        .map_err(Failure::Input)
    }
}
