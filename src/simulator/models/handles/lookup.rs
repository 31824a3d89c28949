//! `MethodHandles.Lookup`. Finding a handle initializes no class; using it does.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::models::reflection::has_access;
use crate::simulator::program::Dispatch;
use ristretto_classfile::ReferenceKind;

/// A JDK without it initializes the class of a static field as it creates the var handle.
const LAZY_VARIABLE: &str = "java/lang/invoke/LazyInitializingVarHandle";
const ILLEGAL_ACCESS: &str = "IllegalAccessException";

pub fn on_lookup(
    jvm: &mut Simulator,
    method: &'static Method,
    caller: Option<&'static JvmClass>,
    arguments: &[Value],
) -> Modelled {
    match (method.name, arguments) {
        ("lookupClass", []) => Some(Ok(jvm.heap.mirror(caller?))),
        ("ensureInitialized", &[mirror]) => {
            let class = jvm.heap.mirrored(mirror)?;
            let is_beside = caller.is_some_and(|caller| caller.package() == class.package());
            let is_public = class.is_program() && class.flags.contains(Flags::PUBLIC);
            if !is_beside && !is_public {
                jvm.fallible(method);
            }
            Some(jvm.initialize(class, Cause::Reflection).map(|()| mirror))
        }
        (name, &[reflected]) if name.starts_with("unreflect") => {
            let Kind::Reflected(member) = jvm.heap.kind_of(reflected)? else { return None };
            let is_accessible = reflection::is_accessible(jvm, reflected, member, caller)?;
            handle_for(jvm, name, member.owner(), member, is_accessible)
        }
        ("findConstructor", &[class, method_type]) => {
            let class = jvm.heap.mirrored(class)?;
            let descriptor = signature(&jvm.heap, method_type)?.descriptor();
            let found = class.declared_method("<init>", &descriptor).map(Member::Method);
            look_up(jvm, method.name, caller, class, found)
        }
        ("findStatic" | "findVirtual", &[class, name, method_type]) => {
            let name = jvm.heap.string(name).filter(|name| !name.starts_with('<'))?;
            let (class, signature) =
                (jvm.heap.mirrored(class)?, signature(&jvm.heap, method_type)?);
            let found = class.find_method(&name, &signature.descriptor());
            look_up(jvm, method.name, caller, class, found.map(Member::Method))
        }
        (name, &[class, field, field_type]) if name.starts_with("find") => {
            let (class, wanted) = (jvm.heap.mirrored(class)?, jvm.heap.mirrored(field_type)?);
            let found = class.find_field(&jvm.heap.string(field)?);
            if found.is_some_and(|field| field.descriptor != wanted.descriptor()) {
                return None;
            }
            look_up(jvm, name, caller, class, found.map(Member::Field))
        }
        _ => None,
    }
}

/// `finder` is the name of the method of `Lookup`.
fn look_up(
    jvm: &mut Simulator,
    finder: &str,
    caller: Option<&'static JvmClass>,
    class: &'static JvmClass,
    found: Option<Member>,
) -> Modelled {
    let Some(member) = found else {
        let is_foreign = |each: &&JvmClass| !each.is_program() && each.name != "java/lang/Object";
        return Some(match class.ancestry().find(is_foreign) {
            Some(other) => Ok(jvm.doubt(Reason::Presence(other))),
            None if matches!(finder, "findStatic" | "findVirtual" | "findConstructor") => {
                Err(jvm.throw("NoSuchMethodException"))
            }
            None => Err(jvm.throw("NoSuchFieldException")),
        });
    };
    if !member.owner().is_program() && caller.is_none_or(JvmClass::is_program) {
        presence::may_not_find(jvm, member.owner(), Some(member));
    }
    let has_right_kind = finder.contains("Static") == member.flags().is_static();
    handle_for(jvm, finder, class, member, has_right_kind && has_access(caller, class, member)?)
}

fn handle_for(
    jvm: &mut Simulator,
    finder: &str,
    class: &'static JvmClass,
    member: Member,
    is_accessible: bool,
) -> Modelled {
    if !is_accessible {
        return Some(Err(jvm.throw(ILLEGAL_ACCESS)));
    }
    let handle = match member {
        Member::Method(_) if member.is_constructor() && !is_instantiable(class) => return None,
        Member::Method(method) => Handle::Invokes(Dispatch::Virtual, method),
        Member::Field(field) if finder.ends_with("Getter") => Handle::Gets(field),
        Member::Field(field) if finder.ends_with("VarHandle") => {
            return Some(new_variable(jvm, class, field));
        }
        Member::Field(field) if !field.flags.is_final() => Handle::Sets(field),
        Member::Field(_) if finder.starts_with("find") => {
            return Some(Err(jvm.throw(ILLEGAL_ACCESS)));
        }
        Member::Field(_) => return None,
    };
    direct_handle(&mut jvm.heap, class, handle).map(Ok)
}

fn new_variable(
    jvm: &mut Simulator,
    class: &'static JvmClass,
    field: &'static Field,
) -> Step<Value> {
    if field.flags.is_static() {
        if jvm.program.probe(LAZY_VARIABLE).is_missing() {
            jvm.initialize(field.owner, Cause::Reflection)?;
        } else if jvm.settings.goal == Goal::Proof {
            jvm.perhaps_initialize(field.owner);
        }
    }
    let slots = vec![jvm.heap.mirror(class)];
    Ok(jvm.heap.constant_object("java/lang/invoke/VarHandle", slots, Kind::Variable(field)))
}

/// `class` is the one through which the member is named.
fn direct_handle(heap: &mut Heap, class: &'static JvmClass, handle: Handle) -> Option<Value> {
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
    Some(new_handle(heap, handle, &signature, &[]))
}

/// JVMS 5.4.3.5
pub fn handle_constant(heap: &mut Heap, class: &'static JvmClass, index: u16) -> Option<Value> {
    let (kind, &member) = class.file.as_ref()?.pool.try_get_method_handle(index).ok()?;
    let field = || heap.program.field_at(class, member);
    let handle = match kind {
        ReferenceKind::GetField | ReferenceKind::GetStatic => Handle::Gets(field()?),
        ReferenceKind::PutField | ReferenceKind::PutStatic => Handle::Sets(field()?),
        _ => {
            let (dispatch, method) = heap.program.method_handle(class, index)?;
            Handle::Invokes(dispatch, method)
        }
    };
    let owner = Some(Kind::Handle(handle).member()?.owner()).filter(|each| !each.is_missing())?;
    let named = match kind {
        ReferenceKind::InvokeSpecial => class,
        _ => heap.program.qualifier_at(class, member).unwrap_or(owner),
    };
    direct_handle(heap, named, handle)
}

fn is_instantiable(class: &JvmClass) -> bool {
    !class.flags.intersects(Flags::ABSTRACT | Flags::ENUM)
}
