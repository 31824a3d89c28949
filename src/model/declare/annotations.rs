//! The values of annotations in source (JLS 9.7).
//!
//! This only reads. What is wrong is left out here, and `rules` reports it.

use super::SourceClass;
use crate::model::constant_folding::{evaluate_constant, named_variable};
use crate::model::lookup::{Scope, TypeResolver, VariableName, without_annotations};
use crate::model::symbols::{Annotation, Class, ElementValue, Flags, Method, Symbol, Type};
use crate::model::types::Types;
use clinit_grammar::ast::{self, Expr, ExprKind, TypeRef, TypeRefKind};

pub struct AnnotationReader<'a> {
    pub types: &'a Types,
    pub scope: &'static Scope,
}

pub fn read_annotations(scope: &'static Scope, written: &[ast::Annotation]) -> Vec<Annotation> {
    let reader = AnnotationReader { types: &Types::new(scope.file.symbols), scope };
    written.iter().filter_map(|syntax| reader.annotation(syntax)).collect()
}

impl AnnotationReader<'_> {
    pub fn annotation(&self, syntax: &ast::Annotation) -> Option<Annotation> {
        let class = TypeResolver::class_of(self.scope, syntax.name)?;
        class.is_annotation().then(|| self.annotation_of(class, syntax))
    }

    /// `class` is what `syntax` names.
    pub fn annotation_of(&self, class: &'static Class, syntax: &ast::Annotation) -> Annotation {
        let elements = syntax.elements.iter().filter_map(|pair| {
            let element = class.members().methods_named(pair.element()).first()?;
            Some((element.name, self.value(pair.value, element.result)?))
        });
        Annotation { class, elements: elements.collect() }
    }

    pub fn value(&self, syntax: ast::ElementValue, ty: Type) -> Option<ElementValue> {
        Some(match (syntax, ty.component()) {
            (ast::ElementValue::Array(values, _), component) => {
                let values = values.iter().filter_map(|&value| self.value(value, component?));
                ElementValue::Array(values.collect())
            }
            (_, Some(component)) => ElementValue::Array(vec![self.value(syntax, component)?]),
            (ast::ElementValue::Annotation(nested), _) => {
                ElementValue::Annotation(self.annotation(nested)?)
            }
            (ast::ElementValue::Expression(expr), _) => self.expression(expr, ty)?,
        })
    }

    fn expression(&self, expr: &Expr, ty: Type) -> Option<ElementValue> {
        if ty.is_primitive() || self.types.is_string(ty) {
            let constant = evaluate_constant(self.types, self.scope, expr)?;
            return self.types.convert_constant(constant, ty).map(ElementValue::Constant);
        } else if let ExprKind::ClassLiteral(written) = expr.kind {
            return self.erased_type(written).map(ElementValue::Class);
        }
        let name = expr.without_parentheses();
        match (named_variable(self.types, self.scope, name), name.kind) {
            (Some(VariableName::Member(field, _) | VariableName::Imported(field, _)), _) => {
                let is_constant = field.flags.contains(Flags::ENUM);
                is_constant.then_some(ElementValue::EnumConstant(field.owner, field.name))
            }
            // A missing import in `@Target` must not make each use of the annotation wrong too.
            (None, ExprKind::Name(name) | ExprKind::Select(_, ast::Identifier { name, .. }))
                if self.scope.file.symbols.known().element_type == ty.class()? =>
            {
                Some(ElementValue::EnumConstant(ty.class()?, name))
            }
            _ => None,
        }
    }

    fn erased_type(&self, written: &TypeRef) -> Option<Type> {
        Some(match without_annotations(written).kind {
            TypeRefKind::Primitive(primitive) => primitive.into(),
            TypeRefKind::Void => Type::Void,
            TypeRefKind::Array(component) => Type::array_of(self.erased_type(component)?),
            _ => TypeResolver::class_of(self.scope, written)?.erasure(),
        })
    }
}

impl SourceClass {
    /// That of the annotations on a symbol that this class declares, and in its header.
    pub fn scope_of(&self, symbol: Symbol) -> &'static Scope {
        let inside = || self.body_scope.with_static(symbol.flags().is_static());
        match symbol {
            Symbol::Class(_) => self.annotation_scope(),
            Symbol::Field(_) => inside(),
            Symbol::Method(method) => inside().with_type_parameters(method.type_parameters),
        }
    }

    pub(super) fn read_default_value(&self, element: &'static Method) -> Option<ElementValue> {
        let written = *element.syntax?.default_value?;
        let scope = self.scope_of(Symbol::Method(element));
        let reader = AnnotationReader { types: &Types::new(scope.file.symbols), scope };
        reader.value(written, element.result)
    }
}
