//! Findings as SARIF 2.1.0, which code scanning services read.

use super::{Finding, Hazards, Rule};
use crate::initialization::simulator::Site;
use crate::initialization::{Program, Sources};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const UNSAFE_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'/');

/// A source's path as it was given; for a class file, the path from the root of its sources.
fn uri(site: &Site, sources: &Sources) -> Option<String> {
    let class = site.method.owner;
    let path = match sources.file_of(class) {
        Some(file) => file.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        None => {
            let package = class.name.rfind('/').map_or("", |slash| &class.name[..=slash]);
            format!("{package}{}", class.source_file()?)
        }
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    Some(format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), UNSAFE_IN_PATH)))
}

fn location(site: &Site, sources: &Sources) -> Value {
    let mut location =
        json!({"logicalLocations": [{"fullyQualifiedName": site.method.to_string()}]});
    if let (Some(uri), Some(line)) = (uri(site, sources), site.line()) {
        location["physicalLocation"] =
            json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    }
    location
}

impl Finding {
    fn to_sarif(&self, sources: &Sources) -> Value {
        let threads = self.threads.iter().filter(|thread| !thread.stack.is_empty());
        let flows = threads.clone().map(|thread| {
            let steps =
                thread.stack.iter().map(|site| json!({"location": location(site, sources)}));
            json!({"message": {"text": thread.story()}, "locations": steps.collect::<Value>()})
        });
        let flows: Vec<Value> = flows.collect();
        let flow = (!flows.is_empty()).then(|| json!({"threadFlows": flows}));
        let place = threads.filter_map(|thread| thread.stack.last()).take(1);
        json!({
            "ruleId": self.rule().name(),
            "level": "warning",
            "message": {"text": format!("{}. Fix: {}.", self.message(), self.fix())},
            "locations": place.map(|site| location(site, sources)).collect::<Value>(),
            "codeFlows": Vec::from_iter(flow),
            "partialFingerprints": {"clinit/v1": self.key()},
        })
    }
}

impl Hazards {
    pub fn to_sarif(&self, program: &Program, sources: &Sources) -> Value {
        let rules = Rule::ALL
            .map(|rule| json!({"id": rule.name(), "shortDescription": {"text": rule.summary()}}));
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
