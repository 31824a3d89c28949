//! The types in a method's locals and on its stack (JVMS 4.10.1.2).

use super::Fault;
use crate::simulator::program::{Target, Width, width_of};

pub(super) const OBJECT: &str = "java/lang/Object";
pub(super) const THROWABLE: Type = Type::class("java/lang/Throwable");

/// That of one slot. Primitives are not told apart, since no other class bears on them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    /// A primitive, half of one, or nothing usable.
    Top,
    Null,
    /// `element` is `None` for an array of primitives.
    Reference {
        dimensions: usize,
        element: Option<&'static str>,
    },
    /// Made by this `new`; without one, `this` in a constructor.
    Uninitialized(Option<Target>),
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Frame {
    pub locals: Vec<Type>,
    pub stack: Vec<Type>,
}

impl Type {
    pub const fn class(name: &'static str) -> Type {
        Type::Reference { dimensions: 0, element: Some(name) }
    }

    /// By the name in a pool's class entry, which is a descriptor for an array.
    pub fn named(name: &'static str) -> Type {
        if name.starts_with('[') { Type::described(name) } else { Type::class(name) }
    }

    pub fn described(descriptor: &'static str) -> Type {
        let element = descriptor.trim_start_matches('[');
        let dimensions = descriptor.len() - element.len();
        match element.strip_prefix('L').and_then(|name| name.strip_suffix(';')) {
            None if dimensions == 0 => Type::Top,
            element => Type::Reference { dimensions, element },
        }
    }

    /// The slots that a value of this descriptor fills.
    pub fn slots(descriptor: &'static str) -> impl Iterator<Item = Type> {
        std::iter::repeat_n(Type::described(descriptor), width_of(descriptor).into())
    }

    pub fn array(self) -> Type {
        let Type::Reference { dimensions, element } = self else { return Type::Top };
        Type::Reference { dimensions: dimensions + 1, element }
    }

    pub fn component(self) -> Type {
        match self {
            Type::Null => Type::Null,
            Type::Reference { dimensions: 1, element: None } => Type::Top,
            Type::Reference { dimensions: dimensions @ 1.., element } => {
                Type::Reference { dimensions: dimensions - 1, element }
            }
            _ => Type::Top,
        }
    }
}

impl Frame {
    pub fn local(&self, slot: usize) -> Type {
        self.locals.get(slot).copied().unwrap_or(Type::Top)
    }

    pub fn set_local(&mut self, slot: usize, value: Type) {
        self.locals.resize(self.locals.len().max(slot + 1), Type::Top);
        self.locals[slot] = value;
    }

    /// The height of the stack without its topmost slots.
    pub fn height_below(&self, slots: Width) -> Result<usize, Fault> {
        self.stack.len().checked_sub(slots.into()).ok_or(Fault::Malformed)
    }

    /// Returns the lowest of the slots.
    pub fn pop(&mut self, slots: Width) -> Result<Type, Fault> {
        let height = self.height_below(slots)?;
        Ok(self.stack.drain(height..).next().unwrap_or(Type::Top))
    }

    /// For an instruction whose result is primitive.
    pub fn compute(&mut self, operands: Width, result: Width) -> Result<(), Fault> {
        self.pop(operands)?;
        self.stack.resize(self.stack.len() + usize::from(result), Type::Top);
        Ok(())
    }
}
