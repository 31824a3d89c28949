//! Stops where javac would run an annotation processor or a plugin.

use super::BadCall;
use super::flags::{Flags, Processing};
use crate::classfile::{self, ClassFile, Jdk, Location};
use crate::model::library::Paths;

const PROCESSOR: &str = "javax.annotation.processing.Processor";
const PLUGIN: &str = "com.sun.source.util.Plugin";
/// From this release on, javac looks for processors only if a flag asks for it.
const EXPLICIT_PROCESSING: u8 = 23;

fn providers(location: &Location, service: &str) -> Vec<String> {
    let entry = location.read("META-INF/services", service).and_then(Result::ok);
    let text = String::from_utf8_lossy(entry.map_or(&[], |entry| entry.bytes));
    let names = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A plugin that overrides `autoStart` may run without being asked for.
fn starts_by_itself(location: &Location, plugin: &str) -> bool {
    let (package, name) = plugin.rsplit_once('.').unwrap_or(("", plugin));
    let entry = location.read(&package.replace('.', "/"), &format!("{name}.class"));
    let class = entry.and_then(|entry| ClassFile::parse(entry.ok()?.bytes).ok());
    class.is_some_and(|class| class.methods.iter().any(|method| method.name == "autoStart"))
}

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

pub(super) fn refuse(flags: &Flags, paths: &Paths) -> Result<(), BadCall> {
    let is_requested = flags.processing == Processing::Full || flags.has_processor_options;
    let searches_class_path =
        flags.processor_path.is_none() && (is_requested || is_implicit(flags, paths));
    // The compilation reports a class path that cannot be read.
    let class_path = searches_class_path.then(|| paths.open_class_path().unwrap_or_default());
    let mut searched = flags.processor_path.clone().unwrap_or_default();
    for entry in &flags.processor_module_path {
        searched.push(entry.clone());
        searched.extend(classfile::children(entry).into_iter().filter(|it| classfile::is_jar(it)));
    }
    let opened = classfile::open_class_path(&searched, paths.target);
    let opened = opened.map_err(|error| BadCall(error.to_string()))?;
    let locations: Vec<&Location> = class_path.into_iter().flatten().chain(&opened).collect();
    for location in &locations {
        let mut plugins = providers(location, PLUGIN).into_iter();
        if let Some(plugin) = plugins.find(|it| starts_by_itself(location, it)) {
            return refusal("plugin", &plugin, "take it off the path");
        }
    }
    let registered = || {
        let names: Vec<_> = locations.iter().flat_map(|each| providers(each, PROCESSOR)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    // A module can provide one through its declaration alone.
    let in_module = || Some(format!("in {}", flags.processor_module_path.first()?.display()));
    match flags.processors.clone().or_else(registered).or_else(in_module) {
        Some(name) if flags.processing != Processing::None => {
            refusal("annotation processor", &name, "pass -proc:none if it needs no generated code")
        }
        _ => Ok(()),
    }
}
