//! Fields and other variables: reading, assigning and updating them.

use super::CodeLowerer;
use super::constant::contains;
use super::conversion::{cast_if_needed, convert};
use crate::backend::ir::{At, CompoundAssign, Expr, ExprKind, MemberRef, Stmt, method_descriptor};
use crate::backend::javac_order::start::start_of_last_operand;
use crate::backend::lower::classes::accessor::{Accessed, FieldAccess, Operation};
use crate::model::symbols::{Field, Type};
use crate::model::types::promote;
use crate::semantics::typed::{self, ExprKind as Typed, Receiver};
use clinit_grammar::ast::{BinaryOperator, IncrementOperator};
use clinit_grammar::{Position, names};

/// A variable, ready to be read or written.
#[derive(Clone)]
enum Assignee {
    Direct(Expr),
    /// A field that this class may not touch itself.
    Accessed(FieldAccess, Option<Expr>),
}

/// The temporaries of an update that is spelled out, all of which is said to be `at` one variable.
struct Saved {
    statements: Vec<Stmt>,
    at: At,
}

impl Saved {
    fn at(position: Position) -> Saved {
        Saved { statements: Vec::new(), at: At(position) }
    }

    fn before(self, value: Expr) -> Expr {
        self.at.after(self.statements, value)
    }
}

impl Assignee {
    fn ty(&self) -> Type {
        match self {
            Assignee::Direct(variable) => variable.ty,
            Assignee::Accessed(access, _) => access.field.ty.erasure(),
        }
    }
}

impl<'a> CodeLowerer<'a, '_> {
    pub fn read_field(&mut self, field: &'static Field, from: &'a Receiver, at: At) -> Expr {
        // Selected from an expression, a constant variable is no constant, but is inlined (JLS 13.1).
        if let Some(constant) = field.constant() {
            let value = at.constant(constant, field.ty);
            let Receiver::Value(object) = from else { return value };
            let object = cast_if_needed(self.typed_value(object), field.owner.erasure());
            let object = if field.flags.is_static() {
                object
            } else {
                at.call_static(MemberRef::require_non_null(), vec![object], self.cx.types.object())
            };
            return at.expr(ExprKind::After(Box::new(object), Box::new(value)), field.ty);
        }
        let variable = self.field_target(field, from, at, None);
        self.read(variable)
    }

    /// With `saved`, the variable can be used twice, since what locates it goes into temporaries.
    fn target(&mut self, expr: &'a typed::Expr, mut saved: Option<&mut Saved>) -> Assignee {
        let expr = expr.without_parentheses();
        let at = saved.as_ref().map_or(At(expr.position), |saved| saved.at);
        match &expr.kind {
            Typed::Field(field, receiver @ (Receiver::Implicit(_) | Receiver::Imported(_))) => {
                self.field_target(field, receiver, At(expr.position), saved)
            }
            Typed::Field(field, receiver) => self.field_target(field, receiver, at, saved),
            Typed::Index(array, index) => {
                let array = self.typed_value(array);
                let array = self.save_in(saved.as_deref_mut(), array);
                let index = self.value_as(index, Type::Int);
                Assignee::Direct(at.element(array, self.save_in(saved, index)))
            }
            _ => Assignee::Direct(self.value(expr)),
        }
    }

    /// The same variable, for one more read or write.
    fn again(&mut self, variable: &Assignee) -> Assignee {
        match variable {
            Assignee::Direct(_) => variable.clone(),
            Assignee::Accessed(access, object) => {
                Assignee::Accessed(self.nest.accessors.further_access(*access), object.clone())
            }
        }
    }

    fn field_target(
        &mut self,
        field: &'static Field,
        receiver: &'a Receiver,
        at: At,
        saved: Option<&mut Saved>,
    ) -> Assignee {
        let mut selection = self.select(receiver, field.owner, field.flags, at);
        if matches!(receiver, Receiver::Value(object) if !matches!(object.kind, Typed::QualifiedThis(_)))
        {
            selection.object = selection.object.map(|object| self.save_in(saved, object));
        }
        if let Some(used) = self.use_through_accessor(Accessed::Field(field), &selection) {
            return Assignee::Accessed(FieldAccess { field, used, at }, selection.object);
        }
        let ty = field.ty.erasure();
        let reference =
            MemberRef::field(selection.site.class().unwrap_or(field.owner), field.name, ty);
        Assignee::Direct(match selection.object {
            Some(object) if !field.flags.is_static() => at.field(object, reference, ty),
            object => after_discarding(object, at.read_static(reference, ty)),
        })
    }

    fn save_in(&mut self, saved: Option<&mut Saved>, value: Expr) -> Expr {
        let is_stable = match value.kind {
            ExprKind::Local(id) => {
                self.cx.tables.locals.get(id.0 as usize).is_none_or(|local| local.is_final)
            }
            ExprKind::This => true,
            _ => value.constant().is_some(),
        };
        let Some(saved) = saved.filter(|_| !is_stable) else { return value };
        let (at, ty, temporary) = (saved.at, value.ty, self.nest.variables.temporary(value.ty));
        saved.statements.push(at.declare(temporary, value));
        at.local(temporary, ty)
    }

    fn read(&mut self, variable: Assignee) -> Expr {
        match variable {
            Assignee::Direct(variable) => variable,
            Assignee::Accessed(access, object) => {
                self.nest.accessors.access(access, Operation::Read, object, None)
            }
        }
    }

    fn write(&mut self, variable: Assignee, value: Expr, at: At) -> Expr {
        match variable {
            Assignee::Direct(variable) => at.assign(variable, value),
            Assignee::Accessed(access, object) => {
                self.nest.accessors.access(access, Operation::Write, object, Some(value))
            }
        }
    }

    pub fn assign(&mut self, target: &'a typed::Expr, value: &'a typed::Expr, at: At) -> Expr {
        let variable = self.target(target, None);
        let value =
            self.value_as(value, if value.ty.is_primitive() { target.ty } else { variable.ty() });
        self.write(variable, value, at)
    }

    pub fn compound_assign(&mut self, binary: &'a typed::Binary, expr: &typed::Expr) -> Expr {
        let typed::Binary { operator, operand_type, left, right } = binary;
        let (at, operator, operand_type) = (At(expr.position), *operator, *operand_type);
        if self.is_concatenation(binary) {
            return self.append(left, right, at);
        }
        if !left.ty.is_primitive() || updates_same_variable(left, right) {
            let mut saved = Saved::at(left.span.start);
            let written = self.target(left, Some(&mut saved));
            let read = self.again(&written);
            let value = self.right_operand(binary);
            let update =
                self.update([read, written], left.ty, (operator, operand_type), value, saved.at);
            return saved.before(update);
        }
        match self.target(left, None) {
            Assignee::Direct(target) => {
                let value = self.right_operand(binary);
                let assignment = CompoundAssign { operator, operand_type, target, value };
                at.expr(ExprKind::CompoundAssign(Box::new(assignment)), left.ty)
            }
            Assignee::Accessed(access, object) => {
                let value = self.promoted_right_operand(binary);
                let operation = if operator.is_shift() && value.ty == Type::Long {
                    Operation::LongShift(operator, operand_type)
                } else {
                    Operation::Compound(operator, operand_type)
                };
                self.nest.accessors.access(access, operation, object, Some(value))
            }
        }
    }

    fn append(&mut self, target: &'a typed::Expr, suffix: &'a typed::Expr, at: At) -> Expr {
        let (ty, mut parts) = (target.ty.erasure(), Vec::new());
        if updates_same_variable(target, suffix) {
            let mut saved = Saved::at(target.span.start);
            let variable = self.target(target, Some(&mut saved));
            let read = self.again(&variable);
            parts.push(self.read(read));
            self.add_parts(suffix, &mut parts);
            let value = at.expr(ExprKind::Concatenate(parts), self.cx.types.string());
            return saved.before(self.write(variable, value, at));
        }
        match self.target(target, None) {
            Assignee::Direct(target) => {
                self.add_parts(suffix, &mut parts);
                at.expr(ExprKind::Append(Box::new(target), parts), ty)
            }
            Assignee::Accessed(access, object) => {
                let value = self.concatenated_value(suffix);
                let value = self.as_reference_operand(value, start_of_last_operand(suffix));
                self.nest.accessors.access(access, Operation::Append, object, Some(value))
            }
        }
    }

    /// A primitive operand of a concatenation becomes a string.
    fn as_reference_operand(&self, value: Expr, at: At) -> Expr {
        let parameter = match value.ty {
            Type::Byte | Type::Short => Type::Int,
            ty if ty.is_primitive() => ty,
            _ => return value,
        };
        let string = self.cx.types.string();
        let signature = method_descriptor([parameter], string);
        let method = MemberRef::method(self.cx.types.known.string, names::VALUE_OF, signature);
        at.call_static(method, vec![value], string)
    }

    /// `written = (ty) (read operator value)`
    fn update(
        &mut self,
        [read, written]: [Assignee; 2],
        ty: Type,
        (operator, operand_type): (BinaryOperator, Type),
        value: Expr,
        at: At,
    ) -> Expr {
        let old = cast_if_needed(self.read(read), ty.erasure());
        let old = self.cx.coerce(old, ty, operand_type, at);
        let new = at.expr(ExprKind::Binary(operator, Box::new(old), Box::new(value)), operand_type);
        let new = convert(new, self.cx.types.unboxed_or_same(ty));
        let new = self.cx.coerce(new, ty, ty.erasure(), at);
        let mut assignment = self.write(written, new, at);
        if let ExprKind::Assign(..) = assignment.kind {
            assignment.ty = ty.erasure();
        }
        assignment
    }

    pub fn increment(
        &mut self,
        operator: IncrementOperator,
        target: &'a typed::Expr,
        expr: &typed::Expr,
    ) -> Expr {
        let at = At(expr.position);
        if target.ty.is_primitive() {
            return match self.target(target, None) {
                Assignee::Direct(variable) => {
                    at.expr(ExprKind::Increment(operator, Box::new(variable)), target.ty)
                }
                Assignee::Accessed(access, object) => {
                    self.nest.accessors.access(access, Operation::Increment(operator), object, None)
                }
            };
        }
        self.increment_boxed(operator, target)
    }

    fn increment_boxed(&mut self, operator: IncrementOperator, target: &'a typed::Expr) -> Expr {
        let (ty, variable) = (target.ty.erasure(), target.without_parentheses());
        // A generic field is under a cast, which starts at the field's name.
        let is_cast = matches!(variable.kind, Typed::Field(field, _) if field.ty.erasure() != ty);
        let mut saved = Saved::at(if is_cast { variable.position } else { target.span.start });
        let mut written = self.target(target, Some(&mut saved));
        let (mut old, mut at) = (None, saved.at);
        if !operator.is_prefix() {
            let value = cast_if_needed(self.read(written.clone()), ty);
            old = Some(self.save_in(Some(&mut saved), value));
            written = self.again(&written);
            if let Typed::Local(_) | Typed::Field(_, Receiver::Implicit(_)) = variable.kind {
                at = At(variable.position);
            }
        }
        let operand_type = promote(self.cx.types.unboxed_or_same(target.ty));
        let step =
            if operator.is_increment() { BinaryOperator::Add } else { BinaryOperator::Subtract };
        let (read, one) = (self.again(&written), convert(at.int(1), operand_type));
        let update = self.update([read, written], target.ty, (step, operand_type), one, at);
        let Some(old) = old else { return saved.before(update) };
        saved.statements.push(saved.at.run(update));
        saved.before(old)
    }
}

/// A static member can be selected from an expression, which is evaluated all the same.
pub fn after_discarding(object: Option<Expr>, value: Expr) -> Expr {
    let Some(object) = object else { return value };
    let (at, ty) = (At(value.position), value.ty);
    at.expr(ExprKind::After(Box::new(object), Box::new(value)), ty)
}

/// javac spells out `x op= y` as `x = x op y` if an operator in `y` applies to `x` alone.
fn updates_same_variable(target: &typed::Expr, value: &typed::Expr) -> bool {
    contains(value, |expr| {
        let operand = match &expr.kind {
            Typed::CompoundAssign(binary) => &binary.left,
            Typed::Unary(_, operand) | Typed::Increment(_, operand) => operand,
            _ => return false,
        };
        match (&operand.without_parentheses().kind, &target.without_parentheses().kind) {
            (Typed::Local(a), Typed::Local(b)) => a == b,
            (Typed::Field(a, _), Typed::Field(b, _)) => a == b,
            _ => false,
        }
    })
}
