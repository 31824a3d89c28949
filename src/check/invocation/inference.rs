//! The type of an invocation, once its method is chosen (JLS 15.12.2.6 and 18.5.2).

use super::Postponed;
use super::creation::PendingCreation;
use super::overload::{Choice, Instance, Phase, Search};
use crate::check::Checker;
use crate::check::expression::{Expectation, Mismatch, Poly, typed};
use crate::check::numbering::Order;
use crate::check::problem::{ExpressionProblem, Reason};
use crate::diagnostic::Place;
use crate::lookup::Symbol;
use crate::symbols::{Commas, Method, Type};
use crate::typed::{Call, Expr, ExprKind, Invocation, Receiver};
use crate::types::{Context, Signature, erase_all, has_wildcards, mentions_inference};
use clinit_grammar::ast;

/// A chosen method with its arguments applied. Its inference variables may still be open.
pub struct Applied {
    pub method: &'static Method,
    pub instance: Instance,
    pub result: Type,
    pub phase: Phase,
    pub arguments: Vec<Poly>,
    pub postponed: Vec<Postponed>,
    pub place: Place,
    pub order: Order,
    /// Inference failed, and that was reported.
    pub has_failed: bool,
    /// The method is applicable only by unchecked conversion.
    pub is_unchecked: bool,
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

impl Checker {
    /// `place` is the whole call.
    pub(super) fn apply(
        &mut self,
        search: &Search,
        choice: Choice,
        mut arguments: Vec<Poly>,
        place: Place,
    ) -> Applied {
        let Choice { method, phase, .. } = choice;
        let mut instance = self.instantiate(search, method).unwrap_or(Instance {
            signature: Signature::of(method),
            inferred: &[],
            variables: &[],
        });
        let is_generic = !instance.variables.is_empty();
        let mut expectation = Expectation::new(phase.context());
        expectation.inferring = is_generic.then_some((place, instance.inferred));
        let mut postponed = Vec::new();
        for (index, argument) in arguments.iter_mut().enumerate() {
            if is_generic || !matches!(argument, Poly::Standalone(_)) {
                let parameter = phase.parameter(instance.signature.parameters, index);
                self.constrain(argument, parameter, &expectation, &mut postponed);
            }
        }
        let signature = &mut instance.signature;
        signature.throws = choice.throws.unwrap_or(signature.throws);
        signature.throws.iter().for_each(|&thrown| self.types.mark_as_thrown(thrown));

        let (result, order) = (signature.result, self.env.order);
        let mut applied = Applied {
            method,
            instance,
            result,
            phase,
            arguments,
            postponed,
            place,
            order,
            has_failed: false,
            is_unchecked: choice.is_unchecked,
        };
        if choice.is_unchecked {
            self.erase_outcome(&mut applied, search);
        }
        self.body.thrown.extend(applied.instance.signature.throws);
        applied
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

    /// The warnings that depend on the chosen method alone. `place` is the whole call.
    pub(super) fn warn_of_choice(
        &mut self,
        search: &Search,
        method: &'static Method,
        place: Place,
    ) {
        self.warn_if_deprecated(search.place, Symbol::Method(method));
        if !search.is_diamond {
            self.warn_if_raw_call(place, search.site, method);
        }
    }

    /// A call is a poly expression only if its result mentions its own type parameters.
    pub(super) fn pending_call(&mut self, call: PendingCall) -> Poly {
        match !call.applied.instance.variables.is_empty() && mentions_inference(call.applied.result)
        {
            true => Poly::Call(Box::new(call)),
            false => Poly::Standalone(self.finish_call(call)),
        }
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
        holds = holds && types.is_convertible(types.capture(result), target, context);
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
        let snapshot = self.types.snapshot();
        match self.constrain_result(call, target, expectation.context) {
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
        let errors_before = self.log.diagnostics.len();
        self.check_postponed(std::mem::take(&mut call.postponed), call.order, call.place);
        call.has_failed |= self.log.diagnostics.len() > errors_before;
        if !self.types.resolve(call.instance.variables) && !call.has_failed {
            let reason = match self.types.take_conflict() {
                Some(variable) => self.describe_conflict(variable),
                None => Reason::CannotInfer(Commas(call.instance.inferred).to_string()),
            };
            self.error(call.place, ExpressionProblem::IncompatibleTypes(reason));
            call.has_failed = true;
        }
    }

    /// Returns the type of the result too.
    pub(super) fn finish_invocation(
        &mut self,
        mut call: Applied,
        type_arguments: &'static [ast::TypeRef],
    ) -> (Invocation, Type) {
        let Signature { mut parameters, throws: mut thrown, .. } = call.instance.signature;
        let mut result = call.result;
        if !call.instance.variables.is_empty() || !call.postponed.is_empty() {
            self.infer(&mut call);
            parameters = self.types.instantiate_all(parameters);
            thrown = self.types.instantiate_all(thrown);
            result = if call.has_failed { Type::Error } else { self.types.instantiate(result) };
        }
        let Applied { method, phase, arguments, place, is_unchecked, .. } = call;
        let is_diamond = method.is_constructor() && !call.instance.variables.is_empty();
        let finish = |(index, argument)| match argument {
            // After a diamond, javac warns of the call and not of its arguments.
            Poly::Standalone(expr) if is_diamond => expr,
            _ => self.finish(argument, phase.parameter(parameters, index)),
        };
        let arguments = arguments.into_iter().enumerate().map(finish).collect();
        let varargs_element =
            (phase == Phase::VariableArity).then(|| phase.parameter(parameters, parameters.len()));
        let invocation =
            Invocation { method, parameters, varargs_element, arguments, thrown, type_arguments };
        self.warn_of_invocation(place, &invocation, is_unchecked);
        if let Some(element) = varargs_element.map(Type::erasure)
            && !self.env.scope.viewer().can_access_type(element)
        {
            let reason = Reason::InaccessibleVarargs(element, self.env.class);
            self.error(place, ExpressionProblem::IncompatibleTypes(reason));
        }
        (invocation, result)
    }

    pub fn finish_call(&mut self, call: PendingCall) -> Expr {
        let PendingCall { applied, callee, syntax } = call;
        match callee {
            Callee::Method(receiver, written) => {
                let (invocation, result) = self.finish_invocation(applied, written.type_arguments);
                let call = Call { receiver, invocation, name_position: written.name_position };
                typed(syntax, ExprKind::Call(Box::new(call)), self.types.capture(result))
            }
            Callee::Constructor(creation) => self.finish_creation(syntax, applied, creation),
        }
    }
}
