//! Turns the lowered body of one method into instructions.

mod concatenation;
mod condition;
mod expression;
mod handlers;
mod statement;
mod switch;
mod variable;

use super::Options;
use super::assembler::{Assembler, Code, Jumps, Slot, Value};
use super::class::Excesses;
use super::limits::{Limit, MAX_PARAMETER_SLOTS, has_too_many_dimensions};
use super::pool::Pool;
use crate::backend::ir::{Block, Listing, Method, Nest, Variable};
use crate::classfile::opcode as op;
use crate::model::symbols::{Class, Symbols, Type};
use crate::semantics::typed::{JumpTarget, LocalId};
use clinit_grammar::{Position, names};
pub use expression::arithmetic_opcode;
use handlers::{Cleanup, MatchHandler};
use switch::Yields;

/// What the methods of one nest have in common.
pub struct Shared<'a> {
    symbols: &'static Symbols,
    pub nest: &'a Nest,
    pub options: &'a Options,
    /// By `LocalId`. One variable can be declared many times: in each copy of a `finally` block or
    /// of an initializer, and in each method that captures it.
    slots: Vec<Slot>,
}

impl<'a> Shared<'a> {
    pub fn new(symbols: &'static Symbols, nest: &'a Nest, options: &'a Options) -> Shared<'a> {
        Shared { symbols, nest, options, slots: vec![0; nest.variables.len()] }
    }
}

/// A statement that matters to the jumps out of it.
enum Enclosing<'a> {
    Target(Target),
    Cleanup(Cleanup<'a>),
}

struct Target {
    label: JumpTarget,
    breaks: Jumps,
    continues: Jumps,
    /// For a switch expression.
    yields: Option<Yields>,
}

struct BodyWriter<'a, 'pool> {
    symbols: &'static Symbols,
    nest: &'a Nest,
    options: &'a Options,
    slots: &'a mut [Slot],
    pool: &'a mut Pool<'pool>,
    class: &'static Class,
    result: Type,
    code: Assembler,
    /// The innermost is last.
    enclosing: Vec<Enclosing<'a>>,
    match_handler: Option<MatchHandler<'a>>,
    excesses: Excesses,
}

/// `None` for a method without a body, or one that exceeds a limit.
pub fn assemble(
    shared: &mut Shared,
    class: &'static Class,
    method: &Method,
    pool: &mut Pool,
    excesses: &mut Excesses,
) -> Option<Code> {
    let types = || method.parameters.iter().map(|parameter| parameter.ty);
    let slots: usize = types().map(|ty| Value::from(ty).width()).sum();
    if types().chain([method.result]).any(has_too_many_dimensions) {
        excesses.push((method.position, Limit::TooManyDimensions));
        return None;
    }
    if slots + usize::from(!method.is_static()) > MAX_PARAMETER_SLOTS {
        excesses.push((method.position, Limit::TooManyParameters));
        return None;
    }
    let body = method.body.as_ref()?;
    let mut attempt = |uses_wide_jumps| {
        let Shared { symbols, nest, options, .. } = *shared;
        let mut writer = BodyWriter {
            symbols,
            nest,
            options,
            slots: &mut shared.slots,
            pool,
            class,
            result: method.result,
            code: Assembler::new(
                symbols,
                options.debug.lines.then_some(nest.file),
                uses_wide_jumps,
            ),
            enclosing: Vec::new(),
            match_handler: None,
            excesses: Vec::new(),
        };
        writer.method(method, body);
        (writer.code, writer.excesses)
    };
    let (mut code, mut found) = attempt(false);
    if code.needs_wide_jumps {
        (code, found) = attempt(true);
    }
    excesses.append(&mut found);
    code.finish().map_err(|limit| excesses.push((method.position, limit))).ok()
}

impl<'a> BodyWriter<'a, '_> {
    fn method(&mut self, method: &'a Method, body: &'a Block) {
        let describes = self.options.debug.variables;
        if !method.is_static() {
            let is_early = method.name == names::INIT && self.class.superclass().is_some();
            let value =
                if is_early { Value::UninitializedThis } else { self.class.erasure().into() };
            let ty = Type::Class(self.class.declared());
            let described = describes.then_some(Variable {
                name: Some(names::THIS),
                ty,
                is_erased: false,
                annotations: &[],
            });
            self.code.declare_parameter(value, described);
        }
        for parameter in &method.parameters {
            let index = parameter.variable.0 as usize;
            let variable = self.nest.variables[index];
            let is_listed = describes && parameter.listing != Listing::Hidden;
            let name = is_listed.then_some(parameter.name);
            let is_erased = parameter.listing != Listing::Generic;
            let ty = if is_erased { parameter.ty } else { variable.ty };
            let described = Some(Variable { name, ty, is_erased, annotations: &[] });
            self.slots[index] = self.code.declare_parameter(parameter.ty.into(), described);
        }
        self.with_match_handler(body, |this| this.statements(&body.statements));
        if self.code.is_reachable() {
            self.code.mark(body.end);
            if method.result == Type::Void {
                self.code.emit_exit(op::RETURN, 0);
            } else {
                // The rules of reachability say that this is never run, but the verifier cannot tell.
                let start = self.code.enter_loop();
                let jump = self.code.goto();
                self.code.bind_to(jump, start);
            }
        }
    }

    fn declare(&mut self, id: LocalId, position: Position) -> Slot {
        let variable = self.nest.variables[id.0 as usize];
        self.check_dimensions(variable.ty, position);
        let name = variable.name.filter(|_| self.options.debug.variables);
        let described = Some(Variable { name, ..variable });
        let slot = self.code.declare(variable.ty.erasure().into(), described);
        self.slots[id.0 as usize] = slot;
        slot
    }

    /// Moves the top of the stack into a new slot.
    fn store_temporary(&mut self, value: Value) -> Slot {
        let slot = self.code.declare(value, None);
        self.code.store(slot);
        slot
    }

    fn check_dimensions(&mut self, ty: Type, position: Position) {
        if has_too_many_dimensions(ty) {
            self.excesses.push((position, Limit::TooManyDimensions));
        }
    }

    /// Runs `write` inside a statement that jumps can name, and returns those jumps.
    fn with_target(
        &mut self,
        label: JumpTarget,
        yields: Option<Yields>,
        write: impl FnOnce(&mut Self),
    ) -> Target {
        let new = |yields| Target {
            label,
            breaks: Jumps::default(),
            continues: Jumps::default(),
            yields,
        };
        self.enclosing.push(Enclosing::Target(new(yields)));
        write(self);
        match self.enclosing.pop() {
            Some(Enclosing::Target(target)) => target,
            _ => unreachable!("statements nest"),
        }
    }

    /// The statement that a jump names, and its index in `enclosing`.
    fn target(&mut self, label: JumpTarget) -> (usize, &mut Target) {
        let mut innermost_first = self.enclosing.iter_mut().enumerate().rev();
        let found = innermost_first.find_map(|(index, enclosing)| match enclosing {
            Enclosing::Target(target) if target.label == label => Some((index, target)),
            _ => None,
        });
        found.expect("the checker resolves each jump to a statement around it")
    }
}
