//! Reads javac's flags. One that cannot change the result is accepted; any other that we do not
//! implement is refused by name.

use super::BadCall;
use super::lints::LintFlags;
use crate::emit::DebugInfo;
use crate::library::AddedExport;
use crate::source::Encoding;
use clinit_grammar::Name;
use std::path::PathBuf;

const WITHOUT_EFFECT: &[&str] = &[
    "-nowarn",
    "-Xdoclint:none",
    "-Xdiags:compact",
    "-Xdiags:verbose",
    "-Xpkginfo:legacy",
    "-XDuseUnsharedTable",
    "-XDuseUnsharedTable=true",
    "-XDstringConcat=indyWithConstants",
    "-O",
];
const PREFIXES_WITHOUT_EFFECT: &[&str] = &["-J", "-A"];

const UNSUPPORTED: &[&str] = &[
    "-verbose",
    "--enable-preview",
    "--boot-class-path",
    "-bootclasspath",
    "-endorseddirs",
    "-extdirs",
    "-profile",
    "--limit-modules",
    "--module",
    "-m",
    "--module-source-path",
    "--upgrade-module-path",
    "--default-module-for-created-files",
    "--disable-line-doc-comments",
];

#[derive(Default)]
pub(super) struct Flags {
    pub sources: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub system: Option<PathBuf>,
    pub class_path: Option<Vec<PathBuf>>,
    pub source_path: Option<Vec<PathBuf>>,
    pub module_path: Vec<PathBuf>,
    pub processor_path: Option<Vec<PathBuf>>,
    pub patches: Vec<(Name, Vec<PathBuf>)>,
    pub added_modules: Vec<String>,
    pub added_exports: Vec<AddedExport>,
    pub added_reads: Vec<(Name, String)>,
    pub module_version: Option<String>,
    pub release: Option<String>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub encoding: Encoding,
    pub debug: Option<DebugInfo>,
    pub processing: Processing,
    /// Those named by `-processor`.
    pub processors: Option<String>,
    pub most_errors: Option<usize>,
    pub most_warnings: Option<usize>,
    pub lints: LintFlags,
    pub parameter_names: bool,
    pub inline_concatenation: bool,
    pub skips_implicit_sources: bool,
    pub prefers_source: bool,
    pub wants_native_headers: bool,
    pub wants_version: bool,
    pub wants_help: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Processing {
    /// Only if a processor or a path for them is named.
    #[default]
    OnRequest,
    None,
    Full,
}

fn split_path(path: &str) -> Vec<PathBuf> {
    std::env::split_paths(path).collect()
}

fn without_empty_entries(path: &str) -> Vec<PathBuf> {
    std::env::split_paths(path).filter(|entry| !entry.as_os_str().is_empty()).collect()
}

fn debug_info(keywords: &str) -> Option<DebugInfo> {
    let mut debug = DebugInfo { source: false, lines: false, variables: false };
    for keyword in keywords.split(',') {
        match keyword {
            "source" => debug.source = true,
            "lines" => debug.lines = true,
            "vars" => debug.variables = true,
            "none" if keywords == "none" => {}
            _ => return None,
        }
    }
    Some(debug)
}

impl Flags {
    pub fn parse(arguments: Vec<String>) -> Result<Flags, BadCall> {
        let mut flags = Flags::default();
        let mut rest = arguments.into_iter();
        while let Some(argument) = rest.next() {
            if argument.ends_with(".java") && !argument.starts_with('-') {
                flags.sources.push(argument.into());
            } else if !flags.lints.accept(&argument)? && !flags.switch(&argument) {
                let joined = argument.split_once('=').filter(|_| argument.starts_with("--"));
                let flag = joined.map_or(argument.as_str(), |(flag, _)| flag);
                let value = || joined.map(|(_, value)| value.to_owned()).or_else(|| rest.next());
                flags.option(flag, value)?;
            }
        }
        Ok(flags)
    }

    /// Whether `flag` is one that takes no separate value.
    fn switch(&mut self, flag: &str) -> bool {
        match flag {
            "-g" => self.debug = debug_info("source,lines,vars"),
            "-parameters" => self.parameter_names = true,
            "-implicit:none" | "-implicit:class" => {
                self.skips_implicit_sources = flag == "-implicit:none";
            }
            "-Xprefer:source" | "-Xprefer:newer" => self.prefers_source = flag == "-Xprefer:source",
            "-proc:none" => self.processing = Processing::None,
            "-proc:full" => self.processing = Processing::Full,
            "-XDstringConcat=inline" => self.inline_concatenation = true,
            "-version" | "--version" => self.wants_version = true,
            "--help" | "-help" | "-?" | "-X" | "--help-extra" => self.wants_help = true,
            _ => match flag.strip_prefix("-g:").and_then(debug_info) {
                Some(debug) => self.debug = Some(debug),
                None => {
                    return WITHOUT_EFFECT.contains(&flag)
                        || PREFIXES_WITHOUT_EFFECT.iter().any(|prefix| flag.starts_with(prefix));
                }
            },
        }
        true
    }

    fn option(
        &mut self,
        flag: &str,
        value: impl FnOnce() -> Option<String>,
    ) -> Result<(), BadCall> {
        let value = || value().ok_or_else(|| BadCall(format!("{flag} requires an argument")));
        match flag {
            "-d" => self.output = Some(value()?.into()),
            "--system" => self.system = Some(value()?.into()),
            "-cp" | "-classpath" | "--class-path" => self.class_path = Some(split_path(&value()?)),
            "-sourcepath" | "--source-path" => {
                self.source_path = Some(without_empty_entries(&value()?));
            }
            "-p" | "--module-path" => self.module_path = without_empty_entries(&value()?),
            "-processorpath" | "--processor-path" | "--processor-module-path" => {
                self.processor_path = Some(without_empty_entries(&value()?));
            }
            "-processor" => self.processors = Some(value()?),
            "--release" => self.release = Some(value()?),
            "-source" | "--source" => self.source = Some(value()?),
            "-target" | "--target" => self.target = Some(value()?),
            "-encoding" => self.encoding = value()?.parse().map_err(BadCall)?,
            "--module-version" => self.module_version = Some(value()?),
            "--add-modules" => self.added_modules.extend(value()?.split(',').map(str::to_owned)),
            "--patch-module" | "--add-exports" | "--add-reads" => {
                let value = value()?;
                let bad_value = || BadCall(format!("bad value for {flag} option: '{value}'"));
                self.module_option(flag, &value).ok_or_else(bad_value)?;
            }
            "-Xmaxerrs" => self.most_errors = value()?.parse().ok(),
            "-h" => self.wants_native_headers = value().map(|_| true)?,
            "-Xmaxwarns" => self.most_warnings = value()?.parse().ok(),
            // Nothing generates sources.
            "-s" => drop(value()?),
            _ => return Err(refusal(flag)),
        }
        Ok(())
    }

    fn module_option(&mut self, flag: &str, value: &str) -> Option<()> {
        let (subject, list) = value.split_once('=')?;
        let targets = list.split(',').map(str::to_owned);
        match flag {
            "--patch-module" => self.patches.push((Name::new(subject), split_path(list))),
            "--add-reads" => self.added_reads.extend(targets.map(|to| (Name::new(subject), to))),
            _ => {
                let (module, package) = subject.split_once('/')?;
                let (module, package) = (Name::new(module), Name::new(package));
                let exports = targets.map(|target| AddedExport { module, package, target });
                self.added_exports.extend(exports);
            }
        }
        Some(())
    }
}

fn refusal(flag: &str) -> BadCall {
    BadCall(if flag == "-proc:only" || flag.starts_with("-Xplugin:") {
        format!("{flag} needs javac itself: clinit runs no annotation processors or plugins")
    } else if UNSUPPORTED.contains(&flag) || flag.starts_with("-X") || flag.starts_with("-D") {
        format!("{flag} is not supported by clinit; leave it out, or use javac")
    } else {
        format!("invalid flag: {flag}")
    })
}
