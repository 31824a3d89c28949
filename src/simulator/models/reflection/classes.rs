//! The methods of `java.lang.Class`.

use super::*;
use crate::simulator::models::presence::element_type;
use crate::simulator::program::Op;

/// The bit of `ACC_SUPER`, which is no modifier.
const SUPER: Flags = Flags::SYNCHRONIZED;

impl Simulator<'_> {
    pub(crate) fn model_of_class(
        &mut self,
        method: &'static Method,
        class: &'static JvmClass,
        arguments: &[Value],
    ) -> Modelled {
        let name = method.name;
        if class.is_missing() {
            return self.fallible(method);
        } else if name.contains("Annotation") && name != "isAnnotation" {
            let answer = self.ask_annotations_of_class(method, class, arguments);
            return answer.map(Ok).or_else(|| self.harmless(method));
        }
        match (name, arguments) {
            ("cast", &[value]) => {
                Some(if value == Value::Null || self.is_instance(value, class)? {
                    Ok(value)
                } else {
                    Err(self.throw("ClassCastException"))
                })
            }
            ("asSubclass", &[parent]) => Some(if class.is_subtype_of(self.mirrored(parent)?)? {
                Ok(self.mirror(class))
            } else {
                Err(self.throw("ClassCastException"))
            }),
            ("getEnumConstants" | "getEnumConstantsShared", _) => self.enum_constants(class),
            ("newInstance", _) => self.new_instance(method, class),
            ("getField" | "getDeclaredField" | "getMethod" | "getDeclaredMethod", _)
            | ("getConstructor" | "getDeclaredConstructor", _) => {
                self.find_member(method, class, arguments)
            }
            _ if let Some(members) = self.scan_members(name, class) => Some(Ok(members)),
            _ => match self.describe_class(method, class, arguments) {
                Some(answer) => Some(Ok(answer)),
                None if arguments.is_empty() || name.starts_with("is") => self.harmless(method),
                None => self.fallible(method),
            },
        }
    }

    /// `None` if the answer is unknown.
    fn describe_class(
        &mut self,
        method: &'static Method,
        class: &'static JvmClass,
        arguments: &[Value],
    ) -> Option<Value> {
        // Which class the JDK uses for the result of a factory is its own affair.
        let element = element_type(class);
        let is_hidden = element.role == Role::Jdk && !element.flags.contains(Flags::PUBLIC);
        if is_hidden && self.is_called_by_program() && !self.follows_hotspot() {
            return None;
        }
        Some(match (method.name, arguments) {
            ("getName", _) => self.reflected_name(&class.to_string()),
            ("getSimpleName", _) => self.reflected_name(&simple_name(class)),
            ("desiredAssertionStatus", _) => Value::truth(self.assertion_status(class)?),
            ("getClassLoader", _) if class.is_program() => {
                self.note_effect(Effect::Unknown(Reason::Call(method)));
                self.own_loader()
            }
            ("getModifiers", _) if class.is_program() => {
                let flags = class.nesting().map_or(class.flags, |(_, declared)| declared);
                Value::Int(flags.difference(SUPER).bits() as i32)
            }
            ("isArray", _) => Value::truth(class.component.is_some()),
            ("isPrimitive", _) => {
                Value::truth(class.role == Role::BuiltIn && class.component.is_none())
            }
            ("isInterface", _) => Value::truth(class.is_interface()),
            ("isAnnotation", _) => Value::truth(class.flags.contains(Flags::ANNOTATION)),
            ("isEnum", _) => Value::truth(is_enum(class)),
            ("isInstance", &[value]) => Value::truth(self.test_type(value, class)?),
            ("isAssignableFrom", &[other]) => {
                Value::truth(self.mirrored(other)?.is_subtype_of(class)?)
            }
            ("getComponentType" | "componentType", _) => self.mirror_or_null(class.component),
            ("getSuperclass", _) => {
                self.mirror_or_null(class.superclass.filter(|_| !class.is_interface()))
            }
            ("getInterfaces", _) if class.is_program() => self.mirrors(&class.interfaces),
            _ => return None,
        })
    }

    fn mirror_or_null(&mut self, class: Option<&'static JvmClass>) -> Value {
        class.map_or(Value::Null, |class| self.mirror(class))
    }

    pub(super) fn mirrors(&mut self, classes: &[&'static JvmClass]) -> Value {
        let mirrors = classes.iter().map(|class| self.mirror(class)).collect();
        self.array_holding("java/lang/Class", mirrors)
    }

    /// Flags can set it for each class. The JDK's own assertions hold, and change nothing.
    fn assertion_status(&mut self, class: &'static JvmClass) -> Option<bool> {
        if !class.is_program() {
            return (!self.is_called_by_program() || self.follows_hotspot()).then_some(false);
        }
        let needs_every_run = matches!(self.settings.goal, Goal::Safety | Goal::Proof);
        if self.unfollowed.has_changed_assertions || needs_every_run && !self.sets_assertion_flag()
        {
            return None;
        }
        self.log.asks_assertion_status = true;
        Some(self.settings.enables_assertions)
    }

    /// Whether the running call is the one that a compiler writes for `assert` statements.
    fn sets_assertion_flag(&self) -> bool {
        let Some(Site { method, index }) = self.stack.last().map(|activation| activation.site)
        else {
            return false;
        };
        // A negation lies between the call and the store.
        let store = method.ops().nth(index + 5).and_then(|(_, op)| match *op {
            Op::PutStatic(field) => self.program.field_at(method.owner, field),
            _ => None,
        });
        store.is_some_and(Field::is_assertion_flag)
    }

    /// It is null for other classes, and for an enum whose `values()` throws since it is too early.
    fn enum_constants(&mut self, class: &'static JvmClass) -> Modelled {
        if !is_enum(class) {
            return Some(Ok(Value::Null));
        }
        let values = class.declared_method("values", &format!("()[{}", class.descriptor()))?;
        Some(self.initialize(class, Cause::Reflection).and_then(|()| {
            let first_thrown = self.thrown.len();
            self.call(values, &[]).or_else(|_| {
                let failed = self.thrown.split_off(first_thrown);
                self.merge_all(failed.into_iter().map(|(_, state)| state)).map(|()| Value::Null)
            })
        }))
    }
}
