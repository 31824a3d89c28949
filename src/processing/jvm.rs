//! The child JVM. Messages go through two pipes of their own, so nothing that is printed or read
//! there can disturb them.

use super::wire::Writer;
use crate::classfile::Jdk;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use tempfile::TempDir;

/// It lives for seconds, so a quick start counts for more than the speed of hot code.
const FOR_A_QUICK_START: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

/// A class's binary name, with slashes, and its bytes.
pub type CompiledClass<'a> = (&'a str, &'a [u8]);

/// It does not outlive this value.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Jvm {
    child: Process,
    requests: BufReader<PipeReader>,
    replies: PipeWriter,
    /// Holds the launcher's classes until they are loaded.
    folder: Option<TempDir>,
}

/// Lets a child have the descriptor, and gives the path by which it can open that.
#[cfg(unix)]
fn share(end: &(impl std::os::fd::AsFd + std::os::fd::AsRawFd)) -> io::Result<String> {
    rustix::io::fcntl_setfd(end, rustix::io::FdFlags::empty())?;
    Ok(format!("/dev/fd/{}", end.as_raw_fd()))
}

#[cfg(not(unix))]
fn share<T>(_: &T) -> io::Result<String> {
    Err(io::Error::other("that is built only for Unix"))
}

/// The JVM refuses to start with two.
fn chooses_collector(options: &[String]) -> bool {
    let variables = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"].map(std::env::var);
    let mut all = options.iter().cloned().chain(variables.into_iter().flatten());
    all.any(|text| text.contains("GC") || text.contains("Flags") || text.contains("OptionsFile"))
}

impl Jvm {
    /// Starts `launcher`, which then waits for the classes of `task`.
    pub fn launch(
        jdk: &Jdk,
        options: &[String],
        shares_standard_output: bool,
        launcher: &[CompiledClass],
        task: &str,
    ) -> io::Result<Jvm> {
        let folder = tempfile::Builder::new().prefix("clinit-").tempdir()?;
        std::fs::create_dir(folder.path().join("bridge"))?;
        for (name, bytes) in launcher {
            std::fs::write(folder.path().join(format!("{name}.class")), bytes)?;
        }
        let ((from_clinit, replies), (requests, to_clinit)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(jdk.java());
        command.args(FOR_A_QUICK_START);
        command.args((!chooses_collector(options)).then_some("-XX:+UseSerialGC"));
        command.args(options).arg("-cp").arg(folder.path()).arg("bridge.Launcher");
        command.args([share(&from_clinit)?, share(&to_clinit)?]);
        command.arg(std::process::id().to_string()).arg(task);
        // That one is for the `java` command; javac does not read it.
        command.env_remove("JDK_JAVA_OPTIONS").stdin(Stdio::null());
        if !shares_standard_output {
            command.stdout(io::stderr());
        }
        let named = |cause| io::Error::other(format!("{}: {cause}", jdk.java().display()));
        let child = Process(command.spawn().map_err(named)?);
        Ok(Jvm { child, requests: BufReader::new(requests), replies, folder: Some(folder) })
    }

    /// Gives the launcher what it waits for.
    pub fn load(&mut self, classes: &[CompiledClass]) -> io::Result<()> {
        let mut message = Writer::default();
        message.count(classes.len());
        for (name, bytes) in classes {
            message.text(name.replace('/', ".")).bytes(bytes);
        }
        let greeting = self.send(&message).and_then(|()| self.receive());
        self.folder = None;
        greeting.map(drop).map_err(|_| match self.wait() {
            Ok(status) => io::Error::other(format!("it ended at once ({status})")),
            Err(cause) => cause,
        })
    }

    pub(super) fn send(&mut self, message: &Writer) -> io::Result<()> {
        self.replies.write_all(&Writer::default().bytes(&message.0).0)
    }

    pub(super) fn receive(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; 4];
        self.requests.read_exact(&mut length)?;
        let mut bytes = vec![0; u32::from_be_bytes(length) as usize];
        self.requests.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.0.wait()
    }

    /// Lets shutdown hooks run. Whatever waits for a message gets none, and ends the JVM.
    pub fn finish(self) {
        let Jvm { mut child, mut requests, replies, .. } = self;
        drop(replies);
        // The compilation is over, however this goes.
        let _ = io::copy(&mut requests, &mut io::sink()).and_then(|_| child.0.wait());
    }
}
