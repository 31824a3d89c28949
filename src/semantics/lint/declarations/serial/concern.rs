//! The words of `serial`.

use crate::base::diagnostic::problems;
use crate::model::symbols::{Symbol, Type};
use clinit_grammar::Name;

problems! {
    pub enum Concern {
        MissingSerialVersion(class: String) =>
            "serializable class {class} has no definition of serialVersionUID"
            caption "serializable"
            note "the version is then derived from the members, so most changes make stored objects unreadable"
            help "add `private static final long serialVersionUID = 1L;`",
        SerialVersionNotStaticFinal(class: String) =>
            "serialVersionUID must be declared static final in class {class}"
            caption "serialization ignores this field"
            help "declare it `private static final`",
        SerialVersionNotLong(class: String) => "serialVersionUID must be of type long in class {class}"
            caption "of another type"
            help "declare it `long`",
        SerialVersionNotConstant(class: String) => "serialVersionUID must be constant in class {class}"
            caption "its value may differ from run to run"
            help "initialize it with a literal",
        ExternalizableWithoutConstructor => "an Externalizable class needs a public no-arg constructor"
            caption "has no such constructor"
            note "reading an instance will throw InvalidClassException"
            help "declare a public constructor without parameters",
        BaseWithoutConstructor(base: String) =>
            "cannot access a no-arg constructor in first non-serializable superclass {base}"
            caption "serializable"
            note "reading an instance will throw InvalidClassException"
            help "make `{base}` serializable, or give it a protected constructor without parameters",
        UnserializableField(ty: Type) => "non-transient instance field of a serializable class \
            declared with a non-serializable type"
            caption "{ty} is not serializable"
            note "writing an instance may throw NotSerializableException"
            help "declare the field `transient`, or with a serializable type",
        UnserializableArray(ty: Type) => "non-transient instance field of a serializable class \
            declared with an array having a non-serializable base component type {ty}"
            caption "{ty} is not serializable"
            note "writing an instance may throw NotSerializableException"
            help "declare the field `transient`, or with a serializable type",
        HiddenMemberInLambda(member: Symbol) => "access to member {member} from serializable \
            lambda can be publicly accessible to untrusted code"
            caption "not public, or declared in a class that is not"
            note "a crafted stream can make the lambda, and so use the member"
            help "use it from a method of your own, and call that",
        PersistentFieldsModifiers =>
            "serialPersistentFields must be declared private static final to be effective"
            caption "serialization ignores this field"
            help "declare it `private static final`",
        PersistentFieldsType =>
            "serialPersistentFields must be of type java.io.ObjectStreamField[] to be effective"
            caption "serialization ignores this field"
            help "declare it `ObjectStreamField[]`",
        PersistentFieldsNull => "serialPersistentFields ineffective if initialized to null."
            caption "serialization ignores this value"
            help "to write no fields, use an empty array",
        PersistentFieldsIgnored(form: &'static str) =>
            "serialPersistentFields is not effective in {form}"
            caption "serialization ignores this field"
            help "remove it",
        SerialFieldInEnum(name: Name) =>
            "serialization-related field {name} is not effective in an enum class"
            caption "serialization ignores this field"
            note "an enum constant is written as its name"
            help "remove it",
        SerialMethodIgnored(name: Name, form: &'static str) =>
            "serialization-related method {name} is not effective in {form}"
            caption "serialization never calls this"
            help "remove or rename it",
        ExternalMethodIgnored(name: Name, form: &'static str) =>
            "externalization-related method {name} is not effective in {form}"
            caption "serialization never calls this"
            help "do not implement `Externalizable`",
        SerialMethodInInterface =>
            "serialization-related method declared non-private in an interface will prevent"
            detail "classes implementing the interface from declaring the method as private"
            caption "not private"
            help "rename it",
        SerialDefaultMethod => "serialization-related default method from an interface will not be \
            run by serialization for an implementing class"
            caption "serialization never calls this"
            help "declare it in each class",
        SerialMethodNotPrivate(name: Name) => "serialization-related method {name} not declared private"
            caption "serialization never calls this"
            help "declare it `private`",
        SerialMethodStatic(name: Name) => "serialization-related method {name} declared static; \
            must instead be an instance method to be effective"
            caption "serialization never calls this"
            help "remove `static`",
        SerialMethodNotConcrete(name: Name) => "serialization-related method {name} must be a \
            concrete instance method to be effective, neither abstract nor static"
            caption "serialization never calls this"
            help "make it an instance method with a body",
        SerialMethodResult(name: Name, found: Type, expected: Type) => "serialization-related \
            method {name} declared with a return type of {found} rather than expected type {expected}."
            caption "serialization never calls this"
            help "declare its result as `{expected}`",
        SerialMethodParameterType(name: Name, expected: Type, found: Type) => "sole parameter of \
            serialization-related method {name} must have type {expected} to be effective rather \
            than type {found}"
            caption "serialization never calls this"
            help "declare its parameter as `{expected}`",
        SerialMethodParameterCount(name: Name, count: usize) => "to be effective \
            serialization-related method {name} must have exactly one parameter rather than {count} \
            parameters"
            caption "serialization never calls this"
            help "take the stream as the only parameter, or rename the method",
        SerialMethodWithParameters(name: Name) =>
            "to be effective serialization-related method {name} must have no parameters"
            caption "serialization never calls a method with this"
            help "remove the parameters, or rename the method",
        SerialMethodThrows(name: Name, thrown: Type) =>
            "serialization-related method {name} declared to throw an unexpected type {thrown}"
            caption "throws {thrown}"
            note "serialization will wrap such an exception in another"
            help "throw an `ObjectStreamException` in its place",
    }
}

impl Concern {
    /// The first JDK whose javac looks for it.
    pub fn since(&self) -> u8 {
        match self {
            Concern::MissingSerialVersion(_)
            | Concern::SerialVersionNotStaticFinal(_)
            | Concern::SerialVersionNotLong(_)
            | Concern::SerialVersionNotConstant(_) => 0,
            _ => 18,
        }
    }
}
