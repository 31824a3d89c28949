//! Random reference types, and types near a given one.

use fastrand::Rng;
use std::fmt;

/// The classes that every generated program may use, besides the JDK's.
pub const PRELUDE: &str = "import java.util.*; import java.util.function.*; \
    interface I {} class A {} class B extends A implements I, Comparable<B> { \
    public int compareTo(B other) { return 0; } } class C extends A implements I {} \
    class Box<T> { Box() {} Box(T value) {} T get() { return null; } \
    Box<T> self() { return this; } Class<? extends T> kind() { return null; } \
    <R> Box<R> map(Function<? super T, ? extends R> function) { return null; } } \
    class SubBox<T> extends Box<T> {} class OfA<T extends A> extends Box<T> {} \
    abstract class Id<T> implements Comparable<Id<T>> {} interface Rule<T> {} \
    interface Task<T> { T run(); }";

const PLAIN: [&str; 8] = ["A", "B", "C", "I", "String", "Integer", "Number", "Object"];

const GENERIC: [&str; 12] = [
    "Box",
    "Box",
    "SubBox",
    "List",
    "List",
    "Collection",
    "Set",
    "Iterable",
    "Rule",
    "Id",
    "Class",
    "Comparable",
];

/// Each class with a direct supertype that has the same type arguments.
const EXTENDS: [(&str, &str); 13] = [
    ("B", "A"),
    ("C", "A"),
    ("B", "I"),
    ("C", "I"),
    ("Integer", "Number"),
    ("A", "Object"),
    ("String", "Object"),
    ("SubBox", "Box"),
    ("ArrayList", "List"),
    ("List", "Collection"),
    ("Set", "Collection"),
    ("Collection", "Iterable"),
    ("HashMap", "Map"),
];

#[derive(Clone, PartialEq)]
pub enum Type {
    Class(&'static str, Vec<Type>),
    Array(Box<Type>),
    Variable(usize),
    Unbounded,
    Extends(Box<Type>),
    Super(Box<Type>),
}

use Type::*;

pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Class(name, arguments) if arguments.is_empty() => out.write_str(name),
            Class(name, arguments) => write!(out, "{name}<{}>", joined(arguments)),
            Array(component) => write!(out, "{component}[]"),
            Variable(index) => out.write_str(["T", "U", "V"][*index]),
            Unbounded => out.write_str("?"),
            Extends(bound) => write!(out, "? extends {bound}"),
            Super(bound) => write!(out, "? super {bound}"),
        }
    }
}

impl Type {
    pub fn plain(name: &'static str) -> Type {
        Class(name, Vec::new())
    }

    /// `leaves` are the types that it is built from; the plain classes if there are none.
    pub fn random(random: &mut Rng, leaves: &[Type], depth: u32) -> Type {
        let argument = |random: &mut Rng| Type::random(random, leaves, depth - 1).widened(random);
        match random.u8(..20) {
            choice if depth == 0 || choice < 6 => match random.choice(leaves) {
                Some(leaf) if random.u8(..8) > 0 => leaf.clone(),
                _ => Type::plain(random.choice(PLAIN).unwrap()),
            },
            6 => Array(Box::new(Type::random(random, leaves, depth - 1))),
            7 => Class("Map", vec![argument(random), argument(random)]),
            8..=10 => Class("Function", vec![argument(random), argument(random)]),
            11 | 12 => {
                let name = random.choice(["Supplier", "Supplier", "Consumer", "Task"]).unwrap();
                Class(name, vec![argument(random)])
            }
            _ => Class(random.choice(GENERIC).unwrap(), vec![argument(random)]),
        }
    }

    /// A type argument that contains this one.
    fn widened(self, random: &mut Rng) -> Type {
        match (self, random.u8(..16)) {
            (Extends(bound), ..4) => Extends(Box::new(bound.supertype(random))),
            (Super(bound), ..4) => Super(Box::new(bound.subtype(random))),
            (wildcard @ (Unbounded | Extends(_) | Super(_)), _) => wildcard,
            (exact, ..4) => Extends(Box::new(exact)),
            (exact, 4..7) => Super(Box::new(exact)),
            (_, 7) => Unbounded,
            (exact, _) => exact,
        }
    }

    /// A type argument that this one contains.
    fn narrowed(&self, random: &mut Rng) -> Type {
        match self {
            Unbounded if random.bool() => Type::random(random, &[], 0).widened(random),
            Extends(bound) if random.u8(..3) > 0 => bound.subtype(random),
            Extends(bound) => Extends(Box::new(bound.subtype(random))),
            Super(bound) if random.u8(..3) > 0 => bound.supertype(random),
            _ => self.clone(),
        }
    }

    pub fn subtype(&self, random: &mut Rng) -> Type {
        match self {
            Class("Object", _) if random.bool() => Type::random(random, &[], 1),
            Class(name, _) if random.u8(..40) == 0 => Type::plain(name),
            Class(name, arguments) => {
                let below = EXTENDS.iter().filter(|edge| edge.1 == *name).map(|edge| edge.0);
                let name = random.choice(Vec::from_iter(below.chain([*name; 2]))).unwrap();
                Class(name, arguments.iter().map(|each| each.narrowed(random)).collect())
            }
            Array(component) => Array(Box::new(component.subtype(random))),
            _ => self.clone(),
        }
    }

    pub fn supertype(&self, random: &mut Rng) -> Type {
        match self {
            Class("B" | "String" | "Integer" | "Id", _) if random.u8(..6) == 0 => {
                Class("Comparable", vec![self.clone().widened(random)])
            }
            Class(name, arguments) => {
                let above = EXTENDS.iter().filter(|edge| edge.0 == *name).map(|edge| edge.1);
                let name = random.choice(Vec::from_iter(above.chain([*name; 2]))).unwrap();
                Class(name, arguments.iter().map(|each| each.clone().widened(random)).collect())
            }
            Array(component) => Array(Box::new(component.supertype(random))),
            _ => self.clone(),
        }
    }

    /// The type that a lambda sees for this type argument (JLS 9.9).
    pub fn without_wildcard(&self) -> Type {
        match self {
            Unbounded => Type::plain("Object"),
            Extends(bound) | Super(bound) => (**bound).clone(),
            _ => self.clone(),
        }
    }

    fn map_parts(&self, mut map: impl FnMut(&Type) -> Type) -> Type {
        match self {
            Class(name, arguments) => Class(name, arguments.iter().map(map).collect()),
            Array(component) => Array(Box::new(map(component))),
            Extends(bound) => Extends(Box::new(map(bound))),
            Super(bound) => Super(Box::new(map(bound))),
            _ => self.clone(),
        }
    }

    pub fn instantiated(&self, instances: &[Type]) -> Type {
        match self {
            Variable(index) => instances[*index].clone(),
            _ => self.map_parts(|part| part.instantiated(instances)),
        }
    }

    /// Replaces some parts by type variables, and adds what those stand for to `instances`.
    pub fn generalized(&self, random: &mut Rng, instances: &mut Vec<Type>) -> Type {
        let odds = match self {
            Class(_, arguments) if arguments.is_empty() => 9,
            Class(..) | Array(_) => 3,
            _ => 0,
        };
        if random.u8(..10) < odds {
            if !instances.contains(self) && instances.len() < 3 {
                instances.push(self.clone());
            }
            if let Some(index) = instances.iter().position(|instance| instance == self) {
                return Variable(index);
            }
        }
        self.map_parts(|part| part.generalized(random, instances))
    }
}
