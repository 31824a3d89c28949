//! Probes for what the JVM of a run may lack: a module, a jar, a newer member, or memory.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{Op, Role};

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

pub(super) fn element_type(class: &'static JvmClass) -> &'static JvmClass {
    std::iter::successors(Some(class), |array| array.component).last().unwrap_or(class)
}

fn version_of(class: &JvmClass) -> u16 {
    class.file.as_ref().map_or(0, |file| file.major_version)
}

fn catches(site: Site, errors: &[&str]) -> bool {
    let class = site.method.owner;
    // The table for a switch on an enum has handlers, but means the same without a constant.
    let is_written = class.is_program() && !class.flags.contains(Flags::SYNTHETIC);
    let Some(file) = class.file.as_ref().filter(|_| is_written) else { return false };
    let mut handlers = site.method.code().into_iter().flat_map(|code| code.handlers_at(site.index));
    handlers.any(|handler| file.name_at(handler.class).is_ok_and(|name| errors.contains(&name)))
}

impl Simulator<'_> {
    /// Whether the program is ready to catch one of these here.
    fn expects(&self, errors: &[&str]) -> bool {
        self.stack.iter().any(|activation| catches(activation.site, errors))
    }

    /// Whether every JVM that gets this far has a class, and this member of it.
    pub(super) fn is_present(&self, class: &'static JvmClass, member: Option<Member>) -> bool {
        let class = element_type(class);
        match (class.role, self.program_site()) {
            (Role::Input | Role::BuiltIn, _) => true,
            (Role::Jdk, Some(site)) => {
                let member = member.map(Member::name_and_descriptor);
                self.program.is_promised(site.method.owner, class, member)
            }
            _ => self.stack.iter().any(|activation| activation.site.method.owner == class),
        }
    }

    /// Where the running code names a class.
    pub(crate) fn may_lack_class(&mut self, class: &'static JvmClass) {
        if self.follows_hotspot() || class.is_input() || !self.is_called_by_program() {
            return;
        }
        // A precomputed result would not fail where the computation does.
        let is_probe = self.settings.goal == Goal::Proof || self.expects(&LINKAGE_ERRORS);
        if is_probe && !self.is_present(class, None) {
            self.doubt(Reason::Presence(element_type(class)));
        }
    }

    /// Where the running instruction has led into a class of the JDK.
    pub(super) fn may_lack_member_of(&mut self, class: &'static JvmClass) {
        let Some(site) = self.stack.last().map(|activation| activation.site) else { return };
        let user = site.method.owner;
        // All that is simulated lies in `java.base`, and the rest is unknown anyway.
        if !user.is_program()
            || self.follows_hotspot()
            || version_of(user) >= version_of(class)
            || !self.expects(&LINKAGE_ERRORS)
        {
            return;
        }
        let named = site.instruction().and_then(|instruction| match instruction.op {
            Op::Invoke(_, index) => self.program.method_at(user, index).map(Member::Method),
            Op::GetStatic(index) => self.program.field_at(user, index).map(Member::Field),
            _ => None,
        });
        if let Some(member) = named.filter(|member| member.owner().role == Role::Jdk) {
            self.may_not_find(member.owner(), Some(member));
        }
    }

    /// Where a class, or a member of it, is asked for.
    pub(super) fn may_not_find(&mut self, class: &'static JvmClass, member: Option<Member>) {
        if !self.follows_hotspot() && !self.is_present(class, member) {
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
