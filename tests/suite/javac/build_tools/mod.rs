//! Maven, Ant and Gradle build the projects of `tests/project` and `tests/builds`, offline.

mod by_executable;
mod gradle;
mod http_cache;
mod maven;
mod setup;

use crate::support::*;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const REPOSITORY: &str = "/usr/share/maven-repo";

fn copy(sandbox: &Sandbox, folder: &str, target: &str) {
    let is_installed = Path::new(REPOSITORY).join("org/projectlombok").exists();
    assert!(is_installed, "these tests need Debian's packages: run scripts/install-build-tools");
    finish(sandbox.command("cp").arg("-R").arg(project(folder).join(".")).arg(target)).succeeded();
}

#[track_caller]
fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = std::fs::read_to_string(sandbox.path(file)).unwrap();
    assert!(text.contains(old));
    sandbox.write(file, text.replace(old, new));
}

#[track_caller]
fn assert_prints(finished: &Finished, code: i32, text: &str) {
    let output = [&*finished.stdout, &finished.stderr].concat();
    assert!(finished.code == code && output.contains(text), "no {text:?} in:\n{output}");
}

/// The path that one of the project's scripts prints.
fn found_by(sandbox: &Sandbox, script: &str, arguments: &[&str]) -> PathBuf {
    finish(sandbox.command(project(script)).args(arguments)).succeeded().stdout.trim_end().into()
}

/// Installs clinit in `folder` and sets up `tool` there. Its `clinit-javac` notes each call, and
/// differs from that of another `version`.
fn install(sandbox: &Sandbox, folder: &str, version: u32, tool: &str) {
    let compiler = format!("{folder}/clinit-javac");
    let script = format!(
        "#!/bin/bash
        # Version {version}
        said=$(exec -a \"$0\" '{CLINIT_JAVAC}' \"$@\" 2>&1); code=$?
        echo \"$* $said\" | tr '\\n' ' ' >>'{log}'; echo >>'{log}'
        echo \"$said\" >&2; exit $code\n",
        log = text(&sandbox.path("calls"))
    );
    sandbox.write(&compiler, script);
    std::fs::set_permissions(sandbox.path(&compiler), PermissionsExt::from_mode(0o755)).unwrap();
    // A copy by this process could still be open in a child of another test.
    let clinit = sandbox.path(folder).join("clinit");
    finish(sandbox.command("cp").arg(CLINIT).arg(&clinit)).succeeded();
    finish(sandbox.command(clinit).args(["setup", tool, &format!("{folder}/{tool}")])).succeeded();
}

/// For each call since the last time, its arguments and what it printed.
fn take_calls(sandbox: &Sandbox) -> Vec<String> {
    let calls = std::fs::read_to_string(sandbox.path("calls")).unwrap_or_default();
    sandbox.write("calls", "");
    calls.lines().map(str::to_owned).collect()
}
