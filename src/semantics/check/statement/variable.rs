//! Local variable declarations (JLS 14.4).

use crate::model::declare::check_local_modifiers;
use crate::model::symbols::{Targets, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::erroneous;
use crate::semantics::check::problem::{StatementProblem, VarFault};
use crate::semantics::rules::Host;
use crate::semantics::typed::{Expr, LocalId, LocalKind};
use clinit_grammar::ast::{self, ExprKind as Syntax, TypeRefKind};

impl Checker {
    /// Checks the modifiers too. `None` for `var`.
    pub(super) fn variable_type(&mut self, variable: &'static ast::Variable) -> Option<Type> {
        check_local_modifiers(variable, &mut self.log);
        let target = Targets::LOCAL_VARIABLE;
        self.annotations().on_variable(variable, target);
        (!matches!(variable.ty.kind, TypeRefKind::Inferred)).then(|| {
            let ty = self.value_type(variable.ty);
            self.rules().check_leading_annotations(variable.modifiers, target, variable.ty, ty);
            ty
        })
    }

    pub(super) fn local_variable(
        &mut self,
        variable: &'static ast::Variable,
        kind: LocalKind,
    ) -> (LocalId, Option<Expr>) {
        let declared = self.variable_type(variable);
        let outside = self.env.scope;
        // `void` marks a `var` whose type is not known yet.
        let id = self.declare_local(variable, declared.unwrap_or(Type::Void), kind);
        let value = match declared {
            Some(ty) => variable.initializer.map(|initializer| self.expression_as(initializer, ty)),
            None => {
                let (ty, value) = self.inferred_initializer(variable);
                self.local_mut(id).ty = ty;
                self.lint().on_type_of_initializer(variable, ty);
                value
            }
        };
        let local = self.tables[id];
        if let Some(constant) =
            value.as_ref().and_then(|value| value.constant).filter(|_| local.is_final)
        {
            self.local_mut(id).constant = self.types.convert_constant(constant, local.ty);
            self.env.scope = outside;
            self.bring_into_scope(id);
        }
        (id, value)
    }

    /// JLS 14.4.1
    fn inferred_initializer(&mut self, variable: &ast::Variable) -> (Type, Option<Expr>) {
        let problem = |fault| StatementProblem::CannotInferLocal(variable.name.name, fault);
        let Some(syntax) = variable.initializer else {
            return (self.fail(variable.name, problem(VarFault::NoInitializer)), None);
        };
        let needs_target = |kind| (VarFault::NeedsTarget(kind), erroneous(syntax));
        let (fault, value) = match syntax.without_parentheses().kind {
            Syntax::Lambda(_) => needs_target("lambda expression"),
            Syntax::MethodReference(_) => needs_target("method reference"),
            Syntax::ArrayInitializer(_) => needs_target("array initializer"),
            _ => match self.expression(syntax) {
                value if value.ty == Type::Null => (VarFault::Typeless("null"), value),
                value if value.ty == Type::Void => (VarFault::Typeless("void"), value),
                mut value => {
                    self.limit_size(&mut value);
                    return (self.types.upward_projection(value.ty), Some(value));
                }
            },
        };
        (self.fail(variable.name, problem(fault)), Some(value))
    }
}
