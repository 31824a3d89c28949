//! Finds the annotation processors that javac would run.

use super::flags::Flags;
use super::hand_over::Need;
use super::{BadCall, Stop, plugins};
use crate::classfile::{self, Jdk, Location};
use crate::model::library::Paths;
use crate::processing::{Options, ProcessingProblem};
use std::path::PathBuf;

/// From this release on, javac looks for processors only if a flag asks for it.
const EXPLICIT_PROCESSING: u8 = 23;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Processing {
    /// Only if a processor or a path for them is named.
    #[default]
    OnRequest,
    None,
    Only,
    Full,
}

#[derive(Default)]
pub(super) struct ProcessorFlags {
    pub mode: Processing,
    /// `-processor`
    pub names: Vec<String>,
    pub path: Option<Vec<PathBuf>>,
    pub module_path: Vec<PathBuf>,
    /// `-A`
    pub arguments: Vec<String>,
    pub class_names: Vec<String>,
    pub prints_rounds: bool,
    pub prints_processor_info: bool,
}

impl ProcessorFlags {
    /// Whether `flag` is one of these that takes no separate value.
    pub fn accept(&mut self, flag: &str) -> Result<bool, BadCall> {
        match flag {
            "-proc:none" => self.mode = Processing::None,
            "-proc:only" => self.mode = Processing::Only,
            "-proc:full" => self.mode = Processing::Full,
            "-XprintRounds" => self.prints_rounds = true,
            "-XprintProcessorInfo" => self.prints_processor_info = true,
            "-A" => {
                return Err(BadCall(
                    "-A requires an argument; use '-Akey' or '-Akey=value'".into(),
                ));
            }
            _ => {
                let Some(argument) = flag.strip_prefix("-A") else { return Ok(false) };
                if !super::flags::is_class_name(argument.split('=').next().unwrap_or_default()) {
                    return Err(BadCall(format!(
                        "key in annotation processor option '{flag}' is not a dot-separated \
                         sequence of identifiers"
                    )));
                }
                self.arguments.push(argument.to_owned());
            }
        }
        Ok(true)
    }

    fn are_requested(&self) -> bool {
        matches!(self.mode, Processing::Only | Processing::Full) || !self.names.is_empty()
    }
}

pub(super) fn needs_javac(processor: &str) -> Stop {
    Stop::NeedsJavac(Need {
        cause: format!("the annotation processor {processor}"),
        refusal: ProcessingProblem::ProcessorNeedsJavac(processor.to_owned()).to_string(),
    })
}

/// `None` if there is no processor to run.
pub(super) fn find(flags: &Flags, paths: &Paths) -> Result<Option<Options>, Stop> {
    let given = &flags.processors;
    // The javac that clinit stands in for is that of the JDK at hand, whatever `--system` says.
    let own_jdk = flags.system.as_ref().and_then(|_| Jdk::find(None).ok());
    let jdk = own_jdk.as_ref().unwrap_or(&paths.jdk);
    let is_implied = given.mode == Processing::OnRequest && jdk.version < EXPLICIT_PROCESSING;
    let has_own_path = given.path.is_some() || !given.module_path.is_empty();
    // The compilation reports a class path that cannot be read.
    let class_path = (!has_own_path).then(|| paths.open_class_path().unwrap_or_default());
    let mut searched = given.path.clone().unwrap_or_default();
    for entry in &given.module_path {
        searched.push(entry.clone());
        searched.extend(classfile::children(entry).into_iter().filter(|it| classfile::is_jar(it)));
    }
    let opened = classfile::open_class_path(&searched, paths.target);
    let opened = opened.map_err(|error| BadCall(error.to_string()))?;
    let locations: Vec<&Location> = class_path.into_iter().flatten().chain(&opened).collect();
    plugins::check(&locations)?;
    if given.mode == Processing::None || !(has_own_path || given.are_requested() || is_implied) {
        return Ok(None);
    }
    let mut names = given.names.clone();
    if names.is_empty() {
        names.extend(locations.iter().flat_map(|each| each.providers(Options::SERVICE)));
    }
    if let Some(name) = names.iter().find(|name| Options::needs_javac(name)) {
        return Err(needs_javac(name));
    }
    // A module can provide one through its declaration alone.
    let has_any = !names.is_empty() || !given.module_path.is_empty();
    Ok(has_any.then(|| Options {
        jvm_options: flags.jvm_options.clone(),
        names: given.names.clone(),
        path: given.path.clone().unwrap_or_else(|| paths.class_path.clone()),
        module_path: given.module_path.clone(),
        arguments: given.arguments.clone(),
        class_names: given.class_names.clone(),
        output: flags.output.clone(),
        encoding: flags.encoding.clone(),
        prints_rounds: given.prints_rounds,
        prints_processor_info: given.prints_processor_info,
        warns_of_implicit_sources: flags.compiles_implicit_sources.is_none(),
        ..Options::new(jdk.clone())
    }))
}
