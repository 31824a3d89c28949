//! `<clinit>`, the method that initializes a class (JLS 12.4.2, JVMS 2.9.2). In order, it
//!
//! 1. fixes whether assertions are enabled, if the class has any;
//! 2. creates the constants of an enum, and then the array `$VALUES` of them all;
//! 3. runs the initializers of static fields and the static blocks, in the order of the source.
//!
//! A constant variable has no part in it: the JVM sets that beforehand, from its `ConstantValue`.
//! A class with nothing to run gets no `<clinit>`.

use crate::backend::ir::{self, At, Block, MemberRef, Role, Stmt, StmtKind};
use crate::backend::lower::classes::ClassLowerer;
use crate::backend::lower::classes::enum_class::constants_of;
use crate::backend::lower::context::Context;
use crate::model::symbols::{Class, Field, Flags, Type};
use crate::semantics::typed;
use clinit_grammar::{Name, ast, names};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

impl<'a> ClassLowerer<'a, '_> {
    pub fn initialize_static_field(&mut self, field: &'static Field, value: &'a typed::Expr) {
        if field.constant().is_some() {
            let classes = self.class.named_classes(value, self.cx);
            return self.class.pruned.in_constants.extend(classes);
        }
        let assignment = self.assignment_to(field, value);
        self.static_code.extend(assignment);
    }

    pub fn add_static_block(&mut self, syntax: &ast::Initializer, block: &'a typed::Block) {
        let block = self.initializer_block(syntax, block);
        self.static_code.push(block);
    }

    /// Called once all members are lowered.
    pub fn add_clinit(&mut self) {
        let mut statements = std::mem::take(&mut self.static_code);
        if self.class.symbol.is_enum() {
            statements.insert(constants_of(self.body).count(), self.add_enum_members());
        }
        statements.splice(..0, self.assertion_status());
        let Some(mut method) = clinit(statements) else { return };
        method.flags |= self.cx.strictness(self.class.symbol, Flags::empty());
        self.nest.stale.note_initializer(Some(method.position));
        self.lowered.methods.push(method);
    }

    /// An interface has its flag in a helper, and reads it only to have that initialized.
    fn assertion_status(&mut self) -> Option<Stmt> {
        let (flag, at) = (self.class.assertion_flag?, self.class.at);
        if !self.class.symbol.is_interface() {
            return Some(add_assertion_flag(&mut self.lowered, self.cx, at));
        }
        let read =
            at.branch(at.read_static(flag, Type::Boolean), at.statement(StmtKind::Empty), None);
        Some(at.block(vec![read], None))
    }
}

/// `None` if there is nothing to run.
pub fn clinit(statements: Vec<Stmt>) -> Option<ir::Method> {
    let (at, end) = (At(statements.first()?.position), statements.last()?.end());
    let flags = MethodAccessFlags::STATIC;
    let method = at.method(Role::ClassInitializer, flags, names::CLINIT, Vec::new(), Type::Void);
    Some(ir::Method { body: Some(Block { statements, end, match_handler: None }), ..method })
}

pub fn assertion_flag(holder: &'static Class) -> MemberRef {
    MemberRef::field(holder, Name::new("$assertionsDisabled"), Type::Boolean)
}

/// Declares the field, and returns `$assertionsDisabled = !Top.class.desiredAssertionStatus();`
pub fn add_assertion_flag(holder: &mut ir::Class, cx: Context, at: At) -> Stmt {
    let flag = assertion_flag(holder.symbol);
    holder.fields.push(at.synthetic_field(FieldAccessFlags::STATIC, flag.name, Type::Boolean));
    let ask = MemberRef::library("java/lang/Class", "desiredAssertionStatus", "()Z");
    let top = cx.class_literal(cx.top.class.symbol.erasure(), at);
    at.store(at.read_static(flag, Type::Boolean), at.not(at.call(ask, vec![top], Type::Boolean)))
}
