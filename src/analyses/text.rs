//! Pieces that the reports share.

use crate::base::constant::Constant;
use crate::simulator::program::type_name;
use crate::simulator::{Simulator, Site, Value};
use serde_json::json;

/// Longer cells are cut short.
const WIDEST_CELL: usize = 60;
/// A sentence names only so many things.
const MOST_NAMED: usize = 8;

/// Rows with their columns aligned, each line after `indent`.
pub fn table<const N: usize>(indent: &str, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.chars().count() + 2)));
        format!("{indent}{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

/// On one line, and not too long.
pub fn brief(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    cut_short(text, WIDEST_CELL, "...")
}

/// At most so many characters; `mark` follows if there were more.
pub fn cut_short(text: String, longest: usize, mark: &str) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}{mark}", &text[..end]),
        None => text,
    }
}

/// The first few, and how many more there are.
pub fn listed(items: &[impl ToString]) -> String {
    let shown =
        items.iter().take(MOST_NAMED).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(MOST_NAMED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// As source code would spell it.
pub fn literal(constant: Constant) -> String {
    match constant {
        Constant::String(_) => format!("{:?}", constant.to_string()),
        Constant::Char(_) => format!("'{}'", constant.to_string().escape_debug()),
        _ => constant.to_string(),
    }
}

/// A value for a reader: a literal, or what kind of object it is.
pub fn describe(simulator: &Simulator, value: Value, descriptor: &str) -> String {
    if let Some(text) = simulator.heap.string(value) {
        return brief(&format!("{text:?}"));
    }
    match (value, simulator.heap.class_of(value)) {
        (Value::Unknown(reason, _), _) => format!("unknown: {reason}"),
        (Value::Unset, _) => describe(simulator, Value::default_of(descriptor), descriptor),
        (_, Some(_)) if simulator.heap.is_lambda(value) => "a lambda".to_owned(),
        (_, Some(class)) => match simulator.heap.elements(value) {
            Some(elements) => format!(
                "new {}",
                type_name(class.name).replacen("[]", &format!("[{}]", elements.len()), 1)
            ),
            None => format!("new {}", class.simple_name()),
        },
        _ => value.typed(descriptor).map_or("null".to_owned(), literal),
    }
}

fn site_json(site: &Site) -> serde_json::Value {
    let class = site.method.owner;
    json!({
        "class": class.to_string(),
        "method": site.method.name,
        "file": class.source_file(),
        "line": site.line(),
    })
}

pub fn stack_json(stack: &[Site]) -> serde_json::Value {
    stack.iter().map(site_json).collect()
}

pub fn count(number: usize, singular: &str, plural: &str) -> String {
    format!("{number} {}", if number == 1 { singular } else { plural })
}

/// What a static of this type holds once its class is prepared.
pub fn default_literal(descriptor: &str) -> String {
    Value::default_of(descriptor).typed(descriptor).map_or("null".to_owned(), literal)
}
