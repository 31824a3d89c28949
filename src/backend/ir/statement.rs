//! Lowered statements.

use super::{Expr, TypeAnnotation};
use crate::model::symbols::Type;
use crate::semantics::typed::{JumpTarget, LocalId};
use clinit_grammar::Position;

#[derive(Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub position: Position,
}

#[derive(Clone)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Variable(LocalId, Option<Expr>),
    Expression(Expr),
    If(Box<If>),
    Loop(Box<Loop>),
    Labeled(JumpTarget, Box<Stmt>),
    Switch(Box<Switch>),
    Break(JumpTarget),
    /// On a switch, this evaluates the selector again.
    Continue(JumpTarget),
    Yield(JumpTarget, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Synchronized(Box<Expr>, Box<Stmt>),
    Try(Box<Try>),
}

#[derive(Clone, Default)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// The closing brace.
    pub end: Option<Position>,
    /// Catches what the accessors of the record patterns in this block throw.
    pub match_handler: Option<Box<Catch>>,
}

#[derive(Clone)]
pub struct If {
    pub condition: Expr,
    pub then: Stmt,
    pub otherwise: Option<Stmt>,
}

#[derive(Clone)]
pub struct Loop {
    pub label: JumpTarget,
    pub init: Vec<Stmt>,
    /// With the position of its parenthesis, if it has one.
    pub condition: Option<(Expr, Position)>,
    pub body: Stmt,
    pub update: Vec<Stmt>,
    /// False for `do`.
    pub tests_first: bool,
}

/// A switch on an `int`.
#[derive(Clone)]
pub struct Switch {
    pub label: JumpTarget,
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// It may be the target of `Continue`.
    pub is_restartable: bool,
    /// A handler starts with an empty stack, so a switch expression must save what is on it.
    pub contains_handler: bool,
    /// The closing brace, if the line table is to show it.
    pub end: Option<Position>,
}

#[derive(Clone, Default)]
pub struct Case {
    pub values: Vec<i32>,
    pub is_default: bool,
    pub body: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Try {
    pub body: Stmt,
    pub catches: Vec<Catch>,
    pub finally: Option<Stmt>,
    /// `finally` runs only when the body ends without an exception. That closes a resource.
    pub is_body_only: bool,
}

#[derive(Clone)]
pub struct Catch {
    pub types: Vec<(Type, &'static [TypeAnnotation])>,
    pub parameter: LocalId,
    pub body: Stmt,
    pub position: Position,
}

impl Stmt {
    /// The closing brace of a statement that ends in one; otherwise its position.
    pub fn end(&self) -> Option<Position> {
        match &self.kind {
            StmtKind::Block(block) => block.end,
            StmtKind::Synchronized(_, body) => body.end(),
            StmtKind::Try(statement) => statement.end(),
            StmtKind::Switch(switch) => switch.end,
            _ => Some(self.position),
        }
    }

    pub fn is_empty_block(&self) -> bool {
        matches!(&self.kind, StmtKind::Block(block) if block.statements.is_empty())
    }

    /// The first statement of a block, or else its end.
    pub fn first_position(&self) -> Option<Position> {
        match &self.kind {
            StmtKind::Block(Block { statements, .. }) if !statements.is_empty() => {
                Some(statements[0].position)
            }
            _ => self.end(),
        }
    }
}

impl Try {
    pub fn end(&self) -> Option<Position> {
        let last_catch = self.catches.last().map(|catch| &catch.body);
        self.finally.as_ref().or(last_catch).unwrap_or(&self.body).end()
    }
}
