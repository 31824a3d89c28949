//! `clinit explore`: writes the page, and shows it.

use super::analyses::{Input, with_progress, write_file};
use super::inputs::has_extension;
use super::launch::Launch;
use super::load::{ForwardReferences, Loaded, load};
use super::session::{Failure, Session};
use super::watch::WatchedRun;
use crate::analyses::explore::{Exploration, Subjects};
use crate::analyses::{Report, class_named, trace};
use crate::optimize::Optimizer;
use clap::Args;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub(super) struct ExploreCall {
    #[command(flatten)]
    input: Input,
    /// Where to write the page [default: a temporary file, which a browser opens]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Follow the first use of this class, and not a program
    #[arg(long, conflicts_with_all = ["main", "run"])]
    class: Option<String>,
    /// Also run the program on the JVM, and show what that initialized
    #[arg(long)]
    run: bool,
    #[command(flatten)]
    launch: Launch,
}

impl ExploreCall {
    fn subjects(&self, loaded: &Loaded) -> Result<Subjects, Failure> {
        if let Some(name) = &self.class {
            return class_named(&loaded.program, name)
                .map(Subjects::Class)
                .map_err(Failure::WrongCall);
        }
        let mut mains = self
            .launch
            .main
            .clone()
            .map_or_else(|| trace::main_classes(&loaded.program), |main| vec![main]);
        mains.sort_by_key(|name| !loaded.preferred.contains(name));
        Ok(if mains.is_empty() { Subjects::Classes } else { Subjects::Programs(mains) })
    }

    fn check_output(&self) -> Result<(), Failure> {
        let Some(output) = &self.output else { return Ok(()) };
        let is_code =
            ["java", "class", "jar", "war"].iter().any(|kind| has_extension(output, kind));
        let place = output.canonicalize().ok();
        if is_code
            || place.is_some()
                && self.input.paths.iter().any(|path| path.canonicalize().ok() == place)
        {
            return Err(Failure::WrongCall(format!(
                "the page would take the place of code at {}",
                output.display()
            )));
        }
        Ok(())
    }

    pub fn execute(&self, session: &Session) -> Result<ExitCode, Failure> {
        let (launch, paths, optimizer) = (&self.launch, &self.input.paths, &Optimizer::reporting());
        self.check_output()?;
        let start = if self.run { launch.without_jvm_options() } else { launch.simulated()? };
        let loaded = load(
            &session.with_foldings(),
            paths,
            self.run.then_some(optimizer),
            ForwardReferences::Tolerate,
        )?;
        let Loaded { program, sources, errors, .. } = &loaded;
        let subjects = self.subjects(&loaded)?;
        let run =
            self.run.then(|| WatchedRun { launch, paths, optimizer }.execute(session, &loaded));
        let run = run.transpose()?.map(|run| run.to_json());
        let exploration = Exploration { program, sources, subjects, start, errors, run };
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
