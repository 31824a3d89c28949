//! Field initializers and initializer blocks, which become code of methods.
//!
//! The static ones make up `<clinit>`. The others are copied into the constructors.

pub mod clinit;
pub mod constructors;

use super::classes::ClassLowerer;
use super::closures::WrittenIn;
use super::code::CodeLowerer;
use crate::backend::ir::{At, Block, MemberRef, Stmt, StmtKind};
use crate::backend::javac_order::start::start_of_field;
use crate::model::symbols::{Field, Flags};
use crate::semantics::typed;
use clinit_grammar::ast;

impl<'a> ClassLowerer<'a, '_> {
    /// `field = value;`
    fn assignment_to(&mut self, field: &'static Field, value: &'a typed::Expr) -> Vec<Stmt> {
        let (ty, at) = (field.ty.erasure(), start_of_field(field));
        // Enum constants come first, and each is one statement.
        let ordinal = self.static_code.len() as i32;
        let mut code = CodeLowerer { is_field_initializer: true, ..self.code() };
        let value = match &value.kind {
            typed::ExprKind::New(new) if field.flags.contains(Flags::ENUM) => {
                code.new_object(new, value, vec![code.cx.string(field.name, at), at.int(ordinal)])
            }
            _ => code.value_as(value, ty),
        };
        let value = at.after(std::mem::take(&mut code.preceding), value);
        let reference = MemberRef::field(field.owner, field.name, ty);
        let target = if field.flags.is_static() {
            at.read_static(reference, ty)
        } else {
            at.field(code.class.this(at), reference, ty)
        };
        code.finish(Block::of(vec![at.store(target, value)]), WrittenIn::Field(field)).statements
    }

    fn initializer_block(&mut self, syntax: &ast::Initializer, block: &'a typed::Block) -> Stmt {
        let mut code = self.code();
        let block = code.guarded_block(block);
        let block = code.finish(block, WrittenIn::Initializer { is_static: syntax.is_static });
        At(syntax.span.start).statement(StmtKind::Block(block))
    }
}
