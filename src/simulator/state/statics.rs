//! The static fields of the program's classes.

use super::*;
use crate::base::flags::Flags;

impl Simulator<'_> {
    /// Where a state keeps the statics of a class; zero if no run has initialized it yet.
    #[inline]
    pub(crate) fn index_of(&self, class: &JvmClass) -> usize {
        self.shared.class_indices.get(class.number).map_or(0, |&index| index as usize)
    }

    pub(crate) fn assign_index(&mut self, class: &JvmClass) -> usize {
        if self.index_of(class) == 0 {
            let indices = &mut self.shared.class_indices;
            indices.resize(indices.len().max(class.number + 1), 0);
            self.shared.indexed_classes += 1;
            indices[class.number] = self.shared.indexed_classes;
        }
        self.index_of(class)
    }

    #[inline]
    pub(crate) fn statics_of(&self, class: &JvmClass) -> Option<&Statics> {
        self.state.statics.get(self.index_of(class))
    }

    #[inline]
    pub(crate) fn status(&self, class: &'static JvmClass) -> Option<Status> {
        self.statics_of(class).map(|statics| statics.status)
    }

    pub(crate) fn set_status(&mut self, class: &'static JvmClass, status: Status) {
        if let Some(statics) = self.state.statics.get_mut(self.index_of(class)) {
            statics.status = status;
        }
    }

    /// To change a static of the program; `None` if its class is not initialized.
    pub(crate) fn static_slot(&mut self, field: &'static Field) -> Option<&mut Value> {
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

    /// What a static of the program holds on the current path.
    pub fn static_value(&self, field: &'static Field) -> Value {
        match self.stored(field) {
            _ if self.unfollowed.may_write(field) => Value::unknown(&Reason::Unfollowed),
            Value::Unset => Value::default_of(field.descriptor),
            value => value,
        }
    }

    pub(crate) fn get_static(&mut self, field: &'static Field) -> Value {
        let value = self.read_static(field);
        self.read_by_model(value)
    }

    /// It may give an `EarlyNull`.
    pub(crate) fn read_static(&mut self, field: &'static Field) -> Value {
        if !field.owner.is_program() {
            return self.get_library_static(field);
        }
        let is_in_progress = self.status(field.owner) == Some(Status::InProgress);
        self.log.uses_of_unfinished_statics += u64::from(is_in_progress);
        let is_early = is_in_progress
            && !self.stored(field).is_assigned()
            && !self.unfollowed.may_write(field);
        let logged = is_early.then(|| self.log_access(field, None)).flatten();
        if self.held.last().is_some_and(|&current| current != field.owner) {
            if !field.flags.is_final() {
                self.note_effect(Effect::ReadsMutable(field));
                self.uses.read_class(self.index_of(field.owner));
            } else if is_in_progress && !field.flags.contains(Flags::SYNTHETIC) {
                self.note_effect(Effect::ReadsUnfinished(field));
            }
        }
        if self.unfollowed.may_touch(field) {
            self.escape([self.stored(field)]);
        }
        self.watch_read(field);
        match (self.static_value(field), logged) {
            (Value::Null, Some(read)) if self.seeks_hazards() => Value::EarlyNull(read as u32),
            (value, _) => value,
        }
    }

    pub(crate) fn put_static(&mut self, field: &'static Field, value: Value) {
        if self.held.last().is_some_and(|&current| current != field.owner) {
            self.note_effect(Effect::Writes(field));
        }
        if self.status(field.owner) == Some(Status::InProgress) {
            self.log.uses_of_unfinished_statics += 1;
            self.log_access(field, Some(value));
            self.watch_store(field);
        } else {
            self.sample_store();
        }
        let slot = if field.owner.is_program() {
            self.static_slot(field)
        } else if self.is_in_jdk_initializer() {
            let statics = self.shared.statics.get_mut(field.owner);
            statics.and_then(|statics| statics.values.get_mut(field.slot))
        } else {
            None
        };
        match slot {
            Some(slot) => *slot = value,
            None => self.escape([value]),
        }
        if self.unfollowed.may_touch(field) {
            self.publish(value);
        }
    }

    /// Gives the access's place in the log. A repeated one from one place only updates its entry.
    fn log_access(&mut self, field: &'static Field, written: Option<Value>) -> Option<usize> {
        let is_own = |site: &Site| site.method.is_initializer() && site.method.owner == field.owner;
        let origin = self.stack.iter().rev().map(|each| each.site).find(is_own);
        let key = (self.program_site()?, origin, field);
        let next = self.log.accesses.len();
        let index = *self.log.seen_accesses.entry(key).or_insert(next);
        let has_paths = self.stack.last().is_some_and(|each| each.forks() > 0);
        let condition = self.condition();
        if let Some(access) = self.log.accesses.get_mut(index) {
            let differs = has_paths && access.written != written;
            access.written = if differs { Some(Value::unknown(&Reason::Branch)) } else { written };
            if access.condition.is_none() || condition.is_some() {
                return Some(index);
            }
        }
        let (stack, held, before) = (self.current_stack(), self.held.clone(), self.stored(field));
        let (is_tested, is_used) = (false, false);
        let access = Access { field, stack, held, condition, before, written, is_tested, is_used };
        match self.log.accesses.get_mut(index) {
            Some(earlier) => *earlier = Access { is_used: earlier.is_used, ..access },
            None => self.log.accesses.push(access),
        }
        Some(index)
    }
}
