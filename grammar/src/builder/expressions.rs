//! Primary expressions and lambdas.

use super::{Bracket, Builder, Delimited, Mark, array_of, leaf_type};
use crate::Feature;
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::{Kind, TOO_LARGE, Token};
use crate::{Position, Span, names};

type TypeArguments = Option<Delimited<TypeRef>>;

/// An array creation up to its first bracket.
#[derive(Clone, Copy)]
pub(crate) struct ArrayHead {
    start: Position,
    element: &'static TypeRef,
}

/// An expression whose position is its start.
#[inline]
pub(crate) fn leaf(kind: ExprKind, span: Span) -> Expr {
    Expr { kind, span, position: span.start }
}

fn listed(arguments: TypeArguments) -> List<TypeRef> {
    arguments.map_or(&[], |arguments| arguments.items)
}

pub(crate) fn index(array: Expr, open: Token, index: Expr, close: Token) -> Expr {
    let kind = ExprKind::Index(alloc(array), alloc(index));
    Expr { kind, span: array.span.to(close.span), position: open.span.start }
}

pub(crate) fn constructor_call(
    outer: Option<(Expr, Token)>,
    types: TypeArguments,
    keyword: Token,
    arguments: Delimited<Expr>,
) -> Expr {
    let call = ConstructorCall {
        is_super: keyword.kind == Kind::Super,
        outer: outer.map(|(outer, _)| alloc(outer)),
        type_arguments: listed(types),
        arguments: arguments.items,
        name_position: outer.map_or(keyword, |(_, dot)| dot).span.start,
    };
    let first = outer.map(|(outer, _)| outer.span).or(types.map(|types| types.span));
    let span = first.unwrap_or(keyword.span).to(arguments.span);
    Expr { kind: ExprKind::ConstructorCall(alloc(call)), span, position: arguments.span.start }
}

pub(crate) fn class_literal(ty: TypeRef, dot: Token, keyword: Token) -> Expr {
    let kind = ExprKind::ClassLiteral(alloc(ty));
    Expr { kind, span: ty.span.to(keyword.span), position: dot.span.start }
}

pub(crate) fn type_expression(ty: TypeRef) -> Expr {
    Expr { kind: ExprKind::Type(alloc(ty)), span: ty.span, position: ty.position }
}

pub(crate) fn method_reference(qualifier: Expr, types: TypeArguments, name: Identifier) -> Expr {
    let reference = alloc(MethodReference { qualifier, type_arguments: listed(types), name });
    leaf(ExprKind::MethodReference(reference), qualifier.span.to(name.span))
}

pub(crate) fn lambda(
    first: Span,
    parameters: List<Variable>,
    arrow: Token,
    body: LambdaBody,
) -> Expr {
    let last = match body {
        LambdaBody::Expression(value) => value.span,
        LambdaBody::Block(block) => block.span,
    };
    let kind = ExprKind::Lambda(alloc(Lambda { parameters, body }));
    Expr { kind, span: first.to(last), position: arrow.span.start }
}

fn has_annotations(ty: &TypeRef) -> bool {
    match ty.kind {
        TypeRefKind::Array(inner) | TypeRefKind::Qualified(inner, _) => has_annotations(inner),
        kind => matches!(kind, TypeRefKind::Annotated(..)),
    }
}

impl Builder<'_> {
    #[inline]
    pub fn literal(&mut self, token: Token) -> Expr {
        let literal = self.lexed.literals[token.value as usize];
        if literal.is_decimal_integer
            && matches!(literal.value, Literal::Int(i32::MIN) | Literal::Long(i64::MIN))
        {
            self.provisional.push((token.span.start, TOO_LARGE));
        }
        leaf(ExprKind::Literal(literal.value), token.span)
    }

    #[inline]
    pub fn name(&mut self, name: Identifier) -> Expr {
        leaf(ExprKind::Name(self.named(name).name), name.span)
    }

    pub fn select(&mut self, target: Expr, dot: Token, name: Identifier) -> Expr {
        let kind = ExprKind::Select(alloc(target), self.named(name));
        Expr { kind, span: target.span.to(name.span), position: dot.span.start }
    }

    fn type_before(&mut self, name: Expr, dot: Token) -> TypeRef {
        name.as_type().unwrap_or_else(|| {
            self.report_at(dot.span.end, "<identifier> expected");
            leaf_type(TypeRefKind::Void, name.span)
        })
    }

    /// `Outer.this` or `Outer.super`.
    pub fn qualified_keyword(
        &mut self,
        name: Expr,
        dot: Token,
        keyword: Token,
        kind: fn(Option<&'static TypeRef>) -> ExprKind,
    ) -> Expr {
        let kind = kind(Some(alloc(self.type_before(name, dot))));
        Expr { kind, span: name.span.to(keyword.span), position: dot.span.start }
    }

    pub fn typed_class_literal(&mut self, ty: TypeRef, dot: Token, keyword: Token) -> Expr {
        if has_annotations(&ty) {
            self.report(ty.span, "no annotations are allowed in the type of a class literal");
        } else if matches!(ty.kind, TypeRefKind::Parameterized(..)) {
            self.report_at(dot.span.end, "<identifier> expected");
        }
        class_literal(ty, dot, keyword)
    }

    pub fn named_class_literal(&mut self, name: Expr, dot: Token, keyword: Token) -> Expr {
        class_literal(self.type_before(name, dot), dot, keyword)
    }

    pub fn unqualified_call(&mut self, name: Identifier, arguments: Delimited<Expr>) -> Expr {
        if name.name == names::YIELD && Feature::SwitchExpressions.is_in(self.features.release) {
            let detail = "(to invoke a method called yield, qualify the yield with a receiver or \
                type name)";
            self.report_with(name.span, "invalid use of a restricted identifier 'yield'", detail);
        }
        let call = alloc(Call {
            receiver: None,
            type_arguments: &[],
            name: self.named(name),
            arguments: arguments.items,
            name_position: name.span.start,
        });
        let span = name.span.to(arguments.span);
        Expr { kind: ExprKind::Call(call), span, position: arguments.span.start }
    }

    pub fn call(
        &mut self,
        receiver: Expr,
        dot: Token,
        types: TypeArguments,
        name: Identifier,
        arguments: Delimited<Expr>,
    ) -> Expr {
        let call = alloc(Call {
            receiver: Some(alloc(receiver)),
            type_arguments: listed(types),
            name: self.named(name),
            arguments: arguments.items,
            name_position: dot.span.start,
        });
        let span = receiver.span.to(arguments.span);
        Expr { kind: ExprKind::Call(call), span, position: arguments.span.start }
    }

    pub fn creation(
        &mut self,
        keyword: Token,
        types: TypeArguments,
        class: TypeRef,
        arguments: Delimited<Expr>,
        body: Option<Delimited<Member>>,
    ) -> Expr {
        let creation = alloc(New {
            outer: None,
            type_arguments: listed(types),
            class: alloc(class),
            arguments: arguments.items,
            body: body.map(|body| alloc(self.anonymous_class(body))),
        });
        leaf(ExprKind::New(creation), keyword.span.to(body.map_or(arguments.span, |b| b.span)))
    }

    pub fn qualified_creation(&mut self, outer: Expr, creation: Expr) -> Expr {
        let ExprKind::New(new) = creation.kind else { return creation };
        let mut class = new.class;
        while let TypeRefKind::Parameterized(inner, _) | TypeRefKind::Annotated(_, inner) =
            class.kind
        {
            class = inner;
        }
        if let TypeRefKind::Qualified(..) = class.kind {
            self.report_at(class.position, "'(' expected");
        }
        let kind = ExprKind::New(alloc(New { outer: Some(alloc(outer)), ..*new }));
        Expr { kind, span: outer.span.to(creation.span), ..creation }
    }

    pub fn array_head(
        &mut self,
        keyword: Token,
        types: TypeArguments,
        annotations: Option<List<Annotation>>,
        element: TypeRef,
    ) -> ArrayHead {
        if let [first, ..] = listed(types) {
            self.report(first.span, "cannot create array with type arguments");
        } else if let TypeRefKind::Parameterized(_, []) = element.kind {
            self.report_at(element.position, "cannot create array with '<>'");
        }
        let element = alloc(self.whole_type(annotations, element));
        ArrayHead { start: keyword.span.start, element }
    }

    pub fn new_array(
        &mut self,
        head: ArrayHead,
        brackets: Mark<Bracket>,
        initializer: Option<Delimited<Expr>>,
    ) -> Expr {
        let brackets = self.finish(brackets);
        let end = brackets.last().map_or(head.start, |last| last.span.end);
        let sized = brackets.iter().take_while(|each| each.dimension.length.is_some()).count();
        if let Some(late) = brackets[sized..].iter().find(|each| each.dimension.length.is_some()) {
            self.report_at(late.span.start + 1, "']' expected");
        } else if let (Some(values), 1..) = (initializer, sized) {
            let message =
                "array creation with both dimension expression and initialization is illegal";
            self.report_at(values.span.start, message);
        } else if initializer.is_none() && sized == 0 {
            self.report_at(end, "array dimension missing");
        }
        let (created, rest) = brackets.split_at(sized.max(1));
        let creation = alloc(NewArray {
            element: alloc(array_of(*head.element, rest)),
            dimensions: arena::collect(created.iter().map(|bracket| bracket.dimension)),
            initializer: initializer.map(|values| values.items),
        });
        let end = initializer.map_or(end, |values| values.span.end);
        leaf(ExprKind::NewArray(creation), Span::new(head.start, end))
    }
}
