//! Poly expressions (JLS 15.2), whose type depends on their target.
//!
//! One goes through up to four steps. `prepare` does all that no target can change. `compatibility`
//! tries the parameter type of each candidate method. `constrain` applies the chosen target, which
//! may mention inference variables. `finish` builds the tree once those are resolved.

use super::{PendingConditional, erroneous, parenthesized};
use crate::base::diagnostic::Place;
use crate::model::symbols::{Commas, Type, TypeVariable};
use crate::model::types::{Conflict, Context, Nonconformity};
use crate::semantics::check::Checker;
use crate::semantics::check::invocation::{Functional, PendingCall, Postponed};
use crate::semantics::check::problem::{ExpressionProblem, Reason};
use crate::semantics::check::statement::PendingSwitch;
use crate::semantics::typed::Expr;
use clinit_grammar::ast::{self, ExprKind as Syntax};

pub enum Poly {
    Standalone(Expr),
    Parenthesized(&'static ast::Expr, Box<Poly>),
    Call(Box<PendingCall>),
    Functional(Functional),
    Conditional(Box<PendingConditional>),
    Switch(Box<PendingSwitch>),
}

impl Poly {
    pub fn is_erroneous(&self) -> bool {
        matches!(self, Poly::Standalone(expr) if expr.ty.is_error())
    }

    pub fn has_raw_result(&self) -> bool {
        matches!(self, Poly::Call(call) if call.applied.has_raw_result)
    }

    pub fn is_functional(&self) -> bool {
        matches!(self, Poly::Functional(_)) || self.alternatives().iter().any(Poly::is_functional)
    }

    /// The operands of a conditional or the results of a switch, which share its target.
    pub fn alternatives(&self) -> &[Poly] {
        match self {
            Poly::Parenthesized(_, inner) => std::slice::from_ref(inner),
            Poly::Conditional(conditional) => &conditional.operands,
            Poly::Switch(switch) => &switch.results,
            _ => &[],
        }
    }

    /// Whether it holds a lambda or a method reference that has no say in the choice of a method,
    /// not even of one further out (JLS 15.12.2.2).
    pub fn has_impertinent_part(&self) -> bool {
        match self {
            Poly::Call(call) => call.applied.has_waiting_arguments,
            Poly::Functional(functional) => functional.has_impertinent_part(),
            _ => self.alternatives().iter().any(Poly::has_impertinent_part),
        }
    }

    fn has_impertinent_operand(&self) -> bool {
        match self {
            Poly::Functional(functional) => !functional.knows_its_parameters(),
            _ => self.alternatives().iter().any(Poly::has_impertinent_operand),
        }
    }

    fn blame(&self) -> Option<Reason> {
        match self {
            Poly::Conditional(_) => Some(Reason::ConditionalOperand),
            Poly::Switch(_) => Some(Reason::SwitchResult),
            _ => None,
        }
    }
}

/// Why and where an expression does not fit. The first reason is the headline, and each later one
/// explains the one before.
pub struct Mismatch {
    pub place: Place,
    pub reason: Reason,
    pub causes: Vec<Reason>,
}

impl Mismatch {
    pub fn new(place: impl Into<Place>, reason: Reason) -> Mismatch {
        Mismatch { place: place.into(), reason, causes: Vec::new() }
    }

    pub fn blaming(mut self, reason: Option<Reason>) -> Mismatch {
        if let Some(reason) = reason {
            self.causes.insert(0, std::mem::replace(&mut self.reason, reason));
        }
        self
    }
}

/// What the place around an expression allows, and how it words a mismatch.
#[derive(Clone)]
pub struct Expectation {
    pub context: Context,
    /// The outermost lambda, conditional or switch through which the target came.
    pub blame: Option<Reason>,
    /// The generic call whose argument this is part of, with its type parameters.
    pub inferring: Option<(Place, &'static [&'static TypeVariable])>,
}

impl Expectation {
    pub fn new(context: Context) -> Expectation {
        Expectation { context, blame: None, inferring: None }
    }

    pub fn through(&self, blame: Option<Reason>) -> Expectation {
        Expectation { blame: self.blame.clone().or(blame), ..self.clone() }
    }
}

impl Checker {
    pub fn prepare(&mut self, syntax: &'static ast::Expr) -> Poly {
        match syntax.kind {
            Syntax::Parenthesized(inner) => match self.prepare(inner) {
                Poly::Standalone(inner) => Poly::Standalone(parenthesized(syntax, inner)),
                inner => Poly::Parenthesized(syntax, Box::new(inner)),
            },
            Syntax::Call(call) => self.call(syntax, call),
            Syntax::New(creation) => self.creation(syntax, creation),
            Syntax::Conditional(conditional) => self.conditional(syntax, conditional),
            Syntax::Switch(switch) => self.switch_expression(syntax, switch),
            Syntax::Lambda(lambda) => self.lambda(syntax, lambda),
            Syntax::MethodReference(reference) => self.method_reference(syntax, reference),
            _ => Poly::Standalone(self.expression(syntax)),
        }
    }

    pub fn conversion_failure(&self, from: Type, to: Type) -> Reason {
        if from.is_numeric() && to.is_numeric() {
            return Reason::Lossy(from, to);
        }
        Reason::Inconvertible(self.types.displayable(from), self.types.displayable(to))
    }

    fn convert(&self, expr: &Expr, target: Type, context: Context) -> Result<(), Mismatch> {
        self.types.take_conflict();
        let fits = match context {
            Context::Assignment => self.types.is_assignable(expr.ty, expr.constant, target),
            _ if expr.ty == target => true,
            // javac passes a value of a captured type as one of its upper bound.
            _ => self.types.is_convertible(self.types.without_capture(expr.ty), target, context),
        };
        if fits {
            return Ok(());
        }
        // javac points at what is inside the parentheses.
        let reason = self.types.take_conflict().map(|it| self.describe_conflict(it));
        let shown = if context == Context::Assignment {
            expr.ty
        } else {
            self.types.without_capture(expr.ty)
        };
        let reason = reason.unwrap_or_else(|| self.conversion_failure(shown, target));
        Err(Mismatch::new(expr.without_parentheses(), reason))
    }

    pub fn describe_conflict(&self, conflict: Conflict) -> Reason {
        let spell =
            |both: [Type; 2]| Commas(&both.map(|ty| self.types.displayable(ty))).to_string();
        match conflict {
            Conflict::Bounds(variable) => Reason::IncompatibleBounds(Type::Variable(variable)),
            Conflict::Equalities(variable, both) => {
                Reason::IncompatibleEqualities(variable.name, spell(both))
            }
            Conflict::UpperBounds(variable, both) => {
                Reason::IncompatibleUpperBounds(variable.name, spell(both))
            }
            Conflict::Instance(Nonconformity::UpperBounds) => Reason::OutsideUpperBounds,
            Conflict::Instance(Nonconformity::LowerBounds) => Reason::OutsideLowerBounds,
            Conflict::Instance(Nonconformity::Equalities) => Reason::OutsideEqualities,
        }
    }

    /// Adds bounds, so the caller must roll them back. The body of an implicitly typed lambda is
    /// not pertinent here (JLS 15.12.2.2).
    pub fn compatibility(
        &mut self,
        poly: &Poly,
        target: Type,
        context: Context,
    ) -> Result<(), Mismatch> {
        match poly {
            Poly::Standalone(expr) => self.convert(expr, target, context),
            Poly::Call(call) => self.call_compatibility(&call.applied, target, context),
            Poly::Functional(functional) => self.functional_compatibility(functional, target),
            _ => {
                // One operand that is not pertinent leaves the others without a say.
                let is_pertinent = !poly.has_impertinent_operand();
                let counts = |each: &&Poly| {
                    is_pertinent || !matches!(each, Poly::Standalone(_) | Poly::Call(_))
                };
                poly.alternatives().iter().filter(counts).try_for_each(|each| {
                    self.compatibility(each, target, context).map_err(|it| it.blaming(poly.blame()))
                })
            }
        }
    }

    /// Lambdas that must wait for inference are added to `postponed`.
    pub fn constrain(
        &mut self,
        poly: &mut Poly,
        target: Type,
        expectation: &Expectation,
        postponed: &mut Vec<Postponed>,
    ) {
        let blame = poly.blame();
        let alternatives = match poly {
            Poly::Standalone(expr) => {
                if let Err(mismatch) = self.convert(expr, target, expectation.context) {
                    self.report_mismatch(mismatch, expectation);
                    expr.constant = None;
                }
                return;
            }
            Poly::Call(call) => {
                return self.constrain_call(&mut call.applied, target, expectation, postponed);
            }
            Poly::Functional(functional) => {
                return self.constrain_functional(functional, target, expectation, postponed);
            }
            Poly::Parenthesized(_, inner) => std::slice::from_mut(&mut **inner),
            Poly::Conditional(conditional) => &mut conditional.operands,
            Poly::Switch(switch) => &mut switch.results,
        };
        let expectation = expectation.through(blame);
        for each in alternatives {
            self.constrain(each, target, &expectation, postponed);
        }
    }

    /// `target` is what `constrain` was given, with its variables resolved.
    pub fn finish(&mut self, poly: Poly, target: Type) -> Expr {
        let has_raw_result = poly.has_raw_result();
        let expr = match poly {
            Poly::Standalone(expr) => expr,
            Poly::Call(call) => {
                let outer = std::mem::take(&mut self.is_in_functional_argument);
                let expr = self.finish_call(*call);
                self.is_in_functional_argument = outer;
                expr
            }
            Poly::Parenthesized(syntax, inner) => {
                return parenthesized(syntax, self.finish(*inner, target));
            }
            Poly::Functional(functional) => {
                let expr = self.finish_functional(&functional);
                return self.linted(expr);
            }
            Poly::Conditional(conditional) => self.finish_conditional(*conditional, Some(target)),
            Poly::Switch(switch) => self.finish_switch(*switch, Some(target)),
        };
        if has_raw_result {
            self.lint().on_implied_conversion(&expr, expr.ty.erasure(), target);
        } else if !self.is_in_functional_argument {
            self.lint().on_conversion(&expr, target);
        }
        expr
    }

    /// `target` must be a proper type.
    pub fn complete(&mut self, mut poly: Poly, target: Type, expectation: Expectation) -> Expr {
        self.constrain(&mut poly, target, &expectation, &mut Vec::new());
        self.finish(poly, target)
    }

    /// Where there is no target.
    pub fn complete_alone(&mut self, poly: Poly) -> Expr {
        match poly {
            Poly::Standalone(expr) => expr,
            Poly::Parenthesized(syntax, inner) => {
                parenthesized(syntax, self.complete_alone(*inner))
            }
            Poly::Call(call) => self.finish_call(*call),
            Poly::Conditional(conditional) => self.finish_conditional(*conditional, None),
            Poly::Switch(switch) => self.finish_switch(*switch, None),
            Poly::Functional(functional) => {
                let syntax = functional.syntax();
                match syntax.kind {
                    Syntax::Lambda(_) => self.error(syntax, ExpressionProblem::UnexpectedLambda),
                    _ => self.error(syntax, ExpressionProblem::UnexpectedReference),
                };
                erroneous(syntax)
            }
        }
    }

    /// Looks for further errors in expressions whose target could not be found.
    pub fn abandon(&mut self, polys: Vec<Poly>) {
        for poly in polys {
            self.complete(poly, Type::ERROR, Expectation::new(Context::Loose));
        }
    }

    pub fn report_mismatch(&mut self, mismatch: Mismatch, expectation: &Expectation) {
        let is_conflict = mismatch.reason.is_conflict();
        let mismatch = match expectation.inferring {
            Some((place, _)) if is_conflict => Mismatch { place, ..mismatch },
            Some((place, variables)) => {
                let headline = Reason::CannotInfer(Commas(variables).to_string());
                Mismatch {
                    place,
                    ..mismatch.blaming(expectation.blame.clone()).blaming(Some(headline))
                }
            }
            None => mismatch.blaming(expectation.blame.clone()),
        };
        let error =
            self.error(mismatch.place, ExpressionProblem::IncompatibleTypes(mismatch.reason));
        for cause in mismatch.causes {
            error.detail(cause);
        }
    }
}
