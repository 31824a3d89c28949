//! Finds a field, a method or a constructor by its name, and tells what it is.

use super::*;

pub(super) fn class_of_member(member: Member) -> &'static str {
    match member {
        Member::Field(_) => "java/lang/reflect/Field",
        _ if member.is_constructor() => "java/lang/reflect/Constructor",
        Member::Method(_) => "java/lang/reflect/Method",
    }
}

impl Simulator<'_> {
    pub(super) fn reflect(&mut self, member: Member) -> Value {
        let class = self.program.class(class_of_member(member));
        self.allocate(class, vec![Value::truth(false)], Kind::Reflected(member))
    }

    /// `getField`, `getDeclaredMethod` and their like.
    pub(super) fn find_member(
        &mut self,
        method: &'static Method,
        class: &'static JvmClass,
        arguments: &[Value],
    ) -> Modelled {
        let query = scans::Query::named(method.name)?;
        let (name, types) = match (query.sort, arguments) {
            (scans::Sort::Constructor, &[types]) => ("<init>".to_owned(), types),
            (_, &[name]) => (self.string(name)?, Value::Null),
            (_, &[name, types]) => (self.string(name)?, types),
            _ => return None,
        };
        let types = if types == Value::Null { Vec::new() } else { self.read_elements(types)? };
        let types = types.iter().map(|&each| Some(self.mirrored(each)?.descriptor()));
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
                    self.may_not_find(member.owner(), Some(member));
                }
                Ok(self.reflect(member))
            }
            (None, Some(other)) if other.is_missing() || !self.follows_hotspot() => {
                Ok(self.doubt(Reason::Presence(other)))
            }
            _ if query.sort == scans::Sort::Field => Err(self.throw("NoSuchFieldException")),
            _ => Err(self.throw("NoSuchMethodException")),
        })
    }

    /// The members for one of which a reflected object stands.
    pub(crate) fn members_behind(&self, reflected: Value) -> Option<Vec<Member>> {
        let object = self.object(reflected)?;
        match object.kind {
            Kind::Reflected(member) => Some(vec![member]),
            Kind::Scanned => {
                let all = &self.object(*object.slots.get(1)?)?.slots;
                all.iter().map(|&each| self.kind_of(each)?.member()).collect()
            }
            _ => None,
        }
    }

    pub(crate) fn model_of_member(
        &mut self,
        method: &'static Method,
        this: Value,
        arguments: &[Value],
    ) -> Modelled {
        let members = self.members_behind(this)?;
        self.steps += members.len() as u64;
        let is_use = is_field_access(method) || matches!(method.name, "invoke" | "newInstance");
        match (method.name, members.as_slice()) {
            ("setAccessible" | "trySetAccessible", _) => self
                .set_accessible(method, this, *arguments.first().unwrap_or(&Value::Unset))
                .map(Ok),
            (_, &[member]) if is_use => self.use_member(method, this, member, arguments),
            _ if is_use => self.use_any_member(method, this, &members, arguments),
            _ => {
                let answers =
                    members.iter().map(|&each| self.describe_member(method, each, arguments));
                let answers = Vec::from_iter(answers);
                match answers[..] {
                    [Some(first), ..] if answers.iter().all(|&each| each == Some(first)) => {
                        Some(Ok(first))
                    }
                    _ => {
                        self.escape(answers.into_iter().flatten());
                        self.harmless(method)
                    }
                }
            }
        }
    }

    /// `None` if the answer is unknown.
    fn describe_member(
        &mut self,
        method: &'static Method,
        member: Member,
        arguments: &[Value],
    ) -> Option<Value> {
        let has = |flag| Value::truth(member.flags().contains(flag));
        Some(match (method.name, member) {
            ("getName", _) if member.is_constructor() => {
                self.reflected_name(&member.owner().to_string())
            }
            ("getName", _) => self.reflected_name(member.name_and_descriptor().0),
            ("getDeclaringClass", _) => self.mirror(member.owner()),
            ("getModifiers", _) => Value::Int(member.flags().bits() as i32),
            ("isSynthetic", _) => has(Flags::SYNTHETIC),
            ("isEnumConstant", _) => has(Flags::ENUM),
            // A method's flags use these two bits anew.
            ("isBridge", _) => has(Flags::VOLATILE),
            ("isVarArgs", _) => has(Flags::TRANSIENT),
            ("getType", Member::Field(field)) => self.mirror(self.described(field.descriptor)),
            ("getReturnType", Member::Method(member)) => self.mirror(self.described(member.result)),
            ("getParameterCount", Member::Method(member)) => {
                Value::Int(member.parameters.len() as i32)
            }
            ("getParameterTypes", Member::Method(member)) => {
                let types = member.parameters.iter().map(|each| self.described(each));
                self.mirrors(&Vec::from_iter(types))
            }
            (name, _) if name.contains("Annotation") => {
                let present = annotations::of_member(member)?;
                self.ask_annotations(method, member.owner(), &present, arguments)?
            }
            _ => return None,
        })
    }
}
