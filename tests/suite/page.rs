//! Runs the tests of `clinit explore`, which drive its page in Chromium. They are in `tests/page`.

use crate::support::*;
use std::process::Command;

#[test]
fn in_chromium() {
    let mut node = Command::new("node");
    node.current_dir(project("tests/page")).env("CLINIT", CLINIT).args(["--test", "page.test.js"]);
    let ran = node.output().expect("the tests of the page need Node.js");
    let report = String::from_utf8_lossy(&ran.stdout) + String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success(), "{report}");
}
