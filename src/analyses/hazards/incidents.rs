//! Reads from the log of one run what goes wrong without a second user: early reads, lost writes,
//! waits that never end, and initializers that always throw.

use super::finding::{Finding, Hazard, Link, Resource, Thread};
use super::runs::{Entry, Need};
use crate::analyses::sources::{FirstStore, Sources};
use crate::base::flags::Flags;
use crate::simulator::program::{Field, JvmClass, Op, Program};
use crate::simulator::*;
use rustc_hash::FxHashMap;

pub(super) struct Incidents<'a> {
    program: &'a Program,
    sources: &'a Sources,
    first_stores: FxHashMap<&'static Field, Option<FirstStore>>,
}

/// A test for `null` shows that the author expects the default. A value that is dropped was read
/// only to initialize its class.
fn is_deliberate(read: &Access) -> bool {
    let Some(site) = read.stack.last() else { return false };
    let is_loaded =
        |slot| site.method.ops().any(|(_, op)| matches!(*op, Op::Load(at, _) if at == slot));
    let next = Site { index: site.index + 1, ..*site }.instruction();
    let is_dropped = next.is_some_and(|next| match next.op {
        Op::Pop(_) => true,
        Op::Store(slot, _) => !is_loaded(slot),
        _ => false,
    });
    is_dropped || read.is_tested && !read.is_used
}

/// The classes from the field's own to the one whose initializer uses it, if they are several.
fn cycle_of(access: &Access, held: &[&'static JvmClass], needs: &[Need]) -> Vec<Link> {
    let start = held.iter().position(|&class| class == access.field.owner).unwrap_or(0);
    if held.len() - start < 2 {
        return Vec::new();
    }
    let links: FxHashMap<Resource, Link> =
        needs.iter().rev().map(|need| (need.resource, need.link())).collect();
    let others = held[start + 1..].iter().filter_map(|&class| links.get(&Resource::Class(class)));
    let owner = Link { resource: Resource::Class(held[start]), site: access.stack.last().copied() };
    std::iter::once(owner).chain(others.copied()).collect()
}

fn hang(entry: &Entry, Hang { class, waiter, worker, condition }: &Hang) -> Finding {
    let (origin, resource) = (entry.origin(&Chain::from_iter([*class])), Resource::Class(class));
    let threads = vec![
        Thread { held: vec![resource], ..Thread::new(origin.clone(), waiter) },
        Thread { needs: Some(resource), ..Thread::new(origin, worker) },
    ];
    Finding {
        cycle: vec![Link { resource, site: worker.last().or(waiter.last()).copied() }],
        in_progress: vec![class],
        ..Finding::new(Hazard::Deadlock(vec![class], Vec::new()), threads, *condition)
    }
}

/// Every path must end in a known exception of the class's own initializer.
fn certain_failure(entry: &Entry, outcome: &Outcome) -> Option<Finding> {
    let &Entry::Alone(class) = entry else { return None };
    let is_own = |failure: &Failure| failure.class == class && failure.thrown.is_some();
    let Log { failures, reached_limit, .. } = &outcome.log;
    if outcome.can_complete || outcome.can_exit || !failures.iter().all(is_own) {
        return None;
    }
    // The earlier ones are apt to be checks that an unknown value would pass.
    let Failure { thrown, message, stack, condition, .. } = failures.last()?.clone();
    // The code past a limit may have set what is null.
    let may_be_set = *reached_limit && thrown?.name == "java/lang/NullPointerException";
    // Kotlin leaves such classes as patterns for inlining; only their copies are ever used.
    let is_pattern = stack.backwards().any(|site| site.method.name == "throwUndefinedForReified");
    if may_be_set || is_pattern {
        return None;
    }
    let hazard = Hazard::AlwaysThrows { class, thrown: thrown?, message };
    let thread = Thread::new(entry.origin(&Chain::default()), &stack);
    Some(Finding { in_progress: vec![class], ..Finding::new(hazard, vec![thread], condition) })
}

impl<'a> Incidents<'a> {
    pub fn new(program: &'a Program, sources: &'a Sources) -> Incidents<'a> {
        Incidents { program, sources, first_stores: FxHashMap::default() }
    }

    pub fn of(&mut self, entry: &Entry, outcome: &Outcome, needs: &[Need]) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut earlier_writes: FxHashMap<&Field, Vec<&Access>> = FxHashMap::default();
        for access in &outcome.log.accesses {
            let writes = earlier_writes.entry(access.field).or_default();
            let hazard = match access.written {
                Some(_) => self.lost_write(access, writes),
                None => self.early_read(access),
            };
            writes.extend(access.written.map(|_| access));
            let Some((hazard, culprit)) = hazard else { continue };
            let thread = Thread::new(entry.origin(&culprit.held), &culprit.stack);
            let in_progress = culprit.held.to_vec();
            findings.push(Finding {
                cycle: cycle_of(culprit, &in_progress, needs),
                in_progress,
                ..Finding::new(hazard, vec![thread], culprit.condition.or(access.condition))
            });
        }
        findings.extend(outcome.log.hangs.iter().map(|each| hang(entry, each)));
        // An exception that follows from another finding is no cause of its own.
        if findings.is_empty() {
            findings.extend(certain_failure(entry, outcome));
        }
        findings.retain(|finding| finding.hazard.classes().iter().all(|class| class.is_input()));
        findings
    }

    fn first_store(&mut self, field: &'static Field) -> Option<FirstStore> {
        let find = || FirstStore::find(self.program, self.sources, field);
        *self.first_stores.entry(field).or_insert_with(find)
    }

    fn early_read<'l>(&mut self, read: &'l Access) -> Option<(Hazard, &'l Access)> {
        let field = read.field;
        let is_bookkeeping =
            field.flags.contains(Flags::SYNTHETIC) && !field.name.starts_with("$VALUES");
        if is_bookkeeping || is_deliberate(read) {
            return None;
        }
        let store = self.first_store(field).filter(|store| !store.is_default)?;
        Some((Hazard::EarlyRead(field, store.site), read))
    }

    /// With the write that is lost.
    fn lost_write<'l>(
        &mut self,
        write: &Access,
        earlier: &[&'l Access],
    ) -> Option<(Hazard, &'l Access)> {
        let (field, site) = (write.field, write.stack.last()?);
        // An initializer that returns what it stored loses nothing; nor does one side of a branch.
        if field.flags.is_final()
            || !write.before.is_assigned()
            || write.written == Some(write.before)
        {
            return None;
        }
        let store = self.first_store(field).filter(|it| it.site == *site && it.is_declaration)?;
        let is_before_store = |write: &&&Access| {
            write.stack.last().is_some_and(|at| at.method != site.method || at.index < site.index)
        };
        Some((Hazard::LostWrite(field, store.site), earlier.iter().rfind(is_before_store)?))
    }
}
