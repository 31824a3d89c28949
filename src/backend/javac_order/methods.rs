//! The two orders of a class's methods. Those of one rank stay in the order of their making.

use crate::backend::ir::{self, Role};
use clinit_grammar::names;
use std::cmp::Reverse;

/// The indexes of the methods in the order of the class file.
pub fn file_order(class: &ir::Class) -> Vec<usize> {
    let is_record = class.symbol.is_record();
    sorted_by(class, |method| match method.role {
        Role::Declared if is_record && method.name == names::INIT => 0,
        Role::ImplicitConstructor if is_record => 1,
        Role::EnumMember => 2,
        Role::Declared | Role::ImplicitConstructor => 3,
        Role::RecordMember | Role::RecordAccessor | Role::Bridge => 4,
        Role::Accessor { precedes_enum: true, .. } => 5,
        Role::EnumArray => 6,
        Role::Accessor { .. } => 7,
        Role::Lambda => 8,
        Role::ClassInitializer => 9,
        Role::PartOfInitializer => 10,
    })
}

/// The order in which their code enters the constant pool. Among accessors, the last name is first.
pub fn pool_order(class: &ir::Class) -> Vec<usize> {
    sorted_by(class, |method| {
        let rank = match method.role {
            Role::Accessor { number, code, .. } => return (0, Reverse((number, code))),
            Role::EnumArray => 1,
            Role::EnumMember => 2,
            Role::Declared | Role::ImplicitConstructor | Role::PartOfInitializer => 3,
            Role::Bridge => 4,
            Role::RecordAccessor => 5,
            Role::RecordMember => 6,
            Role::Lambda => 7,
            Role::ClassInitializer => 8,
        };
        (rank, Reverse((0, 0)))
    })
}

fn sorted_by<Rank: Ord>(class: &ir::Class, rank: impl Fn(&ir::Method) -> Rank) -> Vec<usize> {
    let mut order = Vec::from_iter(0..class.methods.len());
    order.sort_by_key(|&index| rank(&class.methods[index]));
    order
}
