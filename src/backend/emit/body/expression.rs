//! Instructions for expressions.

use super::BodyWriter;
use super::condition::is_test;
use crate::backend::emit::assembler::{Anchor, Value};
use crate::backend::emit::limits::Limit;
use crate::backend::ir::{
    Annotated, AnnotatedSubject, Conditional, Dispatch, Expr, ExprKind, MAX_UTF8_SIZE, MemberRef,
    PoolEntry, convert_constant,
};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::{Type, is_erased_subtype};
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};
use clinit_grammar::{Position, names};

impl<'a> BodyWriter<'a, '_> {
    fn values(&mut self, all: &'a [Expr]) {
        all.iter().for_each(|expr| self.value(expr));
    }

    /// Leaves nothing on the stack.
    pub(super) fn effect(&mut self, expr: &'a Expr) {
        use ExprKind::{Append, Assign, CompoundAssign, Increment};
        match expr.kind {
            Assign(..) | CompoundAssign(_) | Append(..) | Increment(..) => self.assign(expr, false),
            _ if expr.ty == Type::Void => self.value(expr),
            _ => self.discard(expr),
        }
    }

    pub(super) fn discard(&mut self, expr: &'a Expr) {
        self.value(expr);
        self.code.pop();
    }

    /// For a constant, does all but push it. One that is selected from an expression counts too.
    pub(super) fn inlined(&mut self, expr: &'a Expr) -> Option<Constant> {
        match &expr.kind {
            ExprKind::Constant(constant, classes) => {
                classes.iter().for_each(|class| _ = self.pool.class(class));
                self.check_string_size(*constant, expr.position);
                Some(*constant)
            }
            ExprKind::After(qualifier, field) if field.constant().is_some() => {
                self.discard(qualifier);
                self.inlined(field)
            }
            ExprKind::Convert(operand) => Some(convert_constant(self.inlined(operand)?, expr.ty)),
            _ => None,
        }
    }

    /// Converts between primitive types. A conditional or a switch does so in each branch.
    pub(super) fn value_as(&mut self, expr: &'a Expr, wanted: Type) {
        let wanted = if wanted.is_primitive() { wanted } else { expr.ty };
        if let Some(constant) = self.inlined(expr) {
            return self.code.push_constant(convert_constant(constant, wanted), wanted, self.pool);
        }
        match &expr.kind {
            ExprKind::Conditional(conditional) => self.conditional(conditional, wanted),
            ExprKind::Switch(switch) => drop(self.switch_expression(switch, Some(wanted))),
            _ if wanted == expr.ty => self.value(expr),
            _ => {
                self.value(expr);
                self.code.convert(expr.ty, wanted);
            }
        }
    }

    /// Leaves the value on the stack.
    pub(super) fn value(&mut self, expr: &'a Expr) {
        let (ty, position) = (expr.ty, expr.position);
        match &expr.kind {
            ExprKind::Null => self.code.emit(op::ACONST_NULL, &[], 0, Value::Null),
            ExprKind::This => self.code.load(0),
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Element(..) => {
                let located = self.locate(expr);
                self.read(located);
            }
            ExprKind::ArrayLength(array) => {
                self.value(array);
                self.code.emit(op::ARRAYLENGTH, &[], 1, Value::Int);
            }
            ExprKind::ClassLiteral(class) => {
                let index = self.class_index(*class, position);
                self.code.push_entry(index, ty.into());
            }
            ExprKind::Invoke(dispatch, method, arguments) => {
                self.values(arguments);
                self.code.mark(position);
                self.call(*dispatch, *method, arguments.len(), expr);
            }
            ExprKind::Deconstruct(accessor, record) => self.deconstruct(*accessor, record, expr),
            ExprKind::InvokeDynamic(site, arguments) => {
                self.values(arguments);
                self.invoke_dynamic(PoolEntry::InvokeDynamic(site), arguments.len(), ty);
            }
            ExprKind::New(constructor, arguments) => self.new_object(*constructor, arguments, ty),
            ExprKind::NewArray(lengths) => {
                self.values(lengths);
                self.check_dimensions(ty, position);
                self.code.new_array(ty, lengths.len(), self.pool);
            }
            ExprKind::ArrayLiteral(elements) => self.array_literal(elements, expr),
            ExprKind::Unary(UnaryOperator::Not, _) => self.truth_value(expr),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Binary(operator, ..) if is_test(*operator) => self.truth_value(expr),
            ExprKind::Binary(operator, left, right) => {
                self.value(left);
                self.value(right);
                self.arithmetic(*operator, left.ty);
            }
            ExprKind::Concatenate(parts) => self.concatenate(parts),
            ExprKind::Assign(..)
            | ExprKind::CompoundAssign(_)
            | ExprKind::Append(..)
            | ExprKind::Increment(..) => self.assign(expr, true),
            ExprKind::Constant(..) | ExprKind::Conditional(_) | ExprKind::Switch(_) => {
                self.value_as(expr, ty);
            }
            ExprKind::Convert(operand) => self.value_as(operand, ty),
            ExprKind::Cast(operand) => self.cast(operand, ty, position),
            ExprKind::InstanceOf(operand, class) => {
                self.value(operand);
                let index = self.class_index(*class, position);
                self.code.emit(op::INSTANCEOF, &index.to_be_bytes(), 1, Value::Int);
            }
            ExprKind::NullCheck(operand) => self.null_check(operand, position),
            ExprKind::After(first, second) => {
                self.discard(first);
                self.value(second);
            }
            ExprKind::Annotated(annotated) if annotated.subject == AnnotatedSubject::Operation => {
                self.value(&annotated.value);
                self.anchor_here(annotated);
            }
            ExprKind::Annotated(annotated) => {
                self.anchor_here(annotated);
                self.value(&annotated.value);
            }
            ExprKind::Closure(_) => unreachable!("`lower` leaves no closure"),
            ExprKind::Let(binding) => {
                self.code.land_jumps();
                let first_slot = self.code.next_slot();
                self.statements(&binding.statements);
                self.value(&binding.value);
                self.code.release_slots(first_slot);
            }
        }
    }

    fn anchor_here(&mut self, annotated: &Annotated) {
        self.code.land_jumps();
        let anchor = match annotated.subject {
            AnnotatedSubject::AnonymousClass => Anchor::AnonymousClass(self.code.size()),
            _ => Anchor::Instruction(self.code.size()),
        };
        self.code.annotate(annotated.annotations, anchor);
    }

    /// javac finds what an annotation is on by its position, which a cast that erasure has added
    /// shares with its operand. The annotation then refers to that cast.
    fn take_over_annotations(&mut self, operand: &'a Expr, position: Position) {
        let annotated = match &operand.kind {
            ExprKind::Cast(inner) => &inner.kind,
            other => other,
        };
        if let ExprKind::Annotated(annotated) = annotated
            && operand.position == position
        {
            self.anchor_here(annotated);
        }
    }

    pub(super) fn check_string_size(&mut self, constant: Constant, position: Position) {
        if matches!(constant, Constant::String(text) if text.size() > MAX_UTF8_SIZE) {
            self.excesses.push((position, Limit::ConstantStringTooLong));
        }
    }

    fn class_index(&mut self, ty: Type, position: Position) -> u16 {
        self.check_dimensions(ty, position);
        self.pool.add(PoolEntry::class(ty))
    }

    fn call(&mut self, dispatch: Dispatch, method: MemberRef, inputs: usize, expr: &Expr) {
        let entry =
            self.nest.traces.duplicates.entry(PoolEntry::Member(method), method, expr.position);
        if method.name == names::INIT {
            // One handler cannot serve code before and after `this` is initialized.
            self.flush_match_handler();
            return self.code.initialize(self.pool.add(entry), inputs, self.class.erasure());
        }
        self.code.invoke((dispatch, method.kind), self.pool.add(entry), inputs, expr.ty);
    }

    /// For a method that the tree only implies.
    pub(super) fn invoke(
        &mut self,
        dispatch: Dispatch,
        method: MemberRef,
        inputs: usize,
        ty: Type,
    ) {
        let index = self.pool.add(PoolEntry::Member(method));
        self.code.invoke((dispatch, method.kind), index, inputs, ty);
    }

    pub(super) fn invoke_dynamic(&mut self, site: PoolEntry, inputs: usize, result: Type) {
        let [high, low] = self.pool.add(site).to_be_bytes();
        self.code.emit(op::INVOKEDYNAMIC, &[high, low, 0, 0], inputs, result);
    }

    fn deconstruct(&mut self, accessor: MemberRef, record: &'a Expr, call: &Expr) {
        self.value(record);
        self.code.mark(call.position);
        let start = self.code.pc();
        self.invoke(Dispatch::Virtual, accessor, 1, call.ty);
        if let Some(handler) = &mut self.match_handler {
            handler.ranges.push((start, self.code.pc()));
        }
    }

    pub(super) fn new_object(&mut self, constructor: MemberRef, arguments: &'a [Expr], ty: Type) {
        self.code.new_object(self.pool.add(PoolEntry::Class(constructor.owner)));
        self.code.duplicate(1, 0);
        self.values(arguments);
        let index = self.pool.add(PoolEntry::Member(constructor));
        self.code.initialize(index, arguments.len() + 1, ty);
    }

    fn array_literal(&mut self, elements: &'a [Expr], array: &Expr) {
        self.check_dimensions(array.ty, array.position);
        self.code.push_int(elements.len() as i32, self.pool);
        self.code.new_array(array.ty, 1, self.pool);
        for (index, element) in elements.iter().enumerate() {
            self.code.duplicate(1, 0);
            self.code.push_int(index as i32, self.pool);
            self.value(element);
            self.code.store_element(array.ty.component().unwrap_or(element.ty));
        }
    }

    fn cast(&mut self, operand: &'a Expr, ty: Type, position: Position) {
        self.value_as(operand, ty);
        self.take_over_annotations(operand, position);
        // javac does not look into `null` or into the components of arrays.
        let is_known = match (operand.ty, ty) {
            (_, Type::Array(_)) => operand.ty == ty,
            (Type::Null, _) => ty.is_class(self.symbols.known().object),
            _ => ty.is_primitive() || is_erased_subtype(operand.ty, ty),
        };
        if !is_known {
            let index = self.class_index(ty, position);
            self.code.emit(op::CHECKCAST, &index.to_be_bytes(), 1, ty);
        }
    }

    fn null_check(&mut self, operand: &'a Expr, position: Position) {
        self.value(operand);
        self.code.duplicate(1, 0);
        self.code.mark(position);
        let method = MemberRef::require_non_null();
        self.invoke(Dispatch::Static, method, 1, self.symbols.known().object.erasure());
        self.code.pop();
    }

    fn conditional(&mut self, conditional: &'a Conditional, wanted: Type) {
        let [at_condition, at_then, at_otherwise] = conditional.positions;
        self.code.mark(at_condition);
        self.choose(&conditional.condition, |this, holds| {
            this.code.mark(if holds { at_then } else { at_otherwise });
            this.value_as(if holds { &conditional.then } else { &conditional.otherwise }, wanted);
        });
    }

    fn truth_value(&mut self, condition: &'a Expr) {
        self.choose(condition, |this, holds| this.code.push_int(holds.into(), this.pool));
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &'a Expr) {
        self.value(operand);
        let ty = operand.ty;
        if operator == UnaryOperator::Minus {
            self.code.emit(op::INEG + Value::from(ty).family_offset(), &[], 1, ty);
        } else if operator == UnaryOperator::Complement {
            self.push_number(-1, ty);
            self.arithmetic(BinaryOperator::Xor, ty);
        }
    }

    pub(super) fn push_number(&mut self, number: i32, ty: Type) {
        self.code.push_constant(convert_constant(Constant::Int(number), ty), ty, self.pool);
    }

    pub(super) fn arithmetic(&mut self, operator: BinaryOperator, ty: Type) {
        self.code.emit(arithmetic_opcode(operator, ty), &[], 2, ty);
    }
}

/// The instruction for an operator that is not a comparison, on operands of a promoted type.
pub fn arithmetic_opcode(operator: BinaryOperator, ty: Type) -> u8 {
    let family = match operator {
        BinaryOperator::Add => op::IADD,
        BinaryOperator::Subtract => op::ISUB,
        BinaryOperator::Multiply => op::IMUL,
        BinaryOperator::Divide => op::IDIV,
        BinaryOperator::Remainder => op::IREM,
        BinaryOperator::ShiftLeft => op::ISHL,
        BinaryOperator::ShiftRight => op::ISHR,
        BinaryOperator::UnsignedShiftRight => op::IUSHR,
        BinaryOperator::And => op::IAND,
        BinaryOperator::Or => op::IOR,
        BinaryOperator::Xor => op::IXOR,
        _ => unreachable!("a comparison becomes a jump"),
    };
    family + Value::from(ty).family_offset()
}
