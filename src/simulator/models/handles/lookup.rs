//! `MethodHandles.Lookup`. Finding a handle initializes no class; using it does.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::models::reflection::has_access;
use crate::simulator::program::Dispatch;
use ristretto_classfile::ReferenceKind;

/// A JDK without it initializes the class of a static field as it creates the var handle.
const LAZY_VARIABLE: &str = "java/lang/invoke/LazyInitializingVarHandle";
const ILLEGAL_ACCESS: &str = "IllegalAccessException";

impl Simulator<'_> {
    pub(crate) fn model_of_lookup(
        &mut self,
        method: &'static Method,
        caller: Option<&'static JvmClass>,
        arguments: &[Value],
    ) -> Modelled {
        match (method.name, arguments) {
            ("lookupClass", []) => Some(Ok(self.mirror(caller?))),
            ("ensureInitialized", &[mirror]) => {
                let class = self.mirrored(mirror)?;
                let is_beside =
                    caller.is_some_and(|caller| package_of(caller) == package_of(class));
                let is_public = class.is_program() && class.flags.contains(Flags::PUBLIC);
                if !is_beside && !is_public {
                    self.fallible(method);
                }
                Some(self.initialize(class, Cause::Reflection).map(|()| mirror))
            }
            (name, &[reflected]) if name.starts_with("unreflect") => {
                let Kind::Reflected(member) = self.kind_of(reflected)? else { return None };
                let is_accessible = self.is_accessible(reflected, member, caller)?;
                self.handle_for(name, member.owner(), member, is_accessible)
            }
            ("findConstructor", &[class, method_type]) => {
                let class = self.mirrored(class)?;
                let descriptor = self.signature(method_type)?.descriptor();
                let found = class.declared_method("<init>", &descriptor).map(Member::Method);
                self.look_up(method.name, caller, class, found)
            }
            ("findStatic" | "findVirtual", &[class, name, method_type]) => {
                let name = self.string(name).filter(|name| !name.starts_with('<'))?;
                let (class, signature) = (self.mirrored(class)?, self.signature(method_type)?);
                let found = class.find_method(&name, &signature.descriptor());
                self.look_up(method.name, caller, class, found.map(Member::Method))
            }
            (name, &[class, field, field_type]) if name.starts_with("find") => {
                let (class, wanted) = (self.mirrored(class)?, self.mirrored(field_type)?);
                let found = class.find_field(&self.string(field)?);
                if found.is_some_and(|field| field.descriptor != wanted.descriptor()) {
                    return None;
                }
                self.look_up(name, caller, class, found.map(Member::Field))
            }
            _ => None,
        }
    }

    /// `finder` is the name of the method of `Lookup`.
    fn look_up(
        &mut self,
        finder: &str,
        caller: Option<&'static JvmClass>,
        class: &'static JvmClass,
        found: Option<Member>,
    ) -> Modelled {
        let Some(member) = found else {
            let is_foreign =
                |each: &&JvmClass| !each.is_program() && each.name != "java/lang/Object";
            return Some(match class.ancestry().find(is_foreign) {
                Some(other) => Ok(self.doubt(Reason::Presence(other))),
                None if matches!(finder, "findStatic" | "findVirtual" | "findConstructor") => {
                    Err(self.throw("NoSuchMethodException"))
                }
                None => Err(self.throw("NoSuchFieldException")),
            });
        };
        if !member.owner().is_program() && caller.is_none_or(JvmClass::is_program) {
            self.may_not_find(member.owner(), Some(member));
        }
        let has_right_kind = finder.contains("Static") == member.flags().is_static();
        self.handle_for(finder, class, member, has_right_kind && has_access(caller, class, member)?)
    }

    fn handle_for(
        &mut self,
        finder: &str,
        class: &'static JvmClass,
        member: Member,
        is_accessible: bool,
    ) -> Modelled {
        if !is_accessible {
            return Some(Err(self.throw(ILLEGAL_ACCESS)));
        }
        let handle = match member {
            Member::Method(_) if member.is_constructor() && !is_instantiable(class) => return None,
            Member::Method(method) => Handle::Invokes(Dispatch::Virtual, method),
            Member::Field(field) if finder.ends_with("Getter") => Handle::Gets(field),
            Member::Field(field) if finder.ends_with("VarHandle") => {
                return Some(self.new_variable(class, field));
            }
            Member::Field(field) if !field.flags.is_final() => Handle::Sets(field),
            Member::Field(_) if finder.starts_with("find") => {
                return Some(Err(self.throw(ILLEGAL_ACCESS)));
            }
            Member::Field(_) => return None,
        };
        self.direct_handle(class, handle).map(Ok)
    }

    fn new_variable(&mut self, class: &'static JvmClass, field: &'static Field) -> Step<Value> {
        if field.flags.is_static() {
            if self.program.probe(LAZY_VARIABLE).is_missing() {
                self.initialize(field.owner, Cause::Reflection)?;
            } else if self.settings.goal == Goal::Proof {
                self.perhaps_initialize(field.owner);
            }
        }
        let slots = vec![self.mirror(class)];
        Ok(self.constant_object("java/lang/invoke/VarHandle", slots, Kind::Variable(field)))
    }

    /// `class` is the one through which the member is named.
    fn direct_handle(&mut self, class: &'static JvmClass, handle: Handle) -> Option<Value> {
        let member = Kind::Handle(handle).member()?;
        let mut signature = match handle {
            Handle::Invokes(_, method) => Signature::of(method),
            Handle::Gets(field) => Signature::new(&[], field.descriptor),
            Handle::Sets(field) => Signature::new(&[field.descriptor], "V"),
            Handle::Forwards(_) => return None,
        };
        if member.is_constructor() {
            signature.result = class.descriptor();
        } else if member.has_receiver() {
            signature.parameters.insert(0, class.descriptor());
        }
        Some(self.new_handle(handle, &signature, &[]))
    }

    /// JVMS 5.4.3.5
    pub(crate) fn handle_constant(
        &mut self,
        class: &'static JvmClass,
        index: u16,
    ) -> Option<Value> {
        let (kind, &member) = class.file.as_ref()?.pool.try_get_method_handle(index).ok()?;
        let field = || self.program.field_at(class, member);
        let handle = match kind {
            ReferenceKind::GetField | ReferenceKind::GetStatic => Handle::Gets(field()?),
            ReferenceKind::PutField | ReferenceKind::PutStatic => Handle::Sets(field()?),
            _ => {
                let (dispatch, method) = self.program.method_handle(class, index)?;
                Handle::Invokes(dispatch, method)
            }
        };
        let owner =
            Some(Kind::Handle(handle).member()?.owner()).filter(|each| !each.is_missing())?;
        let named = match kind {
            ReferenceKind::InvokeSpecial => class,
            _ => self.program.qualifier_at(class, member).unwrap_or(owner),
        };
        self.direct_handle(named, handle)
    }
}

fn is_instantiable(class: &JvmClass) -> bool {
    !class.flags.intersects(Flags::ABSTRACT | Flags::ENUM)
}
