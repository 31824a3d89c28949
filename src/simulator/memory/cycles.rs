//! Finds the classes whose initializers need each other, as they are being initialized.

use crate::simulator::program::JvmClass;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Cycles {
    /// The classes in progress in all nested trials, the outermost first, each with its trial's
    /// level.
    in_progress: Vec<(&'static JvmClass, usize)>,
    positions: FxHashMap<&'static JvmClass, usize>,
    /// Leads from each class of a cycle towards the one that stands for it.
    towards_first: FxHashMap<&'static JvmClass, &'static JvmClass>,
    /// By the class that stands for a cycle, how many others it has.
    others: FxHashMap<&'static JvmClass, usize>,
}

impl Cycles {
    pub fn enter(&mut self, class: &'static JvmClass, level: usize) {
        self.positions.insert(class, self.in_progress.len());
        self.in_progress.push((class, level));
    }

    pub fn leave(&mut self) {
        if let Some((class, _)) = self.in_progress.pop() {
            self.positions.remove(class);
        }
    }

    /// If the class is in progress, joins it with all that were begun since, and gives its level.
    pub fn close_at(&mut self, class: &'static JvmClass) -> Option<usize> {
        let position = *self.positions.get(class)?;
        for later in position + 1..self.in_progress.len() {
            self.join(class, self.in_progress[later].0);
        }
        Some(self.in_progress[position].1)
    }

    pub fn are_joined(&mut self, one: &'static JvmClass, other: &'static JvmClass) -> bool {
        self.first_of(one) == self.first_of(other)
    }

    /// The class that stands for the larger cycle goes on to stand for both.
    fn join(&mut self, one: &'static JvmClass, other: &'static JvmClass) {
        let mut firsts = [self.first_of(other), self.first_of(one)];
        firsts.sort_by_key(|first| self.others.get(first).copied());
        let [smaller, larger] = firsts;
        if smaller != larger {
            self.towards_first.insert(smaller, larger);
            *self.others.entry(larger).or_default() += 1 + self.others.remove(smaller).unwrap_or(0);
        }
    }

    /// The class that stands for a class's cycle; itself if it is on none.
    pub fn first_of(&mut self, class: &'static JvmClass) -> &'static JvmClass {
        let way = std::iter::successors(Some(class), |each| self.towards_first.get(each).copied());
        let first = way.last().unwrap_or(class);
        if first != class {
            self.towards_first.insert(class, first);
        }
        first
    }
}
