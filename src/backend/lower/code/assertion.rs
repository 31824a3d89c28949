//! The `assert` statement (JLS 14.10).

use crate::backend::ir::{self, At, Expr, ExprKind, MemberRef, Stmt, StmtKind, method_descriptor};
use crate::backend::lower::Lowerer;
use crate::backend::lower::classes::synthetic_field;
use crate::model::symbols::{Class, Type};
use crate::semantics::typed;
use clinit_grammar::{Name, names};
use ristretto_classfile::FieldAccessFlags;

fn flag_of(holder: &'static Class) -> MemberRef {
    MemberRef::field(holder, Name::new("$assertionsDisabled"), Type::Boolean)
}

impl<'a> Lowerer<'a> {
    pub fn assertion(
        &mut self,
        condition: &'a typed::Expr,
        detail: Option<&'a typed::Expr>,
        at: At,
    ) -> Stmt {
        let condition = self.condition(condition);
        if condition.as_boolean() == Some(true) {
            return At(condition.position).statement(StmtKind::Empty);
        }
        let mut fails = at.not(at.expr(ExprKind::Static(self.assertion_flag(at)), Type::Boolean));
        if condition.as_boolean().is_none() {
            fails = at.and(fails, at.not(condition));
        }
        let detail: Option<Expr> = detail.map(|detail| self.typed_value(detail));
        let parameter = detail.as_ref().map(|detail| match detail.ty {
            Type::Byte | Type::Short => Type::Int,
            ty if ty.is_primitive() => ty,
            _ => self.types.object(),
        });
        let class = self.types.symbols.class("java/lang/AssertionError");
        let constructor =
            MemberRef::method(class, names::INIT, method_descriptor(parameter, Type::Void));
        let error =
            at.expr(ExprKind::New(constructor, detail.into_iter().collect()), class.erasure());
        at.branch(fails, at.throw(error), None)
    }

    fn assertion_flag(&mut self, at: At) -> MemberRef {
        let class = self.class.symbol();
        if !class.is_interface() {
            return *self.class.assertion_flag.insert(flag_of(class));
        }
        // Of the interfaces that share a holder, only the first to need it initializes it.
        let is_first = !self.has_assertion_holder();
        let flag = flag_of(self.assertion_holder(at));
        if is_first {
            self.class.assertion_flag = Some(flag);
        }
        flag
    }

    /// The status is fixed before any other initializer runs.
    pub fn add_assertion_flag(&mut self) {
        let (class, at) = (self.class.symbol(), self.class.at());
        let Some(flag) = self.class.assertion_flag else { return };
        let initializer = if class.is_interface() {
            let read = at.expr(ExprKind::Static(flag), Type::Boolean);
            at.block(vec![at.branch(read, at.statement(StmtKind::Empty), None)], None)
        } else {
            let (field, initializer) = self.assertion_field(class, at);
            self.class.lowered.fields.push(field);
            initializer
        };
        self.class.static_initializers.insert(0, initializer);
    }

    pub fn assertion_field(&self, holder: &'static Class, at: At) -> (ir::Field, Stmt) {
        let flag = flag_of(holder);
        let ask = MemberRef::library("java/lang/Class", "desiredAssertionStatus", "()Z");
        let top = self.class_literal(self.top.class.symbol.erasure(), at);
        let is_disabled = at.not(at.call(ask, vec![top], Type::Boolean));
        let initializer = at.store(at.expr(ExprKind::Static(flag), Type::Boolean), is_disabled);
        (synthetic_field(flag.name, Type::Boolean, FieldAccessFlags::STATIC, at), initializer)
    }
}
