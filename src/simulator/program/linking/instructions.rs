//! What each instruction does to the types of a frame, and which it compares (JVMS 4.10.1.9).

use super::Fault;
use super::frame::{Frame, THROWABLE, Type};
use super::verifier::Verifier;
use crate::base::constant::Constant;
use crate::classfile::opcode::AALOAD;
use crate::classfile::{ClassFile, Reference};
use crate::simulator::program::*;
use clinit_grammar::ast::{BinaryOperator, Primitive};
use ristretto_classfile::Constant as PoolEntry;

/// Linking a class resolves no reference.
pub(super) fn symbol_at(file: &ClassFile, index: u16) -> Result<Reference, Fault> {
    file.reference(index).ok_or(Fault::Malformed)
}

/// `Top` for a call site.
fn owner_of(member: &Reference) -> Type {
    member.owner.map_or(Type::Top, Type::named)
}

impl Verifier<'_, '_> {
    pub fn type_at(&self, index: u16) -> Result<Type, Fault> {
        Ok(Type::named(self.file.name_at(index)?))
    }

    fn type_of_constant(&self, index: u16) -> Result<Type, Fault> {
        Ok(match self.file.pool.get(index) {
            Some(PoolEntry::String(_)) => Type::class("java/lang/String"),
            Some(PoolEntry::Class(_)) => Type::class("java/lang/Class"),
            Some(PoolEntry::MethodType(_)) => Type::class("java/lang/invoke/MethodType"),
            Some(PoolEntry::MethodHandle { .. }) => Type::class("java/lang/invoke/MethodHandle"),
            Some(PoolEntry::Dynamic { .. }) => {
                Type::described(symbol_at(self.file, index)?.descriptor)
            }
            _ => Type::Top,
        })
    }

    fn pop_as(&mut self, frame: &mut Frame, descriptor: &'static str) -> Result<(), Fault> {
        self.linker.assign(frame.pop(width_of(descriptor))?, Type::described(descriptor))
    }

    pub fn execute(&mut self, index: Target, frame: &mut Frame) -> Result<(), Fault> {
        use BinaryOperator::{ShiftLeft, ShiftRight, UnsignedShiftRight};
        let instruction = &self.code.instructions[index];
        match instruction.op {
            Op::Nothing | Op::Increment(..) | Op::Negate(_) | Op::Goto(_) | Op::Subroutine => {}
            Op::PushNull => frame.stack.push(Type::Null),
            Op::Push(Constant::Long(_) | Constant::Double(_)) => frame.compute(0, 2)?,
            Op::Push(_) => frame.compute(0, 1)?,
            Op::LoadConstant(_, 2) | Op::Load(_, 2) => frame.compute(0, 2)?,
            Op::LoadConstant(entry, _) => frame.stack.push(self.type_of_constant(entry)?),
            Op::Load(slot, _) => frame.stack.push(frame.local(slot.into())),
            Op::Store(slot, width) => {
                let value = frame.pop(width)?;
                (0..width).for_each(|half| frame.set_local(slot as usize + half as usize, value));
            }
            Op::ArrayLoad(_) if instruction.opcode == AALOAD => {
                let array = frame.pop(2)?;
                frame.stack.push(array.component());
            }
            Op::ArrayLoad(width) => frame.compute(2, width)?,
            Op::ArrayStore(width) => frame.compute(2 + width, 0)?,
            Op::Pop(width) => frame.compute(width, 0)?,
            Op::Duplicate { count, below } => {
                let (top, place) = (frame.height_below(count)?, frame.height_below(count + below)?);
                frame.stack.extend_from_within(top..);
                frame.stack[place..].rotate_right(count.into());
            }
            Op::Swap => {
                let lower = frame.height_below(2)?;
                frame.stack.swap(lower, lower + 1);
            }
            Op::Binary(ShiftLeft | ShiftRight | UnsignedShiftRight, _) => frame.compute(1, 0)?,
            Op::Binary(_, width) => frame.compute(width, 0)?,
            Op::Convert(width, Primitive::Long | Primitive::Double) => frame.compute(width, 2)?,
            Op::Convert(width, _) => frame.compute(width, 1)?,
            Op::Compare { width, .. } => frame.compute(2 * width, 1)?,
            Op::If(_, Comparand::Operand, _) => frame.compute(2, 0)?,
            Op::If(..) | Op::Switch(..) => frame.compute(1, 0)?,
            Op::EnterMonitor | Op::ExitMonitor => frame.compute(1, 0)?,
            Op::Return(_) => self.pop_as(frame, self.result)?,
            Op::Throw => self.linker.assign(frame.pop(1)?, THROWABLE)?,
            Op::GetStatic(entry) => {
                frame.stack.extend(Type::slots(symbol_at(self.file, entry)?.descriptor));
            }
            Op::PutStatic(entry) => self.pop_as(frame, symbol_at(self.file, entry)?.descriptor)?,
            Op::GetField(entry) => {
                let field = symbol_at(self.file, entry)?;
                self.pop_receiver(frame, &field)?;
                frame.stack.extend(Type::slots(field.descriptor));
            }
            Op::PutField(entry) => {
                let field = symbol_at(self.file, entry)?;
                self.pop_as(frame, field.descriptor)?;
                self.pop_receiver(frame, &field)?;
            }
            Op::Invoke(dispatch, entry) => self.invoke(frame, dispatch, entry)?,
            Op::InvokeDynamic(entry) => self.invoke(frame, Dispatch::Static, entry)?,
            Op::New(_) => frame.stack.push(Type::Uninitialized(Some(index))),
            Op::NewPrimitiveArray(array) => replace(frame, 1, Type::described(array))?,
            Op::NewArray(entry) => replace(frame, 1, self.type_at(entry)?.array())?,
            Op::NewMultiArray(entry, lengths) => replace(frame, lengths, self.type_at(entry)?)?,
            Op::CheckCast(entry) => replace(frame, 1, self.type_at(entry)?)?,
            Op::ArrayLength | Op::InstanceOf(_) => frame.compute(1, 1)?,
        }
        Ok(())
    }

    fn pop_receiver(&mut self, frame: &mut Frame, member: &Reference) -> Result<(), Fault> {
        match frame.pop(1)? {
            // A constructor may set its own fields before it calls another.
            Type::Uninitialized(None) => Ok(()),
            receiver => self.linker.assign(receiver, owner_of(member)),
        }
    }

    fn invoke(&mut self, frame: &mut Frame, dispatch: Dispatch, entry: u16) -> Result<(), Fault> {
        let method = symbol_at(self.file, entry)?;
        let (parameters, result) = split_descriptor(method.descriptor);
        parameters.into_iter().rev().try_for_each(|parameter| self.pop_as(frame, parameter))?;
        let this = Type::class(self.class.name);
        match dispatch {
            Dispatch::Static => {}
            Dispatch::Virtual => self.pop_receiver(frame, &method)?,
            Dispatch::Special if method.name == "<init>" => {
                let blank = frame.pop(1)?;
                let made =
                    if blank == Type::Uninitialized(None) { this } else { owner_of(&method) };
                let slots = frame.locals.iter_mut().chain(&mut frame.stack);
                slots.filter(|slot| **slot == blank).for_each(|slot| *slot = made);
            }
            Dispatch::Special => {
                self.linker.assign(this, owner_of(&method))?;
                self.linker.assign(frame.pop(1)?, this)?;
            }
        }
        frame.stack.extend(Type::slots(result));
        Ok(())
    }
}

fn replace(frame: &mut Frame, operands: Width, result: Type) -> Result<(), Fault> {
    frame.pop(operands)?;
    frame.stack.push(result);
    Ok(())
}
