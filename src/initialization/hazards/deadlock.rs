//! Finds two runs that, on two threads, would each hold a class that the other needs.

use super::{Finding, Hazard, Thread};
use crate::initialization::program::Class;
use crate::initialization::simulator::{Cause, Request};
use rustc_hash::FxHashMap;

/// The first requests of one run, in order.
pub(super) struct Run {
    pub first: &'static Class,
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

    fn thread(self) -> Thread {
        let Request { class, stack, held, .. } = self.request().clone();
        Thread { first: self.run.first, held, needs: Some(class), stack }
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

    // A cycle that only adds classes to a smaller one has the same cause.
    let mut findings: Vec<Finding> = Vec::new();
    for (classes, _, _, waits) in cycles {
        let is_within =
            |finding: &Finding| finding.classes().iter().all(|class| classes.contains(class));
        if classes.iter().any(|class| class.is_input()) && !findings.iter().any(is_within) {
            findings.push(Finding {
                hazard: Hazard::Deadlock(classes),
                threads: waits.map(Wait::thread).into(),
            });
        }
    }
    findings
}
