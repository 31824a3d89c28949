//! Checked classes, members, and local variables.

use super::{Block, Expr, ExprKind, LocalId};
use crate::base::constant::Constant;
use crate::base::source::SourceFile;
use crate::model::symbols::{Annotation, Class, Field, Method, Type};
use clinit_grammar::{Name, Position, Span, ast};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct TopLevelClass {
    pub file: &'static SourceFile,
    pub class: ClassBody,
    pub tables: Tables,
}

#[derive(Default)]
pub struct Tables {
    pub locals: Vec<Local>,
    /// Every annotation on a declaration or a type, by the start of its syntax.
    pub annotations: FxHashMap<Position, Annotation>,
    /// Each use of a constant field, with the class that gets a copy. One in a lambda may repeat.
    pub constant_reads: Vec<(Span, &'static Field, &'static Class)>,
    /// The explicit type arguments of calls and method references, by the start of their syntax.
    pub type_arguments: FxHashMap<Position, Type>,
    /// The pattern variables that stay in scope after a statement (JLS 6.3.2), by its start.
    pub introduced: FxHashMap<Position, Vec<LocalId>>,
    pub flow: FlowFacts,
}

/// What `flow` hands on to later passes.
#[derive(Default)]
pub struct FlowFacts {
    /// The `finally` blocks, and the cases of enhanced switches, that cannot complete normally.
    pub abrupt: FxHashSet<Span>,
    /// The variables that are not effectively final (JLS 4.12.4), each with an assignment that
    /// makes it so.
    pub reassigned: FxHashMap<LocalId, Span>,
}

impl Tables {
    /// What `throw exception` can throw (JLS 11.2.2). `rethrown` has that for catch parameters.
    pub fn thrown_by(
        &self,
        exception: &Expr,
        rethrown: &FxHashMap<LocalId, Vec<Type>>,
    ) -> Vec<Type> {
        let precise =
            self.effectively_final(exception).and_then(|variable| rethrown.get(&variable));
        precise.cloned().unwrap_or_else(|| vec![exception.ty])
    }

    /// The variable that an expression names, unless `flow` has found it reassigned.
    pub fn effectively_final(&self, expr: &Expr) -> Option<LocalId> {
        let ExprKind::Local(variable) = expr.without_parentheses().kind else { return None };
        (!self.flow.reassigned.contains_key(&variable)).then_some(variable)
    }
}

impl std::ops::Index<LocalId> for Tables {
    type Output = Local;

    fn index(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Variable,
    /// Of a method, a constructor or a lambda.
    Parameter,
    CatchParameter,
    MultiCatchParameter,
    Resource,
    Binding,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Type,
    pub kind: LocalKind,
    /// Declared `final`, or implicitly so: a resource or the parameter of a multi-catch.
    pub is_final: bool,
    /// The value of a constant variable.
    pub constant: Option<Constant>,
    /// Its name.
    pub span: Span,
    /// The component, for a parameter of an implicit or compact canonical constructor. `None` for
    /// a parameter of an anonymous constructor.
    pub syntax: Option<&'static ast::Variable>,
}

pub struct ClassBody {
    pub symbol: &'static Class,
    pub syntax: &'static ast::ClassDeclaration,
    /// For a local or anonymous class; `None` in an initializer.
    pub enclosing_method: Option<&'static Method>,
    /// In source order, after the default, anonymous or implicit canonical constructor. The other
    /// implicit members of enums and records are only among the symbol's members.
    pub members: Vec<Member>,
}

pub enum Member {
    /// Also an enum constant, whose initializer is a `New`.
    Field(&'static Field, Option<Expr>),
    Method(Box<MethodBody>),
    Initializer(&'static ast::Initializer, Block),
    Class(Box<ClassBody>),
}

pub struct MethodBody {
    pub symbol: &'static Method,
    pub parameters: Vec<LocalId>,
    /// A constructor's always holds a `ConstructorCall`, except that of `Object`. In a compact or
    /// implicit canonical constructor, the assignments to the fields are left for `lower`.
    pub body: Option<Block>,
    /// It has a lambda, a switch, a resource or a local class. Else `flow` can skip its expressions.
    pub has_nested_code: bool,
    /// The name; that of the class for an implicit constructor.
    pub position: Position,
}
