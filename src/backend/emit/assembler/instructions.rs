//! Chooses among the forms of an instruction by the types of its operands.

use super::{Assembler, Value};
use crate::backend::emit::pool::Pool;
use crate::backend::ir::{Dispatch, MemberKind, PoolEntry};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::Type;

impl Assembler {
    pub fn push_int(&mut self, value: i32, pool: &mut Pool) {
        if (-1..=5).contains(&value) {
            self.emit(op::ICONST_0.wrapping_add(value as u8), &[], 0, Value::Int);
        } else if let Ok(byte) = i8::try_from(value) {
            self.emit(op::BIPUSH, &byte.to_be_bytes(), 0, Value::Int);
        } else if let Ok(short) = i16::try_from(value) {
            self.emit(op::SIPUSH, &short.to_be_bytes(), 0, Value::Int);
        } else {
            self.push_entry(pool.add(PoolEntry::Integer(value)), Value::Int);
        }
    }

    pub fn push_constant(&mut self, constant: Constant, ty: Type, pool: &mut Pool) {
        let is_among = |value: f64, choices: &[f64]| {
            choices.iter().any(|choice| choice.to_bits() == value.to_bits())
        };
        let opcode = match (constant, PoolEntry::from(constant)) {
            (_, PoolEntry::Integer(value)) => return self.push_int(value, pool),
            (Constant::Long(value @ 0..=1), _) => op::LCONST_0 + value as u8,
            (Constant::Float(value), _) if is_among(value.into(), &[0.0, 1.0, 2.0]) => {
                op::FCONST_0 + value as u8
            }
            (Constant::Double(value), _) if is_among(value, &[0.0, 1.0]) => {
                op::DCONST_0 + value as u8
            }
            (_, entry) => return self.push_entry(pool.add(entry), ty.into()),
        };
        self.emit(opcode, &[], 0, ty);
    }

    pub fn push_entry(&mut self, index: u16, value: Value) {
        match u8::try_from(index) {
            _ if value.width() == 2 => self.emit(op::LDC2_W, &index.to_be_bytes(), 0, value),
            Ok(index) => self.emit(op::LDC, &[index], 0, value),
            Err(_) => self.emit(op::LDC_W, &index.to_be_bytes(), 0, value),
        }
    }

    pub fn pop(&mut self) {
        let width = self.peek(0).width();
        self.emit(op::POP + width as u8 - 1, &[], 1, Value::Top);
    }

    /// Copies the top `count` values to below the `skipped` values that lie under them.
    pub fn duplicate(&mut self, count: usize, skipped: usize) {
        if count == 0 {
            return;
        }
        let copied: usize = (0..count).map(|above| self.peek(above).width()).sum();
        let below: usize = (count..count + skipped).map(|above| self.peek(above).width()).sum();
        if self.begin(op::DUP + (3 * (copied - 1) + below) as u8) {
            let stack = &mut self.state.stack;
            let place = stack.len() - count - skipped;
            for above in 0..count {
                stack.insert(place, stack[stack.len() - 1 - above]);
            }
            self.state.depth += copied;
            self.max_stack = self.max_stack.max(self.state.depth);
        }
    }

    /// Between two different primitive types (JLS 5.1.2 to 5.1.4).
    pub fn convert(&mut self, from: Type, to: Type) {
        let [source, target] = [from, to].map(|ty| Value::from(ty).family_offset());
        if source != target {
            let column = if target > source { target - 1 } else { target };
            self.emit(op::I2L + 3 * source + column, &[], 1, to);
        }
        match to {
            _ if from == to => {}
            Type::Boolean | Type::Byte => self.emit(op::I2B, &[], 1, to),
            Type::Char => self.emit(op::I2C, &[], 1, to),
            Type::Short => self.emit(op::I2S, &[], 1, to),
            _ => {}
        }
    }

    pub fn load_element(&mut self, component: Type) {
        let result = match self.peek(1) {
            Value::Object(Type::Array(known)) => *known,
            _ => component,
        };
        self.emit(op::IALOAD + element_offset(component), &[], 2, result);
    }

    pub fn store_element(&mut self, component: Type) {
        self.emit(op::IASTORE + element_offset(component), &[], 3, Value::Top);
    }

    /// Takes `dimensions` lengths from the stack.
    pub fn new_array(&mut self, array: Type, dimensions: usize, pool: &mut Pool) {
        let component = array.component().unwrap_or(array);
        let primitives = [
            Type::Boolean,
            Type::Char,
            Type::Float,
            Type::Double,
            Type::Byte,
            Type::Short,
            Type::Int,
            Type::Long,
        ];
        if dimensions > 1 {
            let [high, low] = pool.add(PoolEntry::class(array)).to_be_bytes();
            self.emit(op::MULTIANEWARRAY, &[high, low, dimensions as u8], dimensions, array);
        } else if let Some(index) = primitives.iter().position(|&each| each == component) {
            self.emit(op::NEWARRAY, &[4 + index as u8], 1, array);
        } else {
            let class = pool.add(PoolEntry::class(component));
            self.emit(op::ANEWARRAY, &class.to_be_bytes(), 1, array);
        }
    }

    pub fn new_object(&mut self, class: u16) {
        self.land_jumps();
        self.emit(op::NEW, &class.to_be_bytes(), 0, Value::Uninitialized(self.size() as u32));
    }

    /// `inputs` counts the receiver.
    pub fn invoke(
        &mut self,
        how: (Dispatch, MemberKind),
        method: u16,
        inputs: usize,
        result: Type,
    ) {
        let [high, low] = method.to_be_bytes();
        let opcode = match how {
            (Dispatch::Static, _) => op::INVOKESTATIC,
            (Dispatch::Special, _) => op::INVOKESPECIAL,
            (Dispatch::Virtual, MemberKind::InterfaceMethod) => {
                let slots: usize = (0..inputs).map(|above| self.peek(above).width()).sum();
                let operands = [high, low, slots as u8, 0];
                return self.emit(op::INVOKEINTERFACE, &operands, inputs, result);
            }
            (Dispatch::Virtual, _) => op::INVOKEVIRTUAL,
        };
        self.emit(opcode, &[high, low], inputs, result);
    }

    /// Calls a constructor, after which every copy of its receiver has the type `class`.
    pub fn initialize(&mut self, constructor: u16, inputs: usize, class: Type) {
        let receiver = self.peek(inputs - 1);
        self.emit(op::INVOKESPECIAL, &constructor.to_be_bytes(), inputs, Value::Top);
        if self.falls_through {
            let locals = self.locals.iter_mut().flatten().map(|local| &mut local.value);
            for value in self.state.stack.iter_mut().chain(locals) {
                if *value == receiver {
                    *value = Value::Object(class);
                }
            }
        }
    }
}

/// How far an array instruction is from that for `int[]`.
fn element_offset(component: Type) -> u8 {
    match component {
        Type::Boolean | Type::Byte => 5,
        Type::Char => 6,
        Type::Short => 7,
        _ => Value::from(component).family_offset(),
    }
}
