//! The code in a class: initializers, the bodies of methods, and local classes (JLS 8 and 14.3).

mod annotations;
mod method;

pub use annotations::check_annotations;

use super::Checker;
use super::environment::{Environment, Owner};
use super::numbering::{Order, Stage};
use super::statement::BodyState;
use crate::model::constant_folding::has_constant_form;
use crate::model::declare::{self, Placement, SharedLog, SourceClass};
use crate::model::lookup::Entry;
use crate::model::symbols::{Class, ClassType, Field, FieldSyntax, Method, Nesting};
use crate::semantics::rules::Host;
use crate::semantics::typed::{ClassBody, Expr, Member};
use clinit_grammar::arena;
use clinit_grammar::ast::{self, ClassDeclaration, Member as Syntax};

impl Checker {
    pub fn class_body(&mut self, class: &'static Class) -> Option<ClassBody> {
        self.class_with_constructor(class, |this| this.implicit_constructor())
    }

    /// `constructor` gives the constructor that the compiler supplies, if there is one.
    fn class_with_constructor(
        &mut self,
        class: &'static Class,
        constructor: impl FnOnce(&mut Self) -> Option<Member>,
    ) -> Option<ClassBody> {
        let source = SourceClass::of(class)?;
        let enclosing_method = self.env.method();
        let env = Environment {
            under_construction: self.env.under_construction,
            ..Environment::new(source.body_scope, class)
        };
        let outer_body = std::mem::take(&mut self.body);
        let visit = self.lint().before_class(class);
        let members = self.within(env, |this| {
            let before = this.lint().before_signature();
            this.env.scope = source.annotation_scope();
            this.headers().class_modifiers(source);
            this.env.scope = source.header_scope;
            this.headers().class(source);
            this.env.scope = source.body_scope;
            this.headers().record_components(source);
            this.lint().after_signature(before, class);
            this.lint().on_class(source);
            let mut members = Vec::from_iter(constructor(this));
            members.extend(source.syntax.members.iter().filter_map(|&member| this.member(member)));
            this.check_constructor_cycles(&members);

            members
        });
        self.body = outer_body;
        let body = ClassBody { symbol: class, syntax: source.syntax, enclosing_method, members };
        self.lint().after_class(source, &body, visit);
        Some(body)
    }

    /// A duplicate has no symbol, and is skipped.
    fn member(&mut self, syntax: Syntax) -> Option<Member> {
        let class = self.env.class;
        self.body = BodyState::default();
        if !class.is_in_code() {
            self.types.forget_variables();
        }
        let field_at = |name: ast::Identifier| {
            class
                .members()
                .field(name.name)
                .filter(|it| it.identifier().is_some_and(|it| it.span == name.span))
        };
        match syntax {
            Syntax::EnumConstant(ast::EnumConstant { name, .. })
            | Syntax::Field(ast::Variable { name, .. }) => Some(self.field(field_at(*name)?)),
            Syntax::Method(declaration) => self.method(declaration),
            Syntax::Initializer(initializer) => {
                let owner = Owner::Initializer { is_static: initializer.is_static };
                let body = self
                    .within(self.member_environment(owner), |this| this.block(&initializer.body));
                Some(Member::Initializer(initializer, body))
            }
            Syntax::Class(declaration) => {
                let member =
                    crate::model::lookup::declared_member_class(class, declaration.name.name)?;
                SourceClass::of(member)
                    .filter(|source| std::ptr::eq(source.syntax, declaration))?;
                self.class_body(member).map(|body| Member::Class(Box::new(body)))
            }
        }
    }

    fn member_environment(&self, owner: Owner) -> Environment {
        let mut env = Environment { owner, order: Order::default(), ..self.env };
        let is_static = env.is_static();
        env.scope = arena::transient(|| env.scope.with_static(is_static));
        env
    }

    fn field(&mut self, field: &'static Field) -> Member {
        self.within(self.member_environment(Owner::Field(field)), |this| {
            let before = this.lint().before_signature();
            this.headers().field(field);
            this.lint().after_signature(before, field.owner);
            this.lint().on_field(field);
            let initializer = match field.syntax {
                FieldSyntax::EnumConstant(constant) => Some(this.enum_constant(constant)),
                FieldSyntax::Variable(variable) => {
                    variable.initializer.map(|value| this.field_initializer(field, value))
                }
                FieldSyntax::Component(_) | FieldSyntax::None => None,
            };
            Member::Field(field, initializer)
        })
    }

    /// javac checks what may be a constant where it is first read, so its errors come that early.
    fn field_initializer(&mut self, field: &'static Field, syntax: &'static ast::Expr) -> Expr {
        let errors_before = self.log.diagnostics.len();
        let value = self.expression_as(syntax, field.ty);
        if let Some(&read) = self.first_reads.get(field).filter(|_| has_constant_form(syntax)) {
            for error in &mut self.log.diagnostics[errors_before..] {
                error.turn = error.turn.min(read);
            }
        }
        value
    }

    /// A named class comes into scope. Its members are not resolved yet.
    pub fn declare_local_class(
        &mut self,
        syntax: &'static ClassDeclaration,
        base: Option<&'static ClassType>,
    ) -> &'static Class {
        self.nested_code_count += 1;
        let class = Class::unlisted(self.env.class.package);
        if base.is_none() {
            let name = syntax.name.name;
            let is_namesake =
                |entry: &Entry| matches!(entry, Entry::LocalClass(other, _) if *other == name);
            if self.env.scope.block_entries().any(is_namesake) {
                self.report_duplicate_local(syntax, "class", name.to_string());
            }
            self.env.scope = self.env.scope.with(Entry::LocalClass(name, class));
        }
        let nesting = if base.is_some() { Nesting::Anonymous } else { Nesting::Local };
        let placement = Placement {
            is_in_static_context: self.env.is_static()
                || self.env.under_construction.contains(&self.env.class),
            is_in_early_context: !self.env.is_static()
                && self.env.under_construction.contains(&self.env.class),
            base,
            ..Placement::new(nesting, self.env.scope, arena::alloc(SharedLog::default()))
        };
        SourceClass::define(class, syntax, placement, &mut self.log);
        let order = self.env.order.then(syntax.span.start, Stage::StandaloneArgument);
        self.numbering.add(class, self.env.class, order);
        class
    }

    fn complete_local_class(&mut self, class: &'static Class) {
        declare::complete(class);
        for error in SourceClass::of(class).iter().flat_map(|source| source.placement.log.take()) {
            self.log.add(error);
        }
    }

    pub fn local_class(&mut self, syntax: &'static ClassDeclaration) -> Option<ClassBody> {
        let class = self.declare_local_class(syntax, None);
        self.complete_local_class(class);
        self.class_body(class)
    }

    /// `inherited` is the superclass's constructor.
    pub fn anonymous_body(
        &mut self,
        class: &'static Class,
        inherited: &'static Method,
        has_outer: bool,
        is_diamond: bool,
    ) -> Option<ClassBody> {
        self.complete_local_class(class);
        let body = self.class_with_constructor(class, |this| {
            this.anonymous_constructor_body(inherited, has_outer)
        });
        if is_diamond {
            self.rules().require_only_overrides(class);
        }
        body
    }
}
