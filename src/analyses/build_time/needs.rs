//! A class can be initialized at build time only together with the classes that it needs.

use super::prover::Examination;
use super::{Obstacle, unplaced};
use crate::simulator::program::JvmClass;
use rustc_hash::{FxHashMap, FxHashSet};

/// A class lists so many causes, and so many of those of each class that it initializes.
const MOST_CAUSES: usize = 200;
const MOST_INHERITED: usize = 16;

type Classes = Vec<&'static JvmClass>;

/// The examinations of the inputs, and of all that they need.
pub(super) struct Examinations(pub FxHashMap<&'static JvmClass, Examination>);

impl Examinations {
    /// These classes, and all that the safe ones among them need, however indirectly.
    pub fn with_needs(&self, mut classes: Classes) -> Classes {
        let mut seen: FxHashSet<&JvmClass> = classes.iter().copied().collect();
        let mut next = 0;
        while let Some(&class) = classes.get(next) {
            let safe = self.0.get(class).filter(|found| found.obstacles.is_empty());
            let needs = safe.into_iter().flat_map(|found| &found.proof.needs);
            classes.extend(needs.filter(|&&other| seen.insert(other)));
            next += 1;
        }
        classes
    }

    /// Adds to a class's own obstacles those of the initializers that its run only recalled.
    pub fn inherit_obstacles(&mut self, class: &'static JvmClass) {
        let recalled = self.0.get_mut(class).map(|found| std::mem::take(&mut found.recalled));
        let Some(recalled) = recalled.filter(|recalled| !recalled.is_empty()) else { return };
        recalled.iter().for_each(|each| self.inherit_obstacles(each.class));
        let inherited = |is_supertype| {
            let chosen = recalled.iter().filter(move |each| each.is_supertype == is_supertype);
            chosen.flat_map(|each| {
                let obstacles = self.0.get(each.class).into_iter().flat_map(|it| &it.obstacles);
                let placed = |obstacle: &Obstacle| Obstacle {
                    path: each.path.followed_by(&obstacle.path),
                    ..obstacle.clone()
                };
                obstacles.take(MOST_INHERITED).map(placed)
            })
        };
        let own = self.0.get(class).into_iter().flat_map(|found| found.obstacles.iter().cloned());
        let mut all: Vec<Obstacle> = inherited(true).chain(own).chain(inherited(false)).collect();
        let (has_cause, mut seen) = (all.iter().any(|it| !it.is_consequence), FxHashSet::default());
        all.retain(|each| !(has_cause && each.is_consequence) && seen.insert(each.text.clone()));
        all.truncate(MOST_CAUSES);
        all.shrink_to_fit();
        self.0.entry(class).and_modify(|found| found.obstacles = all);
    }

    /// Takes back the proof of each class that needs an unsafe one.
    pub fn spread_obstacles(&mut self, classes: &[&'static JvmClass]) {
        let mut users: FxHashMap<&JvmClass, Classes> = FxHashMap::default();
        let mut pending: Vec<(&JvmClass, Obstacle)> = Vec::new();
        for (class, found) in classes.iter().filter_map(|&class| Some((class, self.0.get(class)?)))
        {
            match found.obstacles.first() {
                Some(first) => {
                    pending.push((class, unplaced(format!("needs {class}, which {}", first.text))));
                }
                None => {
                    found.proof.needs.iter().for_each(|it| users.entry(it).or_default().push(class))
                }
            }
        }
        while let Some((class, obstacle)) = pending.pop() {
            for user in users.remove(class).unwrap_or_default() {
                if let Some(found) = self.0.get_mut(user).filter(|found| found.obstacles.is_empty())
                {
                    found.obstacles.push(obstacle.clone());
                    pending.push((user, obstacle.clone()));
                }
            }
        }
    }
}
