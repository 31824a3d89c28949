//! Classes and their members (JLS 8 and 9).

mod annotation;
mod annotation_interface;
mod element_value;
mod inheritance;
mod intersection;
mod method;
mod overriding;
mod record;
mod sealed;
mod written_type;

use super::Checker;
use super::environment::{Environment, Owner};
use super::numbering::{LocalClass, Order, Stage};
use super::problem::{AnnotationProblem, ClassProblem};
use super::statement::BodyState;
use crate::base::diagnostic::Log;
use crate::model::declare::{self, Placement, SharedLog, SourceClass};
use crate::model::lookup::Entry;
use crate::model::symbols::{
    Class, ClassType, Field, FieldSyntax, Flags, Method, Nesting, Targets,
};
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
        let members = self.within(env, |this| {
            this.within(Environment { scope: source.header_scope, ..env }, |this| {
                this.class_header(source)
            });
            let mut members = Vec::from_iter(constructor(this));
            members.extend(source.syntax.members.iter().filter_map(|&member| this.member(member)));
            this.check_constructor_cycles(&members);
            members
        });
        self.body = outer_body;
        Some(ClassBody { symbol: class, syntax: source.syntax, enclosing_method, members })
    }

    fn class_header(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        let mut targets = Targets::TYPE | Targets::TYPE_USE;
        targets.set(Targets::ANNOTATION_TYPE, class.flags().contains(Flags::ANNOTATION));
        if syntax.kind == ast::ClassKind::Annotation && is_in_code(class) {
            self.error(syntax, AnnotationProblem::LocalInterface);
        }
        let around = Environment { scope: source.annotation_scope(), ..self.env };
        self.within(around, |this| {
            this.declaration_annotations(syntax.modifiers.annotations, targets)
        });
        self.read_suppressions(syntax.span, syntax.modifiers);
        self.excuse_if_deprecated(syntax.span, class.flags());
        self.check_sealing(source);
        self.validate_type_parameters(syntax.type_parameters, class.type_parameters());
        for written in syntax.superclass.into_iter().chain(syntax.interfaces) {
            let named = crate::model::lookup::TypeResolver::class_of(source.header_scope, written);
            if let Some(supertype) = class.direct_supertypes().find(|it| Some(it.class) == named) {
                self.validate(written, crate::model::symbols::Type::Class(supertype));
            }
        }
        self.check_inheritance(source);
        self.check_class_annotations(source);
        self.check_static_declarations(source.class, source.syntax);
        self.env.scope = source.body_scope;
        self.record_components(source);
        if syntax.is_implicit {
            self.require_main_method(source);
        }
    }

    /// JLS 7.3 and 12.1.4
    fn require_main_method(&mut self, source: &SourceClass) {
        let is_launchable = |method: &&Method| {
            let takes_strings = |it: &crate::model::symbols::Type| {
                it.component().is_some_and(|it| self.types.is_string(it))
            };
            method.result == crate::model::symbols::Type::Void
                && !method.flags.is_private()
                && method.parameters.len() <= 1
                && method.parameters.iter().all(takes_strings)
        };
        if !source
            .class
            .members()
            .methods_named(clinit_grammar::names::MAIN)
            .iter()
            .any(is_launchable)
        {
            self.error(source.syntax, ClassProblem::NoMainMethod);
        }
    }

    /// A duplicate has no symbol, and is skipped.
    fn member(&mut self, syntax: Syntax) -> Option<Member> {
        let class = self.env.class;
        self.body = BodyState::default();
        if !is_in_code(class) {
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
        env.scope = env.scope.with_static(env.is_static());
        env
    }

    fn field(&mut self, field: &'static Field) -> Member {
        let initializer =
            self.within(self.member_environment(Owner::Field(field)), |this| match field.syntax {
                FieldSyntax::EnumConstant(constant) => {
                    this.declaration_annotations(
                        constant.modifiers.annotations,
                        Targets::FIELD | Targets::TYPE_USE,
                    );
                    this.read_suppressions(constant.span, constant.modifiers);
                    this.excuse_if_deprecated(constant.span, field.flags);
                    Some(this.enum_constant(constant))
                }
                FieldSyntax::Variable(variable) => {
                    this.variable_annotations(variable, Targets::FIELD);
                    this.excuse_if_deprecated(variable.span, field.flags);
                    this.validate(variable.ty, field.ty);
                    this.check_leading_annotations(
                        variable.modifiers,
                        Targets::FIELD,
                        (variable.ty, field.ty),
                    );
                    variable.initializer.map(|value| this.field_initializer(field, value))
                }
                FieldSyntax::Component(_) | FieldSyntax::None => None,
            });
        Member::Field(field, initializer)
    }

    /// javac checks what may be a constant where it is first read, so its errors come that early.
    fn field_initializer(&mut self, field: &'static Field, syntax: &'static ast::Expr) -> Expr {
        let errors_before = self.log.diagnostics.len();
        let value = self.expression_as(syntax, field.ty);
        let new_errors = self.log.diagnostics.len() - errors_before;
        if let Some(&first_read) = self.first_reads.get(field).filter(|_| looks_constant(syntax)) {
            self.log.diagnostics[first_read.min(errors_before)..].rotate_right(new_errors);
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
            if self
                .env
                .scope
                .block_entries()
                .any(|it| matches!(it, Entry::LocalClass(other, _) if *other == name))
            {
                self.report_duplicate_local(
                    crate::base::diagnostic::Place::from(syntax),
                    "class",
                    name.to_string(),
                );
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
        if base.is_some() {
            let count = self.anonymous_counts.entry(self.env.class).or_default();
            *count += 1;
            let name = format!("{}${count}", self.env.class.dotted_binary_name());
            class.provisional_name.get_or_init(|| clinit_grammar::Name::new(&name));
        } else {
            let name = format!("{}$1{}", self.env.class.dotted_binary_name(), syntax.name.name);
            class.provisional_name.get_or_init(|| clinit_grammar::Name::new(&name));
        }
        let order = self.env.order.then(syntax.span.start, Stage::StandaloneArgument);
        self.local_classes.push(LocalClass { class, order });
        class
    }

    fn complete_local_class(&mut self, class: &'static Class) {
        declare::complete(class);
        let Log { phase, diagnostics, .. } = &mut self.log;
        for mut diagnostic in
            SourceClass::of(class).into_iter().flat_map(|it| it.placement.log.take())
        {
            diagnostic.phase = *phase;
            diagnostics.push(diagnostic);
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
            self.require_only_overrides(class);
        }
        body
    }
}

/// A local or anonymous class, or a class inside one.
fn is_in_code(class: &'static Class) -> bool {
    class
        .enclosing_classes()
        .any(|each| matches!(each.outline().nesting, Nesting::Local | Nesting::Anonymous))
}

pub(super) fn looks_constant(expr: &ast::Expr) -> bool {
    use ast::ExprKind::*;
    match expr.kind {
        Literal(_) | Name(_) => true,
        Select(inner, _) | Parenthesized(inner) | Unary(_, inner) | Cast(_, inner) => {
            looks_constant(inner)
        }
        Binary(_, left, right) => looks_constant(right) && looks_constant(left),
        Conditional(it) => [&it.condition, &it.then, &it.otherwise].into_iter().all(looks_constant),
        _ => false,
    }
}
