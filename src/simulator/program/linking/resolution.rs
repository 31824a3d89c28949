//! What a JVM checks as it resolves the references of an instruction (JVMS 5.4.3 and 5.4.4).

use super::frame::Type;
use super::{Fault, Linker};
use crate::base::flags::Flags;
use crate::simulator::Member;
use crate::simulator::program::*;

impl Linker<'_> {
    /// A member that is missing is no fault here, since the simulator reports it where it is used.
    pub(super) fn resolve(&mut self, from: &'static JvmClass, op: &Op) -> Result<(), Fault> {
        let program = self.program;
        match *op {
            Op::LoadConstant(index, _)
            | Op::NewArray(index)
            | Op::NewMultiArray(index, _)
            | Op::CheckCast(index)
            | Op::InstanceOf(index) => program
                .class_at(from, index)
                .map_or(Ok(()), |class| self.resolve_class(from, class)),
            Op::New(index) => match program.class_at(from, index).filter(|it| !it.is_missing()) {
                Some(class) if class.flags.is_abstract() => Err(Fault::Abstract(class)),
                Some(class) => self.resolve_class(from, class),
                None => Ok(()),
            },
            Op::GetStatic(index) | Op::PutStatic(index) => self.resolve_field(from, index, true),
            Op::GetField(index) | Op::PutField(index) => self.resolve_field(from, index, false),
            Op::Invoke(dispatch, index) => {
                program.method_at(from, index).map_or(Ok(()), |method| {
                    check_member(from, Member::Method(method), dispatch == Dispatch::Static)
                })
            }
            Op::InvokeDynamic(index) => program
                .call_site_at(from, index)
                .map_or(Ok(()), |site| self.resolve_call_site(site)),
            _ => Ok(()),
        }
    }

    fn resolve_class(&mut self, from: &JvmClass, class: &'static JvmClass) -> Result<(), Fault> {
        self.load(class)?;
        if self.is_accessible(class, from) { Ok(()) } else { Err(Fault::HiddenClass(class)) }
    }

    fn resolve_field(
        &self,
        from: &'static JvmClass,
        index: u16,
        is_static: bool,
    ) -> Result<(), Fault> {
        let Some(field) = self.program.field_at(from, index) else { return Ok(()) };
        let wanted = from.file.as_ref().map(|file| super::instructions::symbol_at(file, index));
        if wanted.transpose()?.is_some_and(|wanted| wanted.descriptor != field.descriptor) {
            return Err(Fault::ChangedMember(field.owner, field.name));
        }
        check_member(from, Member::Field(field), is_static)
    }

    /// A method type loads every class that it names (JVMS 5.4.3.5).
    fn resolve_call_site(&mut self, site: &CallSite) -> Result<(), Fault> {
        let mut descriptors = [&site.parameters[..], &[site.result]].concat();
        if let Some((_, target)) = site.implementation(self.program) {
            // A method handle links the class of its method.
            self.link_failure(target.owner).map_or(Ok(()), |failure| Err(failure.fault))?;
            descriptors.extend(target.parameters.iter().chain([&target.result]));
        }
        descriptors.into_iter().try_for_each(|descriptor| match Type::described(descriptor) {
            Type::Reference { element: Some(name), .. } => self.load(self.program.probe(name)),
            _ => Ok(()),
        })
    }
}

fn check_member(from: &'static JvmClass, member: Member, is_static: bool) -> Result<(), Fault> {
    let (owner, flags, (name, _)) = (member.owner(), member.flags(), member.name_and_descriptor());
    let is_accessible = if flags.is_private() {
        owner.nest_host() == from.nest_host()
    } else {
        flags.contains(Flags::PUBLIC)
            || owner.package() == from.package()
            || flags.contains(Flags::PROTECTED) && from.is_subtype_of(owner) != Some(false)
            // The `clone` of an array is public.
            || owner.superclass.is_none() && name == "clone"
    };
    if owner.is_missing() || is_accessible && flags.is_static() == is_static {
        return Ok(());
    }
    Err(Fault::ChangedMember(owner, name))
}
