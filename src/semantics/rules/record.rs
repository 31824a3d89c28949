//! The rules for the members of a record class (JLS 8.10).

use super::{AnnotationProblem, ClassProblem, RecordFault, Rules};
use crate::model::declare::SourceClass;
use crate::model::symbols::{Access, Field, Flags, Method};
use clinit_grammar::ast::{self, MethodDeclaration};

pub fn explicit_constructor_call(
    statement: &ast::Stmt,
) -> Option<(&'static ast::Expr, &'static ast::ConstructorCall)> {
    let ast::StmtKind::Expression(expr) = statement.kind else { return None };
    let ast::ExprKind::ConstructorCall(call) = expr.kind else { return None };
    Some((expr, call))
}

impl Rules<'_> {
    pub(super) fn check_component(&mut self, field: &Field, syntax: &ast::Variable) {
        let accessors = field.owner.members().methods_named(field.name);
        if accessors.iter().any(|accessor| accessor.syntax.is_none())
            && self.find_annotation(syntax.modifiers, self.types.known.safe_varargs).is_some()
        {
            self.error(syntax.name, AnnotationProblem::SafeVarargsOnComponent(field.name));
        }
    }

    pub(super) fn check_record_method(&mut self, method: &Method, syntax: &MethodDeclaration) {
        let class = method.owner;
        if !class.is_record() {
            return;
        }
        let call =
            syntax.body.and_then(|body| body.statements.iter().find_map(explicit_constructor_call));
        let problem = if method.flags.contains(Flags::RECORD) {
            let fault = call.map(|_| RecordFault::Delegation).or(canonical_fault(method, syntax));
            let name = class.outline().simple_name;
            fault.map(|fault| ClassProblem::InvalidCanonical("canonical", name, fault))
        } else if method.is_constructor() && call.is_none_or(|(_, call)| call.is_super) {
            Some(ClassProblem::NonCanonicalWithoutThis(class))
        } else {
            self.accessor_fault(method).map(|fault| ClassProblem::InvalidAccessor(class, fault))
        };
        if let Some(problem) = problem {
            self.error(syntax.name, problem);
        }
    }

    fn accessor_fault(&self, method: &Method) -> Option<RecordFault> {
        let component = method.owner.members().components.iter().find(|c| c.name == method.name)?;
        Some(match method.flags {
            _ if !method.parameters.is_empty() => return None,
            flags if flags.access() != Access::Public => RecordFault::AccessorAccess,
            _ if !self.types.is_same(method.result, component.ty) => RecordFault::AccessorResult,
            _ if !method.throws.is_empty() => RecordFault::AccessorThrows,
            _ if !method.type_parameters.is_empty() => RecordFault::GenericAccessor,
            flags if flags.is_static() => RecordFault::StaticAccessor,
            _ => return None,
        })
    }
}

fn canonical_fault(method: &Method, syntax: &MethodDeclaration) -> Option<RecordFault> {
    let (class, components) = (method.owner, method.owner.members().components);
    let written = SourceClass::of(class)?.syntax.components;
    let mut names = syntax.parameters.iter().zip(components);
    Some(if method.flags.access() < class.flags().access() {
        RecordFault::Access
    } else if !method.type_parameters.is_empty() {
        RecordFault::Generic
    } else if !method.throws.is_empty() {
        RecordFault::Throws
    } else if names.any(|(parameter, field)| parameter.name.name != field.name) {
        RecordFault::ParameterNames
    } else if method.is_varargs() != written.last().is_some_and(|last| last.is_variable_arity)
        || method.parameters.iter().zip(components).any(|(&ty, field)| ty != field.ty)
    {
        RecordFault::ParameterTypes
    } else {
        return None;
    })
}
