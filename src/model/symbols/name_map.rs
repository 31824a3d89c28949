//! A map that all threads read and extend without a lock.

use clinit_grammar::{Name, arena};
use once_cell::race::OnceRef;

const BRANCHES: u32 = 4;

/// A trie on the digits of a name's number. An entry is never changed or removed.
pub struct NameMap<T: 'static>(OnceRef<'static, Node<T>>);

struct Node<T: 'static> {
    name: Name,
    value: T,
    below: [NameMap<T>; BRANCHES as usize],
}

impl<T> Default for NameMap<T> {
    fn default() -> NameMap<T> {
        NameMap(OnceRef::new())
    }
}

impl<T: Copy> NameMap<T> {
    #[inline]
    pub fn get(&self, name: Name) -> Option<T> {
        let (mut node, mut digits) = (self.0.get()?, name.index());
        while node.name != name {
            node = node.below[(digits % BRANCHES) as usize].0.get()?;
            digits /= BRANCHES;
        }
        Some(node.value)
    }

    /// Two threads may both run `create`, and then both get the first result.
    #[inline]
    pub fn get_or_insert(&self, name: Name, create: impl FnOnce() -> T) -> T {
        self.get(name).unwrap_or_else(|| self.insert(name, create()))
    }

    /// Returns the earlier value, if there is one.
    pub fn insert(&self, name: Name, value: T) -> T {
        let new = arena::alloc(Node { name, value, below: Default::default() });
        let (mut node, mut digits) = (self.0.get_or_init(|| new), name.index());
        while node.name != name {
            node = node.below[(digits % BRANCHES) as usize].0.get_or_init(|| new);
            digits /= BRANCHES;
        }
        node.value
    }

    /// In an order that depends on the schedule.
    pub fn for_each_name(&self, visit: &mut impl FnMut(Name)) {
        if let Some(node) = self.0.get() {
            visit(node.name);
            node.below.iter().for_each(|branch| branch.for_each_name(visit));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rayon::prelude::*;

    #[test]
    fn threads_that_insert_one_name_agree_on_its_value() {
        let (map, name) = (NameMap::default(), |number| Name::new(&format!("n{}", number % 500)));
        let insert = |number: u32| map.insert(name(number), number);
        let kept: Vec<u32> = (0..4000).into_par_iter().map(insert).collect();
        assert!((0..).zip(kept).all(|(number, value)| map.get(name(number)) == Some(value)));
        let mut count = 0;
        map.for_each_name(&mut |_| count += 1);
        assert_eq!((count, map.get(Name::new("other"))), (500, None));
    }
}
