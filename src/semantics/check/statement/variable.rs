//! Local variable declarations (JLS 14.4).

use crate::model::declare::check_local_modifiers;
use crate::model::symbols::{Targets, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::erroneous;
use crate::semantics::check::problem::StatementProblem;
use crate::semantics::typed::{Expr, LocalId, LocalKind};
use clinit_grammar::ast::{self, ExprKind as Syntax, TypeRefKind};

impl Checker {
    /// Checks the modifiers too. `None` for `var`.
    pub(super) fn variable_type(&mut self, variable: &'static ast::Variable) -> Option<Type> {
        check_local_modifiers(variable, &mut self.log);
        self.variable_annotations(variable, Targets::LOCAL_VARIABLE);
        (!matches!(variable.ty.kind, TypeRefKind::Inferred)).then(|| {
            let ty = self.value_type(variable.ty);
            self.check_leading_annotations(
                variable.modifiers,
                Targets::LOCAL_VARIABLE,
                (variable.ty, ty),
            );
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
        let (reason, value) = match variable.initializer {
            None => ("cannot use 'var' on variable without initializer", None),
            Some(syntax) => match syntax.without_parentheses().kind {
                Syntax::Lambda(_) => {
                    ("lambda expression needs an explicit target-type", Some(erroneous(syntax)))
                }
                Syntax::MethodReference(_) => {
                    ("method reference needs an explicit target-type", Some(erroneous(syntax)))
                }
                Syntax::ArrayInitializer(_) => {
                    ("array initializer needs an explicit target-type", Some(erroneous(syntax)))
                }
                _ => {
                    let value = self.expression(syntax);
                    match value.ty {
                        Type::Null => ("variable initializer is 'null'", Some(value)),
                        Type::Void => ("variable initializer is 'void'", Some(value)),
                        ty => return (self.types.upward_projection(ty), Some(value)),
                    }
                }
            },
        };
        self.error(variable.name, StatementProblem::CannotInferLocal(variable.name.name))
            .detail(format_args!("({reason})"));
        (Type::Error, value)
    }
}
