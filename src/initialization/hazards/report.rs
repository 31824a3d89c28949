//! Findings as text, as JSON and as SARIF.

use super::{Finding, Hazard, Hazards, Thread};
use crate::initialization::Report;
use crate::initialization::program::Class;
use crate::initialization::simulator::{Site, Value as Simulated};
use crate::initialization::text::{call_path, count, literal, stack_json};
use serde_json::{Value, json};

fn names(classes: &[&Class]) -> Vec<String> {
    classes.iter().map(ToString::to_string).collect()
}

impl Finding {
    fn message(&self) -> String {
        match &self.hazard {
            Hazard::EarlyRead(field, store) => {
                let default = Simulated::default_of(field.descriptor).typed(field.descriptor);
                let default = default.map_or("null".to_owned(), literal);
                format!("{field} is read while it still holds {default}, before {store} sets it")
            }
            Hazard::LostWrite(field, store) => format!(
                "{field} is written, and then its initializer at {store} replaces the value"
            ),
            Hazard::Deadlock(classes) => match classes.as_slice() {
                [class] => {
                    format!("the initializer of {class} waits for a thread that needs {class}")
                }
                _ => format!("two threads can hang initializing {}", names(classes).join(", ")),
            },
        }
    }

    fn fix(&self) -> String {
        let stays_in = |class: &Class| {
            self.threads.iter().all(|each| {
                each.stack
                    .iter()
                    .all(|site| !site.method.is_initializer() || site.method.owner == class)
            })
        };
        match &self.hazard {
            Hazard::EarlyRead(field, _) if stays_in(field.owner) => format!("set {} above the code that leads to the read", field.name),
            Hazard::LostWrite(field, _) => format!("move the declaration of {} above the code that writes it, or drop its initializer", field.name),
            Hazard::Deadlock(classes) if classes.len() == 1 => "do the work on this thread, or in another class, or wait after initialization".to_owned(),
            _ => "break the cycle: move a static that needs the other class into a nested holder class".to_owned(),
        }
    }

    fn to_text(&self) -> String {
        let mut text = format!("{}: {}\n", self.rule(), self.message());
        for (Thread { first, held, needs, stack }, who) in
            self.threads.iter().zip(["one thread", "another"])
        {
            text += &match needs {
                Some(needed) => format!(
                    "  {who} starts at {first}, holds {}, and needs {needed}\n",
                    names(held).join(", ")
                ),
                None => format!("  when {first} is initialized first\n"),
            };
            text += &call_path("    ", stack);
        }
        text + &format!("  fix: {}\n\n", self.fix())
    }

    fn to_json(&self) -> Value {
        let threads = self.threads.iter().map(|thread| {
            json!({
                "first": thread.first.to_string(),
                "holds": names(&thread.held),
                "needs": thread.needs.map(Class::to_string),
                "path": stack_json(&thread.stack),
            })
        });
        let mut finding = json!({"rule": self.rule(), "message": self.message(), "fix": self.fix(), "threads": threads.collect::<Value>()});
        match self.field() {
            Some(field) => finding["field"] = field.to_string().into(),
            None => finding["classes"] = names(self.classes()).into(),
        }
        finding
    }

    fn to_sarif(&self) -> Value {
        let threads = self.threads.iter().filter(|thread| !thread.stack.is_empty());
        let flows = threads.clone().map(|thread| {
            let steps = thread.stack.iter().map(|site| json!({"location": sarif_location(site)}));
            json!({"locations": steps.collect::<Value>()})
        });
        let place = threads.filter_map(|thread| thread.stack.last()).next();
        json!({
            "ruleId": self.rule(),
            "level": "warning",
            "message": {"text": format!("{}. Fix: {}.", self.message(), self.fix())},
            "locations": place.into_iter().map(sarif_location).collect::<Value>(),
            "codeFlows": [{"threadFlows": flows.collect::<Value>()}],
            "partialFingerprints": {"clinit/v1": self.key()},
        })
    }
}

/// Its file is relative to the root of the sources.
fn sarif_location(site: &Site) -> Value {
    let mut location =
        json!({"logicalLocations": [{"fullyQualifiedName": site.method.to_string()}]});
    let class = site.method.owner;
    if let (Some(file), Some(line)) = (class.source_file(), site.line()) {
        let encode = |part| percent_encoding::utf8_percent_encode(part, UNSAFE_IN_URI).to_string();
        let mut parts: Vec<String> = class.name.split('/').map(encode).collect();
        parts.pop();
        parts.push(encode(file));
        location["physicalLocation"] =
            json!({"artifactLocation": {"uri": parts.join("/")}, "region": {"startLine": line}});
    }
    location
}

const UNSAFE_IN_URI: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');

impl Hazards {
    pub fn to_sarif(&self) -> Value {
        let rules = ["early-read", "lost-write", "init-deadlock"].map(|rule| json!({"id": rule}));
        let driver =
            json!({"name": "clinit", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
        let results: Value = self.findings.iter().map(Finding::to_sarif).collect();
        json!({"version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]})
    }
}

impl Report for Hazards {
    fn to_json(&self) -> Value {
        json!({
            "findings": self.findings.iter().map(Finding::to_json).collect::<Value>(),
            "accepted": self.accepted,
            "reached_limit": names(&self.cut_short),
        })
    }

    fn to_text(&self) -> String {
        let mut text: String = self.findings.iter().map(Finding::to_text).collect();
        if !self.cut_short.is_empty() {
            text += &format!(
                "The simulation reached its limit for {}.\n",
                names(&self.cut_short).join(", ")
            );
        }
        text += &count(self.findings.len(), "finding", "findings");
        if self.accepted > 0 {
            text += &format!(", and {} in the baseline", self.accepted);
        }
        text + "\n"
    }
}
