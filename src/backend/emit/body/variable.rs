//! Reading, assigning and updating variables (`tests/cases/bytes/Updates.java`).
//!
//! What locates a variable is evaluated once, and copied if an update needs it twice. A result that
//! is used is copied to below it before the store. Only a local `int` is updated in place.

use super::BodyWriter;
use crate::backend::emit::assembler::{Slot, Value};
use crate::backend::ir::{CompoundAssign, Expr, ExprKind, PoolEntry};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::Type;
use clinit_grammar::ast::BinaryOperator::{Add, Subtract};
use clinit_grammar::ast::IncrementOperator;

/// A variable, with how many values on the stack locate it.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    variable: &'a Expr,
    pub operands: usize,
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn locate(&mut self, variable: &'a Expr) -> Located<'a> {
        let operands: &[&Expr] = match &variable.kind {
            ExprKind::Field(object, _) => &[object],
            ExprKind::Element(array, index) => &[array, index],
            ExprKind::After(qualifier, field) => {
                self.discard(qualifier);
                return self.locate(field);
            }
            _ => &[],
        };
        operands.iter().for_each(|operand| self.value(operand));
        Located { variable, operands: operands.len() }
    }

    pub(super) fn read(&mut self, Located { variable, operands }: Located) {
        match variable.kind {
            ExprKind::Local(id) => self.code.load(self.slots[id.0 as usize]),
            ExprKind::Static(field) | ExprKind::Field(_, field) => {
                let index = self.pool.add(PoolEntry::Member(field)).to_be_bytes();
                let opcode = [op::GETSTATIC, op::GETFIELD][operands];
                self.code.emit(opcode, &index, operands, variable.ty);
            }
            _ => self.code.load_element(variable.ty),
        }
    }

    /// Leaves the variable located.
    pub(super) fn read_for_update(&mut self, located: Located) {
        self.code.duplicate(located.operands, 0);
        self.read(located);
    }

    pub(super) fn write(&mut self, Located { variable, operands }: Located, is_used: bool) {
        self.code.duplicate(usize::from(is_used), operands);
        match variable.kind {
            ExprKind::Local(id) => self.code.store(self.slots[id.0 as usize]),
            ExprKind::Static(field) | ExprKind::Field(_, field) => {
                let index = self.pool.add(PoolEntry::Member(field)).to_be_bytes();
                let opcode = [op::PUTSTATIC, op::PUTFIELD][operands];
                self.code.emit(opcode, &index, operands + 1, Value::Top);
            }
            _ => self.code.store_element(variable.ty),
        }
    }

    /// Any expression that changes a variable. Leaves its value only if that `is_used`.
    pub(super) fn assign(&mut self, expr: &'a Expr, is_used: bool) {
        match &expr.kind {
            ExprKind::Assign(target, value) => {
                let located = self.locate(target);
                self.value(value);
                if value.ty == Type::Null {
                    self.code.generalize_top(target.ty.into());
                }
                self.write(located, is_used);
            }
            ExprKind::Append(target, parts) => {
                let located = self.append(target, parts, expr.ty);
                self.write(located, is_used);
            }
            ExprKind::CompoundAssign(assignment) => self.compound_assign(assignment, is_used),
            ExprKind::Increment(operator, target) => self.increment(*operator, target, is_used),
            _ => unreachable!("this expression changes a variable"),
        }
    }

    fn compound_assign(&mut self, assignment: &'a CompoundAssign, is_used: bool) {
        let CompoundAssign { operator, operand_type, ref target, ref value } = *assignment;
        let located = self.locate(target);
        if let (Some(slot), Add | Subtract, Some(Constant::Int(amount))) =
            (self.slot_of(target), operator, value.constant())
        {
            let amount = if operator == Add { amount } else { amount.wrapping_neg() };
            return self.add_to_local(slot, target.ty, amount, is_used);
        }
        self.read_for_update(located);
        self.code.convert(target.ty, operand_type);
        self.value(value);
        self.arithmetic(operator, operand_type);
        self.code.convert(operand_type, target.ty);
        self.write(located, is_used);
    }

    fn increment(&mut self, operator: IncrementOperator, target: &'a Expr, is_used: bool) {
        let [uses_old, uses_new] =
            [false, true].map(|prefix| is_used && operator.is_prefix() == prefix);
        let promoted = if Value::from(target.ty) == Value::Int { Type::Int } else { target.ty };
        let located = self.locate(target);
        if let (Some(slot), Type::Int) = (self.slot_of(target), promoted) {
            if uses_old {
                self.code.load(slot);
            }
            let amount = if operator.is_increment() { 1 } else { -1 };
            return self.add_to_local(slot, target.ty, amount, uses_new);
        }
        self.read_for_update(located);
        self.code.duplicate(usize::from(uses_old), located.operands);
        self.push_number(1, promoted);
        self.arithmetic(if operator.is_increment() { Add } else { Subtract }, promoted);
        self.code.convert(promoted, target.ty);
        self.write(located, uses_new);
    }

    fn slot_of(&self, variable: &Expr) -> Option<Slot> {
        if let ExprKind::Local(id) = variable.kind { Some(self.slots[id.0 as usize]) } else { None }
    }

    /// Where `iinc` will not do, the sign goes into the operator. A result is read again.
    fn add_to_local(&mut self, slot: Slot, ty: Type, amount: i32, is_used: bool) {
        if let (Type::Int, Ok(amount)) = (ty, i16::try_from(amount)) {
            self.code.increment(slot, amount);
        } else {
            self.code.load(slot);
            self.code.push_int(amount.wrapping_abs(), self.pool);
            self.arithmetic(if amount < 0 { Subtract } else { Add }, Type::Int);
            self.code.convert(Type::Int, ty);
            self.code.store(slot);
        }
        if is_used {
            self.code.load(slot);
        }
    }
}
