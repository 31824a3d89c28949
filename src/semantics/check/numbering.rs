//! The binary names of local and anonymous classes: `Outer$1`, `Outer$1Local`.
//!
//! javac numbers them in the order in which it checks them. That is source order, except within a
//! call, so each class records its way down through the calls around it.

use crate::model::declare::SourceClass;
use crate::model::symbols::Class;
use clinit_grammar::{Name, Position, arena};
use rustc_hash::FxHashMap;

/// The parts of a call, in javac's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    OuterInstance,
    StandaloneArgument,
    /// The receiver of a method, or the body of an anonymous class.
    Receiver,
    PolyArgument,
    /// A lambda that had to wait for inference, by its turn.
    Postponed(u32),
}

#[derive(Clone, Copy, Default)]
pub struct Order(Option<&'static (Order, Position, Stage)>);

impl Order {
    pub fn then(self, call: Position, stage: Stage) -> Order {
        Order(Some(arena::alloc((self, call, stage))))
    }

    fn path(self) -> Vec<(Position, Stage)> {
        let steps = std::iter::successors(self.0, |step| step.0.0);
        let mut path: Vec<_> = steps.map(|step| (step.1, step.2)).collect();
        path.reverse();
        path
    }
}

pub struct LocalClass {
    pub class: &'static Class,
    pub order: Order,
}

pub fn name_local_classes(mut all: Vec<LocalClass>) {
    // A class is named after the one around it, so outer ones go first.
    all.sort_by_cached_key(|it| (it.class.enclosing_classes().count(), it.order.path()));
    let mut counts: FxHashMap<(&'static Class, Name), u32> = FxHashMap::default();
    for LocalClass { class, .. } in all {
        let (outer, name) =
            (class.outline().enclosing_class.unwrap_or(class), class.outline().simple_name);
        let count = counts.entry((outer, name)).or_default();
        let free = loop {
            *count += 1;
            let candidate = format!("{}${count}{name}", outer.binary_name());
            let rival = class.package.symbols.class(&candidate);
            if rival.known_definition().is_none() || SourceClass::of(rival).is_none() {
                break candidate;
            }
        };
        name_with_members(class, &free);
    }
}

fn name_with_members(class: &'static Class, name: &str) {
    class.set_binary_name(Name::new(name));
    for &(simple_name, member) in class.outline().member_classes {
        name_with_members(member, &format!("{name}${simple_name}"));
    }
}
