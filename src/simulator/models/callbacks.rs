//! Where the JDK does not say how often, or in which order, it calls the program back.

use super::*;
use crate::simulator::program::Op;

const LEGACY_SORT: (&str, &str, &str) =
    ("java/util/Arrays", "legacyMergeSort", "([Ljava/lang/Object;IILjava/util/Comparator;)V");

/// The result of some work whose callbacks changed nothing.
pub(super) struct Orderless<T> {
    pub result: T,
    has_called_back: bool,
}

impl Simulator<'_> {
    /// Does `work`, which is given `roots` and may change only `output`. If its callbacks throw or
    /// change anything else, it is undone and the result is `None`.
    pub(super) fn in_any_order<T>(
        &mut self,
        roots: &[Value],
        output: Value,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Option<Orderless<T>> {
        let (mut other, first_thrown) = (self.state.clone(), self.thrown.len());
        let outer = std::mem::take(&mut self.log.executed);
        let result = work(self);
        let callbacks = Vec::from_iter(std::mem::replace(&mut self.log.executed, outer));
        self.log.executed.extend(&callbacks);
        let has_called_back = !callbacks.is_empty();
        let is_pure = result.is_ok() && !self.has_changed(&mut other, callbacks, roots, output);
        if !is_pure {
            self.state = other;
            self.thrown.truncate(first_thrown);
            self.note_effect(Effect::Unknown(Reason::CallbackOrder));
        }
        result.ok().filter(|_| is_pure).map(|result| Orderless { result, has_called_back })
    }

    /// Compares what `methods` could reach in an earlier state with what it is now.
    fn has_changed(
        &mut self,
        earlier: &mut PathState,
        mut methods: Vec<&'static Method>,
        roots: &[Value],
        output: Value,
    ) -> bool {
        if methods.is_empty() {
            return false;
        }
        methods.sort_by_key(|method| (method.owner.name, method.name, method.descriptor));
        let mut statics = Vec::new();
        for method in methods {
            statics.extend(method.ops().filter_map(|(_, op)| match *op {
                Op::GetStatic(at) | Op::PutStatic(at) => self.program.field_at(method.owner, at),
                _ => None,
            }));
        }
        std::mem::swap(&mut self.state, earlier);
        statics.retain(|field| field.owner.is_program() && self.status(field.owner).is_some());
        let held = Vec::from_iter(statics.iter().map(|field| self.stored(field)));
        let reached = self.objects_behind(&[roots, &held].concat()).into_iter();
        // The numbers of `java.math` change only to cache what they computed.
        let is_number = |class: &JvmClass| class.name.starts_with("java/math/");
        let objects = reached.filter(|&each| each != output);
        let objects = objects.filter(|&each| !self.class_of(each).is_some_and(is_number));
        let objects = Vec::from_iter(objects);
        let before = self.contents(&statics, &objects);
        std::mem::swap(&mut self.state, earlier);
        self.steps += before.len() as u64 / 16;
        before != self.contents(&statics, &objects)
    }

    fn contents(&self, statics: &[&'static Field], objects: &[Value]) -> Vec<Value> {
        let slots = objects.iter().filter_map(|&each| self.object(each)).flat_map(|o| &o.slots);
        statics.iter().map(|field| self.stored(field)).chain(slots.copied()).collect()
    }

    /// A property selects an older algorithm, which makes other comparisons. The two agree unless
    /// the program's comparisons have effects or contradict each other.
    pub(super) fn sort(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        if method.name != "sort" || self.follows_hotspot() || self.is_in_jdk_initializer() {
            return None;
        }
        let (array, from, to, comparator) = match *arguments {
            [array, from, to, comparator, _, _, _] => (array, from, to, comparator),
            [array, from, to, _, _, _] => (array, from, to, Value::Null),
            _ => return None,
        };
        let (before, first_thrown) = (self.state.clone(), self.thrown.len());
        let roots = [array, comparator];
        let sorted = self.in_any_order(&roots, array, |this| {
            this.interpret_unmodelled(method, arguments).unwrap_or(Err(UNSUPPORTED))
        });
        let is_determined = sorted.is_some_and(|sorted| {
            if !sorted.has_called_back {
                return true;
            }
            let order = self.elements(array).map(<[Value]>::to_vec);
            let after = std::mem::replace(&mut self.state, before.clone());
            let legacy = self.in_any_order(&roots, array, |this| {
                this.call_library(LEGACY_SORT, &[array, from, to, comparator])
            });
            let agrees = legacy.is_some() && self.elements(array) == order.as_deref();
            self.state = after;
            agrees
        });
        if !is_determined {
            self.state = before;
            self.thrown.truncate(first_thrown);
            self.give_up(method, arguments, &Reason::CallbackOrder);
        }
        Some(Ok(Value::Unset))
    }
}
