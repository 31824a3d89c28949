//! What the current path rests on. A path on which nothing rests is taken on every run in which the
//! unknown calls before it return.

use super::*;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Condition {
    pub site: Site,
    pub doubt: Doubt,
}

#[derive(Clone, Copy)]
pub enum Doubt {
    /// With the reason why the tested value is unknown.
    Branch(Reason),
    Throws,
    /// Code that was followed throws on some of its paths.
    Outcome,
    Missing(&'static JvmClass),
    Native(&'static Method),
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let site = self.site;
        match self.doubt {
            Doubt::Branch(Reason::Branch | Reason::Unsupported) => {
                write!(out, "the outcome of the test at {site}")
            }
            Doubt::Branch(reason) => {
                write!(out, "the outcome of the test at {site}, which {reason}")
            }
            Doubt::Throws => write!(out, "an exception at {site}"),
            Doubt::Outcome => write!(out, "whether the code at {site} throws"),
            Doubt::Missing(class) => write!(out, "the missing class {class}, used at {site}"),
            Doubt::Native(method) => write!(out, "the native code behind {method}, at {site}"),
        }
    }
}

impl Simulator<'_> {
    /// The outermost one, since the others matter only if it holds.
    pub fn condition(&self) -> Option<Condition> {
        let is_open = self.stack.last().is_some_and(Activation::is_conditional);
        let open = is_open.then(|| self.stack.iter().find_map(|each| each.condition)).flatten();
        self.heap.state.assumption.as_deref().copied().or(open)
    }

    pub(super) fn condition_here(&self, doubt: Doubt) -> Option<Condition> {
        Some(Condition {
            site: self.tracks_conditions().then(|| self.stack.program_site())??,
            doubt,
        })
    }

    /// The rest of the path rests on this.
    pub fn assume(&mut self, doubt: Doubt) {
        if self.heap.state.assumption.is_none() {
            self.heap.state.assumption = self.condition_here(doubt).map(Rc::new);
        }
    }

    /// A call whose target may not be there on a real run.
    pub(super) fn assume_present(&mut self, method: &'static Method) {
        let is_native = method.flags.contains(crate::base::flags::Flags::NATIVE);
        let is_loader = matches!(method.owner.name, "java/lang/System" | "java/lang/Runtime")
            && method.name.starts_with("load");
        if is_native && method.owner.is_program() || is_loader {
            self.assume(Doubt::Native(method));
        } else {
            self.assume_class(method.owner);
        }
    }

    #[inline]
    pub fn assume_class(&mut self, class: &'static JvmClass) {
        // Signature-polymorphic methods are linked to a missing twin of their class.
        if class.is_missing() && !class.name.starts_with("java/lang/invoke/") {
            self.assume(Doubt::Missing(class));
        }
    }

    /// The current method has more than one path from here on.
    pub(super) fn open_condition(&mut self, doubt: Doubt) {
        if self.stack.last().is_some_and(|activation| activation.condition.is_none()) {
            let condition = self.condition_here(doubt);
            self.stack.last_mut().into_iter().for_each(|each| each.condition = condition);
        }
    }
}
