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

/// Whether the program is ready to catch one of these here.
fn expects(stack: &CallStack, errors: &[&str]) -> bool {
    stack.sites().any(|site| catches(site, errors))
}

/// Whether every JVM that gets this far has a class, and this member of it.
fn is_present(jvm: &Simulator, class: &'static JvmClass, member: Option<Member>) -> bool {
    let class = class.element_type();
    match (class.role, jvm.stack.program_site()) {
        (Role::Input | Role::BuiltIn, _) => true,
        (Role::Jdk, Some(site)) => {
            let member = member.map(Member::name_and_descriptor);
            jvm.program.is_promised(site.method.owner, class, member)
        }
        _ => jvm.stack.sites().any(|site| site.method.owner == class),
    }
}

/// Where the running code names a class.
pub fn may_lack_class(jvm: &mut Simulator, class: &'static JvmClass) {
    if jvm.follows_hotspot() || class.is_input() || !jvm.stack.is_called_by_program() {
        return;
    }
    // A precomputed result would not fail where the computation does.
    let is_probe = jvm.settings.goal == Goal::Proof || expects(&jvm.stack, &LINKAGE_ERRORS);
    if is_probe && !is_present(jvm, class, None) {
        jvm.doubt(Reason::Presence(class.element_type()));
    }
}

/// Where the running instruction has led into a class of the JDK.
pub fn may_lack_member_of(jvm: &mut Simulator, class: &'static JvmClass) {
    let Some(site) = jvm.stack.site() else { return };
    let user = site.method.owner;
    // All that is simulated lies in `java.base`, and the rest is unknown anyway.
    if !user.is_program()
        || jvm.follows_hotspot()
        || version_of(user) >= version_of(class)
        || !expects(&jvm.stack, &LINKAGE_ERRORS)
    {
        return;
    }
    let named = site.instruction().and_then(|instruction| match instruction.op {
        Op::Invoke(_, index) => jvm.program.method_at(user, index).map(Member::Method),
        Op::GetStatic(index) => jvm.program.field_at(user, index).map(Member::Field),
        _ => None,
    });
    if let Some(member) = named.filter(|member| member.owner().role == Role::Jdk) {
        may_not_find(jvm, member.owner(), Some(member));
    }
}

/// Where a class, or a member of it, is asked for.
pub fn may_not_find(jvm: &mut Simulator, class: &'static JvmClass, member: Option<Member>) {
    if !jvm.follows_hotspot() && !is_present(jvm, class, member) {
        jvm.doubt(Reason::Presence(class.element_type()));
    }
}

/// Before so many fields or elements are created.
pub fn may_lack_memory(jvm: &mut Simulator, slots: usize) {
    let blocks = |slots| slots / SURELY_FREE_SLOTS;
    // It looks for a handler only now and then.
    if blocks(jvm.heap.allocated_slots + slots + 8) > blocks(jvm.heap.allocated_slots)
        && !jvm.follows_hotspot()
        && expects(&jvm.stack, &MEMORY_ERRORS)
    {
        jvm.doubt(Reason::Memory);
    }
}
