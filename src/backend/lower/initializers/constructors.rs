//! What a constructor that calls `super(...)` does besides its body (JLS 12.5).
//!
//! Before that call it stores the captured variables and the enclosing instance. After it, it runs
//! the initializers of instance fields and the instance blocks, in the order of the source.

use crate::backend::ir::{self, At, Expr, ExprKind, MemberRef, Parameter, Role, Stmt};
use crate::backend::lower::classes::ClassLowerer;
use crate::backend::lower::classes::layout::Capture;
use crate::model::symbols::Field;
use crate::semantics::typed;
use clinit_grammar::{ast, names};

/// A constructor that calls `super(...)`.
pub struct InitialConstructor {
    /// Among the methods of its class.
    pub index: usize,
    /// The parameter that holds the enclosing instance.
    pub outer: Option<Parameter>,
    pub start: At,
}

impl<'a> ClassLowerer<'a, '_> {
    pub fn initialize_instance_field(&mut self, field: &'static Field, value: &'a typed::Expr) {
        let assignment = self.assignment_to(field, value);
        self.instance_code.extend(assignment);
    }

    pub fn add_instance_block(&mut self, syntax: &ast::Initializer, block: &'a typed::Block) {
        let block = self.initializer_block(syntax, block);
        self.instance_code.push(block);
    }

    /// Called once all members are lowered, when it is known whether the class needs `outer_field`.
    pub fn complete_constructors(&mut self, outer_field: Option<MemberRef>) {
        self.nest.stale.note_fields(self.body, self.class.assertion_flag.is_some());
        let constructors = std::mem::take(&mut self.initial_constructors);
        let copies =
            std::iter::repeat_n(std::mem::take(&mut self.instance_code), constructors.len());
        for (constructor, initializers) in constructors.iter().zip(copies) {
            let prologue = self.prologue(constructor, outer_field);
            let method = &mut self.lowered.methods[constructor.index];
            let Some(body) = &mut method.body else { continue };
            if method.role == Role::ImplicitConstructor
                && prologue.is_empty()
                && !initializers.is_empty()
            {
                body.end =
                    self.nest.stale.end_of_default_constructor(self.class.symbol).or(body.end);
            }
            let call = body.statements.iter().position(is_constructor_call);
            let [before, after] = call.map_or([0, 0], |call| [call, call + 1]);
            body.statements.splice(after..after, initializers);
            body.statements.splice(before..before, prologue);
        }
    }

    fn prologue(
        &mut self,
        constructor: &InitialConstructor,
        outer_field: Option<MemberRef>,
    ) -> Vec<Stmt> {
        let at = constructor.start;
        let store =
            |field, value: Expr| at.store(at.field(self.class.this(at), field, value.ty), value);
        let store_capture =
            |capture: &Capture| store(capture.field, at.local(capture.variable, capture.ty));
        let mut prologue = Vec::from_iter(self.class.layout.captures.iter().map(store_capture));
        let Some(mut outer) = constructor.outer.map(|outer| at.parameter(&outer)) else {
            return prologue;
        };
        let checks_for_null = self.cx.options.target >= 25;
        if checks_for_null {
            outer = at.null_check(outer);
            self.nest.stale.note_null_check(&outer);
        }
        prologue.extend(match outer_field {
            Some(field) => Some(store(field, outer)),
            None => checks_for_null.then(|| at.run(outer)),
        });
        prologue
    }
}

fn is_constructor_call(statement: &Stmt) -> bool {
    let ir::StmtKind::Expression(expr) = &statement.kind else { return false };
    let call =
        if let ExprKind::Annotated(annotated) = &expr.kind { &annotated.value } else { expr };
    matches!(call.kind, ExprKind::Invoke(_, method, _) if method.name == names::INIT)
}
