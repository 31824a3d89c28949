//! Stops where javac would run an annotation processor or a plugin.

use super::BadCall;
use super::flags::{Flags, Processing};
use crate::classfile::{self, Jdk, Location};
use crate::model::library::Paths;

const PROCESSOR: &str = "javax.annotation.processing.Processor";
/// From this release on, javac looks for processors only if a flag asks for it.
const EXPLICIT_PROCESSING: u8 = 23;

fn refusal(kind: &str, name: &str, remedy: &str) -> Result<(), BadCall> {
    Err(BadCall(format!(
        "clinit cannot run the {kind} {name}; use javac for this module, or {remedy}"
    )))
}

/// The javac that clinit stands in for is that of the JDK at hand, whatever `--system` says.
fn is_implicit(flags: &Flags, paths: &Paths) -> bool {
    let version = match flags.system {
        Some(_) => Jdk::find(None).ok().map(|jdk| jdk.version),
        None => Some(paths.jdk.version),
    };
    flags.processing == Processing::OnRequest
        && version.is_some_and(|version| version < EXPLICIT_PROCESSING)
}

pub(super) fn refuse(flags: &Flags, paths: &Paths) -> Result<(), super::Stop> {
    let is_requested = flags.processing == Processing::Full || flags.has_processor_options;
    let searches_class_path =
        flags.processor_path.is_none() && (is_requested || is_implicit(flags, paths));
    // The compilation reports a class path that cannot be read.
    let class_path = searches_class_path.then(|| paths.open_class_path().unwrap_or_default());
    if flags.processor_path.is_none() && class_path.is_none() {
        super::plugins::check(&Vec::from_iter(paths.open_class_path().unwrap_or_default()))?;
    }
    let mut searched = flags.processor_path.clone().unwrap_or_default();
    for entry in &flags.processor_module_path {
        searched.push(entry.clone());
        searched.extend(classfile::children(entry).into_iter().filter(|it| classfile::is_jar(it)));
    }
    let opened = classfile::open_class_path(&searched, paths.target);
    let opened = opened.map_err(|error| BadCall(error.to_string()))?;
    let locations: Vec<&Location> = class_path.into_iter().flatten().chain(&opened).collect();
    super::plugins::check(&locations)?;
    let registered = || {
        let names: Vec<_> = locations.iter().flat_map(|each| each.providers(PROCESSOR)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    // A module can provide one through its declaration alone.
    let in_module = || Some(format!("in {}", flags.processor_module_path.first()?.display()));
    match flags.processors.clone().or_else(registered).or_else(in_module) {
        Some(name) if flags.processing != Processing::None => Ok(refusal(
            "annotation processor",
            &name,
            "pass -proc:none if it needs no generated code",
        )?),
        _ => Ok(()),
    }
}
