//! Lowered expressions.

use super::{Block, Dynamic, HandleKind, MemberRef, Stmt, Switch, TypeAnnotation};
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Type};
use crate::semantics::typed::{FunctionType, LocalId};
use clinit_grammar::Position;
use clinit_grammar::ast::{BinaryOperator, IncrementOperator, UnaryOperator};

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub position: Position,
}

#[derive(Clone)]
pub enum ExprKind {
    /// With the classes whose constant variables went into it, which stay in the constant pool.
    Constant(Constant, Box<[&'static Class]>),
    Null,
    This,
    Local(LocalId),
    Static(MemberRef),
    Field(Box<Expr>, MemberRef),
    Element(Box<Expr>, Box<Expr>),
    ArrayLength(Box<Expr>),
    ClassLiteral(Type),
    /// A receiver is the first argument.
    Invoke(Dispatch, MemberRef, Vec<Expr>),
    /// A record pattern's call of an accessor, which the nearest `Block::match_handler` covers.
    Deconstruct(MemberRef, Box<Expr>),
    InvokeDynamic(&'static Dynamic, Vec<Expr>),
    New(MemberRef, Vec<Expr>),
    NewArray(Vec<Expr>),
    ArrayLiteral(Vec<Expr>),
    Unary(UnaryOperator, Box<Expr>),
    Increment(IncrementOperator, Box<Expr>),
    /// The left operand has the type that the operation is done in.
    Binary(BinaryOperator, Box<Expr>, Box<Expr>),
    Concatenate(Vec<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    CompoundAssign(Box<CompoundAssign>),
    /// `+=` on a string.
    Append(Box<Expr>, Vec<Expr>),
    Conditional(Box<Conditional>),
    /// An implicit conversion between primitive types.
    Convert(Box<Expr>),
    /// Checks the type of a reference, unless it is known.
    Cast(Box<Expr>),
    InstanceOf(Box<Expr>, Type),
    NullCheck(Box<Expr>),
    /// Evaluates the first and discards it. The second may be a variable.
    After(Box<Expr>, Box<Expr>),
    Let(Box<Let>),
    Switch(Box<Switch>),
    Annotated(Box<Annotated>),
    /// `lower` replaces each with an `InvokeDynamic` once the member around it is complete.
    Closure(Box<Closure>),
}

#[derive(Clone)]
pub struct Annotated {
    pub value: Expr,
    pub annotations: &'static [TypeAnnotation],
    pub subject: AnnotatedSubject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnnotatedSubject {
    /// The annotations refer to the value's first instruction.
    Value,
    /// Likewise.
    AnonymousClass,
    /// They refer to the instruction after the value's: a cast or an `instanceof`.
    Operation,
}

/// A lambda or a method reference.
#[derive(Clone)]
pub struct Closure {
    pub function: FunctionType,
    /// The functional interface, or an intersection with it. Not erased.
    pub target: Type,
    pub body: ClosureBody,
    pub is_method_reference: bool,
}

#[derive(Clone)]
pub enum ClosureBody {
    Lambda(Vec<LocalId>, Block),
    /// With its bound receiver, if it has one.
    Handle(HandleKind, MemberRef, Option<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    Special,
    /// By `invokevirtual` or `invokeinterface`.
    Virtual,
}

#[derive(Clone)]
pub struct CompoundAssign {
    pub operator: BinaryOperator,
    pub operand_type: Type,
    pub target: Expr,
    pub value: Expr,
}

#[derive(Clone)]
pub struct Conditional {
    pub condition: Expr,
    pub then: Expr,
    pub otherwise: Expr,
    /// Of the three operands, counting their parentheses.
    pub positions: [Position; 3],
}

/// Statements, usually declarations of temporaries, and then a value.
#[derive(Clone)]
pub struct Let {
    pub statements: Vec<Stmt>,
    pub value: Expr,
    /// As a condition it jumps directly, without first computing a `boolean`.
    pub is_test: bool,
}

impl Expr {
    pub fn constant(&self) -> Option<Constant> {
        match self.kind {
            ExprKind::Constant(value, _) => Some(value),
            _ => None,
        }
    }

    pub fn as_boolean(&self) -> Option<bool> {
        self.constant()?.as_boolean()
    }
}

/// Changes only a number, and only to a numeric type.
pub fn convert_constant(constant: Constant, ty: Type) -> Constant {
    ty.primitive().and_then(|primitive| constant.cast(primitive)).unwrap_or(constant)
}
