//! `clinit check`: initialization that reads a default, loses a write, or deadlocks.
//!
//! It simulates each way in which a class can be initialized first. Every finding comes from a path
//! that was followed, so code that the simulator only scanned raises none.

mod baseline;
mod deadlock;
mod entries;
mod report;
mod sarif;
mod warnings;

pub use warnings::warnings;

use super::Sources;
use super::program::{Class, Comparand, Field, Op, Program};
use super::simulator::*;
use super::sources::FirstStore;
use crate::symbols::Flags;
use deadlock::Run;
use entries::{Covered, Entry};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub struct Hazards {
    findings: Vec<Finding>,
    /// The classes whose initializers a limit cut short.
    cut_short: Vec<&'static Class>,
    accepted: usize,
}

struct Finding {
    hazard: Hazard,
    /// Two for a deadlock, else one.
    threads: Vec<Thread>,
    /// Each class needs the next, and the last the first. Empty for a hazard within one class.
    cycle: Vec<Link>,
    /// The other classes with which the same statement closes a cycle.
    likewise: Vec<&'static Class>,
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
    /// For a first class that is hidden: the classes whose methods lead to it.
    after: Vec<&'static Class>,
    held: Vec<&'static Class>,
    needs: Option<&'static Class>,
    needs_supertype: bool,
    stack: Stack,
}

/// A class on a cycle.
#[derive(Clone, Copy)]
struct Link {
    class: &'static Class,
    /// Where the class before it needs it; `None` if as a supertype.
    site: Option<Site>,
}

#[derive(Clone, Copy)]
enum Rule {
    EarlyRead,
    LostWrite,
    Deadlock,
}

impl Rule {
    const ALL: [Rule; 3] = [Rule::EarlyRead, Rule::LostWrite, Rule::Deadlock];

    fn name(self) -> &'static str {
        match self {
            Rule::EarlyRead => "early-read",
            Rule::LostWrite => "lost-write",
            Rule::Deadlock => "init-deadlock",
        }
    }

    fn summary(self) -> &'static str {
        match self {
            Rule::EarlyRead => "A static is read before its initializer has set it.",
            Rule::LostWrite => "A static is written, and then its initializer replaces the value.",
            Rule::Deadlock => "Initializing a class can make threads wait for each other forever.",
        }
    }
}

impl Link {
    fn of(request: &Request) -> Link {
        let is_supertype = matches!(request.cause, Cause::SupertypeOf(_));
        Link { class: request.class, site: request.stack.last().copied().filter(|_| !is_supertype) }
    }

    /// How each of the classes that a run holds came to be needed.
    fn chain(held: &[&'static Class], requests: &[Request]) -> Vec<Link> {
        let request = |class| requests.iter().find(|request| request.class == class);
        held.iter().filter_map(|&class| request(class)).map(Link::of).collect()
    }
}

impl Thread {
    /// `held` tells how far the run had got through its entry.
    fn new(entry: &Entry, held: &[&'static Class], stack: &[Site]) -> Thread {
        let position = entry.iter().position(|class| Some(class) == held.first());
        let position = position.unwrap_or(entry.len() - 1);
        Thread {
            first: entry[position],
            after: entry[..position].into(),
            held: Vec::new(),
            needs: None,
            needs_supertype: false,
            stack: stack.into(),
        }
    }
}

impl Finding {
    fn rule(&self) -> Rule {
        match self.hazard {
            Hazard::EarlyRead(..) => Rule::EarlyRead,
            Hazard::LostWrite(..) => Rule::LostWrite,
            Hazard::Deadlock(_) => Rule::Deadlock,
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
        format!("{} {}", self.rule().name(), self.field().map_or_else(classes, Field::to_string))
    }

    /// On one of its classes, on its field, or on a member on the way there.
    fn is_suppressed(&self, sources: &Sources) -> bool {
        let warning = format!("clinit:{}", self.rule().name());
        let declaration = self.field().and_then(|field| {
            let source = sources.class(field.owner)?;
            Some(source.file.line(source.variable(field.name)?.name.span.start))
        });
        let sites = self.threads.iter().flat_map(|thread| &thread.stack);
        let sites = sites.map(|site| (site.method.owner, site.line().map(u32::from)));
        let mut places = self.classes().iter().map(|&class| (class, declaration)).chain(sites);
        places.any(|(class, line)| sources.suppresses(class, line, &warning))
    }
}

struct Collector<'a> {
    program: &'a Program,
    sources: &'a Sources,
    first_stores: FxHashMap<&'static Field, Option<FirstStore>>,
    findings: BTreeMap<String, Finding>,
}

impl Hazards {
    pub fn new(
        program: &Program,
        sources: &Sources,
        show_progress: &dyn Fn(usize, usize),
    ) -> Hazards {
        let mut simulator = Simulator::new(program, Settings::new(Goal::Hazards));
        let mut collector = Collector::new(program, sources);
        let (mut runs, mut cut_short) = (Vec::new(), Vec::new());
        let entries = entries::entries(program);
        let mut covered = Covered::default();
        for (done, entry) in entries.iter().enumerate() {
            show_progress(done, entries.len());
            if covered.covers(entry) {
                continue;
            }
            let log = simulator.initialize_first(entry).log;
            covered.add(entry, &log);
            collector.read_accesses(entry, &log);
            collector.read_hangs(entry, &log);
            cut_short.extend(log.cut_short);
            runs.push(Run { entry: entry.clone(), requests: log.requests });
        }
        cut_short.sort_by_key(|class: &&Class| class.name);
        cut_short.dedup();
        deadlock::find(&runs).into_iter().for_each(|finding| collector.add(finding));
        Hazards { findings: collector.finish(), cut_short, accepted: 0 }
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }
}

/// `if (field == null)` shows that the author expects the default. A value that is dropped was
/// read only to initialize its class.
fn is_deliberate(read: &Site) -> bool {
    let is_loaded =
        |slot| read.method.ops().any(|(_, op)| matches!(*op, Op::Load(at, _) if at == slot));
    (Site { index: read.index + 1, ..*read }).instruction().is_some_and(|next| match next.op {
        Op::If(_, Comparand::Null, _) | Op::Pop(_) => true,
        Op::Store(slot, _) => !is_loaded(slot),
        _ => false,
    })
}

impl<'p> Collector<'p> {
    fn new(program: &'p Program, sources: &'p Sources) -> Collector<'p> {
        Collector {
            program,
            sources,
            first_stores: FxHashMap::default(),
            findings: BTreeMap::new(),
        }
    }

    /// Of several ways to one finding, it keeps the shortest.
    fn add(&mut self, finding: Finding) {
        let length =
            |finding: &Finding| finding.threads.iter().map(|each| each.stack.len()).sum::<usize>();
        if self.findings.get(&finding.key()).is_none_or(|known| length(&finding) < length(known)) {
            self.findings.insert(finding.key(), finding);
        }
    }

    fn finish(self) -> Vec<Finding> {
        self.findings.into_values().filter(|each| !each.is_suppressed(self.sources)).collect()
    }

    fn read_accesses(&mut self, entry: &Entry, log: &Log) {
        let accesses = log.accesses.iter().enumerate();
        for (position, access) in accesses.filter(|each| each.1.field.owner.is_input()) {
            let Some((hazard, culprit)) = self.hazard(access, &log.accesses[..position]) else {
                continue;
            };
            let start = culprit.held.iter().position(|&class| class == culprit.field.owner);
            let mut cycle = Link::chain(&culprit.held[start.unwrap_or(0)..], &log.requests);
            match &mut cycle[..] {
                [owner, _, ..] => owner.site = culprit.stack.last().copied(),
                _ => cycle.clear(),
            }
            self.add(Finding {
                hazard,
                threads: vec![Thread::new(entry, &culprit.held, &culprit.stack)],
                cycle,
                likewise: Vec::new(),
            });
        }
    }

    fn read_hangs(&mut self, entry: &Entry, log: &Log) {
        for Hang { class, waiter, worker } in log.hangs.iter().filter(|hang| hang.class.is_input())
        {
            let threads = vec![
                Thread { held: vec![class], ..Thread::new(entry, &[class], waiter) },
                Thread { needs: Some(class), ..Thread::new(entry, &[class], worker) },
            ];
            let cycle = vec![Link { class, site: worker.last().or(waiter.last()).copied() }];
            self.add(Finding {
                hazard: Hazard::Deadlock(vec![class]),
                threads,
                cycle,
                likewise: Vec::new(),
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
            let is_harmless = is_bookkeeping || store.is_default || is_deliberate(site);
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
