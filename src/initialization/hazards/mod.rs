//! `clinit check`: initialization that reads a default, loses a write, or deadlocks.
//!
//! It simulates each way in which a class can be initialized first. Every finding comes from a path
//! that was followed, so code that the simulator only scanned raises none.

mod baseline;
mod deadlock;
mod entries;
mod report;

use super::program::{Class, Comparand, Field, Op, Program};
use super::simulator::{Access, Incident, Log, Simulator, Site, Stack};
use super::sources::FirstStore;
use super::{Settings, Sources};
use crate::symbols::Flags;
use deadlock::Run;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A library has thousands of first classes, so each gets less than a whole program would.
const MOST_STEPS: u64 = 2_000_000;

pub struct Hazards {
    findings: Vec<Finding>,
    /// The first classes whose simulation reached a limit.
    cut_short: Vec<&'static Class>,
    accepted: usize,
}

struct Finding {
    hazard: Hazard,
    /// Two for a cycle, else one.
    threads: Vec<Thread>,
}

enum Hazard {
    /// With the place where the field gets its value.
    EarlyRead(&'static Field, Site),
    LostWrite(&'static Field, Site),
    /// In the order of their names.
    Deadlock(Vec<&'static Class>),
}

/// How a thread gets to the trouble.
struct Thread {
    first: &'static Class,
    held: Vec<&'static Class>,
    needs: Option<&'static Class>,
    stack: Stack,
}

impl Finding {
    fn rule(&self) -> &'static str {
        match self.hazard {
            Hazard::EarlyRead(..) => "early-read",
            Hazard::LostWrite(..) => "lost-write",
            Hazard::Deadlock(_) => "init-deadlock",
        }
    }

    fn field(&self) -> Option<&'static Field> {
        let (Hazard::EarlyRead(field, _) | Hazard::LostWrite(field, _)) = self.hazard else {
            return None;
        };
        Some(field)
    }

    fn classes(&self) -> &[&'static Class] {
        match &self.hazard {
            Hazard::EarlyRead(field, _) | Hazard::LostWrite(field, _) => {
                std::slice::from_ref(&field.owner)
            }
            Hazard::Deadlock(classes) => classes,
        }
    }

    /// Names the finding without any line, so that it survives edits.
    fn key(&self) -> String {
        let classes =
            || self.classes().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        format!("{} {}", self.rule(), self.field().map_or_else(classes, Field::to_string))
    }

    fn is_suppressed(&self, sources: &Sources) -> bool {
        let (warning, field) =
            (format!("clinit:{}", self.rule()), self.field().map(|field| field.name));
        self.classes().iter().any(|class| sources.suppresses(class, field, &warning))
    }
}

struct Collector<'a> {
    program: &'a Program,
    sources: &'a Sources,
    first_stores: FxHashMap<&'static Field, Option<FirstStore>>,
    findings: BTreeMap<String, Finding>,
}

impl Hazards {
    pub fn new(program: &Program, sources: &Sources) -> Hazards {
        let settings =
            Settings { most_steps: MOST_STEPS, follows_reflection: false, ..Settings::default() };
        let mut simulator = Simulator::new(program, settings);
        let mut collector = Collector {
            program,
            sources,
            first_stores: FxHashMap::default(),
            findings: BTreeMap::new(),
        };
        let (mut runs, mut cut_short) = (Vec::new(), Vec::new());
        for entry in entries::entries(program) {
            let (first, log) = (entry[0], simulator.initialize_first(&entry).log);
            collector.read(first, &log);
            if log.reached_limit && !cut_short.contains(&first) {
                cut_short.push(first);
            }
            runs.push(Run { first, requests: log.requests });
        }
        deadlock::find(&runs).into_iter().for_each(|finding| collector.add(finding));
        let findings = collector.findings.into_values().filter(|each| !each.is_suppressed(sources));
        Hazards { findings: findings.collect(), cut_short, accepted: 0 }
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }
}

/// `if (field == null)` shows that the author expects the default.
fn is_null_test(read: &Site) -> bool {
    let next = Site { index: read.index + 1, ..*read }.instruction();
    next.is_some_and(|next| matches!(next.op, Op::If(_, Comparand::Null, _)))
}

impl Collector<'_> {
    /// Of several ways to one finding, it keeps the shortest.
    fn add(&mut self, finding: Finding) {
        let length =
            |finding: &Finding| finding.threads.iter().map(|each| each.stack.len()).sum::<usize>();
        if self.findings.get(&finding.key()).is_none_or(|known| length(&finding) < length(known)) {
            self.findings.insert(finding.key(), finding);
        }
    }

    fn read(&mut self, first: &'static Class, log: &Log) {
        let thread = |stack: &Stack| {
            vec![Thread { first, held: Vec::new(), needs: None, stack: stack.clone() }]
        };
        for (position, access) in
            log.accesses.iter().enumerate().filter(|each| each.1.field.owner.is_input())
        {
            if let Some((hazard, culprit)) = self.hazard(access, &log.accesses[..position]) {
                self.add(Finding { hazard, threads: thread(&culprit.stack) });
            }
        }
        for event in log.events.iter().filter(|event| {
            event.incident == Incident::BlocksAwaitedThread && event.class.is_input()
        }) {
            self.add(Finding {
                hazard: Hazard::Deadlock(vec![event.class]),
                threads: thread(&event.stack),
            });
        }
    }

    /// What is wrong with an access, and the access to show for it.
    fn hazard<'a>(
        &mut self,
        access: &'a Access,
        earlier: &'a [Access],
    ) -> Option<(Hazard, &'a Access)> {
        let (field, site) = (access.field, access.stack.last()?);
        let find = || FirstStore::find(self.program, self.sources, field);
        let store = (*self.first_stores.entry(field).or_insert_with(find))?;
        let Some(written) = access.written else {
            let is_bookkeeping =
                field.flags.contains(Flags::SYNTHETIC) && !field.name.starts_with("$VALUES");
            let is_harmless = is_bookkeeping || store.is_default || is_null_test(site);
            return (!is_harmless).then_some((Hazard::EarlyRead(field, store.site), access));
        };
        if *site != store.site
            || !store.is_declaration
            || field.flags.is_final()
            || !access.before.is_assigned()
        {
            return None;
        }
        // An initializer that returns what it stored loses nothing; nor does one side of a branch.
        let is_before_store = |write: &&Access| {
            write.stack.last().is_some_and(|at| at.method != site.method || at.index < site.index)
        };
        let lost = earlier
            .iter()
            .filter(is_before_store)
            .rfind(|each| each.field == field && each.written.is_some())?;
        (written != access.before).then_some((Hazard::LostWrite(field, store.site), lost))
    }
}
