//! The `try` statement and its resources (JLS 14.20).

use super::CodeLowerer;
use super::conversion::cast_if_needed;
use crate::backend::ir::{At, Catch, Expr, MemberRef, Stmt, StmtKind, Try};
use crate::model::symbols::{Type, is_erased_subtype};
use crate::semantics::typed::{self, LocalId, Resource};
use clinit_grammar::arena;
use clinit_grammar::ast::BinaryOperator;

impl<'a> CodeLowerer<'a, '_> {
    pub fn try_statement(&mut self, attempt: &'a typed::Try, at: At) -> Stmt {
        let body = self.with_resources(&attempt.resources, &attempt.body, at);
        let catches = Vec::from_iter(attempt.catches.iter().map(|catch| self.catch(catch)));
        // An empty `finally` is dropped only if the whole statement goes with it.
        let is_kept = |block: &&typed::Block| !block.statements.is_empty() || !catches.is_empty();
        let finally = attempt.finally.as_ref().filter(is_kept);
        let finally = finally.map(|block| self.block_statement(block));
        if attempt.resources.is_empty() && attempt.body.statements.is_empty() {
            return finally.unwrap_or(body);
        }
        if catches.is_empty() && finally.is_none() {
            return body;
        }
        self.handlers += 1;
        at.statement(StmtKind::Try(Box::new(Try { body, catches, finally, is_body_only: false })))
    }

    fn catch(&mut self, catch: &'a typed::Catch) -> Catch {
        let types = catch.types.iter().enumerate().map(|(index, (ty, _))| {
            (
                ty.erasure(),
                arena::collect(self.cx.type_annotations(|found| found.catch(catch, index))),
            )
        });
        let (types, body) = (types.collect(), self.block_statement(&catch.body));
        Catch { types, parameter: catch.parameter, body, position: catch.position }
    }

    fn with_resources(
        &mut self,
        resources: &'a [Resource],
        body: &'a typed::Block,
        at: At,
    ) -> Stmt {
        let Some((resource, rest)) = resources.split_first() else {
            return At(body.span.start).statement(StmtKind::Block(self.guarded_block(body)));
        };
        self.handlers += 1;
        let ty = match resource.variable {
            Some(variable) => self.erased_type(variable),
            None => self.closeable_type(resource.value.ty.erasure()),
        };
        let variable = resource.variable.unwrap_or_else(|| self.nest.variables.temporary(ty));
        let value = self.value_as(&resource.value, ty);
        let start =
            resource.variable.map_or(at, |variable| At(self.cx.tables[variable].span.start));
        let declaration = start.declare(variable, value);

        let end = if self.closeable_type(ty) == ty { At(body.span.end - 1) } else { at };
        let close = self.close(resource, variable, end);
        let finally = end.block(vec![self.unless_null(resource, variable, close, end)], None);

        let catch = self.close_and_rethrow(resource, variable, at);
        let body = self.with_resources(rest, body, at);
        let attempt =
            Try { body, catches: vec![catch], finally: Some(finally), is_body_only: true };
        at.block(vec![declaration, at.statement(StmtKind::Try(Box::new(attempt)))], None)
    }

    /// Where erasure has lost that a resource can be closed, it is closed as an `AutoCloseable`.
    fn closeable_type(&self, erased: Type) -> Type {
        let closeable = self.cx.library_type("java/lang/AutoCloseable");
        if is_erased_subtype(erased, closeable) { erased } else { closeable }
    }

    fn close(&mut self, resource: &Resource, variable: LocalId, at: At) -> Stmt {
        let ty = self.erased_type(variable);
        let (object, closeable) = (at.local(variable, ty), self.closeable_type(ty));
        if closeable != ty || !is_erased_subtype(ty, resource.close.owner.erasure()) {
            let owner = closeable.class().unwrap_or(resource.close.owner);
            let close = MemberRef::method(owner, resource.close.name, resource.close.descriptor());
            return at.run(at.call(close, vec![cast_if_needed(object, closeable)], Type::Void));
        }
        let selection = self.select_from(object, ty, resource.close.owner);
        at.run(self.invoke(resource.close, selection, Vec::new(), at))
    }

    fn unless_null(&self, resource: &Resource, variable: LocalId, action: Stmt, at: At) -> Stmt {
        if let typed::ExprKind::New(_) = resource.value.without_parentheses().kind {
            return action;
        }
        let value = self.local(variable, at);
        at.branch(at.test(BinaryOperator::NotEqual, value, at.null()), action, None)
    }

    /// If closing fails too, that exception is suppressed.
    fn close_and_rethrow(&mut self, resource: &Resource, variable: LocalId, at: At) -> Catch {
        let throwable = self.cx.types.known.throwable.erasure();
        let [primary, secondary] = ["t$", "x2"].map(|name| self.named_temporary(name, throwable));
        let add =
            MemberRef::library("java/lang/Throwable", "addSuppressed", "(Ljava/lang/Throwable;)V");
        let both: Vec<Expr> = [primary, secondary].map(|caught| at.local(caught, throwable)).into();
        let suppress = at.catch(throwable, secondary, vec![at.run(at.call(add, both, Type::Void))]);
        let close = at.try_catch(self.close(resource, variable, at), suppress);
        let close = self.unless_null(resource, variable, close, at);
        at.catch(throwable, primary, vec![close, at.throw(at.local(primary, throwable))])
    }
}
