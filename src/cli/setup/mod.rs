//! `clinit setup`: the files that make a build tool compile with clinit.

mod gradle;
mod maven;
mod sealed;

use super::session::{Failure, Session};
use clap::Subcommand;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Write an init script that switches every JavaCompile task
    Gradle {
        /// Where to put it, such as ~/.gradle/init.d
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write an extension that switches maven-compiler-plugin
    Maven {
        /// Where to put it, such as ~/.m2
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Tool {
    pub fn execute(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (Tool::Gradle { folder } | Tool::Maven { folder }) = self;
        let folder = std::path::absolute(folder).map_err(|cause| unwritable(folder, cause))?;
        let compiler = compiler()?;
        let (files, usage) = match self {
            Tool::Gradle { .. } => (gradle::files(&folder, &compiler), "gradle -I "),
            Tool::Maven { .. } => {
                let jar = maven::extension(&session.paths.jdk, &folder, &compiler)?;
                (vec![jar], "mvn -Dmaven.ext.class.path=")
            }
        };
        sealed::write_all(&files)?;
        let path = files[0].path.to_string_lossy();
        session.print(&match session.format() {
            super::Format::Json => format!("{:#}\n", serde_json::json!({"file": path})),
            _ => format!("Build with: {usage}{}\n", for_shell(&path)),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The `clinit-javac` beside this program.
fn compiler() -> Result<PathBuf, Failure> {
    let own = std::env::current_exe();
    let own = own.map_err(|cause| Failure::Input(format!("cannot find clinit itself: {cause}")))?;
    let compiler = own.with_file_name("clinit-javac");
    if !compiler.is_file() {
        return Err(Failure::Input(format!("{} is missing", compiler.display())));
    }
    Ok(compiler)
}

/// For an absolute path. It has no character that means something in a script.
fn file_uri(path: &Path) -> String {
    const ESCAPED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let bytes = path.as_os_str().as_encoded_bytes();
    format!("file:{}", percent_encoding::percent_encode(bytes, ESCAPED))
}

fn for_shell(word: &str) -> String {
    let is_plain = word.chars().all(|each| each.is_alphanumeric() || "/._-".contains(each));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("cannot write {}: {cause}", path.display()))
}
