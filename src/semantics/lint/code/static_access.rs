//! `static`: a static member that is reached through an instance.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::symbols::{Class, Nesting, Symbol};
use crate::semantics::lint::Linter;
use crate::semantics::typed::Receiver;

problems! {
    enum Concern {
        StaticThroughInstance(kind: &'static str, class: &'static Class) =>
            "static {kind} should be qualified by type name, {class}, instead of by an expression"
            caption "this {kind} is static"
            note "the value before the dot is evaluated and then ignored, even if it is null"
            help "write `{class}` before the dot",
        StaticOfAnonymous(kind: &'static str) =>
            "static {kind} should not be used as a member of an anonymous class"
            caption "this {kind} is static"
            note "the value before the dot is evaluated and then ignored"
            help "use its simple name, or give the class a name",
    }
}

pub fn check(linter: &mut Linter, place: Place, receiver: &Receiver, member: Symbol) {
    if member.flags().is_static() && matches!(receiver, Receiver::Value(_) | Receiver::Super(_)) {
        let concern = match member.owner().outline().nesting {
            Nesting::Anonymous => Concern::StaticOfAnonymous(member.kind()),
            _ => Concern::StaticThroughInstance(member.kind(), member.owner()),
        };
        linter.warn(Lint::Static, place, concern);
    }
}
