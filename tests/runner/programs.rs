//! The programs of `tests/cases/compile` and `tests/cases/bytes`.
//!
//! One whose name starts with `Bad` must get all of javac's errors. Any other must get javac's class
//! files, in every release and with every kind of table. A line `// since: N` names the first of
//! these releases that it compiles for, if that is not 8. Before it, both compilers must reject it.

use crate::support::*;
use crate::{Tests, Verdict};
use std::path::Path;

const OLDEST_RELEASE: u8 = 8;

/// Each with its name and its release.
const FLAGS: [(&str, u8, &[&str]); 6] = [
    ("default", 25, &[]),
    ("debug", 25, &["-g", "-parameters"]),
    ("release_8", 8, &["--release", "8", "-g"]),
    ("release_11", 11, &["--release", "11", "-g:none"]),
    ("release_17", 17, &["--release", "17", "-parameters"]),
    ("release_21", 21, &["--release", "21", "-XDstringConcat=inline"]),
];

fn first_release(program: &Path) -> u8 {
    let since = files_in(program, "java").into_iter().find_map(|file| {
        let source = std::fs::read_to_string(file).unwrap();
        source.lines().find_map(|line| line.strip_prefix("// since: ")?.parse().ok())
    });
    since.unwrap_or(OLDEST_RELEASE)
}

fn gets_javacs_errors(sandbox: &Sandbox, own: &str, program: &Path) -> Verdict {
    let both = sandbox.compare(own, &compilation(program, "OUT", &[]), 1)?;
    assert_eq!(both.ours.errors(), both.javac.errors());
    Ok(())
}

pub fn add_to(tests: &mut Tests) {
    let topics = children(&project("tests/cases/compile"));
    for topic in topics.into_iter().chain([project("tests/cases/bytes")]) {
        for program in children(&topic) {
            let name = format!("programs::{}::{}", stem(&topic), stem(&program));
            if stem(&program).starts_with("Bad") {
                tests.add(name, move |sandbox, own| gets_javacs_errors(sandbox, own, &program));
                continue;
            }
            let since = first_release(&program);
            for (variant, release, flags) in FLAGS {
                let job = compilation(&program, "OUT", flags);
                tests.add(format!("{name}::{variant}"), move |sandbox, own| {
                    sandbox.compare(own, &job, (release < since).into()).map(drop)
                });
            }
        }
    }
}
