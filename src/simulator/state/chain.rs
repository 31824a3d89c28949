//! A stack that is free to copy, so that each entry of a log can keep the one of its moment.

use std::sync::Arc;

pub struct Chain<T>(Option<Arc<Link<T>>>);

struct Link<T> {
    value: T,
    length: usize,
    below: Chain<T>,
}

impl<T> Default for Chain<T> {
    fn default() -> Chain<T> {
        Chain(None)
    }
}

impl<T> Clone for Chain<T> {
    fn clone(&self) -> Chain<T> {
        Chain(self.0.clone())
    }
}

impl<T: Copy> Chain<T> {
    pub fn push(&mut self, value: T) {
        let (length, below) = (self.len() + 1, std::mem::take(self));
        self.0 = Some(Arc::new(Link { value, length, below }));
    }

    pub fn pop(&mut self) {
        *self = self.0.as_ref().map(|top| top.below.clone()).unwrap_or_default();
    }

    #[inline]
    pub fn last(&self) -> Option<&T> {
        self.0.as_ref().map(|top| &top.value)
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |top| top.length)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// From the last to the first.
    pub fn backwards(&self) -> impl Iterator<Item = T> + Clone {
        let links = std::iter::successors(self.0.as_deref(), |link| link.below.0.as_deref());
        links.map(|link| link.value)
    }

    pub fn to_vec(&self) -> Vec<T> {
        let mut values: Vec<T> = self.backwards().collect();
        values.reverse();
        values
    }

    pub fn followed_by(&self, more: &Chain<T>) -> Chain<T> {
        let mut all = self.clone();
        all.extend(more.to_vec());
        all
    }

    pub fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.backwards().any(|each| each == *value)
    }
}

impl<T: Copy> Extend<T> for Chain<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl<T: Copy> FromIterator<T> for Chain<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Chain<T> {
        let mut chain = Chain::default();
        chain.extend(values);
        chain
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq<[T; N]> for Chain<T> {
    fn eq(&self, values: &[T; N]) -> bool {
        self.len() == N && self.backwards().eq(values.iter().rev().copied())
    }
}
