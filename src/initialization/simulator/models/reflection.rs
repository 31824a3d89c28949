//! `Class`, class loaders, and reflection on members whose names are known.

use super::dynamic::ANY_OBJECT;
use super::*;
use crate::initialization::program::{Dispatch, Field, Role};
use crate::symbols::Flags;

/// Whether a method, given an unknown class or member, can initialize or run any of the program.
pub(crate) fn runs_any_code(method: &Method) -> bool {
    match method.owner.name {
        "java/lang/Class" => matches!(method.name, "forName" | "newInstance"),
        "java/lang/reflect/Method" => method.name == "invoke",
        "java/lang/reflect/Constructor" => method.name == "newInstance",
        "java/lang/reflect/Field" => is_field_access(method),
        "java/lang/invoke/MethodHandle" => method.name.starts_with("invoke"),
        "java/io/ObjectInputStream" => method.name == "readObject",
        "java/util/ServiceLoader" => method.name.starts_with("load"),
        _ => false,
    }
}

fn is_field_access(method: &Method) -> bool {
    (method.name.starts_with("get") || method.name.starts_with("set"))
        && method.parameters.first() == Some(&ANY_OBJECT)
}

impl Simulator<'_> {
    pub(crate) fn mirror(&mut self, class: &'static Class) -> Value {
        self.shared.models.mirrors.get(class).copied().unwrap_or_else(|| {
            let mirror = self.sharing(|this| {
                let mirror = this.allocate(
                    this.program.class("java/lang/Class"),
                    vec![],
                    Kind::Mirror(class),
                );
                this.freeze(mirror);
                mirror
            });
            *self.shared.models.mirrors.entry(class).or_insert(mirror)
        })
    }

    pub(crate) fn mirrored(&self, mirror: Value) -> Option<&'static Class> {
        let Kind::Mirror(class) = self.kind_of(mirror)? else { return None };
        Some(class)
    }

    pub(crate) fn model_of_reflection(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let &first = arguments.first()?;
        match (method.owner.name, method.name, self.kind_of(first)) {
            (_, _, Some(Kind::ReflectedField(field))) if !method.flags.is_static() => {
                self.use_reflected_field(method, field, &arguments[1..])
            }
            (_, _, Some(Kind::ReflectedMethod(member))) if !method.flags.is_static() => {
                self.use_reflected_method(method, member, &arguments[1..])
            }
            ("java/lang/Class", "getPrimitiveClass", _) => {
                Some(Ok(self.mirror(self.program.class(&self.string(first)?))))
            }
            ("java/lang/Class", "forName", _) => {
                let initializes = arguments.get(1).map_or(Some(1), |flag| flag.int())? != 0;
                self.load_by_name(method, first, initializes)
            }
            ("java/lang/Class", _, Some(Kind::Mirror(class))) => {
                self.model_of_class(method, class, &arguments[1..])
            }
            ("java/lang/invoke/MethodHandles$Lookup", "ensureInitialized", _) => {
                let &mirror = arguments.get(1)?;
                Some(self.initialize(self.mirrored(mirror)?, Cause::Reflection).map(|()| mirror))
            }
            ("java/lang/ClassLoader", "loadClass", _) => {
                self.escape([first]);
                self.meet_unknown_code();
                self.load_by_name(method, *arguments.get(1)?, false)
            }
            ("java/lang/ClassLoader", name, _) if name.ends_with("AssertionStatus") => {
                self.unfollowed.has_changed_assertions = true;
                self.harmless(method)
            }
            ("java/lang/reflect/Array", "newInstance", _)
                if method.parameters.get(1) == Some(&"I") =>
            {
                Some(self.new_array(self.program.array_of(self.mirrored(first)?), &arguments[1..]))
            }
            ("java/lang/reflect/Array", "getLength", Some(_)) => Some(self.length(first)),
            ("java/lang/Enum", "valueOf", Some(Kind::Mirror(class))) => {
                let name = self.string(*arguments.get(1)?)?;
                let constant =
                    class.find_field(&name).filter(|field| field.flags.contains(Flags::ENUM));
                Some(self.initialize(class, Cause::Reflection).and_then(|()| match constant {
                    Some(field) => Ok(self.get_static(field)),
                    None => Err(self.throw("IllegalArgumentException")),
                }))
            }
            _ => None,
        }
    }

    fn load_by_name(
        &mut self,
        method: &'static Method,
        name: Value,
        initializes: bool,
    ) -> Option<Step<Value>> {
        let class = self.program.probe(&self.string(name)?.replace('.', "/"));
        if class.role == Role::Missing {
            // It may be on the class path of a real run.
            self.may_throw(&Reason::Unsupported);
            return self.harmless(method);
        } else if !initializes {
            self.note(class, Incident::Passive(PassiveUse::LoadedOnly));
        } else if let Err(stop) = self.initialize(class, Cause::Reflection) {
            return Some(Err(stop));
        }
        Some(Ok(self.mirror(class)))
    }

    fn model_of_class(
        &mut self,
        method: &'static Method,
        class: &'static Class,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        if class.role == Role::Missing {
            return self.harmless(method);
        }
        let is_enum = class.flags.contains(Flags::ENUM)
            && class.superclass.is_some_and(|s| s.name == "java/lang/Enum");
        let argument = arguments.first().copied();
        Some(Ok(match method.name {
            "getName" => self.intern_text(&class.to_string()),
            "getSimpleName" if class.component.is_none() => self.intern_text(
                &class.nesting().map_or(class.simple_name(), |each| each.0.to_owned()),
            ),
            "desiredAssertionStatus" if !class.is_program() => Value::truth(false),
            "desiredAssertionStatus" if !self.unfollowed.has_changed_assertions => {
                self.log.asks_assertion_status = true;
                Value::truth(self.settings.enables_assertions)
            }
            "isArray" => Value::truth(class.component.is_some()),
            "isPrimitive" => Value::truth(class.role == Role::BuiltIn && class.component.is_none()),
            "isInterface" => Value::truth(class.is_interface()),
            "isEnum" => Value::truth(is_enum),
            "isInstance" => Value::truth(self.is_instance(argument?, class)?),
            "isAssignableFrom" => Value::truth(self.mirrored(argument?)?.is_subtype_of(class)?),
            "cast" if self.is_instance(argument?, class) == Some(true) => argument?,
            "cast" => return None,
            "getComponentType" | "componentType" => {
                class.component.map_or(Value::Null, |c| self.mirror(c))
            }
            "getSuperclass" => {
                let superclass = class.superclass.filter(|_| !class.is_interface());
                superclass.map_or(Value::Null, |superclass| self.mirror(superclass))
            }
            "getEnumConstants" | "getEnumConstantsShared" if is_enum => {
                let values =
                    class.declared_method("values", &format!("()[{}", class.descriptor()))?;
                return Some(
                    self.initialize(class, Cause::Reflection).and_then(|()| self.call(values, &[])),
                );
            }
            "newInstance" => {
                return Some(self.invoke_reflected(
                    class.declared_method("<init>", "()V")?,
                    Value::Null,
                    &[],
                ));
            }
            "getField" | "getDeclaredField" => {
                let field = class.find_field(&self.string(argument?)?)?;
                self.reflected("java/lang/reflect/Field", Kind::ReflectedField(field))
            }
            "getMethod" | "getDeclaredMethod" => {
                let member =
                    self.reflect_method(class, &self.string(argument?)?, *arguments.get(1)?)?;
                self.reflected("java/lang/reflect/Method", Kind::ReflectedMethod(member))
            }
            "getConstructor" | "getDeclaredConstructor" => {
                let member = self.reflect_method(class, "<init>", argument?)?;
                self.reflected("java/lang/reflect/Constructor", Kind::ReflectedMethod(member))
            }
            _ => return self.harmless(method),
        }))
    }

    fn reflected(&mut self, class: &str, kind: Kind) -> Value {
        self.allocate(self.program.class(class), Vec::new(), kind)
    }

    fn reflect_method(
        &self,
        class: &'static Class,
        name: &str,
        types: Value,
    ) -> Option<&'static Method> {
        let types =
            self.elements(types)?.iter().map(|&each| Some(self.mirrored(each)?.descriptor()));
        let types: Vec<String> = types.collect::<Option<_>>()?;
        let mut methods = class.ancestry().flat_map(|ancestor| &ancestor.members().methods);
        methods.find(|method| method.name == name && method.parameters == types)
    }

    fn use_reflected_field(
        &mut self,
        method: &'static Method,
        field: &'static Field,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        if !is_field_access(method) {
            return self.harmless(method);
        }
        let mut access = || {
            let is_static = field.flags.is_static();
            if is_static {
                self.initialize(field.owner, Cause::Reflection)?;
            }
            let (Some(&value), Some(given)) = (arguments.get(1), method.parameters.get(1)) else {
                let value = if is_static {
                    self.get_static(field)
                } else {
                    self.get_field(arguments[0], field)?
                };
                return self.adapt(value, field.descriptor, method.result);
            };
            match self.adapt(value, given, field.descriptor)? {
                _ if is_static && field.flags.is_final() => {
                    return Err(self.throw("IllegalAccessException"));
                }
                value if is_static => self.put_static(field, value),
                value => self.put_field(arguments[0], field, value)?,
            }
            Ok(Value::Unset)
        };
        Some(access())
    }

    fn use_reflected_method(
        &mut self,
        method: &'static Method,
        member: &'static Method,
        arguments: &[Value],
    ) -> Option<Step<Value>> {
        let (receiver, list) = match (method.name, arguments) {
            ("invoke", &[receiver, list]) => (receiver, list),
            ("newInstance", &[list]) => (Value::Null, list),
            _ => return self.harmless(method),
        };
        let values = if list == Value::Null { Vec::new() } else { self.elements(list)?.to_vec() };
        (values.len() == member.parameters.len())
            .then(|| self.invoke_reflected(member, receiver, &values))
    }

    /// The caller gets each of the latest exceptions in a wrapper, which is not modelled.
    pub(crate) fn forget_exceptions(&mut self, first: usize) {
        for (exception, _) in &mut self.thrown[first..] {
            *exception = Value::UNSUPPORTED;
        }
    }

    fn invoke_reflected(
        &mut self,
        member: &'static Method,
        receiver: Value,
        boxed: &[Value],
    ) -> Step<Value> {
        let is_virtual = !member.flags.is_static() && member.name != "<init>";
        let mut values = Vec::from_iter(is_virtual.then_some(receiver));
        for (&value, descriptor) in boxed.iter().zip(&member.parameters) {
            values.push(self.adapt(value, ANY_OBJECT, descriptor)?);
        }
        if !is_virtual {
            self.initialize(member.owner, Cause::Reflection)?;
        }
        let first_thrown = self.thrown.len();
        let result = match member.name {
            "<init>" => self.construct(member, &values),
            _ if is_virtual => self.invoke(Dispatch::Virtual, member, &values),
            _ => self.call(member, &values),
        };
        self.forget_exceptions(first_thrown);
        match (member.name, member.result) {
            ("<init>", _) => result,
            (_, "V") => result.map(|_| Value::Null),
            (_, descriptor) => self.adapt(result?, descriptor, ANY_OBJECT),
        }
    }
}
