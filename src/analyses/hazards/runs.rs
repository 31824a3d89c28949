//! Runs the simulator from one way in, and keeps what the search needs of its log.

use super::Search;
use super::entries::{initializers, is_open};
use super::finding::{Finding, Link, Origin, Resource, Rule, Thread};
use super::incidents::Incidents;
use crate::simulator::program::{JvmClass, Method};
use crate::simulator::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Each class of a cycle runs all of it, which is quadratic. So with the default budget, one shard
/// stops running them after so many initializations.
const MOST_SPENT_ON_CYCLE: u64 = 100_000;
/// Those of a run count once more for each so many that it has.
const LONG_RUN: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    /// A class by itself, even if ordinary code cannot start there.
    Alone(&'static JvmClass),
    /// An open class, and then each hidden one that the methods of the one before use.
    Way(Vec<&'static JvmClass>),
    /// With the lock that it may take.
    Call(&'static Method, Lock),
}

pub(super) struct Run {
    pub entry: Entry,
    /// `None` until it is known that ordinary code can make this run happen.
    pub origin: Option<Origin>,
    /// The requests for classes, in order, and then those for locks.
    pub needs: Vec<Need>,
    /// Those that one thread meets. Their origins lie within the run.
    incidents: Vec<Finding>,
    pub cut_short: Vec<&'static JvmClass>,
}

/// A moment at which a run asks for a class or a lock.
pub(super) struct Need {
    pub resource: Resource,
    /// How many requests for classes came before it.
    pub position: usize,
    pub is_supertype: bool,
    /// It needs a lock only for reading.
    pub is_shared: bool,
    is_recalled: bool,
    pub stack: Stack,
    pub held: Chain<&'static JvmClass>,
    pub locks: Chain<HeldLock>,
    pub condition: Option<Box<Condition>>,
}

pub(super) struct Runner<'a> {
    simulator: Simulator<'a>,
    incidents: Incidents<'a>,
    most_spent_on_cycle: u64,
    spent_on_cycle: FxHashMap<&'static JvmClass, u64>,
}

impl Entry {
    /// The class that it is about.
    pub fn class(&self) -> &'static JvmClass {
        match self {
            Entry::Alone(class) => class,
            Entry::Way(classes) => classes[classes.len() - 1],
            Entry::Call(method, _) => method.owner,
        }
    }

    /// `held` tells how far the run had got.
    pub fn origin(&self, held: &Chain<&'static JvmClass>) -> Origin {
        match self {
            Entry::Alone(class) => Origin::at(class),
            Entry::Way(classes) => {
                let outermost = held.backwards().last();
                let position = classes.iter().position(|&class| Some(class) == outermost);
                let position = position.unwrap_or(classes.len() - 1);
                Origin { after: classes[..position].into(), ..Origin::at(classes[position]) }
            }
            Entry::Call(method, _) => Origin { calls: Some(method), ..Origin::at(method.owner) },
        }
    }
}

impl Need {
    pub fn all_in(log: &Log) -> Vec<Need> {
        let classes = log.requests.iter().enumerate().map(|(position, request)| Need {
            resource: Resource::Class(request.class),
            position,
            is_supertype: matches!(request.cause, Cause::SupertypeOf(_)),
            is_shared: false,
            is_recalled: request.manner == Manner::Recalled,
            stack: request.stack.clone(),
            held: request.held.clone(),
            locks: request.locks.clone(),
            condition: request.condition.map(Box::new),
        });
        let locks = log.acquisitions.iter().map(|acquisition| Need {
            resource: Resource::Lock(acquisition.lock),
            position: acquisition.position,
            is_supertype: false,
            is_shared: acquisition.is_shared,
            is_recalled: false,
            stack: acquisition.stack.clone(),
            held: acquisition.held.clone(),
            locks: acquisition.locks.clone(),
            condition: acquisition.condition.map(Box::new),
        });
        classes.chain(locks).collect()
    }

    pub fn link(&self) -> Link {
        Link {
            resource: self.resource,
            site: self.stack.last().copied().filter(|_| !self.is_supertype),
        }
    }

    /// The classes and the locks that it holds, in the order in which it took them.
    pub fn holdings(&self) -> Vec<Resource> {
        let mut holdings: Vec<Resource> =
            self.held.to_vec().into_iter().map(Resource::Class).collect();
        for HeldLock { lock, classes_held, .. } in self.locks.backwards() {
            if let Some(lock) = lock.map(Resource::Lock) {
                holdings.retain(|&later| later != lock);
                holdings.insert(classes_held.min(holdings.len()), lock);
            }
        }
        holdings
    }
}

impl Run {
    /// How ordinary code comes to the point where the run holds these classes.
    pub fn origin_at(&self, held: &Chain<&'static JvmClass>) -> Origin {
        match (&self.entry, &self.origin) {
            (Entry::Alone(_), Some(origin)) => origin.clone(),
            (entry, _) => entry.origin(held),
        }
    }

    pub fn has_incidents(&self) -> bool {
        !self.incidents.is_empty()
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let origin = self.origin.as_ref().filter(|origin| origin.first != self.entry.class());
        self.incidents.iter().cloned().map(move |mut finding| {
            if let (Entry::Alone(_), Some(origin), Some(thread)) =
                (&self.entry, origin, finding.threads.first_mut())
            {
                let held = std::mem::take(&mut thread.held);
                *thread = Thread { held, ..Thread::new(origin.clone(), &thread.stack) };
            }
            finding
        })
    }
}

impl<'a> Runner<'a> {
    pub fn new(search: &Search<'a>) -> Runner<'a> {
        let settings =
            Settings { most_steps: search.budget, remembers: true, ..Settings::new(Goal::Hazards) };
        Runner {
            simulator: Simulator::new(search.program, settings),
            incidents: Incidents::new(search.program, search.sources),
            most_spent_on_cycle: MOST_SPENT_ON_CYCLE
                .saturating_mul(search.budget.div_ceil(HAZARD_STEPS)),
            spent_on_cycle: FxHashMap::default(),
        }
    }

    pub fn run(&mut self, entry: &Entry) -> Run {
        let is_ordinary = !matches!(entry, Entry::Alone(class) if !is_open(class));
        let origin = is_ordinary.then(|| entry.origin(&Chain::default()));
        let member = initializers(entry.class()).next().unwrap_or(entry.class());
        let spent = self.spent_on_cycle.get(self.simulator.cycle_of(member));
        if spent.is_some_and(|&spent| spent > self.most_spent_on_cycle) {
            let (needs, incidents, cut_short) = (Vec::new(), Vec::new(), vec![entry.class()]);
            return Run { entry: entry.clone(), origin, needs, incidents, cut_short };
        }
        let outcome = match entry {
            Entry::Alone(class) => self.simulator.outcome_alone(class),
            Entry::Way(classes) => Rc::new(self.simulator.initialize_first(classes)),
            Entry::Call(method, lock) => Rc::new(self.simulator.call_first(method, *lock)),
        };
        let needs = Need::all_in(&outcome.log);
        *self.spent_on_cycle.entry(self.simulator.cycle_of(member)).or_default() +=
            (needs.len() * (1 + needs.len() / LONG_RUN)) as u64;
        // Ordinary methods are run only for the locks that they hold.
        let (incidents, cut_short) = match entry {
            Entry::Call(..) => Default::default(),
            _ => (
                self.incidents.of(entry, &outcome, &needs),
                outcome.log.cut_short.iter().copied().collect(),
            ),
        };
        Run { entry: entry.clone(), origin, needs, incidents, cut_short }
    }
}

/// Gives an origin to the run of each hidden class that an ordinary run initializes just as it goes
/// alone.
pub(super) fn trace_to_open_classes(runs: &mut [Run]) {
    let mut untraced = FxHashMap::default();
    let mut traced = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        match run.origin {
            Some(_) => traced.push(index),
            None => drop(untraced.insert(run.entry.class(), index)),
        }
    }
    let mut next = 0;
    while let Some(&user) = traced.get(next) {
        next += 1;
        for position in 0..runs[user].needs.len() {
            let need = &runs[user].needs[position];
            let Some(&used) = need.resource.class().and_then(|class| untraced.get(class)) else {
                continue;
            };
            // A class that always throws is never recalled.
            let mut incidents = runs[used].incidents.iter();
            let always_throws = incidents.any(|it| it.hazard.rule() == Rule::AlwaysThrows);
            if (need.is_recalled || always_throws) && runs[used].origin.is_none() {
                let mut origin = runs[user].origin_at(&need.held);
                origin.stack = origin.stack.followed_by(&need.stack);
                runs[used].origin = Some(origin);
                traced.push(used);
            }
        }
    }
}
