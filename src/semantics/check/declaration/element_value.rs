//! The values in an annotation (JLS 9.7.1).

use crate::base::diagnostic::{Phase, Place};
use crate::model::lookup::{Miss, Symbol};
use crate::model::symbols::{Commas, Flags, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::AnnotationProblem as Problem;
use crate::semantics::typed::{Annotation, ElementValue, ExprKind, Receiver};
use clinit_grammar::ast::{self, ElementValue as Syntax};
use clinit_grammar::names;

fn place_of(value: Syntax) -> Place {
    match value {
        Syntax::Expression(expr) => expr.into(),
        Syntax::Annotation(annotation) => annotation.span.into(),
        Syntax::Array(_, span) => span.into(),
    }
}

impl Checker {
    /// javac resolves and validates the annotations outside code before it checks any class.
    pub(super) fn annotating<T>(
        &mut self,
        early: Phase,
        resolve: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_in_code = super::is_in_code(self.env.class)
            || self
                .env
                .scope
                .block_entries()
                .any(|it| matches!(it, crate::model::lookup::Entry::Local(..)));
        let phase = self.log.phase;
        self.log.phase = if is_in_code { phase } else { early.min(phase) };
        let result = resolve(self);
        self.log.phase = phase;
        result
    }

    pub(super) fn annotation(&mut self, syntax: &'static ast::Annotation) -> Option<Annotation> {
        let annotation =
            self.annotating(Phase::Annotate, |this| this.resolve_annotation(syntax))?;
        let class = annotation.class;
        let name_of = |pair: &ast::ElementValuePair| pair.name.map_or(names::VALUE, |it| it.name);
        for (index, pair) in syntax.elements.iter().enumerate() {
            if pair.name.is_none() && syntax.elements.len() > 1 {
                self.error(place_of(pair.value), Problem::UnnamedValue);
            } else if syntax.elements[..index].iter().any(|other| name_of(other) == name_of(pair)) {
                let place = pair.name.map_or(place_of(pair.value), Place::from);
                self.error(place, Problem::DuplicateElement(name_of(pair), class));
            }
        }
        let required =
            class.members().methods.iter().filter(|it| {
                !it.flags.contains(Flags::HAS_DEFAULT_VALUE) && it.flags.is_abstract()
            });
        let missing: Vec<_> = required
            .map(|it| it.name)
            .filter(|&name| !syntax.elements.iter().any(|it| name_of(it) == name))
            .collect();
        match missing[..] {
            [] => {}
            [name] => {
                self.error(syntax.span, Problem::MissingElement(class, name));
            }
            _ => {
                self.error(
                    syntax.span,
                    Problem::MissingElements(class, Commas(&missing).to_string()),
                );
            }
        }
        Some(annotation)
    }

    fn resolve_annotation(&mut self, syntax: &'static ast::Annotation) -> Option<Annotation> {
        let ty = self.resolver().resolve(syntax.name);
        let Some(class) = ty.class().filter(|it| it.flags().contains(Flags::ANNOTATION)) else {
            if !ty.is_error() {
                self.error(syntax.name, Problem::NotAnAnnotation(ty));
            }
            return None;
        };
        self.warn_if_deprecated(syntax.name, Symbol::Class(class));
        let mut elements = Vec::new();
        for pair in syntax.elements {
            let name = pair.name.map_or(names::VALUE, |it| it.name);
            let place = pair.name.map_or(place_of(pair.value), Place::from);
            let Some(&element) = class.members().methods_named(name).first() else {
                self.report_member(
                    place,
                    Miss::NotFound,
                    ty,
                    ("method", name),
                    format_args!("{name}()"),
                );
                continue;
            };
            self.warn_if_deprecated(place, Symbol::Method(element));
            elements.extend(
                self.element_value(pair.value, element.result).map(|value| (element.name, value)),
            );
            if let (true, Syntax::Array(written, _), Some((_, ElementValue::Array(values)))) =
                (class == self.types.known.target, pair.value, elements.last())
            {
                let field = |it: &ElementValue| {
                    if let ElementValue::EnumConstant(field) = it { Some(*field) } else { None }
                };
                let is_repeated =
                    |&at: &usize| values[..at].iter().any(|it| field(it) == field(&values[at]));
                if let Some(at) = (0..values.len()).find(is_repeated) {
                    self.error(place_of(written[at]), Problem::RepeatedTarget);
                }
            }
        }
        Some(Annotation { class, elements })
    }

    pub(super) fn element_value(&mut self, syntax: Syntax, ty: Type) -> Option<ElementValue> {
        let is_annotation = ty.class().is_some_and(|it| it.flags().contains(Flags::ANNOTATION));
        let problem = match (syntax, ty) {
            (_, Type::Error) => return None,
            (Syntax::Array(values, _), Type::Array(component)) => {
                return Some(ElementValue::Array(
                    values.iter().filter_map(|&it| self.element_value(it, *component)).collect(),
                ));
            }
            (_, Type::Array(component)) => {
                return Some(ElementValue::Array(vec![self.element_value(syntax, *component)?]));
            }
            (Syntax::Array(..), _) => Problem::NotAllowableType,
            (Syntax::Annotation(nested), _) if is_annotation => {
                let annotation = self.annotation(nested)?;
                if !ty.is_class(annotation.class) {
                    self.report_inconvertible(nested.name, annotation.class.erasure(), ty);
                }
                return Some(ElementValue::Annotation(annotation));
            }
            (Syntax::Annotation(_), _) => Problem::AnnotationNotValid(ty),
            (Syntax::Expression(_), _) if is_annotation => Problem::NotAnnotationValue,
            (Syntax::Expression(expr), _) => return self.expression_value(expr, ty),
        };
        self.error(place_of(syntax), problem);
        None
    }

    fn expression_value(&mut self, syntax: &'static ast::Expr, ty: Type) -> Option<ElementValue> {
        if let Some(problem) = shape_problem(syntax) {
            self.error(syntax, problem);
            return None;
        }
        let errors_before = self.log.diagnostics.len();
        let value = self.expression_as(syntax, ty);
        if value.ty.is_error() || self.log.diagnostics.len() > errors_before {
            return None;
        }
        let is_enum = ty.class().is_some_and(|it| it.is_enum());
        let bare = if is_enum { value.without_parentheses() } else { &value };
        let problem = match bare.kind {
            _ if ty.is_primitive() || self.types.is_string(ty) => match value.constant {
                Some(constant) => {
                    return self.types.convert_constant(constant, ty).map(ElementValue::Constant);
                }
                None => Problem::NotConstant,
            },
            ExprKind::ClassLiteral(class) => return Some(ElementValue::Class(class)),
            _ if ty.is_class(self.types.known.class) => Problem::NotClassLiteral,
            ExprKind::Field(field, ref receiver)
                if field.flags.contains(Flags::ENUM) && !matches!(receiver, Receiver::Value(_)) =>
            {
                return Some(ElementValue::EnumConstant(field));
            }
            _ if is_enum => Problem::NotEnumConstant,
            _ => Problem::NotAllowableType,
        };
        self.error(syntax, problem);
        None
    }
}

/// javac refuses by their form alone the expressions that can be no constant, name or literal.
fn shape_problem(value: &ast::Expr) -> Option<Problem> {
    match value.without_parentheses().kind {
        ast::ExprKind::NewArray(_) => Some(Problem::CreationAsValue),
        ast::ExprKind::ClassLiteral(_) => None,
        _ => (!super::looks_constant(value)).then_some(Problem::NotAValue),
    }
}
