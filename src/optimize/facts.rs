//! What a piece of an initializer does, as far as its tree shows.

use crate::backend::ir::*;
use crate::semantics::typed::{JumpTarget, LocalId};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Most nodes take fewer bytes, and the callers leave room for the others.
const BYTES_OF_NODE: usize = 4;
const BYTES_OF_CASE: usize = 12;

/// Their static methods run no code of the program when they are given numbers.
const ARITHMETIC_CLASSES: [&str; 5] = [
    "java/lang/Math",
    "java/lang/StrictMath",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Character",
];

#[derive(Default)]
pub(super) struct Facts {
    /// An estimate of the code, in bytes.
    pub size: usize,
    pub declared: FxHashSet<LocalId>,
    used: BTreeSet<LocalId>,
    assigned: FxHashSet<LocalId>,
    pub used_statics: Vec<MemberRef>,
    pub assigned_statics: Vec<MemberRef>,
    targets: FxHashSet<JumpTarget>,
    jumps: Vec<JumpTarget>,
    /// The code after it may count on its not completing, or on a handler around it.
    is_tied: bool,
    pub has_loop: bool,
    pub has_call: bool,
    /// A call or a creation that can run code of the program.
    pub runs_other_code: bool,
    pub stores_reference_element: bool,
}

impl Facts {
    pub fn of_expr(expr: &mut Expr) -> Facts {
        let mut facts = Facts::default();
        facts.expr(expr);
        facts
    }

    pub fn of_statements(statements: &mut [Stmt]) -> Facts {
        let mut facts = Facts::default();
        statements.iter_mut().for_each(|statement| facts.statement(statement));
        facts
    }

    /// The variables from around the piece that it uses.
    pub fn captured(&self) -> impl Iterator<Item = LocalId> {
        self.used.iter().copied().filter(|variable| !self.declared.contains(variable))
    }

    /// Whether only the values of `captured` link it to the method that it stands in.
    pub fn is_self_contained(&self) -> bool {
        !self.is_tied
            && self.assigned.is_subset(&self.declared)
            && self.jumps.iter().all(|target| self.targets.contains(target))
    }

    fn assignment(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Local(variable) => self.assigned.extend([*variable]),
            ExprKind::Static(field) => self.assigned_statics.push(*field),
            ExprKind::After(_, variable) => self.assignment(variable),
            ExprKind::Element(..) => self.stores_reference_element |= target.ty.is_reference(),
            _ => {}
        }
    }

    fn switch(&mut self, switch: &Switch) {
        self.targets.insert(switch.label);
        self.size +=
            switch.cases.iter().map(|case| case.values.len()).sum::<usize>() * BYTES_OF_CASE;
    }
}

impl Rewriter for Facts {
    fn expr(&mut self, expr: &mut Expr) {
        self.size += BYTES_OF_NODE;
        match &expr.kind {
            ExprKind::Local(variable) => self.used.extend([*variable]),
            ExprKind::Static(field) => self.used_statics.push(*field),
            ExprKind::Assign(target, _) | ExprKind::Increment(_, target) => self.assignment(target),
            ExprKind::CompoundAssign(assignment) => self.assignment(&assignment.target),
            ExprKind::Append(target, _) => {
                self.assignment(target);
                self.runs_other_code = true;
            }
            ExprKind::ArrayLiteral(elements) => self.size += elements.len() * BYTES_OF_NODE,
            ExprKind::Switch(switch) => self.switch(switch),
            ExprKind::Deconstruct(..) => (self.is_tied, self.runs_other_code) = (true, true),
            ExprKind::Invoke(_, method, arguments) => {
                self.has_call = true;
                self.runs_other_code |= !ARITHMETIC_CLASSES.contains(&method.owner.as_str())
                    || arguments.iter().any(|argument| !argument.ty.is_primitive());
            }
            ExprKind::New(..) | ExprKind::InvokeDynamic(..) | ExprKind::Concatenate(_) => {
                (self.has_call, self.runs_other_code) = (true, true);
            }
            _ => {}
        }
        walk_expr(self, expr);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        self.size += BYTES_OF_NODE;
        match &statement.kind {
            StmtKind::Loop(repeated) => {
                let condition = repeated.condition.as_ref();
                self.is_tied |= condition.is_none_or(|each| each.0.constant().is_some());
                self.targets.insert(repeated.label);
                self.has_loop = true;
            }
            StmtKind::Labeled(label, _) => self.targets.extend([*label]),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Break(target) | StmtKind::Continue(target) | StmtKind::Yield(target, _) => {
                self.jumps.push(*target);
            }
            StmtKind::Return(_) | StmtKind::Throw(_) => self.is_tied = true,
            _ => {}
        }
        walk_statement(self, statement);
    }

    fn declaration(&mut self, variable: LocalId) {
        self.declared.insert(variable);
    }
}
