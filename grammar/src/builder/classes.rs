//! Classes and their members.

use super::{Bracket, Builder, Delimited, Mark, Parameters, Prefix, array_of};
use crate::Feature;
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::Token;
use crate::{Position, Span, names};

#[derive(Clone, Copy)]
pub(crate) struct GenericHeader {
    pub parameters: List<TypeParameter>,
    pub annotations: List<Annotation>,
}

/// What follows a method's parameters.
#[derive(Clone, Copy, Default)]
pub(crate) struct MethodRest {
    pub throws: List<TypeRef>,
    pub default_value: Option<&'static ElementValue>,
    pub body: Option<Block>,
    pub end: Position,
}

/// A class without modifiers or supertypes.
pub(crate) fn class(
    kind: ClassKind,
    keyword: Token,
    name: Identifier,
    type_parameters: Option<List<TypeParameter>>,
    body: Delimited<Member>,
) -> ClassDeclaration {
    let type_parameters = type_parameters.unwrap_or_default();
    let span = keyword.span.to(body.span);
    ClassDeclaration { kind, name, type_parameters, span, position: span.start, ..unnamed(body) }
}

pub(super) fn unnamed(body: Delimited<Member>) -> ClassDeclaration {
    ClassDeclaration {
        kind: ClassKind::Class,
        modifiers: Modifiers::default(),
        name: Identifier { name: names::EMPTY, span: Span::at(body.span.start) },
        type_parameters: &[],
        components: &[],
        superclass: None,
        interfaces: &[],
        permits: &[],
        members: body.items,
        is_implicit: false,
        span: body.span,
        position: body.span.start,
    }
}

impl Builder<'_> {
    fn checked_class(
        &mut self,
        prefix: Prefix,
        class: &ClassDeclaration,
    ) -> &'static ClassDeclaration {
        self.check_type_name(class.name);
        if class.kind == ClassKind::Enum && !class.type_parameters.is_empty() {
            self.report_at(class.name.span.end, "enums cannot be generic");
        }
        if let [first, ..] = class.permits
            && !prefix.keywords().contains(Keywords::SEALED)
        {
            let before = self.lexed.tokens.partition_point(|t| t.span.start < first.span.start);
            let keyword = self.lexed.tokens[before.saturating_sub(1)].span;
            self.report_with(keyword, "invalid permits clause", "(class must be sealed)");
        }
        class.permits.iter().for_each(|permitted| self.require_plain_name(permitted));
        self.check_members(class);
        let span = Span::new(prefix.start, class.span.end);
        alloc(ClassDeclaration { modifiers: prefix.modifiers, span, ..*class })
    }

    /// JLS 8.1.6
    fn require_plain_name(&mut self, ty: &TypeRef) {
        match ty.kind {
            TypeRefKind::Simple(_) => {}
            TypeRefKind::Qualified(outer, _) => self.require_plain_name(outer),
            TypeRefKind::Parameterized(name, _) | TypeRefKind::Array(name) => {
                self.report_at(name.span.end, "'{' expected")
            }
            _ => self.report_at(ty.position, "<identifier> expected"),
        }
    }

    pub(super) fn anonymous_class(&mut self, body: Delimited<Member>) -> ClassDeclaration {
        let class = unnamed(body);
        self.check_members(&class);
        class
    }

    fn check_members(&mut self, class: &ClassDeclaration) {
        let is_interface = matches!(class.kind, ClassKind::Interface | ClassKind::Annotation);
        let is_record = class.kind == ClassKind::Record;
        for member in class.members {
            match *member {
                Member::Field(field) if is_interface && field.initializer.is_none() => {
                    self.report_at(field.name.span.end, "= expected");
                }
                Member::Field(field)
                    if is_record && !field.modifiers.keywords.contains(Keywords::STATIC) =>
                {
                    let detail = "(consider replacing field with record component)";
                    self.report_with(field.name.span, "field declaration must be static", detail);
                }
                Member::Initializer(block) if is_interface => {
                    self.report_at(block.body.span.start, "initializers not allowed in interfaces");
                }
                Member::Initializer(block) if is_record && !block.is_static => {
                    let message = "instance initializers not allowed in records";
                    self.report_at(block.span.start, message);
                }
                Member::Method(method) => {
                    let name = method.name;
                    if is_interface && method.modifiers.keywords.contains(Keywords::PRIVATE) {
                        self.features.note(Feature::PrivateInterfaceMethods, name.span.end);
                    }
                    match method.kind {
                        MethodKind::Method { .. } => {}
                        MethodKind::CompactConstructor if !is_record => {
                            self.report_at(name.span.end, "<identifier> expected");
                        }
                        _ if is_interface => self.report_at(name.span.end, "<identifier> expected"),
                        _ if name.name != class.name.name => {
                            let message = "invalid method declaration; return type required";
                            self.report(name.span, message);
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    pub fn member_class(&mut self, prefix: Prefix, class: &ClassDeclaration) -> Mark<Member> {
        let class = self.checked_class(prefix, class);
        self.start(Member::Class(class))
    }

    pub fn local_class(
        &mut self,
        start: Position,
        prefix: Option<Prefix>,
        class: &ClassDeclaration,
    ) -> Stmt {
        let prefix = prefix.unwrap_or_else(|| self.prefix(start, None));
        if prefix.keywords().intersects(Keywords::SEALED | Keywords::NON_SEALED) {
            self.report_at(start, "sealed or non-sealed local classes are not allowed");
        }
        // After a modifier or an annotation, javac lets one pass in every release.
        let is_bare = prefix.keywords().is_empty() && prefix.modifiers.annotations.is_empty();
        if class.kind == ClassKind::Enum
            && is_bare
            && !Feature::Records.is_in(self.features.release)
        {
            self.report_at(start, "enum classes must not be local");
        }
        let class = self.checked_class(prefix, class);
        Stmt { kind: StmtKind::Class(class), span: class.span }
    }

    pub fn enum_constant(
        &mut self,
        start: Position,
        annotations: Option<List<Annotation>>,
        name: Identifier,
        arguments: Option<Delimited<Expr>>,
        body: Option<Delimited<Member>>,
    ) -> Member {
        let annotations = annotations.unwrap_or_default();
        let (argument_span, body_span) = (arguments.map(|a| a.span), body.map(|body| body.span));
        let is_plain = body.is_none() && arguments.is_none_or(|list| list.items.is_empty());
        let creation = argument_span.or(body_span).filter(|_| !is_plain);
        Member::EnumConstant(alloc(EnumConstant {
            modifiers: Modifiers { annotations, ..self.prefix(start, None).modifiers },
            name: self.named(name),
            arguments: arguments.map_or(&[], |list| list.items),
            body: body.map(|body| {
                alloc(ClassDeclaration { position: name.span.start, ..self.anonymous_class(body) })
            }),
            span: Span::new(start, body_span.or(argument_span).unwrap_or(name.span).end),
            creation_position: creation.unwrap_or(name.span).start,
        }))
    }

    pub fn initializer(&mut self, prefix: Prefix, body: Block) -> Mark<Member> {
        let is_static = prefix.keywords() == Keywords::STATIC;
        let is_bare = is_static || prefix.keywords().is_empty();
        if !is_bare || !prefix.modifiers.annotations.is_empty() {
            self.report_at(body.span.start, "illegal start of type");
        }
        let span = Span::new(prefix.start, body.span.end);
        self.start(Member::Initializer(alloc(Initializer { is_static, body, span })))
    }

    pub fn result_type(
        &mut self,
        ty: TypeRef,
        brackets: Option<Mark<Bracket>>,
    ) -> &'static TypeRef {
        let brackets = self.finish_optional(brackets);
        if let (TypeRefKind::Void, [first, ..]) = (ty.kind, brackets) {
            self.report(first.span, "'{' or ';' expected");
        }
        alloc(array_of(ty, brackets))
    }

    pub fn method(
        &mut self,
        prefix: Prefix,
        generic: Option<GenericHeader>,
        kind: MethodKind,
        name: Identifier,
        parameters: Parameters,
    ) -> Mark<Member> {
        let (mut modifiers, rest) = (prefix.modifiers, self.method_rest);
        if let Some(GenericHeader { annotations: later @ [_, ..], .. }) = generic {
            if matches!(kind, MethodKind::Constructor) {
                self.report(later[0].span, "illegal start of type");
            }
            modifiers.annotations = arena::copy(&[modifiers.annotations, later].concat());
        }
        let method = MethodDeclaration {
            kind,
            modifiers,
            type_parameters: generic.map_or(&[], |generic| generic.parameters),
            name: self.named(name),
            receiver: parameters.receiver,
            parameters: parameters.list,
            throws: rest.throws,
            body: rest.body,
            default_value: rest.default_value,
            span: Span::new(prefix.start, rest.end),
        };
        self.start(Member::Method(alloc(method)))
    }

    pub fn compact_constructor(
        &mut self,
        prefix: Prefix,
        name: Identifier,
        body: Block,
    ) -> Mark<Member> {
        let parameters = Parameters { receiver: None, list: &[] };
        let end = body.span.end;
        self.method_rest = MethodRest { body: Some(body), end, ..MethodRest::default() };
        self.method(prefix, None, MethodKind::CompactConstructor, name, parameters)
    }
}
