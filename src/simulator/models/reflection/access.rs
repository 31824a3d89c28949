//! Who may use a member through reflection or a lookup (JVMS 5.4.4).

use super::*;

fn nest_host(class: &JvmClass) -> &'static str {
    let named = class.file.as_ref().and_then(|file| {
        let index = file.attributes.index("NestHost").ok()??;
        file.name_at(index).ok()
    });
    named.unwrap_or(class.name)
}

/// The classes that share their private members with `class`.
pub(crate) fn nest_of(program: &Program, class: &'static JvmClass) -> Vec<&'static JvmClass> {
    let host = program.probe(nest_host(class));
    let Some(file) = &host.file else { return vec![class] };
    let indices = file.attributes.indices("NestMembers").unwrap_or_default();
    let members = indices.into_iter().filter_map(|index| file.name_at(index).ok());
    members.map(|name| program.probe(name)).chain([host]).collect()
}

/// Whether `caller` may use a member that it names through the class `named`. `None` if that
/// depends on the receiver, or on the modules of a run.
pub(crate) fn has_access(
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
    let is_beside = |class: &JvmClass| package_of(class) == package_of(caller);
    if flags.is_private() {
        Some(nest_host(caller) == nest_host(owner))
    } else if is_public || is_beside(named) && (is_beside(owner) || flags.contains(Flags::PUBLIC)) {
        Some(true)
    } else if flags.contains(Flags::PROTECTED) && caller.is_subtype_of(owner) != Some(false) {
        None
    } else {
        Some(false)
    }
}

impl Simulator<'_> {
    /// Whether a reflected member lets `caller` through.
    pub(crate) fn is_accessible(
        &mut self,
        reflected: Value,
        member: Member,
        caller: Option<&'static JvmClass>,
    ) -> Option<bool> {
        let by_language = has_access(caller, member.owner(), member);
        if by_language == Some(true) {
            return by_language;
        }
        let is_suppressed = self.read(reflected, 0, false).int()? != 0;
        if is_suppressed { Some(true) } else { by_language }
    }

    /// The modules of a run decide whether the JDK or a library is open to the program.
    pub(super) fn set_accessible(
        &mut self,
        method: &'static Method,
        reflected: Value,
        flag: Value,
    ) -> Option<Value> {
        let is_closed = |member: &Member| match member.owner() {
            owner if !self.follows_hotspot() => !owner.is_input(),
            // The module `jdk.unsupported` is open.
            owner if owner.is_program() || package_of(owner) == "sun/misc" => false,
            owner => has_access(None, owner, *member).is_none(),
        };
        let may_fail = self.members_behind(reflected)?.iter().any(is_closed);
        let outcome = match method.result {
            _ if !may_fail => Value::truth(true),
            "V" => self.doubt(Reason::Call(method)),
            _ => self.unknown(Reason::Call(method)),
        };
        self.write(reflected, 0, if method.result == "V" { flag } else { outcome });
        Some(outcome)
    }
}
