//! Expressions (JLS 15).

mod array;
mod assignment;
mod conditional;
mod early_value;
mod forward_reference;
mod name;
mod operator;
mod poly;

pub use conditional::PendingConditional;
pub use name::Named;
pub use poly::{Expectation, Mismatch, Poly};

use super::Checker;
use super::problem::{CallProblem, ExpressionProblem};
use crate::base::constant::Constant;
use crate::model::lookup::NameProblem;
use crate::model::symbols::Type;
use crate::model::types::Context;
use crate::semantics::rules::Host;
use crate::semantics::typed::{Expr, ExprKind};
use clinit_grammar::ast::{self, ExprKind as Syntax};

pub fn typed(syntax: &ast::Expr, kind: ExprKind, ty: Type) -> Expr {
    folded(syntax, kind, ty, None)
}

pub fn folded(syntax: &ast::Expr, kind: ExprKind, ty: Type, constant: Option<Constant>) -> Expr {
    Expr { kind, ty, constant, position: syntax.position, span: syntax.span }
}

pub fn erroneous(syntax: &ast::Expr) -> Expr {
    typed(syntax, ExprKind::Unresolved(0), Type::ERROR)
}

pub fn parenthesized(syntax: &ast::Expr, inner: Expr) -> Expr {
    let (ty, constant) = (inner.ty, inner.constant);
    folded(syntax, ExprKind::Parenthesized(Box::new(inner)), ty, constant)
}

impl Checker {
    /// An expression that has no target type. It may be `void`.
    pub fn expression(&mut self, syntax: &'static ast::Expr) -> Expr {
        match syntax.kind {
            Syntax::Literal(literal) => {
                let constant = clinit_grammar::arena::transient(|| Constant::from_literal(literal));
                let ty = constant.map_or(Type::Null, |value| self.types.type_of_constant(value));
                folded(syntax, ExprKind::Literal, ty, constant)
            }
            Syntax::Name(_) | Syntax::Select(..) => self.variable(syntax, name::Usage::Read),
            Syntax::This(qualifier) => self.this(syntax, qualifier),
            Syntax::ClassLiteral(ty) => self.class_literal(syntax, ty),
            Syntax::Parenthesized(inner) => parenthesized(syntax, self.expression(inner)),
            Syntax::Index(array, index) => {
                let mut element = self.index(syntax, array, index);
                element.ty = self.types.capture(element.ty);
                element
            }
            Syntax::NewArray(creation) => self.new_array(syntax, creation),
            Syntax::Unary(operator, operand) => self.unary(syntax, operator, operand),
            Syntax::Increment(operator, operand) => self.increment(syntax, operator, operand),
            Syntax::Binary(operator, left, right) => self.binary(syntax, operator, left, right),
            Syntax::Assign(variable, value) => self.assignment(syntax, variable, value),
            Syntax::CompoundAssign(operator, variable, value) => {
                self.compound_assignment(syntax, operator, variable, value)
            }
            Syntax::Cast(target, operand) => self.cast(syntax, target, operand),
            Syntax::InstanceOf(operand, target) => self.instance_of(syntax, operand, target),
            Syntax::Matches(operand, pattern) => self.matches(syntax, operand, pattern),
            Syntax::Call(_)
            | Syntax::New(_)
            | Syntax::Conditional(_)
            | Syntax::Switch(_)
            | Syntax::Lambda(_)
            | Syntax::MethodReference(_) => {
                let poly = self.prepare(syntax);
                self.complete_alone(poly)
            }
            Syntax::ConstructorCall(_) => {
                if self.env.method().is_some_and(|method| method.is_constructor()) {
                    self.error(syntax, CallProblem::MisplacedConstructorCall);
                } else {
                    self.error(syntax, CallProblem::CallOutsideConstructor);
                }
                erroneous(syntax)
            }
            Syntax::ArrayInitializer(elements) => {
                self.array_initializer(syntax, elements, Type::ERROR)
            }
            Syntax::Super(_) | Syntax::Type(_) => {
                self.error(syntax, NameProblem::UnexpectedType);
                erroneous(syntax)
            }
        }
    }

    /// An expression that has no target type and must not be `void`.
    pub fn value(&mut self, syntax: &'static ast::Expr) -> Expr {
        let mut expr = self.expression(syntax);
        self.require_value(&mut expr);
        expr
    }

    pub fn require_value(&mut self, expr: &mut Expr) {
        self.limit_size(expr);
        if expr.ty == Type::Void {
            expr.ty = self.fail(&*expr, NameProblem::VoidNotAllowed);
        }
    }

    /// An expression in an assignment context (JLS 5.2).
    pub fn expression_as(&mut self, syntax: &'static ast::Expr, target: Type) -> Expr {
        if let Syntax::ArrayInitializer(elements) = syntax.kind {
            return self.array_initializer(syntax, elements, target);
        }
        let poly = self.prepare(syntax);
        self.complete(poly, target, Expectation::new(Context::Assignment))
    }

    pub fn condition(&mut self, syntax: &'static ast::Expr) -> Expr {
        self.expression_as(syntax, Type::Boolean)
    }

    /// JLS 15.8.2
    fn class_literal(&mut self, syntax: &ast::Expr, written: &'static ast::TypeRef) -> Expr {
        let ty = self.resolver().resolve(written);
        self.written_types().validate(written, ty);
        let element = std::iter::successors(Some(ty), |ty| ty.component()).last();
        let argument = match element {
            Some(Type::Variable(_)) => self.fail(syntax, NameProblem::SelectFromTypeVariable),
            Some(Type::Void) => self.types.known.void.erasure(),
            _ => self.types.boxed(ty.erasure()),
        };
        if argument.is_error() {
            return erroneous(syntax);
        }
        let class = Type::parameterized(self.types.known.class, &[argument]);
        typed(syntax, ExprKind::ClassLiteral(ty.erasure()), class)
    }

    pub fn report_inconvertible(
        &mut self,
        place: impl Into<crate::base::diagnostic::Place>,
        from: Type,
        to: Type,
    ) {
        let reason = self.conversion_failure(from, to);
        self.error(place, ExpressionProblem::IncompatibleTypes(reason));
    }
}
