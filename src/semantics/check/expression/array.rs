//! Array creation, initializers and access (JLS 10.6 and 15.10).

use super::{erroneous, typed};
use crate::model::symbols::Type;
use crate::model::types::is_reifiable;
use crate::semantics::check::Checker;
use crate::semantics::check::problem::ExpressionProblem;
use crate::semantics::lint::TypeRole;
use crate::semantics::rules::Host;
use crate::semantics::typed::{Expr, ExprKind, NewArray};
use clinit_grammar::ast;

impl Checker {
    /// Its type is not captured, since it may be assigned.
    pub(super) fn index(
        &mut self,
        syntax: &ast::Expr,
        array: &'static ast::Expr,
        index: &'static ast::Expr,
    ) -> Expr {
        let (array, index) = (self.expression(array), self.expression_as(index, Type::Int));
        let ty = match self.types.shallow(array.ty) {
            Type::Array(component) => *component,
            Type::Error(_) => Type::ERROR,
            _ => self.fail(syntax, ExpressionProblem::ArrayRequired(array.ty)),
        };
        typed(syntax, ExprKind::Index(Box::new(array), Box::new(index)), ty)
    }

    pub(super) fn new_array(
        &mut self,
        syntax: &ast::Expr,
        creation: &'static ast::NewArray,
    ) -> Expr {
        let element = self.type_as(creation.element, TypeRole::Created);
        let mut lengths = Vec::new();
        let mut ty = element;
        for dimension in creation.dimensions {
            self.annotations().on_type(dimension.annotations);
            lengths.extend(dimension.length.map(|length| self.expression_as(length, Type::Int)));
            ty = Type::array_of(ty);
        }
        let elements = creation.initializer.map(|elements| self.array_elements(elements, element));
        if element.is_error() {
            return erroneous(syntax);
        }
        if !is_reifiable(element) {
            self.error(syntax, ExpressionProblem::GenericArrayCreation);
        }
        let creation = NewArray { lengths, elements, syntax: Some(creation) };
        typed(syntax, ExprKind::NewArray(Box::new(creation)), ty)
    }

    pub(super) fn array_initializer(
        &mut self,
        syntax: &ast::Expr,
        elements: &'static [ast::Expr],
        target: Type,
    ) -> Expr {
        let component = match target {
            Type::Array(component) => *component,
            Type::Error(_) => Type::ERROR,
            _ => self.fail(syntax, ExpressionProblem::IllegalInitializer(target)),
        };
        let elements = Some(self.array_elements(elements, component));
        if !is_reifiable(component) {
            self.error(syntax, ExpressionProblem::GenericArrayCreation);
        }
        let creation = NewArray { lengths: Vec::new(), elements, syntax: None };
        typed(syntax, ExprKind::NewArray(Box::new(creation)), target)
    }

    fn array_elements(&mut self, elements: &'static [ast::Expr], component: Type) -> Vec<Expr> {
        elements.iter().map(|element| self.expression_as(element, component)).collect()
    }
}
