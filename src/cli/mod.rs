//! The command lines of `clinit` and `clinit-javac`.

mod analyses;
mod compile;
mod explore;
mod inputs;
pub mod javac;
mod launch;
mod load;
mod manual;
mod processors;
mod run;
mod session;
mod setup;
mod single_file;
mod watch;

use crate::classfile::Jdk;
use crate::driver::{self, Output};
use crate::model::library::Paths;
use clap::{Args, Parser, Subcommand, ValueEnum};
use compile::Compilation;
use session::{Failure, Session};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

const OLDEST_RELEASE: u8 = 8;
const NEWEST_RELEASE: u8 = 25;
/// How the options of `java` start that need no `-J` before them.
const JVM_OPTIONS: [&str; 7] =
    ["-X", "-ea:", "-da", "-verbose", "-javaagent:", "--add-opens=", "--add-modules="];
const NATIVE_IMAGE_FLAG: &str = "-H:ClassInitialization";

/// A fast Java compiler that explains class initialization.
#[derive(Parser)]
#[command(name = "clinit", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Write the class files
    Compile {
        #[command(flatten)]
        compilation: Compilation,
        /// Where to put class files [default: beside their sources]
        #[arg(short = 'd', value_name = "DIR")]
        output: Option<PathBuf>,
        #[command(flatten)]
        warnings: compile::WarningFlags,
    },
    /// Compile to a temporary folder and start java
    Run {
        #[command(flatten)]
        compilation: Compilation,
        #[command(flatten)]
        launch: launch::Launch,
    },
    /// Write a page on which to step through the initialization of a program
    Explore(explore::ExploreCall),
    #[command(flatten)]
    Analysis(analyses::Analysis),
    /// Write the files that make a build tool compile with clinit
    #[command(subcommand)]
    Setup(setup::Tool),
    #[command(flatten)]
    Manual(manual::Manual),
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
struct Options {
    /// Jars and folders of other classes; also -cp
    #[arg(long, global = true, value_name = "PATH")]
    class_path: Option<OsString>,
    /// The version of Java to compile for [default: the JDK's]
    #[arg(long, global = true, value_name = "N")]
    release: Option<String>,
    /// The encoding of sources
    #[arg(long, global = true, value_name = "CHARSET", default_value = "UTF-8")]
    encoding: String,
    /// The JDK [default: JAVA_HOME, else that of the java on PATH]
    #[arg(long, global = true, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = 1..=1024)]
    jobs: Option<i64>,
    /// Print the time of each phase of compiling
    #[arg(long, global = true)]
    timings: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    /// How to print results and errors
    #[arg(long, global = true, default_value = "text")]
    format: Format,
    #[command(flatten)]
    processors: processors::ProcessorOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// For `trace` and `check`
    Dot,
    /// For `trace` and `check`
    Svg,
    /// For `check`
    Sarif,
    /// For `build-time`
    NativeImage,
}

/// The `main` of `clinit`.
pub fn main() -> ExitCode {
    let CommandLine { command, options } = CommandLine::parse_from(with_long_flags());
    // These need no JDK.
    if let Command::Manual(manual) = &command {
        return manual.execute().unwrap_or_else(|failure| failure.report(&options));
    }
    let threads = options.jobs.map(|jobs| jobs as usize);
    let finished = driver::with_workers(threads, || command.execute(&Session::new(&options)?));
    let no_threads = |cause| Err(Failure::Input(format!("cannot start threads: {cause}")));
    finished.unwrap_or_else(no_threads).unwrap_or_else(|failure| failure.report(&options))
}

/// clap has no long flags with one dash, and Java users type `-cp`.
fn with_long_flags() -> impl Iterator<Item = OsString> {
    let (mut is_for_program, mut wants_option) = (false, false);
    std::env::args_os().map(move |argument| {
        let follows_flag =
            std::mem::replace(&mut wants_option, argument == "-J" || argument == "--jvm-option");
        is_for_program |= argument == "--";
        match argument.to_str().filter(|_| !is_for_program && !follows_flag) {
            Some("-cp" | "-classpath") => "--class-path".into(),
            Some("-processorpath") => "--processor-path".into(),
            Some("-ea" | "-enableassertions") => "--enable-assertions".into(),
            Some(text) if JVM_OPTIONS.iter().any(|start| text.starts_with(start)) => {
                format!("--jvm-option={text}").into()
            }
            Some(text) if text.starts_with(NATIVE_IMAGE_FLAG) => {
                text.replacen(NATIVE_IMAGE_FLAG, "--class-initialization", 1).into()
            }
            _ => argument,
        }
    })
}

impl Command {
    fn execute(self, session: &Session) -> Result<ExitCode, Failure> {
        let format = session.format();
        let is_offered = matches!(&self, Command::Analysis(analysis) if analysis.offers(format));
        if !is_offered && !matches!(format, Format::Text | Format::Json) {
            return Err(Failure::WrongCall("this command has no such --format; see --help".into()));
        }
        match self {
            Command::Compile { compilation, output, warnings } => {
                let output = output.map_or(Output::BesideSources, Output::Folder);
                compile::compile(session, &compilation, output, &warnings)
            }
            Command::Analysis(analysis) => analysis.execute(session),
            Command::Explore(call) => call.execute(session),
            Command::Setup(tool) => tool.execute(session),
            Command::Manual(manual) => manual.execute(),
            Command::Run { compilation, launch } => run::run(session, &compilation, &launch),
        }
    }
}

/// Paths that present the API of `release`, or by default the JDK's own.
fn paths_for(jdk: Jdk, release: Option<&str>) -> Result<Paths, String> {
    let newest = jdk.version.min(NEWEST_RELEASE);
    let is_release_given = release.is_some();
    let release = match release.map(|text| (text, text.parse::<u8>())) {
        None => newest,
        Some((_, Ok(release))) if (OLDEST_RELEASE..=newest).contains(&release) => release,
        Some((text, _)) => {
            let home = jdk.home.display();
            return Err(format!(
                "release version {text} not supported; with the JDK at {home}, choose \
                 {OLDEST_RELEASE} to {newest}"
            ));
        }
    };
    Ok(Paths {
        release,
        target: release,
        is_release_given,
        has_modules: release > 8,
        ..Paths::new(jdk)
    })
}
