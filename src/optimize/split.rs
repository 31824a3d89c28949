//! Moves parts of an initializer that is too long into private methods.
//!
//! Everything is still evaluated in the same order. Stores to final statics stay, since only
//! `<clinit>` itself may make them (JVMS 6.5, `putstatic`).

use super::facts::Facts;
use super::pack::Packer;
use super::{Editor, is_part_of_initializer};
use crate::backend::ir::*;
use crate::model::symbols::Type;
use crate::semantics::typed::LocalId;
use clinit_grammar::Name;
use ristretto_classfile::FieldAccessFlags;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// In the estimate of `Facts`; well below the 65,535 bytes of a method.
const LARGEST_PART: usize = 16_000;
/// A call takes the place of a value only if the value is larger than this.
const SIZE_OF_CALL: usize = 8;
/// Each may take two of a method's 255 parameter slots.
const MOST_CAPTURED: usize = 100;

struct Splitter<'a, 'b> {
    editor: &'a mut Editor<'b>,
    finals: FxHashSet<Name>,
    /// The variables in scope that surely have a value, and so can be passed on.
    passable: Vec<LocalId>,
}

/// Statements that are to become one method.
#[derive(Default)]
struct Part {
    statements: Vec<Stmt>,
    captured: BTreeSet<LocalId>,
    size: usize,
}

impl Editor<'_> {
    pub(super) fn split(&mut self) {
        let fields = self.class.fields.iter();
        let finals = fields.filter(|field| field.flags.contains(FieldAccessFlags::FINAL));
        let finals: FxHashSet<Name> = finals.map(|field| field.name).collect();
        for index in 0..self.class.methods.len() {
            let method = &mut self.class.methods[index];
            if is_part_of_initializer(method)
                && let Some(mut body) = method.body.take()
            {
                walk_block(&mut Packer::new(self), &mut body);
                let finals = finals.clone();
                Splitter { editor: self, finals, passable: Vec::new() }.block(&mut body);
                self.class.methods[index].body = Some(body);
            }
        }
    }
}

impl Splitter<'_, '_> {
    fn can_move(&self, facts: &Facts) -> bool {
        let is_final = |field: &MemberRef| self.finals.contains(&field.name);
        facts.is_self_contained()
            && !facts.assigned_statics.iter().any(is_final)
            && facts.captured().count() <= MOST_CAPTURED
            && facts.captured().all(|variable| self.passable.contains(&variable))
    }

    /// Makes a method of the statements, and returns its call.
    fn call(&mut self, at: At, statements: Vec<Stmt>, passed: &[LocalId], result: Type) -> Expr {
        let body = Block { statements, ..Block::default() };
        let method = self.editor.add_method(passed, result, body);
        at.call_static(method, passed.iter().map(|&each| self.editor.local(each)).collect(), result)
    }

    fn move_value(&mut self, value: &mut Expr, size_to_exceed: usize) {
        let is_plain_value = matches!(
            value.kind,
            ExprKind::Invoke(..)
                | ExprKind::New(..)
                | ExprKind::ArrayLiteral(_)
                | ExprKind::Concatenate(_)
                | ExprKind::Cast(_)
        );
        let facts = Facts::of_expr(value);
        if is_plain_value && facts.size > size_to_exceed && self.can_move(&facts) {
            let (at, ty) = (At(value.position), value.ty);
            let statements = vec![at.finish_with(std::mem::replace(value, at.null()))];
            *value = self.call(at, statements, &Vec::from_iter(facts.captured()), ty);
        }
    }

    /// Shortens a block as far as it can, since many short ones can add up too.
    fn block(&mut self, block: &mut Block) {
        let scope = self.passable.len();
        let mut part = Part::default();
        for mut statement in std::mem::take(&mut block.statements) {
            let mut facts = Facts::of_statements(std::slice::from_mut(&mut statement));
            if facts.size > LARGEST_PART || !self.can_move(&facts) {
                self.statement(&mut statement);
                facts = Facts::of_statements(std::slice::from_mut(&mut statement));
            }
            let stays = matches!(statement.kind, StmtKind::Variable(..)) || !self.can_move(&facts);
            if stays || !part.has_room_for(&facts) {
                block.statements.extend(self.finish(std::mem::take(&mut part)));
            }
            if stays {
                self.keep(&mut statement);
                block.statements.push(statement);
            } else {
                part.add(statement, &facts);
            }
        }
        block.statements.extend(self.finish(part));
        self.passable.truncate(scope);
    }

    fn finish(&mut self, part: Part) -> Option<Stmt> {
        let at = At(part.statements.first()?.position);
        Some(at.run(self.call(at, part.statements, &Vec::from_iter(part.captured), Type::Void)))
    }

    /// A statement that cannot move can still give up the value that it stores.
    fn keep(&mut self, statement: &mut Stmt) {
        match &mut statement.kind {
            StmtKind::Variable(variable, Some(value)) => {
                self.move_value(value, SIZE_OF_CALL);
                self.passable.push(*variable);
            }
            StmtKind::Expression(Expr { kind: ExprKind::Assign(_, value), .. }) => {
                self.move_value(value, SIZE_OF_CALL);
            }
            _ => {}
        }
    }

    /// `fill2(fill1(new T[n]))`, where each method stores some elements and returns the array.
    fn filled_in_parts(&mut self, elements: Vec<Expr>, at: At, ty: Type) -> Expr {
        let variable = self.editor.new_variable(ty);
        let array = self.editor.local(variable);
        let mut filled = at.expr(ExprKind::NewArray(vec![at.int(elements.len() as i32)]), ty);
        let mut parts: Vec<Part> = Vec::new();
        for (index, element) in (0..).zip(elements) {
            let at = At(element.position);
            let mut store = at.store(at.element(array.clone(), at.int(index)), element);
            let facts = Facts::of_statements(std::slice::from_mut(&mut store));
            match parts.last_mut().filter(|part| part.has_room_for(&facts)) {
                Some(part) => part.add(store, &facts),
                None => parts.push_mut(Part::default()).add(store, &facts),
            }
        }
        for Part { mut statements, mut captured, .. } in parts {
            statements.push(at.finish_with(array.clone()));
            captured.remove(&variable);
            let passed: Vec<LocalId> = [variable].into_iter().chain(captured).collect();
            let mut call = self.call(at, statements, &passed, ty);
            if let ExprKind::Invoke(_, _, arguments) = &mut call.kind {
                arguments[0] = filled;
            }
            filled = call;
        }
        filled
    }
}

impl Part {
    fn has_room_for(&self, facts: &Facts) -> bool {
        self.size + facts.size <= LARGEST_PART
            && self.captured.len() + facts.captured().count() <= MOST_CAPTURED
    }

    fn add(&mut self, statement: Stmt, facts: &Facts) {
        self.statements.push(statement);
        self.captured.extend(facts.captured());
        self.size += facts.size;
    }
}

impl Rewriter for Splitter<'_, '_> {
    fn expr(&mut self, expr: &mut Expr) {
        if Facts::of_expr(expr).size <= LARGEST_PART {
            return;
        }
        walk_expr(self, expr);
        let can_move = self.can_move(&Facts::of_expr(expr));
        if let (ExprKind::ArrayLiteral(elements), true) = (&mut expr.kind, can_move) {
            *expr = self.filled_in_parts(std::mem::take(elements), At(expr.position), expr.ty);
        }
        self.move_value(expr, LARGEST_PART);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match &mut statement.kind {
            StmtKind::Block(block) => self.block(block),
            _ => walk_statement(self, statement),
        }
    }
}
