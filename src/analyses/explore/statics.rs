//! Keeps what the timeline has shown of each class and static, and finds what has changed since.

use super::timeline::{ClassState, Shown, Step};
use crate::analyses::text::{cut_short, default_literal, describe};
use crate::base::flags::Flags;
use crate::simulator::program::{Field, JvmClass};
use crate::simulator::{ObjectId, Simulator, Status, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many instructions the `toString` of one value may take.
const STEPS_FOR_TEXT: u64 = 50_000;
const LONGEST_TEXT: usize = 200;

#[derive(Default)]
pub(super) struct Statics {
    classes: Vec<(&'static JvmClass, ClassState)>,
    positions: FxHashMap<&'static JvmClass, usize>,
    fields: Vec<Tracked>,
    /// The positions in `fields` of the statics that lead to an object.
    holders: FxHashMap<ObjectId, FxHashSet<usize>>,
    /// Positions in `fields`, in the order in which their objects were changed.
    changed: Vec<usize>,
    stale: FxHashSet<usize>,
}

/// The changes that belong to a later step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Except {
    Nothing,
    StateOf(&'static JvmClass),
    AllOf(&'static JvmClass),
}

struct Tracked {
    field: &'static Field,
    value: Value,
    shown: Shown,
}

/// An object is shown as it prints, if that is the same on every run.
pub(super) fn show(simulator: &mut Simulator, value: Value, descriptor: &str) -> Shown {
    let known = |text| Shown { text: cut_short(text, LONGEST_TEXT, "…"), is_known: true };
    if let Some(text) = simulator.heap.string(value) {
        return known(format!("{text:?}"));
    }
    let Some(class) = simulator.heap.class_of(value) else {
        return Shown {
            text: describe(simulator, value, descriptor),
            is_known: !value.is_unknown(),
        };
    };
    if let Some(text) = simulator.printed_aside(value, descriptor, STEPS_FOR_TEXT) {
        return known(text);
    }
    let is_lambda = simulator.heap.is_lambda(value);
    let object = if is_lambda {
        "a lambda".to_owned()
    } else {
        format!("an instance of {}", class.simple_name())
    };
    match simulator.heap.unknown_within(&[value]) {
        Some(reason) => {
            Shown { text: format!("{object}, in part unknown: {reason}"), is_known: false }
        }
        None => known(object),
    }
}

impl Statics {
    pub fn state_of(&self, class: &'static JvmClass) -> Option<ClassState> {
        self.positions.get(class).map(|&position| self.classes[position].1)
    }

    /// For the states that the simulator does not keep: loaded, and prepared.
    pub fn advance(&mut self, class: &'static JvmClass, state: ClassState, step: &mut Step) {
        let position = *self.positions.entry(class).or_insert(self.classes.len());
        self.classes.resize(self.classes.len().max(position + 1), (class, state));
        self.classes[position].1 = state;
        step.states.push((class, state));
        if state == ClassState::Loaded {
            return;
        }
        for field in
            class.members().statics.iter().filter(|field| !field.flags.contains(Flags::SYNTHETIC))
        {
            let shown = Shown { text: default_literal(field.descriptor), is_known: true };
            step.values.push((field, shown.clone()));
            self.fields.push(Tracked { field, value: Value::default_of(field.descriptor), shown });
        }
    }

    /// Marks the present, for `doubt_since`.
    pub fn mark(&self) -> usize {
        self.changed.len()
    }

    /// After a change of paths: the objects that were changed since may be otherwise now.
    pub fn doubt_since(&mut self, mark: usize) {
        self.stale.extend(self.changed.iter().skip(mark));
    }

    /// Adds the changes to `step`.
    pub fn settle(&mut self, simulator: &mut Simulator, except: Except, step: &mut Step) {
        let touched = simulator.take_touched();
        for &position in touched.iter().filter_map(|id| self.holders.get(id)).flatten() {
            if self.stale.insert(position) {
                self.changed.push(position);
            }
        }
        let wavering = self.settle_states(simulator, except, step);
        let stale = std::mem::take(&mut self.stale);
        for (position, tracked) in self.fields.iter_mut().enumerate() {
            let value = simulator.static_value(tracked.field);
            let is_same = value == tracked.value
                && (stale.is_empty() || !stale.contains(&position))
                && !wavering.contains(&tracked.field.owner);
            if is_same || except == Except::AllOf(tracked.field.owner) {
                continue;
            }
            let mut shown = show(simulator, value, tracked.field.descriptor);
            if shown.is_known && simulator.status_of(tracked.field.owner) == Some(Status::Maybe) {
                shown = Shown { text: shown.text + ", if it is initialized", is_known: false };
            }
            if shown != tracked.shown || value != tracked.value {
                step.values.push((tracked.field, shown.clone()));
            }
            (tracked.value, tracked.shown) = (value, shown);
            for id in simulator.heap.reachable(&[value]) {
                self.holders.entry(id).or_default().insert(position);
            }
        }
    }

    /// Gives the classes whose state has become unknown, or known again.
    fn settle_states(
        &mut self,
        simulator: &Simulator,
        except: Except,
        step: &mut Step,
    ) -> Vec<&'static JvmClass> {
        let mut wavering = Vec::new();
        for (class, shown) in &mut self.classes {
            let state = match simulator.status_of(class) {
                _ if [Except::StateOf(class), Except::AllOf(class)].contains(&except) => continue,
                None if *shown == ClassState::Loaded => continue,
                None => ClassState::Prepared,
                Some(Status::InProgress) => ClassState::InProgress,
                Some(Status::Done) => ClassState::Initialized,
                Some(Status::Failed) => ClassState::Failed,
                Some(Status::Maybe) if *shown == ClassState::Loaded => continue,
                Some(Status::Maybe) => ClassState::Unknown,
            };
            let before = std::mem::replace(shown, state);
            if before != state {
                step.states.push((class, state));
                wavering.extend([before, state].contains(&ClassState::Unknown).then_some(*class));
            }
        }
        wavering
    }
}
