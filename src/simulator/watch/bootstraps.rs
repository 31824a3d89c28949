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

impl Simulator<'_> {
    /// A call of a static method of another class than the one that is being initialized.
    pub(crate) fn call_other_class(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let is_plain = |value: &Value| match self.object(*value) {
            Some(object) => matches!(object.class.name, "java/lang/String" | "java/lang/Class"),
            None => !matches!(value, Value::EarlyNull(_)),
        };
        if self.watch.sample.is_some() || !arguments.iter().all(is_plain) {
            return self.enter(method, arguments);
        } else if self.is_bootstrap(method) {
            let reason = Value::first_reason(&[self.unknown(Reason::Call(method))]);
            return Ok(self.give_up(method, arguments, reason));
        }
        let spent = self.spent();
        self.watch.sample = Some(Sample { classes_held: self.held.len(), ..Sample::default() });
        let result = self.enter(method, arguments);
        let sample = self.watch.sample.take().unwrap_or_default();
        let is_costly =
            self.spent().saturating_sub(spent) > self.settings.most_steps / COSTLY_SHARE;
        if is_costly && result.is_ok_and(|result| result.is_unknown() || sample.has_set_static) {
            let samples = self.shared.bootstraps.0.entry(method).or_default();
            samples.count += 1;
            samples.has_used_caller |= sample.has_used_caller;
            samples.classes.fill_from(&self.state.statics);
        }
        result
    }

    fn is_bootstrap(&self, method: &'static Method) -> bool {
        self.shared.bootstraps.0.get(method).is_some_and(|samples| {
            let is_concerned = |class| samples.classes.get(self.index_of(class)).is_some();
            samples.count >= SAMPLES
                && !samples.has_used_caller
                && !self.held.backwards().any(is_concerned)
        })
    }

    /// The code uses a class that is in progress.
    #[inline]
    pub(crate) fn sample_use(&mut self, class: &'static JvmClass) {
        if let Some(sample) = &mut self.watch.sample {
            let later = self.held.len().saturating_sub(sample.classes_held);
            sample.has_used_caller |= self.held.backwards().take(later).all(|held| held != class);
        }
    }

    /// The code sets a static of a class that is not in progress.
    pub(crate) fn sample_store(&mut self) {
        self.watch.sample.iter_mut().for_each(|sample| sample.has_set_static = true);
    }
}
