//! Statements, switches and patterns.

use super::{Builder, Delimited, LocalType, Mark, leaf, variable};
use crate::Feature;
use crate::arena::{self, alloc};
use crate::ast::*;
use crate::lexer::Token;
use crate::{Position, Span, names};

/// What follows the type in a pattern.
#[derive(Clone, Copy)]
pub(crate) enum PatternRest {
    Variable(Identifier),
    Components(Delimited<Pattern>),
}

#[inline]
pub(crate) fn statement(kind: StmtKind, first: Span, last: Span) -> Stmt {
    Stmt { kind, span: first.to(last) }
}

pub(crate) fn block_statement(block: Block) -> Stmt {
    Stmt { kind: StmtKind::Block(block.statements), span: block.span }
}

pub(crate) fn if_statement(
    keyword: Token,
    condition: Expr,
    then: Stmt,
    otherwise: Option<Stmt>,
) -> Stmt {
    let kind = StmtKind::If(alloc(If { condition, then, otherwise }));
    statement(kind, keyword.span, otherwise.unwrap_or(then).span)
}

pub(crate) fn switch_expression(keyword: Token, selector: Expr, cases: Delimited<Case>) -> Expr {
    let switch = alloc(Switch { selector, cases: cases.items });
    leaf(ExprKind::Switch(switch), keyword.span.to(cases.span))
}

pub(crate) fn default_case(keyword: Token, body: CaseBody, end: Position) -> &'static Case {
    let labels = arena::copy(&[CaseLabel::Default(keyword.span)]);
    alloc(Case { labels, guard: None, body, span: Span::new(keyword.span.start, end) })
}

impl Builder<'_> {
    #[inline]
    fn check_statement_expression(&mut self, value: &Expr) {
        use ExprKind::*;
        let has_effect = matches!(value.kind, Call(_) | ConstructorCall(_) | New(_))
            || matches!(value.kind, Assign(..) | CompoundAssign(..) | Increment(..));
        // javac takes `a < b` at the start of a statement for the start of a type.
        if let Binary(BinaryOperator::Less, Expr { kind: Name(_) | Select(..), .. }, right) =
            value.kind
        {
            self.report_at(right.span.start, "> or ',' expected");
        } else if !has_effect {
            self.report_at(value.position, "not a statement");
        }
    }

    pub fn expression_statement(&mut self, value: Expr, last: Span) -> Stmt {
        self.check_statement_expression(&value);
        statement(StmtKind::Expression(alloc(value)), value.span, last)
    }

    /// The body of an `if`, a loop or a label.
    pub fn substatement(&mut self, body: Stmt) -> Stmt {
        match body.kind {
            StmtKind::Variables([first, ..]) => {
                self.report(first.name.span, "variable declaration not allowed here");
            }
            StmtKind::Class(class) => {
                let message = "class, interface or enum declaration not allowed here";
                self.report_at(class.position, message);
            }
            _ => {}
        }
        body
    }

    pub fn try_statement(
        &mut self,
        resources: Option<List<Resource>>,
        body: Block,
        catches: Option<Mark<&'static Catch>>,
        finally: Option<Block>,
        span: Span,
    ) -> Stmt {
        if resources.is_none() && catches.is_none() && finally.is_none() {
            self.report_at(span.start, "'try' without 'catch', 'finally' or resource declarations");
        }
        let (resources, catches) = (resources.unwrap_or_default(), self.finish_optional(catches));
        Stmt { kind: StmtKind::Try(alloc(Try { resources, body, catches, finally })), span }
    }

    pub fn existing_resource(&mut self, value: Expr) -> Resource {
        if !matches!(value.kind, ExprKind::Name(_) | ExprKind::Select(..) | ExprKind::This(_)) {
            let message = "the try-with-resources resource must either be a variable declaration \
                or an expression denoting a reference to a final or effectively final variable";
            self.report_at(value.position, message);
        }
        self.features.note(Feature::ResourceVariables, value.span.end);
        Resource::Existing(alloc(value))
    }

    pub fn switch_statement(
        &mut self,
        keyword: Token,
        selector: Expr,
        cases: Delimited<Case>,
    ) -> Stmt {
        for case in cases.items {
            if let CaseBody::Expression(value) = case.body {
                self.check_statement_expression(value);
            }
        }
        let switch = alloc(Switch { selector, cases: cases.items });
        statement(StmtKind::Switch(switch), keyword.span, cases.span)
    }

    pub fn case(
        &mut self,
        labels: Mark<CaseLabel>,
        guard: Option<(Position, &'static Expr)>,
        body: CaseBody,
        span: Span,
    ) -> &'static Case {
        let labels = self.finish(labels);
        let mut follows_null = false;
        for (index, label) in labels.iter().enumerate() {
            let start = match label {
                CaseLabel::Constant(value) => value.span.start,
                CaseLabel::Pattern(pattern) => pattern.span.start,
                CaseLabel::Default(span) => span.start,
            };
            if index > 0 {
                self.features.note(Feature::MultipleCaseLabels, start);
            }
            if !matches!(label, CaseLabel::Constant(_)) {
                self.features.note(Feature::SwitchPatterns, start);
            }
            if let (CaseLabel::Default(span), false) = (label, follows_null) {
                self.report(*span, "default label not allowed here");
            }
            follows_null = matches!(label, CaseLabel::Constant(value)
                if matches!(value.without_parentheses().kind, ExprKind::Literal(Literal::Null)));
        }
        if let Some((position, _)) = guard
            && !matches!(labels.last(), Some(CaseLabel::Pattern(_)))
        {
            self.report_at(position, "guards are only allowed for case with a pattern");
        }
        alloc(Case { labels, guard: guard.map(|guard| guard.1), body, span })
    }

    pub fn pattern(&mut self, LocalType { prefix, ty }: LocalType, rest: PatternRest) -> Pattern {
        match rest {
            PatternRest::Variable(name) => {
                self.allow_only(Keywords::FINAL, prefix, ty.span.start);
                let variable = alloc(variable(prefix, ty, name.into()));
                Pattern { kind: PatternKind::Type(variable), span: variable.span }
            }
            PatternRest::Components(components) => {
                self.allow_only(Keywords::empty(), prefix, prefix.start);
                if let [first, ..] = prefix.modifiers.annotations {
                    self.report(first.span, "annotations not allowed on record patterns");
                }
                self.features.note(Feature::RecordPatterns, components.span.start);
                let kind = PatternKind::Record(ty, components.items);
                Pattern { kind, span: ty.span.to(components.span) }
            }
        }
    }

    /// Unlike a pattern at the top, it may say `var`.
    pub fn component_pattern(&mut self, declared: LocalType, rest: PatternRest) -> Pattern {
        let ty = match rest {
            PatternRest::Variable(name) => self.local_variable(declared, name.into()).ty,
            PatternRest::Components(_) => declared.ty,
        };
        self.pattern(LocalType { ty, ..declared }, rest)
    }

    pub fn match_all(&mut self, name: Identifier) -> Pattern {
        if name.name != names::UNDERSCORE {
            self.report_at(name.span.end, "<identifier> expected");
        }
        Pattern { kind: PatternKind::MatchAll, span: name.span }
    }
}
