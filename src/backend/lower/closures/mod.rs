//! Turns closures into call sites of `LambdaMetafactory`, and lambda bodies into methods.
//!
//! This runs on the lowered body of a member, where every capture has become a plain variable.

mod bootstrap;
mod lambda;
mod method_reference;
pub mod serializable;
mod shape;

use super::NestLowerer;
use super::classes::OpenClass;
use super::context::Context;
use super::variables::Variables;
use crate::backend::ir::{
    self, At, Block, Closure, ClosureBody, Dynamic, Expr, ExprKind, HandleKind, Listing, MemberRef,
    Metadata, Parameter, PoolEntry, Rewriter, Role, Stmt, StmtKind, method_descriptor, walk_block,
    walk_expr, walk_statement,
};
use crate::backend::javac_order::duplicates::Duplicates;
use crate::model::symbols::{Field, Flags, Method, Type};
use crate::model::types::erase_all;
use crate::semantics::typed::LocalId;
use bootstrap::metafactory;
use clinit_grammar::{Name, Position, arena};
use method_reference::handle_kind;
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::{FxHashMap, FxHashSet};
use serializable::SerializableSite;
use shape::Shape;

/// The member that a closure is written in.
#[derive(Clone, Copy)]
pub enum WrittenIn {
    Method(&'static Method),
    Field(&'static Field),
    Initializer { is_static: bool },
}

impl WrittenIn {
    /// As part of the name of a lambda's method.
    fn name(self) -> &'static str {
        match self {
            WrittenIn::Method(method) if !method.is_constructor() => method.name.as_str(),
            WrittenIn::Field(field) if field.flags.is_static() => "static",
            WrittenIn::Initializer { is_static: true } => "static",
            _ => "new",
        }
    }
}

/// Those of one class.
#[derive(Default)]
pub struct Closures {
    /// In the order in which they were completed.
    pub methods: Vec<ir::Method>,
    pub serializable: Vec<SerializableSite>,
    /// The constant expressions that name an instance field.
    pub constants_of_this: FxHashSet<Position>,
    /// How many names have each prefix.
    pub counts: FxHashMap<String, u32>,
    pub by_shape: FxHashMap<Shape, MemberRef>,
}

pub struct Converter<'a, 'n> {
    cx: Context<'a>,
    variables: &'n Variables<'a>,
    duplicates: &'n Duplicates,
    class: &'n mut OpenClass,
    origin: WrittenIn,
    /// The variable whose initializer this is.
    variable: Option<Name>,
    /// How many lambdas are around.
    depth: usize,
}

impl Rewriter for Converter<'_, '_> {
    fn statement(&mut self, statement: &mut Stmt) {
        let outer = self.variable;
        if let StmtKind::Variable(variable, _) = statement.kind {
            let hidden = || self.variables.hidden_names.get(&variable).copied();
            self.variable = self.variables[variable].name.or_else(hidden).or(outer);
        }
        walk_statement(self, statement);
        self.variable = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        if !matches!(expr.kind, ExprKind::Closure(_)) {
            return walk_expr(self, expr);
        }
        if let ExprKind::Closure(closure) = std::mem::replace(&mut expr.kind, ExprKind::Null) {
            expr.kind = self.call_site(*closure, expr.ty, At(expr.position));
        }
    }
}

impl<'a, 'n> Converter<'a, 'n> {
    pub(super) fn new(
        nest: &'n NestLowerer<'a>,
        class: &'n mut OpenClass,
        origin: WrittenIn,
    ) -> Self {
        let variable = if let WrittenIn::Field(field) = origin { Some(field.name) } else { None };
        let (variables, duplicates) = (&nest.variables, &nest.traces.duplicates);
        Converter { cx: nest.cx, variables, duplicates, class, origin, variable, depth: 0 }
    }

    fn call_site(&mut self, mut closure: Closure, interface: Type, at: At) -> ExprKind {
        let (types, method) = (self.cx.types, closure.function.method);
        let is_serializable = types.has_supertype(closure.target, types.known.serializable);
        let (kind, target, captured) = match &mut closure.body {
            ClosureBody::Handle(kind, target, receiver) => {
                receiver.iter_mut().for_each(|receiver| self.expr(receiver));
                (*kind, *target, Vec::from_iter(receiver.take()))
            }
            ClosureBody::Lambda(parameters, body) => {
                let lambda = (std::mem::take(parameters), std::mem::take(body));
                self.lambda_method(lambda, &closure, is_serializable, at)
            }
        };
        let handle = self.duplicates.entry(PoolEntry::MethodHandle(kind, target), target, at.0);
        let site = arena::alloc(Dynamic {
            bootstrap: metafactory(&closure, interface, handle, types),
            name: method.name,
            descriptor: method_descriptor(captured.iter().map(|value| value.ty), interface),
        });
        if is_serializable {
            let captured = captured.clone();
            let site = SerializableSite { site, kind, target, interface, method, captured };
            self.class.closures.serializable.push(site);
        }
        ExprKind::InvokeDynamic(site, captured)
    }

    /// Returns the handle to the new method, and the values that it captures.
    fn lambda_method(
        &mut self,
        (declared, mut body): (Vec<LocalId>, Block),
        closure: &Closure,
        is_serializable: bool,
        at: At,
    ) -> (HandleKind, MemberRef, Vec<Expr>) {
        let mut free = FreeVariables {
            class: self.class,
            variables: self.variables,
            seen: declared.iter().copied().collect(),
            captured: Vec::new(),
            uses_this: false,
        };
        walk_block(&mut free, &mut body);
        let this = free.uses_this.then(|| free.class.this(at));
        let (captured, values): (Vec<_>, Vec<_>) = free.captured.into_iter().unzip();
        let name = self.method_name(closure, is_serializable, &captured);
        self.depth += 1;
        walk_block(self, &mut body);
        self.depth -= 1;

        let (cx, function) = (self.cx, closure.function);
        let type_annotations = cx.type_annotations(|found| found.lambda_parameters(&declared));
        let parameters =
            captured.into_iter().chain(declared).map(|variable| self.parameter(variable));
        let flags = if this.is_some() { Flags::PRIVATE } else { Flags::PRIVATE | Flags::STATIC };
        let outer_flags =
            if let WrittenIn::Method(outer) = self.origin { outer.flags } else { Flags::empty() };
        let access = MethodAccessFlags::from_bits_truncate(flags.bits() as u16)
            | cx.strictness(self.class.symbol, outer_flags);
        let method = ir::Method {
            throws: erase_all(function.throws).to_vec(),
            body: Some(body),
            metadata: Metadata { type_annotations, ..Metadata::default() },
            ..at.method(Role::Lambda, access, name, parameters.collect(), function.result.erasure())
        };
        let target = self.add_method(method, is_serializable);
        (handle_kind(target, flags, cx.options), target, this.into_iter().chain(values).collect())
    }

    /// Returns an earlier method instead, if that has the same shape and may be shared.
    fn add_method(&mut self, mut method: ir::Method, is_serializable: bool) -> MemberRef {
        let mut target = MemberRef::method(self.class.symbol, method.name, method.descriptor());
        let debug = self.cx.options.debug;
        let may_share = !debug.lines && !debug.variables && !is_serializable;
        if let Some(shape) = may_share.then(|| Shape::of(&mut method)).flatten() {
            target = *self.class.closures.by_shape.entry(shape).or_insert(target);
        }
        if target.name == method.name {
            self.class.closures.methods.push(method);
        }
        target
    }

    /// In a constructor, a variable that the class captures goes by the name of its field.
    fn parameter(&self, variable: LocalId) -> Parameter {
        let mut parameter = self.variables.as_parameter(variable);
        if let (Some(capture), WrittenIn::Method(outer)) =
            (self.class.layout.capture(variable), self.origin)
            && outer.is_constructor()
        {
            parameter.name = capture.field.name;
        }
        if parameter.listing == Listing::Generic {
            parameter.listing = Listing::Erased;
        }
        parameter
    }

    fn method_name(
        &mut self,
        closure: &Closure,
        is_serializable: bool,
        captured: &[LocalId],
    ) -> Name {
        let is_reference = closure.is_method_reference && self.depth == 0;
        let mut prefix = match self.origin {
            WrittenIn::Field(field) if is_reference => format!("lambda${}$", field.name),
            origin => format!("lambda${}$", origin.name()),
        };
        if is_serializable {
            prefix += &format!("{:x}$", self.stable_hash(closure, is_reference, captured));
        }
        let count = self.class.closures.counts.entry(prefix.clone()).or_default();
        *count += 1;
        Name::new(&format!("{prefix}{}", *count - u32::from(!is_serializable)))
    }
}

/// Finds what a lambda captures. A variable that its class has captured is passed by value too,
/// so that the lambda need not hold on to `this`.
struct FreeVariables<'a> {
    class: &'a OpenClass,
    variables: &'a Variables<'a>,
    /// Declared within the lambda, or already captured.
    seen: FxHashSet<LocalId>,
    /// Each with its value where the lambda is created.
    captured: Vec<(LocalId, Expr)>,
    uses_this: bool,
}

impl Rewriter for FreeVariables<'_> {
    fn declaration(&mut self, variable: LocalId) {
        self.seen.insert(variable);
    }

    fn expr(&mut self, expr: &mut Expr) {
        let variable = match &expr.kind {
            ExprKind::Local(variable) => Some(*variable),
            ExprKind::Field(_, field) => {
                let mut captures = self.class.layout.captures.iter();
                captures.find(|capture| capture.field == *field).map(|capture| capture.variable)
            }
            _ => None,
        };
        let Some(variable) = variable else {
            self.uses_this |= match expr.kind {
                ExprKind::Constant(..) => {
                    self.class.closures.constants_of_this.contains(&expr.position)
                }
                ref other => matches!(other, ExprKind::This),
            };
            return walk_expr(self, expr);
        };
        let at = At(expr.position);
        let mut value = std::mem::replace(expr, at.local(variable, expr.ty));
        if self.seen.insert(variable) {
            // A constant receiver is inlined on both sides, and passed all the same.
            if let Some(&Some(constant)) = self.variables.bound_receivers.get(&variable) {
                value = at.constant(constant, expr.ty);
                *expr = value.clone();
            }
            self.captured.push((variable, value));
        }
    }
}
