//! Constants and their copies as text and as JSON.

use super::uses::Use;
use super::{Constants, Copy};
use crate::analyses::Report;
use crate::analyses::sources::Read;
use crate::analyses::text::{brief, literal, stack_json};
use crate::simulator::program::{Field, type_name};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The classes other than the field's own, each once.
pub(super) fn classes<'a>(
    field: &Field,
    copies: impl IntoIterator<Item = &'a Copy>,
) -> BTreeSet<&'a str> {
    let owner = field.owner.to_string();
    copies.into_iter().map(|copy| copy.class.as_str()).filter(|class| *class != owner).collect()
}

impl Copy {
    fn kind(&self) -> Option<&'static str> {
        Some(match self.read?.usage {
            Use::Expression | Use::Local | Use::Dropped => "expression",
            Use::OtherConstant(_) => "constant",
            Use::CaseLabel => "case label",
            Use::Annotation => "annotation",
            Use::Concatenation => "concatenation",
            Use::Condition(_) => "condition",
        })
    }

    /// The first and the last line of the code that a constant condition removed.
    fn removed_lines(&self) -> Option<[u32; 2]> {
        let Read { usage: Use::Condition(Some(span)), file, .. } = self.read? else { return None };
        Some([file.line(span.start), file.line(span.end)])
    }

    fn to_json(&self) -> Value {
        json!({
            "class": self.class,
            "at": self.read.map(|read| read.place()),
            "kind": self.kind(),
            "removed_lines": self.removed_lines(),
            "through": self.through,
            "doubtful": self.is_doubtful,
        })
    }

    fn describe(&self, field: &Field) -> String {
        let Some(read) = self.read else {
            return format!("{}{}", self.class, if self.is_doubtful { " (doubtful)" } else { "" });
        };
        let mut text = match (read.usage, self.kind().unwrap_or_default()) {
            (Use::OtherConstant(other), _) => format!("the constant {}", other.name),
            (_, kind @ ("expression" | "annotation")) => format!("an {kind}"),
            (_, kind) => format!("a {kind}"),
        };
        text += &format!(" at {}", read.place());
        text.extend(self.through.iter().map(|name| format!(" by way of {name}")));
        text.extend(self.removed_lines().map(|[first, last]| {
            if first == last {
                format!(", removing code on line {first}")
            } else {
                format!(", removing lines {first} to {last}")
            }
        }));
        let is_read = !matches!(read.usage, Use::Annotation | Use::CaseLabel | Use::Local);
        let is_foreign = self.class != field.owner.to_string() && field.flags.is_static();
        if is_read && is_foreign && self.through.is_none() {
            text += &format!(", which therefore does not initialize {}", field.owner);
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
            let reads = stack_json(&each.reads);
            json!({"field": each.field.to_string(), "reason": each.reason, "reads": reads})
        });
        let mut report = json!({
            "constants": constants.collect::<Value>(),
            "not_constant": others.collect::<Value>(),
        });
        if let Some(since) = &self.since {
            since.add_to_json(&mut report);
        }
        report
    }

    fn to_text(&self) -> String {
        if let Some(since) = &self.since {
            return since.to_text();
        } else if self.constants.is_empty() && self.others.is_empty() {
            return "No constants.\n".to_owned();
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
            for copy in &each.copies {
                text += &format!("    copied into {}\n", copy.describe(each.field));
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
