//! The `StackMapTable` (JVMS 4.7.4).

use super::{Assembler, Pc, Value};
use crate::backend::emit::pool::Pool;
use crate::backend::ir::PoolEntry;
use ristretto_classfile::attributes::{StackFrame, VerificationType};

pub(super) struct Frame {
    pc: Pc,
    /// A `long` or a `double` is one entry.
    locals: Vec<Value>,
    stack: Vec<Value>,
}

impl Assembler {
    #[inline(never)]
    pub(super) fn record_frame(&mut self) {
        self.needs_frame = false;
        let pc = self.pc();
        let mut locals = Vec::with_capacity(self.next_slot);
        let mut slot = 0;
        while slot < self.next_slot {
            let local = self.locals[slot].filter(|_| self.state.assigned.contains(slot));
            let value = local.map_or(Value::Top, |local| local.value);
            locals.push(value);
            slot += value.width();
        }
        while locals.pop_if(|value| *value == Value::Top).is_some() {}
        // There is one already if a `goto` at this offset was taken back.
        self.frames.pop_if(|last| last.pc == pc);
        self.frames.push(Frame { pc, locals, stack: self.state.stack.to_vec() });
    }
}

/// Each frame in the shortest form that says how it differs from the one before.
pub(super) fn compress(entry: &[Value], frames: &[Frame], pool: &mut Pool) -> Vec<StackFrame> {
    let mut encode = |values: &[Value]| values.iter().map(|&each| encode(each, pool)).collect();
    let (mut previous, mut next_pc) = (entry, 0);
    let mut compressed = Vec::with_capacity(frames.len());
    for Frame { pc, locals, stack } in frames {
        let offset_delta = (pc - next_pc) as u16;
        let is_near = offset_delta < 64;
        let growth = locals.len() as isize - previous.len() as isize;
        let shares_prefix = locals.iter().zip(previous).all(|(now, before)| now == before);
        compressed.push(match (shares_prefix, stack.len(), growth) {
            (true, 0, 0) if is_near => StackFrame::SameFrame { frame_type: offset_delta as u8 },
            (true, 0, 0) => StackFrame::SameFrameExtended { frame_type: 251, offset_delta },
            (true, 1, 0) if is_near => StackFrame::SameLocals1StackItemFrame {
                frame_type: 64 + offset_delta as u8,
                stack: encode(stack),
            },
            (true, 1, 0) => StackFrame::SameLocals1StackItemFrameExtended {
                frame_type: 247,
                offset_delta,
                stack: encode(stack),
            },
            (true, 0, -3..0) => {
                StackFrame::ChopFrame { frame_type: (251 + growth) as u8, offset_delta }
            }
            (true, 0, 1..=3) => StackFrame::AppendFrame {
                frame_type: (251 + growth) as u8,
                offset_delta,
                locals: encode(&locals[previous.len()..]),
            },
            _ => StackFrame::FullFrame {
                frame_type: 255,
                offset_delta,
                locals: encode(locals),
                stack: encode(stack),
            },
        });
        (previous, next_pc) = (locals, pc + 1);
    }
    compressed
}

fn encode(value: Value, pool: &mut Pool) -> VerificationType {
    match value {
        Value::Top => VerificationType::Top,
        Value::Int => VerificationType::Integer,
        Value::Long => VerificationType::Long,
        Value::Float => VerificationType::Float,
        Value::Double => VerificationType::Double,
        Value::Null => VerificationType::Null,
        Value::Object(ty) => {
            VerificationType::Object { cpool_index: pool.add(PoolEntry::class(ty)) }
        }
        Value::UninitializedThis => VerificationType::UninitializedThis,
        Value::Uninitialized(pc) => VerificationType::Uninitialized { offset: pc as u16 },
    }
}
