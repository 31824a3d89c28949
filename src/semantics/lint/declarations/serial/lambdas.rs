//! A serializable lambda that uses a hidden member of the JDK.

use super::Concern;
use crate::base::diagnostic::{Lint, Place};
use crate::model::symbols::{Access, Symbol};
use crate::model::types::Types;
use crate::semantics::lint::Linter;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{Expr, ExprKind};

const PLATFORM_PACKAGES: [&str; 4] = ["java.", "javax.", "sun.", "com.sun."];

struct Accesses<'a, 'b>(&'a mut Linter<'b>);

fn is_serializable_function(types: &Types, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Lambda(_) | ExprKind::MethodReference(_))
        && types.has_supertype(expr.ty, types.known.serializable)
}

fn is_hidden_in_platform(member: Symbol) -> bool {
    let owner = member.owner();
    let mut accesses = owner.enclosing_classes().map(|class| class.flags()).chain([member.flags()]);
    PLATFORM_PACKAGES.iter().any(|root| owner.package.name.as_str().starts_with(root))
        && !member.flags().is_static()
        && !matches!(member, Symbol::Method(method) if method.flags.access() == Access::Protected)
        && accesses.any(|flags| flags.access() != Access::Public)
}

impl Accesses<'_, '_> {
    fn look_at(&mut self, expr: &Expr) {
        walk::expr(self, expr);
        let (member, position) = match &expr.kind {
            ExprKind::Field(field, _) => (Symbol::Field(field), expr.position),
            ExprKind::Call(call) => (Symbol::Method(call.invocation.method), call.name_position),
            ExprKind::MethodReference(reference) if let Some(method) = reference.method => {
                (Symbol::Method(method), expr.position)
            }
            _ => return,
        };
        if is_hidden_in_platform(member) {
            let place = Place { position, span: expr.span };
            self.0.warn(Lint::Serial, place, Concern::HiddenMemberInLambda(member));
        }
    }
}

impl<'t> Visitor<'t> for Accesses<'_, '_> {
    fn expr(&mut self, expr: &'t Expr) {
        // One that is nested has been checked already.
        if !is_serializable_function(self.0.types, expr) {
            self.look_at(expr);
        }
    }
}

pub fn check_function(linter: &mut Linter, expr: &Expr) {
    if is_serializable_function(linter.types, expr) {
        Accesses(linter).look_at(expr);
    }
}
