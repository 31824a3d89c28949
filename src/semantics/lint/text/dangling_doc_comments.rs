//! `dangling-doc-comments`: a documentation comment that belongs to no declaration.
//!
//! javac charges such a comment to the next declaration, whose `@SuppressWarnings` therefore
//! counts. It forgets those that it has met when it comes to a statement or to the end of a body.

use super::pieces::{Piece, PieceKind};
use crate::base::diagnostic::{Lint, Log, Turn, problems};
use crate::model::symbols::FieldSyntax;
use crate::semantics::lint::Linter;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Block, ClassBody, Expr, ExprKind, LambdaBody, LocalId, LocalKind, Member, Stmt, StmtKind,
    Tables,
};
use clinit_grammar::{Position, Span, ast, names};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::VecDeque;

problems! {
    enum Concern {
        DanglingComment => "documentation comment is not attached to any declaration"
            caption "javadoc ignores this comment"
            note "only the last comment before the modifiers of a declaration documents it"
            help "move it there, or make it a plain comment",
    }
}

#[derive(Clone, Copy)]
struct Comment {
    span: Span,
    /// The start of the token that follows it.
    token: Position,
}

#[derive(Default)]
pub struct Comments {
    /// Those that no declaration has taken yet, in the order of the text.
    ahead: VecDeque<Comment>,
    /// When the declarations were checked, by their start.
    turns: FxHashMap<Position, Turn>,
}

impl Comments {
    pub fn among(text: &str, pieces: &[Piece]) -> Comments {
        let (mut ahead, mut following) = (VecDeque::new(), None::<Comment>);
        let is_comment =
            |piece: &&Piece| matches!(piece.kind, PieceKind::Comment | PieceKind::DocComment);
        for &Piece { kind, span } in pieces.iter().rev().filter(is_comment) {
            let rest = text.as_bytes()[span.end as usize..].trim_ascii_start();
            let next = (text.len() - rest.len()) as Position;
            let adjacent = following.filter(|comment| comment.span.start == next);
            let comment = Comment { span, token: adjacent.map_or(next, |comment| comment.token) };
            // A script may begin with `///usr/bin/env java`.
            if kind == PieceKind::DocComment && !(span.start == 0 && text.starts_with("///")) {
                ahead.push_front(comment);
            }
            following = Some(comment);
        }
        Comments { ahead, ..Comments::default() }
    }

    #[inline]
    pub fn note_declaration(&mut self, declaration: Span, log: &mut Log) {
        if !self.ahead.is_empty() {
            self.turns.entry(declaration.start).or_insert_with(|| log.next_turn());
        }
    }

    /// Those before a token that starts before `end`.
    fn take(&mut self, end: Position) -> Vec<Comment> {
        let count = self.ahead.iter().take_while(|comment| comment.token < end).count();
        self.ahead.drain(..count).collect()
    }
}

struct Walk<'a, 'b> {
    linter: &'a mut Linter<'b>,
    tables: &'a Tables,
    /// The declarations that have no comment of their own share one list, which each may replace.
    shared: Vec<Comment>,
    /// That of the innermost class or member.
    turn: Turn,
}

pub fn check(linter: &mut Linter, class: &ClassBody, tables: &Tables) {
    if !linter.lints.comments.ahead.is_empty() && !class.syntax.is_implicit {
        Walk { linter, tables, shared: Vec::new(), turn: Turn::default() }.class(class);
    }
}

/// Just behind the brace that opens the body.
fn end_of_header(text: &str, class: &ast::ClassDeclaration) -> Position {
    let types = class.superclass.into_iter().chain(class.interfaces).chain(class.permits);
    let ends = types.map(|ty| ty.span.end).chain(class.components.iter().map(|each| each.span.end));
    let from = ends.fold(class.name.span.end, Position::max);
    let brace = text.get(from as usize..).and_then(|rest| rest.find('{'));
    from + brace.map_or(0, |offset| offset as Position + 1)
}

fn end_of_declarator(variable: &ast::Variable) -> Position {
    variable.initializer.map_or(variable.span.end + 1, |value| value.span.start)
}

impl Walk<'_, '_> {
    /// Takes the comments up to `head_end` for the declaration, and then walks what is `inside`.
    fn declare(&mut self, all: Span, head_end: Position, inside: impl FnOnce(&mut Self)) {
        let mut strays = self.linter.lints.comments.take(head_end);
        let own = strays.iter().rposition(|comment| comment.token == all.start);
        let is_documented = own.map(|index| strays.remove(index)).is_some();
        if !is_documented && !strays.is_empty() {
            self.shared = std::mem::take(&mut strays);
        }
        let turn = self.linter.lints.comments.turns.get(&all.start).copied().unwrap_or(self.turn);
        let outer = std::mem::replace(&mut self.turn, turn);
        inside(self);
        self.turn = outer;
        if !is_documented {
            strays = std::mem::take(&mut self.shared);
        }
        strays.sort_by_key(|comment| (comment.token, Reverse(comment.span.start)));
        for Comment { span, .. } in strays {
            let warning =
                self.linter.warn(Lint::DanglingDocComments, span, Concern::DanglingComment);
            (warning.judged_at, warning.turn) = (Some(all.start), turn);
        }
    }

    fn forget(&mut self, end: Position) {
        self.linter.lints.comments.take(end);
    }

    /// javac loses the comments of a token that it looks ahead to: the first after `end`.
    fn forget_next(&mut self, end: Position) {
        let text = self.linter.lints.unit.file.text();
        let is_next = |comment: &&Comment| {
            text.get(end as usize..comment.span.start as usize)
                .is_some_and(|gap| gap.trim().is_empty())
        };
        if let Some(&Comment { token, .. }) =
            self.linter.lints.comments.ahead.front().filter(is_next)
        {
            self.forget(token + 1);
        }
    }

    fn body(&mut self, block: &Block) {
        // Most bodies have no documentation comment in them.
        if self.linter.lints.comments.ahead.front().is_some_and(|next| next.token < block.span.end)
        {
            self.statements(&block.statements);
            self.forget(block.span.end);
        }
    }

    fn member(&mut self, member: &Member) {
        match member {
            Member::Field(field, value) => match field.syntax {
                FieldSyntax::Variable(syntax) => {
                    self.declare(syntax.span, end_of_declarator(syntax), |this| this.exprs(value));
                }
                FieldSyntax::EnumConstant(syntax) => {
                    let head_end =
                        syntax.arguments.last().map_or(syntax.name.span, |last| last.span).end;
                    self.declare(syntax.span, head_end, |this| this.exprs(value));
                    if syntax.span == syntax.name.span {
                        self.forget_next(syntax.span.end);
                    }
                }
                FieldSyntax::Component(_) | FieldSyntax::None => {}
            },
            Member::Method(method) => {
                let Some(syntax) = method.symbol.syntax else { return };
                let head_end = syntax.body.map_or(syntax.span.end, |body| body.span.start + 1);
                self.declare(syntax.span, head_end, |this| {
                    method.body.iter().for_each(|body| this.body(body))
                });
            }
            Member::Initializer(_, body) => self.body(body),
            Member::Class(class) => self.class(class),
        }
    }
}

impl<'t> Visitor<'t> for Walk<'_, '_> {
    fn class(&mut self, class: &'t ClassBody) {
        let members = |this: &mut Self| class.members.iter().for_each(|member| this.member(member));
        if class.syntax.name.name == names::EMPTY {
            return members(self);
        }
        let head_end = end_of_header(self.linter.lints.unit.file.text(), class.syntax);
        self.declare(class.syntax.span, head_end, members);
    }

    fn statement(&mut self, statement: &'t Stmt) {
        self.forget(statement.span.start + 1);
        // The first part of a `for` is no statement to javac.
        if let StmtKind::For(parts) = &statement.kind
            && let Some(&Stmt { kind: StmtKind::Variable(variable, _), .. }) = parts.init.first()
        {
            self.declaration(variable);
        }
        walk::statement(self, statement);
    }

    fn declaration(&mut self, variable: LocalId) {
        let local = self.tables[variable];
        let is_declared = matches!(local.kind, LocalKind::Variable | LocalKind::Resource);
        if let Some(syntax) = local.syntax.filter(|_| is_declared) {
            // No comment documents a local variable, so its start is of no use.
            let rest = Span::new(syntax.name.span.end - 1, syntax.span.end);
            self.declare(rest, end_of_declarator(syntax), |_| ());
        }
    }

    fn expr(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Lambda(lambda) if let LambdaBody::Block(block) = &lambda.body => {
                self.body(block)
            }
            _ => walk::expr(self, expr),
        }
    }
}
