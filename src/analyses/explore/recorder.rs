//! Turns the moments of a simulation into a timeline.
//!
//! A step shows the state after it, so what it changed is known only when the next one begins.

use super::notes::Remarks;
use super::statics::{Except, Statics};
use super::timeline::{Action, ClassState, Hold, Step, Timeline, Tone};
use crate::analyses::trace;
use crate::simulator::program::{JvmClass, Method, Op};
use crate::simulator::*;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// A line is shown so often; after that it runs without a step.
const MOST_VISITS: u32 = 12;
/// In bytes.
const MOST_OUTPUT: usize = 1 << 20;
const MOST_INSTRUCTIONS_MARKED: usize = 200;

#[derive(Default)]
struct Recorder {
    timeline: Timeline,
    /// The last step, which is not in the timeline yet.
    step: Step,
    statics: Statics,
    remarks: Rc<Remarks>,
    /// How many more steps may go to lines.
    room: usize,
    first_trigger: &'static str,
    visits: FxHashMap<Site, u32>,
    hold: Option<usize>,
    /// The outermost hold whose class may have been initialized before, so that it does not run.
    needless_hold: Option<usize>,
    /// Where the rest of a `try` block may be skipped, and the hold that it lies in.
    possible_throw: Option<(Site, Option<usize>)>,
    /// The depth of the call that `step` is in, while that step can go on.
    depth: Option<usize>,
    /// For each call of the program on the stack: its depth, and `Statics::mark` at its start.
    calls: Vec<(usize, usize)>,
    /// The state is no longer the one that `step` left.
    has_changed_path: bool,
    output_size: usize,
}

/// Records what `run` makes the simulator do. `room` is how many steps may go to lines.
pub(super) fn record(
    mut simulator: Simulator,
    (first_trigger, room): (&'static str, usize),
    remarks: &Rc<Remarks>,
    run: impl FnOnce(&mut Simulator) -> Outcome,
) -> Timeline {
    let recorder =
        Recorder { room, first_trigger, remarks: remarks.clone(), ..Recorder::default() };
    let recorder = Rc::new(RefCell::new(recorder));
    simulator.observe(recorder.clone());
    let outcome = run(&mut simulator);
    recorder.take().end(&mut simulator, &outcome)
}

fn may_print(method: &Method) -> bool {
    let is_printer = matches!(method.owner.name, "java/io/PrintStream" | "java/io/PrintWriter");
    is_printer && !matches!(method.name, "<init>" | "flush" | "close")
        || method.name == "printStackTrace"
}

impl Observer for Recorder {
    fn see(&mut self, simulator: &mut Simulator, moment: Moment) {
        match moment {
            Moment::Instruction(site, depth) => self.run(simulator, site, depth),
            Moment::Begun(request) => self.begin(simulator, request),
            Moment::Started(class) => self.step.started.push(class),
            Moment::Done(class) => {
                self.leave(simulator, class, Action::Finish, format!("{class} is initialized"));
            }
            Moment::Failed(class, thrown) => {
                self.has_changed_path = true;
                self.leave(simulator, class, Action::Fail, format!("{class} is marked as failed"));
                self.step.note_failure(class, thrown);
            }
            Moment::Thrown(site, thrown) => {
                if self.step.action != Action::Run
                    || self.step.site.is_none_or(|shown| shown.method != site.method)
                {
                    self.open(
                        simulator,
                        Action::Run,
                        format!("Back in {}", site.method),
                        Some(site),
                    );
                    self.step.executed.push(site.index);
                }
                self.step.note_throw(thrown);
            }
            Moment::Printed(stream, text) => self.print(stream, text),
            Moment::MayThrow => {
                let here = simulator.program_site().map(|site| (site, self.hold));
                self.possible_throw = self.possible_throw.or(here);
            }
            // Such a step takes in all paths, so it is settled once, at its end.
            Moment::Pauses if self.step.action == Action::RunOn => {}
            Moment::Pauses => self.settle(simulator, Except::Nothing),
            Moment::Resumes => {
                self.has_changed_path = true;
                self.statics.doubt_since(self.calls.last().map_or(0, |call| call.1));
            }
            Moment::Noted(class, incident) if class.is_program() => {
                let is_untouched = simulator.status_of(class).is_none();
                self.step.note_incident(class, incident, is_untouched);
                let is_loaded =
                    matches!(incident, Incident::Passive(it) if it != PassiveUse::TypeTest);
                if is_loaded && self.statics.state_of(class).is_none() {
                    self.statics.advance(class, ClassState::Loaded, &mut self.step);
                }
            }
            Moment::ReadInProgress(field, is_unset) => {
                self.remarks.note_read(simulator, field, is_unset, &mut self.step);
            }
            Moment::GivenUp(method, reason) => {
                self.step.note_given_up(method, reason);
                if may_print(method) && self.step.output.last().is_none_or(|last| last.1.is_some())
                {
                    self.print(Stream::Out, None);
                }
            }
            Moment::MayRun(method) => self.step.note_may_run(method),
            Moment::Noted(..) => {}
        }
    }
}

impl Recorder {
    /// After a change of paths, the differences belong to the next step.
    fn settle(&mut self, simulator: &mut Simulator, except: Except) {
        if !self.has_changed_path {
            self.statics.settle(simulator, except, &mut self.step);
        }
    }

    fn doubt(&self, simulator: &Simulator) -> Option<String> {
        let skipped =
            self.possible_throw.map(|(site, _)| format!("whether the code at {site} throws"));
        let needless = self.needless_hold.map(|hold| &self.timeline.holds[hold].name);
        let earlier = needless.map(|class| format!("whether {class} was initialized before"));
        simulator.condition().as_ref().map(Condition::to_string).or(earlier).or(skipped)
    }

    fn open(&mut self, simulator: &Simulator, action: Action, heading: String, site: Option<Site>) {
        let doubt = self.doubt(simulator);
        let next = Step { action, heading, site, hold: self.hold, doubt, ..Step::default() };
        let last = std::mem::replace(&mut self.step, next);
        self.timeline.steps.extend(Some(last).filter(|step| !step.heading.is_empty()));
        self.depth = None;
    }

    fn run(&mut self, simulator: &mut Simulator, site: Site, depth: usize) {
        while self
            .calls
            .last()
            .is_some_and(|call| call.0 > depth || call.0 == depth && site.index == 0)
        {
            self.calls.pop();
        }
        let is_entered = self.calls.last().is_none_or(|call| call.0 < depth);
        self.calls.extend(is_entered.then(|| (depth, self.statics.mark())));
        self.possible_throw.take_if(|(_, hold)| *hold == self.hold && !simulator.is_guarded());
        let Some(instruction) = site.instruction() else { return };
        let is_onward = !self.step.executed.contains(&site.index);
        let goes_on = self.depth == Some(depth)
            && !is_entered
            && !self.has_changed_path
            && (self.step.action == Action::RunOn && !instruction.starts_line
                || is_onward && self.step.site.is_some_and(|first| first.line() == site.line()));
        // A closing brace, or what remains of a line after its call, would only be in the way.
        let is_idle = matches!(instruction.op, Op::Return(0) | Op::Pop(_) | Op::Goto(_));
        if !goes_on && !is_idle {
            self.start_line(simulator, site, !instruction.starts_line && !self.has_changed_path);
            self.depth = Some(depth);
        }
        let is_shown = self.step.action == Action::Run && (goes_on || !is_idle);
        if is_shown && self.step.executed.len() < MOST_INSTRUCTIONS_MARKED {
            self.step.executed.push(site.index);
        }
    }

    fn start_line(&mut self, simulator: &mut Simulator, site: Site, is_resumed: bool) {
        let visits = self.visits.entry(site).or_default();
        *visits += 1;
        let is_shown = *visits <= MOST_VISITS && self.room > 0;
        if !is_shown && self.step.action == Action::RunOn {
            self.step.doubt = self.step.doubt.take().or_else(|| self.doubt(simulator));
            self.has_changed_path = false;
            return;
        }
        self.settle(simulator, Except::Nothing);
        self.has_changed_path = false;
        if is_shown {
            self.room -= 1;
            let lead = if is_resumed { "Back in" } else { "In" };
            self.open(simulator, Action::Run, format!("{lead} {}", site.method), Some(site));
        } else {
            let why = if self.room > 0 {
                "lines that were shown before"
            } else {
                "too many lines to show"
            };
            self.open(
                simulator,
                Action::RunOn,
                format!("The program runs on, through {why}"),
                Some(site),
            );
        }
    }

    /// Supertypes are loaded and linked before their subtypes (JVMS 5.3.5, 5.4).
    fn prepare(&mut self, simulator: &Simulator, class: &'static JvmClass) {
        let state = self.statics.state_of(class);
        if !class.is_program() || state.is_some_and(|state| state != ClassState::Loaded) {
            return;
        }
        for &supertype in class.superclass.iter().chain(&class.interfaces) {
            self.prepare(simulator, supertype);
        }
        let site = simulator.program_site();
        if state.is_none() {
            self.open(simulator, Action::Load, format!("{class} is loaded"), site);
            self.statics.advance(class, ClassState::Loaded, &mut self.step);
        }
        self.open(simulator, Action::Prepare, format!("{class} is linked and prepared"), site);
        self.statics.advance(class, ClassState::Prepared, &mut self.step);
    }

    fn begin(&mut self, simulator: &mut Simulator, request: &Request) {
        let class = request.class;
        self.settle(simulator, Except::AllOf(class));
        self.prepare(simulator, class);
        let reason = match request.cause {
            Cause::First => self.first_trigger.to_owned(),
            _ => trace::reason(simulator.program, request),
        };
        let site = request.stack.last().copied();
        let place = site.filter(|_| !matches!(request.cause, Cause::SupertypeOf(_)));
        let trigger = place.map_or(reason.clone(), |site| format!("{reason}, at {site}"));
        self.timeline.holds.push(Hold { name: class.to_string(), trigger, outer: self.hold });
        self.hold = Some(self.timeline.holds.len() - 1);
        if simulator.may_be_initialized_unseen(class)
            || self.statics.state_of(class) == Some(ClassState::Unknown)
        {
            self.needless_hold = self.needless_hold.or(self.hold);
        }
        self.open(
            simulator,
            Action::Begin,
            format!("{class} begins to initialize: {reason}"),
            site,
        );
        self.step.note_beginning(simulator, class);
        self.has_changed_path = false;
        self.settle(simulator, Except::Nothing);
    }

    /// A class can fail on several paths, and be done on another.
    fn leave(
        &mut self,
        simulator: &mut Simulator,
        class: &'static JvmClass,
        action: Action,
        heading: String,
    ) {
        self.settle(simulator, Except::StateOf(class));
        let name = class.to_string();
        self.possible_throw.take_if(|(_, hold)| *hold == self.hold);
        let own = self.hold.map(|hold| &self.timeline.holds[hold]).filter(|hold| hold.name == name);
        let ends_doubt = own.is_some() && self.needless_hold == self.hold;
        self.hold = own.map_or(self.hold, |hold| hold.outer);
        let site = self.step.site.filter(|site| site.method.owner == class);
        self.open(simulator, action, heading, site.or(simulator.program_site()));
        self.needless_hold.take_if(|_| ends_doubt);
        self.has_changed_path = false;
        self.settle(simulator, Except::Nothing);
    }

    fn print(&mut self, stream: Stream, text: Option<String>) {
        let has_room = self.output_size < MOST_OUTPUT;
        self.output_size += text.as_ref().map_or(64, String::len);
        if has_room {
            self.step.output.push((stream, text));
        } else {
            self.step.note(Tone::Unknown, "The rest of the output is left out.".into(), None);
        }
    }

    fn end(mut self, simulator: &mut Simulator, outcome: &Outcome) -> Timeline {
        self.hold = None;
        // The simulator has merged the paths, but what the last one did is still to be shown.
        if outcome.can_complete && outcome.uncaught.is_empty() && !outcome.can_exit {
            self.has_changed_path = false;
        }
        self.settle(simulator, Except::Nothing);
        self.open(simulator, Action::End, super::notes::ending(outcome), None);
        self.step.doubt = None;
        self.step.note_end(outcome);
        self.has_changed_path = false;
        self.settle(simulator, Except::Nothing);
        self.timeline.steps.push(self.step);
        self.timeline
    }
}
