//! Searches of the typed tree: the variables that a local class captures, and declared classes.

use super::layout::Layouts;
use crate::model::symbols::Class;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{ClassBody, Expr, ExprKind, LocalId};
use rustc_hash::FxHashSet;

/// The local variables that a class uses and does not declare, in the order of their first use.
/// It also needs those of the classes that it instantiates or extends, as far as they are known.
pub fn captured_variables<'a>(class: &'a ClassBody, layouts: &Layouts<'a>) -> Vec<LocalId> {
    let mut search = CaptureSearch { layouts, seen: FxHashSet::default(), captured: Vec::new() };
    search.class(class);
    search.captured
}

struct CaptureSearch<'a, 'b> {
    layouts: &'b Layouts<'a>,
    /// Declared within the class, or already captured.
    seen: FxHashSet<LocalId>,
    captured: Vec<LocalId>,
}

impl<'a> CaptureSearch<'a, '_> {
    fn capture(&mut self, variable: LocalId) {
        if self.seen.insert(variable) {
            self.captured.push(variable);
        }
    }

    fn instantiate(&mut self, class: &'static Class) {
        if let Some(layout) = self.layouts.known.get(class) {
            layout.captures.iter().rev().for_each(|capture| self.capture(capture.variable));
        }
    }
}

impl<'a> Visitor<'a> for CaptureSearch<'a, '_> {
    fn declaration(&mut self, variable: LocalId) {
        self.seen.insert(variable);
    }

    fn expr(&mut self, node: &'a Expr) {
        let constructor = match &node.kind {
            _ if node.constant.is_some() => return,
            ExprKind::Local(variable) => return self.capture(*variable),

            ExprKind::New(new) => Some(new.invocation.method),
            ExprKind::ConstructorCall(call) => Some(call.invocation.method),
            ExprKind::MethodReference(it) => it.method.filter(|method| method.is_constructor()),
            _ => None,
        };
        constructor.into_iter().for_each(|constructor| self.instantiate(constructor.owner));
        walk::expr(self, node);
    }
}

pub struct ClassSearch(Vec<&'static Class>);

impl<'a> Visitor<'a> for ClassSearch {
    fn class(&mut self, node: &'a ClassBody) {
        self.0.push(node.symbol);
        walk::class(self, node);
    }
}

/// The classes in a part of the tree, at any depth.
pub fn classes_in(visit: impl FnOnce(&mut ClassSearch)) -> Vec<&'static Class> {
    let mut search = ClassSearch(Vec::new());
    visit(&mut search);
    search.0
}

/// Dead code that declares a class is lowered all the same, since the class gets its file.
pub fn declares_class(visit: impl FnOnce(&mut ClassSearch)) -> bool {
    !classes_in(visit).is_empty()
}
