//! `clinit check`: initialization that reads a default, loses a write, deadlocks or always throws.
//!
//! It simulates each way in which a class can be initialized first. Every finding comes from a path
//! that was followed, so code that the simulator only scanned raises none.

mod baseline;
mod causes;
mod deadlock;
mod entries;
mod finding;
mod graph;
mod incidents;
mod reach;
mod report;
mod runs;
mod sarif;
mod warnings;

pub use crate::simulator::HAZARD_STEPS as DEFAULT_BUDGET;
pub use reach::Reach;
pub use warnings::warnings;

use super::{ShowProgress, Sources};
use crate::simulator::program::linking::Linker;
use crate::simulator::program::{JvmClass, Program};
pub(super) use finding::{Finding, Resource, Thread};
use runs::{Entry, Runner};

pub struct Hazards {
    findings: Vec<Finding>,
    /// The classes whose initializers a limit cut short.
    cut_short: Vec<&'static JvmClass>,
    accepted: usize,
}

/// What to look at, and how far.
pub struct Search<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    /// How many instructions one initializer may take.
    pub budget: u64,
    /// If there is one, only what this program can run into counts.
    pub reach: Option<Reach>,
}

impl Hazards {
    /// First each class with an initializer is run alone. That tells which other ways in matter.
    pub fn new(search: &Search, show_progress: ShowProgress) -> Hazards {
        let run_all = |mut entries: Vec<Entry>| {
            entries.retain(|entry| search.reach.as_ref().is_none_or(|reach| reach.includes(entry)));
            super::shards::in_shards(&entries, show_progress, || Runner::new(search), Runner::run)
        };
        let mut runs = run_all(entries::with_initializer(search.program));
        runs::trace_to_open_classes(&mut runs);
        runs.extend(run_all(entries::further(search.program, &runs)));
        runs::trace_to_open_classes(&mut runs);
        runs.retain(|run| run.origin.is_some());

        let mut findings = deadlock::find(&runs, search.reach.as_ref());
        let incidents = runs.iter().flat_map(|run| run.findings());
        let is_reached =
            |finding: &Finding| search.reach.as_ref().is_none_or(|it| it.meets(finding));
        findings.extend(incidents.filter(is_reached));
        let mut findings = causes::one_for_each(findings, search.sources);
        let mut linker = Linker::new(search.program);
        findings.iter_mut().for_each(|finding| finding.place_in(search.program, &mut linker));

        let mut cut_short: Vec<&JvmClass> =
            runs.into_iter().flat_map(|run| run.cut_short).collect();
        cut_short.sort_by_key(|class| class.name);
        cut_short.dedup();
        Hazards { findings, cut_short, accepted: 0 }
    }

    pub(super) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }
}
