//! Mistakes in declarations, in javac's words.

use crate::base::diagnostic::problems;
use crate::model::symbols::{Class, Method};
use clinit_grammar::Name;

problems! {
    pub enum DeclarationProblem {
        DuplicateClass(name: String) => "duplicate class: {name}",
        WrongFileName(kind: &'static str, name: Name) =>
            "{kind} {name} is public, should be declared in a file named {name}.java",
        AlreadyDefined(kind: &'static str, name: String, owner: String) =>
            "{kind} {name} is already defined in {owner}",
        ModifierNotAllowed(modifiers: String) => "modifier {modifiers} not allowed here",
        ModifierCombination(first: &'static str, second: &'static str) =>
            "illegal combination of modifiers: {first} and {second}",
        CyclicInheritance(name: String) => "cyclic inheritance involving {name}",
        InheritanceTooDeep(limit: u32) => "inheritance more than {limit} classes deep",
        TooManyTypeParameters(limit: usize) => "more than {limit} type parameters",
        InterfaceExpected => "interface expected here",
        NoInterfaceExpected => "no interface expected here",
        PackageClash(package: Name) => "package {package} clashes with class of same name",
        RepeatedInterface => "repeated interface",
        FinalSuperclass(class: &'static Class) => "cannot inherit from final {class}",
        BoundAfterTypeVariable => "a type variable may not be followed by other bounds",
        SameErasure(first: &'static Method, second: &'static Method) =>
            "name clash: {first} and {second} have the same erasure",
        ArrayAndVarargs(first: &'static Method, second: &'static Method, class: &'static Class) =>
            "cannot declare both {first} and {second} in {class}",

        IllegalComponentName(name: Name) => "illegal record component name {name}",
    }
}
