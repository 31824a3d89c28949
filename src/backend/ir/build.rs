//! Shorthands for making lowered trees.

use super::*;
use crate::base::constant::{Constant, Text};
use crate::model::symbols::{self, Nesting, Type};
use crate::semantics::typed::LocalId;
use clinit_grammar::ast::{BinaryOperator, UnaryOperator};
use clinit_grammar::{Name, Position};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

/// Makes nodes that all stand at one position of the source.
#[derive(Clone, Copy)]
pub struct At(pub Position);

impl At {
    pub fn expr(self, kind: ExprKind, ty: Type) -> Expr {
        Expr { kind, ty, position: self.0 }
    }

    pub fn constant(self, value: Constant, ty: Type) -> Expr {
        self.expr(ExprKind::Constant(value, Box::default()), ty)
    }

    pub fn int(self, value: i32) -> Expr {
        self.constant(Constant::Int(value), Type::Int)
    }

    pub fn boolean(self, value: bool) -> Expr {
        self.constant(Constant::Boolean(value), Type::Boolean)
    }

    pub fn null(self) -> Expr {
        self.expr(ExprKind::Null, Type::Null)
    }

    pub fn local(self, variable: LocalId, ty: Type) -> Expr {
        self.expr(ExprKind::Local(variable), ty)
    }

    pub fn parameter(self, parameter: &Parameter) -> Expr {
        self.local(parameter.variable, parameter.ty)
    }

    pub fn read_static(self, field: MemberRef, ty: Type) -> Expr {
        self.expr(ExprKind::Static(field), ty)
    }

    pub fn field(self, object: Expr, field: MemberRef, ty: Type) -> Expr {
        self.expr(ExprKind::Field(Box::new(object), field), ty)
    }

    pub fn element(self, array: Expr, index: Expr) -> Expr {
        let component = array.ty.component().unwrap_or(array.ty);
        self.expr(ExprKind::Element(Box::new(array), Box::new(index)), component)
    }

    pub fn length(self, array: Expr) -> Expr {
        self.expr(ExprKind::ArrayLength(Box::new(array)), Type::Int)
    }

    pub fn call(self, method: MemberRef, arguments: Vec<Expr>, result: Type) -> Expr {
        self.expr(ExprKind::Invoke(Dispatch::Virtual, method, arguments), result)
    }

    pub fn call_static(self, method: MemberRef, arguments: Vec<Expr>, result: Type) -> Expr {
        self.expr(ExprKind::Invoke(Dispatch::Static, method, arguments), result)
    }

    pub fn assign(self, target: Expr, value: Expr) -> Expr {
        let ty = target.ty;
        self.expr(ExprKind::Assign(Box::new(target), Box::new(value)), ty)
    }

    pub fn cast(self, operand: Expr, ty: Type) -> Expr {
        self.expr(ExprKind::Cast(Box::new(operand)), ty)
    }

    pub fn instance_of(self, operand: Expr, ty: Type) -> Expr {
        self.expr(ExprKind::InstanceOf(Box::new(operand), ty), Type::Boolean)
    }

    pub fn null_check(self, operand: Expr) -> Expr {
        let ty = operand.ty;
        self.expr(ExprKind::NullCheck(Box::new(operand)), ty)
    }

    /// A comparison or a conditional operator.
    pub fn test(self, operator: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.expr(ExprKind::Binary(operator, Box::new(left), Box::new(right)), Type::Boolean)
    }

    pub fn and(self, left: Expr, right: Expr) -> Expr {
        match left.as_boolean() {
            Some(true) => right,
            Some(false) => left,
            None => self.test(BinaryOperator::ConditionalAnd, left, right),
        }
    }

    pub fn not(self, operand: Expr) -> Expr {
        match operand.kind {
            ExprKind::Constant(Constant::Boolean(value), classes) => {
                self.expr(ExprKind::Constant(Constant::Boolean(!value), classes), Type::Boolean)
            }
            _ => self.expr(ExprKind::Unary(UnaryOperator::Not, Box::new(operand)), Type::Boolean),
        }
    }

    pub fn after(self, statements: Vec<Stmt>, value: Expr) -> Expr {
        self.sequence(statements, value, false)
    }

    pub fn test_after(self, statements: Vec<Stmt>, value: Expr) -> Expr {
        self.sequence(statements, value, true)
    }

    fn sequence(self, statements: Vec<Stmt>, value: Expr, is_test: bool) -> Expr {
        if statements.is_empty() {
            return value;
        }
        let ty = value.ty;
        self.expr(ExprKind::Let(Box::new(Let { statements, value, is_test })), ty)
    }

    pub fn statement(self, kind: StmtKind) -> Stmt {
        Stmt { kind, position: self.0 }
    }

    pub fn run(self, expr: Expr) -> Stmt {
        self.statement(StmtKind::Expression(expr))
    }

    pub fn store(self, target: Expr, value: Expr) -> Stmt {
        self.run(self.assign(target, value))
    }

    pub fn declare(self, variable: LocalId, value: Expr) -> Stmt {
        self.statement(StmtKind::Variable(variable, Some(value)))
    }

    pub fn throw(self, exception: Expr) -> Stmt {
        self.statement(StmtKind::Throw(exception))
    }

    /// Returns the value, or only evaluates it if it is `void`.
    pub fn finish_with(self, value: Expr) -> Stmt {
        match value.ty {
            Type::Void => self.run(value),
            _ => self.statement(StmtKind::Return(Some(value))),
        }
    }

    pub fn branch(self, condition: Expr, then: Stmt, otherwise: Option<Stmt>) -> Stmt {
        self.statement(StmtKind::If(Box::new(If { condition, then, otherwise })))
    }

    pub fn block(self, statements: Vec<Stmt>, end: Option<Position>) -> Stmt {
        self.statement(StmtKind::Block(Block { statements, end, match_handler: None }))
    }

    pub fn catch(self, ty: Type, parameter: LocalId, statements: Vec<Stmt>) -> Catch {
        let body = self.block(statements, None);
        Catch { types: vec![(ty, &[])], parameter, body, position: self.0 }
    }

    pub fn try_catch(self, statement: Stmt, catch: Catch) -> Stmt {
        let (body, catches) = (self.block(vec![statement], None), vec![catch]);
        self.statement(StmtKind::Try(Box::new(Try {
            body,
            catches,
            finally: None,
            is_body_only: false,
        })))
    }

    /// A class without members.
    pub fn class(self, symbol: &'static symbols::Class) -> Class {
        let outline = symbol.outline();
        Class {
            symbol,
            position: self.0,
            fields: Vec::new(),
            methods: Vec::new(),
            components: Vec::new(),
            metadata: Metadata::default(),
            enclosing_class: outline.enclosing_class.filter(|_| outline.nesting != Nesting::Member),
            enclosing_method: None,
            nested: Vec::new(),
            permitted: Vec::new(),
        }
    }

    pub fn synthetic_field(self, flags: FieldAccessFlags, name: Name, ty: Type) -> Field {
        let flags = flags | FieldAccessFlags::FINAL | FieldAccessFlags::SYNTHETIC;
        Field { flags, name, ty, constant: None, metadata: Metadata::default(), position: self.0 }
    }

    /// A method without a body. Its role decides whether it is synthetic.
    pub fn method(
        self,
        role: Role,
        mut flags: MethodAccessFlags,
        name: Name,
        parameters: Vec<Parameter>,
        result: Type,
    ) -> Method {
        use Role::{Accessor, Bridge, EnumArray, Lambda, PartOfInitializer};
        if let Accessor { .. } | Bridge | EnumArray | Lambda | PartOfInitializer = role {
            flags |= MethodAccessFlags::SYNTHETIC;
        }
        Method {
            flags,
            name,
            parameters,
            result,
            throws: Vec::new(),
            body: None,
            signature: None,
            parameter_table: ParameterTable::Absent,
            parameter_annotations: Vec::new(),
            default_value: None,
            metadata: Metadata::default(),
            position: self.0,
            role,
        }
    }
}

impl Method {
    /// Gives it a body that only evaluates `value`.
    pub fn returning(self, value: Expr) -> Method {
        Method { body: Some(Block::of(vec![At(self.position).finish_with(value)])), ..self }
    }
}

impl Block {
    /// One that the source does not have.
    pub fn of(statements: Vec<Stmt>) -> Block {
        Block { statements, ..Block::default() }
    }
}

pub fn text(name: Name) -> Constant {
    Constant::String(Text::new(modified_utf8(name.as_str())))
}

/// `String.hashCode`, of a text in modified UTF-8.
pub fn java_hash(bytes: &[u8]) -> i32 {
    let units = bytes.chunk_by(|_, next| next & 0xc0 == 0x80).map(|unit| {
        let first = i32::from(unit[0] & [0x7f, 0x1f, 0x0f][unit.len().min(3) - 1]);
        unit[1..].iter().fold(first, |bits, next| bits << 6 | i32::from(next & 0x3f))
    });
    units.fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit))
}
