//! Constants and their copies as text and as JSON.

use super::{Constants, Copy, Stale};
use crate::initialization::Report;
use crate::initialization::program::{Field, type_name};
use crate::initialization::text::{brief, literal, stack_json};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The classes other than the field's own, each once.
fn classes<'a>(field: &Field, copies: impl IntoIterator<Item = &'a Copy>) -> BTreeSet<&'a str> {
    let owner = field.owner.to_string();
    copies.into_iter().map(|copy| copy.class.as_str()).filter(|class| *class != owner).collect()
}

impl Copy {
    fn to_json(&self) -> Value {
        json!({"class": self.class, "at": self.place, "through": self.through, "doubtful": self.is_doubtful})
    }

    fn describe(&self) -> String {
        let through =
            self.through.as_ref().map(|name| format!(" by way of {name}")).unwrap_or_default();
        let doubt = if self.is_doubtful { " (doubtful)" } else { "" };
        format!("{}{through}{doubt}", self.place.as_ref().unwrap_or(&self.class))
    }
}

impl Stale {
    fn to_json(&self) -> Value {
        json!({
            "field": self.field.to_string(),
            "old": self.old.to_string(),
            "new": self.new.map(|new| new.to_string()),
            "classes": classes(self.field, &self.holders),
            "doubtful": classes(self.field, self.holders.iter().filter(|copy| copy.is_doubtful)),
        })
    }

    fn to_text(&self) -> String {
        let new = self.new.map_or("no constant".to_owned(), |new| brief(&literal(new)));
        let mut text =
            format!("{} changed from {} to {new}\n", self.field, brief(&literal(self.old)));
        for class in classes(self.field, &self.holders) {
            let is_doubtful =
                self.holders.iter().all(|copy| copy.class != class || copy.is_doubtful);
            let holds = if is_doubtful { "may hold" } else { "holds" };
            text += &format!("    {class} {holds} the old value; recompile it\n");
        }
        text
    }
}

impl Report for Constants {
    fn to_json(&self) -> Value {
        let constants = self.constants.iter().map(|each| {
            json!({
                "field": each.field.to_string(),
                "type": type_name(each.field.descriptor),
                "value": each.value.to_string(),
                "folding": each.folding,
                "copied_into": classes(each.field, &each.copies),
                "copies": each.copies.iter().map(Copy::to_json).collect::<Value>(),
            })
        });
        let others = self.others.iter().map(|each| {
            json!({"field": each.field.to_string(), "reason": each.reason, "reads": stack_json(&each.reads)})
        });
        let mut report = json!({"constants": constants.collect::<Value>(), "not_constant": others.collect::<Value>()});
        if let Some(stale) = &self.stale {
            report["stale"] = stale.iter().map(Stale::to_json).collect();
        }
        report
    }

    fn to_text(&self) -> String {
        match self.stale.as_deref() {
            Some([]) => return "No constant has changed.\n".to_owned(),
            Some(stale) => return stale.iter().map(Stale::to_text).collect(),
            None if self.constants.is_empty() && self.others.is_empty() => {
                return "No constants.\n".to_owned();
            }
            None => {}
        }
        let heading = |field: &Field| format!("{} {field}", type_name(field.descriptor));
        let mut text = String::new();
        for each in &self.constants {
            let value = if each.folding.is_empty() {
                brief(&literal(each.value))
            } else {
                each.folding.join(" → ")
            };
            text += &format!("{} = {value}\n", heading(each.field));
            let owner = each.field.owner.to_string();
            for copy in &each.copies {
                let is_passive = copy.class != owner
                    && copy.through.is_none()
                    && copy.place.is_some()
                    && each.field.flags.is_static();
                let effect = if is_passive {
                    format!(", which therefore does not initialize {owner}")
                } else {
                    String::new()
                };
                text += &format!("    copied into {}{effect}\n", copy.describe());
            }
        }
        for each in &self.others {
            text += &format!("{} is not a constant: {}\n", heading(each.field), each.reason);
            text.extend(each.reads.iter().map(|site| {
                format!("    reading it at {site} initializes {}\n", each.field.owner)
            }));
        }
        text
    }
}
