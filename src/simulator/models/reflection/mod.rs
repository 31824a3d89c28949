//! `Class`, and the members that it hands out.

mod access;
mod annotations;
mod classes;
mod members;
mod scans;
mod uses;

pub(super) use access::{has_access, nest_of};

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::Role;

/// Whether a method, given an unknown class or member, can initialize or run any of the program.
pub(crate) fn runs_any_code(method: &Method) -> bool {
    match method.owner.name {
        "java/lang/Class" => matches!(method.name, "forName" | "newInstance"),
        "java/lang/reflect/Method" => method.name == "invoke",
        "java/lang/reflect/Constructor" => method.name == "newInstance",
        "java/lang/reflect/Field" => is_field_access(method),
        "java/lang/invoke/MethodHandle" => method.name.starts_with("invoke"),
        "java/lang/invoke/MethodHandles$Lookup" => {
            matches!(
                method.name,
                "findStaticVarHandle" | "unreflectVarHandle" | "ensureInitialized"
            )
        }
        "java/io/ObjectInputStream" => method.name == "readObject",
        "java/util/ServiceLoader" => method.name.starts_with("load"),
        _ => false,
    }
}

fn is_field_access(method: &Method) -> bool {
    (method.name.starts_with("get") || method.name.starts_with("set"))
        && method.parameters.first() == Some(&ANY_OBJECT)
}

/// As `Class.getSimpleName` gives it.
pub(super) fn simple_name(class: &JvmClass) -> String {
    match (class.component, class.nesting()) {
        (Some(component), _) => simple_name(component) + "[]",
        (None, Some((name, _))) => name.to_owned(),
        (None, None) => class.simple_name(),
    }
}

fn is_enum(class: &JvmClass) -> bool {
    class.flags.contains(Flags::ENUM)
        && class.superclass.is_some_and(|parent| parent.name == "java/lang/Enum")
}

impl Simulator<'_> {
    pub(crate) fn mirror(&mut self, class: &'static JvmClass) -> Value {
        self.shared.models.mirrors.get(class).copied().unwrap_or_else(|| {
            let mirror = self.sharing(|this| {
                this.constant_object("java/lang/Class", Vec::new(), Kind::Mirror(class))
            });
            *self.shared.models.mirrors.entry(class).or_insert(mirror)
        })
    }

    pub(crate) fn mirrored(&self, mirror: Value) -> Option<&'static JvmClass> {
        let Kind::Mirror(class) = self.kind_of(mirror)? else { return None };
        Some(class)
    }

    /// Where one JVM initializes a class and another does not.
    pub(super) fn perhaps_initialize(&mut self, class: &'static JvmClass) {
        if class.is_program() && self.status(class).is_none_or(|status| status == Status::Maybe) {
            self.note_effect(Effect::Unknown(Reason::EarlyInitialization(class)));
            let mirror = self.mirror(class);
            self.escape([mirror]);
            self.meet_unknown_code();
        }
    }

    /// The methods that have no class and no member as their receiver.
    pub(super) fn model_of_reflection(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        match (method.name, arguments) {
            ("hashCode", _) => Some(Ok(self.unknown(Reason::IdentityHash))),
            _ if !method.flags.is_static() => None,
            ("getPrimitiveClass", &[name]) => {
                Some(Ok(self.mirror(self.program.class(&self.string(name)?))))
            }
            ("forName", _) => self.for_name(method, arguments),
            ("valueOf", &[class, name]) => {
                self.enum_constant(self.mirrored(class)?, &self.string(name)?)
            }
            ("newInstance", &[component, length]) if method.parameters.ends_with(&["I"]) => {
                let component = self.mirrored(component).filter(|class| class.name != "void")?;
                let dimensions = component.name.bytes().take_while(|&byte| byte == b'[').count();
                (dimensions < u8::MAX.into())
                    .then(|| self.new_array(self.program.array_of(component), &[length]))
            }
            ("getLength", &[array]) => self.class_of(array)?.component.map(|_| self.length(array)),
            ("setAccessible", &[members, flag]) => {
                for member in self.read_elements(members)? {
                    self.set_accessible(method, member, flag)?;
                }
                Some(Ok(Value::Unset))
            }
            _ => None,
        }
    }

    /// `Enum.valueOf`, which goes by the names in the constants and not by those of their fields.
    fn enum_constant(&mut self, class: &'static JvmClass, name: &str) -> Modelled {
        if !is_enum(class) {
            return None;
        } else if let Err(stop) = self.initialize(class, Cause::Reflection) {
            return Some(Err(stop));
        }
        let statics = &class.members().statics;
        let constants = statics.iter().filter(|field| field.flags.contains(Flags::ENUM));
        let named = constants.clone().find(|field| field.name == name);
        let has_name = |this: &mut Self, field: &'static Field| {
            let constant = this.get_static(field);
            let name = this.peek(constant, "name").and_then(|name| this.string(name));
            (name.as_deref() == Some(field.name)).then_some(constant)
        };
        let is_unassigned = |field| class.is_program() && !self.stored(field).is_assigned();
        // It finds none until `values()` has them all.
        if constants.clone().next_back().is_some_and(is_unassigned) {
            if let Some(field) = named {
                self.get_static(field);
            }
        } else if let Some(field) = named {
            return has_name(self, field).map(Ok);
        } else if class.role == Role::Jdk && !self.follows_hotspot() {
            return Some(Ok(self.doubt(Reason::Presence(class))));
        } else {
            constants.into_iter().try_for_each(|field| has_name(self, field).map(drop))?;
        }
        Some(Err(self.throw("IllegalArgumentException")))
    }
}
