//! Where and why an initializer throws.

use super::*;

/// An exception that ends an initializer on some path.
#[derive(Clone)]
pub struct Failure {
    pub class: &'static JvmClass,
    /// `None` if it is unknown, or might not be thrown once another class has been set up.
    pub thrown: Option<&'static JvmClass>,
    pub message: Option<String>,
    pub stack: Stack,
    pub condition: Option<Condition>,
}

#[derive(Default)]
pub(super) struct Throws {
    /// Where each exception was first thrown; `None` if that rested on other classes.
    places: FxHashMap<ObjectId, Option<Stack>>,
    /// Since the initializer last set a static, it has read something that other code can set
    /// before it runs.
    rests_on_others: bool,
    /// The statics that were computed from such things.
    derived: FxHashSet<&'static Field>,
    /// Any code of the program may have run, and changed what the statics hold.
    has_reflected: bool,
}

impl Simulator<'_> {
    pub(crate) fn watch_effect(&mut self, effect: Effect) {
        self.watch.throws.rests_on_others |= match effect {
            Effect::ReadsMutable(_) | Effect::ReadsObjectOf(_) => true,
            // How the program is launched decides what these give.
            Effect::Unknown(Reason::Call(method)) => {
                method.owner.name == "java/util/ServiceLoader"
                    || method.name.ends_with("ClassLoader")
            }
            _ => false,
        };
    }

    pub(crate) fn watch_unknown_reflection(&mut self) {
        self.watch.throws.has_reflected = true;
    }

    #[inline]
    pub(crate) fn watch_read(&mut self, field: &'static Field) {
        let throws = &mut self.watch.throws;
        let is_plain = || field.descriptor.len() == 1 || field.descriptor == "Ljava/lang/String;";
        throws.rests_on_others |= field.is_assertion_flag()
            || throws.has_reflected && !(field.flags.is_final() && is_plain())
            || !throws.derived.is_empty() && throws.derived.contains(field);
    }

    pub(crate) fn watch_store(&mut self, field: &'static Field) {
        let throws = &mut self.watch.throws;
        if throws.rests_on_others {
            throws.derived.insert(field);
            throws.rests_on_others = self.stack.len() > 1;
        }
    }

    pub(crate) fn watch_throw(&mut self, exception: Value) {
        if let Some(id) = exception.object().filter(|_| self.seeks_hazards()) {
            let place = (!self.watch.throws.rests_on_others).then(|| self.current_stack());
            self.watch.throws.places.entry(id).or_insert(place);
        }
    }

    /// The current path is the one that threw.
    pub(crate) fn watch_failure(&mut self, class: &'static JvmClass, exception: Value) {
        if !self.seeks_hazards() || self.state.is_speculative {
            return;
        }
        let place = exception.object().and_then(|id| self.watch.throws.places.get(&id)?.clone());
        self.log.failures.push(Failure {
            class,
            thrown: self.class_of(exception).filter(|_| place.is_some()),
            message: self.peek(exception, "detailMessage").and_then(|text| self.string(text)),
            stack: place.unwrap_or_default(),
            condition: self.state.assumption.as_deref().copied(),
        });
    }
}
