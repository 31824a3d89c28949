//! Instructions for expressions.

use super::BodyWriter;
use super::condition::relation;
use super::operand::{Operand, Place};
use crate::backend::emit::assembler::{Anchor, Jumps, Value};
use crate::backend::emit::limits::Limit;
use crate::backend::ir::{
    Annotated, AnnotatedSubject, CompoundAssign, Conditional, Dispatch, Expr, ExprKind,
    MAX_UTF8_SIZE, MemberRef, PoolEntry, convert_constant,
};
use crate::base::constant::Constant;
use crate::classfile::opcode as op;
use crate::model::symbols::{Type, is_erased_subtype};
use clinit_grammar::ast::{BinaryOperator, IncrementOperator, UnaryOperator};
use clinit_grammar::{Position, names};

impl<'a> BodyWriter<'a, '_> {
    /// Leaves the value on the stack.
    pub(super) fn value(&mut self, expr: &'a Expr) {
        let operand = self.operand(expr);
        self.load(operand);
    }

    fn values(&mut self, all: &'a [Expr]) {
        all.iter().for_each(|expr| self.value(expr));
    }

    /// Leaves nothing on the stack.
    pub(super) fn effect(&mut self, expr: &'a Expr) {
        let operand = match &expr.kind {
            ExprKind::Increment(operator, target) => {
                self.increment(operator.is_increment(), true, target)
            }
            _ => self.operand(expr),
        };
        self.discard(operand);
    }

    pub(super) fn place(&mut self, expr: &'a Expr) -> Place {
        match self.operand(expr) {
            Operand::Variable(place) => place,
            _ => unreachable!("only a variable is assigned to"),
        }
    }

    /// Converts between primitive types. A conditional or a switch does so in each branch.
    pub(super) fn operand_as(&mut self, expr: &'a Expr, wanted: Type) -> Operand {
        let wanted = if wanted.is_primitive() { wanted } else { expr.ty };
        match &expr.kind {
            ExprKind::Conditional(conditional) => self.conditional(conditional, wanted),
            ExprKind::Switch(switch) => self.switch_value(switch, wanted),
            _ if !wanted.is_primitive() || wanted == expr.ty => return self.operand(expr),
            _ => match self.operand(expr) {
                Operand::Constant(constant, _) => {
                    return Operand::Constant(convert_constant(constant, wanted), wanted);
                }
                operand => {
                    self.load(operand);
                    self.code.convert(expr.ty, wanted);
                }
            },
        }
        Operand::OnStack
    }

    pub(super) fn operand(&mut self, expr: &'a Expr) -> Operand {
        let (ty, position) = (expr.ty, expr.position);
        match &expr.kind {
            ExprKind::Constant(constant, classes) => {
                for class in classes {
                    self.pool.class(class);
                }
                self.check_string_size(*constant, position);
                return Operand::Constant(*constant, ty);
            }
            ExprKind::Null => self.code.emit(op::ACONST_NULL, &[], 0, Value::Null),
            ExprKind::This => return Operand::Temporary(0),
            ExprKind::Local(id) => {
                return Operand::Variable(Place::Local(self.slots[id.0 as usize], ty));
            }
            ExprKind::Static(field) => return Operand::Variable(Place::Static(*field, ty)),
            ExprKind::Field(object, field) => {
                self.value(object);
                return Operand::Variable(Place::Field(*field, ty));
            }
            ExprKind::Element(array, index) => {
                self.value(array);
                self.value(index);
                return Operand::Variable(Place::Element(ty));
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
                self.invoke(*dispatch, *method, arguments.len(), ty);
                return if ty == Type::Void { Operand::Nothing } else { Operand::OnStack };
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
            ExprKind::Unary(operator, operand) => return self.unary(*operator, operand),
            ExprKind::Increment(operator, target) => {
                let is_prefix = IncrementOperator::is_prefix(*operator);
                return self.increment(operator.is_increment(), is_prefix, target);
            }
            ExprKind::Binary(operator, left, right) => return self.binary(*operator, left, right),
            ExprKind::Concatenate(parts) => self.concatenate(parts),
            ExprKind::Assign(target, value) => {
                let place = self.place(target);
                self.value(value);
                if value.ty == Type::Null {
                    self.code.generalize_top(target.ty.into());
                }
                return Operand::Assignment(place);
            }
            ExprKind::CompoundAssign(assignment) => {
                return self.compound_assign(assignment);
            }
            ExprKind::Append(target, parts) => {
                return Operand::Assignment(self.append(target, parts, ty));
            }
            ExprKind::Conditional(_) | ExprKind::Switch(_) => return self.operand_as(expr, ty),
            ExprKind::Convert(operand) => return self.operand_as(operand, ty),
            ExprKind::Cast(operand) => self.cast(operand, ty, position),
            ExprKind::InstanceOf(operand, class) => {
                self.value(operand);
                let index = self.class_index(*class, position);
                self.code.emit(op::INSTANCEOF, &index.to_be_bytes(), 1, Value::Int);
            }
            ExprKind::NullCheck(operand) => self.null_check(operand, position),
            ExprKind::After(first, second) => {
                self.value(first);
                self.code.pop();
                return self.operand(second);
            }
            ExprKind::Annotated(annotated) => return self.annotated(annotated),
            ExprKind::Closure(_) => unreachable!("`lower` leaves no closure"),
            ExprKind::Let(binding) => {
                self.code.land_jumps();
                let first_slot = self.code.next_slot();
                self.statements(&binding.statements);
                self.value(&binding.value);
                self.code.release_slots(first_slot);
            }
        }
        Operand::OnStack
    }

    fn annotated(&mut self, annotated: &'a Annotated) -> Operand {
        let is_at_end = annotated.subject == AnnotatedSubject::Operation;
        if is_at_end {
            self.value(&annotated.value);
        }
        self.anchor_here(annotated);
        if is_at_end { Operand::OnStack } else { self.operand(&annotated.value) }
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

    pub(super) fn invoke(
        &mut self,
        dispatch: Dispatch,
        method: MemberRef,
        inputs: usize,
        ty: Type,
    ) {
        if method.name == names::INIT {
            // One handler cannot serve code before and after `this` is initialized.
            self.flush_match_handler();
            let index = self.pool.add(PoolEntry::Member(method));
            return self.code.initialize(index, inputs, self.class.erasure());
        }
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
        let value = self.operand_as(operand, ty);
        self.load(value);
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
        let branch = |this: &mut Self, value: &'a Expr, position: Position| {
            this.code.mark(position);
            let operand = this.operand_as(value, wanted);
            this.load(operand);
        };
        self.code.mark(at_condition);
        let condition = self.condition(&conditional.condition);
        let (to_otherwise, can_hold) = self.continue_if(condition);
        let mut to_end = Jumps::default();
        if can_hold {
            branch(self, &conditional.then, at_then);
            to_end = self.code.goto();
        }
        if !to_otherwise.is_empty() {
            self.code.bind(to_otherwise);
            branch(self, &conditional.otherwise, at_otherwise);
        }
        self.code.bind(to_end);
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &'a Expr) -> Operand {
        if operator == UnaryOperator::Not {
            return Operand::Condition(self.condition(operand).negated());
        }
        self.value(operand);
        let ty = operand.ty;
        if operator == UnaryOperator::Minus {
            self.code.emit(op::INEG + Value::from(ty).family_offset(), &[], 1, ty);
        } else if operator == UnaryOperator::Complement {
            self.push_number(-1, ty);
            self.arithmetic(BinaryOperator::Xor, ty);
        }
        Operand::OnStack
    }

    fn push_number(&mut self, number: i32, ty: Type) {
        self.code.push_constant(convert_constant(Constant::Int(number), ty), ty, self.pool);
    }

    fn binary(&mut self, operator: BinaryOperator, left: &'a Expr, right: &'a Expr) -> Operand {
        if let BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr = operator {
            let is_and = operator == BinaryOperator::ConditionalAnd;
            return Operand::Condition(self.short_circuit(is_and, left, right));
        }
        self.value(left);
        if let Some(relation) = relation(operator) {
            return Operand::Condition(self.compare(relation, left.ty, right));
        }
        self.value(right);
        self.arithmetic(operator, left.ty);
        Operand::OnStack
    }

    fn arithmetic(&mut self, operator: BinaryOperator, ty: Type) {
        self.code.emit(arithmetic_opcode(operator, ty), &[], 2, ty);
    }

    fn increment(&mut self, is_up: bool, is_prefix: bool, target: &'a Expr) -> Operand {
        let place = self.place(target);
        if let (Place::Local(..), Value::Int) = (place, target.ty.into()) {
            if !is_prefix {
                self.read(place);
            }
            self.add_to_local(place, if is_up { 1 } else { -1 });
            return if is_prefix { Operand::Variable(place) } else { Operand::OnStack };
        }
        self.read_for_update(place);
        if !is_prefix {
            self.code.duplicate(1, place.address_size());
        }
        let promoted = if Value::from(target.ty) == Value::Int { Type::Int } else { target.ty };
        self.push_number(1, promoted);
        self.arithmetic(
            if is_up { BinaryOperator::Add } else { BinaryOperator::Subtract },
            promoted,
        );
        self.code.convert(promoted, target.ty);
        if is_prefix {
            return Operand::Assignment(place);
        }
        self.write(place);
        Operand::OnStack
    }

    fn add_to_local(&mut self, place: Place, amount: i32) {
        let Place::Local(slot, ty) = place else { return };
        if let (Type::Int, Ok(amount)) = (ty, i16::try_from(amount)) {
            return self.code.increment(slot, amount);
        }
        self.code.load(slot);
        self.code.push_int(amount.wrapping_abs(), self.pool);
        let operator = if amount < 0 { BinaryOperator::Subtract } else { BinaryOperator::Add };
        self.arithmetic(operator, Type::Int);
        self.code.convert(Type::Int, ty);
        self.code.store(slot);
    }

    fn compound_assign(&mut self, assignment: &'a CompoundAssign) -> Operand {
        let CompoundAssign { operator, operand_type, ref target, ref value } = *assignment;
        let place = self.place(target);
        if let (Place::Local(..), Some(Constant::Int(amount))) = (place, value.constant())
            && let BinaryOperator::Add | BinaryOperator::Subtract = operator
        {
            let is_up = operator == BinaryOperator::Add;
            self.add_to_local(place, if is_up { amount } else { amount.wrapping_neg() });
            return Operand::Variable(place);
        }
        self.read_for_update(place);
        self.code.convert(target.ty, operand_type);
        self.value(value);
        self.arithmetic(operator, operand_type);
        self.code.convert(operand_type, target.ty);
        Operand::Assignment(place)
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
