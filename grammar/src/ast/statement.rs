//! Blocks, statements and patterns (JLS 14).

use super::{ClassDeclaration, Expr, Identifier, List, TypeRef, Variable};
use crate::{Position, Span};

/// Its span runs from brace to brace.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub statements: List<Stmt>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Block(List<Stmt>),
    Variables(List<Variable>),
    Class(&'static ClassDeclaration),
    /// Also an explicit constructor invocation.
    Expression(&'static Expr),
    If(&'static If),
    While(&'static Loop),
    Do(&'static Loop),
    For(&'static For),
    ForEach(&'static ForEach),
    Labeled(Identifier, &'static Stmt),
    Switch(&'static Switch),
    Break(Option<Identifier>),
    Continue(Option<Identifier>),
    Yield(&'static Expr),
    Return(Option<&'static Expr>),
    Throw(&'static Expr),
    Assert(&'static Expr, Option<&'static Expr>),
    /// The lock is `Parenthesized`.
    Synchronized(&'static Expr, &'static Block),
    Try(&'static Try),
}

#[derive(Clone, Copy, Debug)]
pub struct If {
    /// `Parenthesized`, as are the conditions of `while` and `do` and a switch's selector.
    pub condition: Expr,
    pub then: Stmt,
    pub otherwise: Option<Stmt>,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub condition: Expr,
    pub body: Stmt,
}

#[derive(Clone, Copy, Debug)]
pub struct For {
    pub init: List<Stmt>,
    pub condition: Option<Expr>,
    pub update: List<Stmt>,
    pub body: Stmt,
}

#[derive(Clone, Copy, Debug)]
pub struct ForEach {
    pub variable: Variable,
    pub iterable: Expr,
    pub body: Stmt,
}

#[derive(Clone, Copy, Debug)]
pub struct Try {
    pub resources: List<Resource>,
    pub body: Block,
    pub catches: List<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Copy, Debug)]
pub enum Resource {
    Declared(&'static Variable),
    Existing(&'static Expr),
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub parameter: Variable,
    pub body: Block,
    /// The keyword.
    pub position: Position,
}

/// A switch statement or expression.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub selector: Expr,
    /// One for each `case` or `default` keyword, so a case may have no statements.
    pub cases: List<Case>,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub labels: List<CaseLabel>,
    pub guard: Option<&'static Expr>,
    pub body: CaseBody,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum CaseBody {
    /// After a colon.
    Statements(List<Stmt>),
    /// After an arrow.
    Expression(&'static Expr),
    /// After an arrow: a block or a `throw`.
    Statement(&'static Stmt),
}

#[derive(Clone, Copy, Debug)]
pub enum CaseLabel {
    /// Also `null`.
    Constant(&'static Expr),
    Pattern(&'static Pattern),
    Default(Span),
}

#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum PatternKind {
    Type(&'static Variable),
    Record(&'static TypeRef, List<Pattern>),
    /// `_`
    MatchAll,
}
