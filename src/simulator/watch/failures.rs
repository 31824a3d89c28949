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
pub(crate) struct Throws {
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

impl Throws {
    pub fn see_effect(&mut self, effect: Effect) {
        self.rests_on_others |= match effect {
            Effect::ReadsMutable(_) | Effect::ReadsObjectOf(_) => true,
            // How the program is launched decides what these give.
            Effect::Unknown(Reason::Call(method)) => {
                method.owner.name == "java/util/ServiceLoader"
                    || method.name.ends_with("ClassLoader")
            }
            _ => false,
        };
    }

    pub fn see_unknown_reflection(&mut self) {
        self.has_reflected = true;
    }

    #[inline]
    pub fn see_read(&mut self, field: &'static Field) {
        let is_plain = || field.descriptor.len() == 1 || field.descriptor == "Ljava/lang/String;";
        self.rests_on_others |= field.is_assertion_flag()
            || self.has_reflected && !(field.flags.is_final() && is_plain())
            || !self.derived.is_empty() && self.derived.contains(field);
    }

    pub fn see_store(&mut self, stack: &CallStack, field: &'static Field) {
        if self.rests_on_others {
            self.derived.insert(field);
            self.rests_on_others = stack.len() > 1;
        }
    }

    pub fn see_throw(&mut self, stack: &CallStack, exception: Value) {
        if let Some(id) = exception.object() {
            let place = (!self.rests_on_others).then(|| stack.trace());
            self.places.entry(id).or_insert(place);
        }
    }
}

/// The current path is the one that threw.
pub fn watch_failure(jvm: &mut Simulator, class: &'static JvmClass, exception: Value) {
    if !jvm.seeks_hazards() || jvm.heap.state.is_speculative {
        return;
    }
    let place = exception.object().and_then(|id| jvm.watch.throws.places.get(&id)?.clone());
    jvm.log.failures.push(Failure {
        class,
        thrown: jvm.heap.class_of(exception).filter(|_| place.is_some()),
        message: jvm.heap.peek(exception, "detailMessage").and_then(|text| jvm.heap.string(text)),
        stack: place.unwrap_or_default(),
        condition: jvm.heap.state.assumption.as_deref().copied(),
    });
}
