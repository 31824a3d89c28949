//! Method reference expressions (JLS 15.13).

use super::Functional;
use super::functional::Target;
use super::inference::{Applied, Resolution};
use super::most_specific::ResultShape;
use super::overload::{Choice, Failure, Phase, Search};
use crate::model::lookup::NameProblem;
use crate::model::symbols::{ClassType, Commas, Flags, Method, Type};
use crate::model::types::{Context, TypeList, is_reifiable};
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Environment;
use crate::semantics::check::expression::{Mismatch, Poly, erroneous, typed};
use crate::semantics::check::problem::{Detail, ExpressionProblem, Reason};
use crate::semantics::typed::{Expr, ExprKind, MethodReference, Receiver};
use clinit_grammar::{arena, ast, names};
use std::cell::RefCell;
use std::rc::Rc;

pub struct PendingReference {
    pub syntax: &'static ast::Expr,
    written: &'static ast::MethodReference,
    env: Environment,
    receiver: Option<Receiver>,
    search: Search,
    /// The only method that it can mean (JLS 15.13.1).
    pub exact: Option<&'static Method>,
    resolved: Option<(Target, Applied)>,
    /// Its result fits only by an unchecked conversion. Known once it is finished.
    pub is_unchecked: bool,
}

/// The compile-time declaration.
struct Declaration {
    search: Search,
    choice: Choice,
    /// The first parameter is the receiver.
    is_unbound: bool,
}

impl PendingReference {
    fn is_constructor(&self) -> bool {
        self.written.name.name == names::INIT
    }

    fn kind(&self) -> &'static str {
        if self.is_constructor() { "constructor" } else { "method" }
    }

    fn may_be_unbound(&self) -> bool {
        matches!(self.receiver, Some(Receiver::Type(_))) && !self.is_constructor()
    }

    fn invalid(&self) -> Mismatch {
        Mismatch::new(self.syntax, Reason::InvalidReference(self.kind()))
    }

    pub(super) fn result_shape(&self, checker: &Checker) -> Option<ResultShape> {
        let result = checker.types.method_type(self.search.site, self.exact?).result;
        Some(if result.is_primitive() { ResultShape::Primitive } else { ResultShape::Reference })
    }

    fn arguments(&self, types: &[Type]) -> Vec<Poly> {
        types
            .iter()
            .map(|&ty| Poly::Standalone(typed(self.syntax, ExprKind::Unresolved(0), ty)))
            .collect()
    }
}

impl Checker {
    pub fn method_reference(
        &mut self,
        syntax: &'static ast::Expr,
        written: &'static ast::MethodReference,
    ) -> Poly {
        let receiver = match written.name.name {
            names::INIT => self.created_receiver(&written.qualifier),
            _ => self.receiver(&written.qualifier),
        };
        let type_arguments = self.type_arguments(written.type_arguments);
        let Some(mut search) = self.reference_search(syntax, written, &receiver) else {
            return Poly::Standalone(erroneous(syntax));
        };
        search.type_arguments = type_arguments;
        if search.is_diamond && !type_arguments.is_empty() {
            let problem = ExpressionProblem::InvalidReference("constructor");
            self.error(&written.qualifier, problem).detail(Detail::RawReference);
            return Poly::Standalone(erroneous(syntax));
        }
        let is_raw =
            matches!(receiver, Receiver::Type(Type::Class(ty)) if ty.is_raw()) || search.is_diamond;
        let exact = self.only_method(&search, written.name.name).filter(|_| !is_raw);
        let (env, receiver) = (self.env, Some(receiver));
        let reference = PendingReference {
            syntax,
            written,
            env,
            receiver,
            search,
            exact,
            resolved: None,
            is_unchecked: false,
        };
        Poly::Functional(Functional::Reference(Rc::new(RefCell::new(reference))))
    }

    /// Before `::new`, a name can only be that of a class.
    fn created_receiver(&mut self, qualifier: &'static ast::Expr) -> Receiver {
        match qualifier.as_type() {
            Some(name) => Receiver::Type(self.value_type(arena::alloc(name))),
            None => self.receiver(qualifier),
        }
    }

    /// The method that makes a reference exact (JLS 15.13.1). For javac, no generic method does.
    fn only_method(&self, search: &Search, name: clinit_grammar::Name) -> Option<&'static Method> {
        let mut accessible =
            search.candidates.iter().copied().filter(|method| self.can_call(search, method));
        let first = accessible.next()?;
        let parameters = |method: &Method| self.types.method_type(search.site, method).parameters;
        let is_inherited_too = |other: &Method| {
            other.owner != first.owner && self.types.are_same(parameters(first), parameters(other))
        };
        let above = if name == names::INIT {
            &[]
        } else {
            super::candidates::methods_above_raw(search.site, name)
        };
        let is_only = accessible.all(is_inherited_too)
            && above.iter().all(|other| {
                other.flags.is_private()
                    || self.types.are_same(parameters(first), parameters(other))
            });
        (is_only && !first.is_varargs() && first.type_parameters.is_empty()).then_some(first)
    }

    fn reference_search(
        &mut self,
        syntax: &ast::Expr,
        written: &ast::MethodReference,
        receiver: &Receiver,
    ) -> Option<Search> {
        let (site, name, place) = (self.site(receiver), written.name.name, syntax.into());
        let viewer = self.viewer(receiver);
        let search =
            Search { candidates: &[], site, viewer, type_arguments: &[], is_diamond: false, place };
        match receiver {
            _ if site.is_error() => None,
            Receiver::Type(Type::Array(_)) if name == names::INIT => {
                if !is_reifiable(site) {
                    self.error(&written.qualifier, ExpressionProblem::GenericArrayCreation);
                }
                // An array's constructor behaves like a method that takes the length.
                let owner = self.types.known.object;
                let create = Method::plain(owner, name, Flags::PUBLIC, &[Type::Int], Type::Void);
                let candidates = arena::copy(&[arena::alloc(create)]);
                Some(Search { candidates, ..search })
            }
            Receiver::Type(_) if name == names::INIT => {
                let qualifier = &written.qualifier;
                let ty = self.require_instantiable(qualifier.into(), qualifier, site, false)?;
                self.check_enclosing_instance(place, ty.class);
                let is_diamond = ty.arguments.is_empty() && !ty.class.type_parameters().is_empty();
                let ty = if is_diamond {
                    ClassType::new(ty.class, &[], self.implicit_outer(ty))
                } else {
                    ty
                };
                Some(Search { is_diamond, ..self.constructor_search(ty, place) })
            }
            _ if name == names::INIT => {
                self.error(&written.qualifier, NameProblem::UnexpectedType);
                None
            }
            _ if !site.is_reference() => {
                self.error(&written.qualifier, ExpressionProblem::InvalidReference("method"))
                    .detail(ExpressionProblem::NotDereferenceable(site));
                None
            }
            _ => Some(Search {
                candidates: self.methods_of(site, name),
                site: self.types.capture(site),
                ..search
            }),
        }
    }

    fn implicit_outer(&self, ty: &ClassType) -> Option<&'static ClassType> {
        let owner = ty.class.declared().outer?.class;
        self.env
            .class
            .enclosing_classes()
            .find_map(|it| self.types.class_as_super(it.declared(), owner))
    }

    /// javac captures a parameter type before it looks for inference variables, so one in the bound
    /// of a wildcard counts as the type parameter that it stands for.
    fn reference_arguments(&self, reference: &PendingReference, parameters: &[Type]) -> Vec<Poly> {
        let hide = |&argument: &Type| match argument {
            Type::Wildcard(_) => self.types.displayable(argument),
            _ => argument,
        };
        let passed = parameters.iter().map(|&parameter| match parameter {
            Type::Class(ty) if reference.exact.is_some() && parameter.has_inference() => {
                let arguments = arena::collect(ty.arguments.iter().map(hide));
                Type::Class(ClassType::new(ty.class, arguments, ty.outer))
            }
            _ => parameter,
        });
        reference.arguments(&passed.collect::<TypeList>())
    }

    /// The search in which the first parameter is the receiver.
    fn unbound_search(&self, reference: &PendingReference, parameters: &[Type]) -> Option<Search> {
        let (types, site) = (&self.types, reference.search.site);
        let &first = parameters.first().filter(|_| reference.may_be_unbound())?;
        let is_receiver = !types.is_proper(first)
            || types.is_subtype_unchecked(first.erasure(), site.erasure())
            || site.erasure().class().is_some_and(|class| types.has_supertype(first, class));
        let site = match site {
            Type::Class(raw) if raw.is_raw() => {
                types.as_super(types.capture(first), raw.class).map_or(site, Type::Class)
            }
            _ => site,
        };
        (is_receiver && first.is_reference())
            .then(|| Search { site: types.capture(site), ..reference.search })
    }

    /// The two searches of JLS 15.13.1. The error is that of the likelier one.
    fn find_declaration(
        &mut self,
        reference: &PendingReference,
        parameters: &[Type],
    ) -> Result<Declaration, Failure> {
        let arguments = self.reference_arguments(reference, parameters);
        let declared =
            |search, is_unbound| move |choice| Declaration { search, choice, is_unbound };
        let bound =
            self.choose(&reference.search, &arguments).map(declared(reference.search, false));
        if !reference.may_be_unbound() {
            return bound;
        }
        let unbound = match self.unbound_search(reference, parameters) {
            Some(search) => self.choose(&search, &arguments[1..]).map(declared(search, true)),
            None => Err(Failure::Inapplicable),
        };
        let has = |outcome: &Result<Declaration, Failure>, is_static: bool| match outcome {
            Ok(found) => found.choice.method.flags.is_static() == is_static,
            Err(Failure::Ambiguous(a, b)) => {
                [a, b].iter().any(|it| it.flags.is_static() == is_static)
            }
            Err(_) => false,
        };
        match (has(&bound, true), has(&unbound, false), bound, unbound) {
            (true, true, Ok(first), Ok(second)) => {
                Err(Failure::Ambiguous(first.choice.method, second.choice.method))
            }
            (true, true, Err(failure), _) | (true, true, _, Err(failure)) => Err(failure),
            (true, false, bound, _) => bound,
            (false, true, _, unbound) => unbound,
            (_, _, Err(failure @ (Failure::Inaccessible(_) | Failure::NotFound)), _) => {
                Err(failure)
            }
            (_, _, _, Err(failure @ Failure::Inaccessible(_))) => Err(failure),
            _ => Err(Failure::Inapplicable),
        }
    }

    /// Applies the declaration to the function type, and holds its result against that of the function.
    fn apply_reference(
        &mut self,
        reference: &PendingReference,
        declaration: Declaration,
        target: &Target,
    ) -> Result<(Applied, Resolution), Mismatch> {
        let Declaration { search, choice, is_unbound } = declaration;
        let (parameters, expected) = (target.function.parameters, target.function.result);
        let mut arguments =
            self.reference_arguments(reference, &parameters[usize::from(is_unbound)..]);
        if let (true, Some(Receiver::Type(class))) = (is_unbound, &reference.receiver)
            && !self.types.is_subtype_unchecked(parameters[0], *class)
        {
            return Err(reference.invalid());
        }
        let is_generic = !choice.method.type_parameters.is_empty()
            && search.type_arguments.is_empty()
            || search.is_diamond;
        let thrown_before = self.body.thrown.len();
        let passed = if is_generic { std::mem::take(&mut arguments) } else { Vec::new() };
        let mut applied = self.apply(&search, choice, passed, search.place);
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = choice.phase.parameter(applied.instance.signature.parameters, index);
            self.compatibility(argument, parameter, Context::Loose)?;
        }
        self.refine_object_method(&mut applied, search.site);
        self.body.thrown.truncate(thrown_before);
        if self.is_signature_polymorphic(choice.method) && self.types.is_object(applied.result) {
            applied.result = expected;
        }
        let bad_result = |mismatch: Mismatch| mismatch.blaming(Some(Reason::ReferenceReturn));
        if expected == Type::Void {
            return Ok((applied, Resolution::Alone));
        }
        if applied.is_poly() {
            let resolution =
                self.constrain_result(&applied, expected, Context::Loose).map_err(bad_result)?;
            return Ok((applied, resolution));
        }
        // Unlike a call's result, this one is not captured, whatever JLS 15.13.2 says.
        let result = &reference.arguments(&[applied.result])[0];
        self.compatibility(result, expected, Context::Assignment).map_err(bad_result)?;
        Ok((applied, Resolution::WithTarget))
    }

    pub(super) fn reference_compatibility(
        &mut self,
        reference: &PendingReference,
        ty: Type,
    ) -> Result<(), Mismatch> {
        let target =
            self.functional_target(ty, None).map_err(|it| Mismatch::new(reference.syntax, it))?;
        let parameters = target.function.parameters;
        if reference.exact.is_some() {
            let declaration =
                self.find_declaration(reference, parameters).map_err(|_| reference.invalid())?;
            return self.apply_reference(reference, declaration, &target).map(|_| ());
        }
        // Only the number of parameters counts (JLS 15.12.2.1).
        let takes = |method: &Method, count| {
            Phase::Strict.allows_count(method, count)
                || Phase::VariableArity.allows_count(method, count)
        };
        let fits = |method: &&Method| match reference.may_be_unbound() && !method.flags.is_static()
        {
            true => parameters.len().checked_sub(1).is_some_and(|count| takes(method, count)),
            false => takes(method, parameters.len()),
        };
        let candidates = reference.search.candidates;
        if candidates.is_empty() || candidates.iter().any(fits) {
            Ok(())
        } else {
            Err(reference.invalid())
        }
    }

    pub(super) fn constrain_reference(
        &mut self,
        reference: &mut PendingReference,
        ty: Type,
    ) -> Result<(), Mismatch> {
        if ty.is_error() {
            return Ok(());
        }
        let target =
            self.functional_target(ty, None).map_err(|it| Mismatch::new(reference.syntax, it))?;
        let declaration = match self.find_declaration(reference, target.function.parameters) {
            Ok(declaration) => declaration,
            Err(failure) => {
                return self.explain_reference(reference, failure, target.function.parameters);
            }
        };
        let method = declaration.choice.method;
        self.lint_choice(&declaration.search, method, reference.syntax.into());
        let site = declaration.search.site;
        self.check_member_of_intersection(reference.syntax.into(), site, method.owner);
        if declaration.is_unbound {
            self.lint().on_raw_inference(&reference.written.qualifier, site);
        }
        match &reference.receiver {
            Some(Receiver::Value(_) | Receiver::Super(_)) if method.flags.is_static() => {
                return Err(reference.invalid());
            }
            Some(Receiver::Type(Type::Class(ty)))
                if method.flags.is_static()
                    && ty.is_parameterized()
                    && matches!(reference.written.qualifier.kind, ast::ExprKind::Type(_)) =>
            {
                let problem = ExpressionProblem::InvalidReference("method");
                self.error(&reference.written.qualifier, problem)
                    .detail(Detail::ParameterizedQualifier);
            }
            Some(receiver @ Receiver::Super(_)) => {
                let place = reference.syntax.into();
                self.within(reference.env, |this| {
                    this.check_appropriate(place, receiver, method, false)
                });
            }
            _ => {}
        }
        let (mut applied, resolution) = self.apply_reference(reference, declaration, &target)?;
        let is_closed = target.function.parameters.iter().all(|&it| self.types.is_proper(it));
        if resolution == Resolution::Alone && is_closed {
            self.infer(&mut applied);
        }
        let thrown = self.types.instantiate_all(applied.instance.signature.throws);
        if !self.constrain_thrown(thrown, target.function.throws) {
            self.error(reference.syntax, ExpressionProblem::ThrownByReference(Commas(thrown)));
        }
        reference.resolved = Some((target, applied));
        Ok(())
    }

    fn explain_reference(
        &mut self,
        reference: &PendingReference,
        failure: Failure,
        parameters: &[Type],
    ) -> Result<(), Mismatch> {
        if parameters.iter().any(|it| it.is_error()) {
            return Ok(());
        }
        let Failure::NotFound = failure else { return Err(reference.invalid()) };
        self.error(reference.syntax, ExpressionProblem::InvalidReference(reference.kind()))
            .detail(NameProblem::UnknownSymbol)
            .detail(Detail::SoughtMethod(
                reference.written.name.name,
                Commas(parameters).to_string(),
            ));
        Ok(())
    }

    pub(super) fn finish_reference(&mut self, reference: &mut PendingReference) -> Expr {
        let (Some((target, mut applied)), Some(receiver)) =
            (reference.resolved.take(), reference.receiver.take())
        else {
            return erroneous(reference.syntax);
        };
        let (ty, function) = self.finish_target(target);
        applied.arguments.clear();
        let is_result_inferred = matches!(applied.result, Type::Inference(_));
        let (mut invocation, result) = self.finish_invocation(applied, &[]);
        let result = self.types.instantiate(result);
        if !self.is_in_functional_argument {
            self.lint().on_implied_conversion(reference.syntax, result, function.result);
        }
        reference.is_unchecked = self.types.needs_unchecked_conversion(result, function.result);
        if self.is_signature_polymorphic(invocation.method) {
            let is_unbound = matches!(receiver, Receiver::Type(_));
            let passed = function.parameters.get(usize::from(is_unbound)..).unwrap_or_default();
            invocation.method = self.polymorphic_copy(invocation.method, passed, result);
            (invocation.parameters, invocation.varargs_element) =
                (invocation.method.parameters, None);
        }
        let is_array_constructor =
            reference.is_constructor() && reference.search.site.component().is_some();
        let checked = MethodReference {
            function,
            receiver,
            method: (!is_array_constructor).then_some(invocation.method),
            parameters: invocation.parameters,
            result,
            is_result_inferred,
            varargs_element: invocation.varargs_element,
            syntax: reference.written,
        };
        typed(reference.syntax, ExprKind::MethodReference(Box::new(checked)), ty)
    }
}
