//! `clinit explore`: a page on which to step through a program's start.

mod data;
mod findings;
pub(super) mod folding;
mod notes;
mod page;
mod recorder;
mod statics;
mod timeline;

use super::hazards::{DEFAULT_BUDGET, Hazards, Search};
use super::{ShowProgress, Sources, trace};
use crate::base::diagnostic::Diagnostic;
use crate::simulator::program::{JvmClass, Program};
use data::Data;
use notes::Remarks;
use recorder::record;
use serde_json::{Value, json};
use std::rc::Rc;
use timeline::Timeline;

/// How many steps may go to lines, in all timelines of programs and classes together.
const ROOM: usize = 20_000;
/// Of programs, of classes, and of simulated findings. Each may run all classes again.
const MOST_TIMELINES: usize = 20;

/// Where the timelines start.
pub enum Subjects {
    /// Main classes, by their names.
    Programs(Vec<String>),
    Class(&'static JvmClass),
    /// Each class that has a `<clinit>`.
    Classes,
}

pub struct Exploration<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub subjects: Subjects,
    pub start: trace::Start,
    /// The forward references, which were compiled as if they were legal.
    pub errors: &'a [Diagnostic],
    /// What `trace --run` reports, as JSON.
    pub run: Option<Value>,
}

impl Exploration<'_> {
    pub fn to_html(&self, show_progress: ShowProgress) -> Result<String, String> {
        let remarks = Rc::new(self.remarks());
        let (mut timelines, omitted) = self.timelines(&remarks)?;
        let mut data = Data::new(self.program, self.sources);
        let mut problems: Vec<Value> =
            self.errors.iter().map(|error| forward_reference(error, &data)).collect();
        let (program, sources) = (self.program, self.sources);
        let search = Search { program, sources, budget: DEFAULT_BUDGET, reach: None };
        for (index, finding) in Hazards::new(&search, show_progress).findings().iter().enumerate() {
            let simulated =
                (index < MOST_TIMELINES).then(|| findings::simulated(program, finding, &remarks));
            let timeline = simulated.flatten().unwrap_or_else(|| findings::by_calls(finding));
            let rule = finding.hazard.rule().name();
            problems.push(json!({
                "kind": rule,
                "message": finding.message(),
                "details": [finding.standing(), format!("fix: {}", finding.fix())],
                "timeline": timelines.len(),
            }));
            let title = format!("{rule}: {}", finding.hazard.subjects().join(", "));
            timelines.push(Timeline { title, ..timeline });
        }
        let timelines: Value = timelines.iter().map(|timeline| data.timeline(timeline)).collect();
        let mut all = data.tables();
        all["timelines"] = timelines;
        all["omitted"] = omitted.into();
        all["problems"] = problems.into();
        all["run"] = self.run.clone().into();
        Ok(page::around(&all))
    }

    fn remarks(&self) -> Remarks {
        let places = self.errors.iter().filter_map(|error| {
            let (file, span) = (error.file?, error.place.span);
            let name = file.text().get(span.range())?;
            Some((file.file_name(), file.line(span.start), name.to_owned()))
        });
        Remarks { forward_references: places.collect() }
    }

    /// With how many are left out.
    fn timelines(&self, remarks: &Rc<Remarks>) -> Result<(Vec<Timeline>, usize), String> {
        let simulator = || self.start.simulator(self.program);
        let classes: Vec<&'static JvmClass> = match &self.subjects {
            Subjects::Programs(names) => {
                let room = ROOM / names.len().clamp(1, MOST_TIMELINES);
                let timelines = names.iter().take(MOST_TIMELINES).map(|name| {
                    let (class, main) = trace::entry_point(self.program, name)?;
                    let timeline = record(simulator(), ("the main class", room), remarks, |jvm| {
                        jvm.launch(class, main)
                    });
                    Ok(Timeline { title: format!("java {name}"), ..timeline })
                });
                let timelines = timelines.collect::<Result<_, String>>()?;
                return Ok((timelines, names.len().saturating_sub(MOST_TIMELINES)));
            }
            Subjects::Class(class) => vec![class],
            Subjects::Classes => {
                let has_statics = |class: &&'static JvmClass| !class.members().statics.is_empty();
                let inputs = self.program.inputs();
                inputs.filter(|class| class.initializer().is_some() || has_statics(class)).collect()
            }
        };
        let start = ("the first class that is used", ROOM / classes.len().clamp(1, MOST_TIMELINES));
        let timelines = classes.iter().take(MOST_TIMELINES).map(|&class| Timeline {
            title: format!("the first use of {class}"),
            ..record(simulator(), start, remarks, |jvm| jvm.initialize_first(&[class]))
        });
        Ok((timelines.collect(), classes.len().saturating_sub(MOST_TIMELINES)))
    }
}

fn forward_reference(error: &Diagnostic, data: &Data) -> Value {
    let details = error.caption.iter().chain(&error.notes).cloned();
    let help = error.help.iter().map(|help| format!("fix: {help}"));
    json!({
        "kind": "error",
        "message": error.headline,
        "details": details.chain(help).collect::<Value>(),
        "file": error.file.and_then(|file| data.file(file)),
        "line": error.file.map(|file| file.line(error.place.span.start)),
    })
}
