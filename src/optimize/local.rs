//! Lets a loop reach a static array through a local variable.
//!
//! While a class is being initialized, the JVM resolves each use of its statics anew, and does not
//! compile the loop around one. The field is still stored where the source stores it.

use super::Editor;
use super::facts::Facts;
use crate::backend::ir::*;
use crate::semantics::typed::LocalId;
use clinit_grammar::Name;
use ristretto_classfile::FieldAccessFlags;

/// A static that is known to hold the array that the initializer created for it.
#[derive(Clone, Copy)]
struct Created {
    field: MemberRef,
    is_final: bool,
    /// Down to this depth, neither it nor its rows are null.
    dimensions: usize,
}

struct Filler<'a, 'b> {
    editor: &'a mut Editor<'b>,
    created: Vec<Created>,
    changed: Vec<Name>,
}

impl Editor<'_> {
    /// Returns the fields that it did so for.
    pub(super) fn fill_through_locals(&mut self) -> Vec<Name> {
        let Some(mut statements) = self.body().map(|body| std::mem::take(&mut body.statements))
        else {
            return Vec::new();
        };
        let mut filler = Filler { editor: self, created: Vec::new(), changed: Vec::new() };
        filler.sequence(&mut statements);
        let changed = filler.changed;
        if let Some(body) = self.body() {
            body.statements = statements;
        }
        changed
    }
}

impl Filler<'_, '_> {
    /// Statements that run one after the other, and once.
    fn sequence(&mut self, statements: &mut [Stmt]) {
        for statement in statements {
            if let StmtKind::Block(Block { statements, match_handler: None, .. }) =
                &mut statement.kind
            {
                self.sequence(statements);
                continue;
            }
            let facts = Facts::of_statements(std::slice::from_mut(statement));
            self.forget_what_changes(&facts);
            self.created.extend(self.creation(statement));
            if matches!(statement.kind, StmtKind::Loop(_) | StmtKind::Labeled(..)) && facts.has_loop
            {
                self.use_locals(statement, &facts);
            }
        }
    }

    fn forget_what_changes(&mut self, facts: &Facts) {
        if self.created.is_empty() {
            return;
        }
        // Another class's initializer is other code too.
        let is_foreign = |field| self.editor.own_field(field).is_none();
        let runs_other_code = facts.runs_other_code || facts.used_statics.iter().any(is_foreign);
        self.created.retain_mut(|created| {
            if runs_other_code || facts.stores_reference_element {
                created.dimensions = 1;
            }
            !facts.assigned_statics.contains(&created.field)
                && (created.is_final || !runs_other_code)
        });
    }

    fn creation(&self, statement: &Stmt) -> Option<Created> {
        let StmtKind::Expression(Expr { kind: ExprKind::Assign(target, value), .. }) =
            &statement.kind
        else {
            return None;
        };
        let (field, dimensions) = match (&target.kind, &value.kind) {
            (ExprKind::Static(field), ExprKind::NewArray(lengths)) => (*field, lengths.len()),
            (ExprKind::Static(field), ExprKind::ArrayLiteral(_)) => (*field, 1),
            _ => return None,
        };
        let is_final = self.editor.own_field(&field)?.flags.contains(FieldAccessFlags::FINAL);
        Some(Created { field, is_final, dimensions })
    }

    fn use_locals(&mut self, repeated: &mut Stmt, facts: &Facts) {
        let mut arrays = self.created.clone();
        arrays.retain(|created| facts.used_statics.contains(&created.field));
        let mut messages = Messages { arrays: &arrays, facts, would_change: false };
        messages.statement(repeated);
        if arrays.is_empty() || messages.would_change {
            return;
        }
        let at = At(repeated.position);
        let mut statements = Vec::new();
        for Created { field, .. } in arrays {
            let Some(ty) = self.editor.own_field(&field).map(|own| own.ty.erasure()) else {
                continue;
            };
            let variable = self.editor.new_variable(ty);
            Substitution { field, variable }.statement(repeated);
            statements.push(at.declare(variable, at.expr(ExprKind::Static(field), ty)));
            if !self.changed.contains(&field.name) {
                self.changed.push(field.name);
            }
        }
        statements.push(std::mem::replace(repeated, at.statement(StmtKind::Empty)));
        *repeated = at.block(statements, None);
    }
}

struct Substitution {
    field: MemberRef,
    variable: LocalId,
}

impl Rewriter for Substitution {
    fn expr(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::Static(field) if field == self.field => {
                expr.kind = ExprKind::Local(self.variable);
            }
            _ => walk_expr(self, expr),
        }
    }
}

/// The message of a `NullPointerException` spells out what was null, with the names of fields and
/// the slots of locals (JEP 358). This finds a use whose message would change.
struct Messages<'a> {
    arrays: &'a [Created],
    facts: &'a Facts,
    would_change: bool,
}

impl Messages<'_> {
    /// How many dimensions of a value are known not to be null.
    fn dimensions(&self, expr: &Expr) -> usize {
        match &expr.kind {
            ExprKind::Static(field) => {
                let created = self.arrays.iter().find(|created| created.field == *field);
                created.map_or(0, |created| created.dimensions)
            }
            ExprKind::Element(array, _) => self.dimensions(array).saturating_sub(1),
            ExprKind::New(..) | ExprKind::Constant(..) => 1,
            _ => 0,
        }
    }

    fn dereference(&mut self, subject: &mut Expr) {
        if self.dimensions(subject) > 0 || matches!(subject.kind, ExprKind::Invoke(..)) {
            return;
        }
        let named = Facts::of_expr(subject);
        self.would_change |= named.captured().any(|each| self.facts.declared.contains(&each))
            || self.arrays.iter().any(|created| named.used_statics.contains(&created.field));
    }
}

impl Rewriter for Messages<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Field(subject, _)
            | ExprKind::Element(subject, _)
            | ExprKind::ArrayLength(subject)
            | ExprKind::Deconstruct(_, subject) => self.dereference(subject),
            ExprKind::Invoke(Dispatch::Virtual | Dispatch::Special, _, arguments) => {
                arguments.iter_mut().take(1).for_each(|receiver| self.dereference(receiver));
            }
            _ => {}
        }
        walk_expr(self, expr);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match &mut statement.kind {
            StmtKind::Throw(exception) => self.dereference(exception),
            // Its lock passes through a temporary, whose slot would move.
            StmtKind::Synchronized(..) => self.would_change = true,
            _ => {}
        }
        walk_statement(self, statement);
    }
}
