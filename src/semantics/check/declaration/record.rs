//! The rules for the members of a record class (JLS 8.10).

use super::method::explicit_constructor_call;
use crate::model::declare::SourceClass;
use crate::model::symbols::{Access, Field, Flags, Method, Targets};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::{AnnotationProblem, ClassProblem};
use clinit_grammar::ast::MethodDeclaration;

impl Checker {
    pub(super) fn record_components(&mut self, source: &SourceClass) {
        let declarations =
            Targets::RECORD_COMPONENT | Targets::FIELD | Targets::METHOD | Targets::PARAMETER;
        for (syntax, field) in
            source.syntax.components.iter().zip(source.class.members().components)
        {
            self.variable_annotations(syntax, declarations);
            self.validate(syntax.ty, field.ty);
            let accessors = source.class.members().methods_named(field.name);
            let is_implicit = accessors.iter().any(|accessor| accessor.syntax.is_none());
            if is_implicit
                && self.find_annotation(syntax.modifiers, self.types.known.safe_varargs).is_some()
            {
                self.error(syntax.name, AnnotationProblem::SafeVarargsOnComponent(field.name));
            }
        }
    }

    pub(super) fn check_record_method(
        &mut self,
        method: &'static Method,
        syntax: &MethodDeclaration,
    ) {
        let class = method.owner;
        if !class.is_record() {
            return;
        }
        let components = class.members().components;
        let call =
            syntax.body.and_then(|body| body.statements.iter().find_map(explicit_constructor_call));
        let (problem, reason) = if method.flags.contains(Flags::RECORD) {
            let name = class.outline().simple_name;
            if call.is_some() {
                self.error(syntax.name, ClassProblem::InvalidCanonical("canonical", name))
                    .detail("(it must not call another constructor)");
            }
            (
                ClassProblem::InvalidCanonical("canonical", name),
                canonical_fault(method, syntax, components),
            )
        } else if method.is_constructor() && call.is_none_or(|(_, call)| call.is_super) {
            self.error(syntax.name, ClassProblem::NonCanonicalWithoutThis(class));
            return;
        } else {
            let component =
                components.iter().find(|it| it.name == method.name && method.parameters.is_empty());
            (
                ClassProblem::InvalidAccessor(class),
                component.and_then(|it| self.accessor_fault(method, it)),
            )
        };
        if let Some(reason) = reason {
            self.error(syntax.name, problem).detail(format_args!("({reason})"));
        }
    }

    fn accessor_fault(&self, method: &Method, component: &Field) -> Option<&'static str> {
        Some(match method.flags {
            flags if flags.access() != Access::Public => "an accessor must be public",
            _ if !self.types.is_same(method.result, component.ty) => {
                "its return type must be that of the component"
            }
            _ if !method.throws.is_empty() => "an accessor must not have a throws clause",
            _ if !method.type_parameters.is_empty() => "an accessor must not be generic",
            flags if flags.is_static() => "an accessor must not be static",
            _ => return None,
        })
    }
}

fn canonical_fault(
    method: &Method,
    syntax: &MethodDeclaration,
    components: &[&Field],
) -> Option<&'static str> {
    let is_varargs = SourceClass::of(method.owner)?
        .syntax
        .components
        .last()
        .is_some_and(|it| it.is_variable_arity);
    Some(if method.flags.access() < method.owner.flags().access() {
        "it must be at least as accessible as the record"
    } else if !method.type_parameters.is_empty() {
        "it must not be generic"
    } else if !method.throws.is_empty() {
        "it must not have a throws clause"
    } else if syntax.parameters.iter().zip(components).any(|(it, field)| it.name.name != field.name)
    {
        "its parameters must have the names of the components"
    } else if method.is_varargs() != is_varargs
        || method.parameters.iter().zip(components).any(|(&it, field)| it != field.ty)
    {
        "its parameters must have the types of the components"
    } else {
        return None;
    })
}
