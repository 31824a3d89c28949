//! Blocks and statements (JLS 14).

mod completion;
mod jump;
mod pattern;
mod switch;
mod switch_labels;
mod try_statement;
mod variable;

pub use completion::returns_of;
pub use jump::{BodyState, fill_results};
pub use switch::PendingSwitch;

use super::Checker;
use super::problem::StatementProblem;
use crate::base::constant::Constant;
use crate::model::symbols::{Type, Wildcard};
use crate::semantics::typed::{Block, Expr, For, ForEach, If, LocalKind, Loop, Stmt, StmtKind};
use clinit_grammar::ast::{self, StmtKind as Syntax};
use jump::JumpKind;

impl Checker {
    pub fn block(&mut self, block: &ast::Block) -> Block {
        Block {
            statements: self.scoped(|this| this.statements(block.statements)),
            span: block.span,
        }
    }

    /// What they declare stays in scope.
    pub fn statements(&mut self, statements: &'static [ast::Stmt]) -> Vec<Stmt> {
        let mut checked = Vec::with_capacity(statements.len());
        for statement in statements {
            match statement.kind {
                Syntax::Variables(variables) => {
                    checked.extend(variables.iter().map(|variable| {
                        let (id, value) = self.local_variable(variable, LocalKind::Variable);
                        Stmt { kind: StmtKind::Variable(id, value), span: variable.span }
                    }));
                }
                _ => checked.push(self.statement(statement)),
            }
        }
        checked
    }

    fn statement(&mut self, syntax: &'static ast::Stmt) -> Stmt {
        let span = syntax.span;
        self.body.statement_start = span.start;
        let kind = match syntax.kind {
            Syntax::Empty => StmtKind::Empty,
            Syntax::Block(statements) => {
                StmtKind::Block(self.scoped(|this| this.statements(statements)))
            }
            Syntax::Variables(_) => StmtKind::Block(self.statements(std::slice::from_ref(syntax))),
            Syntax::Class(declaration) => self
                .local_class(declaration)
                .map_or(StmtKind::Empty, |body| StmtKind::Class(Box::new(body))),
            Syntax::Expression(expr) => self.expression_statement(expr),
            Syntax::If(parts) => self.if_statement(syntax, parts),
            Syntax::While(parts) => self.while_statement(syntax, parts),
            Syntax::Do(parts) => self.do_statement(syntax, parts),
            Syntax::For(parts) => self.for_statement(syntax, parts),
            Syntax::ForEach(parts) => self.scoped(|this| this.for_each(syntax, parts)),
            Syntax::Labeled(label, body) => self.labeled(syntax, label, body),
            Syntax::Switch(switch) => self.switch_statement(span, switch),
            Syntax::Break(label) => self.break_statement(span, label),
            Syntax::Continue(label) => self.continue_statement(span, label),
            Syntax::Yield(value) => self.yield_statement(span, value),
            Syntax::Return(value) => self.return_statement(span, value),
            Syntax::Throw(exception) => self.throw_statement(exception),
            Syntax::Assert(condition, detail) => {
                let condition = Box::new(self.condition(condition));
                StmtKind::Assert(condition, detail.map(|detail| Box::new(self.value(detail))))
            }
            Syntax::Synchronized(lock, body) => {
                let lock = self.expression(lock);
                if !lock.ty.is_reference() && !lock.ty.is_error() {
                    self.resolver().unexpected(span, "reference", lock.ty);
                }
                self.lint().on_synchronized(span, &lock);
                StmtKind::Synchronized(Box::new(lock), self.block(body))
            }
            Syntax::Try(parts) => self.try_statement(parts),
        };
        Stmt { kind, span }
    }

    fn expression_statement(&mut self, syntax: &'static ast::Expr) -> StmtKind {
        let mut expr = self.expression(syntax);
        self.set_polymorphic_result(&mut expr, Type::Void);
        StmtKind::Expression(expr)
    }

    /// Returns the condition, and whether it declares pattern variables.
    fn condition_with_bindings(&mut self, syntax: &'static ast::Expr) -> (Expr, bool) {
        let before = self.binding_count;
        (self.condition(syntax), self.binding_count > before)
    }

    /// Checks code that runs only when `condition` has the value `when`.
    fn guarded<T>(
        &mut self,
        condition: &(Expr, bool),
        when: bool,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scoped(|this| {
            if condition.1 {
                this.introduce_bindings(&condition.0, when);
            }
            check(this)
        })
    }

    fn if_statement(&mut self, whole: &ast::Stmt, parts: &'static ast::If) -> StmtKind {
        let condition = self.condition_with_bindings(&parts.condition);
        let then = self.guarded(&condition, true, |this| this.statement(&parts.then));
        let otherwise = parts
            .otherwise
            .as_ref()
            .map(|it| self.guarded(&condition, false, |this| this.statement(it)));
        // JLS 6.3.2.2
        if condition.1 {
            let after_then = self.can_complete_all(&[parts.then]);
            if after_then != self.can_complete_all(parts.otherwise.as_slice()) {
                self.introduce_after(whole, &condition.0, after_then);
            }
        }
        let checked = If { condition: condition.0, then, otherwise };
        self.lint().on_if(&checked);
        StmtKind::If(Box::new(checked))
    }

    fn loop_condition(&mut self, syntax: &'static ast::Expr) -> (Expr, bool) {
        let condition = self.condition_with_bindings(syntax);
        if let Some(Constant::Boolean(true)) = condition.0.constant {
            self.endless_conditions.insert(syntax.span.start);
        }
        condition
    }

    fn loop_body(&mut self, whole: &ast::Stmt, body: &'static ast::Stmt) -> Stmt {
        self.with_jump_target(whole.span, JumpKind::Loop, |this| {
            this.scoped(|this| this.statement(body))
        })
        .0
    }

    /// JLS 6.3.2.3
    fn introduce_after_loop(&mut self, condition: &(Expr, bool), whole: &ast::Stmt) {
        if condition.1 && !self.is_left_by_break(whole) {
            self.introduce_after(whole, &condition.0, false);
        }
    }

    fn while_statement(&mut self, whole: &ast::Stmt, parts: &'static ast::Loop) -> StmtKind {
        let condition = self.loop_condition(&parts.condition);
        let body = self.guarded(&condition, true, |this| this.loop_body(whole, &parts.body));
        self.introduce_after_loop(&condition, whole);
        StmtKind::While(Box::new(Loop { condition: condition.0, body }))
    }

    fn do_statement(&mut self, whole: &ast::Stmt, parts: &'static ast::Loop) -> StmtKind {
        let body = self.loop_body(whole, &parts.body);
        let condition = self.loop_condition(&parts.condition);
        self.introduce_after_loop(&condition, whole);
        StmtKind::Do(Box::new(Loop { condition: condition.0, body }))
    }

    fn for_statement(&mut self, whole: &ast::Stmt, parts: &'static ast::For) -> StmtKind {
        let outside = self.env.scope;
        let init = self.statements(parts.init);
        let condition = parts.condition.as_ref().map(|condition| self.loop_condition(condition));
        if let Some((condition, true)) = &condition {
            self.introduce_bindings(condition, true);
        }
        let update = self.statements(parts.update);
        let body = self.loop_body(whole, &parts.body);
        self.env.scope = outside;
        if let Some(condition) = &condition {
            self.introduce_after_loop(condition, whole);
        }
        StmtKind::For(Box::new(For { init, condition: condition.map(|it| it.0), update, body }))
    }

    fn for_each(&mut self, whole: &ast::Stmt, parts: &'static ast::ForEach) -> StmtKind {
        let iterable = self.value(&parts.iterable);
        let element = self.element_type(&iterable);
        let ty = self.variable_type(&parts.variable).unwrap_or_else(|| {
            let inferred = self.types.upward_projection(element);
            self.require_accessible([inferred], parts.variable.name.into());
            inferred
        });
        let variable = self.declare_local(&parts.variable, ty, LocalKind::Variable);
        if !self.types.is_assignable(element, None, ty) {
            self.report_inconvertible(&iterable, element, ty);
        }
        self.lint().on_implied_conversion(&iterable, element, ty);
        let body = self.loop_body(whole, &parts.body);
        StmtKind::ForEach(Box::new(ForEach { variable, iterable, element, body }))
    }

    /// JLS 14.14.2
    fn element_type(&mut self, iterable: &Expr) -> Type {
        let ty = self.types.capture(self.types.upper_bound(iterable.ty));
        let supertype = self.types.as_super(ty, self.types.known.iterable);
        match (ty, supertype.map(|iterable| iterable.arguments)) {
            (Type::Error(_), _) => Type::ERROR,
            (Type::Array(component), _) => *component,
            (_, Some([Type::Wildcard(Wildcard::Extends(bound))])) => *bound,
            (_, Some([] | [Type::Wildcard(_)])) => self.types.object(),
            (_, Some([element, ..])) => *element,
            (_, None) => self.fail(iterable, StatementProblem::NotIterable(ty)),
        }
    }
}
