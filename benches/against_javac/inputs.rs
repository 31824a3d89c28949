//! What is compiled: a sample, a project, or a module from the JDK's `lib/src.zip`.

use crate::measure::Outcome;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Debian's ecj knows Java 19 and no `--patch-module`. This module needs nothing newer, and
/// nothing that others hide.
pub const ACCEPTED_BY_ECJ: &str = "jdk.hotspot.agent";
const READ_BY_THAT_MODULE: &str = "java.desktop,java.rmi,java.scripting";

const QUIET: [&str; 2] = ["-nowarn", "-proc:none"];

pub struct Input {
    pub name: String,
    pub lines: usize,
    /// The file, or an argument file that lists them.
    sources: String,
    module_folder: Option<TempDir>,
}

/// Unpacks one module's sources into a new folder.
fn unpack(jdk: &Path, module: &str) -> Outcome<TempDir> {
    let folder = tempfile::tempdir()?;
    let mut jar = Command::new(jdk.join("bin/jar"));
    jar.current_dir(&folder).arg("xf").arg(jdk.join("lib/src.zip")).arg(module).status()?;
    Ok(folder)
}

impl Input {
    pub fn file(path: &str) -> Outcome<Input> {
        let lines = std::fs::read_to_string(path)?.lines().count();
        Ok(Input { name: "one file".into(), lines, sources: path.into(), module_folder: None })
    }

    /// Each source must be on a line of its own in the argument file.
    pub fn project(argument_file: &Path) -> Outcome<Input> {
        let listed = std::fs::read_to_string(argument_file)?;
        let arguments = listed.lines().map(|line| line.trim().trim_matches('"'));
        let mut lines = 0;
        for source in arguments.filter(|argument| argument.ends_with(".java")) {
            lines += String::from_utf8_lossy(&std::fs::read(source)?).lines().count();
        }
        if lines == 0 {
            return Err("it lists no source".into());
        }
        let name = argument_file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let sources = format!("@{}", argument_file.display());
        Ok(Input { name, lines, sources, module_folder: None })
    }

    pub fn module(jdk: &Path, name: &str) -> Outcome<Input> {
        let folder = unpack(jdk, name)?;
        let (mut lines, mut list) = (0, String::new());
        for entry in walkdir::WalkDir::new(folder.path().join(name)) {
            let path = entry?.path().to_owned();
            if path.is_file() && !path.ends_with("module-info.java") {
                lines += std::fs::read_to_string(&path)?.lines().count();
                list += &format!("{}\n", path.display());
            }
        }
        let list_file = folder.path().join("sources");
        std::fs::write(&list_file, list)?;
        let sources = format!("@{}", list_file.display());
        Ok(Input { name: name.into(), lines, sources, module_folder: Some(folder) })
    }

    pub fn javac_arguments(&self) -> Vec<String> {
        let name = &self.name;
        let patch = self
            .module_folder
            .iter()
            .map(|folder| format!("--patch-module={name}={}", folder.path().join(name).display()));
        QUIET.map(str::to_owned).into_iter().chain(patch).chain([self.sources.clone()]).collect()
    }

    /// `None` for an input that ecj rejects.
    pub fn ecj_arguments(&self) -> Option<Vec<String>> {
        let flags = ["-19", "--limit-modules", READ_BY_THAT_MODULE, &self.sources];
        let is_accepted = self.module_folder.is_none() || self.name == ACCEPTED_BY_ECJ;
        is_accepted.then(|| QUIET.into_iter().chain(flags).map(str::to_owned).collect())
    }
}

/// Copies of a jar with a manifest and the 200 or so files of `java.naming`.
pub fn jars(jdk: &Path, count: usize) -> Outcome<(TempDir, Vec<PathBuf>)> {
    let folder = unpack(jdk, "java.naming")?;
    let mut jar = Command::new(jdk.join("bin/jar"));
    jar.current_dir(&folder).args(["cf", "0.jar", "java.naming"]).status()?;
    let paths: Vec<_> = (0..count).map(|n| folder.path().join(format!("{n}.jar"))).collect();
    for copy in &paths[1..] {
        std::fs::copy(&paths[0], copy)?;
    }
    Ok((folder, paths))
}
