//! Tells whether two lambdas have the same body, whatever their variables are called.
//!
//! Without tables of lines and variables, javac gives such lambdas one method.

use crate::backend::ir::{
    self, Dispatch, Expr, ExprKind, MemberRef, PoolEntry, Rewriter, Stmt, StmtKind, walk_block,
    walk_expr, walk_statement,
};
use crate::model::symbols::Type;
use crate::semantics::typed::LocalId;
use std::mem::{Discriminant, discriminant};

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Statement(Discriminant<StmtKind>),
    Expr(Discriminant<ExprKind>, Type),
    /// Closes the latest statement or expression.
    End,
    Entry(PoolEntry),
    Member(MemberRef, bool),
    Type(Type),
    /// An operator, or a variable by its order of declaration.
    Number(usize),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Shape(Vec<Part>);

struct Recorder {
    parts: Vec<Part>,
    variables: Vec<LocalId>,
    /// Jumps and handlers are not compared.
    is_complete: bool,
}

impl Shape {
    pub fn of(method: &mut ir::Method) -> Option<Shape> {
        let variables = method.parameters.iter().map(|parameter| parameter.variable).collect();
        let parts = vec![
            Part::Entry(PoolEntry::MethodType(method.descriptor())),
            Part::Number(method.flags.bits().into()),
        ];
        let body = method.body.as_mut()?;
        let mut recorder = Recorder { parts, variables, is_complete: body.match_handler.is_none() };
        walk_block(&mut recorder, body);
        recorder.is_complete.then_some(Shape(recorder.parts))
    }
}

impl Rewriter for Recorder {
    fn declaration(&mut self, variable: LocalId) {
        self.variables.push(variable);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        use StmtKind::*;
        self.is_complete &= matches!(
            statement.kind,
            Empty | Block(_) | Variable(..) | Expression(_) | If(_) | Return(_) | Throw(_)
        );
        self.parts.push(Part::Statement(discriminant(&statement.kind)));
        walk_statement(self, statement);
        self.parts.push(Part::End);
    }

    fn expr(&mut self, expr: &mut Expr) {
        use ExprKind::*;
        self.parts.push(Part::Expr(discriminant(&expr.kind), expr.ty));
        match expr.kind {
            Constant(value, _) => self.parts.push(Part::Entry(value.into())),
            Local(variable) => {
                let number = self.variables.iter().position(|&known| known == variable);
                self.is_complete &= number.is_some();
                self.parts.extend(number.map(Part::Number));
            }
            Static(member) | Field(_, member) | New(member, _) => {
                self.parts.push(Part::Member(member, false))
            }
            Invoke(how, method, _) => {
                self.parts.push(Part::Member(method, how == Dispatch::Special))
            }
            InvokeDynamic(site, _) => self.parts.push(Part::Entry(PoolEntry::InvokeDynamic(site))),
            ClassLiteral(ty) | InstanceOf(_, ty) => self.parts.push(Part::Type(ty)),
            Unary(operator, _) => self.parts.push(Part::Number(operator as usize)),
            Increment(operator, _) => self.parts.push(Part::Number(operator as usize)),
            Binary(operator, ..) => self.parts.push(Part::Number(operator as usize)),
            CompoundAssign(ref it) => {
                self.parts.extend([Part::Number(it.operator as usize), Part::Type(it.operand_type)])
            }
            Deconstruct(..) | Switch(_) | Annotated(_) | Closure(_) => self.is_complete = false,
            Null | This | Element(..) | ArrayLength(_) | NewArray(_) | ArrayLiteral(_)
            | Concatenate(_) | Assign(..) | Append(..) | Conditional(_) | Convert(_) | Cast(_)
            | NullCheck(_) | After(..) | Let(_) => {}
        }
        walk_expr(self, expr);
        self.parts.push(Part::End);
    }
}
