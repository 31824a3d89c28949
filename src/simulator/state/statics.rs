//! The static fields of the program's classes.

use super::*;
use crate::base::constant::Constant;
use ristretto_classfile::JavaStr;

impl Heap<'_> {
    /// Where a state keeps the statics of a class; zero if no run has initialized it yet.
    #[inline]
    pub fn index_of(&self, class: &JvmClass) -> usize {
        self.shared.class_indices.get(class.number).map_or(0, |&index| index as usize)
    }

    pub fn assign_index(&mut self, class: &JvmClass) -> usize {
        if self.index_of(class) == 0 {
            let indices = &mut self.shared.class_indices;
            indices.resize(indices.len().max(class.number + 1), 0);
            self.shared.indexed_classes += 1;
            indices[class.number] = self.shared.indexed_classes;
        }
        self.index_of(class)
    }

    #[inline]
    pub fn statics_of(&self, class: &JvmClass) -> Option<&Statics> {
        self.state.statics.get(self.index_of(class))
    }

    #[inline]
    pub fn status(&self, class: &'static JvmClass) -> Option<Status> {
        self.statics_of(class).map(|statics| statics.status)
    }

    pub fn set_status(&mut self, class: &'static JvmClass, status: Status) {
        if let Some(statics) = self.state.statics.get_mut(self.index_of(class)) {
            statics.status = status;
        }
    }

    /// To change a static of the program; `None` if its class is not initialized.
    pub fn static_slot(&mut self, field: &'static Field) -> Option<&mut Value> {
        let index = self.index_of(field.owner);
        let statics = self.state.statics.get_mut(index)?;
        statics.version = Version::Current;
        self.uses.change_class(index);
        statics.values.get_mut(field.slot)
    }

    /// `Unset` if it was never assigned.
    #[inline]
    pub fn stored(&self, field: &'static Field) -> Value {
        let statics = self.statics_of(field.owner);
        statics.and_then(|statics| statics.values.get(field.slot).copied()).unwrap_or(Value::Unset)
    }

    /// The statics of a class before its initializer runs (JVMS 5.5, step 6).
    pub fn prepared_values(&mut self, class: &'static JvmClass) -> Vec<Value> {
        let prepared = class.members().statics.iter().map(|field| match field.constant {
            Some(Constant::String(text)) => {
                let units = JavaStr::from_mutf8(&text.bytes()).and_then(JavaStr::to_utf16);
                units.map_or(Value::UNSUPPORTED, |units| self.intern(units))
            }
            constant => constant.and_then(Value::from_number).unwrap_or(Value::Unset),
        });
        prepared.collect()
    }
}
