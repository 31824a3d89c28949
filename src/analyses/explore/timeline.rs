//! A program's start as a list of steps. Each holds only what it changes.

use crate::simulator::program::{Field, JvmClass, Target};
use crate::simulator::{Site, Stream};

/// Of one step; code that is not followed may reach thousands of methods.
const MOST_NOTES: usize = 8;

#[derive(Default)]
pub(super) struct Timeline {
    pub title: String,
    pub about: String,
    pub steps: Vec<Step>,
    pub holds: Vec<Hold>,
}

/// An entry of the stack of initializations in progress.
pub(super) struct Hold {
    /// A class, or a lock.
    pub name: String,
    pub trigger: String,
    /// In `Timeline::holds`.
    pub outer: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Action {
    Load,
    Prepare,
    Begin,
    #[default]
    Run,
    /// Lines that have been shown often enough.
    RunOn,
    Finish,
    Fail,
    Wait,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ClassState {
    Loaded,
    Prepared,
    InProgress,
    Initialized,
    Failed,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tone {
    Plain,
    /// A use that initializes nothing.
    Passive,
    Problem,
    Unknown,
}

#[derive(PartialEq)]
pub(super) struct Note {
    pub tone: Tone,
    pub text: String,
    /// The step of JVMS 5.5 that applies.
    pub rule: Option<u8>,
}

/// What a static holds, for a reader.
#[derive(Clone, PartialEq)]
pub(super) struct Shown {
    pub text: String,
    pub is_known: bool,
}

#[derive(Default)]
pub(super) struct Step {
    pub action: Action,
    pub heading: String,
    pub site: Option<Site>,
    /// The instructions of the site's method that ran.
    pub executed: Vec<Target>,
    /// The innermost of `Timeline::holds`.
    pub hold: Option<usize>,
    /// Counted from 1, where there are two.
    pub thread: Option<usize>,
    /// What a run must do to get here.
    pub doubt: Option<String>,
    pub notes: Vec<Note>,
    pub values: Vec<(&'static Field, Shown)>,
    pub states: Vec<(&'static JvmClass, ClassState)>,
    /// The classes whose turn has come (JVMS 5.5, step 9).
    pub started: Vec<&'static JvmClass>,
    /// `None` for a text that is not known.
    pub output: Vec<(Stream, Option<String>)>,
}

impl Step {
    pub fn note(&mut self, tone: Tone, text: String, rule: Option<u8>) {
        let note = Note { tone, text, rule };
        let has_room = self.notes.len() < MOST_NOTES || tone == Tone::Problem;
        if has_room && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl Action {
    pub fn word(self) -> &'static str {
        match self {
            Action::Load => "load",
            Action::Prepare => "prepare",
            Action::Begin => "begin",
            Action::Run => "run",
            Action::RunOn => "run-on",
            Action::Finish => "finish",
            Action::Fail => "fail",
            Action::Wait => "wait",
            Action::End => "end",
        }
    }
}

impl ClassState {
    pub fn words(self) -> &'static str {
        match self {
            ClassState::Loaded => "loaded",
            ClassState::Prepared => "prepared",
            ClassState::InProgress => "in progress",
            ClassState::Initialized => "initialized",
            ClassState::Failed => "failed",
            ClassState::Unknown => "perhaps initialized",
        }
    }
}

impl Tone {
    pub fn word(self) -> &'static str {
        match self {
            Tone::Plain => "plain",
            Tone::Passive => "passive",
            Tone::Problem => "problem",
            Tone::Unknown => "unknown",
        }
    }
}
