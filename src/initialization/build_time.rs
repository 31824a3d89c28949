//! `clinit build-time`: which classes can be initialized ahead of time, and what stops the others.
//!
//! A class is safe if its initialization ends normally, gives the same values on every run and in
//! every order, and changes nothing outside the class. When in doubt, it is not.

use super::program::{Class, Field, Program};
use super::simulator::{Effect, Incident, Outcome, Simulator, Stack, Value};
use super::text::{brief, call_path, count, stack_json, table};
use super::{Report, Settings};
use crate::symbols::Flags;
use serde_json::json;
use std::collections::BTreeMap;

pub struct Verdicts(Vec<Verdict>);

struct Verdict {
    class: &'static Class,
    /// None for a class that is safe.
    causes: Vec<Cause>,
    values: Vec<(&'static Field, String)>,
}

struct Cause {
    text: String,
    stack: Stack,
}

impl Verdicts {
    pub fn new(program: &Program) -> Verdicts {
        // Unknown reflection makes a class unsafe anyway, whatever it may reach.
        let mut simulator =
            Simulator::new(program, Settings { follows_reflection: false, ..Settings::default() });
        Verdicts(program.inputs().map(|class| verdict(&mut simulator, class)).collect())
    }

    /// A `native-image.properties` file for the safe classes.
    pub fn to_native_image(&self) -> String {
        let escape = |class: &Class| -> String {
            let is_plain = |unit: u16| {
                u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_graphic() && byte != b'\\')
            };
            let units = class.to_string().encode_utf16().collect::<Vec<_>>().into_iter();
            units
                .map(|unit| {
                    if is_plain(unit) {
                        char::from(unit as u8).into()
                    } else {
                        format!("\\u{unit:04x}")
                    }
                })
                .collect()
        };
        let safe: Vec<String> = self.safe().map(|verdict| escape(verdict.class)).collect();
        // Without a name, the option would mean every class.
        if safe.is_empty() {
            return "# No class is safe to initialize at build time.\n".to_owned();
        }
        format!("Args = --initialize-at-build-time=\\\n    {}\n", safe.join(",\\\n    "))
    }

    fn safe(&self) -> impl Iterator<Item = &Verdict> {
        self.0.iter().filter(|verdict| verdict.causes.is_empty())
    }

    /// Each cause with the number of classes that it holds back, the worst first.
    fn ranking(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<String, usize>::new();
        for cause in self.0.iter().flat_map(|verdict| &verdict.causes) {
            let place = cause.stack.last().map(|site| format!("{site} ")).unwrap_or_default();
            *counts.entry(format!("{place}{}", cause.text)).or_default() += 1;
        }
        let mut ranking: Vec<_> = counts.into_iter().collect();
        ranking.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        ranking
    }
}

/// A primitive, a `String`, or an array of those.
fn is_plain_data(field: &Field) -> bool {
    let element = field.descriptor.trim_start_matches('[');
    (element.len() == 1 || element == "Ljava/lang/String;")
        && !field.flags.contains(Flags::SYNTHETIC)
}

fn causes_in(outcome: Outcome) -> Vec<Cause> {
    let effects = outcome.log.effects.into_iter();
    let mut causes: Vec<Cause> =
        effects.map(|(effect, stack)| Cause { text: effect.to_string(), stack }).collect();
    for event in outcome.log.events {
        if let Incident::Failure(Some(thrown)) = event.incident {
            causes.push(Cause {
                text: format!("throws {thrown} in {}", event.class),
                stack: event.stack,
            });
        }
    }
    if causes.is_empty() && !outcome.can_complete {
        causes.push(Cause { text: "does not complete".to_owned(), stack: Vec::new() });
    }
    causes
}

fn verdict(simulator: &mut Simulator, class: &'static Class) -> Verdict {
    let statics = &class.members().statics;
    let mut causes = causes_in(simulator.initialize_first(&[class]));
    let mut unplaced = |text: String| causes.push(Cause { text, stack: Vec::new() });
    if let Some(missing) = class.ancestry().find(|ancestor| ancestor.is_missing()) {
        unplaced(format!("extends {missing}, which is missing"));
    }
    if let Some(parent) = simulator.unsimulated_supertype(class) {
        unplaced(format!("extends {parent}, whose initializer is not simulated"));
    }
    let held: Vec<Value> = statics.iter().map(|field| simulator.static_value(field)).collect();
    if let Some(reason) =
        simulator.unknown_within(held.iter().copied()).filter(|_| causes.is_empty())
    {
        causes.push(Cause { text: Effect::Unknown(reason).to_string(), stack: Vec::new() });
    }
    let mut values = Vec::new();
    for (field, value) in statics.iter().zip(held).filter(|each| is_plain_data(each.0)) {
        if causes.is_empty() {
            match simulator.printed(value, field.descriptor) {
                Some(text) => values.push((field, text)),
                None => causes
                    .push(Cause { text: format!("leaves {field} unknown"), stack: Vec::new() }),
            }
        }
    }
    values.retain(|_| causes.is_empty());
    Verdict { class, causes, values }
}

impl Report for Verdicts {
    fn to_json(&self) -> serde_json::Value {
        let classes = self.0.iter().map(|Verdict { class, causes, values }| {
            let values: BTreeMap<&str, &String> =
                values.iter().map(|(field, text)| (field.name, text)).collect();
            let reasons = causes
                .iter()
                .map(|each| json!({"cause": each.text, "path": stack_json(&each.stack)}));
            json!({
                "class": class.to_string(),
                "when": if causes.is_empty() { "build-time" } else { "run-time" },
                "values": values,
                "causes": reasons.collect::<serde_json::Value>(),
            })
        });
        let ranking = self
            .ranking()
            .into_iter()
            .map(|(cause, classes)| json!({"cause": cause, "classes": classes}));
        json!({"classes": classes.collect::<serde_json::Value>(), "ranking": ranking.collect::<serde_json::Value>()})
    }

    fn to_text(&self) -> String {
        let mut text = String::new();
        for Verdict { class, causes, values } in &self.0 {
            text += &format!(
                "{}  {class}\n",
                if causes.is_empty() { "build-time" } else { "run-time  " }
            );
            text.extend(
                values
                    .iter()
                    .map(|(field, value)| format!("    {} = {}\n", field.name, brief(value))),
            );
            for cause in causes {
                text += &format!("    {}\n{}", cause.text, call_path("        ", &cause.stack));
            }
        }
        let ranking = self.ranking();
        if !ranking.is_empty() {
            text += "\nWhat holds back the most classes:\n";
            text += &table(
                "  ",
                ranking.into_iter().take(10).map(|(cause, classes)| [classes.to_string(), cause]),
            );
        }
        let total = count(self.0.len(), "class", "classes");
        text + &format!("\n{} of {total} can be initialized at build time\n", self.safe().count())
    }
}
