//! What a field holds where an initializer reads it too early, in the cases where that is plain.
//!
//! It follows straight-line code up to the read. Whatever may run other code may write the field.

use crate::base::constant::Constant;
use crate::model::declare::SourceClass;
use crate::model::lookup::TypeName;
use crate::model::symbols::{Field, FieldSyntax, Type};
use crate::semantics::check::Checker;
use clinit_grammar::ast::{Expr, ExprKind, Keywords, Literal, Member, Stmt, StmtKind};
use clinit_grammar::{Name, Position};

pub(super) enum EarlyValue {
    Default,
    /// As source code spells it.
    Assigned(String),
}

struct Walk<'a> {
    checker: &'a Checker,
    field: &'static Field,
    read: Position,
    value: EarlyValue,
}

impl Checker {
    /// `None` if it is not certain.
    pub(super) fn early_value(&self, field: &'static Field, read: &Expr) -> Option<EarlyValue> {
        let has_initializer = match field.syntax {
            FieldSyntax::Variable(variable) => variable.initializer.is_some(),
            _ => true,
        };
        if self.env.is_in_lambda || field.constant().is_some() {
            return None;
        } else if field.flags.is_final() && has_initializer {
            return Some(EarlyValue::Default);
        }
        // Supertypes are initialized and constructed first, and a constructor may assign a field
        // without an initializer before it calls `super`.
        let class = SourceClass::of(field.owner)?.syntax;
        let mut supertypes = field.owner.direct_supertypes();
        let is_root = supertypes.all(|parent| parent.class.superclass().is_none())
            && class.interfaces.is_empty()
            && class.superclass.is_none();
        if !is_root || !field.flags.is_static() && !has_initializer {
            return None;
        }
        let (read, value) = (read.span.start, EarlyValue::Default);
        let mut walk = Walk { checker: self, field, read, value };
        class.members.iter().all(|member| walk.member(member)).then_some(walk.value)
    }
}

/// Each method is false if its code may change the field, before the read, in a way not followed.
impl Walk<'_> {
    fn member(&mut self, member: &Member) -> bool {
        let is_static = self.field.flags.is_static();
        match *member {
            Member::Field(variable) => {
                variable.modifiers.keywords.contains(Keywords::STATIC) != is_static
                    || variable.initializer.is_none_or(|value| self.expression(value))
            }
            Member::Initializer(block) if block.is_static == is_static => {
                block.body.statements.iter().all(|statement| self.statement(statement))
            }
            Member::EnumConstant(_) => !is_static,
            Member::Initializer(_) | Member::Method(_) | Member::Class(_) => true,
        }
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match statement.kind {
            _ if statement.span.start > self.read => true,
            StmtKind::Empty => true,
            StmtKind::Block(statements) => statements.iter().all(|inner| self.statement(inner)),
            StmtKind::Variables(variables) => variables.iter().all(|variable| {
                variable.name.name != self.field.name
                    && variable.initializer.is_none_or(|value| self.expression(value))
            }),
            StmtKind::Expression(expr) => self.assignment(expr) || self.expression(expr),
            _ => false,
        }
    }

    /// Takes note of `field = literal`, and is false for anything else.
    fn assignment(&mut self, expr: &Expr) -> bool {
        let ExprKind::Assign(target, value) = expr.kind else { return false };
        let (ExprKind::Name(name), ExprKind::Literal(literal)) = (&target.kind, &value.kind) else {
            return false;
        };
        let spelled = spell(*literal, self.field.ty).filter(|_| *name == self.field.name);
        spelled.map(|text| self.value = EarlyValue::Assigned(text)).is_some()
    }

    fn expression(&self, expr: &Expr) -> bool {
        // Such an operation takes place after the read.
        let has_read = expr.span.contains(self.read);
        match expr.kind {
            _ if expr.span.start >= self.read => true,
            ExprKind::Literal(_) => true,
            ExprKind::Name(name) => self.is_plain_field(name),
            ExprKind::Select(qualifier, member) => {
                matches!(member.name.as_str(), "out" | "err") && self.is_system(qualifier)
            }
            ExprKind::Parenthesized(inner) | ExprKind::Unary(_, inner) => self.expression(inner),
            ExprKind::Binary(_, left, right) => self.expression(left) && self.expression(right),
            ExprKind::Assign(target, value) => {
                matches!(target.kind, ExprKind::Name(name)
                    if has_read || name != self.field.name && self.is_plain_field(name))
                    && self.expression(value)
            }
            ExprKind::Call(call) if has_read => {
                call.receiver.into_iter().chain(call.arguments).all(|part| self.expression(part))
            }
            _ => false,
        }
    }

    /// To use it initializes no class, and calls no `toString`.
    fn is_plain_field(&self, name: Name) -> bool {
        let field = self.field.owner.members().field(name);
        field.is_some_and(|field| field.ty.is_primitive() || self.checker.types.is_string(field.ty))
    }

    fn is_system(&self, expr: &Expr) -> bool {
        let ExprKind::Name(name) = expr.kind else { return false };
        let scope = self.checker.env.scope;
        scope.find_variable(&self.checker.types, name).is_err()
            && matches!(scope.find_type(name), Ok(TypeName::Class(class, _))
                if class.binary_name().as_str() == "java/lang/System")
    }
}

/// `None` if a variable of this type would hold it in another form.
fn spell(literal: Literal, ty: Type) -> Option<String> {
    let Some(constant) = Constant::from_literal(literal) else { return Some("null".to_owned()) };
    match (constant, ty) {
        (Constant::Int(_), Type::Byte | Type::Short | Type::Int | Type::Long)
        | (Constant::Boolean(_), Type::Boolean)
        | (Constant::Double(_), Type::Double) => Some(constant.to_string()),
        (Constant::Long(value), Type::Long) => Some(format!("{value}L")),
        _ => None,
    }
}
