//! Lambda expressions (JLS 15.27).

use super::functional::Target;
use super::most_specific::{ResultShape, collect_leaves};
use super::{Functional, Postponed};
use crate::base::diagnostic::Place;
use crate::model::declare::check_local_modifiers;
use crate::model::symbols::{Targets, Type};
use crate::model::types::Context;
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Environment;
use crate::semantics::check::expression::{Expectation, Mismatch, Poly, erroneous, typed};
use crate::semantics::check::problem::{ExpressionProblem, Reason};
use crate::semantics::check::statement::{BodyState, fill_results, returns_of};
use crate::semantics::rules::Host;
use crate::semantics::typed::{Block, Expr, ExprKind, Lambda, LambdaBody, LocalId, LocalKind};
use clinit_grammar::arena;
use clinit_grammar::ast::{self, ExprKind as Syntax, TypeRefKind};
use std::cell::RefCell;
use std::rc::Rc;

pub struct PendingLambda {
    pub syntax: &'static ast::Expr,
    written: &'static ast::Lambda,
    pub env: Environment,
    /// The parameter types of an explicitly typed lambda.
    pub declared: Option<&'static [Type]>,
    /// Checked as soon as the parameter types are known.
    body: Option<CheckedBody>,
    target: Option<Target>,
    /// A result fits only by an unchecked conversion. Known once it is finished.
    pub is_unchecked: bool,
}

struct CheckedBody {
    parameters: Vec<LocalId>,
    /// `None` if the body is an expression, which is then the only result.
    block: Option<Block>,
    results: Vec<Poly>,
    thrown: Vec<Type>,
}

impl PendingLambda {
    pub(super) fn has_impertinent_part(&self) -> bool {
        self.body.as_ref().is_none_or(|body| body.results.iter().any(Poly::has_impertinent_part))
    }

    pub(super) fn result_shapes(&self) -> Option<Vec<ResultShape>> {
        let mut leaves = Vec::new();
        let body = self.body.as_ref().filter(|_| self.declared.is_some())?;
        body.results.iter().for_each(|result| collect_leaves(result, &mut leaves));
        let shape = |leaf: &Poly| match leaf {
            Poly::Standalone(expr) if expr.ty.is_primitive() => ResultShape::Primitive,
            Poly::Functional(nested) => ResultShape::Function(nested.clone()),
            _ => ResultShape::Reference,
        };
        Some(leaves.into_iter().map(shape).collect())
    }
}

pub(super) fn is_implicitly_typed(lambda: &ast::Lambda) -> bool {
    lambda.parameters.iter().any(|parameter| matches!(parameter.ty.kind, TypeRefKind::Inferred))
}

/// JLS 14.8
fn is_statement_expression(expr: &ast::Expr) -> bool {
    matches!(
        expr.kind,
        Syntax::Call(_)
            | Syntax::New(_)
            | Syntax::Assign(..)
            | Syntax::CompoundAssign(..)
            | Syntax::Increment(..)
    )
}

impl Checker {
    pub fn lambda(&mut self, syntax: &'static ast::Expr, written: &'static ast::Lambda) -> Poly {
        self.nested_code_count += 1;
        let mut lambda = PendingLambda {
            syntax,
            written,
            env: self.env,
            declared: None,
            body: None,
            target: None,
            is_unchecked: false,
        };
        if is_implicitly_typed(written) {
            self.foresee_endless_loops(written);
        } else {
            let declared: Vec<_> =
                written.parameters.iter().map(|it| self.value_type(it.ty)).collect();
            lambda.declared = Some(arena::copy(&declared));
            lambda.body = Some(self.lambda_body(&lambda, &declared));
        }
        Poly::Functional(Functional::Lambda(Rc::new(RefCell::new(lambda))))
    }

    fn lambda_body(&mut self, lambda: &PendingLambda, types: &[Type]) -> CheckedBody {
        let outer = std::mem::replace(&mut self.body, BodyState::of_lambda());
        let (parameters, block) =
            self.within(Environment { is_in_lambda: true, ..lambda.env }, |this| {
                let declare = |(index, parameter): (usize, &'static ast::Variable)| {
                    check_local_modifiers(parameter, &mut this.log);
                    this.annotations().on_variable(parameter, Targets::PARAMETER);
                    let ty = types.get(index).copied().unwrap_or(Type::ERROR);
                    this.declare_local(parameter, ty, LocalKind::Parameter)
                };
                let parameters =
                    lambda.written.parameters.iter().enumerate().map(declare).collect();
                match &lambda.written.body {
                    ast::LambdaBody::Block(block) => (parameters, Some(this.block(block))),
                    ast::LambdaBody::Expression(expr) => {
                        let result = this.prepare(expr);
                        this.body.results.push(result);
                        (parameters, None)
                    }
                }
            });
        let BodyState { results, thrown, .. } = std::mem::replace(&mut self.body, outer);
        CheckedBody { parameters, block, results, thrown }
    }

    /// An implicitly typed argument is judged by its shape alone, so it must have one.
    pub(super) fn require_shape(&mut self, argument: &ast::Expr) {
        if let Syntax::Lambda(lambda) = argument.kind
            && let ast::LambdaBody::Block(block) = lambda.body
            && is_implicitly_typed(lambda)
            && returns_of(block.statements).iter().any(|it| it.1.is_some())
            && (self.can_complete_all(block.statements)
                || returns_of(block.statements).iter().any(|it| it.1.is_none()))
        {
            self.error(argument, ExpressionProblem::NeitherValueNorVoid);
        }
    }

    /// Checks the parameters against the target.
    fn lambda_target(&self, lambda: &PendingLambda, ty: Type) -> Result<Target, Mismatch> {
        let mismatch = |reason| Mismatch::new(lambda.syntax, reason);
        let target = self.functional_target(ty, lambda.declared).map_err(mismatch)?;
        let function = target.function;
        // Overload resolution sees only the shape of a lambda that is implicitly typed.
        if !function.type_parameters.is_empty() && lambda.declared.is_some() {
            return Err(mismatch(Reason::GenericFunction));
        }
        let fits = function.parameters.len() == lambda.written.parameters.len()
            && lambda.declared.is_none_or(|declared| {
                self.types.are_same(declared, function.parameters)
                    && self.types.is_subtype(target.ty, ty)
            });
        if fits { Ok(target) } else { Err(mismatch(Reason::LambdaParameters)) }
    }

    /// Whether the body is void-compatible or value-compatible, as `result` needs (JLS 15.27.2).
    fn check_shape(&self, lambda: &PendingLambda, result: Type) -> Result<(), Mismatch> {
        let block = match lambda.written.body {
            ast::LambdaBody::Block(block) => block,
            ast::LambdaBody::Expression(expr)
                if result == Type::Void && !is_statement_expression(expr) =>
            {
                let has_results = matches!(
                    expr.kind,
                    Syntax::Conditional(_) | Syntax::Switch(_) | Syntax::Parenthesized(_)
                );
                return Err(Mismatch::new(expr, Reason::VoidLambda)
                    .blaming(has_results.then_some(Reason::LambdaReturn)));
            }
            ast::LambdaBody::Expression(_) => return Ok(()),
        };
        let missing = |place: Place| {
            Mismatch::new(place, Reason::MissingReturnValue).blaming(Some(Reason::LambdaReturn))
        };
        for (statement, value) in returns_of(block.statements) {
            match value {
                Some(value) if result == Type::Void => {
                    let blame = lambda.body.is_some().then_some(Reason::LambdaReturn);
                    return Err(Mismatch::new(value, Reason::UnexpectedReturnValue).blaming(blame));
                }
                None if result != Type::Void => return Err(missing(statement.into())),
                _ => {}
            }
        }
        if result != Type::Void && self.can_complete_all(block.statements) {
            return Err(missing(lambda.syntax.into()));
        }
        Ok(())
    }

    pub(super) fn lambda_compatibility(
        &mut self,
        lambda: &PendingLambda,
        ty: Type,
    ) -> Result<(), Mismatch> {
        let result = self.lambda_target(lambda, ty)?.function.result;
        self.check_shape(lambda, result).map_err(|mismatch| match lambda.written.body {
            ast::LambdaBody::Block(_) => Mismatch { place: lambda.syntax.into(), ..mismatch },
            ast::LambdaBody::Expression(_) => mismatch,
        })?;
        let Some(body) = lambda.body.as_ref().filter(|_| result != Type::Void) else {
            return Ok(());
        };
        let outcome = body
            .results
            .iter()
            .try_for_each(|it| self.compatibility(it, result, Context::Assignment));
        outcome.map_err(|mismatch| mismatch.blaming(Some(Reason::LambdaReturn)))
    }

    pub(super) fn constrain_lambda(
        &mut self,
        lambda: &mut PendingLambda,
        ty: Type,
        expectation: &Expectation,
        postponed: &mut Vec<Postponed>,
    ) -> Result<(), Mismatch> {
        if ty.is_error() {
            return Ok(());
        }
        let target = self.lambda_target(lambda, ty)?;
        let function = target.function;
        if !function.type_parameters.is_empty() {
            return Err(Mismatch::new(lambda.syntax, Reason::GenericFunction));
        }
        if lambda.body.is_none() {
            lambda.body =
                Some(self.lambda_body(lambda, self.types.instantiate_all(function.parameters)));
        }

        self.check_shape(lambda, function.result)?;
        lambda.target = Some(target);
        let Some(body) = &mut lambda.body else { return Ok(()) };
        if function.result == Type::Void {
            let results = std::mem::take(&mut body.results).into_iter();
            body.results =
                results.map(|result| Poly::Standalone(self.complete_alone(result))).collect();
        } else {
            let expectation = Expectation {
                context: Context::Assignment,
                ..expectation.through(Some(Reason::LambdaReturn))
            };
            for result in &mut body.results {
                self.constrain(result, function.result, &expectation, postponed);
            }
        }
        if !function.throws.is_empty() {
            self.constrain_thrown(&body.thrown, function.throws);
        }
        Ok(())
    }

    pub(super) fn finish_lambda(&mut self, lambda: &mut PendingLambda) -> Expr {
        let body = lambda.body.take().unwrap_or_else(|| self.lambda_body(lambda, &[]));
        let Some(target) = lambda.target else {
            self.abandon(body.results);
            return erroneous(lambda.syntax);
        };
        let (ty, function) = self.finish_target(target);
        let nested = super::functional::functionals_in(&body.results);
        let mut results: Vec<_> =
            body.results.into_iter().map(|it| Some(self.finish(it, function.result))).collect();
        let is_raw =
            |result: &Expr| self.types.needs_unchecked_conversion(result.ty, function.result);
        lambda.is_unchecked =
            results.iter().flatten().any(is_raw) || nested.iter().any(Functional::is_unchecked);
        let checked = match body.block {
            Some(mut block) => {
                fill_results(&mut block.statements, None, &mut results);
                LambdaBody::Block(block)
            }
            None => LambdaBody::Expression(
                results.pop().flatten().unwrap_or_else(|| erroneous(lambda.syntax)),
            ),
        };
        let checked = Lambda { function, parameters: body.parameters, body: checked };
        typed(lambda.syntax, ExprKind::Lambda(Box::new(checked)), ty)
    }
}
