//! The binary names of local and anonymous classes: `Outer$1`, `Outer$1Local`.
//!
//! javac numbers them in the order in which it checks them. That is source order, except within a
//! call, so each class records its way down through the calls around it.

use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, Nesting, Symbol};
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
        Order(Some(arena::transient(|| arena::alloc((self, call, stage)))))
    }

    fn path(self) -> Vec<(Position, Stage)> {
        let steps = std::iter::successors(self.0, |step| step.0.0);
        let mut path: Vec<_> = steps.map(|step| (step.1, step.2)).collect();
        path.reverse();
        path
    }
}

/// The local and anonymous classes in one top-level class.
#[derive(Default)]
pub struct Numbering {
    classes: Vec<(&'static Class, Order)>,
    anonymous_counts: FxHashMap<&'static Class, u32>,
}

impl Numbering {
    /// Until all are known, `class` has a name for messages only.
    pub fn add(&mut self, class: &'static Class, outer: &'static Class, order: Order) {
        let (outline, mut number) = (class.outline(), 1);
        if outline.nesting == Nesting::Anonymous {
            number = *self.anonymous_counts.entry(outer).and_modify(|n| *n += 1).or_insert(1);
        }
        let name = format!("{}${number}{}", outer.dotted_binary_name(), outline.simple_name);
        class.provisional_name.get_or_init(|| Name::new(&name));
        self.classes.push((class, order));
    }

    pub fn name_all(mut self) {
        // A class is named after the one around it, so outer ones go first.
        let key = |(class, order): &(&'static Class, Order)| {
            (class.enclosing_classes().count(), order.path())
        };
        self.classes.sort_by_cached_key(key);
        let mut counts: FxHashMap<(&'static Class, Name), u32> = FxHashMap::default();
        for (class, _) in self.classes {
            let (outer, name) = (Symbol::Class(class).owner(), class.outline().simple_name);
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
}

fn name_with_members(class: &'static Class, name: &str) {
    class.set_binary_name(Name::new(name));
    for &(simple_name, member) in class.outline().member_classes {
        name_with_members(member, &format!("{name}${simple_name}"));
    }
}
