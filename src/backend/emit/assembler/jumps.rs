//! Jumps, with the three economies that javac's code shows (`tests/cases/bytes/Jumps.java`):
//!
//! - A forward jump that would land on a `goto` shares its target. If nothing else reaches that
//!   `goto`, it is left out.
//! - A `goto` to the next instruction is left out, unless the offset after it is already in use: as
//!   the end of a variable's range, for example.
//! - The last jump back to a loop's head skips a `goto` that stands there, and each earlier jump
//!   skips one more.

use super::{Assembler, Pc, Slot, State, Value};
use crate::classfile::opcode as op;

/// The size of a `goto` or an `if`.
const SHORT_JUMP: usize = 3;

struct Pending {
    pc: Pc,
    state: State,
}

/// Jumps that await one common target, in the order of their offsets.
#[derive(Default)]
#[must_use]
pub struct Jumps(Vec<Pending>);

impl Jumps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: Jumps) {
        let Some(last) = self.0.last() else { return *self = other };
        let is_in_order = other.0.first().is_none_or(|next| last.pc < next.pc);
        self.0.extend(other.0);
        if !is_in_order {
            self.0.sort_by_key(|jump| jump.pc);
        }
    }

    pub fn and(mut self, other: Jumps) -> Jumps {
        self.add(other);
        self
    }

    /// For jumps that leave the scope of the variables from `first` on.
    pub fn forget_slots_from(&mut self, first: Slot) {
        self.states_mut().for_each(|state| state.assigned.remove_from(first));
    }

    pub(super) fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.0.iter_mut().map(|jump| &mut jump.state)
    }
}

impl Assembler {
    pub fn goto(&mut self) -> Jumps {
        let mut jumps = std::mem::take(&mut self.arriving);
        if self.falls_through {
            jumps.0.push(self.emit_jump(op::GOTO, 0));
            self.is_offset_used = false;
            self.falls_through = false;
        }
        jumps
    }

    /// Jumps if the test of this `if` instruction has the outcome `when`.
    pub fn branch(&mut self, opcode: u8, when: bool) -> Jumps {
        if !self.is_reachable() {
            return Jumps::default();
        }
        // The opcodes come in pairs of opposites.
        let opposite = if opcode >= op::IFNULL { opcode ^ 1 } else { ((opcode + 1) ^ 1) - 1 };
        let [taken, not_taken] = if when { [opcode, opposite] } else { [opposite, opcode] };
        let inputs = 1 + usize::from((op::IF_ICMPEQ..=op::IF_ACMPNE).contains(&opcode));
        if self.uses_wide_jumps {
            // No `if` is wide, so its opposite skips a `goto_w`.
            self.emit(not_taken, &[0, 8], inputs, Value::Top);
        }
        let jump = self.emit_jump(taken, inputs);
        self.needs_frame |= self.uses_wide_jumps;
        Jumps(vec![jump])
    }

    fn emit_jump(&mut self, opcode: u8, inputs: usize) -> Pending {
        let (opcode, offset, inputs) =
            if self.uses_wide_jumps { (op::GOTO_W, 4, 0) } else { (opcode, 2, inputs) };
        self.emit(opcode, &[0; 4][..offset], inputs, Value::Top);
        Pending { pc: self.size() - 1 - offset, state: self.state.clone() }
    }

    /// Aims jumps at whatever instruction comes next.
    pub fn bind(&mut self, mut jumps: Jumps) {
        jumps.forget_slots_from(self.next_slot);
        self.arriving.add(jumps);
    }

    /// Aims jumps back at an offset that `enter_loop` returned.
    pub fn bind_to(&mut self, jumps: Jumps, mut head: Pc) {
        for jump in jumps.0.iter().rev() {
            if let [op::GOTO, high, low, ..] = self.bytes[head..] {
                head = head.saturating_add_signed(i16::from_be_bytes([high, low]).into());
            }
            self.aim(jump, head);
        }
    }

    #[inline]
    pub fn land_jumps(&mut self) {
        if !self.arriving.is_empty() {
            self.land_arriving();
        }
    }

    /// Kept apart, so that the test above is cheap for every instruction.
    #[inline(never)]
    fn land_arriving(&mut self) {
        let Jumps(mut jumps) = std::mem::take(&mut self.arriving);
        let fell_through = std::mem::replace(&mut self.falls_through, true);
        let mut joined = None;
        if let Some(needless) = jumps.pop_if(|last| self.is_needless(last)) {
            self.bytes.truncate(needless.pc);
            // An earlier jump may lead here, so a `goto` that ends here must stay.
            self.is_offset_used = true;
            joined = Some(needless.state);
        }
        // With no jump left, this is straight code and needs no frame.
        if jumps.is_empty() {
            return;
        }
        for mut jump in jumps.into_iter().rev() {
            self.aim(&jump, self.size());
            if let Some(later) = joined.as_ref().or(fell_through.then_some(&self.state)) {
                jump.state.join(later, self.symbols);
            }
            joined = Some(jump.state);
        }
        self.adopt(joined.unwrap_or_default());
    }

    fn is_needless(&self, jump: &Pending) -> bool {
        !self.is_offset_used
            && jump.pc + SHORT_JUMP == self.size()
            && self.bytes[jump.pc] == op::GOTO
    }

    fn aim(&mut self, jump: &Pending, target: Pc) {
        let (offset, operand) = (target as i32 - jump.pc as i32, &mut self.bytes[jump.pc + 1..]);
        match i16::try_from(offset) {
            _ if self.uses_wide_jumps => operand[..4].copy_from_slice(&offset.to_be_bytes()),
            Ok(offset) => operand[..2].copy_from_slice(&offset.to_be_bytes()),
            Err(_) => self.needs_wide_jumps = true,
        }
        self.is_offset_used = true;
    }

    /// Starts the head of a loop.
    pub fn enter_loop(&mut self) -> Pc {
        let pc = self.pc();
        self.needs_frame |= self.falls_through;
        pc
    }

    /// Starts a case or a handler, which is entered in `state`.
    pub fn enter(&mut self, state: &State) -> Pc {
        let pc = self.pc();
        self.falls_through = true;
        self.adopt(state.clone());
        pc
    }

    pub fn enter_handler(&mut self, state: &State, exception: Value) -> Pc {
        let pc = self.enter(&State { assigned: state.assigned.clone(), ..State::default() });
        self.push_value(exception);
        pc
    }

    fn adopt(&mut self, mut state: State) {
        // A jump may have left the scope of a variable, whose slot the next one will take.
        state.assigned.remove_from(self.next_slot);
        self.update_live_ranges(&state.assigned);
        self.state = state;
        self.needs_frame = true;
    }
}
