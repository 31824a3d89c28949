//! `lossy-conversions`: a compound assignment whose right operand does not fit the variable.

use crate::base::diagnostic::{Lint, problems};
use crate::model::symbols::Type;
use crate::semantics::lint::Linter;
use crate::semantics::typed::Binary;

problems! {
    enum Concern {
        LossyCompoundAssignment(from: Type, to: Type) =>
            "implicit cast from {from} to {to} in compound assignment is possibly lossy"
            caption "this is of type {from}"
            note "a compound assignment casts its result to {to} without a word"
            help "cast this operand to {to}, or widen the variable",
    }
}

pub fn check(linter: &mut Linter, Binary { left, right, .. }: &Binary) {
    if left.ty.is_numeric()
        && right.ty.is_numeric()
        && !linter.types.is_assignable(right.ty, right.constant, left.ty)
    {
        let concern = Concern::LossyCompoundAssignment(right.ty, left.ty);
        linter.warn(Lint::LossyConversions, right, concern);
    }
}
