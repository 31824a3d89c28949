//! Puts the warnings of all classes into the order in which javac checks those.
//!
//! It takes the top-level classes one by one, but checks a superclass before its subclass, and
//! finishes the superclasses of a class before it goes on to the next.

use crate::base::diagnostic::{Diagnostic, Phase, Turn};
use crate::model::symbols::Class;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// The checking of one class. It names no class in code, which is freed with its file.
#[derive(Clone, Copy)]
pub struct Visit {
    class: Option<&'static Class>,
    superclass: Option<&'static Class>,
    start: Turn,
    pub(super) end: Turn,
}

impl Visit {
    pub(super) fn new(class: &'static Class, start: Turn) -> Visit {
        let lasting = |class: &&'static Class| !class.is_in_code();
        let superclass = class.superclass().filter(lasting);
        Visit { class: Some(class).filter(lasting), superclass, start, end: start }
    }
}

/// What was reported for one top-level class, or without any visits for a file's header.
pub struct Findings {
    /// In the order in which they start.
    pub visits: Vec<Visit>,
    /// By phase and turn.
    pub diagnostics: Vec<Diagnostic>,
}

struct Schedule {
    visits: Vec<Vec<Visit>>,
    /// For each visit, what was found in it and not in one inside it.
    checked: Vec<Vec<VecDeque<Diagnostic>>>,
    analyzed: Vec<Vec<Diagnostic>>,
    /// The index of each class's top-level class, and that of its visit there.
    places: FxHashMap<&'static Class, (usize, usize)>,
    started: FxHashSet<(usize, usize)>,
    finished: FxHashSet<usize>,
    ordered: Vec<Diagnostic>,
}

fn innermost(visits: &[Visit], turn: Turn) -> usize {
    let started = visits.partition_point(|visit| visit.start <= turn);
    visits[..started].iter().rposition(|visit| turn <= visit.end).unwrap_or(0)
}

/// For a compilation without errors.
pub fn in_javac_order(all: Vec<Findings>) -> Vec<Diagnostic> {
    let (visits, checked, analyzed, places, started, finished, ordered) = Default::default();
    let mut schedule = Schedule { visits, checked, analyzed, places, started, finished, ordered };
    all.into_iter().for_each(|findings| schedule.add(findings));
    (0..schedule.visits.len()).for_each(|top| schedule.finish(top));
    schedule.ordered
}

impl Schedule {
    fn add(&mut self, Findings { visits, diagnostics }: Findings) {
        let (mut checked, mut analyzed) = (vec![VecDeque::new(); visits.len()], Vec::new());
        for diagnostic in diagnostics {
            match checked.get_mut(innermost(&visits, diagnostic.turn)) {
                Some(own) if diagnostic.phase == Phase::Check => own.push_back(diagnostic),
                _ => analyzed.push(diagnostic),
            }
        }
        let top = self.visits.len();
        let numbered = visits.iter().enumerate();
        self.places
            .extend(numbered.filter_map(|(index, visit)| Some((visit.class?, (top, index)))));
        self.visits.push(visits);
        self.checked.push(checked);
        self.analyzed.push(analyzed);
    }

    fn place_of(&self, class: Option<&'static Class>) -> Option<(usize, usize)> {
        self.places.get(class?).copied()
    }

    fn check(&mut self, (top, index): (usize, usize)) {
        let Some(&visit) =
            self.visits[top].get(index).filter(|_| !self.started.contains(&(top, index)))
        else {
            return;
        };
        let enclosing = visit.class.and_then(|class| class.outline().enclosing_class);
        for before in [visit.superclass, enclosing] {
            self.place_of(before).into_iter().for_each(|place| self.check(place));
        }
        if !self.started.insert((top, index)) {
            return;
        }
        let mut next = index + 1;
        while let Some(&inner) = self.visits[top].get(next).filter(|inner| inner.start < visit.end)
        {
            let own = &mut self.checked[top][index];
            let earlier = own.iter().take_while(|each| each.turn < inner.start).count();
            self.ordered.extend(own.drain(..earlier));
            self.check((top, next));
            next = self.visits[top].partition_point(|later| later.start <= inner.end);
        }
        self.ordered.extend(self.checked[top][index].drain(..));
    }

    fn finish(&mut self, top: usize) {
        if !self.finished.insert(top) {
            return;
        }
        self.check((top, 0));
        self.ordered.append(&mut self.analyzed[top]);
        for index in 0..self.visits[top].len() {
            let superclass = self.place_of(self.visits[top][index].superclass);
            superclass.into_iter().for_each(|(other, _)| self.finish(other));
        }
    }
}
