//! A trace as text and as JSON.

use super::{Initialization, Trace};
use crate::analyses::Report;
use crate::analyses::call_path::CallPath;
use crate::analyses::text::{count, table};
use crate::simulator::{Cause, Event, Incident, Site, Stack};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MOST_UNCERTAIN_LISTED: usize = 3;

fn place(stack: &Stack) -> String {
    stack.last().map(Site::to_string).unwrap_or_default()
}

fn describe(event: &Event) -> String {
    let class = event.class;
    match event.incident {
        Incident::Failure(Some(thrown)) if thrown.is_error() => {
            format!("the initializer of {class} throws {thrown}")
        }
        Incident::Failure(Some(thrown)) => {
            format!("the initializer of {class} throws {thrown}: ExceptionInInitializerError")
        }
        Incident::Failure(None) => format!("the initializer of {class} may throw"),
        Incident::UseAfterFailure => format!("{class} failed before: NoClassDefFoundError"),
        Incident::BlocksAwaitedThread => {
            format!("a thread needs {class}, whose initializer waits for it")
        }
        _ => format!("{class} is used while it is being initialized, and is seen half built"),
    }
}

impl Trace {
    /// The causes whose uncertain classes the text only counts. A few are sooner read than asked for.
    fn folded_doubts(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for doubt in self.initializations.iter().filter_map(|each| each.doubt.as_deref()) {
            *counts.entry(doubt).or_default() += 1;
        }
        if self.lists_all || counts.values().sum::<usize>() <= MOST_UNCERTAIN_LISTED {
            counts.clear();
        }
        counts
    }

    /// JVMS 5.5, for one class.
    fn steps(&self, initialization: &Initialization) -> Vec<[String; 2]> {
        let class = initialization.request.class;
        let listed = |names: Vec<String>| {
            if names.is_empty() { "none".to_owned() } else { names.join(", ") }
        };
        let constants = class.members().statics.iter().filter(|field| field.constant.is_some());
        let constants = listed(constants.map(|field| field.name.to_owned()).collect());
        let supertypes =
            listed(class.initialized_supertypes().iter().map(ToString::to_string).collect());
        let fails = self
            .events
            .iter()
            .any(|e| e.class == class && matches!(e.incident, Incident::Failure(_)));
        let pick = |holds: bool, yes: &str, no: &str| if holds { yes } else { no }.to_owned();
        let steps = [
            "take its initialization lock".to_owned(),
            "wait if another thread is initializing it".to_owned(),
            "go on at once if this thread is initializing it".to_owned(),
            "go on at once if it is initialized".to_owned(),
            "throw NoClassDefFoundError if it failed before".to_owned(),
            format!("mark it as in progress, and set its constants: {constants}"),
            format!("initialize its supertypes: {supertypes}"),
            "fix its assertion status".to_owned(),
            pick(class.initializer().is_some(), "run <clinit>", "it has no <clinit> to run"),
            pick(fails, "skipped where <clinit> throws", "mark it as initialized"),
            pick(fails, "wrap anything but an Error in ExceptionInInitializerError", "not reached"),
            pick(fails, "mark it as failed, and throw", "not reached"),
        ];
        (1..).zip(steps).map(|(number, step)| [format!("{number:>2}"), step]).collect()
    }
}

impl Report for Trace {
    fn to_json(&self) -> Value {
        let initializations = self.initializations.iter().map(|each| {
            let mut entry = json!({
                "class": each.request.class.to_string(),
                "certain": each.is_certain,
                "reason": each.reason,
                "depends_on": each.doubt,
                "path": CallPath::of(&each.request.stack).to_json(),
            });
            if self.shows_steps {
                entry["steps"] = self.steps(each).into_iter().map(|[_, step]| step).collect();
            }
            entry
        });
        let passive = self.passive_uses.iter().map(|each| {
            json!({"class": each.class, "file": each.file, "line": each.line, "reason": each.reason})
        });
        let events = self.events.iter().map(|event| {
            json!({
                "class": event.class.to_string(),
                "message": describe(event),
                "path": CallPath::of(&event.stack).to_json(),
            })
        });
        json!({
            "initializations": initializations.collect::<Value>(),
            "passive_uses": passive.collect::<Value>(),
            "events": events.collect::<Value>(),
            "uncaught": self.uncaught.iter().map(ToString::to_string).collect::<Value>(),
            "reached_limit": self.reached_limit,
        })
    }

    fn to_text(&self) -> String {
        let folded = self.folded_doubts();
        let is_listed = |each: &&Initialization| {
            !each.doubt.as_deref().is_some_and(|doubt| folded.contains_key(doubt))
        };
        let listed = Vec::from_iter(self.initializations.iter().filter(is_listed));
        let rows = (1..).zip(&listed).map(|(number, each): (u32, _)| {
            let (mark, perhaps) = if each.is_certain { ("", "") } else { ("?", "perhaps: ") };
            let is_placed = each.request.cause != Cause::First;
            let place = if is_placed { place(&each.request.stack) } else { String::new() };
            [
                format!("{number}{mark}"),
                each.request.class.to_string(),
                place,
                format!("{perhaps}{}", each.reason),
            ]
        });
        let mut text = String::new();
        for (line, each) in table("", rows).lines().zip(listed) {
            text += &format!("{line}\n");
            if self.shows_steps {
                text += &table("     ", self.steps(each));
            }
        }
        if !folded.is_empty() {
            text += "\nPerhaps also, depending on (--all lists them):\n";
            let mut counts = Vec::from_iter(folded);
            counts.sort_by_key(|&(_, classes)| std::cmp::Reverse(classes));
            let rows = counts
                .into_iter()
                .map(|(doubt, classes)| [count(classes, "class", "classes"), doubt.to_owned()]);
            text += &table("  ", rows);
        }
        if !self.passive_uses.is_empty() {
            text += "\nUses that do not initialize the class:\n";
            let rows = self.passive_uses.iter();
            text += &table(
                "  ",
                rows.map(|each| {
                    [
                        if each.line == 0 {
                            each.file.clone()
                        } else {
                            format!("{}:{}", each.file, each.line)
                        },
                        each.class.clone(),
                        each.reason.clone(),
                    ]
                }),
            );
        }
        if !self.events.is_empty() {
            text += "\nOn the way:\n";
            let rows = self.events.iter().map(|event| [place(&event.stack), describe(event)]);
            text += &table("  ", rows);
        }
        if let Some(thrown) = self.uncaught.first() {
            text += &format!("\nThe program ends with {thrown}.\n");
        }
        if self.reached_limit {
            text +=
                "\nThe simulation reached its limit; what lies past it is marked as uncertain.\n";
        }
        text
    }
}
