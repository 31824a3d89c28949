//! Finds two runs that, on two threads, would each hold a class that the other needs.

use super::entries::Entry;
use super::{Finding, Hazard, Link, Thread};
use crate::initialization::program::{Class, Op};
use crate::initialization::simulator::{Cause, Request, Site};
use rustc_hash::FxHashMap;

/// The first requests of one run, in order.
pub(super) struct Run {
    pub entry: Entry,
    pub requests: Vec<Request>,
}

/// A moment at which a run asks for a class.
#[derive(Clone, Copy)]
struct Wait<'a> {
    run: &'a Run,
    position: usize,
}

impl<'a> Wait<'a> {
    fn request(self) -> &'a Request {
        &self.run.requests[self.position]
    }

    /// Whether it gets this far while the other thread holds its classes.
    fn is_reached_beside(self, other: Wait) -> bool {
        let earlier = &self.run.requests[..self.position];
        earlier.iter().all(|request| !other.request().held.contains(&request.class))
    }

    /// The classes that it holds, from the one that the other thread needs.
    fn part_of_cycle(self, other: Wait) -> impl Iterator<Item = &'static Class> {
        let needed = other.request().class;
        self.request().held.iter().copied().skip_while(move |&class| class != needed)
    }

    /// The classes that it went on to from the one that the other thread needs.
    fn links(self, other: Wait) -> Vec<Link> {
        let classes = self.part_of_cycle(other).skip(1).chain([self.request().class]);
        Link::chain(&Vec::from_iter(classes), &self.run.requests)
    }

    fn thread(self) -> Thread {
        let Request { class, cause, stack, held } = self.request();
        Thread {
            held: held.clone(),
            needs: Some(class),
            needs_supertype: matches!(cause, Cause::SupertypeOf(_)),
            ..Thread::new(&self.run.entry, held, stack)
        }
    }
}

pub(super) fn find(runs: &[Run]) -> Vec<Finding> {
    // By the class that is held and the class that is needed, the shortest ways there first.
    let mut waits: FxHashMap<(&Class, &Class), Vec<Wait>> = FxHashMap::default();
    for run in runs {
        for (position, request) in
            run.requests.iter().enumerate().filter(|each| each.1.cause != Cause::Unfollowed)
        {
            for &held in &request.held {
                waits.entry((held, request.class)).or_default().push(Wait { run, position });
            }
        }
    }
    waits.values_mut().for_each(|all| all.sort_by_key(|wait| wait.position));
    let mut cycles = Vec::new();
    for (&(held, needed), forward) in
        waits.iter().filter(|((held, needed), _)| held.name < needed.name)
    {
        let backward = waits.get(&(needed, held)).map_or(&[][..], Vec::as_slice);
        let mut pairs =
            forward.iter().flat_map(|&one| backward.iter().map(move |&other| (one, other)));
        if let Some((one, other)) =
            pairs.find(|&(a, b)| a.is_reached_beside(b) && b.is_reached_beside(a))
        {
            let mut classes: Vec<&Class> =
                one.part_of_cycle(other).chain(other.part_of_cycle(one)).collect();
            classes.sort_by_key(|class| class.name);
            cycles.push((classes, held.name, needed.name, [one, other]));
        }
    }
    cycles.sort_by_key(|(classes, held, needed, _)| (classes.len(), *held, *needed));

    let mut findings: Vec<Finding> = Vec::new();
    let mut reported: Vec<Vec<&Class>> = Vec::new();
    for (classes, _, _, waits) in cycles {
        // A cycle that only adds classes to a smaller one has the same cause.
        let is_within = |smaller: &Vec<&Class>| smaller.iter().all(|each| classes.contains(each));
        if classes.iter().all(|class| !class.is_input()) || reported.iter().any(is_within) {
            continue;
        }
        reported.push(classes.clone());
        let mut cycle = [waits[0].links(waits[1]), waits[1].links(waits[0])].concat();
        cycle.rotate_right(1);
        let statement = only_statement(&cycle);
        let has_same_cause =
            |other: &&mut Finding| statement.is_some() && only_statement(&other.cycle) == statement;
        if let Some(finding) = findings.iter_mut().find(has_same_cause) {
            let more = classes.into_iter().filter(|class| !finding.classes().contains(class));
            let more: Vec<_> = more.filter(|class| !finding.likewise.contains(class)).collect();
            finding.likewise.extend(more);
        } else {
            let (hazard, threads) = (Hazard::Deadlock(classes), waits.map(Wait::thread).into());
            findings.push(Finding { hazard, threads, cycle, likewise: Vec::new() });
        }
    }
    findings
}

/// Where a cycle has one link that is not to a supertype: the store that ends that statement.
fn only_statement(cycle: &[Link]) -> Option<Site> {
    let sites: Vec<Site> = cycle.iter().filter_map(|link| link.site).collect();
    let [Site { method, index }] = sites[..] else { return None };
    let mut rest = method.ops().skip(index);
    let (index, _) = rest.find(|(_, op)| matches!(op, Op::PutStatic(_)))?;
    Some(Site { method, index })
}
