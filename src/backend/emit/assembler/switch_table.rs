//! `tableswitch` and `lookupswitch`.

use super::{Assembler, Pc};
use crate::classfile::opcode as op;
use std::collections::BTreeMap;

/// A switch instruction whose operands are yet to be written.
pub struct SwitchTable {
    start: Pc,
    pub targets: BTreeMap<i32, Pc>,
}

impl SwitchTable {
    /// The range of a `tableswitch`. javac writes one if that has at most five values for each
    /// label beyond the second (`tests/cases/bytes/SwitchDensity.java`).
    fn dense_range(&self) -> Option<(i32, i32)> {
        let (&low, &high) = self.targets.keys().next().zip(self.targets.keys().next_back())?;
        let values = i64::from(high) - i64::from(low) + 1;
        (values <= 5 * (self.targets.len() as i64 - 2)).then_some((low, high))
    }

    fn operands(&self, default: Pc) -> Vec<i32> {
        let offset = |target: &Pc| (target - self.start) as i32;
        let mut operands = vec![offset(&default)];
        if let Some((low, high)) = self.dense_range() {
            let targets = (low..=high).map(|value| self.targets.get(&value).unwrap_or(&default));
            operands.extend([low, high].into_iter().chain(targets.map(offset)));
        } else {
            operands.push(self.targets.len() as i32);
            operands
                .extend(self.targets.iter().flat_map(|(&value, target)| [value, offset(target)]));
        }
        operands
    }

    fn first_operand(&self) -> usize {
        (self.start + 1).next_multiple_of(4)
    }
}

impl Assembler {
    /// Must be reachable.
    pub fn begin_switch(&mut self, values: impl Iterator<Item = i32>) -> SwitchTable {
        let start = self.pc();
        let table = SwitchTable { start, targets: values.map(|value| (value, start)).collect() };
        let opcode = if table.dense_range().is_some() { op::TABLESWITCH } else { op::LOOKUPSWITCH };
        self.emit_exit(opcode, 1);
        self.bytes.resize(table.first_operand() + 4 * table.operands(start).len(), 0);
        table
    }

    pub fn finish_switch(&mut self, table: SwitchTable, default: Pc) {
        let places = self.bytes[table.first_operand()..].chunks_exact_mut(4);
        for (place, operand) in places.zip(table.operands(default)) {
            place.copy_from_slice(&operand.to_be_bytes());
        }
    }
}
