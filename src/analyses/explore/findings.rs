//! The findings of `check` as timelines.

use super::notes::Remarks;
use super::recorder::record;
use super::timeline::{Action, ClassState, Hold, Step, Timeline, Tone};
use crate::analyses::call_path::CallPath;
use crate::analyses::hazards::{Finding, Resource, Thread};
use crate::simulator::program::{JvmClass, Program};
use crate::simulator::{Goal, HAZARD_STEPS, Settings, Simulator, Site};
use std::rc::Rc;

/// How many steps may go to lines.
const ROOM: usize = 1000;

/// The run in which it happens on one thread, if the simulator takes the same way again.
pub(super) fn simulated(
    program: &Program,
    finding: &Finding,
    remarks: &Rc<Remarks>,
) -> Option<Timeline> {
    let [Thread { origin, stack, needs: None, .. }] = finding.threads.as_slice() else {
        return None;
    };
    let site = *stack.last().filter(|_| origin.calls.is_none())?;
    let settings = Settings { most_steps: HAZARD_STEPS, ..Settings::new(Goal::Facts) };
    let classes = [&origin.after[..], &[origin.first]].concat();
    let simulator = Simulator::new(program, settings);
    let start = ("the first class that is used", ROOM);
    let mut timeline = record(simulator, start, remarks, |jvm| jvm.initialize_first(&classes));
    let has_site = |step: &&mut Step| {
        step.site.is_some_and(|own| own.method == site.method)
            && step.executed.contains(&site.index)
    };
    // A method may come to that place many times. The right one lies within these initializers.
    let holds = &timeline.holds;
    let innermost = finding.in_progress.last().map(ToString::to_string);
    let mut steps = timeline.steps.iter_mut().filter(has_site);
    let step = steps.find(|step| {
        innermost.is_none() || step.hold.map(|hold| &holds[hold].name) == innermost.as_ref()
    })?;
    step.note(Tone::Problem, format!("{}.", finding.message()), None);
    timeline.about = format!("What happens when {} is initialized first.", origin.first);
    Some(timeline)
}

/// Only the calls that lead there. Each thread runs until all hold what the other needs.
pub(super) fn by_calls(finding: &Finding) -> Timeline {
    let about = "Only the calls that lead there are shown, without values.".to_owned();
    let mut timeline = Timeline { about, ..Timeline::default() };
    let mut ends = Vec::new();
    for (number, thread) in (1..).zip(&finding.threads) {
        let number = (finding.threads.len() > 1).then_some(number);
        let mut walk =
            Walk { timeline: &mut timeline, thread: number, hold: None, held: Vec::new() };
        ends.extend(walk.follow(thread));
    }
    timeline.steps.extend(ends);
    let mut end = Step { action: Action::End, heading: finding.message(), ..Step::default() };
    end.note(Tone::Problem, format!("Fix: {}.", finding.fix()), None);
    timeline.steps.push(end);
    timeline
}

struct Walk<'a> {
    timeline: &'a mut Timeline,
    thread: Option<usize>,
    hold: Option<usize>,
    held: Vec<Resource>,
}

impl Walk<'_> {
    fn step(&self, action: Action, heading: String, site: Option<Site>) -> Step {
        let executed = site.iter().map(|site| site.index).collect();
        Step {
            action,
            heading,
            site,
            executed,
            hold: self.hold,
            thread: self.thread,
            ..Step::default()
        }
    }

    /// Gives the step in which it waits, if it does.
    fn follow(&mut self, thread: &Thread) -> Option<Step> {
        let mut last = None;
        for site in CallPath::of(&thread.stack).sites {
            if site.method.is_initializer() {
                self.take_up_to(thread, Resource::Class(site.method.owner), last);
            }
            let step = self.step(Action::Run, format!("In {}", site.method), Some(site));
            self.timeline.steps.push(step);
            last = Some(site);
        }
        thread
            .held
            .last()
            .into_iter()
            .for_each(|&last_held| self.take_up_to(thread, last_held, last));
        let needed = thread.needs?;
        let mut step =
            self.step(Action::Wait, format!("It needs {needed}, and waits for ever"), last);
        let rule = needed.class().map(|_| 2);
        step.note(Tone::Problem, format!("The other thread holds {needed}."), rule);
        Some(step)
    }

    fn take_up_to(&mut self, thread: &Thread, goal: Resource, site: Option<Site>) {
        let end = thread.held.iter().position(|&held| held == goal).map_or(0, |at| at + 1);
        for &resource in thread.held.get(self.held.len()..end).unwrap_or_default() {
            let trigger =
                site.map_or("where the thread starts".into(), |site| format!("at {site}"));
            self.timeline.holds.push(Hold {
                name: resource.to_string(),
                trigger,
                outer: self.hold,
            });
            self.hold = Some(self.timeline.holds.len() - 1);
            self.held.push(resource);
            let begun = |class: &'static JvmClass| {
                let step = self.step(Action::Begin, format!("{class} begins to initialize"), site);
                Step { states: vec![(class, ClassState::InProgress)], ..step }
            };
            let taken = || self.step(Action::Run, format!("It takes {resource}"), site);
            let step = resource.class().map_or_else(taken, begun);
            self.timeline.steps.push(step);
        }
    }
}
