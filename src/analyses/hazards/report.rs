//! Findings as text, as JSON and as a picture.

use super::Hazards;
use super::finding::{Finding, Hazard, Link, Resource, Thread};
use crate::analyses::Report;
use crate::analyses::call_path::CallPath;
use crate::analyses::picture::{Node, Picture};
use crate::analyses::text::{brief, count, default_literal, listed};
use crate::simulator::program::JvmClass;
use serde_json::{Value, json};

fn names(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

impl Thread {
    pub fn story(&self) -> String {
        let mut first = self.origin.first.to_string();
        first.extend(self.origin.after.last().map(|user| format!(" (used by {user})")));
        let deed =
            self.origin.calls.map_or(format!("starts at {first}"), |it| format!("calls {it}"));
        let start = format!("a thread {deed}, holds {}, and", listed(&self.held));
        match self.needs {
            Some(needed) if self.held.is_empty() => format!("that thread needs {needed}"),
            Some(needed) if self.needs_supertype => format!("{start} needs the supertype {needed}"),
            Some(needed) => format!("{start} needs {needed}"),
            None if self.held.is_empty() => format!("when {first} is initialized first"),
            None => format!("{start} waits for another"),
        }
    }

    fn to_json(&self) -> Value {
        let held = self.held.iter().copied();
        let calls = self.origin.calls.map(|method| format!("{}{}", method.name, method.descriptor));
        json!({
            "first": self.origin.first.to_string(),
            "after": names(&self.origin.after),
            "calls": calls,
            "holds": names(held.clone().filter_map(Resource::class)),
            "holds_locks": names(held.filter_map(Resource::lock)),
            "needs": self.needs.and_then(Resource::class).map(JvmClass::to_string),
            "needs_lock": self.needs.and_then(Resource::lock).map(|lock| lock.to_string()),
            "path": CallPath::of(&self.stack).to_json(),
        })
    }
}

impl Link {
    fn reason(&self) -> String {
        self.site.map_or("as a supertype".to_owned(), |site| format!("at {site}"))
    }
}

impl Finding {
    pub fn message(&self) -> String {
        match &self.hazard {
            Hazard::EarlyRead(field, store) => {
                let default = default_literal(field.descriptor);
                format!("{field} is read while it still holds {default}, before {store} sets it")
            }
            Hazard::LostWrite(field, store) => format!(
                "{field} is written, and then its initializer at {store} replaces the value"
            ),
            Hazard::Deadlock(classes, locks) => match (&classes[..], &locks[..]) {
                ([class], []) => {
                    format!("the initializer of {class} waits for a thread that needs {class}")
                }
                (_, []) => format!("two threads can hang initializing {}", listed(classes)),
                _ => format!(
                    "two threads can hang between initializing {} and the lock {}",
                    listed(classes),
                    listed(locks)
                ),
            },
            Hazard::AlwaysThrows { class, thrown, message } => {
                let message = message.as_ref().map(|text| format!(": {}", brief(text)));
                format!(
                    "the initializer of {class} always throws {thrown}{}",
                    message.unwrap_or_default()
                )
            }
        }
    }

    /// Whether it is proved, and where its classes lie.
    pub fn standing(&self) -> String {
        let proof =
            self.condition.as_ref().map_or("proved".to_owned(), |it| format!("depends on {it}"));
        if self.jars.is_empty() { proof } else { format!("in {}; {proof}", listed(&self.jars)) }
    }

    pub fn fix(&self) -> String {
        match &self.hazard {
            Hazard::EarlyRead(field, _) if self.cycle.is_empty() => {
                format!("set {} above the code that leads to the read", field.name)
            }
            Hazard::LostWrite(field, _) => format!(
                "declare {} above the code that writes it, or drop its initializer",
                field.name
            ),
            Hazard::Deadlock(classes, locks) if !locks.is_empty() => format!(
                "initialize {} before taking the lock, or take no lock while initializing",
                listed(classes)
            ),
            Hazard::Deadlock(classes, _) if classes.len() == 1 => {
                "do the work on this thread, or in another class, or wait after initialization"
                    .into()
            }
            Hazard::AlwaysThrows { class, .. } => {
                format!("remove the cause of the exception; until then every use of {class} fails")
            }
            _ => {
                // A class cannot help needing its supertypes.
                let mut links = self.cycle.iter().zip(self.cycle.iter().cycle().skip(1));
                let cut = links.find_map(|(from, to)| Some((from.resource, to.resource, to.site?)));
                cut.map_or("break the cycle".to_owned(), |(from, to, site)| {
                    format!("move what in {from} needs {to} ({site}) into a holder class")
                })
            }
        }
    }

    /// The classes that only the other findings of its cause have.
    fn likewise_classes(&self) -> Vec<&'static JvmClass> {
        let classes = self.hazards().flat_map(Hazard::classes).copied();
        let mut classes: Vec<_> =
            classes.filter(|it| !self.hazard.classes().contains(it)).collect();
        classes.sort_by_key(|class| class.name);
        classes.dedup();
        classes
    }

    fn to_text(&self) -> String {
        let mut text = format!("{}: {}\n", self.hazard.rule().name(), self.message());
        for thread in &self.threads {
            text +=
                &format!("  {}\n{}", thread.story(), CallPath::of(&thread.stack).to_text("    "));
        }
        if let likewise @ [_, ..] = &self.likewise_classes()[..] {
            text += &format!("  likewise with {}\n", listed(likewise));
        }
        text + &format!("  {}\n  fix: {}\n\n", self.standing(), self.fix())
    }

    fn to_json(&self) -> Value {
        let mut finding = json!({
            "rule": self.hazard.rule().name(),
            "message": self.message(),
            "fix": self.fix(),
            "proved": self.condition.is_none(),
            "condition": self.condition,
            "jars": self.jars,
            "locks": names(self.hazard.locks()),
            "likewise": names(self.likewise_classes()),
            "threads": self.threads.iter().map(Thread::to_json).collect::<Value>(),
        });
        match self.hazard.field() {
            Some(field) => {
                finding["field"] = field.to_string().into();
                finding["fields"] = names(self.hazards().filter_map(Hazard::field)).into();
            }
            None => finding["classes"] = names(self.hazard.classes()).into(),
        }
        if let Hazard::AlwaysThrows { thrown, .. } = self.hazard {
            finding["exception"] = thrown.to_string().into();
        }
        finding
    }
}

impl Hazards {
    pub(super) fn note_on_limits(&self) -> Option<String> {
        let (first, others) = self.cut_short.split_first()?;
        let others = match others.len() {
            0 => String::new(),
            more => format!(" and {}", count(more, "other class", "other classes")),
        };
        Some(format!("Not followed to the end: {first}{others}. A larger --budget looks further."))
    }

    /// The cycle of each finding that has one.
    pub fn picture(&self) -> Picture {
        let mut nodes: Vec<Node> = Vec::new();
        for finding in &self.findings {
            let (root, Some(first)) = (nodes.len(), finding.cycle.first()) else { continue };
            let field = finding.hazard.field().map(|field| format!(" of {}", field.name));
            let caption = finding.hazard.rule().name().to_owned() + &field.unwrap_or_default();
            nodes.push(Node { title: first.resource.to_string(), caption, ..Node::default() });
            for link in &finding.cycle[1..] {
                let (title, caption) =
                    (link.resource.to_string(), format!("needed {}", link.reason()));
                nodes.push(Node {
                    title,
                    caption,
                    parent: Some(nodes.len() - 1),
                    ..Node::default()
                });
            }
            if let Some(last) = nodes.last_mut() {
                last.back = Some((root, format!("needs {} {}", first.resource, first.reason())));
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
