//! `clinit-javac`: javac's command line, messages and exit codes, for build tools.

mod arguments;
mod flags;
mod lints;

use super::{NEWEST_RELEASE, OLDEST_RELEASE, paths_for};
use crate::classpath::{self, Jdk};
use crate::diagnostic::{Severity, printable, write_counts};
use crate::driver::{self, Outcome, Output, Request};
use crate::library::Paths;
use flags::{Flags, Processing};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const ERRORS: u8 = 1;
const BAD_CALL: u8 = 2;
const SYSTEM_ERROR: u8 = 3;
const INTERNAL_ERROR: u8 = 4;

struct BadCall(String);

/// The `main` of `clinit-javac`.
pub fn main() -> ExitCode {
    ExitCode::from(run().unwrap_or_else(|BadCall(message)| {
        let usage = "Usage: clinit-javac <options> <source files>\n\
            use --help for a list of possible options";
        // A closed stream changes nothing about the verdict.
        let _ = writeln!(io::stderr(), "error: {}\n{usage}", printable(&message));
        BAD_CALL
    }))
}

fn run() -> Result<u8, BadCall> {
    let given = std::env::args_os().skip(1).map(|argument| {
        argument.into_string().map_err(|raw| BadCall(format!("not UTF-8: {}", raw.display())))
    });
    let flags = Flags::parse(arguments::expand(given.collect::<Result<_, _>>()?)?)?;
    if flags.wants_version {
        let version = env!("CARGO_PKG_VERSION");
        let _ = writeln!(io::stdout(), "javac {NEWEST_RELEASE} (clinit {version})");
    }
    if flags.wants_help {
        let _ = write!(io::stdout(), "{}", include_str!("help.txt"));
    }
    if flags.sources.is_empty() {
        let was_asked = flags.wants_version || flags.wants_help;
        return if was_asked { Ok(0) } else { Err(BadCall("no source files".into())) };
    }
    let [errors, warnings] = [flags.most_errors, flags.most_warnings].map(|limit| match limit {
        Some(0) => usize::MAX,
        limit => limit.unwrap_or(100),
    });
    let caveat = flags.lints.caveat();
    let request = request(flags)?;
    Ok(match driver::with_workers(None, || driver::compile(&request)) {
        Ok(mut outcome) => {
            outcome.notes.extend(caveat.map(str::to_owned));
            let _ = print(&outcome, Limits { errors, warnings });
            match driver::has_errors(&outcome.diagnostics) {
                _ if outcome.has_crashed => INTERNAL_ERROR,
                true => ERRORS,
                false => 0,
            }
        }
        Err(cause) => {
            let _ = writeln!(io::stderr(), "error: cannot start threads: {cause}");
            SYSTEM_ERROR
        }
    })
}

/// How many diagnostics are printed.
struct Limits {
    errors: usize,
    warnings: usize,
}

fn print(outcome: &Outcome, limits: Limits) -> io::Result<()> {
    let mut out = BufWriter::new(io::stderr().lock());
    let (mut errors, mut warnings) = (0..limits.errors, 0..limits.warnings);
    for diagnostic in &outcome.diagnostics {
        let room = if diagnostic.severity == Severity::Error { &mut errors } else { &mut warnings };
        if room.next().is_some() {
            diagnostic.write_as_javac(&mut out)?;
        }
    }
    for note in &outcome.notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    write_counts(&mut out, &outcome.diagnostics, limits.errors, limits.warnings)?;
    out.flush()
}

fn release_number(text: Option<&String>, what: &str) -> Result<Option<u8>, BadCall> {
    let Some(text) = text else { return Ok(None) };
    let number = text.strip_prefix("1.").unwrap_or(text).parse().ok();
    let number = number.filter(|number| (OLDEST_RELEASE..=NEWEST_RELEASE).contains(number));
    number.map(Some).ok_or_else(|| BadCall(format!("invalid {what} release: {text}")))
}

/// The versions of the language and of the class files.
fn language_and_target(flags: &Flags, default: u8) -> Result<(u8, u8), BadCall> {
    let source = release_number(flags.source.as_ref(), "source")?;
    let target = release_number(flags.target.as_ref(), "target")?;
    if flags.release.is_some() && source.or(target).is_some() {
        let flag = if source.is_some() { "--source" } else { "--target" };
        return Err(BadCall(format!("option {flag} cannot be used together with --release")));
    }
    let which = if source.is_some() { "specified" } else { "default" };
    let source = source.unwrap_or(default);
    let target = target.unwrap_or(default.max(source));
    if target < source {
        return Err(BadCall(format!(
            "specified target release {target} is too old for the {which} source release {source}"
        )));
    }
    Ok((source, target))
}

/// Stops where javac would run an annotation processor.
fn refuse_processors(flags: &Flags, paths: &Paths) -> Result<(), BadCall> {
    let searched = match (flags.processing, &flags.processor_path) {
        (Processing::None, _) => return Ok(()),
        (_, Some(path)) => path.as_slice(),
        (Processing::Full, None) => &paths.class_path,
        (Processing::OnRequest, None) => &[],
    };
    let locations = classpath::open_path(searched, paths.release);
    let locations = locations.map_err(|error| BadCall(error.to_string()))?;
    let registered = locations.iter().find_map(|location| {
        let entry = location.read("META-INF/services", "javax.annotation.processing.Processor")?;
        let text = String::from_utf8_lossy(entry.ok()?.bytes);
        let mut names = text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
        names.find(|name| !name.is_empty()).map(str::to_owned)
    });
    match flags.processors.clone().or(registered) {
        Some(name) => Err(BadCall(format!(
            "clinit cannot run the annotation processor {name}; use javac for this module, or \
             pass -proc:none if it needs no generated code"
        ))),
        None => Ok(()),
    }
}

/// javac compiles a file that is named twice once.
fn existing_sources(sources: &[PathBuf]) -> Result<Vec<PathBuf>, BadCall> {
    if let Some(missing) = sources.iter().find(|path| !path.is_file()) {
        return Err(BadCall(format!("file not found: {}", missing.display())));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |path: &&PathBuf| seen.insert(std::path::absolute(path).ok());
    Ok(sources.iter().filter(is_new).cloned().collect())
}

fn request(flags: Flags) -> Result<Request<'static>, BadCall> {
    let sources = existing_sources(&flags.sources)?;
    if let Some(output) = flags.output.as_ref().filter(|output| output.is_file()) {
        return Err(BadCall(format!("not a directory: {}", output.display())));
    }
    let jdk = Jdk::find(flags.system.as_deref()).map_err(BadCall)?;
    let mut paths = paths_for(jdk, flags.release.as_deref()).map_err(BadCall)?;
    let (source_release, target) = language_and_target(&flags, paths.release)?;
    let from_environment = std::env::var_os("CLASSPATH").unwrap_or_default();
    let class_path = flags.class_path.clone();
    paths.class_path = class_path.unwrap_or(std::env::split_paths(&from_environment).collect());
    refuse_processors(&flags, &paths)?;

    let paths = Paths {
        source_path: flags.source_path,
        module_path: flags.module_path,
        patches: flags.patches,
        added_modules: flags.added_modules,
        added_exports: flags.added_exports,
        added_reads: flags.added_reads,
        prefers_source: flags.prefers_source,
        ..paths
    };
    let mut request = Request {
        encoding: flags.encoding,
        source_release,
        output: flags.output.map_or(Output::BesideSources, Output::Folder),
        compiles_implicit_sources: !flags.skips_implicit_sources,
        wants_native_headers: flags.wants_native_headers,
        warnings: flags.lints.policy()?,
        ..Request::new(sources, paths)
    };
    request.emit.target = target;
    request.emit.module_version = flags.module_version.as_deref().map(clinit_grammar::Name::new);
    request.emit.debug = flags.debug.unwrap_or(request.emit.debug);
    request.emit.parameter_names = flags.parameter_names;
    request.emit.inline_concatenation = flags.inline_concatenation;
    Ok(request)
}
