//! Runs the product, javac and the JVM, and reads what they wrote.

// Each of the two test programs uses only a part.
#![allow(dead_code)]

mod comparison;
mod javac;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use tempfile::TempDir;

pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn succeeded(self) -> Finished {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn failed_with(self, code: i32, text: &str) -> Finished {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        assert_eq!(self.code, code, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}", self.stderr))
    }

    /// The first line of each error in javac's format: file, line and headline.
    pub fn errors(&self) -> Vec<&str> {
        self.stderr.lines().filter(|line| line.contains(": error: ")).collect()
    }
}

pub fn jdk() -> PathBuf {
    let home = PathBuf::from(std::env::var_os("JAVA_HOME").unwrap_or_default());
    let release = std::fs::read_to_string(home.join("release")).unwrap_or_default();
    assert!(release.contains("JAVA_VERSION=\"25"), "JAVA_HOME must be a JDK 25: use scripts/test");
    home
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn text(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}

pub fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

pub fn finish(command: &mut Command) -> Finished {
    let output = command.env_remove("CLASSPATH").env_remove("JDK_JAVAC_OPTIONS").output().unwrap();
    Finished {
        code: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

pub const CLINIT: &str = env!("CARGO_BIN_EXE_clinit");
pub const CLINIT_JAVAC: &str = env!("CARGO_BIN_EXE_clinit-javac");

/// A temporary folder, in which commands run.
pub struct Sandbox {
    /// Those that no thread is using.
    javacs: Mutex<Vec<javac::Javac>>,
    folder: TempDir,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox { javacs: Mutex::default(), folder: tempfile::tempdir().unwrap() }
    }

    pub fn with(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // Or a test could compare javac with itself.
        command.current_dir(self.folder.path()).env("CLINIT_HAND_OVER", "never");
        command
    }

    pub fn clinit(&self, arguments: &[impl AsRef<OsStr>]) -> Finished {
        finish(self.command(CLINIT).args(arguments))
    }

    pub fn clinit_javac(&self, arguments: &[impl AsRef<OsStr>]) -> Finished {
        finish(self.command(CLINIT_JAVAC).args(arguments))
    }

    /// Runs `clinit-javac`, which must succeed.
    #[track_caller]
    pub fn compile(&self, call: &str) {
        self.clinit_javac(&words(call)).succeeded();
    }

    #[track_caller]
    pub fn jar(&self, call: &str) {
        self.tool("jar", &words(call)).succeeded();
    }

    /// A program of the JDK.
    pub fn tool(&self, name: &str, arguments: &[impl AsRef<OsStr>]) -> Finished {
        finish(self.command(jdk().join("bin").join(name)).args(arguments))
    }

    pub fn java(&self, class_path: &str, main: &str) -> Finished {
        self.tool("java", &["-XX:TieredStopAtLevel=1", "-cp", class_path, main])
    }

    /// Runs javac in a JVM that stays for further calls.
    pub fn javac(&self, arguments: &[String]) -> Finished {
        let idle = self.javacs.lock().unwrap().pop();
        let mut javac = idle.unwrap_or_else(|| javac::Javac::start(self));
        let finished = javac.run(arguments);
        self.javacs.lock().unwrap().push(javac);
        finished
    }

    pub fn javac_each(&self, jobs: &[Vec<String>]) -> Vec<Finished> {
        jobs.iter().map(|job| self.javac(job)).collect()
    }

    /// The class files under a folder, by their paths in it.
    pub fn classes(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        self.files(folder, "class")
    }

    fn files(&self, folder: &str, extension: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let read = |path: PathBuf| {
            (text(path.strip_prefix(&root).unwrap()), std::fs::read(&path).unwrap())
        };
        files_in(&root, extension).into_iter().map(read).collect()
    }
}

pub fn files_in(root: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root).into_iter().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path().to_owned()).collect();
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut children: Vec<PathBuf> = entries.collect();
    assert!(!children.is_empty(), "{} is empty", folder.display());
    children.sort();
    children
}

/// The arguments that compile a file or a folder into `output`.
pub fn compilation(sources: &Path, output: &str, flags: &[&str]) -> Vec<String> {
    let flags = ["-d", output, "-nowarn"].into_iter().chain(flags.iter().copied());
    let files = files_in(sources, "java");
    flags.map(str::to_owned).chain(files.iter().map(|file| text(file))).collect()
}

pub fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// A case is one file, or a folder with a `Main`.
pub fn main_class(case: &Path) -> &str {
    if case.is_dir() { "Main" } else { stem(case) }
}

#[track_caller]
pub fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// A generator's seed or count, from the environment.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub fn items(list: &serde_json::Value) -> impl Iterator<Item = &serde_json::Value> {
    list.as_array().unwrap().iter()
}

/// Each as its rule, and its field or classes.
pub fn findings_with(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let finished = sandbox.clinit(&[&["check", "--format", "json"], arguments].concat());
    let report = finished.json();
    let lines = report["findings"].as_array().unwrap().iter().map(|finding| {
        let subjects =
            finding["classes"].as_array().cloned().unwrap_or(vec![finding["field"].clone()]);
        let words =
            [&finding["rule"]].into_iter().chain(&subjects).filter_map(|word| word.as_str());
        words.collect::<Vec<_>>().join(" ")
    });
    let lines: Vec<String> = lines.collect();
    assert_eq!(finished.code, i32::from(!lines.is_empty()));
    lines
}

/// Runs under the shell's `ulimit` commands.
pub fn limited(sandbox: &Sandbox, limits: &str) -> Finished {
    let script = format!("{limits}; exec \"$0\" -d out A.java");
    finish(sandbox.command("sh").env("RAYON_NUM_THREADS", "2").args(["-c", &script, CLINIT_JAVAC]))
}
