//! The methods that serialization looks for by name.

use super::{Concern, Form, Serializable};
use crate::base::diagnostic::Place;
use crate::model::symbols::{Flags, Method, Symbol, Type};
use crate::semantics::lint::declarations::place_in;

/// What serialization expects of a method.
struct Hook {
    name: &'static str,
    /// It returns an object in place of this one. The others are private and return nothing.
    is_replacement: bool,
    parameter: Option<&'static str>,
    throws: &'static [&'static str],
}

const STREAM_EXCEPTION: &[&str] = &["java/io/ObjectStreamException"];

const HOOKS: [Hook; 5] = [
    Hook {
        name: "writeObject",
        is_replacement: false,
        parameter: Some("java/io/ObjectOutputStream"),
        throws: &["java/io/IOException"],
    },
    Hook {
        name: "readObject",
        is_replacement: false,
        parameter: Some("java/io/ObjectInputStream"),
        throws: &["java/io/IOException", "java/lang/ClassNotFoundException"],
    },
    Hook {
        name: "readObjectNoData",
        is_replacement: false,
        parameter: None,
        throws: STREAM_EXCEPTION,
    },
    Hook { name: "writeReplace", is_replacement: true, parameter: None, throws: STREAM_EXCEPTION },
    Hook { name: "readResolve", is_replacement: true, parameter: None, throws: STREAM_EXCEPTION },
];

/// The methods of `Externalizable`, each with its parameter.
const EXTERNAL_HOOKS: [(&str, &str); 2] =
    [("writeExternal", "java/io/ObjectOutput"), ("readExternal", "java/io/ObjectInput")];

impl Serializable<'_, '_> {
    fn class_type(&self, binary_name: &str) -> Type {
        self.linter.types.symbols.class(binary_name).erasure()
    }

    pub(super) fn check_method(&mut self, method: &'static Method) {
        let (place, name) = (place_in(self.source, method), method.name);
        self.member = Some((Symbol::Method(method), place));
        let Some(hook) = HOOKS.iter().find(|hook| hook.name == name.as_str()) else {
            return self.check_external(method, place);
        };
        let concern = match (self.form, hook.is_replacement) {
            (Form::Enum, _) => Concern::SerialMethodIgnored(name, "an enum class"),
            (Form::Record, false) => Concern::SerialMethodIgnored(name, "a record class"),
            (Form::Class | Form::Record, _) => return self.check_hook(method, hook, place),
            (Form::Interface, false) if !method.flags.is_private() => {
                Concern::SerialMethodInInterface
            }
            (Form::Interface, true) if method.flags.contains(Flags::DEFAULT) => {
                Concern::SerialDefaultMethod
            }
            (Form::Interface, _) => return,
        };
        self.warn(place, concern);
    }

    fn check_external(&mut self, method: &Method, place: Place) {
        let form = match self.form {
            Form::Enum if self.is_externalizable => "an enum class",
            Form::Record if self.is_externalizable => "a record class",
            _ => return,
        };
        let is_it = |&(name, parameter): &(&str, &str)| {
            method.name.as_str() == name && method.parameters == [self.class_type(parameter)]
        };
        if EXTERNAL_HOOKS.iter().any(is_it) && method.result == Type::Void {
            self.warn(place, Concern::ExternalMethodIgnored(method.name, form));
        }
    }

    fn check_hook(&mut self, method: &Method, hook: &Hook, place: Place) {
        let (types, name) = (self.linter.types, method.name);
        self.check_modifiers(method, hook, place);
        let result = if hook.is_replacement { types.object() } else { Type::Void };
        if !types.is_same(method.result, result) {
            self.warn(place, Concern::SerialMethodResult(name, method.result, result));
        }
        self.check_parameters(method, hook, place);
        for &thrown in method.throws.iter().filter(|&&ty| types.is_checked_exception(ty)) {
            if !hook.throws.iter().any(|allowed| types.is_subtype(thrown, self.class_type(allowed)))
            {
                self.warn(place, Concern::SerialMethodThrows(name, thrown));
            }
        }
        if self.is_externalizable && !hook.is_replacement {
            self.warn(place, Concern::SerialMethodIgnored(name, "an Externalizable class"));
        }
    }

    fn check_modifiers(&mut self, method: &Method, hook: &Hook, place: Place) {
        if hook.is_replacement {
            if method.flags.intersects(Flags::STATIC | Flags::ABSTRACT) {
                self.warn(place, Concern::SerialMethodNotConcrete(method.name));
            }
            return;
        }
        if !method.flags.is_private() {
            self.warn(place, Concern::SerialMethodNotPrivate(method.name));
        }
        if method.flags.is_static() {
            self.warn(place, Concern::SerialMethodStatic(method.name));
        }
    }

    fn check_parameters(&mut self, method: &Method, hook: &Hook, place: Place) {
        let name = method.name;
        match (hook.parameter.map(|class| self.class_type(class)), method.parameters) {
            (Some(expected), &[found]) if !self.linter.types.is_same(found, expected) => {
                self.warn(place, Concern::SerialMethodParameterType(name, expected, found));
            }
            (Some(_), [_]) | (None, []) => {}
            (Some(_), all) => {
                self.warn(place, Concern::SerialMethodParameterCount(name, all.len()))
            }
            (None, _) => {
                let first = method.syntax.and_then(|syntax| syntax.parameters.first());
                let place = first.map_or(place, |first| first.name.into());
                self.warn(place, Concern::SerialMethodWithParameters(name));
            }
        }
    }
}
