//! Annotations with the places of their parts, and with what does not resolve yet.

use super::{Location, Mirror, Site};
use crate::base::constant::Constant;
use crate::model::declare::AnnotationReader;
use crate::model::symbols::{Annotation, Class, ElementValue, Targets, Type};
use clinit_grammar::{Name, ast, names};

#[derive(Clone)]
pub struct AnnotationUse {
    pub ty: Mirror,
    pub location: Option<Location>,
    /// It stands for annotations that are repeated in the source (JLS 9.7.5).
    pub is_implicit_container: bool,
    pub values: Vec<(Name, Value)>,
}

#[derive(Clone)]
pub struct Value {
    pub location: Option<Location>,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Constant(Constant),
    EnumConstant(&'static Class, Name),
    Class(Mirror),
    Annotation(AnnotationUse),
    Array(Vec<Value>),
    /// With the type, if it is a class literal.
    Erroneous(Option<Mirror>),
}

/// A longer string is an error later, and may be too long to spell out.
pub(super) fn fits_class_file(constant: &Constant) -> bool {
    !matches!(constant, Constant::String(text) if text.size() > u16::MAX.into())
}

impl From<Annotation> for AnnotationUse {
    fn from(Annotation { class, elements }: Annotation) -> AnnotationUse {
        AnnotationUse {
            ty: Mirror::of(class.erasure()),
            location: None,
            is_implicit_container: false,
            values: elements.into_iter().map(|(name, value)| (name, value.into())).collect(),
        }
    }
}

impl From<ElementValue> for Value {
    fn from(value: ElementValue) -> Value {
        let content = match value {
            ElementValue::Constant(known) if fits_class_file(&known) => Content::Constant(known),
            ElementValue::Constant(_) => Content::Erroneous(None),
            ElementValue::EnumConstant(class, name) => Content::EnumConstant(class, name),
            ElementValue::Class(ty) => Content::Class(Mirror::of(ty)),
            ElementValue::Annotation(nested) => Content::Annotation(nested.into()),
            ElementValue::Array(all) => Content::Array(all.into_iter().map(Value::from).collect()),
        };
        Value { location: None, content }
    }
}

pub(super) fn compiled(all: Vec<Annotation>) -> Vec<AnnotationUse> {
    all.into_iter().map(AnnotationUse::from).collect()
}

/// `repeats` is not empty. One of them stands for itself.
fn contain(mut repeats: Vec<AnnotationUse>) -> Vec<AnnotationUse> {
    let container = repeats[0].ty.class().and_then(|class| class.meta_annotations().container);
    let Some(class) = container.filter(|_| repeats.len() > 1) else { return repeats };
    let value = |content| Value { location: None, content };
    let inside = repeats.drain(..).map(Content::Annotation).map(value).collect();
    vec![AnnotationUse {
        is_implicit_container: true,
        values: vec![(names::VALUE, value(Content::Array(inside)))],
        ..Annotation { class, elements: Vec::new() }.into()
    }]
}

impl Site<'_> {
    /// Those that apply to `targets`, and those of which that is not known.
    pub(super) fn annotations(
        self,
        written: &[ast::Annotation],
        targets: Targets,
    ) -> Vec<AnnotationUse> {
        let applies = |class: &'static Class| class.meta_annotations().targets.intersects(targets);
        let all = written.iter().map(|syntax| self.annotation(syntax));
        let mut by_class: Vec<Vec<AnnotationUse>> = Vec::new();
        for annotation in all.filter(|annotation| annotation.ty.class().is_none_or(applies)) {
            let class = annotation.ty.class();
            match by_class.iter_mut().find(|group| class.is_some() && group[0].ty.class() == class)
            {
                Some(group) => group.push(annotation),
                None => by_class.push(vec![annotation]),
            }
        }
        by_class.into_iter().flat_map(contain).collect()
    }

    fn annotation(self, syntax: &ast::Annotation) -> AnnotationUse {
        let ty = self.resolved(syntax.name);
        let values = syntax.elements.iter().filter_map(|pair| {
            let element = ty.class()?.members().methods_named(pair.element()).first()?;
            Some((element.name, self.value(pair.value, element.result)))
        });
        let (values, location) = (values.collect(), self.locate(syntax.span));
        AnnotationUse { ty, location, is_implicit_container: false, values }
    }

    pub(super) fn value(self, syntax: ast::ElementValue, ty: Type) -> Value {
        let location = match syntax {
            ast::ElementValue::Expression(expr) => self.locate(expr),
            ast::ElementValue::Annotation(nested) => self.locate(nested.span),
            ast::ElementValue::Array(_, span) => self.locate(span),
        };
        let content = match (syntax, ty.component()) {
            (ast::ElementValue::Array(values, _), component) => {
                let component = component.unwrap_or(Type::ERROR);
                Content::Array(values.iter().map(|&value| self.value(value, component)).collect())
            }
            (_, Some(component)) => Content::Array(vec![self.value(syntax, component)]),
            (ast::ElementValue::Annotation(nested), _) => {
                Content::Annotation(self.annotation(nested))
            }
            (ast::ElementValue::Expression(expr), _) => {
                let reader = AnnotationReader { types: self.types, scope: self.scope };
                match (reader.value(syntax, ty), expr.kind) {
                    (Some(value), _) => Value::from(value).content,
                    (None, ast::ExprKind::ClassLiteral(written)) => {
                        Content::Erroneous(Some(self.resolved(written)))
                    }
                    (None, _) => Content::Erroneous(None),
                }
            }
        };
        Value { location, content }
    }
}
