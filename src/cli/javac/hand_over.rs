//! Leaves a whole call to the JDK's javac, where it needs javac's own insides.

use super::arguments;
use super::flags::{self, Flags};
use super::{BadCall, Stop};
use crate::base::diagnostic::printable;
use crate::classfile::{self, Jdk};
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::Command;

/// Set for the javac that is started. If clinit sees it, that javac was a link to clinit, a copy
/// of it or a script that runs it.
const IS_HANDED_OVER: &str = "CLINIT_IS_HANDED_OVER";
/// javac does not know these, and they do not change what a program does.
const OWN_FLAGS: [&str; 2] = ["--optimize-init", "--timings"];

/// Something that only javac can do.
pub(super) struct Need {
    /// It ends the sentence of the note.
    pub cause: String,
    /// The error if nothing may be handed over.
    pub refusal: String,
}

/// This comes before the flags are read, since javac may know more of them.
pub(super) fn check_flags(arguments: &[String]) -> Result<(), Stop> {
    let needs_javac = |flag: &&String| {
        let is_listed = matches!(flag.as_str(), "-Xprint" | "--enable-preview")
            || ["-Xplugin:", "-Xdoclint", "-XD"].iter().any(|prefix| flag.starts_with(prefix));
        is_listed && Flags::parse(vec![flag.to_string()]).is_err()
    };
    let Some(flag) = arguments.iter().find(needs_javac) else { return Ok(()) };
    // The arguments of a plugin can fill a screen.
    let name = flag.split(' ').next().unwrap_or(flag);
    let BadCall(refusal) = flags::refusal(name);
    Err(Stop::NeedsJavac(Need { cause: name.to_owned(), refusal }))
}

pub(super) fn is_allowed() -> bool {
    std::env::var_os("CLINIT_HAND_OVER").is_none_or(|setting| setting != "never")
}

/// Returns javac's exit code, if it returns at all.
pub(super) fn run_javac(
    cause: &str,
    given: Vec<String>,
    expanded: Vec<String>,
) -> Result<u8, Stop> {
    let jdk = Jdk::find(None).map_err(BadCall)?;
    let javac = jdk.real_home().join("bin/javac");
    let is_second_time = std::env::var_os(IS_HANDED_OVER).is_some();
    if !is_second_time {
        let cause = printable(cause);
        let _ =
            writeln!(io::stderr(), "Note: clinit hands this call to javac, because of {cause}.");
    }
    let is_own = |argument: &String| OWN_FLAGS.contains(&argument.as_str());
    let has_own_flags = expanded.iter().any(is_own);
    let arguments = if has_own_flags {
        expanded.into_iter().filter(|each| !is_own(each)).map(arguments::escape).collect()
    } else {
        given
    };
    let mut command = if is_second_time || !javac.is_file() {
        without_launcher(&jdk, &arguments)
    } else {
        let mut command = Command::new(javac);
        command.args(arguments).env(IS_HANDED_OVER, "true");
        command
    };
    if has_own_flags {
        command.env_remove("JDK_JAVAC_OPTIONS");
    }
    become_process(&mut command).map_err(|cause| {
        Stop::System(format!("cannot start {}: {cause}", command.get_program().display()))
    })
}

/// Starts javac's module, and does what its launcher would: `-J`, `CLASSPATH` and `dir/*`.
fn without_launcher(jdk: &Jdk, arguments: &[String]) -> Command {
    let mut java = Command::new(jdk.java());
    java.env_remove("JDK_JAVA_OPTIONS").args(["--add-modules", "ALL-DEFAULT"]);
    java.args(arguments.iter().filter_map(|argument| argument.strip_prefix("-J")));
    if let Ok(class_path) = std::env::var("CLASSPATH") {
        java.arg(["-Denv.class.path=".into(), with_jars(&class_path)].join("".as_ref()));
    }
    java.args(["-m", "jdk.compiler/com.sun.tools.javac.Main"]);
    let mut is_class_path = false;
    for argument in arguments.iter().filter(|argument| !argument.starts_with("-J")) {
        java.arg(if is_class_path { with_jars(argument) } else { argument.into() });
        is_class_path = matches!(argument.as_str(), "-cp" | "-classpath" | "--class-path");
    }
    java
}

fn with_jars(class_path: &str) -> OsString {
    let entries = std::env::split_paths(class_path).flat_map(|entry| classfile::expand(&entry));
    std::env::join_paths(entries).unwrap_or_else(|_| class_path.into())
}

/// So whoever ends this process ends javac.
#[cfg(unix)]
fn become_process(command: &mut Command) -> io::Result<u8> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn become_process(command: &mut Command) -> io::Result<u8> {
    Ok(command.status()?.code().map_or(super::SYSTEM_ERROR, |code| code as u8))
}
