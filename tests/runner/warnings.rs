//! Each case in `tests/warnings` must get javac's warnings, notes, counts and exit code, with its
//! carets and in its order. The files are written as in `errors`, and these lines may come first:
//!
//! | A line | Is |
//! | --- | --- |
//! | `$ flags` | one run of both compilers. Without any, there is one with `-Xlint:all` |
//! | `! javac …`, `! jar …`, `! rm …` | a step before the runs. Only these see the files under `lib` |
//!
//! In those lines `./` is the folder of the case. In the files, `␠` is a space and `␉` a tab.
//! A title that ends in "in any order" leaves the order open.

use crate::errors::{cases_in, write_files};
use crate::support::*;
use crate::{Tests, Verdict};

fn prepare(sandbox: &Sandbox, step: &[String]) {
    match step[0].as_str() {
        "javac" => drop(sandbox.javac(&step[1..]).succeeded()),
        "rm" => std::fs::remove_file(sandbox.path(&step[1])).unwrap(),
        tool => drop(sandbox.tool(tool, &step[1..]).succeeded()),
    }
}

/// Writes the files of a case, and returns the arguments of its runs.
fn jobs(mut text: &str, sandbox: &Sandbox, folder: &str) -> Vec<Vec<String>> {
    let (mut runs, mut steps) = (Vec::new(), Vec::new());
    while let Some((line, rest)) = text.split_once('\n').filter(|_| text.starts_with(['$', '!'])) {
        let list = if line.starts_with('$') { &mut runs } else { &mut steps };
        list.push(words(&line[1..].replace("./", &format!("{folder}/"))));
        text = rest;
    }
    let mut files = write_files(&text.replace('␠', " ").replace('␉', "\t"), sandbox, folder);
    files.retain(|file| file.ends_with(".java") && !file.contains("/lib/"));
    steps.iter().for_each(|step| prepare(sandbox, step));
    runs.resize(runs.len().max(1), words("-Xlint:all"));

    runs.into_iter()
        .map(|flags| [words("-Xmaxwarns 1000"), flags, files.clone()].concat())
        .collect()
}

/// Each headline with its caret. The lines that explain it are ours.
fn messages(run: &Finished) -> Vec<String> {
    let (mut lines, mut found) = (run.stderr.lines(), vec![format!("exit {}", run.code)]);
    while let Some(line) = lines.next() {
        if line.contains(".java:") && (line.contains(": warning: ") || line.contains(": error: ")) {
            found.push(format!("{line} (column {})", lines.nth(1).unwrap().len()));
        } else if !line.starts_with(' ') {
            found.push(line.to_owned());
        }
    }
    found
}

fn check(text: &str, is_ordered: bool, sandbox: &Sandbox, own: &str) -> Verdict {
    let mut has_messages = false;
    for job in jobs(text, sandbox, own) {
        let mut found = messages(&sandbox.clinit_javac(&job));
        let mut expected = messages(&sandbox.javac(&job));

        if !is_ordered {
            expected.sort();
            found.sort();
        }
        if expected != found {
            let (expected, found) = (expected.join("\n"), found.join("\n"));
            return Err(format!("for {job:?} javac says\n{expected}\nbut we say\n{found}"));
        }
        has_messages |= expected.len() > 1;
    }
    if has_messages { Ok(()) } else { Err("no run gives a warning".into()) }
}

/// The lines that clinit prints for all cases.
pub fn all_messages(sandbox: &Sandbox, own: &str) -> Vec<String> {
    let cases = cases_in("warnings").into_iter().enumerate();
    let all = cases.flat_map(|(index, case)| jobs(&case.1, sandbox, &format!("{own}-w{index}")));
    all.flat_map(|job| messages(&sandbox.clinit_javac(&job))).collect()
}

pub fn add_to(tests: &mut Tests) {
    for (name, text) in cases_in("warnings") {
        let is_ordered = !name.ends_with("in_any_order");
        tests.add(name, move |sandbox, own| check(&text, is_ordered, sandbox, own));
    }
}
