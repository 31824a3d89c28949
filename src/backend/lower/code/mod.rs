//! Statements and expressions.

pub mod assignment;
pub mod call;
mod constant;
pub mod conversion;
pub mod creation;
mod expression;
mod for_each;
mod instance;
mod statement;
pub mod switch;
mod try_statement;

use super::NestLowerer;
use super::classes::OpenClass;
use super::closures::{Converter, WrittenIn};
use super::context::Context;
use super::patterns::PatternState;
use crate::backend::ir::{At, Block, Expr, Parameter, Stmt, walk_block};
use crate::model::symbols::Type;
use crate::semantics::typed::LocalId;
use clinit_grammar::Name;

/// Lowers one method, lambda or initializer.
pub struct CodeLowerer<'a, 'n> {
    pub cx: Context<'a>,
    pub(super) nest: &'n mut NestLowerer<'a>,
    pub class: &'n mut OpenClass,
    /// What `return` converts to, or `None` for `void`.
    pub result: Option<Type>,
    /// What the `yield` of the innermost switch expression converts to.
    pub yielded: Option<Type>,
    pub constructor: Option<ConstructorState>,
    pub patterns: PatternState,
    /// Declarations that are to precede the statement at hand in its block.
    pub preceding: Vec<Stmt>,
    /// How many statements with exception handlers have been lowered.
    pub handlers: usize,
    pub has_closures: bool,
    pub is_lambda: bool,
    pub is_field_initializer: bool,
    /// The constant variables that have a slot.
    pub constants: Vec<LocalId>,
    /// How many temporaries the switches on strings have used.
    pub string_temporaries: u32,
}

/// The hidden parameters of the constructor at hand.
#[derive(Clone, Copy)]
pub struct ConstructorState {
    pub outer: Option<Parameter>,
    pub name_and_ordinal: Option<[Parameter; 2]>,
    /// `this(...)` or `super(...)` has yet to return.
    pub is_early: bool,
}

impl<'a, 'n> CodeLowerer<'a, 'n> {
    pub(super) fn new(nest: &'n mut NestLowerer<'a>, class: &'n mut OpenClass) -> Self {
        CodeLowerer {
            cx: nest.cx,
            nest,
            class,
            result: None,
            yielded: None,
            constructor: None,
            patterns: PatternState::default(),
            preceding: Vec::new(),
            handlers: 0,
            has_closures: false,
            is_lambda: false,
            is_field_initializer: false,
            constants: Vec::new(),
            string_temporaries: 0,
        }
    }

    /// Takes the whole code of a member, and turns its closures into call sites.
    pub fn finish(self, mut block: Block, origin: WrittenIn) -> Block {
        if self.has_closures {
            walk_block(&mut Converter::new(self.nest, self.class, origin), &mut block);
        }
        block
    }

    /// javac shows its temporaries to debuggers, but only within a lambda. Their names also go into
    /// those of serializable lambdas in their initializers, which must have been lowered.
    pub fn named_temporary(&mut self, name: impl std::fmt::Display, ty: Type) -> LocalId {
        let variable = self.nest.variables.temporary(ty);
        if self.is_lambda && self.cx.options.debug.variables {
            self.nest.variables[variable].name = Some(Name::new(&name.to_string()));
        } else if self.has_closures {
            self.nest.variables.hidden_names.insert(variable, Name::new(&name.to_string()));
        }
        variable
    }

    pub fn erased_type(&self, variable: LocalId) -> Type {
        self.nest.variables[variable].ty.erasure()
    }

    pub fn local(&self, variable: LocalId, at: At) -> Expr {
        at.local(variable, self.erased_type(variable))
    }
}
