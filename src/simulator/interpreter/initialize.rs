//! The initialization procedure (JVMS 5.5).

use super::*;
use crate::base::constant::Constant;
use crate::base::flags::Flags;
use crate::simulator::program::Role;
use ristretto_classfile::JavaStr;
use std::rc::Rc;

impl Simulator<'_> {
    #[inline]
    pub(crate) fn initialize(&mut self, class: &'static JvmClass, cause: Cause) -> Step<()> {
        if !class.is_program() {
            if class.role == Role::Jdk && !self.shared.statics.contains_key(class) {
                self.initialize_jdk_class(class);
            }
            self.assume_class(class);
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
                self.sample_use(class);
                if self.held.last() != Some(&class) {
                    self.note(class, Incident::RecursiveRequest);
                }
                Ok(())
            }
            Some(Status::Failed) => {
                self.note(class, Incident::UseAfterFailure);
                Err(self.throw("NoClassDefFoundError"))
            }
            Some(Status::Maybe) | None => self.begin(class, cause),
        }
    }

    /// For a class that is not initialized on every path.
    #[inline(never)]
    fn begin(&mut self, class: &'static JvmClass, cause: Cause) -> Step<()> {
        self.may_lack_class(class);
        if let Some(recalled) = self.recall(class, cause) {
            return recalled;
        } else if self.status(class).is_none() && !self.unfollowed.may_initialize(class) {
            return self.while_in_progress(class, |this| this.run_initializer(class, cause));
        }
        // Either it was initialized before, or that happens now.
        let mut before = self.state.clone();
        let done = Statics::new(Status::Done, self.prepared_values(class));
        before.statics.get_or_insert(self.assign_index(class), || done).status = Status::Done;
        self.may_throw(&Reason::Branch);
        let now = self.while_in_progress(class, |this| this.run_initializer(class, cause));
        let now = now.map(|()| self.state.clone());
        self.merge_all(now.into_iter().chain([before]))
    }

    /// Step 6.
    pub(crate) fn prepared_values(&mut self, class: &'static JvmClass) -> Vec<Value> {
        let prepared = class.members().statics.iter().map(|field| match field.constant {
            Some(Constant::String(text)) => {
                let units = JavaStr::from_mutf8(&text.bytes()).and_then(JavaStr::to_utf16);
                units.map_or(Value::UNSUPPORTED, |units| self.intern(units))
            }
            constant => constant.and_then(Value::from_number).unwrap_or(Value::Unset),
        });
        prepared.collect()
    }

    /// A request that is sure to happen is of more use than an earlier one that only may.
    pub(crate) fn log_request(&mut self, class: &'static JvmClass, cause: Cause, manner: Manner) {
        let condition = self.condition();
        let is_sure = cause != Cause::Unfollowed && condition.is_none();
        match self.log.requested.get(class) {
            Some(true) => return,
            Some(false) if !is_sure => return,
            Some(false) if !self.seeks_hazards() => {
                self.log.requests.retain(|earlier| earlier.class != class);
            }
            _ => {}
        }
        self.log.requested.insert(class, is_sure);
        let (stack, held, locks) =
            (self.current_stack(), self.held.clone(), self.state.locks.clone());
        self.log.requests.push(Request { class, cause, stack, held, locks, condition, manner });
    }

    /// Steps 6 to 12.
    fn run_initializer(&mut self, class: &'static JvmClass, cause: Cause) -> Step<()> {
        let keeps_order = self.settings.goal == Goal::Facts;
        self.log_request(class, cause, Manner::Simulated);
        if keeps_order {
            self.log.enter(Entrance { class, after: self.held.clone(), is_followed: true });
        }
        let (index, values) = (self.assign_index(class), self.prepared_values(class));
        let mut statics = Statics::new(Status::InProgress, values);
        if class.initializer().is_some() {
            self.uses.change_class(index);
        } else {
            // It is the same whichever run initializes it.
            (statics.maker, statics.version) = (Version::First, Version::First);
        }
        self.state.statics.set(index, statics);
        self.held.push(class);
        let first_thrown = self.thrown.len();
        let mut supertypes = class.initialized_supertypes().into_iter();
        let outcome =
            supertypes.try_for_each(|each| self.initialize(each, Cause::SupertypeOf(class)));
        let first_own = self.thrown.len();
        let outcome = outcome.and_then(|()| {
            if keeps_order {
                Rc::make_mut(self.state.order.get_or_insert_default()).push(class);
                self.log.start(class);
            }
            class.initializer().map_or(Ok(()), |method| self.call(method, &[]).map(drop))
        });
        self.held.pop();
        if self.thrown.len() > first_thrown {
            self.fail(class, first_thrown, first_own);
        }
        outcome?;
        self.set_status(class, Status::Done);
        // The compiler's own tables, such as `$VALUES`, are never changed.
        for field in class.members().statics.iter().filter(|f| f.flags.contains(Flags::SYNTHETIC)) {
            self.freeze(self.static_value(field));
        }
        Ok(())
    }

    /// Steps 11 and 12, for each path that threw in a supertype's initializer or in its own.
    fn fail(&mut self, class: &'static JvmClass, first_thrown: usize, first_own: usize) {
        let current = std::mem::take(&mut self.state);
        let error = self.program.class("java/lang/Error");
        for (index, (exception, state)) in (first_thrown..).zip(self.thrown.split_off(first_thrown))
        {
            self.state = state;
            self.set_status(class, Status::Failed);
            if index >= first_own {
                self.note(class, Incident::Failure(self.class_of(exception)));
                self.watch_failure(class, exception);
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
}
