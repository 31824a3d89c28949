//! The type of an invocation, once its method is chosen (JLS 15.12.2.6 and 18.5.2).

use super::Postponed;
use super::creation::PendingCreation;
use super::overload::{Choice, Instance, Phase, Search};
use crate::base::diagnostic::Place;
use crate::model::library;
use crate::model::symbols::{Class, Commas, Method, Symbol, Type, TypeVariable, VariableOrigin};
use crate::model::types::{Context, Signature, Substitution, erase_all, has_wildcards};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Expectation, Mismatch, Poly, typed};
use crate::semantics::check::numbering::Order;
use crate::semantics::check::problem::{ExpressionProblem, Reason};
use crate::semantics::lint::UncheckedCall;
use crate::semantics::typed::{Call, Expr, ExprKind, Invocation, Receiver};
use clinit_grammar::ast;

/// A chosen method with its arguments applied. Its inference variables may still be open.
pub struct Applied {
    pub method: &'static Method,
    pub instance: Instance,
    pub result: Type,
    pub phase: Phase,
    pub arguments: Vec<Poly>,
    /// The arguments add their bounds only once the calls around this one are chosen.
    pub has_waiting_arguments: bool,
    pub postponed: Vec<Postponed>,
    pub place: Place,
    pub order: Order,
    /// Inference failed, and that was reported.
    pub has_failed: bool,
    /// The method is applicable only by unchecked conversion.
    pub is_unchecked: bool,
    /// Its result fits the target only because bounds agree as raw types.
    pub has_raw_result: bool,
}

impl Applied {
    /// A call is a poly expression only if its result mentions its own type parameters.
    pub fn is_poly(&self) -> bool {
        !self.instance.variables.is_empty() && self.result.has_inference()
    }
}

pub enum Callee {
    Method(Receiver, &'static ast::Call),
    Constructor(PendingCreation),
}

pub struct PendingCall {
    pub applied: Applied,
    pub callee: Callee,
    pub syntax: &'static ast::Expr,
}

/// Whether a nested call's variables are resolved together with those of the call around it.
#[derive(PartialEq, Eq)]
pub enum Resolution {
    Alone,
    WithTarget,
}

/// For javac, a class's type parameter is a thrown one if any of its methods throws it, but only
/// when the class is read from a class file.
fn is_thrown_by_class(class: &'static Class, parameter: &'static TypeVariable) -> bool {
    let throws_it = |method: &&Method| method.throws.contains(&Type::Variable(parameter));
    library::is_compiled(class) && class.members().methods.iter().any(throws_it)
}

impl Checker {
    fn mark_thrown_variables(&self, instance: &Instance) {
        for (&parameter, &variable) in instance.inferred.iter().zip(instance.variables) {
            let is_thrown = match parameter.origin {
                VariableOrigin::Class(class, _) => is_thrown_by_class(class, parameter),
                _ => instance.signature.throws.contains(&variable),
            };
            if is_thrown {
                self.types.mark_as_thrown(variable);
            }
        }
    }

    /// `place` is the whole call.
    pub(super) fn apply(
        &mut self,
        search: &Search,
        choice: Choice,
        arguments: Vec<Poly>,
        place: Place,
    ) -> Applied {
        let Choice { method, phase, .. } = choice;
        let signature = Signature::of(method);
        let mut instance = self.instantiate(search, method, signature).unwrap_or(Instance {
            signature,
            inferred: &[],
            variables: &[],
        });
        instance.signature.throws = choice.throws.unwrap_or(instance.signature.throws);
        self.mark_thrown_variables(&instance);

        let (result, order) = (instance.signature.result, self.env.order);
        let mut applied = Applied {
            method,
            instance,
            result,
            phase,
            arguments,
            has_waiting_arguments: true,
            postponed: Vec::new(),
            place,
            order,
            has_failed: false,
            is_unchecked: choice.is_unchecked,
            has_raw_result: false,
        };
        if !applied.is_poly() || !applied.arguments.iter().any(Poly::has_impertinent_part) {
            self.apply_arguments(&mut applied);
        }
        if choice.is_unchecked {
            self.erase_outcome(&mut applied, search);
        }
        self.body.thrown.extend(applied.instance.signature.throws);
        applied
    }

    fn apply_arguments(&mut self, call: &mut Applied) {
        if !std::mem::take(&mut call.has_waiting_arguments) {
            return;
        }
        let Applied { instance, phase, arguments, postponed, place, .. } = call;
        let is_generic = !instance.variables.is_empty();
        let mut expectation = Expectation::new(phase.context());
        expectation.inferring = is_generic.then_some((*place, instance.inferred));
        for (index, argument) in arguments.iter_mut().enumerate() {
            if is_generic || !matches!(argument, Poly::Standalone(_)) {
                let parameter = phase.parameter(instance.signature.parameters, index);
                self.constrain(argument, parameter, &expectation, postponed);
            }
        }
    }

    /// After an unchecked conversion, javac infers without the target and erases what it found.
    /// JLS 15.12.2.6 would erase the declared types.
    fn erase_outcome(&mut self, call: &mut Applied, search: &Search) {
        self.infer(call);
        let signature = &mut call.instance.signature;
        signature.throws = erase_all(self.types.instantiate_all(signature.throws));
        if !call.method.is_constructor() || search.is_diamond {
            call.result = self.types.instantiate(call.result).erasure();
        }
    }

    /// `place` is the whole call.
    pub(super) fn lint_choice(&mut self, search: &Search, method: &'static Method, place: Place) {
        self.lint().on_use(search.place, Symbol::Method(method));
        if !search.is_diamond {
            self.lint().on_choice(place, search.site, method);
        }
    }

    pub(super) fn pending_call(&mut self, call: PendingCall) -> Poly {
        if call.applied.is_poly() {
            return Poly::Call(Box::new(call));
        }
        Poly::Standalone(self.finish_call(call))
    }

    /// Adds the bounds of what is pertinent in the arguments that wait. The caller must roll back.
    pub(super) fn try_arguments(&mut self, call: &Applied) -> Result<(), Mismatch> {
        if !call.has_waiting_arguments {
            return Ok(());
        }
        let was_unchecked = self.types.replace_unchecked(false);
        let outcome = call.arguments.iter().enumerate().try_for_each(|(index, argument)| {
            let parameter = call.phase.parameter(call.instance.signature.parameters, index);
            self.compatibility(argument, parameter, call.phase.context())
        });
        self.types.replace_unchecked(was_unchecked);
        outcome
    }

    pub fn call_compatibility(
        &mut self,
        call: &Applied,
        target: Type,
        context: Context,
    ) -> Result<(), Mismatch> {
        self.try_arguments(call)?;
        self.constrain_result(call, target, context).map(|_| ())
    }

    /// Holds the result of a call against its target (JLS 18.5.2.1).
    pub fn constrain_result(
        &self,
        call: &Applied,
        target: Type,
        context: Context,
    ) -> Result<Resolution, Mismatch> {
        let types = &self.types;

        let is_variable = matches!(call.result, Type::Inference(_));
        let is_eager = match types.shallow(call.result) {
            Type::Inference(id) => types.needs_eager_resolution(id, types.shallow(target)),
            Type::Class(instance) => is_variable && has_wildcards(instance),
            _ => false,
        };
        let is_alone = is_eager || types.is_proper(target);
        types.take_conflict();
        // The outer call is not unchecked on account of this conversion, unless its type is known.
        let was_unchecked = types.replace_unchecked(false);
        let mut result = call.result;
        let mut holds = true;
        if is_eager {
            holds = types.resolve(&[result]);
            result = types.instantiate(result);
        }
        let is_nested = target.has_inference();
        let captured =
            if is_nested { types.capture_opaquely(result) } else { types.capture(result) };
        holds = holds && types.is_convertible(captured, target, context);
        let is_unchecked = types.replace_unchecked(false);
        let is_of_variables = matches!(call.result.component(), Some(Type::Inference(_)));
        types.replace_unchecked(was_unchecked || is_unchecked && (is_variable || is_of_variables));
        if holds {
            return Ok(if is_alone { Resolution::Alone } else { Resolution::WithTarget });
        }
        let reason = match types.take_conflict() {
            Some(variable) => self.describe_conflict(variable),
            None if types.is_proper(result) && is_variable => Reason::OutsideUpperBounds,
            None => {
                let variables = Commas(call.instance.inferred).to_string();
                Reason::NoInstance(variables, types.displayable(result), types.displayable(target))
            }
        };
        let diamond = call.method.is_constructor().then(|| {
            Reason::CannotInferDiamond(
                call.instance.signature.result.class().unwrap_or(call.method.owner),
            )
        });
        Err(Mismatch::new(call.place, reason).blaming(diamond))
    }

    pub fn constrain_call(
        &mut self,
        call: &mut Applied,
        target: Type,
        expectation: &Expectation,
        postponed: &mut Vec<Postponed>,
    ) {
        self.apply_arguments(call);
        let snapshot = self.types.snapshot();
        let (is_last, raw_before) = (self.types.is_proper(target), self.types.raw_bound_count());
        let outcome = self.constrain_result(call, target, expectation.context);
        let is_raw_array = || {
            target.component().is_some()
                && self
                    .types
                    .needs_unchecked_conversion(self.types.instantiate(call.result), target)
        };
        call.has_raw_result =
            is_last && (self.types.raw_bound_count() > raw_before || is_raw_array());
        match outcome {
            Ok(Resolution::WithTarget) => postponed.append(&mut call.postponed),
            Ok(Resolution::Alone) => self.infer(call),
            Err(mismatch) => {
                self.types.roll_back(snapshot);
                self.report_mismatch(mismatch, expectation);
                call.has_failed = true;
            }
        }
    }

    /// Checks the lambdas that waited, and resolves the variables.
    pub(super) fn infer(&mut self, call: &mut Applied) {
        self.apply_arguments(call);
        let errors_before = self.log.diagnostics.len();
        self.check_postponed(std::mem::take(&mut call.postponed), call.order, call.place);
        call.has_failed |= self.log.diagnostics.len() > errors_before;
        self.types.take_conflict();
        if !self.types.resolve(call.instance.variables) && !call.has_failed {
            let reason = self.resolution_failure(call.instance.inferred);
            self.error(call.place, ExpressionProblem::IncompatibleTypes(reason));
            call.has_failed = true;
        }
    }

    pub(super) fn resolution_failure(&self, inferred: &[&'static TypeVariable]) -> Reason {
        match self.types.take_conflict() {
            Some(conflict) => self.describe_conflict(conflict),
            None => Reason::CannotInfer(Commas(inferred).to_string()),
        }
    }

    /// Bounds may agree by an unchecked conversion where the types that hold them do not:
    /// `List<Optional>` is no `Collection<? extends Optional<?>>`.
    fn confirm_argument(&mut self, argument: &Expr, parameter: Type, call: Place) {
        let is_captured_anew = matches!(argument.ty, Type::Class(class)
            if class.arguments.iter().any(|&each| self.types.without_capture(each) != each));
        let ty = self.types.without_capture(argument.ty);
        let (fits, _) = self.types.watch_unchecked(|| {
            self.types.probe(|| self.types.is_convertible(ty, parameter, Context::Loose))
        });
        if !fits && !is_captured_anew {
            self.report_inconvertible(call, ty, parameter);
        }
    }

    /// Whether an inferred type argument is within its bounds only by unchecked conversion.
    fn has_raw_type_argument(&self, instance: &Instance) -> bool {
        let is_raw = |(parameter, &variable): (&&TypeVariable, &Type)| {
            let argument = self.types.instantiate(variable);
            let substitution = Substitution::new(instance.inferred, instance.variables);
            let bounds = parameter.bounds().iter().filter(|&&bound| bound.erasure() != bound);
            bounds
                .map(|&bound| self.types.instantiate(substitution.apply(bound)))
                .any(|bound| self.types.needs_unchecked_conversion(argument, bound))
        };
        instance.inferred.iter().zip(instance.variables).any(is_raw)
    }

    /// Also tells whether one of them is a call whose raw result needs an unchecked conversion.
    fn finish_arguments(
        &mut self,
        arguments: Vec<Poly>,
        phase: Phase,
        parameters: &'static [Type],
    ) -> (Vec<Expr>, bool) {
        let (outer, mut has_raw_call) = (self.is_in_functional_argument, false);
        let finish = |(index, argument): (usize, Poly)| {
            let (parameter, has_raw_result) =
                (phase.parameter(parameters, index), argument.has_raw_result());
            self.is_in_functional_argument = argument.is_functional();
            let expr = self.finish(argument, parameter);
            has_raw_call |= has_raw_result
                && self.types.needs_unchecked_conversion(expr.ty.erasure(), parameter);
            expr
        };
        let finished = arguments.into_iter().enumerate().map(finish).collect();
        self.is_in_functional_argument = outer;
        (finished, has_raw_call)
    }

    /// Returns the type of the result too.
    pub(super) fn finish_invocation(
        &mut self,
        call: Applied,
        type_arguments: &'static [ast::TypeRef],
    ) -> (Invocation, Type) {
        let (invocation, result, unchecked) = self.finish_without_warning(call, type_arguments);
        if let Some(call) = unchecked {
            self.lint().on_unchecked_call(call, call.method.owner);
        }
        (invocation, result)
    }

    /// Leaves the warning for an unchecked call to the caller.
    pub(super) fn finish_without_warning(
        &mut self,
        mut call: Applied,
        type_arguments: &'static [ast::TypeRef],
    ) -> (Invocation, Type, Option<UncheckedCall>) {
        let Signature { mut parameters, throws: mut thrown, .. } = call.instance.signature;
        let mut result = call.result;
        if !call.instance.variables.is_empty() || !call.postponed.is_empty() {
            self.infer(&mut call);
            if let Some(excess) = self.types.take_excess() {
                self.error(call.place, excess);
                call.has_failed = true;
            }
            parameters = self.types.instantiate_all(parameters);
            thrown = self.types.instantiate_all(thrown);
            result = if call.has_failed { Type::ERROR } else { self.types.instantiate(result) };
        }
        let has_raw_bounds = call.has_raw_result
            || self.types.has_unchecked_bounds() && self.has_raw_type_argument(&call.instance);
        let Applied { method, phase, arguments, place, mut is_unchecked, .. } = call;
        let turn = self.log.next_turn();
        let functionals = super::functional::functionals_in(&arguments);
        let is_diamond = method.is_constructor() && !call.instance.variables.is_empty();
        self.lint().before_arguments(method);
        let (arguments, has_raw_call) = self.finish_arguments(arguments, phase, parameters);
        is_unchecked |= has_raw_bounds || has_raw_call;
        if self.types.has_unchecked_bounds() && !result.is_error() {
            for (index, argument) in arguments.iter().enumerate() {
                self.confirm_argument(argument, phase.parameter(parameters, index), place);
            }
        }
        // javac counts the conversion of a function's result as that of an argument.
        if functionals.iter().any(super::Functional::is_unchecked) {
            is_unchecked = true;
            thrown = erase_all(thrown);
            if !method.is_constructor() || is_diamond {
                result = result.erasure();
            }
        }
        let varargs_element =
            (phase == Phase::VariableArity).then(|| phase.parameter(parameters, parameters.len()));
        let invocation =
            Invocation { method, parameters, varargs_element, arguments, thrown, type_arguments };
        self.lint().after_arguments(place, &invocation);
        if let Some(element) = varargs_element.map(Type::erasure)
            && !self.env.scope.viewer().can_access_type(element)
        {
            let reason = Reason::InaccessibleVarargs(element, self.env.class);
            self.error(place, ExpressionProblem::IncompatibleTypes(reason));
        }
        (invocation, result, is_unchecked.then_some(UncheckedCall { place, method, turn }))
    }

    pub fn finish_call(&mut self, call: PendingCall) -> Expr {
        let PendingCall { applied, callee, syntax } = call;
        match callee {
            Callee::Method(receiver, written) => {
                let (invocation, result) = self.finish_invocation(applied, written.type_arguments);
                let call = Call { receiver, invocation, name_position: written.name_position };
                self.linted(typed(
                    syntax,
                    ExprKind::Call(Box::new(call)),
                    self.types.capture(result),
                ))
            }
            Callee::Constructor(creation) => self.finish_creation(syntax, applied, creation),
        }
    }
}
