//! Follows the types through one method: by its frames (JVMS 4.10.1), or by inference (4.10.2).

use super::frame::{Frame, THROWABLE, Type};
use super::stack_map::{self, Entry};
use super::{Fault, Linker};
use crate::classfile::opcode::{JSR, JSR_W};
use crate::classfile::{Attributes, ClassFile, Damage, Member};
use crate::simulator::program::*;
use ristretto_classfile::byte_reader::ByteReader;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// That of Java 6, whose classes may have frames. Later ones must.
const FIRST_VERSION_WITH_FRAMES: u16 = 50;

pub(super) struct Verifier<'v, 'a> {
    pub linker: &'v mut Linker<'a>,
    pub class: &'static JvmClass,
    pub file: &'static ClassFile,
    pub code: &'v Code,
    /// The descriptor of the method's result.
    pub result: &'static str,
    bytecode: &'static [u8],
    /// Declared, or inferred so far.
    frames: FxHashMap<Target, Frame>,
    /// The inferred frames that changed since the code after them was followed.
    changed: BTreeSet<Target>,
}

impl From<Damage> for Fault {
    fn from(_: Damage) -> Fault {
        Fault::Malformed
    }
}

pub(super) fn verify(
    linker: &mut Linker,
    class: &'static JvmClass,
    method: &Member,
) -> Result<(), Fault> {
    let Some((file, reader)) = class.file.as_ref().zip(method.attributes.reader("Code")) else {
        return Ok(());
    };
    // `Method::code` would keep the code of every method, although few of them ever run.
    let code = &Code::decode(file, ByteReader::new(reader.data()))?;
    let (bytecode, attributes) = parts_of_code(file, reader)?;
    let (parameters, result) = split_descriptor(method.descriptor);
    let locals = locals_on_entry(class, method, &parameters);
    let entry = Frame { locals: stack_map::slots(&locals), stack: Vec::new() };
    let (frames, changed) = Default::default();
    let mut verifier = Verifier { linker, class, file, code, result, bytecode, frames, changed };
    for handler in &code.handlers {
        verifier.linker.assign(verifier.caught_by(handler)?, THROWABLE)?;
    }
    if file.major_version >= FIRST_VERSION_WITH_FRAMES {
        verifier.frames = stack_map::read(file, code, attributes, locals)?;
        match verifier.check(entry.clone()) {
            Err(Fault::Malformed) if file.major_version == FIRST_VERSION_WITH_FRAMES => {}
            verdict => return verdict,
        }
    }
    verifier.infer(entry)
}

fn parts_of_code(
    file: &ClassFile,
    mut reader: ByteReader<'static>,
) -> Result<(&'static [u8], Attributes), Damage> {
    reader.skip(4)?;
    let length = reader.read_u32()?;
    let bytecode = reader.read_bytes(length as usize)?;
    let handlers = reader.read_u16()?;
    reader.skip(8 * usize::from(handlers))?;
    Ok((bytecode, Attributes::read(file.pool, &mut reader)?))
}

fn locals_on_entry(class: &JvmClass, method: &Member, parameters: &[&'static str]) -> Vec<Entry> {
    let is_constructor = method.name == "<init>" && class.superclass.is_some();
    let this = if is_constructor { Type::Uninitialized(None) } else { Type::class(class.name) };
    let has_this = !flags_of(method.access_flags).is_static() && method.name != "<clinit>";
    let parameters = parameters.iter().map(|each| (Type::described(each), width_of(each).into()));
    has_this.then_some((this, 1)).into_iter().chain(parameters).collect()
}

fn jump_targets(op: &Op) -> Vec<Target> {
    match op {
        Op::If(_, _, target) | Op::Goto(target) => vec![*target],
        Op::Switch(cases, default) => cases.iter().map(|case| case.1).chain([*default]).collect(),
        _ => Vec::new(),
    }
}

fn falls_through(instruction: &Instruction) -> bool {
    match instruction.op {
        Op::Goto(_) | Op::Switch(..) | Op::Return(_) | Op::Throw => false,
        Op::Subroutine => matches!(instruction.opcode, JSR | JSR_W),
        _ => true,
    }
}

impl Verifier<'_, '_> {
    fn caught_by(&self, handler: &Handler) -> Result<Type, Fault> {
        if handler.class == 0 { Ok(THROWABLE) } else { self.type_at(handler.class) }
    }

    /// One pass, in which each path to a declared frame must fit it.
    fn check(&mut self, entry: Frame) -> Result<(), Fault> {
        let code = self.code;
        let mut current = Some(entry);
        for (index, instruction) in code.instructions.iter().enumerate() {
            if self.frames.contains_key(&index) {
                current.map_or(Ok(()), |frame| self.fit(&frame.locals, &frame.stack, index))?;
                current = self.frames.get(&index).cloned();
            }
            let mut frame = current.ok_or(Fault::Malformed)?;
            for handler in code.handlers_at(index) {
                self.fit(&frame.locals, &[self.caught_by(handler)?], handler.target)?;
            }
            self.execute(index, &mut frame)?;
            for target in jump_targets(&instruction.op) {
                self.fit(&frame.locals, &frame.stack, target)?;
            }
            current = falls_through(instruction).then_some(frame);
        }
        current.map_or(Ok(()), |_| Err(Fault::Malformed))
    }

    fn fit(&mut self, locals: &[Type], stack: &[Type], target: Target) -> Result<(), Fault> {
        let declared = self.frames.get(&target).filter(|frame| frame.stack.len() == stack.len());
        let declared = declared.ok_or(Fault::Malformed)?;
        let locals = locals.iter().chain(std::iter::repeat(&Type::Top)).zip(&declared.locals);
        let mut slots = locals.chain(stack.iter().zip(&declared.stack));
        slots.try_for_each(|(&value, &wanted)| self.linker.assign(value, wanted))
    }

    /// Merges the paths to each instruction until nothing changes.
    fn infer(&mut self, entry: Frame) -> Result<(), Fault> {
        let code = self.code;
        self.frames.clear();
        self.flow(entry, 0)?;
        while let Some(index) = self.changed.pop_first() {
            let instruction = code.instructions.get(index).ok_or(Fault::Malformed)?;
            let mut frame = self.frames[&index].clone();
            for handler in code.handlers_at(index) {
                let stack = vec![self.caught_by(handler)?];
                self.flow(Frame { locals: frame.locals.clone(), stack }, handler.target)?;
            }
            self.execute(index, &mut frame)?;
            if let Some(subroutine) = self.subroutine_of(instruction)? {
                let stack = [&frame.stack[..], &[Type::Top]].concat();
                self.flow(Frame { locals: frame.locals.clone(), stack }, subroutine)?;
            }
            let next = falls_through(instruction).then_some(index + 1);
            for target in jump_targets(&instruction.op).into_iter().chain(next) {
                self.flow(frame.clone(), target)?;
            }
        }
        Ok(())
    }

    fn subroutine_of(&self, instruction: &Instruction) -> Result<Option<Target>, Damage> {
        let offset = instruction.offset as usize;
        let mut operand = ByteReader::new(&self.bytecode[offset + 1..]);
        let distance = match instruction.opcode {
            JSR => operand.read_i16()?.into(),
            JSR_W => operand.read_i32()? as isize,
            _ => return Ok(None),
        };
        stack_map::instruction_at(self.code, offset.wrapping_add_signed(distance)).map(Some)
    }

    fn flow(&mut self, mut frame: Frame, target: Target) -> Result<(), Fault> {
        if let Some(known) = self.frames.get(&target) {
            if known.stack.len() != frame.stack.len() {
                return Err(Fault::Malformed);
            }
            frame.locals.resize(known.locals.len(), Type::Top);
            let locals = frame.locals.iter_mut().zip(&known.locals);
            for (slot, &before) in locals.chain(frame.stack.iter_mut().zip(&known.stack)) {
                *slot = self.linker.merge(before, *slot)?;
            }
            if frame == *known {
                return Ok(());
            }
        }
        self.frames.insert(target, frame);
        self.changed.insert(target);
        Ok(())
    }
}
