//! Which classes and locks lie on a common cycle of "is held while the other is needed".

use super::finding::Resource;
use super::runs::Run;
use rustc_hash::{FxHashMap, FxHashSet};

/// The strongly connected components with more than one member.
pub(super) struct Components(FxHashMap<Resource, usize>);

/// Tarjan's algorithm.
#[derive(Default)]
struct Walk {
    edges: FxHashMap<Resource, Vec<Resource>>,
    /// In the order of the walk; `None` once a resource has its component.
    numbers: FxHashMap<Resource, Option<usize>>,
    open: Vec<Resource>,
    components: FxHashMap<Resource, usize>,
}

impl Components {
    pub fn of<'a>(runs: impl Iterator<Item = &'a Run>) -> Components {
        let (mut walk, mut seen) = (Walk::default(), FxHashSet::default());
        for need in runs.flat_map(|run| &run.needs) {
            let lock = need.locks.backwards().find_map(|held| held.lock).map(Resource::Lock);
            let holders =
                need.held.last().map(|&class| Resource::Class(class)).into_iter().chain(lock);
            for holder in holders.filter(|&holder| seen.insert((holder, need.resource))) {
                walk.edges.entry(holder).or_default().push(need.resource);
            }
        }
        for (start, _) in seen {
            walk.visit(start);
        }
        Components(walk.components)
    }

    /// Only its equality with another's means anything.
    pub fn index_of(&self, resource: Resource) -> Option<usize> {
        self.0.get(&resource).copied()
    }
}

impl Walk {
    /// The lowest number of an open resource that it leads to.
    fn visit(&mut self, resource: Resource) -> Option<usize> {
        if let Some(&number) = self.numbers.get(&resource) {
            return number;
        }
        let (number, height) = (self.numbers.len(), self.open.len());
        self.numbers.insert(resource, Some(number));
        self.open.push(resource);
        let successors = self.edges.remove(&resource).unwrap_or_default();
        let lowest = successors.into_iter().filter_map(|next| self.visit(next)).min();
        if lowest.is_some_and(|lowest| lowest < number) {
            return lowest;
        }
        let members = self.open.split_off(height);
        for &member in &members {
            self.numbers.insert(member, None);
            self.components.extend((members.len() > 1).then_some((member, number)));
        }
        None
    }
}
