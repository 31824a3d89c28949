//! `clinit-javac`: javac's command line, messages and exit codes, for build tools.

mod arguments;
mod flags;
mod hand_over;
mod lints;
mod module_sources;
mod platform;
mod plugins;
mod processors;
mod releases;
mod sources;

pub(super) use lints::path_warnings;

use super::{NEWEST_RELEASE, paths_for};
use crate::base::diagnostic::{Lint, Severity, printable, write_counts};
use crate::classfile::Jdk;
use crate::driver::{self, OpenEncoding, Outcome, Output, Request};
use crate::model::library::Paths;
use crate::processing::Breakdown;
use flags::Flags;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

const ERRORS: u8 = 1;
const BAD_CALL: u8 = 2;
const SYSTEM_ERROR: u8 = 3;
const INTERNAL_ERROR: u8 = 4;

struct BadCall(String);

/// Why nothing is compiled.
enum Stop {
    BadCall(String),
    Error(String),
    System(String),
    NeedsJavac(hand_over::Need),
}

impl From<BadCall> for Stop {
    fn from(BadCall(message): BadCall) -> Stop {
        Stop::BadCall(message)
    }
}

/// The `main` of `clinit-javac`.
pub fn main() -> ExitCode {
    const USAGE: &str = "Usage: clinit-javac <options> <source files>\n\
        use --help for a list of possible options\n";
    ExitCode::from(run_or_hand_over().unwrap_or_else(|stop| {
        let (message, closing, code) = match stop {
            Stop::BadCall(message) => (message, USAGE, BAD_CALL),
            Stop::NeedsJavac(need) => (need.refusal, USAGE, BAD_CALL),
            Stop::Error(message) => (message, "1 error\n", ERRORS),
            Stop::System(message) => (message, "", SYSTEM_ERROR),
        };
        // A closed stream changes nothing about the verdict.
        let _ = write!(io::stderr(), "error: {}\n{closing}", printable(&message));
        code
    }))
}

fn run_or_hand_over() -> Result<u8, Stop> {
    let given = std::env::args_os().skip(1).map(|argument| {
        argument.into_string().map_err(|raw| BadCall(format!("not UTF-8: {}", raw.display())))
    });
    let given: Vec<String> = given.collect::<Result<_, _>>()?;
    let expanded = arguments::expand(given.clone())?;
    match hand_over::check_flags(&expanded).and_then(|()| run(expanded.clone())) {
        Err(Stop::NeedsJavac(need)) if hand_over::is_allowed() => {
            hand_over::run_javac(&need.cause, given, expanded)
        }
        outcome => outcome,
    }
}

fn run(arguments: Vec<String>) -> Result<u8, Stop> {
    let mut flags = Flags::parse(arguments)?;
    if flags.wants_version {
        let version = env!("CARGO_PKG_VERSION");
        let _ = writeln!(io::stdout(), "javac {NEWEST_RELEASE} (clinit {version})");
    }
    if flags.wants_help {
        let _ = write!(io::stdout(), "{}", include_str!("help.txt"));
    }
    if flags.lints.wants_help {
        let _ = write!(io::stdout(), "{}", Lint::help());
    }
    flags.sources.extend(module_sources::chosen_sources(&flags)?);
    if flags.sources.is_empty() && flags.processors.class_names.is_empty() {
        let was_asked = flags.wants_version || flags.wants_help || flags.lints.wants_help;
        let was_asked = was_asked || flags.module_sources.chosen.is_some();
        return if was_asked { Ok(0) } else { Err(Stop::BadCall("no source files".into())) };
    }
    let [errors, warnings] = [flags.most_errors, flags.most_warnings].map(|limit| match limit {
        Some(0) => usize::MAX,
        limit => limit.unwrap_or(100),
    });
    let wants_timings = flags.wants_timings;
    let log: Box<dyn Write> = match &flags.log_file {
        Some(path) => Box::new(
            std::fs::File::create(path)
                .map_err(|cause| BadCall(format!("error writing {}; {cause}", path.display())))?,
        ),
        None => Box::new(io::stderr()),
    };
    let compiled = driver::with_workers(None, || compile(flags));
    let mut outcome =
        compiled.map_err(|cause| Stop::System(format!("cannot start threads: {cause}")))??;
    lints::sum_up_excess(&mut outcome, warnings);
    let _ = print(log, &outcome, Limits { errors, warnings });
    if wants_timings {
        let _ = write!(io::stderr(), "{}", outcome.timings);
    }
    Ok(if outcome.has_crashed {
        INTERNAL_ERROR
    } else if let Some(breakdown) = &outcome.breakdown {
        exit_code(breakdown)
    } else if driver::has_errors(&outcome.diagnostics) {
        ERRORS
    } else {
        0
    })
}

fn compile(flags: Flags) -> Result<Outcome, Stop> {
    let module_roots = flags.module_sources.roots();
    let charset = sources::encoding(&flags);
    // The charsets are those of the JDK at hand, whatever `--system` says.
    let own_jdk = flags.system.as_ref().and_then(|_| Jdk::find(None).ok());
    let mut request = request(flags)?;
    let open = OpenEncoding::new(&charset, own_jdk.as_ref().unwrap_or(&request.paths.jdk));
    let open = open.map_err(Stop::Error)?;
    request.encoding = open.encoding;
    let outcome = match module_roots {
        Some(_) if request.processors.is_some() => {
            return Err(Stop::BadCall(
                "annotation processors are not supported by clinit with --module-source-path; \
                 compile one module at a time, or use javac"
                    .into(),
            ));
        }
        Some(roots) => driver::compile_modules(request, roots),
        None => driver::compile(&request),
    };
    match &outcome.breakdown {
        Some(Breakdown::NeedsJavac(processor)) => Err(processors::needs_javac(processor)),
        _ => Ok(outcome),
    }
}

/// javac shares its JVM with the processors, and so their exit code.
fn exit_code(breakdown: &Breakdown) -> u8 {
    match breakdown {
        Breakdown::Ended { status, .. } => status.code().map_or(SYSTEM_ERROR, |code| code as u8),
        _ => SYSTEM_ERROR,
    }
}

/// How many diagnostics are printed.
struct Limits {
    errors: usize,
    warnings: usize,
}

fn print(log: impl Write, outcome: &Outcome, limits: Limits) -> io::Result<()> {
    let mut out = BufWriter::new(log);
    let (mut errors, mut warnings) = (0..limits.errors, 0..limits.warnings);
    for diagnostic in &outcome.diagnostics {
        let room = if diagnostic.severity == Severity::Error { &mut errors } else { &mut warnings };
        if diagnostic.severity == Severity::Note || room.next().is_some() {
            diagnostic.write_as_javac(&mut out)?;
        }
    }
    for note in &outcome.notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    write_counts(
        &mut out,
        &outcome.diagnostics,
        [limits.errors, limits.warnings],
        Some(["-Xmaxerrs", "-Xmaxwarns"]),
    )?;
    out.flush()
}

fn request(flags: Flags) -> Result<Request<'static>, Stop> {
    let mut sources = sources::existing(&flags.sources)?;
    let jdk = Jdk::find(flags.system.as_deref()).map_err(|cause| match &flags.system {
        Some(_) => BadCall(format!("illegal argument for --system: {cause}")),
        None => BadCall(cause),
    })?;
    let mut paths = paths_for(jdk, flags.release.as_deref()).map_err(BadCall)?;
    let (source_release, target) = releases::language_and_target(&flags, paths.release)?;
    releases::keep_system_modules_closed(&flags, &paths.jdk)?;
    let debug = flags.debug_info();
    let from_environment = std::env::var_os("CLASSPATH").unwrap_or_default();
    let class_path = flags.class_path.clone();
    paths.class_path = class_path.unwrap_or(std::env::split_paths(&from_environment).collect());
    paths.target = target;
    let processors = processors::find(&flags, &paths)?;
    if processors.is_none() && !flags.processors.class_names.is_empty() {
        let names = flags.processors.class_names.join(",");
        return Err(Stop::Error(format!(
            "Class names, '{names}', are only accepted if annotation processing is explicitly \
             requested"
        )));
    }

    let compiles_implicit_sources = flags.compiles_implicit_sources.unwrap_or(true);
    let warnings = flags.lints.policy(source_release, paths.jdk.version);
    let option_warnings = lints::option_warnings(&flags, [source_release, target], warnings);
    let implied_module = sources::module_on_source_path(&flags).filter(|_| source_release > 8);
    let omits_module = implied_module.is_some() && !compiles_implicit_sources;
    sources.extend(implied_module);
    let paths = Paths {
        platform: flags.platform.into_platform(),
        source_path: flags.source_path,
        module_path: flags.module_path,
        patches: flags.patches,
        added_modules: flags.added_modules,
        added_exports: flags.added_exports,
        added_reads: flags.added_reads,
        prefers_source: flags.prefers_source,
        generated_sources: flags.generated_sources,
        has_modules: source_release > 8,
        ..paths
    };
    let processor_path = flags.processors.path.clone().unwrap_or_default();
    let opening_warnings = [
        path_warnings(&paths, &processor_path, flags.output.as_deref(), warnings),
        option_warnings,
    ]
    .concat();
    let optimizer = flags.optimizes_initializers.then(|| &*Box::leak(Box::default()));
    let mut request = Request {
        source_release,
        output: flags.output.map_or(Output::BesideSources, Output::Folder),
        compiles_implicit_sources,
        processors,
        only_processes: flags.processors.mode == processors::Processing::Only,
        omits_module,
        header_folder: flags.header_folder,
        writer: Box::new(crate::optimize::writer(optimizer)),
        warnings,
        opening_warnings,
        ..Request::new(sources, paths)
    };
    request.emit.target = target;
    request.emit.module_version = flags.module_version.as_deref().map(clinit_grammar::Name::new);
    request.emit.debug = debug;
    request.emit.package_info = flags.package_info;
    request.emit.parameter_names = flags.parameter_names;
    request.emit.inline_concatenation = flags.inline_concatenation;
    Ok(request)
}
