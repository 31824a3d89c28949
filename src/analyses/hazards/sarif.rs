//! Findings as SARIF 2.1.0, within what GitHub's code scanning requires of it.

use super::Hazards;
use super::finding::{Finding, Rule};
use crate::analyses::Sources;
use crate::analyses::call_path::CallPath;
use crate::simulator::Site;
use crate::simulator::program::JvmClass;
use crate::simulator::program::Program;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::path::Path;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const UNSAFE_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'/');

impl Rule {
    /// What it finds, why that fails, and what to do.
    fn description(self) -> [&'static str; 3] {
        match self {
            Rule::EarlyRead => [
                "A static is read before its initializer has set it.",
                "The reader gets 0, false or null, since initializers run in source order.",
                "Move the declaration above the code that reads it, or into a holder class.",
            ],
            Rule::LostWrite => [
                "A static is written, and then its initializer replaces the value.",
                "An initializer runs at its place in the source, even if it stores the default.",
                "Move the declaration above the code that writes it, or drop its initializer.",
            ],
            Rule::Deadlock => [
                "Initializing a class can make threads wait for each other forever.",
                "A thread holds a class until it is initialized, and all other users wait.",
                "Break the cycle with a holder class, and neither lock nor wait in an initializer.",
            ],
            Rule::AlwaysThrows => [
                "An initializer throws on every run.",
                "The first use of its class fails with that exception, and later ones with \
                 NoClassDefFoundError.",
                "Remove the cause of the exception.",
            ],
        }
    }

    fn to_sarif(self) -> Value {
        let [summary, reason, help] = self.description();
        json!({
            "id": self.name(),
            "shortDescription": {"text": summary},
            "fullDescription": {"text": format!("{summary} {reason}")},
            "help": {"text": help},
            "defaultConfiguration": {"level": "warning"},
        })
    }
}

/// A source's path, from the working folder if it lies in there. For a class file, the path from
/// the root of its sources, which without a `SourceFile` is taken from its top-level class.
fn uri(class: &JvmClass, sources: &Sources) -> String {
    let path = match sources.file_of(class) {
        Some(file) => {
            let here = std::env::current_dir().unwrap_or_default();
            let path: &Path = file.path.strip_prefix(here).unwrap_or(&file.path);
            path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        }
        None => {
            let (package, name) = class.name.split_at(class.name.rfind('/').map_or(0, |at| at + 1));
            let top_level = name.split('$').find(|part| !part.is_empty()).unwrap_or(name);
            let file = class.source_file().map_or(format!("{top_level}.java"), str::to_owned);
            format!("{package}{file}")
        }
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), UNSAFE_IN_PATH))
}

/// Without a line table, it points to the top of the file.
fn location(class: &JvmClass, site: Option<&Site>, sources: &Sources) -> Value {
    let name = site.map_or(class.to_string(), |site| site.method.to_string());
    json!({
        "physicalLocation": {
            "artifactLocation": {"uri": uri(class, sources)},
            "region": {"startLine": site.and_then(|site| site.line()).unwrap_or(1)},
        },
        "logicalLocations": [{"fullyQualifiedName": name}],
    })
}

impl Finding {
    fn to_sarif(&self, sources: &Sources) -> Value {
        let of_site = |site: &Site| location(site.method.owner, Some(site), sources);
        let threads = self.threads.iter().filter(|thread| !thread.stack.is_empty());
        let flows = threads.clone().map(|thread| {
            let sites = CallPath::of(&thread.stack).sites;
            let steps: Value =
                sites.iter().map(|site| json!({"location": of_site(site)})).collect();
            json!({"message": {"text": thread.story()}, "locations": steps})
        });
        let flows: Vec<Value> = flows.collect();
        let flow = (!flows.is_empty()).then(|| json!({"threadFlows": flows}));
        // An alert is shown only in a file of the repository.
        let mut sites = threads.flat_map(|thread| thread.stack.backwards());
        let place = sites.find(|site| site.method.owner.is_input()).map(|site| of_site(&site));
        let class = self.hazard.classes().first().map(|class| location(class, None, sources));
        let text = format!("{} ({}). Fix: {}.", self.message(), self.standing(), self.fix());
        json!({
            "ruleId": self.hazard.rule().name(),
            "level": "warning",
            // Square brackets would start a link.
            "message": {"text": text.replace('[', "\\[").replace(']', "\\]")},
            "locations": Vec::from_iter(place.or(class)),
            "codeFlows": Vec::from_iter(flow),
            "partialFingerprints": {"clinit/v1": self.hazard.key()},
        })
    }
}

impl Hazards {
    pub fn to_sarif(&self, program: &Program, sources: &Sources) -> Value {
        let rules = Rule::ALL.map(Rule::to_sarif);
        let driver =
            json!({"name": "clinit", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
        let notes = program.warnings().into_iter().chain(self.note_on_limits());
        let notes: Value = notes.map(|text| json!({"message": {"text": text}})).collect();
        let run = json!({
            "tool": {"driver": driver},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notes}],
            "results": self.findings.iter().map(|each| each.to_sarif(sources)).collect::<Value>(),
        });
        json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})
    }
}
