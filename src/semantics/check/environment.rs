//! Where the checker is: the scope, the class and the member around the code at hand.

use super::Checker;
use super::numbering::Order;
use crate::base::constant::Constant;
use crate::model::declare::DeclarationProblem;
use crate::model::lookup::{Entry, Scope, TypeResolver};
use crate::model::symbols::{Class, Field, Method, Symbol, Type};
use crate::semantics::typed::{Local, LocalId, LocalKind};
use clinit_grammar::ast::{Keywords, Variable};
use clinit_grammar::{arena, names};

/// The innermost member. A lambda does not change it.
#[derive(Clone, Copy)]
pub enum Owner {
    /// A class's header, or an annotation on a member.
    None,
    Method(&'static Method),
    Field(&'static Field),
    Initializer {
        is_static: bool,
    },
}

/// A plain value, so that code can be checked later in the place where it was written.
#[derive(Clone, Copy)]
pub struct Environment {
    pub scope: &'static Scope,
    pub class: &'static Class,
    pub owner: Owner,
    pub is_in_lambda: bool,
    /// The classes whose constructors have not yet called `super(...)` here (JLS 8.8.7).
    pub under_construction: &'static [&'static Class],
    pub order: Order,
}

impl Environment {
    pub fn new(scope: &'static Scope, class: &'static Class) -> Environment {
        let (owner, order) = (Owner::None, Order::default());
        Environment { scope, class, owner, is_in_lambda: false, under_construction: &[], order }
    }

    pub fn method(&self) -> Option<&'static Method> {
        match self.owner {
            Owner::Method(method) => Some(method),
            _ => None,
        }
    }

    pub fn declaration(&self) -> Symbol {
        match self.owner {
            Owner::Method(method) => Symbol::Method(method),
            Owner::Field(field) => Symbol::Field(field),
            Owner::None | Owner::Initializer { .. } => Symbol::Class(self.class),
        }
    }

    pub fn is_static(&self) -> bool {
        match self.owner {
            Owner::None => true,
            Owner::Method(method) => method.flags.is_static(),
            Owner::Field(field) => field.flags.is_static(),
            Owner::Initializer { is_static } => is_static,
        }
    }

    /// In a constructor, an initializer block or a field's initializer.
    pub fn is_initializing(&self) -> bool {
        !matches!(self.owner, Owner::None) && self.method().is_none_or(Method::is_constructor)
    }
}

impl Checker {
    pub(super) fn resolver(&mut self) -> TypeResolver<'_> {
        TypeResolver { types: &self.types, scope: self.env.scope, log: &mut self.log }
    }

    pub(super) fn within<T>(&mut self, env: Environment, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.env, env);
        let result = check(self);
        self.env = outer;
        result
    }

    /// What `check` declares goes out of scope afterwards.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.env.scope;
        let result = check(self);
        self.env.scope = scope;
        result
    }

    pub(super) fn add_local(&mut self, local: Local) -> LocalId {
        self.tables.locals.push(local);
        self.local_owners.push(self.env.class);
        LocalId(self.tables.locals.len() as u32 - 1)
    }

    /// The variable is not in scope until `bring_into_scope`.
    pub(super) fn new_local(
        &mut self,
        syntax: &'static Variable,
        ty: Type,
        kind: LocalKind,
    ) -> LocalId {
        let name = syntax.name.name;
        let mut entries = self.env.scope.block_entries();
        // Duplicates among a method's own parameters are reported with its signature.
        let is_method_parameter = kind == LocalKind::Parameter && !self.env.is_in_lambda;
        let namesake = |entry: &Entry| match *entry {
            Entry::Local(other, id, _) if other == name => Some(id),
            _ => None,
        };
        match entries.find_map(namesake).filter(|_| !is_method_parameter) {
            Some(other)
                if kind == LocalKind::Binding && self.is_binding_of_this_statement(other) =>
            {
                self.error(syntax.name, super::problem::StatementProblem::RedefinedBinding);
            }
            Some(_) => self.report_duplicate_local(syntax.name.span, "variable", name.to_string()),
            None => {}
        }
        let is_final = syntax.modifiers.keywords.contains(Keywords::FINAL)
            || matches!(kind, LocalKind::Resource | LocalKind::MultiCatchParameter);
        let (span, modifiers, syntax) = (syntax.name.span, syntax.modifiers, Some(syntax));
        let local = Local { name, ty, kind, is_final, constant: None, span, syntax };
        if kind != LocalKind::Binding && self.has_deprecated(modifiers) {
            let method = self.env.method();
            self.lint().on_deprecated_local(&local, method);
        }
        self.lint().on_local(&local);
        self.add_local(local)
    }

    fn is_binding_of_this_statement(&self, local: LocalId) -> bool {
        let local = &self.tables[local];
        local.kind == LocalKind::Binding && local.span.start >= self.body.statement_start
    }

    pub(super) fn report_duplicate_local(
        &mut self,
        place: impl Into<crate::base::diagnostic::Place>,
        kind: &'static str,
        name: String,
    ) {
        let class = crate::model::declare::describe(self.env.class);
        let owner = match self.env.owner {
            Owner::Method(method) if method.is_constructor() => format!("constructor {method}"),
            Owner::Method(method) => format!("method {method}"),
            Owner::Initializer { is_static: true } => format!("static initializer of {class}"),
            Owner::Initializer { .. } => format!("instance initializer of {class}"),
            Owner::Field(field) if field.flags.is_static() => {
                format!("static initializer of {class}")
            }
            _ => match self.env.class.members().methods_named(names::INIT).first() {
                Some(constructor) => format!("constructor {constructor}"),
                None => class,
            },
        };
        self.error(place, DeclarationProblem::AlreadyDefined(kind, name, owner));
    }

    pub(super) fn bring_into_scope(&mut self, id: LocalId) {
        let Local { name, constant, .. } = self.tables[id];
        if name != names::UNDERSCORE || self.release() == 8 {
            let constant = constant.map(arena::alloc::<Constant>);
            let entry = Entry::Local(name, id, constant);
            self.env.scope = arena::transient(|| self.env.scope.with(entry));
        }
    }

    pub(super) fn declare_local(
        &mut self,
        syntax: &'static Variable,
        ty: Type,
        kind: LocalKind,
    ) -> LocalId {
        let id = self.new_local(syntax, ty, kind);
        self.bring_into_scope(id);
        id
    }

    pub(super) fn local_mut(&mut self, id: LocalId) -> &mut Local {
        &mut self.tables.locals[id.0 as usize]
    }
}
