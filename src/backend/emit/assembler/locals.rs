//! The slots of local variables, and the ranges of code in which each has a value.

use super::{Assembler, Pc, Value};
use crate::backend::ir::Variable;
use crate::base::bit_set::BitSet;
use crate::classfile::opcode as op;
use clinit_grammar::arena;

pub type Slot = usize;

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub value: Value,
    /// Only if some table is to describe it.
    described: Option<&'static Variable>,
    assigned_since: Option<Pc>,
}

pub(super) struct LiveRange {
    pub variable: &'static Variable,
    pub slot: Slot,
    pub start: Pc,
    pub end: Pc,
}

impl Assembler {
    pub fn next_slot(&self) -> Slot {
        self.next_slot
    }

    pub fn declare(&mut self, value: Value, described: Option<Variable>) -> Slot {
        let slot = self.next_slot;
        self.next_slot += value.width();
        self.max_locals = self.max_locals.max(self.next_slot);
        if self.locals.len() < self.next_slot {
            self.locals.resize(self.next_slot, None);
        }
        let described =
            described.filter(|local| local.name.is_some() || !local.annotations.is_empty());
        self.locals[slot] =
            Some(Local { value, described: described.map(arena::alloc), assigned_since: None });
        self.land_jumps();
        self.state.assigned.remove(slot);
        slot
    }

    pub fn declare_parameter(&mut self, value: Value, described: Option<Variable>) -> Slot {
        let slot = self.declare(value, described);
        self.set_assigned(slot);
        self.entry_locals.push(value);
        slot
    }

    /// From now on, uses only slots that no earlier code of the method has used.
    pub fn skip_used_slots(&mut self) {
        self.next_slot = self.max_locals;
    }

    /// Ends the scope of the variables from `first` on.
    pub fn release_slots(&mut self, first: Slot) {
        for slot in first..std::mem::replace(&mut self.next_slot, first) {
            self.set_unassigned(slot);
            self.locals[slot] = None;
        }
    }

    pub fn load(&mut self, slot: Slot) {
        let value = self.locals[slot].map_or(Value::Top, |local| local.value);
        self.access_local([op::ILOAD, op::ILOAD_0], slot, value, 0);
        if self.falls_through {
            self.push_value(value);
        }
    }

    pub fn store(&mut self, slot: Slot) {
        let value = self.locals[slot].map_or(Value::Top, |local| local.value);
        self.access_local([op::ISTORE, op::ISTORE_0], slot, value, 1);
        if self.falls_through {
            self.set_assigned(slot);
        }
    }

    pub fn increment(&mut self, slot: Slot, amount: i16) {
        if let (Ok(slot), Ok(amount)) = (u8::try_from(slot), i8::try_from(amount)) {
            return self.emit(op::IINC, &[slot, amount as u8], 0, Value::Top);
        }
        let ([a, b], [c, d]) = ((slot as u16).to_be_bytes(), amount.to_be_bytes());
        self.emit(op::WIDE, &[op::IINC, a, b, c, d], 0, Value::Top);
    }

    fn access_local(&mut self, [general, short]: [u8; 2], slot: Slot, value: Value, inputs: usize) {
        let offset = value.family_offset();
        match u8::try_from(slot) {
            Ok(slot @ 0..4) => self.emit(short + 4 * offset + slot, &[], inputs, Value::Top),
            Ok(slot) => self.emit(general + offset, &[slot], inputs, Value::Top),
            Err(_) => {
                let [high, low] = (slot as u16).to_be_bytes();
                self.emit(op::WIDE, &[general + offset, high, low], inputs, Value::Top);
            }
        }
    }

    fn set_assigned(&mut self, slot: Slot) {
        if let Some(local) = &mut self.locals[slot] {
            self.state.assigned.insert(slot);
            local.assigned_since.get_or_insert(self.bytes.len());
        }
    }

    fn set_unassigned(&mut self, slot: Slot) {
        if self.locals[slot].is_some_and(|local| local.assigned_since.is_some()) {
            // This can land jumps, which may end the range themselves.
            let end = self.pc();
            if let Some(local) = &mut self.locals[slot]
                && let (Some(start), Some(variable)) =
                    (local.assigned_since.take(), local.described)
            {
                self.live_ranges.push(LiveRange { variable, slot, start, end });
            }
        }
        self.state.assigned.remove(slot);
    }

    /// Starts and ends ranges, as the state is about to have `assigned`.
    pub(super) fn update_live_ranges(&mut self, assigned: &BitSet) {
        let (changed, limit) = (self.state.assigned.symmetric_difference(assigned), self.next_slot);
        for slot in changed.iter().take_while(|&slot| slot < limit) {
            if assigned.contains(slot) {
                self.set_assigned(slot)
            } else {
                self.set_unassigned(slot)
            }
        }
    }
}
