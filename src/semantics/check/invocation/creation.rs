//! Class instance creation, anonymous classes and enum constants (JLS 15.9 and 8.9.1).

use super::inference::{Applied, Callee, PendingCall};
use super::overload::Search;
use crate::base::diagnostic::Place;
use crate::model::declare::{DeclarationProblem, SourceClass};
use crate::model::lookup::{Entry, without_annotations};
use crate::model::symbols::{Class, ClassType, Flags, Method, Nesting, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Environment;
use crate::semantics::check::expression::{Poly, erroneous, typed};
use crate::semantics::check::numbering::Stage;
use crate::semantics::check::problem::{CallProblem, Detail};
use crate::semantics::lint::TypeRole;
use crate::semantics::rules::Host;
use crate::semantics::typed::{Expr, ExprKind, New};
use clinit_grammar::ast::{self, TypeRefKind};
use clinit_grammar::{arena, names};

pub struct PendingCreation {
    outer: Option<Expr>,
    /// `None` for an enum constant.
    written: Option<&'static ast::New>,
    body: Option<&'static ast::ClassDeclaration>,
    env: Environment,
}

impl Checker {
    pub fn creation(&mut self, syntax: &'static ast::Expr, written: &'static ast::New) -> Poly {
        let start = syntax.span.start;
        let outer = written
            .outer
            .map(|it| self.at_stage(start, Stage::OuterInstance, |this| this.value(it)));
        let diamond = match without_annotations(written.class).kind {
            TypeRefKind::Parameterized(name, []) => Some(name),
            _ => None,
        };
        let ty = self.created_type(syntax, written, outer.as_ref(), diamond);
        let arguments = self.arguments(start, written.arguments);
        let type_arguments = self.type_arguments(written.type_arguments);
        let Some(ty) = ty else {
            self.abandon(arguments);
            return Poly::Standalone(erroneous(syntax));
        };
        let mut search = self.constructor_search(ty, syntax.into());
        (search.type_arguments, search.is_diamond) = (type_arguments, diamond.is_some());
        search.viewer.selects_super = written.body.is_some();
        if ty.class.is_interface() {
            if let Some(first) = written.arguments.first() {
                self.error(first, CallProblem::InterfaceArguments);
                return Poly::Standalone(erroneous(syntax));
            } else if let Some(first) = written.type_arguments.first() {
                self.error(first, CallProblem::InterfaceTypeArguments);
            }
            search.candidates = self.types.known.object.members().methods_named(names::INIT);
        }
        let creation =
            PendingCreation { outer, written: Some(written), body: written.body, env: self.env };
        self.construct(syntax, &search, arguments, creation)
    }

    pub fn enum_constant(&mut self, constant: &'static ast::EnumConstant) -> Expr {
        let (span, position) = (constant.span, constant.creation_position);
        let kind = ast::ExprKind::Name(constant.name.name);
        let syntax = arena::alloc(ast::Expr { kind, span, position });
        let class = self.env.class;
        if constant.body.is_none()
            && !class.flags().is_final()
            && self.types.first_unimplemented(class).is_some()
        {
            self.error(syntax, CallProblem::AbstractInstantiation(class));
        }
        let arguments = self.arguments(span.start, constant.arguments);
        let search = self.constructor_search(self.env.class.raw(), syntax.into());
        let creation =
            PendingCreation { outer: None, written: None, body: constant.body, env: self.env };
        let poly = self.construct(syntax, &search, arguments, creation);
        self.complete_alone(poly)
    }

    fn construct(
        &mut self,
        syntax: &'static ast::Expr,
        search: &Search,
        arguments: Vec<Poly>,
        creation: PendingCreation,
    ) -> Poly {
        match self.choose(search, &arguments) {
            Ok(choice) => {
                self.lint_choice(search, choice.method, syntax.into());
                let applied = self.apply(search, choice, arguments, syntax.into());
                let callee = Callee::Constructor(creation);
                self.pending_call(PendingCall { applied, callee, syntax })
            }
            Err(failure) => {
                let name = search.site.class().map_or(names::INIT, |it| it.outline().simple_name);
                self.report_failure(failure, search, name, &arguments);
                self.abandon(arguments);
                Poly::Standalone(erroneous(syntax))
            }
        }
    }

    /// With a diamond, the result has an outer type but no arguments.
    fn created_type(
        &mut self,
        syntax: &ast::Expr,
        written: &'static ast::New,
        outer: Option<&Expr>,
        diamond: Option<&'static ast::TypeRef>,
    ) -> Option<&'static ClassType> {
        let name = diamond.unwrap_or(written.class);
        let ty = match outer {
            Some(outer) if outer.ty.is_primitive() || outer.ty == Type::Null => {
                self.resolver().unexpected(outer, "reference", outer.ty)
            }
            Some(outer) if matches!(outer.ty, Type::Intersection(_)) => {
                self.resolver().unexpected(outer, "class", outer.ty)
            }
            Some(outer) => {
                if let Some(class) = outer.ty.class() {
                    self.env.scope.viewer().require_access(class, outer.into(), &mut self.log);
                }
                self.resolver().resolve_member_of(outer.ty, name)
            }
            None if diamond.is_some() => self.resolver().resolve_before_diamond(name),
            None => self.resolver().resolve(name),
        };
        self.written_types().validate(name, ty);
        if diamond.is_none() {
            self.lint().on_type(name, ty, TypeRole::Created);
        }
        match (outer, ty.class()) {
            (Some(outer), Some(class)) if class.is_interface() && written.body.is_some() => {
                self.error(outer, CallProblem::QualifiedInterface);
            }
            (Some(outer), Some(class)) if class.flags().is_static() => {
                self.error(outer, CallProblem::QualifiedNewOfStatic);
            }
            (None, Some(class)) => self.check_enclosing_instance(syntax.into(), class),
            _ => {}
        }
        let mut ty = self.require_instantiable(syntax.into(), name, ty, written.body.is_some())?;
        let class = ty.class;
        if diamond.is_some() {
            let failure = || CallProblem::DiamondFailure(Type::Class(class.declared()).to_string());
            if written.body.is_some() && self.release() < 9 {
                let error = self.error(written.class, failure());
                error.detail(Detail::AnonymousDiamond).detail(Detail::AnonymousDiamondRemedy);
            }
            if class.type_parameters().is_empty() || !written.type_arguments.is_empty() {
                self.error(written.class, failure()).detail(Detail::MisplacedDiamond);
                return None;
            }
            let outer = match (outer, class.declared().outer) {
                (Some(outer), Some(owner)) => self.types.as_super(outer.ty, owner.class),
                (None, Some(_)) => self.resolver().outer_type(name),
                (_, None) => None,
            };
            ty = ClassType::new(class, &[], outer);
        }
        Some(ty)
    }

    pub(super) fn require_instantiable(
        &mut self,
        place: Place,
        name: impl Into<Place>,
        ty: Type,
        has_body: bool,
    ) -> Option<&'static ClassType> {
        let (name, Type::Class(ty)) = (name.into(), ty) else {
            if !ty.is_error() {
                self.resolver().unexpected(place, "class", ty);
            }
            return None;
        };
        if let Some(&wildcard) = ty.arguments.iter().find(|it| matches!(it, Type::Wildcard(_))) {
            self.resolver().unexpected(name, "class or interface without bounds", wildcard);
        } else if ty.class.flags().contains(Flags::ENUM) {
            self.error(place, CallProblem::EnumInstantiation);
        } else if ty.class.flags().is_abstract() && !has_body {
            self.error(place, CallProblem::AbstractInstantiation(ty.class));
        } else {
            if has_body && ty.class.flags().is_final() {
                self.error(name, DeclarationProblem::FinalSuperclass(ty.class));
            }
            return Some(ty);
        }
        None
    }

    /// An inner class needs an instance of the class around it (JLS 15.9.2).
    pub(super) fn check_enclosing_instance(&mut self, place: Place, class: &'static Class) {
        let outline = class.outline();
        let Some(owner) = outline.enclosing_class.filter(|_| !outline.flags.is_static()) else {
            return;
        };
        let mut bodies = self.env.scope.enclosing_bodies();
        if outline.nesting != Nesting::Member {
            let declares_it =
                |entry: &Entry| matches!(entry, Entry::LocalClass(_, it) if *it == class);
            let is_static =
                self.env.scope.entries().any(|(entry, is_static)| is_static && declares_it(entry));
            if is_static {
                self.error(place, CallProblem::LocalClassInStaticContext(class));
            }
            return;
        }
        match bodies.find(|body| body.0.is_subclass_of(owner)) {
            Some((holder, _)) => {
                self.check_this_available(place, holder, "this");
            }
            None => {
                self.error(place, CallProblem::EnclosingInstanceRequired(class));
            }
        }
    }

    pub(super) fn finish_creation(
        &mut self,
        syntax: &ast::Expr,
        applied: Applied,
        creation: PendingCreation,
    ) -> Expr {
        let PendingCreation { outer, written, body, env } = creation;
        let (mut invocation, mut ty, unchecked) =
            self.finish_without_warning(applied, written.map_or(&[], |it| it.type_arguments));
        let (mut class_body, mut owner) = (None, invocation.method.owner);
        if let (Some(declaration), Type::Class(base)) = (body, ty) {
            let is_diamond = written
                .is_some_and(|it| matches!(it.class.kind, TypeRefKind::Parameterized(_, [])));
            if let Some(written) = written.filter(|_| is_diamond) {
                if !base.arguments.iter().all(|&argument| self.types.is_denotable(argument)) {
                    let problem = CallProblem::DiamondFailure(format!("{}<>", base.class));
                    self.error(written.class, problem).detail(Detail::UndenotableDiamond);
                    return erroneous(syntax);
                }
                self.require_accessible([ty], written.class.into());
            }
            if let Some(outer) =
                base.outer.map(Type::Class).filter(|&it| !self.types.is_denotable(it))
            {
                self.error(syntax, CallProblem::UndenotableOuter(outer));
                return erroneous(syntax);
            }
            let stage = if is_diamond { Stage::Postponed(u32::MAX) } else { Stage::Receiver };
            let env = Environment { order: env.order.then(syntax.span.start, stage), ..env };
            class_body = self.within(env, |this| {
                let class = this.declare_local_class(declaration, Some(base));
                let inherited = invocation.method;
                invocation.method =
                    this.anonymous_constructor(class, base, inherited, outer.as_ref());
                ty = Type::Class(class.declared());
                owner = if is_diamond { owner } else { class };
                this.anonymous_body(class, inherited, outer.is_some(), is_diamond)
            });
        }
        unchecked.into_iter().for_each(|call| self.lint().on_unchecked_call(call, owner));
        let creation = New { outer, invocation, body: class_body, syntax: written };
        self.linted(typed(syntax, ExprKind::New(Box::new(creation)), ty))
    }

    /// JLS 15.9.5.1
    fn anonymous_constructor(
        &self,
        class: &'static Class,
        base: &'static ClassType,
        inherited: &'static Method,
        outer: Option<&Expr>,
    ) -> &'static Method {
        let signature = self.types.method_type(Type::Class(base), inherited);
        let parameters: Vec<_> =
            outer.iter().map(|it| it.ty).chain(signature.parameters.iter().copied()).collect();
        let mut flags = Flags::IMPLICIT | (inherited.flags & Flags::VARARGS);
        flags.set(Flags::PRIVATE, base.class.is_enum());
        let constructor = arena::alloc(Method {
            type_parameters: signature.type_parameters,
            throws: signature.throws,
            ..Method::plain(class, names::INIT, flags, arena::copy(&parameters), Type::Void)
        });
        if let Some(source) = SourceClass::of(class) {
            source.anonymous_constructor.get_or_init(|| constructor);
        }
        constructor
    }
}
