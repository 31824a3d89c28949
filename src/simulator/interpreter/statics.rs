//! Reads and writes of static fields, and what they mean to the analyses.

use super::*;
use crate::base::flags::Flags;

impl Simulator<'_> {
    /// Uses a value that may be an `EarlyNull`, with those that it carries.
    #[inline]
    pub fn used(&mut self, value: Value) -> Value {
        self.watch.nulls.mark_used(&mut self.log, value)
    }

    /// What a static of the program holds on the current path.
    pub fn static_value(&self, field: &'static Field) -> Value {
        match self.heap.stored(field) {
            _ if self.unfollowed.may_write(field) => Value::unknown(&Reason::Unfollowed),
            Value::Unset => Value::default_of(field.descriptor),
            value => value,
        }
    }

    pub fn get_static(&mut self, field: &'static Field) -> Value {
        let value = self.read_static(field);
        self.watch.nulls.read_by_model(&mut self.log, value)
    }

    /// It may give an `EarlyNull`.
    pub(super) fn read_static(&mut self, field: &'static Field) -> Value {
        if !field.owner.is_program() {
            return models::get_library_static(self, field);
        }
        let is_in_progress = self.heap.status(field.owner) == Some(Status::InProgress);
        self.log.uses_of_unfinished_statics += u64::from(is_in_progress);
        let is_early = is_in_progress
            && !self.heap.stored(field).is_assigned()
            && !self.unfollowed.may_write(field);
        if is_in_progress {
            self.tell(|_| Moment::ReadInProgress(field, is_early));
        }
        let logged = is_early.then(|| self.log_access(field, None)).flatten();
        if self.heap.held.last().is_some_and(|&current| current != field.owner) {
            if !field.flags.is_final() {
                self.note_effect(Effect::ReadsMutable(field));
                self.heap.uses.read_class(self.heap.index_of(field.owner));
            } else if is_in_progress && !field.flags.contains(Flags::SYNTHETIC) {
                self.note_effect(Effect::ReadsUnfinished(field));
            }
        }
        if self.unfollowed.may_touch(field) {
            self.escape([self.heap.stored(field)]);
        }
        self.watch.throws.see_read(field);
        match (self.static_value(field), logged) {
            (Value::Null, Some(read)) if self.seeks_hazards() => Value::EarlyNull(read as u32),
            (value, _) => value,
        }
    }

    pub(super) fn put_static(&mut self, field: &'static Field, value: Value) {
        if self.heap.held.last().is_some_and(|&current| current != field.owner) {
            self.note_effect(Effect::Writes(field));
        }
        if self.heap.status(field.owner) == Some(Status::InProgress) {
            self.log.uses_of_unfinished_statics += 1;
            self.log_access(field, Some(value));
            self.watch.throws.see_store(&self.stack, field);
        } else {
            watch::sample_store(self);
        }
        let slot = if field.owner.is_program() {
            self.heap.static_slot(field)
        } else if self.heap.is_in_jdk_initializer() {
            let statics = self.heap.shared.statics.get_mut(field.owner);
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
        let origin = self.stack.sites().rev().find(is_own);
        let key = (self.stack.program_site()?, origin, field);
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
        let (stack, held, before) =
            (self.stack.trace(), self.heap.held.clone(), self.heap.stored(field));
        let (is_tested, is_used) = (false, false);
        let access = Access { field, stack, held, condition, before, written, is_tested, is_used };
        match self.log.accesses.get_mut(index) {
            Some(earlier) => *earlier = Access { is_used: earlier.is_used, ..access },
            None => self.log.accesses.push(access),
        }
        Some(index)
    }

    /// A static field ignores the receiver, and initializes its class.
    pub fn load_variable(&mut self, field: &'static Field, receiver: Value) -> Step<Value> {
        if !field.flags.is_static() {
            return self.get_field(receiver, field);
        }
        self.initialize(field.owner, Cause::Reflection)?;
        Ok(self.get_static(field))
    }

    pub fn store_variable(
        &mut self,
        field: &'static Field,
        receiver: Value,
        value: Value,
    ) -> Step<()> {
        if !field.flags.is_static() {
            return self.put_field(receiver, field, value);
        }
        self.initialize(field.owner, Cause::Reflection)?;
        self.put_static(field, value);
        Ok(())
    }
}
