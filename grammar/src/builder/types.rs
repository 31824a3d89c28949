//! Types, annotations and modifiers.

use super::{Builder, Delimited, Mark};
use crate::Feature;
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::Token;
use crate::{Name, Position, Span, names};

pub(super) const VAR_AS_ELEMENT: &str = "'var' is not allowed as an element type of an array";

/// A pair of brackets, or the `...` of a parameter.
#[derive(Clone, Copy)]
pub(crate) struct Bracket {
    pub dimension: Dimension,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Modifier {
    Keyword(Keywords, Span),
    Annotation(&'static Annotation),
}

/// A declaration's modifiers, and where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    pub modifiers: Modifiers,
    pub start: Position,
}

impl Modifier {
    pub fn keyword(keyword: Keywords, token: Token) -> Modifier {
        Modifier::Keyword(keyword, token.span)
    }
}

impl Prefix {
    pub fn empty(start: Position) -> Prefix {
        Prefix { modifiers: Modifiers::default(), start }
    }

    /// The keywords that were written.
    pub fn keywords(self) -> Keywords {
        self.modifiers.keywords - Keywords::DEPRECATED_TAG
    }
}

pub(crate) fn leaf_type(kind: TypeRefKind, span: Span) -> TypeRef {
    TypeRef { kind, span, position: span.start }
}

pub(crate) fn primitive(primitive: Primitive, token: Token) -> TypeRef {
    leaf_type(TypeRefKind::Primitive(primitive), token.span)
}

pub(crate) fn simple_type(name: Identifier) -> TypeRef {
    leaf_type(TypeRefKind::Simple(name), name.span)
}

pub(crate) fn qualified_type(outer: TypeRef, dot: Token, name: Identifier) -> TypeRef {
    let kind = TypeRefKind::Qualified(alloc(outer), name);
    TypeRef { kind, span: outer.span.to(name.span), position: dot.span.start }
}

pub(crate) fn parameterized(base: TypeRef, arguments: Delimited<TypeRef>) -> TypeRef {
    let kind = TypeRefKind::Parameterized(alloc(base), arguments.items);
    TypeRef { kind, span: base.span.to(arguments.span), position: arguments.span.start }
}

pub(crate) fn wildcard(bound: Option<WildcardBound>, span: Span) -> TypeRef {
    leaf_type(TypeRefKind::Wildcard(bound.unwrap_or(WildcardBound::None)), span)
}

#[inline]
pub(crate) fn annotated(annotations: Option<List<Annotation>>, ty: TypeRef) -> TypeRef {
    let Some(annotations @ [first, ..]) = annotations else { return ty };
    let span = Span::new(first.span.start.min(ty.span.start), ty.span.end);
    let kind = TypeRefKind::Annotated(annotations, alloc(ty));
    TypeRef { kind, span, position: first.span.start }
}

/// Annotations before a whole type belong to its first name.
fn annotate_leftmost(annotations: List<Annotation>, ty: TypeRef) -> TypeRef {
    let annotate = |inner: &TypeRef| alloc(annotate_leftmost(annotations, *inner));
    let kind = match ty.kind {
        TypeRefKind::Qualified(outer, name) => TypeRefKind::Qualified(annotate(outer), name),
        TypeRefKind::Parameterized(base, list) => TypeRefKind::Parameterized(annotate(base), list),
        TypeRefKind::Array(element) => TypeRefKind::Array(annotate(element)),
        TypeRefKind::Annotated(own, inner) => TypeRefKind::Annotated(own, annotate(inner)),
        _ => return annotated(Some(annotations), ty),
    };
    TypeRef { kind, span: annotations[0].span.to(ty.span), ..ty }
}

pub(crate) fn bracket(
    annotations: Option<List<Annotation>>,
    open: Token,
    length: Option<Expr>,
    close: Token,
) -> Bracket {
    let annotations = annotations.unwrap_or_default();
    let dimension = Dimension { annotations, length: length.map(alloc) };
    Bracket { dimension, span: open.span.to(close.span) }
}

pub(super) fn array_of(element: TypeRef, brackets: &[Bracket]) -> TypeRef {
    let Some(last) = brackets.last() else { return element };
    brackets.iter().rev().fold(element, |component, bracket| {
        let kind = TypeRefKind::Array(alloc(component));
        let array =
            TypeRef { kind, span: element.span.to(last.span), position: bracket.span.start };
        annotated(Some(bracket.dimension.annotations), array)
    })
}

pub(super) fn is_var(ty: &TypeRef) -> bool {
    matches!(ty.kind, TypeRefKind::Simple(name) if name.name == names::VAR)
}

/// For a word that may not name a type (JLS 3.8): since which release, and the error for its use.
fn restriction(name: Name, release: u8) -> Option<(u8, &'static str)> {
    match name {
        names::VAR if release < 10 => None,
        names::YIELD if !Feature::SwitchExpressions.is_in(release) => None,
        names::RECORD if !Feature::Records.is_in(release) => None,
        names::SEALED | names::PERMITS if !Feature::SealedClasses.is_in(release) => None,
        names::VAR => Some((10, "'var' is not allowed here")),
        names::YIELD => Some((14, "'yield' is not allowed here")),
        names::RECORD => Some((14, "'record' is not allowed here")),
        names::SEALED => Some((15, "'sealed' is not allowed here")),
        names::PERMITS => Some((15, "'permits' is not allowed here")),
        _ => None,
    }
}

impl Builder<'_> {
    #[inline]
    pub fn checked_type(&mut self, ty: TypeRef) -> TypeRef {
        if let TypeRefKind::Simple(name) = ty.kind
            && let Some((_, message)) = restriction(self.named(name).name, self.features.release)
        {
            if name.name == names::VAR {
                self.provisional.push((ty.position, message));
            } else {
                self.report_at(ty.position, message);
            }
        }
        ty
    }

    pub fn checked_array(&mut self, element: TypeRef, brackets: Mark<Bracket>) -> TypeRef {
        self.checked_type(element);
        array_of(element, self.finish(brackets))
    }

    #[inline]
    pub fn whole_type(&self, annotations: Option<List<Annotation>>, ty: TypeRef) -> TypeRef {
        annotations.map_or(ty, |annotations| annotate_leftmost(annotations, ty))
    }

    pub fn annotated_qualifier(
        &self,
        first: &Annotation,
        others: Option<List<Annotation>>,
        ty: TypeRef,
    ) -> Expr {
        let annotations = arena::copy(&[&[*first], others.unwrap_or_default()].concat());
        super::type_expression(annotate_leftmost(annotations, ty))
    }

    pub fn cast_type(&mut self, types: Mark<TypeRef>) -> &'static TypeRef {
        match self.finish(types) {
            [single] => single,
            all => {
                let span = all[0].span.to(all[all.len() - 1].span);
                alloc(leaf_type(TypeRefKind::Intersection(all), span))
            }
        }
    }

    pub(super) fn check_type_name(&mut self, name: Identifier) {
        if let Some((release, _)) = restriction(self.named(name).name, self.features.release) {
            let word = name.name;
            let detail = format!(
                "as of release {release}, '{word}' is a restricted type name and cannot be used \
                 for type declarations"
            );
            self.report_with(name.span, format!("'{word}' not allowed here"), detail);
        }
    }

    pub fn type_parameter(
        &mut self,
        annotations: Option<List<Annotation>>,
        name: Identifier,
        bounds: Option<Mark<TypeRef>>,
    ) -> TypeParameter {
        self.check_type_name(name);
        let annotations = annotations.unwrap_or_default();
        TypeParameter { annotations, name, bounds: self.finish_optional(bounds) }
    }

    pub fn annotation(
        &mut self,
        name: TypeRef,
        elements: Option<Mark<ElementValuePair>>,
        span: Span,
    ) -> &'static Annotation {
        alloc(Annotation { name: alloc(name), elements: self.finish_optional(elements), span })
    }

    pub fn prefix(&mut self, start: Position, list: Option<Mark<Modifier>>) -> Prefix {
        let mut keywords = Keywords::empty();
        keywords.set(Keywords::DEPRECATED_TAG, self.lexed.deprecated.binary_search(&start).is_ok());
        let mut annotations = Vec::new();
        if let Some(list) = list {
            self.consume(list, |builder, modifier| match modifier {
                Modifier::Annotation(annotation) => annotations.push(*annotation),
                Modifier::Keyword(keyword, span) if keywords.contains(keyword) => {
                    builder.report(span, "repeated modifier");
                }
                Modifier::Keyword(keyword, _) => keywords |= keyword,
            });
        }
        Prefix { modifiers: Modifiers { keywords, annotations: arena::copy(&annotations) }, start }
    }

    /// Reports the first keyword of `prefix` that is not `allowed`.
    pub(super) fn allow_only(&mut self, allowed: Keywords, prefix: Prefix, position: Position) {
        if let Some((name, _)) = (prefix.keywords() - allowed).iter_names().next() {
            let word = name.to_lowercase().replace('_', "-");
            self.report_at(position, format!("modifier {word} not allowed here"));
        }
    }
}
