//! A class can be initialized at build time only together with the classes that it needs.

use super::{Obstacle, Prover, unplaced};
use crate::initialization::program::Class;
use rustc_hash::{FxHashMap, FxHashSet};

type Classes = Vec<&'static Class>;

impl Prover<'_> {
    fn needs_of(&mut self, class: &'static Class) -> Classes {
        self.verdict(class).map(|proof| proof.needs).unwrap_or_default()
    }

    /// These classes, and all that the safe ones among them need, however indirectly.
    pub(super) fn with_needs(&mut self, mut classes: Classes) -> Classes {
        let mut seen: FxHashSet<&Class> = classes.iter().copied().collect();
        let mut next = 0;
        while let Some(&class) = classes.get(next) {
            classes.extend(self.needs_of(class).into_iter().filter(|&other| seen.insert(other)));
            next += 1;
        }
        classes
    }

    /// Takes back the proof of each class that needs an unsafe one.
    pub(super) fn spread_obstacles(&mut self, classes: &[&'static Class]) {
        let mut users: FxHashMap<&Class, Classes> = FxHashMap::default();
        let mut pending: Vec<(&Class, Obstacle)> = Vec::new();
        for &class in classes {
            match self.verdict(class) {
                Ok(proof) => {
                    proof
                        .needs
                        .iter()
                        .for_each(|other| users.entry(other).or_default().push(class));
                }
                Err(obstacles) => pending.extend(obstacles.first().map(|first| {
                    (class, unplaced(format!("needs {class}, which {}", first.text)))
                })),
            }
        }
        while let Some((class, obstacle)) = pending.pop() {
            for user in users.remove(class).unwrap_or_default() {
                if let Some(verdict @ Ok(_)) = self.proved.get_mut(user) {
                    *verdict = Err(vec![obstacle.clone()]);
                    pending.push((user, obstacle.clone()));
                }
            }
        }
    }
}
