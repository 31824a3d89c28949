//! Verdicts as text, as JSON and as a properties file.

use super::configuration::{When, escape, is_listable};
use super::heap::Held;
use super::{Obstacle, Verdict, Verdicts};
use crate::analyses::Report;
use crate::analyses::text::{brief, count, table};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The text ranks only so many causes; the JSON, all.
const MOST_RANKED: usize = 10;

impl Obstacle {
    pub(super) fn placed(&self) -> String {
        let place = self.path.sites.last().map(|site| format!("{site} ")).unwrap_or_default();
        format!("{place}{}", self.text)
    }
}

impl Verdict {
    fn when(&self) -> When {
        if self.obstacles.is_empty() { When::BuildTime } else { When::RunTime }
    }

    fn violations(&self) -> Vec<String> {
        let Some(option) = &self.forced_by else { return Vec::new() };
        let unmarked = self.unmarked.iter().map(|Held { class, field }| {
            format!("{field} holds a {class}, which no option marks for build time")
        });
        let reasons = self.obstacles.first().map(Obstacle::placed).into_iter().chain(unmarked);
        let forced = format!("{} is forced to build time by {option}", self.class);
        reasons.map(|reason| format!("{forced}, but: {reason}")).collect()
    }

    fn to_json(&self) -> Value {
        let values: BTreeMap<&str, &String> =
            self.values.iter().map(|(field, text)| (field.name, text)).collect();
        let causes = self.obstacles.iter();
        let causes = causes.map(|each| json!({"cause": each.text, "path": each.path.to_json()}));
        json!({
            "class": self.class.to_string(),
            "when": self.when().word(),
            "values": values,
            "causes": causes.collect::<Value>(),
            "forced_by": self.forced_by,
        })
    }

    fn to_text(&self) -> String {
        let mut text = format!("{:10}  {}\n", self.when().word(), self.class);
        for (field, value) in &self.values {
            text += &format!("    {} = {}\n", field.name, brief(value));
        }
        for obstacle in &self.obstacles {
            text += &format!("    {}\n{}", obstacle.text, obstacle.path.to_text("        "));
        }
        text
    }
}

impl Verdicts {
    /// Each way in which the options ask for what cannot be.
    pub fn violations(&self) -> impl Iterator<Item = String> {
        let forced = self.verdicts.iter().chain(&self.libraries).flat_map(Verdict::violations);
        self.contradictions.iter().cloned().chain(forced)
    }

    /// A `native-image.properties` file for the safe classes, and those that they need.
    pub fn to_native_image(&self) -> String {
        let classes = self.safe().chain(&self.libraries).map(|verdict| verdict.class);
        let classes = classes.filter(|class| is_listable(class));
        let names: Vec<String> = classes.map(|class| escape(&class.to_string())).collect();
        // Without a name, the option would mean every class.
        if names.is_empty() {
            return "# No class is safe to initialize at build time.\n".to_owned();
        }
        format!("Args = --initialize-at-build-time=\\\n    {}\n", names.join(",\\\n    "))
    }

    fn safe(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(|verdict| verdict.when() == When::BuildTime)
    }

    /// Each cause with the number of classes that it holds back, the worst first.
    fn ranking(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<String, usize>::new();
        for obstacle in self.verdicts.iter().flat_map(|verdict| &verdict.obstacles) {
            *counts.entry(obstacle.placed()).or_default() += 1;
        }
        let mut ranking: Vec<_> = counts.into_iter().collect();
        ranking.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        ranking
    }
}

impl Report for Verdicts {
    fn to_json(&self) -> Value {
        let ranking = self.ranking().into_iter();
        let ranking = ranking.map(|(cause, classes)| json!({"cause": cause, "classes": classes}));
        json!({
            "classes": self.verdicts.iter().map(Verdict::to_json).collect::<Value>(),
            "ranking": ranking.collect::<Value>(),
            "violations": self.violations().collect::<Value>(),
        })
    }

    fn to_text(&self) -> String {
        let mut text: String = self.verdicts.iter().map(Verdict::to_text).collect();
        let ranking = self.ranking();
        if !ranking.is_empty() {
            let worst = ranking.into_iter().take(MOST_RANKED);
            text += "\nWhat holds back the most classes:\n";
            text += &table("  ", worst.map(|(cause, classes)| [classes.to_string(), cause]));
        }
        let total = count(self.verdicts.len(), "class", "classes");
        text += &format!("\n{} of {total} can be initialized at build time\n", self.safe().count());
        text.extend(self.violations().map(|violation| format!("error: {violation}\n")));
        text
    }
}
