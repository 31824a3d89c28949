//! The stack of the methods that are being interpreted.

use super::*;
use std::cell::OnceCell;
use std::ops::{Deref, DerefMut};

#[derive(Default)]
pub(crate) struct CallStack(Vec<Activation>);

/// What it says of its callers cannot change while it runs, so that is worked out only once.
pub(crate) struct Activation {
    pub site: Site,
    pub has_forked: bool,
    /// How many of its callers have forked.
    forked_callers: usize,
    /// How many activations lie between it and the innermost initializer.
    pub depth_in_initializer: usize,
    callers: OnceCell<Stack>,
    has_guarded_caller: OnceCell<bool>,
    /// Why other paths through it are still alive.
    pub condition: Option<Condition>,
    has_conditional_caller: bool,
    /// The early read whose `null` it has tested.
    pub tested_null: Option<u32>,
}

impl Activation {
    pub fn new(method: &'static Method, caller: Option<&Activation>) -> Activation {
        let within = caller.filter(|_| !method.is_initializer());
        Activation {
            site: Site { method, index: 0 },
            has_forked: false,
            forked_callers: caller.map_or(0, Activation::forks),
            depth_in_initializer: within.map_or(0, |caller| caller.depth_in_initializer + 1),
            callers: OnceCell::new(),
            has_guarded_caller: OnceCell::new(),
            condition: None,
            has_conditional_caller: caller.is_some_and(Activation::is_conditional),
            tested_null: None,
        }
    }

    /// How many of it and its callers have forked.
    pub fn forks(&self) -> usize {
        self.forked_callers + usize::from(self.has_forked)
    }

    pub fn is_conditional(&self) -> bool {
        self.has_conditional_caller || self.condition.is_some()
    }
}

/// Whether a `catch` clause of the program encloses the top of a stack, within one initializer.
fn is_guarded(stack: &[Activation]) -> bool {
    let Some((Activation { site, has_guarded_caller, .. }, callers)) = stack.split_last() else {
        return false;
    };
    let code = site.method.code().filter(|_| site.method.owner.is_program());
    code.is_some_and(|code| code.handlers_at(site.index).any(|handler| handler.class != 0))
        || *has_guarded_caller.get_or_init(|| !site.method.is_initializer() && is_guarded(callers))
}

impl Deref for CallStack {
    type Target = Vec<Activation>;

    fn deref(&self) -> &Vec<Activation> {
        &self.0
    }
}

impl DerefMut for CallStack {
    fn deref_mut(&mut self) -> &mut Vec<Activation> {
        &mut self.0
    }
}

impl CallStack {
    /// The running instruction.
    pub fn site(&self) -> Option<Site> {
        self.last().map(|activation| activation.site)
    }

    /// The outermost first.
    pub fn sites(&self) -> impl DoubleEndedIterator<Item = Site> {
        self.iter().map(|activation| activation.site)
    }

    /// The innermost instruction of the program's own code.
    pub fn program_site(&self) -> Option<Site> {
        self.sites().rev().find(|site| site.method.owner.is_program())
    }

    pub fn trace(&self) -> Stack {
        let known = self.iter().rposition(|each| each.callers.get().is_some()).unwrap_or(0);
        let mut stack = Stack::default();
        for Activation { site, callers, .. } in &self[known..] {
            stack = callers.get_or_init(|| stack).clone();
            if site.method.owner.is_program() {
                stack.push(*site);
            }
        }
        stack
    }

    pub fn is_guarded(&self) -> bool {
        is_guarded(&self[..])
    }

    /// The class whose code is running.
    pub fn caller(&self) -> Option<&'static JvmClass> {
        self.site().map(|site| site.method.owner)
    }

    pub fn is_called_by_program(&self) -> bool {
        self.caller().is_some_and(JvmClass::is_program)
    }
}
