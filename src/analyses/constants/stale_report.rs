//! What `--since` found, as text and as JSON.

use super::report::classes;
use super::stale::{Comparison, Doubt, Stale};
use crate::analyses::text::{brief, count, literal};
use crate::simulator::program::type_name;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The text names only so many classes for one doubt or one constant; the JSON, all.
const MOST_NAMED: usize = 50;

impl Doubt {
    fn reason(self) -> &'static str {
        match self {
            Doubt::NamesClass => "names the class of a changed constant, and may have folded it",
            Doubt::Indirect => "names a class whose constants may come from a changed one",
            Doubt::HasValue => "has an old value, but does not name the constant's class",
            Doubt::OtherCompiler => "is from a compiler that does not name a constant's class",
            Doubt::NamelessUse => {
                "has a switch, annotation, concatenation or +=, where a constant names no class"
            }
            Doubt::NoTrace => "shows no trace, but folding into a local or a test leaves none",
        }
    }
}

fn lines<'a>(names: impl ExactSizeIterator<Item = &'a str>, line: fn(&str) -> String) -> String {
    let rest = names.len().saturating_sub(MOST_NAMED);
    let more = (rest > 0).then(|| format!("and {rest} more, which --format json lists"));
    names.take(MOST_NAMED).map(line).chain(more).map(|line| format!("    {line}\n")).collect()
}

impl Stale {
    /// The classes that hold the old value, and those that only may.
    fn certain_and_doubtful(&self) -> [BTreeSet<&str>; 2] {
        let certain = classes(self.field, self.holders.iter().filter(|copy| !copy.is_doubtful));
        let doubtful = &classes(self.field, &self.holders) - &certain;
        [certain, doubtful]
    }

    fn to_json(&self) -> Value {
        let [_, doubtful] = self.certain_and_doubtful();
        json!({
            "field": self.field.to_string(),
            "old": self.old.to_string(),
            "new": self.new_value().map(|new| new.to_string()),
            "removed": self.now.is_none(),
            "classes": classes(self.field, &self.holders),
            "doubtful": doubtful,
        })
    }

    fn change(&self) -> String {
        let old = brief(&literal(self.old));
        let Some(now) = self.now else { return format!("was {old}, and is gone") };
        if self.is_hidden {
            return format!("is {old}, and is now hidden by {now}");
        }
        let Some(new) = now.constant else { return format!("changed from {old} to no constant") };
        let new = brief(&literal(new));
        if now.descriptor == self.field.descriptor {
            return format!("changed from {old} to {new}");
        }
        let [old_type, new_type] = [self.field, now].map(|field| type_name(field.descriptor));
        format!("changed from {old_type} {old} to {new_type} {new}")
    }

    fn to_text(&self) -> String {
        let [certain, doubtful] = self.certain_and_doubtful();
        let mut text = format!("{} {}\n", self.field, self.change());
        for class in certain {
            text += &format!("    {class} holds the old value; recompile it\n");
        }
        let may_hold = |class: &str| format!("{class} may hold the old value; recompile it");
        text + &lines(doubtful.into_iter(), may_hold)
    }
}

impl Comparison {
    pub fn add_to_json(&self, report: &mut Value) {
        let undecided = self.undecided.iter();
        let undecided = undecided.map(|(class, it)| json!({"class": class, "reason": it.reason()}));
        report["stale"] = self.changes.iter().map(Stale::to_json).collect();
        report["undecided"] = undecided.collect();
    }

    pub fn to_text(&self) -> String {
        if self.changes.is_empty() {
            return "No constant has changed.\n".to_owned();
        }
        let mut text: String = self.changes.iter().map(Stale::to_text).collect();
        let mut groups = BTreeMap::<Doubt, Vec<&str>>::new();
        for (class, &doubt) in &self.undecided {
            groups.entry(doubt).or_default().push(class);
        }
        for (doubt, classes) in groups {
            let number = count(classes.len(), "class", "classes");
            text += &format!("\nCannot tell for {number}: each {}:\n", doubt.reason());
            text += &lines(classes.into_iter(), |class| format!("{class} cannot be cleared"));
        }
        text
    }
}
