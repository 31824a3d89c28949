//! Says why no method fits a call, as briefly as javac does.

use super::overload::{Failure, Phase, Search};
use crate::model::declare::describe;
use crate::model::lookup::{Miss, report_member};
use crate::model::symbols::{Commas, Method, Symbol, Type};
use crate::model::types::Context;
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{Expectation, Mismatch, Poly};
use crate::semantics::check::problem::{CallProblem, Detail, Reason};
use clinit_grammar::{Name, Span};

/// javac cuts longer expressions in the middle.
const LONGEST_QUOTE: usize = 20;

pub struct Rejection {
    pub method: &'static Method,
    pub mismatch: Mismatch,
    /// The mismatch of one argument says it all.
    pub is_plain: bool,
}

impl Checker {
    fn quote(&self, span: Span) -> String {
        let text = self.unit.file.text().get(span.range()).unwrap_or_default();
        let compact = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" -> ", "->");
        let characters: Vec<char> = compact.chars().collect();
        if characters.len() < LONGEST_QUOTE {
            return compact;
        }
        let (head, tail) = (&characters[..10], &characters[characters.len() - 5..]);
        format!("{}[...]{}", String::from_iter(head), String::from_iter(tail))
    }

    pub(super) fn describe_arguments(&mut self, arguments: &[Poly]) -> String {
        let describe = |argument: &Poly| match argument {
            Poly::Standalone(expr) => expr.ty.to_string(),
            Poly::Call(call) => {
                let (snapshot, result) = (self.types.snapshot(), call.applied.result);
                _ = self.try_arguments(&call.applied);
                self.types.resolve(&[result]);
                let shown = self.types.instantiate(result).to_string();
                self.types.roll_back(snapshot);
                shown
            }
            Poly::Parenthesized(syntax, _) => self.quote(syntax.without_parentheses().span),
            Poly::Functional(functional) => self.quote(functional.syntax().span),
            Poly::Conditional(conditional) => self.quote(conditional.syntax.span),
            Poly::Switch(switch) => self.quote(switch.syntax.span),
        };
        arguments.iter().map(describe).collect::<Vec<_>>().join(",")
    }

    /// Those with the right number of parameters, or all if there is none.
    pub(super) fn rejections(&mut self, search: &Search, arguments: &[Poly]) -> Vec<Rejection> {
        let mut all = Vec::new();
        for &method in search.candidates {
            let phase = if method.is_varargs() { Phase::VariableArity } else { Phase::Loose };
            let (index, mismatch) = match phase.allows_count(method, arguments.len()) {
                true => match self.applicability(search, method, arguments, phase) {
                    Err(failure) => failure,
                    Ok(_) => (None, Mismatch::new(search.place, Reason::Inaccessible(method))),
                },
                false => (None, Mismatch::new(search.place, Reason::ArgumentCount)),
            };
            let fixed = method.parameters.len() - usize::from(method.is_varargs());

            let constrains = |index: usize| {
                let own = method.type_parameters;
                let mut is_own = |ty| matches!(ty, Type::Variable(it) if own.contains(&it));
                let parameter = phase.parameter(method.parameters, index);
                matches!(arguments[index], Poly::Standalone(_))
                    && crate::model::types::mentions(parameter, &mut is_own)
            };
            let is_inferred = search.type_arguments.is_empty() && index.is_some_and(constrains);
            let is_plain = !is_inferred
                && !mismatch.reason.is_conflict()
                && index.is_some_and(|index| index < fixed);
            all.push(Rejection { method, mismatch, is_plain });
        }
        // javac lists a generic method whatever its number of parameters.
        let has_right_count = |it: &Rejection| {
            !matches!(it.mismatch.reason, Reason::ArgumentCount)
                || search.is_diamond
                || !it.method.type_parameters.is_empty()
        };
        if all.iter().any(has_right_count) {
            all.retain(has_right_count);
        }
        all
    }

    /// `name` is that of the class for a constructor.
    pub(super) fn report_failure(
        &mut self,
        failure: Failure,
        search: &Search,
        name: Name,
        arguments: &[Poly],
    ) {
        let has_error = |method: &&Method| method.parameters.iter().any(|it| it.is_error());
        if arguments.iter().any(Poly::is_erroneous) || search.candidates.iter().any(has_error) {
            return;
        }
        let is_void = |rejection: &Rejection| {
            matches!(rejection.mismatch.reason, Reason::UnexpectedReturnValue)
        };
        let wants_value = !matches!(failure, Failure::Inapplicable)
            || !self.rejections(search, arguments).iter().all(is_void);
        for argument in arguments.iter().filter(|_| wants_value) {
            if let Poly::Functional(functional) = argument {
                self.require_shape(functional.syntax());
            }
        }
        let found = self.describe_arguments(arguments);
        let miss = match failure {
            Failure::NotFound => Miss::NotFound,
            Failure::Inaccessible(method) => {
                search.viewer.explain(&self.types, search.site, Symbol::Method(method))
            }
            Failure::Ambiguous(first, second) => {
                let spell = |it: &'static Method| {
                    format!("{} {it} in {}", Symbol::Method(it).kind(), it.owner)
                };
                let problem = CallProblem::AmbiguousCall(name, spell(first), spell(second));
                self.error(search.place, problem);
                return;
            }
            Failure::Inapplicable => {
                return self.report_inapplicable(search, name, arguments, found);
            }
        };
        let shown = format_args!("{name}({found})");
        report_member(&mut self.log, search.place, miss, search.site, ("method", name), shown);
    }

    fn report_inapplicable(
        &mut self,
        search: &Search,
        name: Name,
        arguments: &[Poly],
        found: String,
    ) {
        let mut rejections = self.rejections(search, arguments);
        let Some(method) = rejections.first().map(|first| first.method) else { return };
        let kind = Symbol::Method(method).kind();
        let or_none =
            |list: String| if list.is_empty() { "no arguments".to_string() } else { list };
        let only = rejections.pop_if(|_| true).map(|last| (rejections.is_empty(), last));
        let error = match only {
            Some((true, only)) if only.is_plain => {
                return self.report_mismatch(only.mismatch, &Expectation::new(Context::Loose));
            }
            Some((_, last)) if search.is_diamond => {
                let problem = CallProblem::DiamondFailure(format!("{}<>", search.site.erasure()));
                self.error(search.place, problem).detail(Detail::Because(last.mismatch.reason))
            }
            Some((true, only)) => {
                let owner = match self.types.as_super(search.site, method.owner) {
                    Some(_) if method.owner.is_generic() => {
                        let declared = Type::Class(method.owner.declared());
                        format!("{} {declared}", Symbol::Class(method.owner).kind())
                    }
                    _ => describe(method.owner),
                };
                let required =
                    Commas(self.types.method_type(search.site, method).parameters).to_string();
                let [required, found] = [required, found].map(or_none);
                let problem = CallProblem::Inapplicable(kind, name, owner, required, found);
                self.error(search.place, problem).detail(Detail::Because(only.mismatch.reason))
            }
            several => {
                rejections.extend(several.map(|(_, last)| last));
                let problem = CallProblem::NoneApplicable(kind, name.to_string(), or_none(found));
                self.error(search.place, problem)
            }
        };
        for Rejection { method, mismatch, .. } in rejections {
            error.detail(Detail::Candidate(kind, method.owner, method));
            error.detail(Detail::CandidateReason(mismatch.reason));
        }
    }
}
