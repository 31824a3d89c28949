//! Runs each `$ clinit ...` of a `console` block in the documentation, and compares what it prints.

use crate::support::*;
use std::process::Command;

#[test]
fn printed_output_is_true() {
    let mut count = 0;
    for page in files_in(&project("docs"), "md").into_iter().chain([project("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```console\n$ clinit ").skip(1) {
            let (command, expected) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let ran =
                finish(Command::new(CLINIT).current_dir(project("")).args(command.split(' ')));
            assert_eq!(ran.stdout + &ran.stderr, expected, "{}: {command}", page.display());
            count += 1;
        }
    }
    assert!(count > 5);
}
