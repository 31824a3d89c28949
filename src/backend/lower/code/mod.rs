//! Statements and expressions.

pub mod assertion;
pub mod assignment;
pub mod call;
pub mod constant;
pub mod conversion;
pub mod expression;
pub mod for_each;
pub mod polymorphic;
pub mod statement;
pub mod switch;
pub mod try_statement;
