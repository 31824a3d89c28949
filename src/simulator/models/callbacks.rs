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

/// Does `work`, which is given `roots` and may change only `output`. If its callbacks throw or
/// change anything else, it is undone and the result is `None`.
pub fn in_any_order<T>(
    jvm: &mut Simulator,
    roots: &[Value],
    output: Value,
    work: impl FnOnce(&mut Simulator) -> Step<T>,
) -> Option<Orderless<T>> {
    let (mut other, first_thrown) = (jvm.heap.state.clone(), jvm.thrown_count());
    let outer = std::mem::take(&mut jvm.log.executed);
    let result = work(jvm);
    let callbacks = Vec::from_iter(std::mem::replace(&mut jvm.log.executed, outer));
    jvm.log.executed.extend(&callbacks);
    let has_called_back = !callbacks.is_empty();
    let is_pure = result.is_ok() && !has_changed(jvm, &mut other, callbacks, roots, output);
    if !is_pure {
        jvm.heap.state = other;
        jvm.take_thrown(first_thrown);
        jvm.note_effect(Effect::Unknown(Reason::CallbackOrder));
    }
    result.ok().filter(|_| is_pure).map(|result| Orderless { result, has_called_back })
}

/// Compares what `methods` could reach in an earlier state with what it is now.
fn has_changed(
    jvm: &mut Simulator,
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
            Op::GetStatic(at) | Op::PutStatic(at) => jvm.program.field_at(method.owner, at),
            _ => None,
        }));
    }
    std::mem::swap(&mut jvm.heap.state, earlier);
    statics.retain(|field| field.owner.is_program() && jvm.heap.status(field.owner).is_some());
    let held = Vec::from_iter(statics.iter().map(|field| jvm.heap.stored(field)));
    let reached = jvm.heap.objects_behind(&[roots, &held].concat()).into_iter();
    // The numbers of `java.math` change only to cache what they computed.
    let is_number = |class: &JvmClass| class.name.starts_with("java/math/");
    let objects = reached.filter(|&each| each != output);
    let objects = objects.filter(|&each| !jvm.heap.class_of(each).is_some_and(is_number));
    let objects = Vec::from_iter(objects);
    let before = contents(&jvm.heap, &statics, &objects);
    std::mem::swap(&mut jvm.heap.state, earlier);
    jvm.budget.spend(before.len() as u64 / 16);
    before != contents(&jvm.heap, &statics, &objects)
}

fn contents(heap: &Heap, statics: &[&'static Field], objects: &[Value]) -> Vec<Value> {
    let slots = objects.iter().filter_map(|&each| heap.object(each)).flat_map(|o| &o.slots);
    statics.iter().map(|field| heap.stored(field)).chain(slots.copied()).collect()
}

/// A property selects an older algorithm, which makes other comparisons. The two agree unless
/// the program's comparisons have effects or contradict each other.
pub fn sort(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    if method.name != "sort" || jvm.follows_hotspot() || jvm.heap.is_in_jdk_initializer() {
        return None;
    }
    let (array, from, to, comparator) = match *arguments {
        [array, from, to, comparator, _, _, _] => (array, from, to, comparator),
        [array, from, to, _, _, _] => (array, from, to, Value::Null),
        _ => return None,
    };
    let (before, first_thrown) = (jvm.heap.state.clone(), jvm.thrown_count());
    let roots = [array, comparator];
    let sorted = in_any_order(jvm, &roots, array, |jvm| {
        jvm.interpret_unmodelled(method, arguments).unwrap_or(Err(UNSUPPORTED))
    });
    let is_determined = sorted.is_some_and(|sorted| {
        if !sorted.has_called_back {
            return true;
        }
        let order = jvm.heap.elements(array).map(<[Value]>::to_vec);
        let after = std::mem::replace(&mut jvm.heap.state, before.clone());
        let legacy = in_any_order(jvm, &roots, array, |jvm| {
            jvm.call_library(LEGACY_SORT, &[array, from, to, comparator])
        });
        let agrees = legacy.is_some() && jvm.heap.elements(array) == order.as_deref();
        jvm.heap.state = after;
        agrees
    });
    if !is_determined {
        jvm.heap.state = before;
        jvm.take_thrown(first_thrown);
        jvm.give_up(method, arguments, &Reason::CallbackOrder);
    }
    Some(Ok(Value::Unset))
}
