//! The heap and the statics on one path through the program. Copies share what they do not change.

use super::{Kind, ObjectId, Reason, Value};
use crate::initialization::program::Class;
use std::rc::Rc;

const CHUNK: usize = 64;

/// A sparse array that is cheap to copy and to compare with its copies.
#[derive(Clone)]
pub struct Table<T>(Rc<Vec<Chunk<T>>>);

type Chunk<T> = Rc<[Option<Rc<T>>; CHUNK]>;

#[derive(Clone)]
pub struct Object {
    pub class: &'static Class,
    /// Fields, elements, or the values that a lambda or a task holds.
    pub slots: Vec<Value>,
    pub kind: Kind,
    /// The class whose initializer created it.
    pub creator: Option<&'static Class>,
    /// Unknown code may hold it, so only its final fields can be trusted.
    pub has_escaped: bool,
    /// Nothing can change it: the array of a string, for one.
    pub is_frozen: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    InProgress,
    Done,
    Failed,
    /// Done on some of the paths that were merged; its statics are those of these paths.
    Maybe,
}

#[derive(Clone)]
pub struct Statics {
    pub status: Status,
    pub values: Vec<Value>,
}

#[derive(Clone, Default)]
pub struct State {
    pub own: Table<Object>,
    /// This path's changes to shared objects.
    pub changed: Table<Object>,
    /// By the class's number; none if it is uninitialized.
    pub statics: Table<Statics>,
    /// The classes that are initialized on all merged paths, in an order that holds on all.
    pub order: Rc<Vec<&'static Class>>,
    /// The path is taken only if unknown code throws.
    pub is_speculative: bool,
}

/// What merging one state into another did.
#[derive(Default)]
pub struct Merge {
    pub has_changed: bool,
    /// Objects that an unknown value may now refer to.
    pub lost: Vec<ObjectId>,
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table(Rc::default())
    }
}

impl<T: Clone> Table<T> {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / CHUNK)?[index % CHUNK].as_deref()
    }

    #[inline]
    fn slot(&mut self, index: usize) -> &mut Option<Rc<T>> {
        let chunks = Rc::make_mut(&mut self.0);
        if chunks.len() <= index / CHUNK {
            chunks.resize(index / CHUNK + 1, Rc::new([const { None }; CHUNK]));
        }
        &mut Rc::make_mut(&mut chunks[index / CHUNK])[index % CHUNK]
    }

    #[inline]
    pub fn get_or_insert(&mut self, index: usize, create: impl FnOnce() -> T) -> &mut T {
        Rc::make_mut(self.slot(index).get_or_insert_with(|| Rc::new(create())))
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.slot(index).as_mut().map(Rc::make_mut)
    }

    fn share(&self, index: usize) -> Option<Rc<T>> {
        self.0.get(index / CHUNK)?[index % CHUNK].clone()
    }

    pub fn set(&mut self, index: usize, value: T) {
        *self.slot(index) = Some(Rc::new(value));
    }

    /// The indices at which the two tables may differ.
    fn differences(&self, other: &Table<T>) -> Vec<usize> {
        let mut indices = Vec::new();
        if Rc::ptr_eq(&self.0, &other.0) {
            return indices;
        }
        let empty = [const { None }; CHUNK];
        for chunk in 0..self.0.len().max(other.0.len()) {
            let [ours, theirs] = [self, other].map(|of| of.0.get(chunk).map_or(&empty, Rc::as_ref));
            if !std::ptr::eq(ours, theirs) {
                let address = |slot: &Option<Rc<T>>| slot.as_ref().map(Rc::as_ptr);
                let differing = (0..CHUNK).filter(|&at| address(&ours[at]) != address(&theirs[at]));
                indices.extend(differing.map(|at| chunk * CHUNK + at));
            }
        }
        indices
    }
}

impl Merge {
    pub fn values(&mut self, into: &mut [Value], from: &[Value]) {
        for (value, &other) in into.iter_mut().zip(from).filter(|(a, b)| **a != **b) {
            self.lost.extend([*value, other].into_iter().filter_map(Value::object));
            if !value.is_unknown() {
                *value = if other.is_unknown() { other } else { Value::unknown(&Reason::Branch) };
                self.has_changed = true;
            }
        }
    }

    fn objects(&mut self, id: ObjectId, into: &mut Object, from: &Object) {
        self.values(&mut into.slots, &from.slots);
        if into.has_escaped != from.has_escaped {
            // It escapes anew, and takes along what either path stored in it.
            self.has_changed |= from.has_escaped;
            into.has_escaped = false;
            self.lost.push(id);
        }
    }

    pub fn states(&mut self, into: &mut State, from: &State, shared: &[Object]) {
        for index in into.own.differences(&from.own) {
            match (into.own.get(index).is_some(), from.own.get(index)) {
                (true, Some(other)) => {
                    let object = into.own.get_or_insert(index, || other.clone());
                    self.objects(ObjectId::Own(index as u32), object, other);
                }
                (false, Some(_)) => *into.own.slot(index) = from.own.share(index),
                (_, None) => {}
            }
        }
        for index in into.changed.differences(&from.changed) {
            let object = into.changed.get_or_insert(index, || shared[index].clone());
            let other = from.changed.get(index).unwrap_or(&shared[index]);
            self.objects(ObjectId::Shared(index as u32), object, other);
        }
        for index in into.statics.differences(&from.statics) {
            let before = into.statics.get(index).map(|statics| statics.status);
            let other = from.statics.get(index);
            let Some(known) = other.or(into.statics.get(index)).cloned() else { continue };
            let statics = into.statics.get_or_insert(index, || known.clone());
            self.values(&mut statics.values, &known.values);
            if before != other.map(|other| other.status) {
                statics.status = Status::Maybe;
                self.has_changed |= before != Some(Status::Maybe);
            }
        }
        if into.order != from.order {
            into.order = Rc::new(common_subsequence(&into.order, &from.order));
        }
        into.is_speculative &= from.is_speculative;
    }
}

fn common_subsequence(
    first: &[&'static Class],
    mut second: &[&'static Class],
) -> Vec<&'static Class> {
    let mut common = Vec::with_capacity(first.len());
    for class in first {
        if let Some(position) = second.iter().position(|other| other == class) {
            common.push(*class);
            second = &second[position + 1..];
        }
    }
    common
}
