//! Each case in `tests/errors` is a program with one mistake, written `«wrong¦right»`. The wrong
//! program must get javac's first error, and the right one javac's class files.
//!
//! | A line | Starts |
//! | --- | --- |
//! | `## title` | a case, which runs as `errors::FILE::title` with `_` between the words |
//! | `$ flags` | the flags of both compilers, directly below the title |
//! | `--- path` | a source file; the text before the first is `T.java` |

use crate::support::*;
use crate::{Tests, Verdict};

pub struct Case {
    name: String,
    text: String,
}

#[derive(Clone, Copy)]
pub enum Side {
    Wrong,
    Right,
}

pub struct Program {
    pub flags: Vec<String>,
    pub files: Vec<String>,
}

impl Case {
    fn text_of(&self, side: Side) -> String {
        assert!(self.text.contains('«'), "{} marks no mistake", self.name);
        let choose = |marked: &str| marked.split('¦').nth(side as usize).unwrap().to_owned();
        let pieces = self.text.split(['«', '»']).enumerate();
        pieces
            .map(|(index, piece)| if index % 2 == 0 { piece.into() } else { choose(piece) })
            .collect()
    }

    pub fn write(&self, side: Side, sandbox: &Sandbox, folder: &str) -> Program {
        let text = self.text_of(side);
        let with_flags = text.strip_prefix("$ ").and_then(|rest| rest.split_once('\n'));
        let (flags, sources) = with_flags.unwrap_or(("", &text));
        Program { flags: words(flags), files: write_files(sources, sandbox, folder) }
    }

    fn check(&self, sandbox: &Sandbox, own: &str) -> Verdict {
        for (side, code) in [(Side::Wrong, 1), (Side::Right, 0)] {
            let folder = format!("{own}-{code}");
            let Program { flags, files } = self.write(side, sandbox, &folder);
            let is_one_file = files.len() == 1;
            let job = [words("-d OUT -nowarn"), flags, files].concat();
            let both = sandbox.compare(&folder, &job, code)?;
            if job.iter().any(|word| word == "-Werror") {
                assert_eq!(first_warning(&both.ours), first_warning(&both.javac));
            }
            if code != 0 && is_one_file && !sandbox.classes(&format!("ours/{folder}")).is_empty() {
                return Err("the wrong program left a class file".into());
            }
        }
        Ok(())
    }
}

/// Returns their paths.
pub fn write_files(sources: &str, sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let start = if sources.starts_with("--- ") { "\n" } else { "\n--- T.java\n" };
    let write = |file: &str| {
        let (name, source) = file.split_once('\n').unwrap_or((file, ""));
        let path = format!("{folder}/{name}");
        sandbox.write(&path, source);
        path
    };
    format!("{start}{sources}").split("\n--- ").skip(1).map(write).collect()
}

fn first_warning(finished: &Finished) -> Option<&str> {
    finished.stderr.lines().find(|line| line.contains(": warning: "))
}

pub fn cases() -> Vec<Case> {
    cases_in("errors").into_iter().map(|(name, text)| Case { name, text }).collect()
}

/// The name and the text of each case in a folder of `tests`.
pub fn cases_in(folder: &str) -> Vec<(String, String)> {
    let mut cases = Vec::new();
    for file in files_in(&project("tests").join(folder), "txt") {
        let all = format!("\n{}", std::fs::read_to_string(&file).unwrap().trim_end());
        assert!(all.starts_with("\n## "), "{} must start with a title", file.display());
        for case in all.split("\n## ").skip(1) {
            let (title, text) = case.split_once('\n').unwrap();
            let title =
                title.replace('\'', "").replace(|letter: char| !letter.is_alphanumeric(), " ");
            let name = format!("{folder}::{}::{}", stem(&file), words(&title).join("_"));
            cases.push((name, format!("{text}\n")));
        }
    }
    cases
}

pub fn add_to(tests: &mut Tests) {
    for case in cases() {
        tests.add(case.name.clone(), move |sandbox, own| case.check(sandbox, own));
    }
}
