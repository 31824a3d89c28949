//! A real run as text and as JSON.

use super::events::Ending;
use super::{Initialization, RealRun};
use crate::analyses::Report;
use crate::analyses::text::{count, table};
use serde_json::{Value, json};

/// The text ranks only so many classes.
const MOST_RANKED: usize = 10;

fn milliseconds(nanoseconds: u64) -> String {
    format!("{:>8.2}", nanoseconds as f64 / 1e6)
}

fn words(remedy: &Result<(), String>) -> String {
    remedy.as_ref().map_or_else(|obstacle| format!("no: {obstacle}"), |()| "yes".to_owned())
}

fn remark(ending: Ending) -> &'static str {
    match ending {
        Ending::Completed => "",
        Ending::Failed => "; it failed",
        Ending::Unfinished => "; still in progress when the program ended",
    }
}

impl Initialization {
    fn place(&self) -> Option<String> {
        self.record.user.as_ref().map(|frame| match frame.line {
            Some(line) if !frame.file.is_empty() => format!("{}:{line}", frame.file),
            _ => format!("{}.{}", frame.class, frame.method),
        })
    }
}

impl RealRun {
    /// The indices of those that have a `<clinit>`, by their own time.
    fn ranking(&self) -> Vec<usize> {
        let all = self.initializations.iter().enumerate();
        let mut ranking = Vec::from_iter(all.filter(|(_, each)| each.remedies.is_some()));
        ranking.sort_by_key(|(_, each)| std::cmp::Reverse(each.record.own));
        ranking.into_iter().map(|(index, _)| index).collect()
    }
}

impl Report for RealRun {
    fn to_json(&self) -> Value {
        let initializations = self.initializations.iter().map(|each| {
            let record = &each.record;
            json!({
                "class": record.class,
                "trigger": each.trigger,
                "at": each.place(),
                "thread": record.thread,
                "parent": record.parent,
                "start_ns": record.start,
                "total_ns": record.total,
                "own_ns": record.own,
                "failed": record.ending == Ending::Failed,
                "unfinished": record.ending == Ending::Unfinished,
                "is_input": each.is_input,
                "build_time": each.remedies.as_ref().map(|remedies| words(&remedies.build_time)),
                "optimize_init": each.remedies.as_ref().map(|remedies| words(&remedies.optimize_init)),
            })
        });
        json!({
            "initializations": initializations.collect::<Value>(),
            "costliest": self.ranking(),
            "exit_code": self.exit_code,
        })
    }

    fn to_text(&self) -> String {
        let heading = ["", "  own ms", "total ms", "thread", "class", "at", "trigger"];
        let rows = (1..).zip(&self.initializations).map(|(number, each): (u32, _)| {
            let record = &each.record;
            [
                number.to_string(),
                milliseconds(record.own),
                milliseconds(record.total),
                record.thread.clone(),
                record.class.clone(),
                each.place().unwrap_or_default(),
                format!("{}{}", each.trigger, remark(record.ending)),
            ]
        });
        let mut text = table("", [heading.map(str::to_owned)].into_iter().chain(rows));
        let ranking = self.ranking();
        if !ranking.is_empty() {
            text += "\nThe costliest by their own time, and what could take their work:\n";
        }
        for each in ranking.into_iter().take(MOST_RANKED).map(|index| &self.initializations[index])
        {
            text += &format!("{} ms  {}\n", milliseconds(each.record.own), each.record.class);
            for remedies in each.remedies.iter() {
                let build_time = ["build-time".to_owned(), words(&remedies.build_time)];
                let optimize = ["--optimize-init".to_owned(), words(&remedies.optimize_init)];
                text += &table(&" ".repeat(15), [build_time, optimize]);
            }
        }
        let total = self.initializations.iter().map(|each| each.record.own).sum();
        let classes = count(self.initializations.len(), "class", "classes");
        text + &format!("\n{classes} initialized, in {} ms\n", milliseconds(total).trim())
    }
}
