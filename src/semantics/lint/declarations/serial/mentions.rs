//! Where a class first names each of its members, which is where javac warns of them.

use crate::base::diagnostic::Place;
use crate::model::symbols::Symbol;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{ClassBody, Expr, ExprKind};
use rustc_hash::FxHashMap;

/// By the address of the member.
#[derive(Default)]
pub struct Mentions(FxHashMap<usize, Place>);

fn address(member: Symbol) -> usize {
    match member {
        Symbol::Class(class) => std::ptr::from_ref(class).addr(),
        Symbol::Field(field) => std::ptr::from_ref(field).addr(),
        Symbol::Method(method) => std::ptr::from_ref(method).addr(),
    }
}

impl Mentions {
    pub fn in_class(class: &ClassBody) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.class(class);
        mentions
    }

    /// The first use, if that comes before the `declaration`.
    pub fn first(&self, member: Symbol, declaration: Place) -> Place {
        let earlier =
            self.0.get(&address(member)).filter(|used| used.position < declaration.position);
        earlier.copied().unwrap_or(declaration)
    }
}

impl<'a> Visitor<'a> for Mentions {
    fn expr(&mut self, expr: &'a Expr) {
        let mention = match &expr.kind {
            ExprKind::Field(field, _) => Some((Symbol::Field(field), expr.position)),
            ExprKind::Call(call) => {
                Some((Symbol::Method(call.invocation.method), call.name_position))
            }
            _ => None,
        };
        if let Some((member, position)) = mention {
            self.0.entry(address(member)).or_insert(Place { position, span: expr.span });
        }
        walk::expr(self, expr);
    }
}
