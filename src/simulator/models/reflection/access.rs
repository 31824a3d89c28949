//! Who may use a member through reflection or a lookup (JVMS 5.4.4).

use super::*;

/// The classes that share their private members with `class`.
pub fn nest_of(program: &Program, class: &'static JvmClass) -> Vec<&'static JvmClass> {
    let host = program.probe(class.nest_host());
    let Some(file) = &host.file else { return vec![class] };
    let indices = file.attributes.indices("NestMembers").unwrap_or_default();
    let members = indices.into_iter().filter_map(|index| file.name_at(index).ok());
    members.map(|name| program.probe(name)).chain([host]).collect()
}

/// Whether `caller` may use a member that it names through the class `named`. `None` if that
/// depends on the receiver, or on the modules of a run.
pub fn has_access(
    caller: Option<&'static JvmClass>,
    named: &JvmClass,
    member: Member,
) -> Option<bool> {
    let (owner, flags) = (member.owner(), member.flags());
    let is_public = flags.contains(Flags::PUBLIC) && named.flags.contains(Flags::PUBLIC);
    let Some(caller) = caller.filter(|caller| caller.is_program() == owner.is_program()) else {
        let is_exported = owner.is_program() || owner.name.starts_with("java/");
        return (is_public && is_exported).then_some(true);
    };
    let is_beside = |class: &JvmClass| class.package() == caller.package();
    if flags.is_private() {
        Some(caller.nest_host() == owner.nest_host())
    } else if is_public || is_beside(named) && (is_beside(owner) || flags.contains(Flags::PUBLIC)) {
        Some(true)
    } else if flags.contains(Flags::PROTECTED) && caller.is_subtype_of(owner) != Some(false) {
        None
    } else {
        Some(false)
    }
}

/// Whether a reflected member lets `caller` through.
pub fn is_accessible(
    jvm: &mut Simulator,
    reflected: Value,
    member: Member,
    caller: Option<&'static JvmClass>,
) -> Option<bool> {
    let by_language = has_access(caller, member.owner(), member);
    if by_language == Some(true) {
        return by_language;
    }
    let is_suppressed = jvm.read(reflected, 0, false).int()? != 0;
    if is_suppressed { Some(true) } else { by_language }
}

/// The modules of a run decide whether the JDK or a library is open to the program.
pub fn set_accessible(
    jvm: &mut Simulator,
    method: &'static Method,
    reflected: Value,
    flag: Value,
) -> Option<Value> {
    let is_closed = |member: &Member| match member.owner() {
        owner if !jvm.follows_hotspot() => !owner.is_input(),
        // The module `jdk.unsupported` is open.
        owner if owner.is_program() || owner.package() == "sun/misc" => false,
        owner => has_access(None, owner, *member).is_none(),
    };
    let may_fail = members::members_behind(&jvm.heap, reflected)?.iter().any(is_closed);
    let outcome = match method.result {
        _ if !may_fail => Value::truth(true),
        "V" => jvm.doubt(Reason::Call(method)),
        _ => jvm.unknown(Reason::Call(method)),
    };
    jvm.write(reflected, 0, if method.result == "V" { flag } else { outcome });
    Some(outcome)
}
