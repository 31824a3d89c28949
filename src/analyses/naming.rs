//! Finds the class that a user names.

use crate::simulator::program::{JvmClass, Program};

/// How alike two names must be for one to be suggested, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.6;
const MOST_SUGGESTED: usize = 3;
const MOST_LISTED: usize = 10;

fn dotted(name: &str) -> String {
    name.replace(['/', '$'], ".")
}

fn last_part(dotted: &str) -> String {
    dotted.rsplit('.').next().unwrap_or_default().to_lowercase()
}

fn listed(classes: &[&'static JvmClass]) -> String {
    let names = classes.iter().take(MOST_LISTED).map(ToString::to_string);
    let rest = (classes.len() > MOST_LISTED).then(|| "...".to_owned());
    Vec::from_iter(names.chain(rest)).join(", ")
}

/// By its binary name, its qualified name, or any end of that which only one input has.
pub fn class_named(program: &Program, name: &str) -> Result<&'static JvmClass, String> {
    if let Some(class) = program.input(&name.replace('.', "/")) {
        return Ok(class);
    }
    let wanted = dotted(name);
    let ending = format!(".{wanted}");
    let mut found = Vec::from_iter(program.inputs().filter(|class| dotted(class.name) == wanted));
    if found.is_empty() {
        found.extend(program.inputs().filter(|class| dotted(class.name).ends_with(&ending)));
    }
    match found[..] {
        [class] => Ok(class),
        [] => Err(format!("class {name} is not in the input{}", suggestion(program, &wanted))),
        _ => Err(format!("several classes are named {name}: {}", listed(&found))),
    }
}

fn suggestion(program: &Program, wanted: &str) -> String {
    let wanted = last_part(wanted);
    let rated = program.inputs().map(|class| {
        (strsim::normalized_damerau_levenshtein(&wanted, &last_part(&dotted(class.name))), class)
    });
    let mut near = Vec::from_iter(rated.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS));
    near.sort_by(|left, right| right.0.total_cmp(&left.0));
    let near = Vec::from_iter(near.into_iter().take(MOST_SUGGESTED).map(|(_, class)| class));
    if near.is_empty() { String::new() } else { format!("; did you mean {}?", listed(&near)) }
}
