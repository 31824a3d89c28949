//! Passes over the calls with which a library sets itself up, such as the first for a logger.
//!
//! Every run starts on a fresh JVM, so each would repeat them. Such a call is costly, takes only
//! plain values, and leaves the classes in progress alone. Once that was seen twice, it is unknown
//! code to every class that it did not initialize then.

use super::*;

/// A costly call takes this share of the budget.
const COSTLY_SHARE: u64 = 100;
const SAMPLES: u32 = 2;

/// For all runs.
#[derive(Default)]
pub(crate) struct Bootstraps(FxHashMap<&'static Method, Samples>);

#[derive(Default)]
struct Samples {
    count: u32,
    has_used_caller: bool,
    /// The state after each of them, as far as it tells which classes were initialized.
    classes: Table<Statics>,
}

/// What a call that is being sampled has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// How many classes were in progress when it began.
    classes_held: usize,
    has_used_caller: bool,
    has_set_static: bool,
}

/// A call of a static method of another class than the one that is being initialized.
pub fn call_other_class(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Step<Value> {
    let is_plain = |value: &Value| match jvm.heap.object(*value) {
        Some(object) => matches!(object.class.name, "java/lang/String" | "java/lang/Class"),
        None => !matches!(value, Value::EarlyNull(_)),
    };
    if jvm.watch.sample.is_some() || !arguments.iter().all(is_plain) {
        return jvm.enter(method, arguments);
    } else if is_bootstrap(jvm, method) {
        let reason = Value::first_reason(&[jvm.unknown(Reason::Call(method))]);
        return Ok(jvm.give_up(method, arguments, reason));
    }
    let spent = jvm.budget.spent();
    jvm.watch.sample = Some(Sample { classes_held: jvm.heap.held.len(), ..Sample::default() });
    let result = jvm.enter(method, arguments);
    let sample = jvm.watch.sample.take().unwrap_or_default();
    let is_costly = jvm.budget.spent().saturating_sub(spent) > jvm.budget.limit / COSTLY_SHARE;
    if is_costly && result.is_ok_and(|result| result.is_unknown() || sample.has_set_static) {
        let samples = jvm.shared.bootstraps.0.entry(method).or_default();
        samples.count += 1;
        samples.has_used_caller |= sample.has_used_caller;
        samples.classes.fill_from(&jvm.heap.state.statics);
    }
    result
}

fn is_bootstrap(jvm: &Simulator, method: &'static Method) -> bool {
    jvm.shared.bootstraps.0.get(method).is_some_and(|samples| {
        let is_concerned = |class| samples.classes.get(jvm.heap.index_of(class)).is_some();
        samples.count >= SAMPLES
            && !samples.has_used_caller
            && !jvm.heap.held.backwards().any(is_concerned)
    })
}

/// The code uses a class that is in progress.
#[inline]
pub fn sample_use(jvm: &mut Simulator, class: &'static JvmClass) {
    if let Some(sample) = &mut jvm.watch.sample {
        let later = jvm.heap.held.len().saturating_sub(sample.classes_held);
        sample.has_used_caller |= jvm.heap.held.backwards().take(later).all(|held| held != class);
    }
}

/// The code sets a static of a class that is not in progress.
pub fn sample_store(jvm: &mut Simulator) {
    jvm.watch.sample.iter_mut().for_each(|sample| sample.has_set_static = true);
}
