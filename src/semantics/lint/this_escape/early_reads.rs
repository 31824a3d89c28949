//! The fields that a subclass would read before it has assigned them, if `this` escapes.
//!
//! The subclass may lie in any file, so all files add to one table, and a warning consults that
//! when it is printed.

use crate::base::diagnostic::Diagnostic;
use crate::model::symbols::{Class, Field, Method};
use crate::model::types::Types;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    ClassBody, Expr, ExprKind, Member, MethodBody, Receiver, TopLevelClass,
};
use clinit_grammar::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Mutex, PoisonError};

/// It holds nothing of a local class, which is freed with its file.
struct EarlyRead {
    superclasses: Vec<&'static Class>,
    explanation: String,
}

/// By the method that the reading one overrides.
#[derive(Default)]
pub struct EarlyReads(Mutex<FxHashMap<&'static Method, Vec<EarlyRead>>>);

fn is_on_this(receiver: &Receiver, class: &'static Class) -> bool {
    match receiver {
        Receiver::Implicit(holder) => *holder == class,
        Receiver::Value(value) => matches!(value.without_parentheses().kind, ExprKind::This),
        _ => false,
    }
}

/// Finds the first field of a class that a method reads, itself or through the class's others.
struct FirstRead<'a> {
    class: &'static Class,
    bodies: &'a FxHashMap<&'static Method, &'a MethodBody>,
    pending: Vec<&'a MethodBody>,
    seen: FxHashSet<&'static Method>,
    assigned: FxHashSet<&'static Field>,
    found: Option<(&'static Field, Position)>,
}

impl<'a> Visitor<'a> for FirstRead<'a> {
    fn class(&mut self, _: &'a ClassBody) {}

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            _ if self.found.is_some() => {}
            ExprKind::Lambda(_) => {}
            ExprKind::Assign(target, value) if let ExprKind::Field(field, _) = target.kind => {
                self.expr(value);
                self.assigned.insert(field);
            }
            ExprKind::Field(field, receiver)
                if field.owner == self.class
                    && is_on_this(receiver, self.class)
                    && !field.flags.is_static()
                    && field.constant().is_none()
                    && !self.assigned.contains(field) =>
            {
                self.found = Some((field, expr.position));
            }
            ExprKind::Call(call) => {
                walk::expr(self, expr);
                let method = call.invocation.method;
                if is_on_this(&call.receiver, self.class) && self.seen.insert(method) {
                    self.pending.extend(self.bodies.get(method));
                }
            }
            _ => walk::expr(self, expr),
        }
    }
}

struct Collector<'a> {
    reads: &'a EarlyReads,
    types: &'a Types,
    top: &'a TopLevelClass,
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn class(&mut self, class: &'a ClassBody) {
        let methods = class.members.iter().filter_map(|member| match member {
            Member::Method(method) => Some((method.symbol, &**method)),
            _ => None,
        });
        let bodies = FxHashMap::from_iter(methods);
        bodies.values().for_each(|method| self.add(method, &bodies));
        walk::class(self, class);
    }
}

impl Collector<'_> {
    fn add(&self, method: &MethodBody, bodies: &FxHashMap<&'static Method, &MethodBody>) {
        let (symbol, class) = (method.symbol, method.symbol.owner);
        let above = class.ancestors().iter().filter(|above| !above.is_in_code());
        let namesakes = above.flat_map(|above| above.members().methods_named(symbol.name));
        let overridden =
            Vec::from_iter(namesakes.filter(|other| self.types.overrides(symbol, other, class)));
        let (seen, assigned, found) = Default::default();
        let mut search = FirstRead { class, bodies, pending: vec![method], seen, assigned, found };
        while let Some(next) = search.pending.pop().filter(|_| !overridden.is_empty()) {
            search.method(next);
        }
        let Some((field, position)) = search.found else { return };
        let (path, line) = (self.top.file.path.display(), self.top.file.line(position));
        let explanation = format!(
            "`{class}.{symbol}` reads the field `{field}` at {path}:{line}, which is not assigned \
             yet when it is called from here; call it after the object is constructed"
        );
        let mut table = self.reads.0.lock().unwrap_or_else(PoisonError::into_inner);
        for other in overridden {
            let superclasses =
                class.superclasses().skip(1).filter(|each| !each.is_in_code()).collect();
            table
                .entry(other)
                .or_default()
                .push(EarlyRead { superclasses, explanation: explanation.clone() });
        }
    }
}

impl EarlyReads {
    pub(super) fn collect(&self, types: &Types, top: &TopLevelClass) {
        Collector { reads: self, types, top }.class(&top.class);
    }

    /// For a constructor of `class` that calls `method` on its object.
    pub(super) fn explain(
        &'static self,
        warning: &mut Diagnostic,
        class: &'static Class,
        method: &'static Method,
    ) {
        warning.suggest(move || {
            let table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let below = table.get(method)?.iter().filter(|read| read.superclasses.contains(&class));
            below.map(|read| &read.explanation).min().cloned()
        });
    }
}
