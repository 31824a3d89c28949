//! Probes for what the JVM of a run may lack: a module, a jar, a newer member, or memory.

use super::conversion::is_box;
use super::*;
use crate::initialization::program::Role;
use crate::symbols::Flags;

/// What a handler catches if it is ready for a class or a member to be absent.
const LINKAGE_ERRORS: [&str; 7] = [
    "java/lang/Throwable",
    "java/lang/Error",
    "java/lang/LinkageError",
    "java/lang/NoClassDefFoundError",
    "java/lang/IncompatibleClassChangeError",
    "java/lang/NoSuchFieldError",
    "java/lang/NoSuchMethodError",
];

const MEMORY_ERRORS: [&str; 4] = [
    "java/lang/Throwable",
    "java/lang/Error",
    "java/lang/VirtualMachineError",
    "java/lang/OutOfMemoryError",
];

/// Every JVM has room for so many fields and elements.
const SURELY_FREE_SLOTS: usize = 1 << 17;

pub(super) fn element_type(class: &'static Class) -> &'static Class {
    std::iter::successors(Some(class), |array| array.component).last().unwrap_or(class)
}

/// Whether every JVM that runs the input has a class.
pub(super) fn is_always_present(class: &'static Class) -> bool {
    let class = element_type(class);
    matches!(class.role, Role::Input | Role::BuiltIn)
        || matches!(class.name, "java/lang/Object" | STRING)
        || is_box(class)
}

fn version_of(class: &Class) -> u16 {
    class.file.as_ref().map_or(0, |file| file.major_version)
}

impl Simulator<'_> {
    /// Whether the program is ready to catch one of these here.
    fn expects(&self, errors: &[&str]) -> bool {
        // The table for a switch on an enum has handlers, but means the same without a constant.
        let is_written = |site: &Site| {
            let class = site.method.owner;
            class.is_program() && !class.flags.contains(Flags::SYNTHETIC)
        };
        self.stack.iter().map(|activation| activation.site).filter(is_written).any(
            |Site { method, index }| {
                let mut handlers =
                    method.code().into_iter().flat_map(|code| code.handlers_at(index));
                handlers.any(|handler| {
                    let caught = method.owner.file.as_ref().map(|file| file.name_at(handler.class));
                    matches!(caught, Some(Ok(name)) if errors.contains(&name))
                })
            },
        )
    }

    /// Whether the running code needs a JVM that is at least as new as this class of the JDK.
    fn is_as_new_as(&self, class: &Class) -> bool {
        self.caller().is_none_or(|caller| version_of(caller) >= version_of(class))
    }

    /// Where the running code names a class.
    pub(crate) fn may_lack_class(&mut self, class: &'static Class) {
        if self.follows_hotspot() || !self.is_called_by_program() || is_always_present(class) {
            return;
        }
        let class = element_type(class);
        // All that is simulated lies in `java.base`.
        let is_in_base = class.role == Role::Jdk && is_simulated(class);
        let is_own = self.stack.iter().any(|activation| activation.site.method.owner == class);
        if is_own || is_in_base && self.is_as_new_as(class) {
            return;
        }
        // A precomputed result would not fail where the computation does.
        let must_fail_alike = self.settings.goal == Goal::Proof && !is_in_base;
        if must_fail_alike || self.expects(&LINKAGE_ERRORS) {
            self.doubt(Reason::Presence(class));
        }
    }

    /// Where the running code names a member of a class of the JDK.
    pub(super) fn may_lack_member_of(&mut self, class: &'static Class) {
        // A compiler calls these of its own accord.
        let is_basic = || matches!(class.name, "java/lang/Object" | "java/lang/StringBuilder");
        if !self.follows_hotspot()
            && self.is_called_by_program()
            && !self.is_as_new_as(class)
            && !is_basic()
            && self.expects(&LINKAGE_ERRORS)
        {
            self.doubt(Reason::Presence(class));
        }
    }

    /// Where a class, or a member of it, is found by its name.
    pub(super) fn may_not_find(&mut self, class: &'static Class) {
        if !self.follows_hotspot() {
            self.doubt(Reason::Presence(element_type(class)));
        }
    }

    /// Before so many fields or elements are created.
    pub(crate) fn may_lack_memory(&mut self, slots: usize) {
        let blocks = |slots| slots / SURELY_FREE_SLOTS;
        // It looks for a handler only now and then.
        if blocks(self.allocated_slots + slots + 8) > blocks(self.allocated_slots)
            && !self.follows_hotspot()
            && self.expects(&MEMORY_ERRORS)
        {
            self.doubt(Reason::Memory);
        }
    }
}
