//! A sparse array that is cheap to copy. To compare or unite two copies costs only as much as they
//! differ.

use std::rc::Rc;

const BITS: u32 = 5;
const WIDTH: usize = 1 << BITS;

pub struct Table<T> {
    root: Child<T>,
    /// How many bits of an index lie below those that the root tells apart.
    shift: u32,
}

type Child<T> = Option<Rc<Node<T>>>;

enum Node<T> {
    Branch([Child<T>; WIDTH]),
    Leaf([Option<Rc<T>>; WIDTH]),
}

/// Which indices a comparison asks for.
#[derive(Clone, Copy, PartialEq)]
enum Present {
    InEither,
    InBoth,
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table { root: None, shift: 0 }
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Table<T> {
        Table { root: self.root.clone(), shift: self.shift }
    }
}

impl<T> Clone for Node<T> {
    fn clone(&self) -> Node<T> {
        match self {
            Node::Branch(children) => Node::Branch(children.clone()),
            Node::Leaf(values) => Node::Leaf(values.clone()),
        }
    }
}

impl<T> Node<T> {
    fn empty(shift: u32) -> Rc<Node<T>> {
        Rc::new(match shift {
            0 => Node::Leaf([const { None }; WIDTH]),
            _ => Node::Branch([const { None }; WIDTH]),
        })
    }

    fn child(&self, position: usize) -> Option<&Node<T>> {
        let Node::Branch(children) = self else { return None };
        children[position].as_deref()
    }

    /// Of the child or the value at a position; zero if there is none.
    #[inline]
    fn address(node: Option<&Node<T>>, position: usize) -> usize {
        match node {
            Some(Node::Branch(children)) => {
                children[position].as_ref().map_or(0, |child| Rc::as_ptr(child).addr())
            }
            Some(Node::Leaf(values)) => {
                values[position].as_ref().map_or(0, |value| Rc::as_ptr(value).addr())
            }
            None => 0,
        }
    }
}

impl<T> Table<T> {
    #[inline]
    fn find(&self, index: usize) -> Option<&Rc<T>> {
        let (mut node, mut shift) = (self.root.as_deref()?, self.shift);
        if index >> shift >= WIDTH {
            return None;
        }
        loop {
            match node {
                Node::Branch(children) => node = children[(index >> shift) % WIDTH].as_deref()?,
                Node::Leaf(values) => return values[index % WIDTH].as_ref(),
            }
            shift -= BITS;
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.find(index).map(Rc::as_ref)
    }

    fn grow_to(&mut self, shift: u32) {
        while self.shift < shift {
            self.shift += BITS;
            self.root = self.root.take().map(|root| {
                let mut children = [const { None }; WIDTH];
                children[0] = Some(root);
                Rc::new(Node::Branch(children))
            });
        }
    }

    #[inline]
    fn slot(&mut self, index: usize) -> &mut Option<Rc<T>> {
        while index >> self.shift >= WIDTH {
            self.grow_to(self.shift + BITS);
        }
        let (mut child, mut shift) = (&mut self.root, self.shift);
        loop {
            match Rc::make_mut(child.get_or_insert_with(|| Node::empty(shift))) {
                Node::Branch(children) => child = &mut children[(index >> shift) % WIDTH],
                Node::Leaf(values) => return &mut values[index % WIDTH],
            }
            shift -= BITS;
        }
    }

    pub fn set(&mut self, index: usize, value: T) {
        *self.slot(index) = Some(Rc::new(value));
    }

    /// Takes the other table's entry, without copying it.
    pub fn share(&mut self, index: usize, other: &Table<T>) {
        *self.slot(index) = other.find(index).cloned();
    }

    pub fn indices(&self) -> Vec<usize> {
        self.differences(&Table::default())
    }

    /// The indices at which the two tables may differ.
    pub fn differences(&self, other: &Table<T>) -> Vec<usize> {
        self.compare(other, Present::InEither)
    }

    /// The indices at which each table has an entry of its own.
    pub fn clashes<U>(&self, other: &Table<U>) -> Vec<usize> {
        self.compare(other, Present::InBoth)
    }

    fn compare<U>(&self, other: &Table<U>, present: Present) -> Vec<usize> {
        let mut indices = Vec::new();
        let roots = (self.root.as_ref(), other.root.as_ref());
        if roots.0.map(|root| Rc::as_ptr(root).addr())
            != roots.1.map(|root| Rc::as_ptr(root).addr())
        {
            let (mut ours, mut theirs) = (self.clone(), other.clone());
            ours.grow_to(theirs.shift);
            theirs.grow_to(ours.shift);
            let nodes = (ours.root.as_deref(), theirs.root.as_deref());
            compare_nodes(nodes, (0, ours.shift), present, &mut indices);
        }
        indices
    }

    /// Takes the other table's entry wherever it has none.
    pub fn fill_from(&mut self, other: &Table<T>) {
        let mut other = other.clone();
        other.grow_to(self.shift);
        self.grow_to(other.shift);
        fill(&mut self.root, &other.root);
    }
}

impl<T: Clone> Table<T> {
    #[inline]
    pub fn get_or_insert(&mut self, index: usize, create: impl FnOnce() -> T) -> &mut T {
        Rc::make_mut(self.slot(index).get_or_insert_with(|| Rc::new(create())))
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.slot(index).as_mut().map(Rc::make_mut)
    }
}

fn compare_nodes<T, U>(
    (ours, theirs): (Option<&Node<T>>, Option<&Node<U>>),
    (start, shift): (usize, u32),
    present: Present,
    indices: &mut Vec<usize>,
) {
    for position in 0..WIDTH {
        let (left, right) = (Node::address(ours, position), Node::address(theirs, position));
        if left == right || present == Present::InBoth && (left == 0 || right == 0) {
            continue;
        }
        let index = start + (position << shift);
        if shift == 0 {
            indices.push(index);
        } else {
            let ours = ours.and_then(|node| node.child(position));
            let theirs = theirs.and_then(|node| node.child(position));
            compare_nodes((ours, theirs), (index, shift - BITS), present, indices);
        }
    }
}

fn fill<T>(ours: &mut Child<T>, theirs: &Child<T>) {
    match (&mut *ours, theirs) {
        (None, _) => ours.clone_from(theirs),
        (Some(node), Some(other)) if !Rc::ptr_eq(node, other) => {
            match (Rc::make_mut(node), &**other) {
                (Node::Branch(children), Node::Branch(others)) => {
                    children.iter_mut().zip(others).for_each(|(child, other)| fill(child, other));
                }
                (Node::Leaf(values), Node::Leaf(others)) => {
                    let gaps = values.iter_mut().zip(others).filter(|pair| pair.0.is_none());
                    gaps.for_each(|(value, other)| value.clone_from(other));
                }
                _ => {}
            }
        }
        _ => {}
    }
}
