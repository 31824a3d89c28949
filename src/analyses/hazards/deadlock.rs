//! Finds two runs that, on two threads, would each hold a class or a lock that the other needs.

use super::Reach;
use super::finding::{Finding, Hazard, Link, Resource, Thread};
use super::graph::Components;
use super::runs::{Need, Run};
use crate::simulator::program::JvmClass;
use crate::simulator::{HeldLock, Lock};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// Of the classes that a thread holds, the other is taken to need the first or one of the last few.
const MOST_HELD: usize = 16;
/// How many moments are tried in which one thing is held and another needed.
const MOST_WAITS: usize = 24;
/// Any two members of a cycle show it. A long one is not searched again for each pair.
const LONG_CYCLE: usize = 8;

struct IndexedRun<'a> {
    run: &'a Run,
    first_needs: OnceCell<FxHashMap<Resource, &'a Need>>,
}

/// A moment at which a run asks for something.
#[derive(Clone, Copy)]
struct Wait<'a> {
    run: &'a IndexedRun<'a>,
    need: &'a Need,
}

/// The moments at which one thing is held and another needed, the best first.
#[derive(Default)]
struct Waits<'a> {
    moments: Vec<Wait<'a>>,
    /// How many classes lie between the two in the first.
    distance: usize,
}

impl<'a> IndexedRun<'a> {
    fn first_need(&self, resource: Resource) -> Option<&'a Need> {
        let index = || self.run.needs.iter().rev().map(|need| (need.resource, need)).collect();
        self.first_needs.get_or_init(index).get(&resource).copied()
    }
}

impl Wait<'_> {
    /// Whether it gets this far while the other thread holds its classes and locks.
    fn is_reached_beside(self, other: Wait) -> bool {
        let is_needed_earlier = |class| {
            let first = self.run.first_need(Resource::Class(class));
            first.is_some_and(|first| first.position < self.need.position)
        };
        let is_excluded =
            |held: HeldLock| held.lock.is_some_and(|it| other.excludes(it, held.is_shared));
        !other.need.held.backwards().any(is_needed_earlier)
            && !self.need.locks.backwards().any(is_excluded)
    }

    /// Whether it keeps another thread from a lock. Readers do not exclude each other.
    fn excludes(self, lock: Lock, is_shared: bool) -> bool {
        let mut locks = self.need.locks.backwards();
        locks.any(|held| held.lock == Some(lock) && !(held.is_shared && is_shared))
    }

    /// What it went on to from that which the other thread needs.
    fn links(self, other: Wait) -> Vec<Link> {
        let holdings = self.need.holdings().into_iter();
        let later = holdings.skip_while(|&held| held != other.need.resource).skip(1);
        // The other thread does not wait for the locks that it took on the way.
        let later = later.filter(|held| held.class().is_some());
        let needs = later.filter_map(|held| self.run.first_need(held)).chain([self.need]);
        needs.map(Need::link).collect()
    }

    fn thread(self) -> Thread {
        Thread {
            held: self.need.holdings(),
            needs: Some(self.need.resource),
            needs_supertype: self.need.is_supertype,
            ..Thread::new(self.run.run.origin_at(&self.need.held), &self.need.stack)
        }
    }
}

/// By what is held and what is needed, where both lie on one cycle.
fn waits_of<'a>(runs: &'a [IndexedRun<'a>]) -> FxHashMap<(Resource, Resource), Waits<'a>> {
    let components = Components::of(runs.iter().map(|each| each.run));
    let all = runs.iter().flat_map(|run| run.run.needs.iter().map(move |need| Wait { run, need }));
    let mut all: Vec<Wait> =
        all.filter(|it| components.index_of(it.need.resource).is_some()).collect();
    all.sort_by_key(|wait| (wait.need.condition.is_some(), wait.need.position));
    let mut waits: FxHashMap<(Resource, Resource), Waits> = FxHashMap::default();
    for wait @ Wait { run, need } in all {
        let component = components.index_of(need.resource);
        let last = need.held.backwards().take(MOST_HELD).enumerate();
        let first = (need.held.len() > MOST_HELD).then(|| (need.held.len(), run.run.entry.class()));
        let classes = last.chain(first).map(|(distance, class)| (distance, Resource::Class(class)));
        let locks = need.locks.backwards().filter_map(|held| {
            Some((need.held.len().saturating_sub(held.classes_held), Resource::Lock(held.lock?)))
        });
        for (distance, held) in classes.chain(locks) {
            if components.index_of(held) == component {
                let known = waits.entry((held, need.resource));
                let known = known.or_insert(Waits { moments: Vec::new(), distance });
                known.moments.extend((known.moments.len() < MOST_WAITS).then_some(wait));
            }
        }
    }
    waits
}

/// `None` if the two cannot happen together, or concern no class of the input.
fn deadlock<'a>(one: Wait<'a>, other: Wait<'a>, reach: Option<&Reach>) -> Option<Finding> {
    let holds_needed = |holder: Wait, waiter: Wait| match waiter.need.resource {
        Resource::Class(class) => holder.need.held.contains(&class),
        Resource::Lock(lock) => holder.excludes(lock, waiter.need.is_shared),
    };
    let is_possible =
        |one: Wait<'a>, other| one.is_reached_beside(other) && holds_needed(one, other);
    if !is_possible(one, other) || !is_possible(other, one) {
        return None;
    }
    let mut cycle = [one.links(other), other.links(one)].concat();
    cycle.rotate_right(1);
    let mut classes: Vec<&JvmClass> =
        cycle.iter().filter_map(|link| link.resource.class()).collect();
    let entries = [&one.run.run.entry, &other.run.run.entry];
    if !classes.iter().any(|class| class.is_input())
        || reach.is_some_and(|reach| !reach.races(entries, &classes))
    {
        return None;
    }
    let mut locks: Vec<_> = cycle.iter().filter_map(|link| link.resource.lock()).collect();
    classes.sort_by_key(|class| class.name);
    locks.sort_by_cached_key(ToString::to_string);
    let condition = one.need.condition.as_deref().or(other.need.condition.as_deref()).copied();
    let threads = vec![one.thread(), other.thread()];
    Some(Finding { cycle, ..Finding::new(Hazard::Deadlock(classes, locks), threads, condition) })
}

pub(super) fn find(runs: &[Run], reach: Option<&Reach>) -> Vec<Finding> {
    let runs =
        Vec::from_iter(runs.iter().map(|run| IndexedRun { run, first_needs: OnceCell::new() }));
    let waits = waits_of(&runs);
    let pairs = waits.iter().filter_map(|(&(held, needed), forward)| {
        let backward = waits.get(&(needed, held))?;
        let names = (held.to_string(), needed.to_string());
        (names.0 < names.1).then_some((names, held, needed, forward, backward))
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|left, right| left.0.cmp(&right.0));
    pairs.sort_by_key(|(.., forward, backward)| forward.distance + backward.distance);

    let mut findings: Vec<Finding> = Vec::new();
    let mut long_cycles: Vec<FxHashSet<Resource>> = Vec::new();
    for (_, held, needed, forward, backward) in pairs {
        if long_cycles.iter().any(|cycle| cycle.contains(&held) && cycle.contains(&needed)) {
            continue;
        }
        let moments = forward.moments.iter();
        let mut moments: Vec<(Wait, Wait)> = moments
            .flat_map(|&one| backward.moments.iter().map(move |&other| (one, other)))
            .collect();
        moments.sort_by_key(|(one, other)| {
            one.need.condition.is_some() || other.need.condition.is_some()
        });
        if let Some(finding) =
            moments.into_iter().find_map(|(one, other)| deadlock(one, other, reach))
        {
            let members = finding.cycle.iter().map(|link| link.resource);
            long_cycles.extend((finding.cycle.len() > LONG_CYCLE).then(|| members.collect()));
            findings.push(finding);
        }
    }
    without_extensions(findings)
}

/// A cycle that only adds members to a smaller one has the same cause.
fn without_extensions(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.cycle.len(), finding.condition.is_some()));
    let mut kept: Vec<Finding> = Vec::new();
    // Each kept finding is listed under one of its members.
    let mut by_member: FxHashMap<Resource, Vec<usize>> = FxHashMap::default();
    for finding in findings {
        let members: FxHashSet<Resource> = finding.cycle.iter().map(|link| link.resource).collect();
        let mut smaller = members.iter().filter_map(|member| by_member.get(member)).flatten();
        if !smaller
            .any(|&index| kept[index].cycle.iter().all(|link| members.contains(&link.resource)))
        {
            let rarest =
                members.iter().min_by_key(|member| by_member.get(member).map_or(0, Vec::len));
            rarest.into_iter().for_each(|&it| by_member.entry(it).or_default().push(kept.len()));
            kept.push(finding);
        }
    }
    kept
}
