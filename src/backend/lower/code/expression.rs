//! Expressions in general, and the operators.

use super::CodeLowerer;
use super::conversion::convert;
use crate::backend::ir::{At, Conditional, Expr, ExprKind};
use crate::backend::javac_order::start::replaced_position;
use crate::backend::lower::classes::capture::declares_class;
use crate::base::constant::{Constant, Text};
use crate::model::symbols::Type;
use crate::model::types::promote;
use crate::semantics::typed::walk::Visitor;
use crate::semantics::typed::{self, ExprKind as Typed};
use clinit_grammar::Position;
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};
use smallvec::SmallVec;

impl<'a> CodeLowerer<'a, '_> {
    /// A use of a generic member has the erased type of its declaration, which may be more general
    /// than the erasure of `expr.ty`.
    pub fn value(&mut self, expr: &'a typed::Expr) -> Expr {
        let at = At(expr.position);
        if let Some(constant) = expr.constant {
            return self.folded(expr, constant);
        }
        let value = match &expr.kind {
            Typed::Literal => at.null(),
            Typed::Local(variable) => self.variable(*variable, at),
            Typed::Field(field, receiver) => self.read_field(field, receiver, at),
            Typed::ArrayLength(array) => at.length(self.typed_value(array)),
            Typed::This => self.class.this(at),
            Typed::QualifiedThis(class) => self.instance_of_class(class, at),
            Typed::ClassLiteral(ty) => self.cx.class_literal(ty.erasure(), at),
            Typed::Parenthesized(inner) => parenthesized(self.value(inner)),
            Typed::Index(array, index) => {
                at.element(self.typed_value(array), self.value_as(index, Type::Int))
            }
            Typed::Call(call) => self.call(call, at),
            Typed::ConstructorCall(call) => self.constructor_call(call, expr),
            Typed::New(new) => self.new_object(new, expr, Vec::new()),
            Typed::NewArray(array) => self.new_array(array, expr.ty.erasure(), at),
            Typed::Unary(UnaryOperator::Not, operand) => at.not(self.condition(operand)),
            Typed::Unary(operator, operand) => {
                let operand = self.value_as(operand, expr.ty);
                at.expr(ExprKind::Unary(*operator, Box::new(operand)), expr.ty)
            }
            Typed::Increment(operator, target) => self.increment(*operator, target, expr),
            Typed::Binary(binary) => self.with_bindings(at, |this| this.binary(binary, expr)),
            Typed::Assign(target, value) => self.assign(target, value, at),
            Typed::CompoundAssign(binary) => self.compound_assign(binary, expr),
            Typed::Conditional(it) => self.with_bindings(at, |this| this.conditional(it, expr)),
            Typed::Cast(cast) => self.cast(cast, None, at),
            Typed::InstanceOf(test) => {
                let operand = self.value(&test.operand);
                let operand = self.cx.annotate_operand(operand, test, false);
                at.instance_of(operand, test.target.erasure())
            }
            Typed::Matches(operand, pattern) => self.matches(operand, pattern, at),
            Typed::Lambda(lambda) => self.lambda(lambda, expr),
            Typed::MethodReference(reference) => self.method_reference(reference, expr),
            Typed::Switch(switch) => self.switch_expression(switch, expr),
            Typed::Unresolved(_) => unreachable!("a class with errors is not lowered"),
        };
        self.cx.annotate_expression(value, expr, self.is_lambda)
    }

    fn folded(&mut self, expr: &typed::Expr, constant: Constant) -> Expr {
        if self.is_lambda {
            self.class.note_constant_in_lambda(expr);
        }
        let kind = ExprKind::Constant(constant, self.class.named_classes(expr, self.cx).into());
        At(expr.without_parentheses().position).expr(kind, self.cx.types.type_of_constant(constant))
    }

    fn new_array(&mut self, array: &'a typed::NewArray, ty: Type, at: At) -> Expr {
        let mut convert_all = |all: &'a [typed::Expr], target| {
            all.iter().map(|each| self.value_as(each, target)).collect()
        };
        let kind = match &array.elements {
            Some(all) => ExprKind::ArrayLiteral(convert_all(all, ty.component().unwrap_or(ty))),
            None => ExprKind::NewArray(convert_all(&array.lengths, Type::Int)),
        };
        at.expr(kind, ty)
    }

    fn binary(&mut self, binary: &'a typed::Binary, expr: &'a typed::Expr) -> Expr {
        let (at, operator) = (At(expr.position), binary.operator);
        if self.is_concatenation(binary) {
            let mut parts = Vec::new();
            self.add_parts(expr, &mut parts);
            return at.expr(ExprKind::Concatenate(parts), self.cx.types.string());
        }

        let deciding = match operator {
            BinaryOperator::ConditionalAnd => Some(false),
            BinaryOperator::ConditionalOr => Some(true),
            _ => None,
        };
        let left = self.value_as(&binary.left, binary.operand_type);
        if let Some(deciding) = deciding
            && let Some(known) = self.class.outcome(&binary.left, &left, self.cx)
        {
            if known != deciding {
                return self.condition(&binary.right);
            } else if !declares_class(|search| search.expr(&binary.right)) {
                self.hoist_dropped(&binary.right);
                return left;
            }
        }
        let right = self.right_operand(binary);
        at.expr(ExprKind::Binary(operator, Box::new(left), Box::new(right)), expr.ty)
    }

    pub fn right_operand(&mut self, binary: &'a typed::Binary) -> Expr {
        let value = self.promoted_right_operand(binary);
        if binary.operator.is_shift() { convert(value, Type::Int) } else { value }
    }

    /// The distance of a shift is promoted by itself, and so may be a `long`.
    pub fn promoted_right_operand(&mut self, binary: &'a typed::Binary) -> Expr {
        if !binary.operator.is_shift() {
            return self.value_as(&binary.right, binary.operand_type);
        }
        self.value_as(&binary.right, promote(self.cx.types.unboxed_or_same(binary.right.ty)))
    }

    pub fn is_concatenation(&self, binary: &typed::Binary) -> bool {
        binary.operator == BinaryOperator::Add && !binary.operand_type.is_primitive()
    }

    /// Adds the operands of a chain of `+` on strings, however it is parenthesized.
    pub fn add_parts(&mut self, expr: &'a typed::Expr, parts: &mut Vec<Expr>) {
        let (mut first, mut operands) = (expr.without_parentheses(), Vec::new());
        while let Typed::Binary(binary) = &first.kind
            && first.constant.is_none()
            && self.is_concatenation(binary)
        {
            operands.push(&binary.right);
            first = &binary.left;
        }
        if operands.is_empty() {
            return self.add_part(expr, parts);
        }
        self.add_parts(first, parts);
        // javac's parser joins string literals that stand next to each other.
        for run in operands.chunk_by(|a, b| literal_text(a).and(literal_text(b)).is_some()).rev() {
            match run.iter().rev().filter_map(|part| literal_text(part)).reduce(Text::concat) {
                Some(text) => {
                    parts.push(At(run[0].position).constant(Constant::String(text), run[0].ty))
                }
                None => self.add_parts(run[0], parts),
            }
        }
    }

    /// Only a string is cast to its own type.
    pub fn concatenated_value(&mut self, expr: &'a typed::Expr) -> Expr {
        if self.cx.types.is_string(expr.ty.erasure()) {
            self.typed_value(expr)
        } else {
            self.value(expr)
        }
    }

    fn add_part(&mut self, expr: &'a typed::Expr, parts: &mut Vec<Expr>) {
        let part = self.concatenated_value(expr);
        match part.kind {
            ExprKind::Concatenate(nested) => parts.extend(nested),
            _ => parts.push(part),
        }
    }

    fn conditional(&mut self, it: &'a typed::Conditional, expr: &typed::Expr) -> Expr {
        let ty = expr.ty.erasure();
        let condition = self.condition(&it.condition);
        if let Some(holds) = self.class.outcome(&it.condition, &condition, self.cx) {
            let (taken, dropped) =
                if holds { (&it.then, &it.otherwise) } else { (&it.otherwise, &it.then) };
            if !declares_class(|search| search.expr(dropped)) {
                self.class.prune(&condition);
                if !holds {
                    self.hoist_dropped(dropped);
                }
                let value = self.value_as(taken, ty);
                if holds {
                    self.hoist_dropped(dropped);
                }
                let is_exact = value.ty == ty || value.ty == Type::Null;
                return if is_exact { value } else { At(taken.span.start).cast(value, ty) };
            }
        }
        let [then, otherwise] = [&it.then, &it.otherwise].map(|branch| {
            let value = self.value(branch);
            self.cx.as_branch(value, branch, ty)
        });
        let operands =
            [(&it.condition, &condition), (&it.then, &then), (&it.otherwise, &otherwise)];
        let positions = operands.map(|(source, value)| {
            replaced_position(source, value).unwrap_or_else(|| position_after_parsing(source))
        });
        let conditional = Conditional { condition, then, otherwise, positions };
        At(expr.position).expr(ExprKind::Conditional(Box::new(conditional)), ty)
    }
}

fn literal_text(expr: &typed::Expr) -> Option<Text> {
    match (&expr.kind, expr.constant) {
        (Typed::Literal, Some(Constant::String(text))) => Some(text),
        _ => None,
    }
}

/// Parentheses keep a conversion from reaching into the branches of a conditional or a switch.
fn parenthesized(value: Expr) -> Expr {
    match value.kind {
        ExprKind::Conditional(_) | ExprKind::Switch(_) if value.ty.is_numeric() => {
            let (at, ty) = (At(value.position), value.ty);
            at.expr(ExprKind::Convert(Box::new(value)), ty)
        }
        _ => value,
    }
}

/// javac's parser joins neighbouring string literals. Such a chain is then where its last operand
/// starts.
fn position_after_parsing(expr: &typed::Expr) -> Position {
    let (mut first, mut operands) = (expr, SmallVec::<[_; 8]>::new());
    while let Typed::Binary(binary) = &first.kind
        && binary.operator == BinaryOperator::Add
    {
        operands.push(&binary.right);
        first = &binary.left;
    }
    operands.push(first);
    let mut runs = operands.chunk_by(|a, b| literal_text(a).and(literal_text(b)).is_some());
    match runs.clone().any(|run| run.len() > 1).then(|| runs.next()) {
        Some(Some([.., start])) => start.span.start,
        _ => expr.position,
    }
}
