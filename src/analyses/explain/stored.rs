//! How a step shows the value that it stores in a static.

use crate::analyses::text::{brief, describe};
use crate::base::flags::Flags;
use crate::simulator::program::{Field, JvmClass};
use crate::simulator::{Simulator, Value};

/// Its objects are what they print as, although some cache things in fields that are not final.
fn is_fixed(class: &'static JvmClass) -> bool {
    class.name.starts_with("java/math/")
        || class.superclasses().any(|each| each.name == "java/lang/Enum")
}

/// Like `describe`, but `new` only for an object that the field's class created.
pub(super) fn describe_in(simulator: &Simulator, field: &Field, value: Value) -> String {
    if let Some(class) = simulator.heap.mirrored(value) {
        return format!("{}.class", class.simple_name());
    }
    let is_plain = simulator.heap.string(value).is_some() || simulator.heap.is_lambda(value);
    match simulator.heap.class_of(value) {
        Some(class) if !is_plain && !simulator.heap.is_made_by(value, field.owner) => {
            format!("an instance of {}", class.simple_name())
        }
        _ => describe(simulator, value, field.descriptor),
    }
}

/// A value that the initializer stores.
pub(super) struct Stored {
    pub field: &'static Field,
    pub value: Value,
    /// Another static that was given the same object before.
    pub alias: Option<&'static Field>,
    /// A later step changes what it leads to, so that it prints otherwise in the end.
    pub changes_later: bool,
}

impl Stored {
    /// As the table of fields shows it, unless this step created an object that can change.
    pub fn show(&self, simulator: &mut Simulator) -> String {
        let Stored { field, value, .. } = *self;
        let class =
            simulator.heap.class_of(value).filter(|_| simulator.heap.string(value).is_none());
        // The declaration of an enum constant does create it.
        let Some(class) = class.filter(|_| !field.flags.contains(Flags::ENUM)) else {
            return describe(simulator, value, field.descriptor);
        };
        let is_immutable = class.component.is_none()
            && class.members().layout.iter().all(|field| field.flags.is_final());
        let is_foreign = !simulator.heap.is_made_by(value, field.owner);
        if (is_fixed(class) || !self.changes_later && (is_immutable || is_foreign))
            && let Some(text) = simulator.printed(value, field.descriptor)
        {
            return brief(&text);
        }
        match self.alias {
            Some(other) => format!("the same object as {}", other.name),
            None => describe_in(simulator, field, value),
        }
    }
}
