//! The type annotations on local variables, `catch` clauses and expressions.

use super::type_path::{Collector, Step, depth, target};
use crate::backend::ir::{Annotated, AnnotatedSubject, At, Expr, ExprKind, TypeAnnotation};
use crate::backend::lower::context::Context;
use crate::model::symbols::{Class, Targets, Type};
use crate::model::types::parts;
use crate::semantics::typed::{self, Local, LocalKind, Receiver};
use clinit_grammar::ast::{self, TypeRef, TypeRefKind};
use clinit_grammar::{arena, names};
use ristretto_classfile::attributes::TargetType;

impl Collector<'_> {
    pub fn local_variable(&mut self, local: &Local) {
        let (target_type, syntax) = match (local.kind, local.syntax) {
            (LocalKind::Variable | LocalKind::Binding, Some(syntax)) => {
                (target::LOCAL_VARIABLE, syntax)
            }
            (LocalKind::Resource, Some(syntax)) => (target::RESOURCE, syntax),
            _ => return,
        };
        self.at(TargetType::LocalVar { target_type, local_variable_targets: Vec::new() });
        // Only here does javac put them on the type that `var` stands for.
        if matches!(syntax.ty.kind, TypeRefKind::Inferred) && local.kind != LocalKind::Variable {
            self.on(syntax.modifiers.annotations, local.ty);
        }
        self.before(syntax.modifiers.annotations, syntax.ty, local.ty);
        for found in &mut self.found {
            found.declarator = Some(syntax.name.span.start);
        }
        self.within(syntax.ty, local.ty);
    }

    /// For the alternative at `index`. Until `emit` fills it in, a target's index counts back from
    /// that alternative: javac gives the annotations on a qualifier to the first one.
    pub fn catch(&mut self, catch: &typed::Catch, index: usize) {
        let (ty, syntax) = catch.types[index];
        self.at(catch_parameter(0));
        if let (0, Some(parameter)) = (index, self.tables[catch.parameter].syntax) {
            self.before(parameter.modifiers.annotations, syntax, ty);
        }
        self.within(syntax, ty);
        for annotation in self.found.iter_mut().filter(|found| found.path.len() < depth(ty)) {
            annotation.target = catch_parameter(index);
        }
    }

    fn type_arguments(&mut self, written: &[TypeRef], target_type: u8) {
        for (index, syntax) in written.iter().enumerate() {
            let ty = self.tables.type_arguments.get(&syntax.span.start).copied();
            self.at(type_argument(target_type, index)).within(syntax, ty.unwrap_or(Type::ERROR));
        }
    }

    /// Only the annotations on the name count. They go to the anonymous class, as if it were an
    /// inner class even where it is not.
    fn anonymous_class(&mut self, syntax: &TypeRef, class: &'static Class) {
        match syntax.kind {
            TypeRefKind::Parameterized(name, _) => self.anonymous_class(name, class),
            TypeRefKind::Annotated(written, _) => {
                let depth = depth(class.erasure()).max(1);
                self.below(Step::Inner, depth, 0, |this| this.add(written, Targets::TYPE_USE));
            }
            _ => {}
        }
    }

    fn new_array(&mut self, dimensions: &[ast::Dimension], element: &TypeRef, ty: Type) {
        match (dimensions, ty) {
            ([first, rest @ ..], Type::Array(component)) => {
                self.on(first.annotations, ty);
                self.below(Step::Array, 1, 0, |this| this.new_array(rest, element, *component));
            }
            _ => self.within(element, ty),
        }
    }

    fn method_reference(&mut self, reference: &typed::MethodReference) {
        let [qualifier, argument] = match reference.syntax.name.name {
            names::INIT => {
                [target::CONSTRUCTOR_REFERENCE, target::CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT]
            }
            _ => [target::METHOD_REFERENCE, target::METHOD_REFERENCE_TYPE_ARGUMENT],
        };
        if let (ast::ExprKind::Type(syntax), Receiver::Type(ty)) =
            (reference.syntax.qualifier.kind, &reference.receiver)
        {
            self.at(offset(qualifier)).within(syntax, *ty);
        }
        self.type_arguments(reference.syntax.type_arguments, argument);
    }

    /// Those that refer to the first instruction of an expression.
    fn expression(&mut self, expr: &typed::Expr) {
        let (invocation, kind) = match &expr.kind {
            typed::ExprKind::Call(call) => (&call.invocation, target::METHOD_TYPE_ARGUMENT),
            typed::ExprKind::ConstructorCall(call) => {
                (&call.invocation, target::CONSTRUCTOR_TYPE_ARGUMENT)
            }
            typed::ExprKind::New(new) => (&new.invocation, target::CONSTRUCTOR_TYPE_ARGUMENT),
            typed::ExprKind::NewArray(array) if let Some(syntax) = array.syntax => {
                let dimensions = syntax.dimensions;
                return self.at(offset(target::NEW)).new_array(dimensions, syntax.element, expr.ty);
            }
            typed::ExprKind::MethodReference(reference) => return self.method_reference(reference),
            _ => return,
        };
        self.type_arguments(invocation.type_arguments, kind);
        if let typed::ExprKind::New(new) = &expr.kind
            && let Some(syntax) = new.syntax
        {
            match &new.body {
                Some(body) => {
                    self.at(offset(target::NEW)).anonymous_class(syntax.class, body.symbol)
                }
                None => self.at(offset(target::NEW)).within(syntax.class, expr.ty),
            }
        }
    }
}

impl Context<'_> {
    #[inline]
    pub fn annotate_expression(
        &self,
        mut value: Expr,
        source: &typed::Expr,
        is_in_lambda: bool,
    ) -> Expr {
        let found = self.type_annotations(|collector| collector.expression(source));
        if found.is_empty() {
            return value;
        }
        let subject = match &source.kind {
            // javac loses these.
            typed::ExprKind::New(new) if new.body.is_some() && is_in_lambda => return value,
            typed::ExprKind::New(new) if new.body.is_some() => AnnotatedSubject::AnonymousClass,
            _ => AnnotatedSubject::Value,
        };
        let Some(array) = empty_varargs(&mut value) else {
            return annotated(value, found, subject);
        };
        *array = annotated(array.clone(), found, subject);
        value
    }

    /// Those of a cast or an `instanceof` refer to the instruction after its operand.
    pub fn annotate_operand(
        &self,
        operand: Expr,
        operation: &typed::TypeOperation,
        is_cast: bool,
    ) -> Expr {
        let found = self.type_annotations(|collector| {
            let written = match operation.syntax.kind {
                TypeRefKind::Intersection(all) => all,
                _ => std::slice::from_ref(operation.syntax),
            };
            for (index, (syntax, &ty)) in written.iter().zip(parts(&operation.target)).enumerate() {
                let target = if is_cast {
                    type_argument(target::CAST, index)
                } else {
                    offset(target::INSTANCE_OF)
                };
                collector.at(target).within(syntax, ty);
            }
        });
        annotated(operand, found, AnnotatedSubject::Operation)
    }
}

/// `emit` fills in the offset, here and below.
fn offset(target_type: u8) -> TargetType {
    TargetType::Offset { target_type, offset: 0 }
}

fn type_argument(target_type: u8, index: usize) -> TargetType {
    TargetType::TypeArgument { target_type, offset: 0, type_argument_index: index as u8 }
}

fn catch_parameter(index: usize) -> TargetType {
    TargetType::Catch { target_type: target::CATCH_PARAMETER, exception_table_index: index as u16 }
}

/// The array for a `new` that has no variable arguments. It shares the position of that `new`,
/// and so javac gives it the annotations.
fn empty_varargs(creation: &mut Expr) -> Option<&mut Expr> {
    let ExprKind::New(_, arguments) = &mut creation.kind else { return None };
    arguments.iter_mut().find(|argument| {
        matches!(&argument.kind, ExprKind::ArrayLiteral(elements) if elements.is_empty())
            && argument.position == creation.position
    })
}

#[inline]
fn annotated(value: Expr, annotations: Vec<TypeAnnotation>, subject: AnnotatedSubject) -> Expr {
    if annotations.is_empty() {
        return value;
    }
    let (at, ty, annotations) = (At(value.position), value.ty, arena::collect(annotations));
    at.expr(ExprKind::Annotated(Box::new(Annotated { value, annotations, subject })), ty)
}
