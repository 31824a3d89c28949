//! Expressions (JLS 15).

use super::{
    Annotation, Block, ClassDeclaration, Identifier, List, Pattern, Switch, TypeRef, TypeRefKind,
    Variable,
};
use crate::{Name, Position, Span};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The operator, the dot of a selection, the `(` of a call, the `?`, the lambda's arrow, the
    /// `new`; otherwise wherever javac's caret is, which is mostly the start.
    pub position: Position,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Literal(Literal),
    Name(Name),
    /// `a.b`, where `a` may turn out to name a package, a type or a value.
    Select(&'static Expr, Identifier),
    /// `this` or `Outer.this`.
    This(Option<&'static TypeRef>),
    /// `super` or `Outer.super`; only before a dot or `::`.
    Super(Option<&'static TypeRef>),
    ClassLiteral(&'static TypeRef),
    /// Only before `::`, and only a type that is more than a name: `int[]`, `List<String>`.
    Type(&'static TypeRef),
    Parenthesized(&'static Expr),
    Index(&'static Expr, &'static Expr),
    Call(&'static Call),
    ConstructorCall(&'static ConstructorCall),
    New(&'static New),
    NewArray(&'static NewArray),
    /// `{a, b}`, as a variable's initializer or inside another.
    ArrayInitializer(List<Expr>),
    Unary(UnaryOperator, &'static Expr),
    Increment(IncrementOperator, &'static Expr),
    Binary(BinaryOperator, &'static Expr, &'static Expr),
    Assign(&'static Expr, &'static Expr),
    CompoundAssign(BinaryOperator, &'static Expr, &'static Expr),
    Conditional(&'static Conditional),
    Cast(&'static TypeRef, &'static Expr),
    InstanceOf(&'static Expr, &'static TypeRef),
    Matches(&'static Expr, &'static Pattern),
    Lambda(&'static Lambda),
    MethodReference(&'static MethodReference),
    Switch(&'static Switch),
}

/// As in javac, a minus sign directly before a decimal `int` or `long` is part of the literal.
#[derive(Clone, Copy, Debug)]
pub enum Literal {
    Null,
    Boolean(bool),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// In the JVM's modified UTF-8, which can hold a lone surrogate.
    String(&'static [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncrementOperator {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Xor,
    Or,
    ConditionalAnd,
    ConditionalOr,
}

#[derive(Clone, Copy, Debug)]
pub struct Conditional {
    pub condition: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub receiver: Option<&'static Expr>,
    pub type_arguments: List<TypeRef>,
    pub name: Identifier,
    pub arguments: List<Expr>,
    /// The dot before the name; the name itself if there is no receiver.
    pub name_position: Position,
}

/// `this(...)`, `super(...)` or `outer.super(...)`. It parses wherever a call does.
#[derive(Clone, Copy, Debug)]
pub struct ConstructorCall {
    pub is_super: bool,
    pub outer: Option<&'static Expr>,
    pub type_arguments: List<TypeRef>,
    pub arguments: List<Expr>,
    /// The keyword, or the dot before it.
    pub name_position: Position,
}

#[derive(Clone, Copy, Debug)]
pub struct New {
    pub outer: Option<&'static Expr>,
    pub type_arguments: List<TypeRef>,
    pub class: &'static TypeRef,
    pub arguments: List<Expr>,
    pub body: Option<&'static ClassDeclaration>,
}

#[derive(Clone, Copy, Debug)]
pub struct NewArray {
    /// What is left after the dimensions: `int[]` for `new int[2][3][]` and for `new int[][] {}`.
    pub element: &'static TypeRef,
    /// With an initializer there is exactly one, without a length.
    pub dimensions: List<Dimension>,
    pub initializer: Option<List<Expr>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    pub annotations: List<Annotation>,
    pub length: Option<&'static Expr>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lambda {
    pub parameters: List<Variable>,
    pub body: LambdaBody,
}

#[derive(Clone, Copy, Debug)]
pub enum LambdaBody {
    Expression(&'static Expr),
    Block(Block),
}

#[derive(Clone, Copy, Debug)]
pub struct MethodReference {
    pub qualifier: Expr,
    pub type_arguments: List<TypeRef>,
    /// `names::INIT` for `new`.
    pub name: Identifier,
}

impl Expr {
    /// The type that a possibly qualified name spells.
    pub fn as_type(&self) -> Option<TypeRef> {
        let kind = match self.kind {
            ExprKind::Name(name) => TypeRefKind::Simple(Identifier { name, span: self.span }),
            ExprKind::Select(outer, member) => {
                TypeRefKind::Qualified(crate::arena::alloc(outer.as_type()?), member)
            }
            _ => return None,
        };
        Some(TypeRef { kind, span: self.span, position: self.position })
    }
    pub fn without_parentheses(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Parenthesized(inner) = expr.kind {
            expr = inner;
        }
        expr
    }
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Complement => "~",
            Self::Not => "!",
        }
    }
}

impl IncrementOperator {
    pub fn is_increment(self) -> bool {
        matches!(self, Self::PreIncrement | Self::PostIncrement)
    }

    pub fn is_prefix(self) -> bool {
        matches!(self, Self::PreIncrement | Self::PreDecrement)
    }

    pub fn symbol(self) -> &'static str {
        if self.is_increment() { "++" } else { "--" }
    }
}

impl BinaryOperator {
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::UnsignedShiftRight)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::UnsignedShiftRight => ">>>",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessOrEqual => "<=",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::And => "&",
            Self::Xor => "^",
            Self::Or => "|",
            Self::ConditionalAnd => "&&",
            Self::ConditionalOr => "||",
        }
    }
}
