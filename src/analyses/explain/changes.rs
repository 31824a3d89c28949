//! What each instruction of a `<clinit>` changed, in words.

use super::stored::Stored;
use crate::simulator::program::{Field, JvmClass, Target};
use crate::simulator::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

enum Change {
    Store(&'static Field, String),
    /// Of an object that the static leads to at the end.
    Contents(&'static Field),
    Elsewhere(String),
}

/// By the instruction, in its order.
pub(super) struct Changes(Vec<(Target, Change)>);

impl Changes {
    pub fn gather(simulator: &mut Simulator, class: &'static JvmClass, log: &Log) -> Changes {
        let is_own = |site: &&Site| site.method.owner == class && site.method.is_initializer();
        let origin = |stack: &Stack| stack.to_vec().iter().find(is_own).map(|site| site.index);
        let mut changes = Vec::new();
        for request in log.requests.iter().filter(|each| each.held == [class]) {
            let verb =
                if request.cause == Cause::Unfollowed { "may initialize" } else { "initializes" };
            let change = Change::Elsewhere(format!("{verb} {}", request.class));
            changes.extend(origin(&request.stack).map(|index| (index, change)));
        }
        for (effect, stack) in &log.effects {
            if matches!(effect, Effect::Writes(field) if field.owner != class && field.flags.is_static())
            {
                let change = Change::Elsewhere(effect.to_string());
                changes.extend(origin(stack).map(|index| (index, change)));
            }
        }
        let mut writers: FxHashMap<ObjectId, Vec<Target>> = FxHashMap::default();
        for (site, object) in log.changed_objects.iter().filter(|each| is_own(&&each.0)) {
            writers.entry(*object).or_default().push(site.index);
        }
        let mut first_holders: FxHashMap<ObjectId, &'static Field> = FxHashMap::default();
        for access in log.accesses.iter().filter(|access| access.field.owner == class) {
            let Some((written, index)) = access.written.zip(origin(&access.stack)) else {
                continue;
            };
            let field = access.field;
            let mut show = |value: Value| {
                let first = value.object().map(|id| *first_holders.entry(id).or_insert(field));
                let objects = simulator.heap.reachable(&[value]).into_iter();
                let mut writes = objects.filter_map(|id| writers.get(&id)).flatten();
                let changes_later = writes.any(|&write| write > index);
                let alias = first.filter(|&first| first != field);
                Stored { field, value, alias, changes_later }.show(simulator)
            };
            let mut text = show(written);
            if access.before.is_assigned() {
                text += &format!(" (was {})", show(access.before));
            }
            changes.push((index, Change::Store(field, text)));
        }
        for field in &class.members().statics {
            let objects = simulator.heap.reachable(&[simulator.heap.stored(field)]).into_iter();
            let indices: FxHashSet<_> =
                objects.filter_map(|id| writers.get(&id)).flatten().collect();
            changes.extend(indices.into_iter().map(|&index| (index, Change::Contents(field))));
        }
        changes.sort_by_key(|change| change.0);
        Changes(changes)
    }

    pub fn within(&self, instructions: &Range<Target>) -> Vec<String> {
        let before = |index| self.0.partition_point(|change| change.0 < index);
        let (start, end) = (before(instructions.start), before(instructions.end));
        let stored = |changes: &'_ [(Target, Change)], field: &Field| {
            changes.iter().any(|change| matches!(change.1, Change::Store(it, _) if it == field))
        };
        // To build what a static is then set to is no change of its own.
        let mut told = FxHashSet::default();
        let lines = self.0[start..end].iter().filter_map(|(_, change)| match change {
            Change::Store(field, value) => Some(format!("{} = {value}", field.name)),
            Change::Contents(field) => (told.insert(*field) && !stored(&self.0[start..], field))
                .then(|| format!("changes the contents of {}", field.name)),
            Change::Elsewhere(text) => Some(text.clone()),
        });
        lines.collect()
    }
}
