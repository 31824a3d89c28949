//! `divzero`: an integer division by the constant zero.

use crate::base::constant::Constant;
use crate::base::diagnostic::{Lint, problems};
use crate::semantics::lint::Linter;
use crate::semantics::typed::Binary;
use clinit_grammar::ast::{BinaryOperator, Primitive};

problems! {
    enum Concern {
        DivisionByZero => "division by zero"
            caption "this is the constant 0"
            note "an integer division by zero throws ArithmeticException"
            help "correct the divisor, or throw the exception yourself",
    }
}

pub fn check(linter: &mut Linter, binary: &Binary) {
    let is_zero =
        |divisor: Constant| matches!(divisor.cast(Primitive::Long), Some(Constant::Long(0)));
    if matches!(binary.operator, BinaryOperator::Divide | BinaryOperator::Remainder)
        && binary.operand_type.is_integral()
        && binary.right.constant.is_some_and(is_zero)
    {
        linter.warn(Lint::DivZero, &binary.right, Concern::DivisionByZero);
    }
}
