//! Jumps and switch tables.
//!
//! As in javac, a jump to a `goto` goes to that one's target instead, and a `goto` to the next
//! instruction is taken back unless something already refers to the offset after it.

use super::{Assembler, Pc, Slot, State, Value};
use crate::classfile::opcode as op;

/// When a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Always,
    Never,
    /// One of the `if` opcodes.
    If(u8),
}

impl Test {
    pub fn negated(self) -> Test {
        match self {
            Test::Always => Test::Never,
            Test::Never => Test::Always,
            Test::If(opcode) => Test::If(opposite(opcode)),
        }
    }
}

/// The `if` opcodes come in pairs.
fn opposite(opcode: u8) -> u8 {
    if opcode >= op::IFNULL { opcode ^ 1 } else { ((opcode + 1) ^ 1) - 1 }
}

struct Jump {
    pc: Pc,
    state: State,
}

/// Jumps that await one common target, in the order of their offsets.
#[derive(Default)]
#[must_use]
pub struct Jumps(Vec<Jump>);

impl Jumps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: Jumps) {
        let (Some(last), Some(next)) = (self.0.last(), other.0.first()) else {
            if self.is_empty() {
                *self = other;
            }
            return;
        };
        let is_in_order = last.pc < next.pc;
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

/// A switch instruction whose targets are yet to be set.
pub struct SwitchTable {
    start: Pc,
    /// Where the default target goes.
    default: usize,
    /// The values in rising order, and where each one's target goes.
    entries: Vec<(i32, usize)>,
    /// The places of a `tableswitch` that no value has.
    holes: Vec<usize>,
}

impl Assembler {
    pub fn goto(&mut self) -> Jumps {
        self.jump(Test::Always)
    }

    pub fn jump(&mut self, test: Test) -> Jumps {
        let mut jumps = Jumps::default();
        if test == Test::Always {
            jumps = std::mem::take(&mut self.arriving);
        }
        if test == Test::Never || !self.is_reachable() {
            return jumps;
        }
        if let Test::If(opcode) = test {
            let inputs = 1 + usize::from((op::IF_ICMPEQ..=op::IF_ACMPNE).contains(&opcode));
            match self.uses_wide_jumps {
                true => self.emit(opposite(opcode), &[0, 8], inputs, Value::Top),
                false => self.emit(opcode, &[0, 0], inputs, Value::Top),
            }
        }
        if self.uses_wide_jumps {
            self.emit(op::GOTO_W, &[0; 4], 0, Value::Top);
            self.needs_frame |= test != Test::Always;
        } else if test == Test::Always {
            self.emit(op::GOTO, &[0; 2], 0, Value::Top);
        }
        let pc = self.size() - if self.uses_wide_jumps { 5 } else { 3 };
        jumps.0.push(Jump { pc, state: self.state.clone() });
        self.is_pinned = self.uses_wide_jumps;
        self.falls_through = test != Test::Always;
        jumps
    }

    /// Aims jumps at whatever instruction comes next.
    pub fn bind(&mut self, jumps: Jumps) {
        self.arriving.add(jumps);
    }

    /// Aims jumps back at an offset that `enter` returned.
    pub fn bind_to(&mut self, jumps: Jumps, target: Pc) {
        self.patch(jumps, target);
    }

    #[inline]
    pub fn land_jumps(&mut self) {
        if !self.arriving.is_empty() {
            let jumps = std::mem::take(&mut self.arriving);
            self.patch(jumps, self.size());
        }
    }

    fn patch(&mut self, mut jumps: Jumps, mut target: Pc) {
        let mut joined: Option<State> = None;
        while let Some(Jump { pc, mut state }) = jumps.0.pop() {
            if target < self.size() && self.bytes[target] == op::GOTO {
                let offset = i16::from_be_bytes([self.bytes[target + 1], self.bytes[target + 2]]);
                target = target.saturating_add_signed(offset.into());
            }
            let is_here = target == self.size();
            if is_here && !self.is_pinned && self.bytes[pc] == op::GOTO && pc + 3 == target {
                target = pc;
                self.bytes.truncate(pc);
                if jumps.is_empty() {
                    self.falls_through = true;
                    break;
                }
            } else {
                self.write_offset(pc, target);
            }
            self.is_pinned = true;
            if is_here {
                if self.falls_through {
                    state.join(joined.as_ref().unwrap_or(&self.state), self.symbols);
                }
                self.falls_through = true;
                joined = Some(state);
            }
        }
        if let Some(state) = joined {
            self.adopt(state);
        }
    }

    fn write_offset(&mut self, pc: Pc, target: Pc) {
        let offset = target as i32 - pc as i32;
        if self.uses_wide_jumps {
            self.bytes[pc + 1..pc + 5].copy_from_slice(&offset.to_be_bytes());
        } else if let Ok(offset) = i16::try_from(offset) {
            self.bytes[pc + 1..pc + 3].copy_from_slice(&offset.to_be_bytes());
        } else {
            self.needs_wide_jumps = true;
        }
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

    /// Must be reachable. Weighs time three times as much as space to choose the instruction.
    pub fn switch(&mut self, mut values: Vec<i32>) -> SwitchTable {
        values.sort_unstable();
        let count = values.len() as i64;
        let dense_range = values.first().zip(values.last()).filter(|(low, high)| {
            let span = i64::from(**high) - i64::from(**low) + 1;
            4 + span + 3 * 3 <= 3 + 2 * count + 3 * count
        });
        let start = self.pc();
        let opcode = if dense_range.is_some() { op::TABLESWITCH } else { op::LOOKUPSWITCH };
        self.emit_exit(opcode, 1);
        self.bytes.resize(self.size().next_multiple_of(4), 0);
        let default = self.append_int(0);
        let mut table = SwitchTable { start, default, entries: Vec::new(), holes: Vec::new() };
        if let Some((&low, &high)) = dense_range {
            self.append_int(low);
            self.append_int(high);
            for value in low..=high {
                let place = self.append_int(0);
                match values.binary_search(&value) {
                    Ok(_) => table.entries.push((value, place)),
                    Err(_) => table.holes.push(place),
                }
            }
        } else {
            self.append_int(count as i32);
            for &value in &values {
                self.append_int(value);
                table.entries.push((value, self.append_int(0)));
            }
        }
        table
    }

    pub fn set_case(&mut self, table: &SwitchTable, value: i32, target: Pc) {
        if let Ok(index) = table.entries.binary_search_by_key(&value, |entry| entry.0) {
            self.write_target(table, table.entries[index].1, target);
        }
    }

    pub fn set_default(&mut self, table: &SwitchTable, target: Pc) {
        for &place in table.holes.iter().chain([&table.default]) {
            self.write_target(table, place, target);
        }
    }

    fn write_target(&mut self, table: &SwitchTable, place: usize, target: Pc) {
        let offset = (target - table.start) as i32;
        self.bytes[place..place + 4].copy_from_slice(&offset.to_be_bytes());
    }

    fn append_int(&mut self, value: i32) -> usize {
        self.bytes.extend_from_slice(&value.to_be_bytes());
        self.size() - 4
    }
}
