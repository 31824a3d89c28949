//! `clinit explore`: writes the page, and shows it.

use super::analyses::{with_progress, write_file};
use super::load::load;
use super::session::{Failure, Session};
use crate::analyses::explore::{Exploration, Start};
use crate::analyses::trace;
use clap::Args;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub(super) struct ExploreCall {
    /// .java files, class files, jars, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write the page [default: a temporary file, which a browser opens]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ExploreCall {
    pub fn execute(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (program, sources) = load(&session.with_foldings(), &self.paths, None)?;
        let mains = trace::main_classes(&program);
        let start = if mains.is_empty() { Start::Classes } else { Start::Programs(mains) };
        let exploration = Exploration {
            program: &program,
            sources: &sources,
            start,
            enables_assertions: false,
            errors: &[],
            run: None,
        };
        let page = with_progress(|show| exploration.to_html(show)).map_err(Failure::WrongCall)?;
        program.warnings().iter().for_each(|warning| session.warn(warning));
        match &self.output {
            Some(path) => write_file(path, &page)?,
            None => open_in_browser(session, &page)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The file stays, since the browser reads it later. Only its owner can read it.
fn open_in_browser(session: &Session, page: &str) -> Result<(), Failure> {
    let file = tempfile::Builder::new().prefix("clinit-").suffix(".html").tempfile();
    let written = file.and_then(|file| {
        std::fs::write(&file, page)?;
        Ok(file.keep()?.1)
    });
    let path =
        written.map_err(|cause| Failure::Input(format!("cannot write the page: {cause}")))?;
    session.print(&format!("{}\n", path.display()))?;
    if open::that_detached(&path).is_err() {
        session.warn("no browser could be started; open the file yourself");
    }
    Ok(())
}
