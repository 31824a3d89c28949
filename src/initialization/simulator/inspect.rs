//! Questions about the heap that a run has left.

use super::*;

impl Simulator<'_> {
    /// The objects of this run that `roots` lead to, each with the position of the first that does.
    pub fn reachable_from_each(&self, roots: &[Value]) -> Vec<(usize, Value)> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        let mut pending: Vec<(usize, Value)> = roots.iter().copied().enumerate().rev().collect();
        while let Some((root, value)) = pending.pop() {
            if let Value::Object(id @ ObjectId::Own(_)) = value
                && seen.insert(id)
            {
                found.push((root, value));
                let slots = self.object(value).into_iter().flat_map(|object| &object.slots);
                let references = slots.filter(|slot| slot.object().is_some());
                pending.extend(references.map(|&reference| (root, reference)));
            }
        }
        found
    }

    /// For a lambda, the interfaces that its class names: the functional one, and any markers.
    pub fn interfaces_of_lambda(&self, value: Value) -> Option<Vec<&'static Class>> {
        let Kind::Lambda(site) = self.kind_of(value)? else { return None };
        let markers = site.arguments.iter().map(|&index| self.program.class_at(site.class, index));
        Some(markers.chain([self.class_of(value)]).flatten().collect())
    }
}
