//! The local variables and the operand stack of a method (JVMS 2.6).

use super::*;
use crate::simulator::program::{Code, Width, width_of};
use smallvec::SmallVec;

/// The local variables, and above them the operand stack.
#[derive(Default)]
pub(crate) struct Frame {
    slots: Vec<Value>,
    local_count: usize,
}

pub(crate) type Arguments = SmallVec<[Value; 6]>;

impl Clone for Frame {
    /// The copy has room for its operands too.
    fn clone(&self) -> Frame {
        let mut slots = Vec::with_capacity(self.slots.capacity());
        slots.extend_from_slice(&self.slots);
        Frame { slots, ..*self }
    }
}

impl Frame {
    pub fn for_call(method: &Method, code: &Code, arguments: &[Value]) -> Frame {
        let slots = Vec::with_capacity(code.local_count + code.stack_size);
        let mut frame = Frame { slots, local_count: code.local_count };
        let (receiver, rest) =
            arguments.split_at(arguments.len().saturating_sub(method.parameters.len()));
        receiver.iter().for_each(|&value| frame.push(value, 1));
        for (&value, descriptor) in rest.iter().zip(&method.parameters) {
            frame.push(value, width_of(descriptor));
        }
        frame.slots.resize(code.local_count, Value::Unset);
        frame
    }

    pub fn holding(value: Value) -> Frame {
        Frame { slots: vec![value], local_count: 0 }
    }

    pub fn catching(&self, exception: Value) -> Frame {
        let mut frame = self.clone();
        frame.slots.truncate(self.local_count);
        frame.push(exception, 1);
        frame
    }

    pub fn values(&self) -> &[Value] {
        &self.slots
    }

    /// A local that one path never assigned is dead, so the other path's value is not lost.
    pub fn merge(
        &mut self,
        other: &Frame,
        merge: &mut Merge,
        mut common_bound: impl FnMut(Value, Value) -> Bound,
    ) {
        for (value, &other) in self.slots.iter_mut().zip(&other.slots) {
            if !value.is_assigned() || !other.is_assigned() {
                *value = Value::Unset;
            } else if *value != other {
                merge.value(value, other, common_bound(*value, other));
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value, width: Width) {
        if width > 0 {
            self.slots.push(value);
        }
        if width > 1 {
            self.slots.push(Value::Unset);
        }
    }

    /// Code that does not verify gets unknown values.
    #[inline(always)]
    pub fn pop(&mut self, width: Width) -> Value {
        match self.slots.len().checked_sub(width.into()) {
            _ if width == 0 => Value::Unset,
            Some(rest) if rest >= self.local_count => {
                let value = self.slots[rest];
                self.slots.truncate(rest);
                value
            }
            _ => Value::UNSUPPORTED,
        }
    }

    #[inline]
    pub fn pop_arguments(&mut self, parameters: &[&str], has_receiver: bool) -> Arguments {
        let mut arguments = Arguments::new();
        for parameter in parameters.iter().rev() {
            arguments.push(self.pop(width_of(parameter)));
        }
        if has_receiver {
            arguments.push(self.pop(1));
        }
        arguments.reverse();
        arguments
    }

    #[inline]
    pub fn local(&mut self, slot: u16) -> Step<&mut Value> {
        self.slots[..self.local_count].get_mut(usize::from(slot)).ok_or(UNSUPPORTED)
    }

    /// Copies the `count` slots on top to underneath the `below` slots beneath them.
    #[inline]
    pub fn duplicate(&mut self, count: usize, below: usize) -> Step<()> {
        let length = self.slots.len();
        let start = length.checked_sub(count + below).ok_or(UNSUPPORTED)?;
        self.slots.extend_from_within(length - count..);
        if below > 0 {
            self.slots[start..].rotate_right(count);
        }
        Ok(())
    }
}
