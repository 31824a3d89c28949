//! The heap and the statics on one path through the program. Copies share what they do not change.

use super::value::{ObjectId, Reason, Value};
use crate::initialization::program::{CallSite, Class, Field, Method};
use std::rc::Rc;

const CHUNK: usize = 64;

/// A sparse array that is cheap to copy and to compare with its copies.
#[derive(Clone)]
pub struct Table<T>(Vec<Rc<[Option<Rc<T>>; CHUNK]>>);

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

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// A `java.lang.Class`.
    Mirror(&'static Class),
    Lambda(&'static CallSite),
    ReflectedField(&'static Field),
    ReflectedMethod(&'static Method),
    /// `System.out` or `System.err`.
    Console,
    /// A future; its slots hold the work that other threads do for it.
    Future,
    /// Its slots hold the functions that other threads will call.
    ParallelStream,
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
        Table(Vec::new())
    }
}

impl<T: Clone> Table<T> {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / CHUNK)?[index % CHUNK].as_deref()
    }

    #[inline]
    fn slot(&mut self, index: usize) -> &mut Option<Rc<T>> {
        if self.0.len() <= index / CHUNK {
            self.0.resize(index / CHUNK + 1, Rc::new([const { None }; CHUNK]));
        }
        &mut Rc::make_mut(&mut self.0[index / CHUNK])[index % CHUNK]
    }

    #[inline]
    pub fn get_or_insert(&mut self, index: usize, create: impl FnOnce() -> T) -> &mut T {
        Rc::make_mut(self.slot(index).get_or_insert_with(|| Rc::new(create())))
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.slot(index).as_mut().map(Rc::make_mut)
    }

    pub fn set(&mut self, index: usize, value: T) {
        *self.slot(index) = Some(Rc::new(value));
    }

    /// The indices at which the two tables may differ.
    fn differences(&self, other: &Table<T>) -> Vec<usize> {
        let address = |table: &Table<T>, index| table.get(index).map(std::ptr::from_ref);
        let chunks = (0..self.0.len().max(other.0.len())).filter(|&chunk| {
            self.0.get(chunk).map(Rc::as_ptr) != other.0.get(chunk).map(Rc::as_ptr)
        });
        let indices = chunks.flat_map(|chunk| chunk * CHUNK..(chunk + 1) * CHUNK);
        indices.filter(|&index| address(self, index) != address(other, index)).collect()
    }
}

impl Merge {
    pub fn values(&mut self, into: &mut [Value], from: &[Value]) {
        for (value, &other) in into.iter_mut().zip(from).filter(|(a, b)| **a != **b) {
            self.lost.extend([*value, other].into_iter().filter_map(Value::object));
            if !value.is_unknown() {
                *value = if other.is_unknown() { other } else { Value::Unknown(&Reason::Branch) };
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
                (false, Some(other)) => into.own.set(index, other.clone()),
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
