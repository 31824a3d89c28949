//! The initialization procedure (JVMS 5.5).

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::Role;
use std::rc::Rc;

impl Simulator<'_> {
    #[inline]
    pub fn initialize(&mut self, class: &'static JvmClass, cause: Cause) -> Step<()> {
        if !class.is_program() {
            if class.role == Role::Jdk && !self.heap.shared.statics.contains_key(class) {
                self.initialize_jdk_class(class);
            }
            self.assume_class(class);
            return Ok(());
        }
        match self.heap.status(class) {
            // Only where the input is the JDK itself: its core must not change the program's state.
            _ if self.heap.is_in_jdk_initializer() => Err(UNSUPPORTED),
            Some(Status::Done) => Ok(()),
            Some(Status::InProgress) if self.threads.is_held_by_waiter(class) => {
                self.note(class, Incident::BlocksAwaitedThread);
                Err(Stop::Ended)
            }
            Some(Status::InProgress) => {
                watch::sample_use(self, class);
                if self.heap.held.last() != Some(&class) {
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
        models::may_lack_class(self, class);
        if let Some(recalled) = memory::recall(self, class, cause) {
            return recalled;
        } else if self.heap.status(class).is_none() && !self.unfollowed.may_initialize(class) {
            return memory::while_in_progress(self, class, |this| {
                this.run_initializer(class, cause)
            });
        }
        // Either it was initialized before, or that happens now.
        let mut before = self.heap.state.clone();
        let done = Statics::new(Status::Done, self.heap.prepared_values(class));
        before.statics.get_or_insert(self.heap.assign_index(class), || done).status = Status::Done;
        self.may_throw(&Reason::Branch);
        let now = memory::while_in_progress(self, class, |this| this.run_initializer(class, cause));
        let now = now.map(|()| self.heap.state.clone());
        self.merge_all(now.into_iter().chain([before]))
    }

    /// A request that is sure to happen is of more use than an earlier one that only may.
    pub fn log_request(&mut self, class: &'static JvmClass, cause: Cause, manner: Manner) {
        let is_sure = cause != Cause::Unfollowed && self.condition().is_none();
        match self.log.requested.get(class) {
            Some(true) => return,
            Some(false) if !is_sure => return,
            Some(false) if !self.seeks_hazards() => {
                self.log.requests.retain(|earlier| earlier.class != class);
            }
            _ => {}
        }
        self.log.requested.insert(class, is_sure);
        self.log.requests.push(self.request(class, cause, manner));
    }

    fn request(&self, class: &'static JvmClass, cause: Cause, manner: Manner) -> Request {
        let (stack, held, locks) =
            (self.stack.trace(), self.heap.held.clone(), self.heap.state.locks.clone());
        Request { class, cause, stack, held, locks, condition: self.condition(), manner }
    }

    /// Steps 6 to 12.
    fn run_initializer(&mut self, class: &'static JvmClass, cause: Cause) -> Step<()> {
        let keeps_order = self.settings.goal == Goal::Facts;
        self.log_request(class, cause, Manner::Simulated);
        if keeps_order {
            self.log.enter(Entrance { class, after: self.heap.held.clone(), is_followed: true });
        }
        let (index, values) = (self.heap.assign_index(class), self.heap.prepared_values(class));
        let mut statics = Statics::new(Status::InProgress, values);
        if class.initializer().is_some() {
            self.heap.uses.change_class(index);
        } else {
            // It is the same whichever run initializes it.
            (statics.maker, statics.version) = (Version::First, Version::First);
        }
        self.heap.state.statics.set(index, statics);
        if self.is_observed() {
            let request = self.request(class, cause, Manner::Simulated);
            self.tell(|_| Moment::Begun(&request));
        }
        self.heap.held.push(class);
        let first_thrown = self.thrown.len();
        let mut supertypes = class.initialized_supertypes().into_iter();
        let outcome =
            supertypes.try_for_each(|each| self.initialize(each, Cause::SupertypeOf(class)));
        let first_own = self.thrown.len();
        let outcome = outcome.and_then(|()| {
            if keeps_order {
                Rc::make_mut(self.heap.state.order.get_or_insert_default()).push(class);
                self.log.start(class);
            }
            self.tell(|_| Moment::Started(class));
            class.initializer().map_or(Ok(()), |method| self.call(method, &[]).map(drop))
        });
        self.heap.held.pop();
        if self.thrown.len() > first_thrown {
            self.fail(class, first_thrown, first_own, outcome.is_ok());
        }
        outcome?;
        self.heap.set_status(class, Status::Done);
        self.tell(|_| Moment::Done(class));
        // The compiler's own tables, such as `$VALUES`, are never changed.
        for field in class.members().statics.iter().filter(|f| f.flags.contains(Flags::SYNTHETIC)) {
            self.heap.freeze(self.static_value(field));
        }
        Ok(())
    }

    /// Steps 11 and 12, for each path that threw in a supertype's initializer or in its own.
    fn fail(
        &mut self,
        class: &'static JvmClass,
        first_thrown: usize,
        first_own: usize,
        can_complete: bool,
    ) {
        let has_rivals = can_complete || self.thrown.len() > first_thrown + 1;
        let current = std::mem::take(&mut self.heap.state);
        let error = self.program.class("java/lang/Error");
        for (index, (exception, state)) in (first_thrown..).zip(self.thrown.split_off(first_thrown))
        {
            self.heap.state = state;
            self.heap.set_status(class, Status::Failed);
            self.tell(|this| {
                Moment::Failed(class, Throw { class: this.heap.class_of(exception), has_rivals })
            });
            if index >= first_own {
                self.note(class, Incident::Failure(self.heap.class_of(exception)));
                watch::watch_failure(self, class, exception);
            }
            if self.heap.is_instance(exception, error) == Some(false) {
                let wrapper =
                    self.heap.new_wrapper("java/lang/ExceptionInInitializerError", exception);
                self.throw_value(wrapper);
            } else {
                self.throw_value(exception);
            }
        }
        self.heap.state = current;
        self.tell(|_| Moment::Resumes);
    }

    /// Runs once for all paths and runs, apart from the program's state.
    #[cold]
    fn initialize_jdk_class(&mut self, class: &'static JvmClass) {
        let values = self.heap.prepared_values(class);
        self.heap.shared.statics.insert(class, Statics::new(Status::InProgress, values));
        let initializer = class.initializer().filter(|_| models::is_simulated(class));
        let (state, first_thrown) = (std::mem::take(&mut self.heap.state), self.thrown_count());
        let (steps, slots) = (self.budget.steps, self.heap.allocated_slots);
        self.heap.shared.depth += 1;
        self.heap.held.push(class);
        if let Some(superclass) = class.superclass {
            // The JDK's classes never report a failure here.
            let _ = self.initialize(superclass, Cause::SupertypeOf(class));
        }
        let is_complete = initializer.is_some_and(|method| self.call(method, &[]).is_ok());
        self.heap.held.pop();
        self.heap.shared.depth -= 1;
        self.take_thrown(first_thrown);
        (self.heap.state, self.budget.steps, self.heap.allocated_slots) = (state, steps, slots);
        if let Some(statics) = self.heap.shared.statics.get_mut(class) {
            statics.status = if is_complete { Status::Done } else { Status::Failed };
        }
    }

    /// Where one JVM initializes a class and another does not.
    pub fn perhaps_initialize(&mut self, class: &'static JvmClass) {
        if class.is_program()
            && self.heap.status(class).is_none_or(|status| status == Status::Maybe)
        {
            self.note_effect(Effect::Unknown(Reason::EarlyInitialization(class)));
            let mirror = self.heap.mirror(class);
            self.escape([mirror]);
            self.meet_unknown_code();
        }
    }
}
