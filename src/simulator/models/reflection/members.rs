//! Finds a field, a method or a constructor by its name, and tells what it is.

use super::*;

pub(super) fn class_of_member(member: Member) -> &'static str {
    match member {
        Member::Field(_) => "java/lang/reflect/Field",
        _ if member.is_constructor() => "java/lang/reflect/Constructor",
        Member::Method(_) => "java/lang/reflect/Method",
    }
}

pub fn reflect(heap: &mut Heap, member: Member) -> Value {
    let class = heap.program.class(class_of_member(member));
    heap.allocate(class, vec![Value::truth(false)], Kind::Reflected(member))
}

/// `getField`, `getDeclaredMethod` and their like.
pub fn find_member(
    jvm: &mut Simulator,
    method: &'static Method,
    class: &'static JvmClass,
    arguments: &[Value],
) -> Modelled {
    let query = scans::Query::named(method.name)?;
    let (name, types) = match (query.sort, arguments) {
        (scans::Sort::Constructor, &[types]) => ("<init>".to_owned(), types),
        (_, &[name]) => (jvm.heap.string(name)?, Value::Null),
        (_, &[name, types]) => (jvm.heap.string(name)?, types),
        _ => return None,
    };
    let types = if types == Value::Null { Vec::new() } else { jvm.read_elements(types)? };
    let types = types.iter().map(|&each| Some(jvm.heap.mirrored(each)?.descriptor()));
    let types: Vec<String> = types.collect::<Option<_>>()?;
    let mut candidates = query.members_of(class);
    candidates.retain(|&member| match member {
        Member::Field(field) => field.name == name,
        Member::Method(method) => method.name == name && method.parameters == types,
    });
    // Of a method and its bridges, it is the one with the most specific result.
    let found = candidates.iter().find(|member| !member.flags().contains(Flags::SYNTHETIC));
    let foreign = query.foreign_ancestor(class);
    Some(match (found.or(candidates.first()), foreign) {
        (Some(&member), _) => {
            if !member.owner().is_program() {
                presence::may_not_find(jvm, member.owner(), Some(member));
            }
            Ok(reflect(&mut jvm.heap, member))
        }
        (None, Some(other)) if other.is_missing() || !jvm.follows_hotspot() => {
            Ok(jvm.doubt(Reason::Presence(other)))
        }
        _ if query.sort == scans::Sort::Field => Err(jvm.throw("NoSuchFieldException")),
        _ => Err(jvm.throw("NoSuchMethodException")),
    })
}

/// The members for one of which a reflected object stands.
pub fn members_behind(heap: &Heap, reflected: Value) -> Option<Vec<Member>> {
    let object = heap.object(reflected)?;
    match object.kind {
        Kind::Reflected(member) => Some(vec![member]),
        Kind::Scanned => {
            let all = &heap.object(*object.slots.get(1)?)?.slots;
            all.iter().map(|&each| heap.kind_of(each)?.member()).collect()
        }
        _ => None,
    }
}

pub fn on_member(
    jvm: &mut Simulator,
    method: &'static Method,
    this: Value,
    arguments: &[Value],
) -> Modelled {
    let members = members_behind(&jvm.heap, this)?;
    jvm.budget.spend(members.len() as u64);
    let is_use = is_field_access(method) || matches!(method.name, "invoke" | "newInstance");
    match (method.name, members.as_slice()) {
        ("setAccessible" | "trySetAccessible", _) => {
            access::set_accessible(jvm, method, this, *arguments.first().unwrap_or(&Value::Unset))
                .map(Ok)
        }
        (_, &[member]) if is_use => uses::use_member(jvm, method, this, member, arguments),
        _ if is_use => scans::use_any_member(jvm, method, this, &members, arguments),
        _ => {
            let answers = members.iter().map(|&each| describe_member(jvm, method, each, arguments));
            let answers = Vec::from_iter(answers);
            match answers[..] {
                [Some(first), ..] if answers.iter().all(|&each| each == Some(first)) => {
                    Some(Ok(first))
                }
                _ => {
                    jvm.escape(answers.into_iter().flatten());
                    jvm.harmless(method)
                }
            }
        }
    }
}

/// `None` if the answer is unknown.
fn describe_member(
    jvm: &mut Simulator,
    method: &'static Method,
    member: Member,
    arguments: &[Value],
) -> Option<Value> {
    let has = |flag| Value::truth(member.flags().contains(flag));
    Some(match (method.name, member) {
        ("getName", _) if member.is_constructor() => {
            jvm.heap.reflected_name(&member.owner().to_string())
        }
        ("getName", _) => jvm.heap.reflected_name(member.name_and_descriptor().0),
        ("getDeclaringClass", _) => jvm.heap.mirror(member.owner()),
        ("getModifiers", _) => Value::Int(member.flags().bits() as i32),
        ("isSynthetic", _) => has(Flags::SYNTHETIC),
        ("isEnumConstant", _) => has(Flags::ENUM),
        // A method's flags use these two bits anew.
        ("isBridge", _) => has(Flags::VOLATILE),
        ("isVarArgs", _) => has(Flags::TRANSIENT),
        ("getType", Member::Field(field)) => {
            jvm.heap.mirror(jvm.program.described(field.descriptor))
        }
        ("getReturnType", Member::Method(member)) => {
            jvm.heap.mirror(jvm.program.described(member.result))
        }
        ("getParameterCount", Member::Method(member)) => Value::Int(member.parameters.len() as i32),
        ("getParameterTypes", Member::Method(member)) => {
            let types = member.parameters.iter().map(|each| jvm.program.described(each));
            classes::mirrors(&mut jvm.heap, &Vec::from_iter(types))
        }
        (name, _) if name.contains("Annotation") => {
            let present = annotations::of_member(member)?;
            annotations::ask_annotations(jvm, method, member.owner(), &present, arguments)?
        }
        _ => return None,
    })
}
