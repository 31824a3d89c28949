//! Lets a caller follow a run moment by moment, where the log keeps only what came of it.

use super::*;
use std::cell::RefCell;
use std::rc::Rc;

/// Unless it says otherwise, the simulator's state may be read at a moment.
pub enum Moment<'m> {
    /// An instruction of the program is about to run, so many calls deep.
    Instruction(Site, usize),
    /// The class was marked as in progress, and has its constants (JVMS 5.5, step 6).
    Begun(&'m Request),
    /// Its supertypes are initialized, and its `<clinit>` comes next.
    Started(&'static JvmClass),
    Done(&'static JvmClass),
    Failed(&'static JvmClass, Throw),
    Noted(&'static JvmClass, Incident),
    /// A static is read while its class is in progress. The flag tells that nothing has set it.
    ReadInProgress(&'static Field, bool),
    /// `None` for a text that is not known.
    Printed(Stream, Option<String>),
    /// An exception has reached this instruction. There is no state to read.
    Thrown(Site, Throw),
    /// Unknown code may throw here, into a `catch` clause. The current path takes it to return.
    MayThrow,
    /// The rest of this method is not followed.
    GivenUp(&'static Method, Reason),
    /// Code that is not followed may call this method.
    MayRun(&'static Method),
    /// The current path is about to be set aside.
    Pauses,
    /// The state is now that of another path, or of several.
    Resumes,
}

#[derive(Clone, Copy)]
pub struct Throw {
    /// That of the exception, if it is known.
    pub class: Option<&'static JvmClass>,
    /// On other paths the same code returns, or throws something else.
    pub has_rivals: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Out,
    Err,
}

pub trait Observer {
    /// It is told nothing of what it makes the simulator do meanwhile.
    fn see(&mut self, simulator: &mut Simulator, moment: Moment);
}

pub type SharedObserver = Rc<RefCell<dyn Observer>>;

impl Simulator<'_> {
    pub fn observe(&mut self, observer: SharedObserver) {
        self.shared.observer = Some(observer);
    }

    #[inline]
    pub(super) fn is_observed(&self) -> bool {
        self.shared.observer.is_some()
    }

    #[inline]
    pub(super) fn tell<'m>(&mut self, moment: impl FnOnce(&Self) -> Moment<'m>) {
        if self.is_observed() && !self.heap.is_in_jdk_initializer() {
            self.tell_observer(moment(self));
        }
    }

    #[cold]
    fn tell_observer(&mut self, moment: Moment) {
        let Some(observer) = self.shared.observer.take() else { return };
        observer.borrow_mut().see(self, moment);
        self.shared.observer = Some(observer);
    }

    /// The objects that may have changed since the last call.
    pub fn take_touched(&mut self) -> FxHashSet<ObjectId> {
        self.heap.touched.replace(FxHashSet::default()).unwrap_or_default()
    }

    /// The innermost instruction of the program's own code.
    pub fn program_site(&self) -> Option<Site> {
        self.stack.program_site()
    }

    /// Whether a `catch` clause of the program is in force, within the innermost initializer.
    pub fn is_guarded(&self) -> bool {
        self.stack.is_guarded()
    }

    /// Whether code that was not followed may have initialized the class.
    pub fn may_be_initialized_unseen(&self, class: &'static JvmClass) -> bool {
        self.unfollowed.may_initialize(class)
    }

    /// `None` if the class is not initialized on this path, whatever code was not followed.
    pub fn status_of(&self, class: &'static JvmClass) -> Option<Status> {
        let perhaps = || self.unfollowed.may_initialize(class).then_some(Status::Maybe);
        self.heap.status(class).or_else(perhaps)
    }

    /// Like `printed`, in the midst of a run and within so many instructions. The run goes on as if
    /// nothing had happened. A `toString` that would initialize a class gives no text.
    pub fn printed_aside(&mut self, value: Value, descriptor: &str, steps: u64) -> Option<String> {
        let before = (self.heap.state.clone(), self.unfollowed.clone(), self.environment);
        let aside = (std::mem::take(&mut self.log), std::mem::take(&mut self.stack));
        let muted = (self.shared.observer.take(), self.heap.touched.take());
        let (budget, slots, threads) =
            (self.budget, self.heap.allocated_slots, self.threads.clone());
        self.budget.leave(steps);
        let units = self
            .forgetting_ends(|this| models::deep_units(this, value, descriptor, &mut Vec::new()));
        let is_pure = self.log.requests.is_empty();
        (self.heap.state, self.unfollowed, self.environment) = before;
        (self.log, self.stack) = aside;
        (self.shared.observer, self.heap.touched) = muted;
        (self.budget, self.heap.allocated_slots, self.threads) = (budget, slots, threads);
        Some(String::from_utf16_lossy(&units.ok()?.filter(|_| is_pure)?))
    }
}
