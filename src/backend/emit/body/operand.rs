//! Values that are not yet on the stack, so that their user can choose the instruction.

use super::BodyWriter;
use super::condition::Condition;
use crate::backend::emit::assembler::{Slot, Value};
use crate::backend::ir::{MemberRef, PoolEntry};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::Type;

/// A variable. What locates it is already on the stack.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Local(Slot, Type),
    Static(MemberRef, Type),
    Field(MemberRef, Type),
    Element(Type),
}

impl Place {
    /// How many values on the stack locate it.
    pub fn address_size(self) -> usize {
        match self {
            Place::Local(..) | Place::Static(..) => 0,
            Place::Field(..) => 1,
            Place::Element(_) => 2,
        }
    }
}

#[must_use]
pub(super) enum Operand {
    Nothing,
    OnStack,
    Constant(Constant, Type),
    Temporary(Slot),
    Variable(Place),
    /// The value is on the stack, above the address, and has yet to be stored.
    Assignment(Place),
    Condition(Condition),
}

impl BodyWriter<'_, '_> {
    pub(super) fn load(&mut self, operand: Operand) {
        match operand {
            Operand::Nothing | Operand::OnStack => {}
            Operand::Constant(constant, ty) => self.code.push_constant(constant, ty, self.pool),
            Operand::Temporary(slot) => self.code.load(slot),
            Operand::Variable(place) => self.read(place),
            Operand::Assignment(place) => {
                self.code.duplicate(1, place.address_size());
                self.write(place);
            }
            Operand::Condition(condition) => self.load_condition(condition),
        }
    }

    pub(super) fn discard(&mut self, operand: Operand) {
        match operand {
            Operand::Nothing | Operand::Variable(Place::Local(..)) => {}
            Operand::Assignment(place) => self.write(place),
            _ => {
                self.load(operand);
                self.code.pop();
            }
        }
    }

    pub(super) fn read(&mut self, place: Place) {
        match place {
            Place::Local(slot, _) => self.code.load(slot),
            Place::Static(field, ty) => self.access_field(op::GETSTATIC, field, 0, ty.into()),
            Place::Field(field, ty) => self.access_field(op::GETFIELD, field, 1, ty.into()),
            Place::Element(component) => self.code.load_element(component),
        }
    }

    pub(super) fn write(&mut self, place: Place) {
        match place {
            Place::Local(slot, _) => self.code.store(slot),
            Place::Static(field, _) => self.access_field(op::PUTSTATIC, field, 1, Value::Top),
            Place::Field(field, _) => self.access_field(op::PUTFIELD, field, 2, Value::Top),
            Place::Element(component) => self.code.store_element(component),
        }
    }

    /// Reads a variable and keeps its address for a write.
    pub(super) fn read_for_update(&mut self, place: Place) {
        self.code.duplicate(place.address_size(), 0);
        self.read(place);
    }

    fn access_field(&mut self, opcode: u8, field: MemberRef, inputs: usize, result: Value) {
        let index = self.pool.add(PoolEntry::Member(field));
        self.code.emit(opcode, &index.to_be_bytes(), inputs, result);
    }
}
