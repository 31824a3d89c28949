//! What lambdas and method references share: a functional interface as their target, and having to
//! wait until inference knows their parameter types (JLS 18.5.2.2).

use super::lambda::PendingLambda;
use super::method_reference::PendingReference;
use super::most_specific::ResultShape;
use crate::base::diagnostic::Place;
use crate::model::symbols::{Commas, Method, Type};
use crate::model::types::{Signature, TypeList, erase_all, parts};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Expectation, Mismatch, Poly};
use crate::semantics::check::numbering::{Order, Stage};
use crate::semantics::check::problem::{ExpressionProblem, Reason};
use crate::semantics::rules::argument_out_of_bounds;
use crate::semantics::typed::{Expr, ExprKind, FunctionType};
use clinit_grammar::ast;
use std::cell::RefCell;
use std::rc::Rc;

/// Shared between the expression around it and the list of those that wait.
#[derive(Clone)]
pub enum Functional {
    Lambda(Rc<RefCell<PendingLambda>>),
    Reference(Rc<RefCell<PendingReference>>),
}

pub struct Postponed {
    functional: Functional,
    target: Type,
    expectation: Expectation,
}

/// A functional interface without wildcards, and its function type.
#[derive(Clone, Copy)]
pub struct Target {
    /// The interface, or the intersection that holds it.
    pub ty: Type,
    pub method: &'static Method,
    pub function: Signature,
}

impl Functional {
    pub fn syntax(&self) -> &'static ast::Expr {
        match self {
            Functional::Lambda(lambda) => lambda.borrow().syntax,
            Functional::Reference(reference) => reference.borrow().syntax,
        }
    }

    /// An explicitly typed lambda, or an exact method reference.
    pub fn knows_its_parameters(&self) -> bool {
        match self {
            Functional::Lambda(lambda) => lambda.borrow().declared.is_some(),
            Functional::Reference(reference) => reference.borrow().exact.is_some(),
        }
    }

    pub fn has_impertinent_part(&self) -> bool {
        match self {
            Functional::Lambda(lambda) => lambda.borrow().has_impertinent_part(),
            Functional::Reference(_) => !self.knows_its_parameters(),
        }
    }

    /// Whether a result, once finished, fits only by an unchecked conversion.
    pub(super) fn is_unchecked(&self) -> bool {
        match self {
            Functional::Lambda(lambda) => lambda.borrow().is_unchecked,
            Functional::Reference(reference) => reference.borrow().is_unchecked,
        }
    }

    /// `None` unless it knows its parameters.
    pub(super) fn result_shapes(&self, checker: &Checker) -> Option<Vec<ResultShape>> {
        match self {
            Functional::Lambda(lambda) => lambda.borrow().result_shapes(),
            Functional::Reference(reference) => {
                reference.borrow().result_shape(checker).map(|it| vec![it])
            }
        }
    }
}

/// The lambdas and method references that stand for these expressions, or for their alternatives.
pub(super) fn functionals_in(polys: &[Poly]) -> Vec<Functional> {
    let mut found = Vec::new();
    for poly in polys {
        match poly {
            Poly::Functional(functional) => found.push(functional.clone()),
            _ => found.extend(functionals_in(poly.alternatives())),
        }
    }
    found
}

impl Checker {
    /// `declared` holds the parameter types of an explicitly typed lambda.
    pub(super) fn functional_target(
        &self,
        target: Type,
        declared: Option<&[Type]>,
    ) -> Result<Target, Reason> {
        let (types, target) = (&self.types, self.types.shallow(target));
        let not_functional = || Reason::NotFunctional(types.displayable(target.erasure()));
        let is_marker = |part: &&Type| {
            types.is_object(**part)
                || part
                    .class()
                    .is_some_and(|it| it.is_interface() && types.abstract_methods(it).is_empty())
        };
        let written = match target {
            Type::Intersection(all) => {
                let is_class = |part: &Type| {
                    !types.is_object(*part) && part.class().is_none_or(|it| !it.is_interface())
                };
                let is_functional = |part: &Type| {
                    part.class().is_some_and(|it| types.function_methods(it).is_some())
                };
                if all.parts.iter().any(is_class) && all.parts.iter().any(is_functional) {
                    return Err(Reason::BadIntersectionTarget);
                }
                let is_implied = |part: &&Type| {
                    let mut others = all.parts.iter().filter(|other| other != part);
                    others
                        .any(|&other| part.class().is_some_and(|it| types.has_supertype(other, it)))
                };
                let mut others = all.parts.iter().filter(|it| !is_marker(it) && !is_implied(it));
                let first = others.next().copied().ok_or_else(not_functional)?;
                let method = |ty: &Type| {
                    let method = types.function_methods(ty.class()?)?[0];
                    Some((method.name, erase_all(method.parameters)))
                };
                if !others.all(|other| method(other) == method(&first)) {
                    return Err(Reason::NotFunctional(target));
                }
                first
            }
            _ => target,
        };
        let Type::Class(written) = written else { return Err(not_functional()) };
        let interface = types.parameterization_for_lambda(written, declared.unwrap_or_default());
        let (method, function) = types.function_type(interface).ok_or_else(not_functional)?;
        if interface != written
            && !Type::Class(interface).has_inference()
            && argument_out_of_bounds(types, interface).is_some()
        {
            return Err(Reason::NoFunctionType(target));
        }
        let ground =
            |&part: &Type| if part == Type::Class(written) { Type::Class(interface) } else { part };
        let ty =
            Type::intersection(clinit_grammar::arena::collect(parts(&target).iter().map(ground)));
        Ok(Target { ty, method, function })
    }

    pub fn functional_compatibility(
        &mut self,
        functional: &Functional,
        target: Type,
    ) -> Result<(), Mismatch> {
        // A type parameter as the target says nothing yet (JLS 15.12.2.2).
        if matches!(target, Type::Inference(_) | Type::Error(_)) {
            return Ok(());
        }
        let was_unchecked = self.types.replace_unchecked(false);
        let result = match functional {
            Functional::Lambda(lambda) => self.lambda_compatibility(&lambda.borrow(), target),
            Functional::Reference(reference) => {
                self.reference_compatibility(&reference.borrow(), target)
            }
        };
        self.types.replace_unchecked(was_unchecked);
        result
    }

    /// The types that must be proper before it can be checked against `target`, and those that
    /// checking it tells about.
    fn inputs_and_outputs(&self, functional: &Functional, target: Type) -> (TypeList, TypeList) {
        if let variable @ Type::Inference(_) = self.types.shallow(target) {
            return (smallvec::smallvec![variable], TypeList::new());
        }
        let Ok(Target { function, .. }) = self.functional_target(target, None) else {
            return Default::default();
        };
        let mut inputs = TypeList::new();
        if !functional.knows_its_parameters() {
            self.add_inputs(functional.syntax(), &function, &mut inputs);
        }
        let mut outputs = TypeList::from_slice(function.throws);
        outputs.push(function.result);
        (inputs, outputs)
    }

    /// The parameter types of a function that is not checked yet, and those of the functions that it returns.
    fn add_inputs(&self, syntax: &ast::Expr, function: &Signature, inputs: &mut TypeList) {
        inputs.extend_from_slice(function.parameters);
        let ast::ExprKind::Lambda(ast::Lambda {
            body: ast::LambdaBody::Expression(result), ..
        }) = syntax.kind
        else {
            return;
        };
        let result = result.without_parentheses();
        let waits = match result.kind {
            ast::ExprKind::Lambda(nested) => super::lambda::is_implicitly_typed(nested),
            kind => matches!(kind, ast::ExprKind::MethodReference(_)),
        };
        if waits && let Ok(nested) = self.functional_target(function.result, None) {
            self.add_inputs(result, &nested.function, inputs);
        }
    }

    pub fn constrain_functional(
        &mut self,
        functional: &Functional,
        target: Type,
        expectation: &Expectation,
        postponed: &mut Vec<Postponed>,
    ) {
        let must_wait = matches!(target, Type::Inference(_))
            || target.has_inference()
                && self.inputs_and_outputs(functional, target).0.iter().any(|&input| {
                    // A captured type from a resolved call never changes again.
                    input.has_inference()
                        && (!self.types.is_proper(input) || self.types.instantiate(input) != input)
                });
        if must_wait {
            let (functional, expectation) = (functional.clone(), expectation.clone());
            postponed.push(Postponed { functional, target, expectation });
        } else {
            self.check_functional(functional, target, expectation, postponed);
        }
    }

    fn check_functional(
        &mut self,
        functional: &Functional,
        target: Type,
        expectation: &Expectation,
        postponed: &mut Vec<Postponed>,
    ) {
        let outcome = match functional {
            Functional::Lambda(it) => {
                self.constrain_lambda(&mut it.borrow_mut(), target, expectation, postponed)
            }
            Functional::Reference(it) => self.constrain_reference(&mut it.borrow_mut(), target),
        };
        if let Err(mismatch) = outcome {
            self.report_mismatch(mismatch, expectation);
        }
    }

    /// Each goes after those that can tell something about its parameter types.
    pub(super) fn check_postponed(
        &mut self,
        mut waiting: Vec<Postponed>,
        order: Order,
        call: Place,
    ) {
        let mut turn = 0;
        while !waiting.is_empty() {
            let next = waiting.remove(self.next_postponed(&waiting));
            // Resolving a bare variable reveals an interface, whose parameters may be open still.
            let resolve_inputs =
                || self.types.resolve(&self.inputs_and_outputs(&next.functional, next.target).0);
            if !(resolve_inputs() && resolve_inputs()) {
                let (place, inferred) = next.expectation.inferring.unwrap_or((call, &[]));
                let reason = Reason::CannotInfer(Commas(inferred).to_string());
                self.error(place, ExpressionProblem::IncompatibleTypes(reason));
                continue;
            }
            if let Functional::Lambda(lambda) = &next.functional {
                lambda.borrow_mut().env.order = order.then(call.span.start, Stage::Postponed(turn));
            }
            turn += 1;
            let target = self.types.instantiate(next.target);
            self.check_functional(&next.functional, target, &next.expectation, &mut waiting);
        }
    }

    fn next_postponed(&self, waiting: &[Postponed]) -> usize {
        if waiting.len() == 1 {
            return 0;
        }
        let types = &self.types;
        let ends = |it: &Postponed| self.inputs_and_outputs(&it.functional, it.target);
        if let Some(ready) =
            waiting.iter().position(|it| ends(it).0.iter().all(|&input| types.is_proper(input)))
        {
            return ready;
        }
        let outputs: Vec<TypeList> = waiting.iter().map(|it| ends(it).1).collect();
        let is_independent = |&index: &usize| {
            let needed = types.reachable_variables(&ends(&waiting[index]).0);
            let mut others = outputs
                .iter()
                .enumerate()
                .filter(|other| other.0 != index)
                .flat_map(|other| other.1);
            !others.any(|&output| types.any_free(output, &mut |id| needed.contains(&id)))
        };
        (0..waiting.len()).find(is_independent).unwrap_or(0)
    }

    pub fn finish_functional(&mut self, functional: &Functional) -> Expr {
        let expr = match functional {
            Functional::Lambda(lambda) => self.finish_lambda(&mut lambda.borrow_mut()),
            Functional::Reference(reference) => self.finish_reference(&mut reference.borrow_mut()),
        };
        let function = match &expr.kind {
            ExprKind::Lambda(lambda) => lambda.function,
            ExprKind::MethodReference(reference) => reference.function,
            _ => return expr,
        };
        // JLS 15.27.3 and 15.13.2
        let mentioned = function.parameters.iter().chain([&function.result, &expr.ty]);
        self.require_accessible(mentioned.chain(function.throws).copied(), (&expr).into());
        expr
    }

    /// For inferred types, which can mention classes that the source may not name.
    pub fn require_accessible(&mut self, all: impl IntoIterator<Item = Type>, place: Place) {
        let viewer = self.env.scope.viewer();
        if let Some(class) = all.into_iter().find_map(|ty| viewer.inaccessible_class_in(ty)) {
            viewer.require_access(class, place, &mut self.log);
        }
    }

    pub(super) fn finish_target(&self, target: Target) -> (Type, FunctionType) {
        let types = &self.types;
        types.resolve(&[target.ty]);
        let function = FunctionType {
            method: target.method,
            parameters: types.instantiate_all(target.function.parameters),
            result: types.instantiate(target.function.result),
            throws: types.instantiate_all(target.function.throws),
        };
        (types.instantiate(target.ty), function)
    }

    /// Lets the exceptions of a body decide the variables in a `throws` clause (JLS 18.2.5).
    /// Returns whether the clause can allow them all.
    pub(super) fn constrain_thrown(&self, thrown: &[Type], clause: &[Type]) -> bool {
        let types = &self.types;
        let (proper, open): (TypeList, TypeList) =
            clause.iter().copied().partition(|&it| types.is_proper(it));
        let mut are_handled = true;
        for &exception in thrown {
            if proper.is_empty() && !types.is_proper(exception) {
                // What a nested call throws is known only later.
                open.iter().for_each(|&it| _ = types.attempt(|| types.is_subtype(exception, it)));
            }
            let is_handled = !types.is_proper(exception)
                || !types.is_checked_exception(exception)
                || proper.iter().any(|&allowed| types.is_subtype(exception, allowed))
                || !open.is_empty()
                    && open.iter().all(|&it| types.attempt(|| types.is_subtype(exception, it)));
            are_handled &= is_handled;
        }
        open.iter().for_each(|&variable| types.mark_as_thrown(variable));
        are_handled
    }
}
