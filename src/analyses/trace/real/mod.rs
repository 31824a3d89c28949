//! `clinit trace --run`: what a JVM initialized, as an agent in it recorded that.

mod events;
mod report;

use super::{supertype_reason, use_reason};
use crate::analyses::ShowProgress;
use crate::analyses::build_time::Verdicts;
use crate::optimize::Optimizer;
use crate::simulator::program::{Instruction, JvmClass, Program};
use events::{Events, Frame, Record};

macro_rules! sources {
    ($($name:literal)*) => {
        &[$((concat!("clinit/", $name), include_str!(concat!("agent/", $name, ".java")))),*]
    };
}

/// Each file's path without `.java`, and its text.
pub const AGENT: &[(&str, &str)] =
    sources!["Agent" "Bytes" "ClassEditor" "CodeEditor" "FrameEditor" "Recorder" "Serialization"];
pub const AGENT_CLASS: &str = "clinit.Agent";
/// A subtype is sought among so many classes after its supertype.
const MOST_SUPERTYPES: usize = 64;

pub struct RealRun {
    /// In the order in which step 9 started.
    initializations: Vec<Initialization>,
    /// `None` if a signal ended the program.
    pub exit_code: Option<i32>,
}

struct Initialization {
    record: Record,
    trigger: String,
    is_input: bool,
    /// `None` for a class without `<clinit>`, or one that is on no path that clinit knows.
    remedies: Option<Remedies>,
}

/// Each is `Err` with what stops it.
struct Remedies {
    build_time: Result<(), String>,
    optimize_init: Result<(), String>,
}

fn class_named(program: &Program, name: &str) -> &'static JvmClass {
    program.probe(&name.replace('.', "/"))
}

/// Of overloaded methods, it is in the one that has that line at that offset.
fn instruction(program: &Program, frame: &Frame) -> Option<&'static Instruction> {
    let methods = class_named(program, &frame.class).members().methods.iter();
    let codes =
        methods.filter(|method| method.name == frame.method).filter_map(|method| method.code());
    let mut instructions = codes.flat_map(|code| &code.instructions);
    instructions
        .find(|each| each.offset == frame.offset && frame.line.is_none_or(|line| each.line == line))
}

fn trigger(program: &Program, records: &[Record], record: &Record) -> String {
    let class = class_named(program, &record.class);
    // A class's supertypes are done just before it starts, from the same place.
    let later = std::iter::successors(Some(record), |earlier| Some(&records[earlier.successor?]));
    let later = later.take_while(|next| next.user == record.user && next.through == record.through);
    let mut later = later.take(MOST_SUPERTYPES).map(|next| class_named(program, &next.class));
    if let Some(subtype) = later.find(|next| next.initialized_supertypes().contains(&class)) {
        return supertype_reason(class, subtype);
    }
    match (&record.user, record.through.as_str()) {
        (None, "") => "the main class".to_owned(),
        (Some(frame), "") => {
            let user = class_named(program, &frame.class);
            let instruction = instruction(program, frame);
            match instruction
                .and_then(|found| Some((found, program.actively_used(user, &found.op)?)))
            {
                Some((instruction, used)) if used == class => {
                    use_reason(program, user, instruction, class)
                }
                Some((_, used)) if used.is_subtype_of(class) == Some(true) => {
                    format!("a supertype of {used}")
                }
                _ => format!("used by {}.{}", frame.class, frame.method),
            }
        }
        (_, through) => format!("through {through}"),
    }
}

impl RealRun {
    /// `events` is what the agent wrote. `optimizer` has seen the sources, if there are any.
    pub fn new(
        program: &Program,
        events: &str,
        optimizer: &Optimizer,
        show_progress: ShowProgress,
    ) -> RealRun {
        let Events { records, warnings } = Events::read(events);
        warnings.into_iter().for_each(|warning| program.warn(warning));
        let classes =
            Vec::from_iter(records.iter().map(|record| class_named(program, &record.class)));
        let has_work =
            |class: &&'static JvmClass| class.is_program() && class.initializer().is_some();
        let working = Vec::from_iter(classes.iter().copied().filter(has_work));
        let verdicts =
            Verdicts::of(program, working, &Default::default(), show_progress).by_class();
        let triggers =
            Vec::from_iter(records.iter().map(|record| trigger(program, &records, record)));
        let all =
            records.into_iter().zip(triggers).zip(classes).map(|((record, trigger), class)| {
                let remedies =
                    verdicts.get(class).filter(|_| has_work(&class)).map(|verdict| Remedies {
                        build_time: verdict.clone(),
                        optimize_init: optimizer
                            .changes_to(class.name)
                            .unwrap_or_default()
                            .verdict(),
                    });
                Initialization { record, trigger, is_input: class.is_input(), remedies }
            });
        RealRun { initializations: all.collect(), exit_code: None }
    }
}
