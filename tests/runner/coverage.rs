//! Every row of every `problems!` table under `src` must be reported for some case.

use crate::errors::{self, Program, Side};
use crate::support::*;
use crate::{Tests, Verdict, faults, warnings};

/// Only a bug in the compiler leads to it.
const WITHOUT_CASE: [&str; 1] = ["Internal"];

/// A row of a table.
pub struct Problem {
    pub name: String,
    /// The text of its headline, without what the variant's fields fill in.
    pieces: Vec<String>,
}

struct Message {
    /// The variant's name in lower case, if the format of the message tells it.
    code: Option<String>,
    text: String,
}

impl Problem {
    /// `row` is `Name(fields) => "headline"`, and what else the problem says.
    fn parse(row: &str) -> Problem {
        let (variant, headline) = row.split_once("=>").unwrap();
        let lines = headline.split("\\\n").map(str::trim_start);
        // An escaped quote is left open, like a field.
        let literals = String::from_iter(lines).replace("\\\"", "{}");
        let headline = literals.split('"').nth(1).unwrap();
        let pieces = headline.split(['{', '}']).step_by(2).map(str::to_owned).collect();
        Problem { name: variant.split('(').next().unwrap().trim().to_owned(), pieces }
    }

    pub fn is_in(&self, text: &str) -> bool {
        let mut pieces = self.pieces.iter();
        pieces.try_fold(text, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    }

    fn is_reported_by(&self, message: &Message) -> bool {
        let has_own_words = self.pieces.iter().any(|piece| piece.len() > 1);
        let is_named = match &message.code {
            Some(code) => *code == self.name.to_lowercase(),
            None => has_own_words,
        };
        is_named && self.is_in(&message.text)
    }
}

fn problems_in(table: &str) -> Vec<Problem> {
    let lines = table.lines().take_while(|line| *line != "}");
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    let table = String::from_iter(lines.map(|line| format!("{line}\n")));
    let (header, rows) = table.split_once("{\n").unwrap();
    let count = rows.matches("=>").count();
    let rows = rows.split("\",\n").filter(|row| row.contains("=>"));
    let problems = Vec::from_iter(rows.map(Problem::parse));
    assert!(count > 0 && problems.len() == count, "cannot read the rows of {header}");
    problems
}

pub fn problems() -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in files_in(&project("src"), "rs") {
        let source = std::fs::read_to_string(file).unwrap();
        problems.extend(source.split("problems! {\n").skip(1).flat_map(problems_in));
    }
    assert!(!problems.is_empty(), "no table of problems was found");
    problems
}

/// As JSON, unless the program needs flags that only `clinit-javac` takes.
fn messages(sandbox: &Sandbox, output: &str, Program { flags, files }: Program) -> Vec<Message> {
    let has_javacs_flags = flags.iter().any(|flag| flag.starts_with('-') && flag != "--release");
    let job = [vec!["-d".into(), output.into()], flags, files].concat();
    if has_javacs_flags {
        let stderr = sandbox.clinit_javac(&job).stderr;
        return stderr.lines().map(|line| Message { code: None, text: line.into() }).collect();
    }
    let report = sandbox.clinit(&[words("compile --format json"), job].concat()).json();
    let messages = items(&report["diagnostics"]).map(|diagnostic| {
        let text = diagnostic["message"].as_str().unwrap().to_owned();
        Message { code: diagnostic["code"].as_str().map(|code| code.replace('-', "")), text }
    });
    messages.collect()
}

fn every_error_has_a_case(sandbox: &Sandbox, own: &str) -> Verdict {
    let mut missing = problems();
    missing.retain(|problem| {
        !WITHOUT_CASE.contains(&&*problem.name) && !faults::has_case(&problem.name)
    });
    for (index, case) in errors::cases().iter().enumerate() {
        let folder = format!("{own}-{index}");
        let program = case.write(Side::Wrong, sandbox, &folder);
        let messages = messages(sandbox, &format!("ours/{folder}"), program);
        missing.retain(|problem| !messages.iter().any(|message| problem.is_reported_by(message)));
    }
    for text in warnings::all_messages(sandbox, own) {
        let message = Message { code: None, text };
        missing.retain(|problem| !problem.is_reported_by(&message));
    }
    let names = Vec::from_iter(missing.into_iter().map(|problem| problem.name));
    if names.is_empty() { Ok(()) } else { Err(format!("no case reports {}", names.join(", "))) }
}

pub fn add_to(tests: &mut Tests) {
    tests.add("every_error_has_a_case".into(), every_error_has_a_case);
}
