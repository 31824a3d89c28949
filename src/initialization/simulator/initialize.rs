//! The initialization procedure (JVMS 5.5), and static fields.

use super::*;
use crate::constant::Constant;
use crate::initialization::program::{Field, Role};
use crate::symbols::Flags;
use ristretto_classfile::JavaStr;
use std::rc::Rc;

impl Simulator<'_> {
    #[inline]
    pub(super) fn status(&self, class: &'static Class) -> Option<Status> {
        self.state.statics.get(class.number).map(|statics| statics.status)
    }

    fn set_status(state: &mut State, class: &'static Class, status: Status) {
        if let Some(statics) = state.statics.get_mut(class.number) {
            statics.status = status;
        }
    }

    #[inline]
    pub(super) fn initialize(&mut self, class: &'static Class, cause: Cause) -> Step<()> {
        if !class.is_program() {
            if class.role == Role::Jdk && !self.shared.statics.contains_key(class) {
                self.initialize_jdk_class(class);
            }
            return Ok(());
        }
        match self.status(class) {
            // Only where the input is the JDK itself: its core must not change the program's state.
            _ if self.is_in_jdk_initializer() => Err(UNSUPPORTED),
            Some(Status::Done) => Ok(()),
            Some(Status::InProgress) if self.threads.is_held_by_waiter(class) => {
                self.note(class, Incident::BlocksAwaitedThread);
                Err(Stop::Ended)
            }
            Some(Status::InProgress) => {
                if self.held.last() != Some(&class) {
                    self.note(class, Incident::RecursiveRequest);
                }
                Ok(())
            }
            Some(Status::Failed) => {
                self.note(class, Incident::UseAfterFailure);
                Err(self.throw("NoClassDefFoundError"))
            }
            None if !self.unfollowed.may_initialize(class) => self.run_initializer(class, cause),
            // Either it was initialized before, or that happens now.
            Some(Status::Maybe) | None => {
                let mut before = self.state.clone();
                let values = self.prepared_values(class);
                let done = || Statics { status: Status::Done, values };
                before.statics.get_or_insert(class.number, done).status = Status::Done;
                self.may_throw(&Reason::Branch);
                let now = self.run_initializer(class, cause).map(|()| self.state.clone());
                self.merge_all(now.into_iter().chain([before]))
            }
        }
    }

    /// Step 6.
    pub(super) fn prepared_values(&mut self, class: &'static Class) -> Vec<Value> {
        let prepared = class.members().statics.iter().map(|field| match field.constant {
            Some(Constant::String(text)) => {
                let units = JavaStr::from_mutf8(&text.bytes()).and_then(JavaStr::to_utf16);
                units.map_or(Value::UNSUPPORTED, |units| self.intern(units))
            }
            constant => constant.and_then(Value::from_number).unwrap_or(Value::Unset),
        });
        prepared.collect()
    }

    pub(super) fn log_request(&mut self, class: &'static Class, cause: Cause) {
        if self.log.requested.insert(class) {
            let (stack, held) = (self.program_sites().collect(), self.held.clone());
            self.log.requests.push(Request { class, cause, stack, held });
        } else if cause != Cause::Unfollowed
            && let Some(earlier) = self.log.requests.iter().position(|each| each.class == class)
            && self.log.requests[earlier].cause == Cause::Unfollowed
        {
            // A cause that can be shown is of more use.
            self.log.requests.remove(earlier);
            self.log.requested.remove(class);
            self.log_request(class, cause);
        }
    }

    /// Steps 6 to 12.
    fn run_initializer(&mut self, class: &'static Class, cause: Cause) -> Step<()> {
        self.log_request(class, cause);
        let values = self.prepared_values(class);
        self.state.statics.set(class.number, Statics { status: Status::InProgress, values });
        self.held.push(class);
        let first_thrown = self.thrown.len();
        let mut supertypes = class.initialized_supertypes().into_iter();
        let outcome =
            supertypes.try_for_each(|each| self.initialize(each, Cause::SupertypeOf(class)));
        let first_own = self.thrown.len();
        let outcome = outcome.and_then(|()| {
            Rc::make_mut(&mut self.state.order).push(class);
            if !self.log.started.contains(&class) {
                self.log.started.push(class);
            }
            class.initializer().map_or(Ok(()), |method| self.call(method, &[]).map(drop))
        });
        self.held.pop();
        if self.thrown.len() > first_thrown {
            self.fail(class, first_thrown, first_own);
        }
        outcome?;
        Self::set_status(&mut self.state, class, Status::Done);
        // The compiler's own tables, such as `$VALUES`, are never changed.
        for field in class.members().statics.iter().filter(|f| f.flags.contains(Flags::SYNTHETIC)) {
            self.freeze(self.static_value(field));
        }
        Ok(())
    }

    /// Steps 11 and 12, for each path that threw in a supertype's initializer or in its own.
    fn fail(&mut self, class: &'static Class, first_thrown: usize, first_own: usize) {
        let current = std::mem::take(&mut self.state);
        let error = self.program.class("java/lang/Error");
        for (index, (exception, state)) in (first_thrown..).zip(self.thrown.split_off(first_thrown))
        {
            self.state = state;
            Self::set_status(&mut self.state, class, Status::Failed);
            if index >= first_own {
                self.note(class, Incident::Failure(self.class_of(exception)));
            }
            if self.is_instance(exception, error) == Some(false) {
                let wrapper = self.new_jvm_exception("ExceptionInInitializerError");
                self.poke(wrapper, "cause", exception);
                self.throw_value(wrapper);
            } else {
                self.throw_value(exception);
            }
        }
        self.state = current;
    }

    /// What a static of the program holds on the current path.
    pub fn static_value(&self, field: &'static Field) -> Value {
        let statics = self.state.statics.get(field.owner.number);
        match statics.and_then(|statics| statics.values.get(field.slot)) {
            _ if self.unfollowed.may_write(field) => Value::unknown(&Reason::Unfollowed),
            None | Some(Value::Unset) => Value::default_of(field.descriptor),
            Some(&value) => value,
        }
    }

    pub(super) fn get_static(&mut self, field: &'static Field) -> Value {
        if !field.owner.is_program() {
            return self.get_library_static(field);
        }
        let is_in_progress = self.status(field.owner) == Some(Status::InProgress);
        self.log.uses_of_unfinished_statics += u64::from(is_in_progress);
        if is_in_progress && self.stored(field) == Value::Unset && !self.unfollowed.may_write(field)
        {
            self.log_access(field, None);
        }
        if self.held.last().is_some_and(|&current| current != field.owner) {
            if !field.flags.is_final() {
                self.note_effect(Effect::ReadsMutable(field));
            } else if is_in_progress && !field.flags.contains(Flags::SYNTHETIC) {
                self.note_effect(Effect::ReadsUnfinished(field));
            }
        }
        if self.unfollowed.may_touch(field) {
            self.escape([self.stored(field)]);
        }
        self.static_value(field)
    }

    /// `Unset` if it was never assigned.
    pub fn stored(&self, field: &'static Field) -> Value {
        let statics = self.state.statics.get(field.owner.number);
        statics.and_then(|statics| statics.values.get(field.slot).copied()).unwrap_or(Value::Unset)
    }

    pub(super) fn put_static(&mut self, field: &'static Field, value: Value) {
        if self.held.last().is_some_and(|&current| current != field.owner) {
            self.note_effect(Effect::Writes(field));
        }
        if self.status(field.owner) == Some(Status::InProgress) {
            self.log.uses_of_unfinished_statics += 1;
            self.log_access(field, Some(value));
        }
        let statics = match field.owner.is_program() {
            true => self.state.statics.get_mut(field.owner.number),
            false if self.shared.depth > 0 => self.shared.statics.get_mut(field.owner),
            false => None,
        };
        match statics.and_then(|statics| statics.values.get_mut(field.slot)) {
            Some(slot) => *slot = value,
            None => self.escape([value]),
        }
        if self.unfollowed.may_touch(field) {
            self.escape([value]);
        }
    }

    /// A repeated write from one place only updates its entry.
    fn log_access(&mut self, field: &'static Field, written: Option<Value>) {
        let Some(site) = self.program_sites().next_back() else { return };
        let is_own = |site: &Site| site.method.is_initializer() && site.method.owner == field.owner;
        let key = (site, self.program_sites().find(is_own));
        let next = self.log.accesses.len();
        let index = *self.log.seen_accesses.entry(key).or_insert(next);
        let (before, has_paths) =
            (self.stored(field), self.stack.iter().any(|each| each.has_forked));
        match self.log.accesses.get_mut(index) {
            Some(access) if has_paths && access.written != written => {
                access.written = Some(Value::unknown(&Reason::Branch));
            }
            Some(access) => access.written = written,
            None => {
                let (stack, held) = (self.program_sites().collect(), self.held.clone());
                self.log.accesses.push(Access { field, stack, held, before, written });
            }
        }
    }
}
