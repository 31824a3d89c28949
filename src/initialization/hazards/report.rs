//! Findings as text, as JSON and as a picture.

use super::{Finding, Hazard, Hazards, Link, Thread};
use crate::initialization::Report;
use crate::initialization::picture::{Node, Picture};
use crate::initialization::program::Class;
use crate::initialization::text::{call_path, count, default_literal, stack_json};
use serde_json::{Value, json};

fn names(classes: &[&Class]) -> Vec<String> {
    classes.iter().map(ToString::to_string).collect()
}

impl Thread {
    pub(super) fn story(&self) -> String {
        let (mut first, held) = (self.first.to_string(), names(&self.held).join(", "));
        first.extend(self.after.last().map(|user| format!(" (used by {user})")));
        let start = format!("a thread starts at {first}, holds {held}, and");
        match self.needs {
            Some(needed) if self.held.is_empty() => format!("that thread needs {needed}"),
            Some(needed) if self.needs_supertype => format!("{start} needs the supertype {needed}"),
            Some(needed) => format!("{start} needs {needed}"),
            None if self.held.is_empty() => format!("when {first} is initialized first"),
            None => format!("{start} waits for another"),
        }
    }
}

impl Link {
    fn reason(&self) -> String {
        self.site.map_or("as a supertype".to_owned(), |site| format!("at {site}"))
    }
}

impl Finding {
    pub(super) fn message(&self) -> String {
        match &self.hazard {
            Hazard::EarlyRead(field, store) => {
                let default = default_literal(field.descriptor);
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

    pub(super) fn fix(&self) -> String {
        match &self.hazard {
            Hazard::EarlyRead(field, _) if self.cycle.is_empty() => {
                format!("set {} above the code that leads to the read", field.name)
            }
            Hazard::LostWrite(field, _) => format!(
                "declare {} above the code that writes it, or drop its initializer",
                field.name
            ),
            Hazard::Deadlock(classes) if classes.len() == 1 => {
                "do the work on this thread, or in another class, or wait after initialization"
                    .into()
            }
            _ => {
                // A class cannot help needing its supertypes.
                let mut links = self.cycle.iter().zip(self.cycle.iter().cycle().skip(1));
                let cut = links.find_map(|(from, to)| Some((from.class, to.class, to.site?)));
                cut.map_or("break the cycle".to_owned(), |(from, to, site)| {
                    format!("move what in {from} needs {to} ({site}) into a holder class")
                })
            }
        }
    }

    fn to_text(&self) -> String {
        let mut text = format!("{}: {}\n", self.rule().name(), self.message());
        for thread in &self.threads {
            text += &format!("  {}\n{}", thread.story(), call_path("    ", &thread.stack));
        }
        if !self.likewise.is_empty() {
            text += &format!("  likewise with {}\n", names(&self.likewise).join(", "));
        }
        text + &format!("  fix: {}\n\n", self.fix())
    }

    fn to_json(&self) -> Value {
        let threads = self.threads.iter().map(|thread| {
            json!({
                "first": thread.first.to_string(),
                "after": names(&thread.after),
                "holds": names(&thread.held),
                "needs": thread.needs.map(Class::to_string),
                "path": stack_json(&thread.stack),
            })
        });
        let mut finding = json!({
            "rule": self.rule().name(),
            "message": self.message(),
            "fix": self.fix(),
            "likewise": names(&self.likewise),
            "threads": threads.collect::<Value>(),
        });
        match self.field() {
            Some(field) => finding["field"] = field.to_string().into(),
            None => finding["classes"] = names(self.classes()).into(),
        }
        finding
    }
}

impl Hazards {
    pub(super) fn note_on_limits(&self) -> Option<String> {
        let classes = names(&self.cut_short).join(", ");
        (!classes.is_empty()).then(|| format!("The simulation reached its limit for {classes}."))
    }

    /// The cycle of each finding that has one.
    pub fn picture(&self) -> Picture {
        let mut nodes: Vec<Node> = Vec::new();
        for finding in &self.findings {
            let (root, Some(first)) = (nodes.len(), finding.cycle.first()) else { continue };
            let field = finding.field().map(|field| format!(" of {}", field.name));
            let caption = finding.rule().name().to_owned() + &field.unwrap_or_default();
            nodes.push(Node { title: first.class.to_string(), caption, ..Node::default() });
            for link in &finding.cycle[1..] {
                let (title, caption) =
                    (link.class.to_string(), format!("needed {}", link.reason()));
                nodes.push(Node {
                    title,
                    caption,
                    parent: Some(nodes.len() - 1),
                    ..Node::default()
                });
            }
            if let Some(last) = nodes.last_mut() {
                last.back = Some((root, format!("needs {} {}", first.class, first.reason())));
            }
        }
        Picture { nodes }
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
        text.extend(self.note_on_limits().map(|note| note + "\n"));
        text += &count(self.findings.len(), "finding", "findings");
        if self.accepted > 0 {
            text += &format!(", and {} in the baseline", self.accepted);
        }
        text + "\n"
    }
}
