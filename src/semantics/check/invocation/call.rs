//! Method invocation expressions (JLS 15.12).

use super::candidates::methods_above_raw;
use super::inference::{Applied, Callee, PendingCall};
use super::overload::{Failure, Search};
use crate::base::diagnostic::Place;
use crate::model::lookup::{Miss, NameProblem};
use crate::model::symbols::{Class, Flags, Method, Symbol, Type, Wildcard};
use crate::model::types::has_wildcards;
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Poly, erroneous, typed};
use crate::semantics::check::numbering::Stage;
use crate::semantics::check::problem::{CallProblem, Detail, ExpressionProblem};
use crate::semantics::lint::TypeRole;
use crate::semantics::rules::Host;
use crate::semantics::typed::{Call, Expr, ExprKind, Invocation, Receiver};
use clinit_grammar::ast::{self, ExprKind as Syntax};
use clinit_grammar::{Name, Position, arena, names};

/// `None` for an argument that can hold no class declaration.
fn stage_of(argument: &ast::Expr) -> Option<Stage> {
    use ast::TypeRefKind::Parameterized;
    match argument.kind {
        Syntax::Name(_) | Syntax::Literal(_) | Syntax::This(_) => None,
        Syntax::Call(call) if call.type_arguments.is_empty() => Some(Stage::PolyArgument),
        Syntax::New(new) if matches!(new.class.kind, Parameterized(_, [])) => {
            Some(Stage::PolyArgument)
        }
        Syntax::Parenthesized(_)
        | Syntax::Conditional(_)
        | Syntax::Switch(_)
        | Syntax::Lambda(_)
        | Syntax::MethodReference(_) => Some(Stage::PolyArgument),
        _ => Some(Stage::StandaloneArgument),
    }
}

impl Checker {
    pub(super) fn at_stage<T>(
        &mut self,
        call: Position,
        stage: Stage,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let order = self.env.order;
        self.env.order = order.then(call, stage);
        let result = check(self);
        self.env.order = order;
        result
    }

    pub(super) fn arguments(
        &mut self,
        call: Position,
        arguments: &'static [ast::Expr],
    ) -> Vec<Poly> {
        let prepare = |argument: &'static ast::Expr| {
            let mut poly = match stage_of(argument) {
                Some(stage) => self.at_stage(call, stage, |this| this.prepare(argument)),
                None => self.prepare(argument),
            };
            if let Poly::Standalone(expr) = &mut poly {
                self.require_value(expr);
                self.capture_upper_bound(expr);
            }
            poly
        };
        arguments.iter().map(prepare).collect()
    }

    /// An argument of a captured type is passed as its upper bound, which javac captures in turn,
    /// unless the argument calls a generic method.
    fn capture_upper_bound(&self, argument: &mut Expr) {
        let bound = self.types.without_capture(argument.ty);
        if bound == argument.ty || !matches!(bound, Type::Class(class) if has_wildcards(class)) {
            return;
        }
        let is_generic_call = matches!(&argument.without_parentheses().kind, ExprKind::Call(call)
            if !call.invocation.method.type_parameters.is_empty());
        if !is_generic_call {
            argument.ty = self.types.capture(bound);
        }
    }

    pub(super) fn type_arguments(&mut self, written: &'static [ast::TypeRef]) -> &'static [Type] {
        if written.is_empty() {
            return &[];
        }
        let types = self.resolver().resolve_arguments(written);
        for (written, &ty) in written.iter().zip(types) {
            if matches!(ty, Type::Wildcard(_)) {
                self.error(written, CallProblem::WildcardArgument);
            }
            self.written_types().validate(written, ty);
            self.lint().on_type(written, ty, TypeRole::Declared);
            self.tables.type_arguments.insert(written.span.start, ty);
        }
        types
    }

    pub fn call(&mut self, syntax: &'static ast::Expr, call: &'static ast::Call) -> Poly {
        let start = syntax.span.start;
        let arguments = self.arguments(start, call.arguments);
        let type_arguments = self.type_arguments(call.type_arguments);
        let (name, place) =
            (call.name.name, Place { position: call.name_position, span: call.name.span });
        let (receiver, candidates, is_static_context) = match call.receiver {
            Some(written) => {
                let receiver = match stage_of(written) {
                    Some(_) => self.at_stage(start, Stage::Receiver, |this| this.receiver(written)),
                    None => self.receiver(written),
                };
                let receiver = match receiver {
                    Receiver::Type(ty) => Receiver::Type(self.types.upper_bound(ty)),
                    other => other,
                };
                let site = self.site(&receiver);
                if !self.check_dereferenceable(place, site)
                    || site
                        .class()
                        .is_some_and(|class| !self.rules().require_ancestors(place, class))
                {
                    self.abandon(arguments);
                    return Poly::Standalone(erroneous(syntax));
                }
                let is_type = matches!(receiver, Receiver::Type(_));
                (receiver, self.methods_of(site, name), is_type)
            }
            None => self.methods_in_scope(name),
        };
        let (site, viewer) = (self.site(&receiver), self.viewer(&receiver));
        let search = Search { candidates, site, viewer, type_arguments, is_diamond: false, place };
        let mut outcome = self.choose(&search, &arguments);
        if let Err(Failure::Inapplicable) = outcome
            && let candidates @ [_, ..] = methods_above_raw(site, name)
        {
            outcome = self.choose(&Search { candidates, ..search }, &arguments).or(outcome);
        }
        let choice = match outcome {
            Ok(choice) => choice,
            Err(failure) => {
                if call.receiver.is_some() || !matches!(failure, Failure::NotFound) {
                    self.report_failure(failure, &search, name, &arguments);
                } else if !arguments.iter().any(Poly::is_erroneous) {
                    let shown = format!("{name}({})", self.describe_arguments(&arguments));
                    self.report_unqualified(place, Miss::NotFound, "method", name, shown);
                }
                self.abandon(arguments);
                return Poly::Standalone(erroneous(syntax));
            }
        };
        let receiver = match receiver {
            Receiver::Imported(_) => self.importing_receiver(choice.method),
            other => other,
        };
        self.check_appropriate(place, &receiver, choice.method, is_static_context);
        self.check_member_of_intersection(place, site, choice.method.owner);
        if self.is_signature_polymorphic(choice.method) {
            let expr = self.polymorphic_call(syntax, call, receiver, choice.method, arguments);
            return Poly::Standalone(expr);
        }
        self.lint().on_selection(place, &receiver, Symbol::Method(choice.method));
        self.lint_choice(&search, choice.method, syntax.into());
        let mut applied = self.apply(&search, choice, arguments, syntax.into());
        self.refine_object_method(&mut applied, site);
        self.pending_call(PendingCall { applied, callee: Callee::Method(receiver, call), syntax })
    }

    /// JLS 15.12.1. Also tells whether the receiver's `this` is out of reach.
    fn methods_in_scope(&mut self, name: Name) -> (Receiver, &'static [&'static Method], bool) {
        for (class, is_static) in self.env.scope.enclosing_bodies() {
            let methods = self.methods_of_class(class, name);
            if !methods.is_empty() {
                return (Receiver::Implicit(class), methods, is_static);
            }
        }
        (Receiver::Imported(self.types.known.object), self.imported_methods(name), true)
    }

    /// As in javac, a single import shadows all methods of its name that are imported on demand.
    fn imported_methods(&mut self, name: Name) -> &'static [&'static Method] {
        let [single, on_demand] = self.env.scope.file.static_import_sources(name);
        match self.static_methods(&single, name) {
            [] => self.static_methods(&on_demand, name),
            found => found,
        }
    }

    fn static_methods(
        &mut self,
        classes: &[&'static Class],
        name: Name,
    ) -> &'static [&'static Method] {
        let (viewer, mut found) = (self.env.scope.file.viewer(), Vec::new());
        for &class in classes {
            for &method in self.methods_of_class(class, name) {
                let is_imported = method.flags.is_static()
                    && viewer.can_access(&self.types, class.erasure(), Symbol::Method(method));
                if is_imported && !found.contains(&method) {
                    found.push(method);
                }
            }
        }
        arena::copy(&found)
    }

    fn importing_receiver(&self, method: &'static Method) -> Receiver {
        let mut classes =
            self.env.scope.file.static_import_sources(method.name).into_iter().flatten();
        Receiver::Imported(
            classes.find(|it| it.is_subclass_of(method.owner)).unwrap_or(method.owner),
        )
    }

    /// JLS 15.12.3
    pub(super) fn check_appropriate(
        &mut self,
        place: Place,
        receiver: &Receiver,
        method: &'static Method,
        is_static_context: bool,
    ) {
        let is_static = method.flags.is_static();
        match receiver {
            _ if is_static_context && !is_static => {
                self.error(place, NameProblem::StaticContext("method", method.to_string()));
            }
            Receiver::Implicit(class)
                if !is_static && self.env.under_construction.contains(class) =>
            {
                if *class == self.env.class {
                    self.error(place, ExpressionProblem::BeforeSuper(method.to_string()));
                } else {
                    self.error(place, CallProblem::NoEnclosingInstance(class));
                }
            }
            Receiver::Super(_) if method.flags.is_abstract() => {
                self.error(place, CallProblem::AbstractSuperMethod(method, method.owner));
            }
            Receiver::Value(_) | Receiver::Super(_) if is_static && method.owner.is_interface() => {
                self.error(place, CallProblem::StaticInterfaceCall(method.owner));
            }
            Receiver::Super(receiver) if method.owner.is_interface() => {
                let mut others =
                    receiver.of.direct_supertypes().filter(|it| !receiver.ty.is_class(it.class));
                let overriding = others.find(|other| {
                    let mut rivals = self.methods_of_class(other.class, method.name).iter();
                    rivals.any(|&it| {
                        it != method
                            && it.owner.is_subclass_of(method.owner)
                            && self.types.overrides(it, method, receiver.of)
                    })
                });
                if let (Some(other), Some(class)) =
                    (overriding, receiver.ty.class().filter(|it| it.is_interface()))
                {
                    self.error(place, ExpressionProblem::BadDefaultSuper(class))
                        .detail(Detail::OverriddenDefault(method, other.class));
                }
            }
            _ => {}
        }
    }

    /// `getClass` (JLS 4.3.2) and the `clone` of an array (10.7) have types of their own.
    pub(super) fn refine_object_method(&mut self, call: &mut Applied, site: Type) {
        if call.method.owner != self.types.known.object {
            return;
        }
        if call.method.name == names::GET_CLASS {
            let argument = Type::wildcard(Wildcard::Extends(site.erasure()));
            call.result = Type::parameterized(self.types.known.class, &[argument]);
        } else if call.method.name == names::CLONE && site.component().is_some() {
            call.result = site;
            call.instance.signature.throws = &[];
            self.body.thrown.pop();
        }
    }

    pub(super) fn is_signature_polymorphic(&self, method: &Method) -> bool {
        method.flags.contains(Flags::NATIVE | Flags::VARARGS)
            && [self.types.known.method_handle, self.types.known.var_handle].contains(&method.owner)
    }

    /// A copy of `method` with the signature of one call.
    pub(super) fn polymorphic_copy(
        &self,
        method: &Method,
        arguments: &[Type],
        result: Type,
    ) -> &'static Method {
        let erase = |&ty: &Type| {
            if ty == Type::Null { self.types.known.void.erasure() } else { ty.erasure() }
        };
        let (flags, parameters) =
            (method.flags - Flags::VARARGS, arena::collect(arguments.iter().map(erase)));
        let plain = Method::plain(method.owner, method.name, flags, parameters, result.erasure());
        arena::alloc(Method { throws: method.throws, ..plain })
    }

    fn polymorphic_call(
        &mut self,
        syntax: &ast::Expr,
        call: &ast::Call,
        receiver: Receiver,
        method: &'static Method,
        arguments: Vec<Poly>,
    ) -> Expr {
        let arguments: Vec<Expr> =
            arguments.into_iter().map(|it| self.complete_alone(it)).collect();
        // A reference conditional or switch is a poly expression, whose target is `Object`.
        let passed_as = |argument: &Expr| match argument.without_parentheses().kind {
            ExprKind::Conditional(_) | ExprKind::Switch(_) if !argument.ty.is_primitive() => {
                self.types.object()
            }
            _ => argument.ty,
        };
        let types: Vec<Type> = arguments.iter().map(passed_as).collect();
        let method = self.polymorphic_copy(method, &types, method.result);
        self.body.thrown.extend(method.throws);
        let invocation = Invocation {
            method,
            parameters: method.parameters,
            varargs_element: None,
            arguments,
            thrown: method.throws,
            type_arguments: call.type_arguments,
        };
        let call = Call { receiver, invocation, name_position: call.name_position };
        typed(syntax, ExprKind::Call(Box::new(call)), method.result)
    }

    /// A signature-polymorphic call takes its result type from a cast, or is `void` as a statement.
    pub fn set_polymorphic_result(&self, expr: &mut Expr, result: Type) {
        match &mut expr.kind {
            ExprKind::Parenthesized(inner) => {
                self.set_polymorphic_result(inner, result);
                expr.ty = inner.ty;
            }
            ExprKind::Call(call) => {
                let method = call.invocation.method;
                if method.is_polymorphic_call() && self.types.is_object(method.result) {
                    call.invocation.method =
                        self.polymorphic_copy(method, method.parameters, result);
                    expr.ty = result.erasure();
                }
            }
            _ => {}
        }
    }
}
