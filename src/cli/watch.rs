//! Runs a program under the agent, for `trace --run` and `explore --run`.

use super::Format;
use super::analyses::with_progress;
use super::inputs::{self, has_extension};
use super::launch::{Launch, cannot, temporary_folder, wait_for};
use super::load::Loaded;
use super::session::{Failure, Session};
use crate::analyses::trace::{AGENT, AGENT_CLASS, RealRun, main_classes};
use crate::classfile;
use crate::driver;
use crate::optimize::Optimizer;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

fn write_class(root: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = root.join(format!("{name}.class"));
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, bytes)
}

/// Gives the JVM's options. The agent's classes are on the boot class path, where all loaders see
/// them. Its manifest is not, since the program would find that before its own.
fn install_agent(session: &Session, folder: &Path, events: &Path) -> io::Result<[OsString; 2]> {
    let (classes, jar) = (folder.join("agent"), folder.join("agent.jar"));
    for class in driver::compile_built_in(&session.paths.jdk, AGENT)? {
        write_class(&classes, class.binary_name.as_str(), &class.bytes)?;
    }
    let manifest = (
        "META-INF/MANIFEST.MF".into(),
        format!("Premain-Class: {AGENT_CLASS}\nCan-Retransform-Classes: true\n").into(),
    );
    std::fs::write(&jar, classfile::write_jar(&[manifest]).map_err(io::Error::other)?)?;
    let (classes, jar, events) = (classes.display(), jar.display(), events.display());
    Ok([format!("-Xbootclasspath/a:{classes}"), format!("-javaagent:{jar}={events}")]
        .map(Into::into))
}

/// The program's class path: what was compiled, and then the input as it lies.
fn lay_out(loaded: &Loaded, paths: &[PathBuf], folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut roots = vec![folder.join("classes")];
    // Class files go there too, since their folder need not be the root of their packages.
    for class in loaded.program.inputs().filter(|class| loaded.program.jar_of(class).is_none()) {
        write_class(
            &roots[0],
            class.name,
            loaded.program.bytes_of(class.name).unwrap_or_default(),
        )?;
    }
    roots.extend(paths.iter().filter(|path| path.is_dir()).cloned());
    let jars = inputs::files(paths, &["jar", "java", "class"]).unwrap_or_default();
    roots.extend(jars.into_iter().filter(|file| has_extension(file, "jar")));
    Ok(roots)
}

pub(super) struct WatchedRun<'a> {
    pub launch: &'a Launch,
    pub paths: &'a [PathBuf],
    pub optimizer: &'a Optimizer,
}

impl WatchedRun<'_> {
    pub fn execute(&self, session: &Session, loaded: &Loaded) -> Result<RealRun, Failure> {
        let main = self.launch.main_class(main_classes(&loaded.program), &loaded.preferred)?;
        if !loaded.errors.is_empty() {
            return Err(Failure::Errors(loaded.errors.clone()));
        }
        let folder = temporary_folder()?;
        let events = folder.path().join("events");
        let unprepared = |cause| cannot("prepare the run", cause);
        let options = install_agent(session, folder.path(), &events).map_err(unprepared)?;
        let mut roots = lay_out(loaded, self.paths, folder.path()).map_err(unprepared)?;
        roots.extend(session.generated_folders());
        roots.extend(super::single_file::root(session, self.paths));
        let mut java = self.launch.java(session, &options, &roots, &[&main])?;
        if session.format() == Format::Json {
            java.stdout(io::stderr());
        }
        let status = wait_for(&mut java)?;
        let events = std::fs::read(&events);
        let events = events.map_err(|_| {
            cannot("watch the program", format!("its JVM did not start ({status})"))
        })?;
        let events = String::from_utf8_lossy(&events);
        let mut run =
            with_progress(|show| RealRun::new(&loaded.program, &events, self.optimizer, show));
        run.exit_code = status.code();
        Ok(run)
    }
}
