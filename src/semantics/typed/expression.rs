//! Checked expressions (JLS 15).

use super::{Block, ClassBody, LocalId, Pattern, Switch};
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field, Method, Type};
use clinit_grammar::ast::{self, BinaryOperator, IncrementOperator, UnaryOperator};
use clinit_grammar::{Position, Span};

pub struct Expr {
    pub kind: ExprKind,
    /// Before any conversion that the context applies. A poly conditional or switch, a lambda and
    /// a method reference have their target type.
    pub ty: Type,
    /// The value of a constant expression (JLS 15.29), of type `ty`.
    pub constant: Option<Constant>,
    /// As in the syntax tree.
    pub position: Position,
    pub span: Span,
}

crate::base::diagnostic::place_of!(Expr);

pub enum ExprKind {
    /// Its value is in `constant`, unless it is `null`.
    Literal,
    Local(LocalId),
    Field(&'static Field, Receiver),
    ArrayLength(Box<Expr>),
    This,
    /// `C.this`, where `C` may also be the current class.
    QualifiedThis(&'static Class),
    ClassLiteral(Type),
    Parenthesized(Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    ConstructorCall(Box<ConstructorCall>),
    New(Box<New>),
    /// Also a bare array initializer.
    NewArray(Box<NewArray>),
    Unary(UnaryOperator, Box<Expr>),
    Increment(IncrementOperator, Box<Expr>),
    Binary(Box<Binary>),
    Assign(Box<Expr>, Box<Expr>),
    CompoundAssign(Box<Binary>),
    Conditional(Box<Conditional>),
    Cast(Box<TypeOperation>),
    InstanceOf(Box<TypeOperation>),
    Matches(Box<Expr>, Box<Pattern>),
    Lambda(Box<Lambda>),
    MethodReference(Box<MethodReference>),
    Switch(Box<Switch>),
    /// Was reported as wrong, or awaits its target type. A class that reaches `flow` has none.
    Unresolved(u32),
}

/// What a field or method is selected from.
pub enum Receiver {
    /// A simple name, found as a member of this class: the current one or one around it.
    Implicit(&'static Class),
    /// A simple name, found by a static import from this class.
    Imported(&'static Class),
    /// A type name. Before `::` it may be any reference type.
    Type(Type),
    /// An expression, even if the member is static.
    Value(Box<Expr>),
    Super(Box<Super>),
}

pub struct Super {
    /// The class whose `this` is used: the current one, or `C` in `C.super` if that is a class.
    pub of: &'static Class,
    /// Its superclass, or the interface `I` of `I.super`.
    pub ty: Type,
    /// It is `C.super`, where `C` is a class.
    pub names_class: bool,
}

/// A method or constructor with its arguments.
pub struct Invocation {
    /// As declared. For a signature-polymorphic call, a copy with the call's own signature. For
    /// `clone` of an array, that of `Object`, without its exception in `thrown`.
    pub method: &'static Method,
    /// The method's parameter types, as seen from the receiver and after inference.
    pub parameters: &'static [Type],
    /// For a variable-arity invocation, the component type of the array to create.
    pub varargs_element: Option<Type>,
    pub arguments: Vec<Expr>,
    pub thrown: &'static [Type],
    pub type_arguments: ast::List<ast::TypeRef>,
}

pub struct Call {
    pub receiver: Receiver,
    pub invocation: Invocation,
    /// The dot before the name; the name itself if there is no receiver.
    pub name_position: Position,
}

/// `this(...)` or `super(...)`. In an enum, `super()` names `Enum(String, int)` with no arguments.
pub struct ConstructorCall {
    pub is_super: bool,
    pub outer: Option<Expr>,
    pub invocation: Invocation,
    pub name_position: Position,
}

pub struct New {
    /// With a `body`, this belongs to the superclass. It is then passed as the first parameter of
    /// the anonymous constructor, which `invocation.method` lists and `invocation.parameters` and
    /// `invocation.arguments` do not.
    pub outer: Option<Expr>,
    /// With a `body`, it names the anonymous constructor.
    pub invocation: Invocation,
    pub body: Option<ClassBody>,
    /// `None` for an enum constant.
    pub syntax: Option<&'static ast::New>,
}

/// The array's type is that of the expression.
pub struct NewArray {
    pub lengths: Vec<Expr>,
    pub elements: Option<Vec<Expr>>,
    pub syntax: Option<&'static ast::NewArray>,
}

pub struct Binary {
    pub operator: BinaryOperator,
    /// What the operation is done in: a promoted numeric type (the left one for a shift),
    /// `boolean`, `String` for a concatenation, or `Object` for a comparison of references.
    pub operand_type: Type,
    pub left: Expr,
    pub right: Expr,
}

pub struct Conditional {
    pub condition: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

pub struct TypeOperation {
    pub operand: Expr,
    /// As written, before capture.
    pub target: Type,
    pub syntax: &'static ast::TypeRef,
}

/// What a lambda or a method reference implements. The interface is the type of the expression,
/// which a cast can make an intersection.
#[derive(Clone, Copy)]
pub struct FunctionType {
    /// The abstract method, as declared.
    pub method: &'static Method,
    pub parameters: &'static [Type],
    pub result: Type,
    pub throws: &'static [Type],
}

pub struct Lambda {
    pub function: FunctionType,
    pub parameters: Vec<LocalId>,
    pub body: LambdaBody,
}

pub enum LambdaBody {
    Expression(Expr),
    Block(Block),
}

pub struct MethodReference {
    pub function: FunctionType,
    /// A `Type` for a static method, an unbound receiver or a constructor.
    pub receiver: Receiver,
    /// `None` for an array's constructor.
    pub method: Option<&'static Method>,
    /// The method's types, as seen from the receiver and after inference.
    pub parameters: &'static [Type],
    pub result: Type,
    pub is_result_inferred: bool,
    pub varargs_element: Option<Type>,
    pub syntax: &'static ast::MethodReference,
}

impl Expr {
    pub fn without_parentheses(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Parenthesized(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }
}
