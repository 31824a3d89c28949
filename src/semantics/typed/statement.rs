//! Checked statements and patterns (JLS 14).

use super::{ClassBody, Expr, LocalId};
use crate::model::symbols::{Field, Method, Type};
use clinit_grammar::{Position, Span, ast};

/// Its span runs from brace to brace.
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Names a loop, a switch or a labeled statement by where its text starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JumpTarget(pub Position);

pub enum StmtKind {
    Empty,
    Block(Vec<Stmt>),
    /// One for each declarator.
    Variable(LocalId, Option<Expr>),
    Class(Box<ClassBody>),
    Expression(Expr),
    If(Box<If>),
    While(Box<Loop>),
    Do(Box<Loop>),
    For(Box<For>),
    ForEach(Box<ForEach>),
    Labeled(Box<Stmt>),
    Switch(Box<Switch>),
    /// With a label, the target is the labeled statement.
    Break(JumpTarget),
    /// The target is always the loop.
    Continue(JumpTarget),
    Yield(JumpTarget, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Assert(Box<Expr>, Option<Box<Expr>>),
    Synchronized(Box<Expr>, Block),
    Try(Box<Try>),
}

pub struct If {
    pub condition: Expr,
    pub then: Stmt,
    pub otherwise: Option<Stmt>,
}

pub struct Loop {
    pub condition: Expr,
    pub body: Stmt,
}

pub struct For {
    pub init: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub update: Vec<Stmt>,
    pub body: Stmt,
}

pub struct ForEach {
    pub variable: LocalId,
    pub iterable: Expr,
    /// The array's component type, or the upper bound of the `Iterable`'s type argument.
    pub element: Type,
    pub body: Stmt,
}

pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

pub struct Resource {
    /// `None` if `value` names an existing variable.
    pub variable: Option<LocalId>,
    pub value: Expr,
    pub close: &'static Method,
    /// What `close` throws.
    pub thrown: &'static [Type],
}

pub struct Catch {
    pub parameter: LocalId,
    /// The alternatives of a multi-catch, or else the one type.
    pub types: Vec<(Type, &'static ast::TypeRef)>,
    pub body: Block,
    /// The keyword.
    pub position: Position,
}

/// A switch statement or expression. `flow` decides whether it is exhaustive.
pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// Not an old-style statement (JLS 14.11.2): it has a pattern or `null`, or a selector of a
    /// type other than an integral one, its box, `String` or an enum.
    pub is_enhanced: bool,
}

pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub guard: Option<Expr>,
    /// An expression after an arrow has become a `Yield` in a switch expression, and an
    /// `Expression` in a switch statement, with the expression's span. No `break` is added.
    pub body: Vec<Stmt>,
    pub has_arrow: bool,
    pub span: Span,
}

pub enum CaseLabel {
    Constant(Expr),
    EnumConstant(&'static Field, Span),
    Null(Span),
    Pattern(Pattern),
    Default(Span),
}

pub struct Pattern {
    pub kind: PatternKind,
    /// For `var` and `_`, the component's type.
    pub ty: Type,
    pub span: Span,
}

pub enum PatternKind {
    /// The variable may be unnamed.
    Type(LocalId),
    Record(Vec<ComponentPattern>),
    MatchAll,
}

pub struct ComponentPattern {
    pub accessor: &'static Method,
    /// The component's type, as seen from the record pattern's type.
    pub ty: Type,
    pub pattern: Pattern,
}

impl CaseLabel {
    pub fn constant(&self) -> Option<&Expr> {
        if let CaseLabel::Constant(value) = self { Some(value) } else { None }
    }
}

impl Switch {
    pub fn has_default(&self) -> bool {
        let mut labels = self.cases.iter().flat_map(|case| &case.labels);
        labels.any(|label| matches!(label, CaseLabel::Default(_)))
    }
}
