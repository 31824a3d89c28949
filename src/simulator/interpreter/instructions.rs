//! What each instruction does to a frame (JVMS 6.5).

use super::*;
use crate::base::constant::Constant;
use crate::simulator::program::{Comparand, Dispatch, Op, Target, Width, width_of};
use clinit_grammar::ast::{BinaryOperator, Primitive, UnaryOperator};

pub(crate) enum Next {
    Following,
    Jump(Target),
    /// `None` stands for the following instruction.
    AnyOf(Vec<Option<Target>>, &'static Reason),
    Return(Value),
}

#[inline]
fn compute(operands: &[Value], result: Option<Constant>) -> Value {
    let unknown = || Value::unknown(Value::first_reason(operands));
    result.and_then(Value::from_number).unwrap_or_else(unknown)
}

/// The operators on `int`s that loops spend their time on.
#[inline(always)]
fn on_ints(operator: BinaryOperator, left: i32, right: i32) -> Option<i32> {
    Some(match operator {
        BinaryOperator::Add => left.wrapping_add(right),
        BinaryOperator::Subtract => left.wrapping_sub(right),
        BinaryOperator::And => left & right,
        BinaryOperator::Equal => (left == right).into(),
        BinaryOperator::NotEqual => (left != right).into(),
        BinaryOperator::Less => (left < right).into(),
        BinaryOperator::LessOrEqual => (left <= right).into(),
        BinaryOperator::Greater => (left > right).into(),
        BinaryOperator::GreaterOrEqual => (left >= right).into(),
        _ => return None,
    })
}

#[inline(always)]
fn binary(operator: BinaryOperator, left: Value, right: Value) -> Value {
    if let (Value::Int(left), Value::Int(right)) = (left, right)
        && let Some(result) = on_ints(operator, left, right)
    {
        return Value::Int(result);
    }
    on_numbers(operator, left, right)
}

fn on_numbers(operator: BinaryOperator, left: Value, right: Value) -> Value {
    let numbers = left.number().zip(right.number());
    compute(&[left, right], numbers.and_then(|(left, right)| left.binary(operator, right)))
}

fn target_of(cases: &[(i32, Target)], default: Target, key: i32) -> Target {
    cases.binary_search_by_key(&key, |case| case.0).map_or(default, |position| cases[position].1)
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
        class: &'static JvmClass,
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
            Op::LoadConstant(index, width) => {
                frame.push(models::load_constant(self, class, index), width)
            }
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
            Op::EnterMonitor => {
                let monitor = self.used(frame.pop(1));
                if monitor == Value::Null {
                    return Err(self.throw("NullPointerException"));
                } else if self.seeks_hazards() && class.is_program() {
                    watch::enter_monitor(self, monitor);
                }
            }
            Op::ExitMonitor => {
                frame.pop(1);
                if class.is_program() {
                    self.heap.state.locks.pop();
                }
            }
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
                let holds = self.test(operator, left, right);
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
                return Ok(Next::Jump(target_of(cases, default, key)));
            }
            Op::Return(width) => return Ok(Next::Return(frame.pop(width))),
            Op::InvokeDynamic(index) => return self.execute_dynamic(class, index, frame),
            Op::Throw => {
                return Err(match self.used(frame.pop(1)) {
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
    fn test(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        let are_same = match (left, right) {
            (Value::Int(_), _) => return binary(operator, left, right),
            (early @ Value::EarlyNull(_), Value::Null)
            | (Value::Null, early @ Value::EarlyNull(_)) => {
                Ok(watch::tested(self, early) == Value::Null)
            }
            (Value::EarlyNull(_), _) | (_, Value::EarlyNull(_)) => {
                let (left, right) = (self.used(left), self.used(right));
                return self.test(operator, left, right);
            }
            (Value::Unknown(_, bound), Value::Null) | (Value::Null, Value::Unknown(_, bound))
                if bound.is_not_null() =>
            {
                Ok(false)
            }
            (Value::Object(_), Value::Object(_)) => models::are_same(self, left, right),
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
                Value::Unknown(reason, _) => self.may_be_out_of_range(reason),
                _ => {}
            }
        }
        Ok(binary(operator, left, right))
    }

    fn execute_dynamic(
        &mut self,
        class: &'static JvmClass,
        index: u16,
        frame: &mut Frame,
    ) -> Step<Next> {
        let site = self.program.call_site_at(class, index).ok_or(UNSUPPORTED)?;
        let mut arguments = frame.pop_arguments(&site.parameters, false);
        let is_switch = site.bootstrap.name.ends_with("Switch");
        let captured = site.implementation(self.program).map(|_| arguments.clone());
        for argument in &mut arguments {
            *argument = match *argument {
                Value::EarlyNull(_) if captured.is_some() => Value::Null,
                value if is_switch => watch::tested(self, value),
                value => self.used(value),
            };
        }
        let following =
            self.stack.last().map(|each| Site { index: each.site.index + 1, ..each.site });
        if let Some(possible) = self.heap.possible_cases(site, &arguments)
            && let Some(Op::Switch(cases, default)) =
                following.and_then(Site::instruction).map(|instruction| &instruction.op)
        {
            // Without a case for it, a `null` has been refused before.
            let null = cases.iter().filter(|case| case.0 < 0).map(|case| case.1);
            let targets = possible.iter().map(|&key| target_of(cases, *default, key)).chain(null);
            let targets: Vec<Option<Target>> = targets.map(Some).collect();
            return Ok(match targets[..] {
                [Some(only)] => Next::Jump(only),
                _ => Next::AnyOf(targets, Value::first_reason(&arguments)),
            });
        }
        let result = models::invoke_dynamic(self, site, &arguments)?;
        for (slot, value) in captured.into_iter().flatten().enumerate() {
            self.watch.nulls.carry(&mut self.log, result, slot, value);
        }
        frame.push(self.heap.declared(result, site.result), width_of(site.result));
        Ok(Next::Following)
    }

    fn execute_on_heap(
        &mut self,
        class: &'static JvmClass,
        op: &Op,
        frame: &mut Frame,
    ) -> Step<()> {
        let program = self.program;
        let class_at = |index| program.class_at(class, index).ok_or(UNSUPPORTED);
        let field_at = |index| program.field_at(class, index).ok_or(UNSUPPORTED);
        let (result, width) = match *op {
            Op::ArrayLoad(width) => {
                let (index, array) = (frame.pop(1), self.log.dereferenced(frame.pop(1)));
                let element = self.load_element(array, index)?;
                (
                    self.heap
                        .declared_element(self.watch.nulls.carried(array, index, element), array),
                    width,
                )
            }
            Op::ArrayStore(width) => {
                let (value, index) = (frame.pop(width), frame.pop(1));
                let array = self.log.dereferenced(frame.pop(1));
                // An array that stays on the stack is being filled, as for variable arguments.
                if let (Value::EarlyNull(_), Value::Int(slot)) = (value, index)
                    && frame.values().last() == Some(&array)
                {
                    self.watch.nulls.carry(&mut self.log, array, slot as usize, value);
                    return self.store_element(array, index, Value::Null);
                }
                let value = self.used(value);
                return self.store_element(array, index, value);
            }
            Op::ArrayLength => {
                let array = self.log.dereferenced(frame.pop(1));
                (self.length(array)?, 1)
            }
            Op::GetStatic(index) => {
                let field = field_at(index)?;
                self.use_static(class, index, field.owner)?;
                let value = self.read_static(field);
                (self.heap.declared(value, field.descriptor), width_of(field.descriptor))
            }
            Op::PutStatic(index) => {
                let field = field_at(index)?;
                self.use_static(class, index, field.owner)?;
                let value = self.used(frame.pop(width_of(field.descriptor)));
                self.put_static(field, value);
                return Ok(());
            }
            Op::GetField(index) => {
                let (field, object) = (field_at(index)?, self.used(frame.pop(1)));
                let value = self.get_field(object, field)?;
                (self.heap.declared(value, field.descriptor), width_of(field.descriptor))
            }
            Op::PutField(index) => {
                let field = field_at(index)?;
                let value = self.used(frame.pop(width_of(field.descriptor)));
                let object = self.used(frame.pop(1));
                return self.put_field(object, field, value);
            }
            Op::Invoke(dispatch, index) => {
                let method = program.method_at(class, index).ok_or(UNSUPPORTED)?;
                if dispatch == Dispatch::Static {
                    self.use_static(class, index, method.owner)?;
                }
                let mut arguments =
                    frame.pop_arguments(&method.parameters, dispatch != Dispatch::Static);
                let result = if self.seeks_hazards() && class.is_program() {
                    watch::invoke_watched(self, dispatch, method, &mut arguments)?
                } else {
                    self.invoke(dispatch, method, &arguments)?
                };
                (self.heap.declared(result, method.result), width_of(method.result))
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
            Op::CheckCast(index) => (self.check_cast(frame.pop(1), class_at(index)?)?, 1),
            Op::InstanceOf(index) => {
                let tested = class_at(index)?;
                let operand = watch::tested_for(self, frame.pop(1), tested);
                self.note(tested, Incident::Passive(PassiveUse::TypeTest));
                models::asks_for_class_of(self, operand);
                (
                    compute(
                        &[operand],
                        self.heap.test_type(operand, tested).map(Constant::Boolean),
                    ),
                    1,
                )
            }
            _ => return Err(UNSUPPORTED),
        };
        frame.push(result, width);
        Ok(())
    }

    /// Initializes the class that declares a static member, and not the one that names it.
    #[inline]
    fn use_static(
        &mut self,
        class: &'static JvmClass,
        index: u16,
        owner: &'static JvmClass,
    ) -> Step<()> {
        if self.settings.goal == Goal::Facts
            && class.is_program()
            && owner != class
            && let Some(named) =
                self.program.qualifier_at(class, index).filter(|&named| named != owner)
        {
            self.note(named, Incident::Passive(PassiveUse::InheritedStatic(owner)));
        }
        self.initialize(owner, Cause::Instruction)
    }
}
