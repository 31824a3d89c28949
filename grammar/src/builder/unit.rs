//! The top level of a file, whose items the grammar accepts in any order.

use super::{Builder, Delimited, Mark, Prefix};
use crate::Feature;
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::{Kind, Token};
use crate::recovery::{DECLARATION_EXPECTED, PACKAGE_IN_COMPACT_FILE};
use crate::{Name, Position, Span, SyntaxError};

#[derive(Default)]
pub(super) struct Unit {
    package: Option<&'static PackageDeclaration>,
    imports: Vec<Import>,
    module: Option<&'static ModuleDeclaration>,
    /// The start of the first class, method or field.
    first_member: Option<Position>,
    stray_semicolon: Option<Span>,
    /// The tokens are the bodies of methods, which the grammar takes for initializers.
    has_only_blocks: bool,
}

impl Builder<'_> {
    pub fn package(&mut self, prefix: Prefix, keyword: Token, name: List<Identifier>, end: Token) {
        if !prefix.keywords().is_empty() {
            self.report(keyword.span, DECLARATION_EXPECTED);
        } else if self.lexed.tokens.first().is_some_and(|first| first.span.start < prefix.start) {
            self.report(keyword.span, "class, interface, enum, or record expected");
        }
        for part in name {
            self.named(*part);
        }
        let (annotations, span) = (prefix.modifiers.annotations, keyword.span.to(end.span));
        self.unit.package = Some(alloc(PackageDeclaration { annotations, name, span }));
    }

    pub fn import(
        &mut self,
        kind: ImportKind,
        name: Mark<Identifier>,
        star: Option<Token>,
        span: Span,
    ) {
        let name = self.finish(name);
        let kind = match (kind, star, name) {
            (ImportKind::SingleType, Some(_), _) => ImportKind::TypeOnDemand,
            (ImportKind::SingleStatic, Some(_), _) => ImportKind::StaticOnDemand,
            (ImportKind::Module, Some(star), _) => {
                self.report(star.span, "<identifier> expected");
                kind
            }
            (ImportKind::SingleType | ImportKind::SingleStatic, None, [only]) => {
                self.report_at(only.span.end, "'.' expected");
                kind
            }
            _ => kind,
        };
        if self.unit.first_member.is_some() || self.unit.module.is_some() {
            self.report(span, DECLARATION_EXPECTED);
        } else if let Some(semicolon) = self.unit.stray_semicolon.take()
            && self.features.release >= 21
        {
            self.report(semicolon, "extraneous semicolon");
        }
        self.unit.imports.push(Import { kind, name, span });
    }

    pub fn module(
        &mut self,
        prefix: Prefix,
        is_open: bool,
        name: List<Identifier>,
        directives: &[Directive],
        span: Span,
    ) {
        self.allow_only(Keywords::empty(), prefix, span.start);
        if self.lexed.tokens.last().is_some_and(|last| last.span.end > span.end) {
            self.report_at(span.end, "<end of input> expected");
        }
        self.unit.module = Some(alloc(ModuleDeclaration {
            annotations: prefix.modifiers.annotations,
            has_deprecated_tag: prefix.modifiers.keywords.contains(Keywords::DEPRECATED_TAG),
            is_open,
            name,
            directives: arena::copy(directives),
            span,
        }));
    }

    pub fn requires(&mut self, modifiers: &[Token]) -> DirectiveKind {
        let mut has = |kind| {
            let mut found = modifiers.iter().filter(|token| token.kind == kind);
            let first = found.next();
            if let Some(again) = found.next() {
                self.report(again.span, "repeated modifier");
            }
            first.is_some()
        };
        DirectiveKind::Requires {
            is_transitive: has(Kind::Transitive),
            is_static: has(Kind::Static),
        }
    }

    pub fn top_level_member(&mut self, start: Position, first: Mark<Member>) {
        self.unit.first_member.get_or_insert(start);
        match self.stacks.members[first.0] {
            Member::Initializer(_) if self.unit.has_only_blocks => {}
            Member::Initializer(block) => self.report_at(block.span.start, DECLARATION_EXPECTED),
            Member::Method(method) if !matches!(method.kind, MethodKind::Method { .. }) => {
                self.report(method.name.span, "invalid method declaration; return type required");
            }
            Member::Class(class) if self.has_tag_after_modifiers(class) => {
                let mut tagged = *class;
                tagged.modifiers.keywords |= Keywords::DEPRECATED_TAG;
                self.stacks.members[first.0] = Member::Class(alloc(tagged));
            }
            _ => {}
        }
    }

    /// For a top-level class, javac also reads the comment right before `class` or `interface`.
    fn has_tag_after_modifiers(&self, class: &ClassDeclaration) -> bool {
        let tokens = &self.lexed.tokens;
        let name = tokens.partition_point(|token| token.span.start < class.name.span.start);
        let keyword = name.checked_sub(if class.kind == ClassKind::Annotation { 2 } else { 1 });
        keyword
            .is_some_and(|at| self.lexed.deprecated.binary_search(&tokens[at].span.start).is_ok())
    }
    pub fn top_level_semicolon(&mut self, semicolon: Token) {
        self.unit.stray_semicolon.get_or_insert(semicolon.span);
    }

    pub fn expect_only_blocks(&mut self) {
        self.unit.has_only_blocks = true;
    }

    pub fn finish_blocks(&mut self) -> List<Block> {
        self.report_unexcused();
        let blocks = self.stacks.members.iter().filter_map(|member| match member {
            Member::Initializer(initializer) => Some(initializer.body),
            _ => None,
        });
        arena::copy(&Vec::from_iter(blocks))
    }

    fn report_unexcused(&mut self) {
        let unexcused = self.provisional.drain(..);
        self.errors.extend(unexcused.map(|(position, message)| SyntaxError::at(position, message)));
    }

    /// Call it once the whole file has been parsed.
    pub fn finish_unit(&mut self, implicit_class_name: Name) -> CompilationUnit {
        self.report_unexcused();
        let classes = self.stacks.members.iter().map(|member| match member {
            Member::Class(class) => Some(*class),
            _ => None,
        });
        let classes: Option<Vec<_>> = classes.collect();
        let classes = classes.unwrap_or_else(|| vec![self.implicit_class(implicit_class_name)]);
        let Unit { package, module, .. } = self.unit;
        let imports = arena::copy(&self.unit.imports);
        CompilationUnit {
            package,
            imports,
            classes: arena::copy(&classes),
            module,
            anonymous_bases: &[],
        }
    }

    /// The class of a compact source file (JLS 8.1.8).
    fn implicit_class(&mut self, name: Name) -> &'static ClassDeclaration {
        if let Some(package) = self.unit.package {
            self.report(package.span, PACKAGE_IN_COMPACT_FILE);
        }
        let start = self.unit.first_member.unwrap_or(0);
        self.features.note(Feature::CompactSourceFiles, start);
        let span = Span::new(start, self.lexed.tokens.last().map_or(start, |last| last.span.end));
        let items = arena::copy(&self.stacks.members);
        let position = match items.first() {
            Some(Member::Field(field)) => field.name.span.start,
            Some(Member::Method(method)) => method.name.span.start,
            Some(Member::Class(class)) => class.position,
            _ => start,
        };
        let spelled = crate::lexer::lex(name.as_str()).tokens;
        if !matches!(spelled[..], [only] if only.is_word(name)) {
            self.report_at(position, format!("bad file name: {name}"));
        }
        let name = Identifier { name, span: Span::at(position) };
        let body = super::unnamed(Delimited { items, span });
        alloc(ClassDeclaration { name, is_implicit: true, position, ..body })
    }
}
