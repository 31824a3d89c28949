//! What each instruction does to a frame (JVMS 6.5).

use super::state::Merge;
use super::*;
use crate::constant::Constant;
use crate::initialization::program::{Comparand, Dispatch, Op, Target, Width, width_of};
use clinit_grammar::ast::{BinaryOperator, Primitive, UnaryOperator};
use smallvec::SmallVec;

/// The local variables, and above them the operand stack.
#[derive(Clone, Default)]
pub(super) struct Frame {
    slots: SmallVec<[Value; 4]>,
    local_count: usize,
}

pub(super) type Arguments = SmallVec<[Value; 6]>;

pub(super) enum Next {
    Following,
    Jump(Target),
    /// `None` stands for the following instruction.
    AnyOf(Vec<Option<Target>>, &'static Reason),
    Return(Value),
}

impl Frame {
    pub fn for_call(method: &Method, local_count: usize, arguments: &[Value]) -> Frame {
        let mut frame = Frame { slots: SmallVec::with_capacity(local_count + 6), local_count };
        let (receiver, rest) =
            arguments.split_at(arguments.len().saturating_sub(method.parameters.len()));
        frame.slots.extend_from_slice(receiver);
        for (&value, descriptor) in rest.iter().zip(&method.parameters) {
            frame.push(value, width_of(descriptor));
        }
        frame.slots.resize(local_count, Value::Unset);
        frame
    }

    pub fn holding(value: Value) -> Frame {
        Frame { slots: SmallVec::from_slice(&[value]), local_count: 0 }
    }

    pub fn catching(&self, exception: Value) -> Frame {
        let locals = self.slots[..self.local_count].iter().copied();
        Frame { slots: locals.chain([exception]).collect(), ..*self }
    }

    pub fn values(&self) -> &[Value] {
        &self.slots
    }

    /// A local that one path never assigned is dead, so the other path's value is not lost.
    pub fn merge(&mut self, other: &Frame, merge: &mut Merge) {
        for (value, other) in self.slots.iter_mut().zip(&other.slots) {
            if *value == Value::Unset || *other == Value::Unset {
                *value = Value::Unset;
            } else {
                merge.values(std::slice::from_mut(value), std::slice::from_ref(other));
            }
        }
    }

    #[inline]
    fn push(&mut self, value: Value, width: Width) {
        if width > 0 {
            self.slots.push(value);
        }
        if width > 1 {
            self.slots.push(Value::Unset);
        }
    }

    /// Code that does not verify gets unknown values.
    #[inline]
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

    fn pop_arguments(&mut self, parameters: &[&str], has_receiver: bool) -> Arguments {
        let mut arguments: Arguments =
            parameters.iter().rev().map(|p| self.pop(width_of(p))).collect();
        arguments.extend(has_receiver.then(|| self.pop(1)));
        arguments.reverse();
        arguments
    }

    #[inline]
    fn local(&mut self, slot: u16) -> Step<&mut Value> {
        self.slots[..self.local_count].get_mut(usize::from(slot)).ok_or(UNSUPPORTED)
    }

    fn duplicate(&mut self, count: usize, below: usize) -> Step<()> {
        let length = self.slots.len();
        let start = length.checked_sub(count + below).ok_or(UNSUPPORTED)?;
        let copies = SmallVec::<[Value; 2]>::from_slice(&self.slots[length - count..]);
        self.slots.insert_from_slice(start, &copies);
        Ok(())
    }
}

#[inline]
fn compute(operands: &[Value], result: Option<Constant>) -> Value {
    let unknown = || Value::unknown(Value::first_reason(operands));
    result.and_then(Value::from_number).unwrap_or_else(unknown)
}

#[inline]
fn binary(operator: BinaryOperator, left: Value, right: Value) -> Value {
    let numbers = left.number().zip(right.number());
    compute(&[left, right], numbers.and_then(|(left, right)| left.binary(operator, right)))
}

fn three_way(left: Value, right: Value, if_unordered: i32) -> Value {
    use BinaryOperator::{Equal, Greater, Less};
    match [Less, Equal, Greater].map(|operator| binary(operator, left, right)) {
        [unknown @ Value::Unknown(..), ..] => unknown,
        tests => {
            let holding = tests.iter().position(|test| *test == Value::Int(1));
            Value::Int(holding.map_or(if_unordered, |position| position as i32 - 1))
        }
    }
}

impl Simulator<'_> {
    #[inline]
    pub(super) fn execute(
        &mut self,
        class: &'static Class,
        op: &Op,
        frame: &mut Frame,
    ) -> Step<Next> {
        match *op {
            Op::Nothing => {}
            Op::PushNull => frame.push(Value::Null, 1),
            Op::Push(constant) => {
                let is_wide = matches!(constant, Constant::Long(_) | Constant::Double(_));
                frame.push(compute(&[], Some(constant)), 1 + Width::from(is_wide));
            }
            Op::LoadConstant(index, width) => frame.push(self.load_constant(class, index), width),
            Op::Load(slot, width) => {
                let value = *frame.local(slot)?;
                frame.push(value, width);
            }
            Op::Store(slot, width) => *frame.local(slot)? = frame.pop(width),
            Op::Increment(slot, by) => {
                let local = frame.local(slot)?;
                *local = binary(BinaryOperator::Add, *local, Value::Int(by.into()));
            }
            Op::Pop(width) => drop(frame.pop(width)),
            Op::EnterMonitor | Op::ExitMonitor => drop(frame.pop(1)),
            Op::Duplicate { count, below } => frame.duplicate(count.into(), below.into())?,
            Op::Swap => {
                frame.duplicate(1, 1)?;
                frame.pop(1);
            }
            Op::Binary(operator, width) => {
                let right = frame.pop(if operator.is_shift() { 1 } else { width });
                let result = self.arithmetic(operator, frame.pop(width), right)?;
                frame.push(result, width);
            }
            Op::Negate(width) => {
                let operand = frame.pop(width);
                let negated =
                    operand.number().and_then(|number| number.unary(UnaryOperator::Minus));
                frame.push(compute(&[operand], negated), width);
            }
            Op::Convert(width, target) => {
                let operand = frame.pop(width);
                let converted = compute(&[operand], operand.number().and_then(|n| n.cast(target)));
                let is_wide = matches!(target, Primitive::Long | Primitive::Double);
                frame.push(converted, 1 + Width::from(is_wide));
            }
            Op::Compare { width, if_unordered } => {
                let (right, left) = (frame.pop(width), frame.pop(width));
                frame.push(three_way(left, right, if_unordered), 1);
            }
            Op::If(operator, comparand, target) => {
                let right = match comparand {
                    Comparand::Zero => Value::Int(0),
                    Comparand::Null => Value::Null,
                    Comparand::Operand => frame.pop(1),
                };
                let left = frame.pop(1);
                let holds = self.test(class, operator, left, right);
                return Ok(match holds {
                    Value::Int(0) => Next::Following,
                    Value::Int(_) => Next::Jump(target),
                    unknown => {
                        Next::AnyOf(vec![None, Some(target)], Value::first_reason(&[unknown]))
                    }
                });
            }
            Op::Goto(target) => return Ok(Next::Jump(target)),
            Op::Switch(ref cases, default) => {
                let selector = frame.pop(1);
                let Value::Int(key) = selector else {
                    let targets = cases.iter().map(|case| case.1).chain([default]).map(Some);
                    return Ok(Next::AnyOf(targets.collect(), Value::first_reason(&[selector])));
                };
                let found = cases.binary_search_by_key(&key, |case| case.0);
                return Ok(Next::Jump(found.map_or(default, |position| cases[position].1)));
            }
            Op::Return(width) => return Ok(Next::Return(frame.pop(width))),
            Op::Throw => {
                return Err(match frame.pop(1) {
                    Value::Null => self.throw("NullPointerException"),
                    exception => self.throw_value(exception),
                });
            }
            Op::Subroutine => return Err(UNSUPPORTED),
            _ => self.execute_on_heap(class, op, frame)?,
        }
        Ok(Next::Following)
    }

    #[inline]
    fn test(
        &mut self,
        class: &'static Class,
        operator: BinaryOperator,
        left: Value,
        right: Value,
    ) -> Value {
        let are_same = match (left, right) {
            (Value::Object(_), Value::Object(_)) => self.are_same(class, left, right),
            (Value::Null | Value::Object(_), Value::Null | Value::Object(_)) => Ok(left == right),
            _ => return binary(operator, left, right),
        };
        match are_same {
            Ok(are_same) => Value::truth(are_same == (operator == BinaryOperator::Equal)),
            Err(reason) => self.unknown(reason),
        }
    }

    fn arithmetic(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Step<Value> {
        if matches!(operator, BinaryOperator::Divide | BinaryOperator::Remainder) {
            match right {
                Value::Int(0) | Value::Long(0) => return Err(self.throw("ArithmeticException")),
                Value::Unknown(reason, _) => self.may_throw(reason),
                _ => {}
            }
        }
        Ok(binary(operator, left, right))
    }

    fn execute_on_heap(&mut self, class: &'static Class, op: &Op, frame: &mut Frame) -> Step<()> {
        let program = self.program;
        let class_at = |index| program.class_at(class, index).ok_or(UNSUPPORTED);
        let field_at = |index| program.field_at(class, index).ok_or(UNSUPPORTED);
        let (result, width) = match *op {
            Op::ArrayLoad(width) => {
                let (index, array) = (frame.pop(1), frame.pop(1));
                (self.load_element(array, index)?, width)
            }
            Op::ArrayStore(width) => {
                let (value, index, array) = (frame.pop(width), frame.pop(1), frame.pop(1));
                return self.store_element(array, index, value);
            }
            Op::ArrayLength => (self.length(frame.pop(1))?, 1),
            Op::GetStatic(index) => {
                let field = field_at(index)?;
                self.use_static(class, index, field.owner)?;
                (self.get_static(field), width_of(field.descriptor))
            }
            Op::PutStatic(index) => {
                let field = field_at(index)?;
                self.use_static(class, index, field.owner)?;
                self.put_static(field, frame.pop(width_of(field.descriptor)));
                return Ok(());
            }
            Op::GetField(index) => {
                let field = field_at(index)?;
                (self.get_field(frame.pop(1), field)?, width_of(field.descriptor))
            }
            Op::PutField(index) => {
                let field = field_at(index)?;
                let value = frame.pop(width_of(field.descriptor));
                return self.put_field(frame.pop(1), field, value);
            }
            Op::Invoke(dispatch, index) => {
                let method = program.method_at(class, index).ok_or(UNSUPPORTED)?;
                if dispatch == Dispatch::Static {
                    self.use_static(class, index, method.owner)?;
                }
                let arguments =
                    frame.pop_arguments(&method.parameters, dispatch != Dispatch::Static);
                (self.invoke(dispatch, method, &arguments)?, width_of(method.result))
            }
            Op::InvokeDynamic(index) => {
                let site = program.call_site_at(class, index).ok_or(UNSUPPORTED)?;
                let arguments = frame.pop_arguments(&site.parameters, false);
                (self.invoke_dynamic(site, &arguments)?, width_of(site.result))
            }
            Op::New(index) => (self.instantiate(class_at(index)?)?, 1),
            Op::NewPrimitiveArray(array) => {
                (self.new_array(program.class(array), &[frame.pop(1)])?, 1)
            }
            Op::NewArray(index) => {
                (self.new_array(program.array_of(class_at(index)?), &[frame.pop(1)])?, 1)
            }
            Op::NewMultiArray(index, count) => {
                let lengths = frame.pop_arguments(&vec!["I"; count.into()], false);
                (self.new_array(class_at(index)?, &lengths)?, 1)
            }
            Op::CheckCast(index) => {
                let operand = frame.pop(1);
                match self.is_instance(operand, class_at(index)?) {
                    Some(false) if operand != Value::Null => {
                        return Err(self.throw("ClassCastException"));
                    }
                    None => self.may_throw(Value::first_reason(&[operand])),
                    Some(_) => {}
                }
                (operand, 1)
            }
            Op::InstanceOf(index) => {
                let (operand, tested) = (frame.pop(1), class_at(index)?);
                self.note(tested, Incident::Passive(PassiveUse::TypeTest));
                (compute(&[operand], self.is_instance(operand, tested).map(Constant::Boolean)), 1)
            }
            _ => return Err(UNSUPPORTED),
        };
        frame.push(result, width);
        Ok(())
    }

    /// Initializes the class that declares a static member, and not the one that names it.
    #[inline]
    fn use_static(&mut self, class: &'static Class, index: u16, owner: &'static Class) -> Step<()> {
        if class.is_program()
            && owner != class
            && let Some(named) =
                self.program.qualifier_at(class, index).filter(|&named| named != owner)
        {
            self.note(named, Incident::Passive(PassiveUse::InheritedStatic(owner)));
        }
        self.initialize(owner, Cause::Instruction)
    }
}
