//! A JVM that runs javac on request, since to start one takes longer than most compilations.

use super::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

pub struct Javac {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Javac {
    pub fn start(sandbox: &Sandbox) -> Javac {
        let mut java = sandbox.command(jdk().join("bin/java"));
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]);
        java.arg(project("tests/java/ManyCompilations.java")).env_remove("CLASSPATH");
        let mut process = java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Javac { answers: BufReader::new(process.stdout.take().unwrap()), process }
    }

    pub fn run(&mut self, arguments: &[String]) -> Finished {
        writeln!(self.process.stdin.as_mut().unwrap(), "{}", arguments.join("\t")).unwrap();
        let mut answer = Vec::new();
        self.answers.read_until(0, &mut answer).unwrap();
        assert_eq!(answer.pop(), Some(0), "javac's JVM has ended");
        let answer = String::from_utf8_lossy(&answer);
        let (code, messages) = answer.split_once(' ').unwrap();
        Finished { code: code.parse().unwrap(), stdout: String::new(), stderr: messages.to_owned() }
    }
}

impl Drop for Javac {
    /// `wait` closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
