//! Reads javac's flags. One that cannot change the result is accepted; any other that we do not
//! implement is refused by name.

use super::BadCall;
use super::lints::LintFlags;
use super::module_sources::ModuleSourceFlags;
use super::platform::{self, PlatformFlags};
use super::processors::ProcessorFlags;
use crate::backend::emit::{DebugInfo, PackageInfo};
use crate::model::library::AddedExport;
use clinit_grammar::Name;
use std::path::{Path, PathBuf};

const WITHOUT_EFFECT: &[&str] = &[
    "-verbose",
    "-Xdoclint:none",
    "-Xdiags:compact",
    "-Xdiags:verbose",
    "-XDstringConcat=indyWithConstants",
    "-O",
];
const PREFIXES_WITHOUT_EFFECT: &[&str] = &[
    "-XDuseUnsharedTable",
    "-XDcompilePolicy=",
    "-XDshould-stop.",
    "--should-stop=",
    "-XDaddTypeAnnotationsToSymbol",
    "-Xdoclint/package:",
];

const UNSUPPORTED: &[&str] = &["--enable-preview", "--disable-line-doc-comments", "-profile"];
const UNSUPPORTED_PREFIXES: &[&str] = &["-Xdoclint", "-XD"];

#[derive(Default)]
pub(super) struct Flags {
    pub sources: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub system: Option<PathBuf>,
    pub class_path: Option<Vec<PathBuf>>,
    pub source_path: Option<Vec<PathBuf>>,
    pub module_path: Vec<PathBuf>,
    pub module_sources: ModuleSourceFlags,
    pub platform: PlatformFlags,
    pub patches: Vec<(Name, Vec<PathBuf>)>,
    pub added_modules: Vec<String>,
    pub added_exports: Vec<AddedExport>,
    pub added_reads: Vec<(Name, String)>,
    pub module_version: Option<String>,
    pub release: Option<String>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub encoding: Option<String>,
    /// What `-J` would pass to javac's JVM.
    pub jvm_options: Vec<String>,
    /// `-s`
    pub generated_sources: Option<PathBuf>,
    /// The keywords of every `-g:`, which override a plain `-g`.
    debug: Option<DebugInfo>,
    wants_all_debug_info: bool,
    pub package_info: PackageInfo,
    /// `-Xstdout`
    pub log_file: Option<PathBuf>,
    pub processors: ProcessorFlags,
    pub most_errors: Option<usize>,
    pub most_warnings: Option<usize>,
    pub lints: LintFlags,
    pub parameter_names: bool,
    pub optimizes_initializers: bool,
    pub inline_concatenation: bool,
    /// `-implicit`
    pub compiles_implicit_sources: Option<bool>,
    pub prefers_source: bool,
    pub header_folder: Option<PathBuf>,
    pub wants_version: bool,
    pub wants_help: bool,
    pub wants_timings: bool,
}

fn split_path(path: &str) -> Vec<PathBuf> {
    std::env::split_paths(path).collect()
}

pub(super) fn without_empty_entries(path: &str) -> Vec<PathBuf> {
    std::env::split_paths(path).filter(|entry| !entry.as_os_str().is_empty()).collect()
}

pub(super) fn module_path(flag: &str, path: &str) -> Result<Vec<PathBuf>, BadCall> {
    let entries = without_empty_entries(path);
    let is_archive =
        |entry: &Path| entry.extension().is_some_and(|kind| kind == "jar" || kind == "jmod");
    match entries.iter().find(|entry| !is_archive(entry) && entry.is_file()) {
        Some(file) => Err(BadCall(format!("illegal argument for {flag}: {}", file.display()))),
        None => Ok(entries),
    }
}

fn folder(path: String) -> Result<PathBuf, BadCall> {
    if Path::new(&path).is_file() {
        Err(BadCall(format!("not a directory: {path}")))
    } else {
        Ok(path.into())
    }
}

pub(super) fn is_class_name(argument: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$');
    argument
        .split('.')
        .all(|word| word.starts_with(|it: char| !it.is_numeric()) && word.chars().all(is_letter))
}

fn debug_info(earlier: Option<DebugInfo>, keywords: &str) -> Option<DebugInfo> {
    let mut debug = earlier.unwrap_or(DebugInfo { source: false, lines: false, variables: false });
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
            } else if is_class_name(&argument) {
                flags.processors.class_names.push(argument);
            } else if !flags.lints.accept(&argument)?
                && !flags.processors.accept(&argument)?
                && !flags.switch(&argument)
            {
                let joined = argument.split_once('=').filter(|_| argument.starts_with("--"));
                let flag = joined.map_or(argument.as_str(), |(flag, _)| flag);
                let value = || joined.map(|(_, value)| value.to_owned()).or_else(|| rest.next());
                flags.option(flag, value)?;
            }
        }
        Ok(flags)
    }

    pub fn debug_info(&self) -> DebugInfo {
        let variables = self.wants_all_debug_info;
        self.debug.unwrap_or(DebugInfo { source: true, lines: true, variables })
    }

    /// Whether `flag` is one that takes no separate value.
    fn switch(&mut self, flag: &str) -> bool {
        match flag {
            "-g" => self.wants_all_debug_info = true,
            "-Xpkginfo:always" => self.package_info = PackageInfo::Always,
            "-Xpkginfo:legacy" => self.package_info = PackageInfo::IfAnnotated,
            "-Xpkginfo:nonempty" => self.package_info = PackageInfo::IfRetained,
            _ if flag.starts_with("-J") => self.jvm_options.push(flag[2..].to_owned()),
            "--optimize-init" => self.optimizes_initializers = true,
            "-parameters" => self.parameter_names = true,
            "--timings" => self.wants_timings = true,
            "-implicit:none" | "-implicit:class" => {
                self.compiles_implicit_sources = Some(flag == "-implicit:class");
            }
            "-Xprefer:source" | "-Xprefer:newer" => self.prefers_source = flag == "-Xprefer:source",
            "-XDstringConcat=inline" => self.inline_concatenation = true,
            "-version" | "--version" | "--full-version" => self.wants_version = true,
            "--help" | "-help" | "-?" | "-X" | "--help-extra" => self.wants_help = true,
            _ => match flag.strip_prefix("-g:").and_then(|it| debug_info(self.debug, it)) {
                Some(debug) => self.debug = Some(debug),
                None => {
                    return self.platform.switch(flag)
                        || WITHOUT_EFFECT.contains(&flag)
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
            "-d" => self.output = Some(folder(value()?)?),
            "-Xstdout" => self.log_file = Some(value()?.into()),
            "--system" => {
                self.system = Some(value()?).filter(|home| home != "none").map(PathBuf::from);
                self.platform.has_no_system = self.system.is_none();
            }
            "--module-source-path" => self.module_sources.add_path(&value()?)?,
            "-m" | "--module" => self.module_sources.chosen = Some(value()?),
            _ if platform::OPTIONS.contains(&flag) => self.platform.option(flag, &value()?)?,
            "-cp" | "-classpath" | "--class-path" => self.class_path = Some(split_path(&value()?)),
            "-sourcepath" | "--source-path" => {
                self.source_path = Some(without_empty_entries(&value()?));
            }
            "-p" | "--module-path" => self.module_path = module_path("--module-path", &value()?)?,
            "-processorpath" | "--processor-path" => {
                self.processors.path = Some(without_empty_entries(&value()?));
            }
            "--processor-module-path" => {
                self.processors.module_path = without_empty_entries(&value()?);
            }
            "-processor" => {
                self.processors.names = value()?.split(',').map(str::to_owned).collect()
            }
            "--release" => self.release = Some(value()?),
            "-source" | "--source" => self.source = Some(value()?),
            "-target" | "--target" => self.target = Some(value()?),
            "-encoding" => self.encoding = Some(value()?),
            "--module-version" => match value()? {
                version if version.starts_with(|it: char| it.is_ascii_digit()) => {
                    self.module_version = Some(version);
                }
                other => return Err(bad_value(flag, &other)),
            },
            "--add-modules" => self.added_modules.extend(value()?.split(',').map(str::to_owned)),
            "--patch-module" | "--add-exports" | "--add-reads" => {
                let value = value()?;
                let module = value.split('=').next().unwrap_or_default();
                if flag == "--patch-module" && self.patches.iter().any(|it| it.0.as_str() == module)
                {
                    return Err(BadCall(format!(
                        "{flag} specified more than once for module {module}"
                    )));
                }
                self.module_option(flag, &value).ok_or_else(|| bad_value(flag, &value))?;
            }
            "-Xmaxerrs" => self.most_errors = value()?.parse().ok(),
            "-h" => self.header_folder = Some(folder(value()?)?),
            "-Xmaxwarns" => self.most_warnings = value()?.parse().ok(),
            "-s" => self.generated_sources = Some(folder(value()?)?),
            "--add-opens" => self.lints.adds_opens = value().map(|_| true)?,
            // Generated files belong to the one module at hand.
            "--default-module-for-created-files" => drop(value()?),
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

pub(super) fn bad_value(flag: &str, value: &str) -> BadCall {
    BadCall(format!("bad value for {flag} option: '{value}'"))
}

pub(super) fn refusal(flag: &str) -> BadCall {
    let has_prefix = UNSUPPORTED_PREFIXES.iter().any(|prefix| flag.starts_with(prefix));
    BadCall(if flag == "-Xprint" || flag.starts_with("-Xplugin:") {
        format!("{flag} needs javac itself; leave it out, or use javac")
    } else if UNSUPPORTED.contains(&flag) || has_prefix {
        format!("{flag} is not supported by clinit; leave it out, or use javac")
    } else {
        format!("invalid flag: {flag}")
    })
}
