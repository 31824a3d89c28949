//! Why a name means nothing, in javac's words.

use crate::base::diagnostic::problems;
use crate::model::symbols::{Class, Field, Flags, Method, Package, Type};
use clinit_grammar::Name;
use std::fmt;

/// A member of a class, for messages.
#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Class(&'static Class),
    Field(&'static Field),
    Method(&'static Method),
}

impl Symbol {
    pub fn flags(self) -> Flags {
        match self {
            Symbol::Class(class) => class.flags(),
            Symbol::Field(field) => field.flags,
            Symbol::Method(method) => method.flags,
        }
    }

    /// A top-level class stands for itself.
    pub fn owner(self) -> &'static Class {
        match self {
            Symbol::Class(class) => class.outline().enclosing_class.unwrap_or(class),
            Symbol::Field(field) => field.owner,
            Symbol::Method(method) => method.owner,
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Symbol::Class(class) if class.flags().contains(Flags::ANNOTATION) => "@interface",
            Symbol::Class(class) if class.is_interface() => "interface",
            Symbol::Class(class) if class.is_enum() => "enum",
            Symbol::Class(class) if class.is_record() => "record",
            Symbol::Class(_) => "class",
            Symbol::Field(_) => "variable",
            Symbol::Method(method) if method.is_constructor() => "constructor",
            Symbol::Method(_) => "method",
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Class(class) => class.fmt(out),
            Symbol::Field(field) => field.fmt(out),
            Symbol::Method(method) => method.fmt(out),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Miss {
    NotFound,
    /// An error that was already reported explains it.
    Explained,
    Wrong(Box<NameProblem>),
    Ambiguous(Name, Symbol, Symbol),
}

impl Miss {
    /// Whether a variable was found after all, so that no type of the same name is meant.
    pub fn hides_types(&self) -> bool {
        match self {
            Miss::Wrong(problem) => matches!(**problem, NameProblem::StaticContext(..)),
            Miss::Ambiguous(..) => true,
            Miss::NotFound | Miss::Explained => false,
        }
    }
}

impl From<NameProblem> for Miss {
    fn from(problem: NameProblem) -> Miss {
        Miss::Wrong(Box::new(problem))
    }
}

problems! {
    pub enum NameProblem {
        UnknownSymbol => "cannot find symbol",
        UnknownPackage(package: &'static Package) => "package {package} does not exist",
        InvisiblePackage(package: &'static Package) => "package {package} is not visible",
        PreviewApi(class: &'static Class) => "{class} is a preview API and is disabled by default.",
        StaticImportSource => "static import only from classes and interfaces",
        AmbiguousName(name: Name) => "reference to {name} is ambiguous",
        PrivateAccess(symbol: Symbol, owner: &'static Class) =>
            "{symbol} has private access in {owner}",
        ProtectedAccess(symbol: Symbol, owner: &'static Class) =>
            "{symbol} has protected access in {owner}",
        PackageAccess(symbol: Symbol, owner: String) =>
            "{symbol} is not public in {owner}; cannot be accessed from outside package",
        InaccessibleOwner(symbol: Symbol, owner: &'static Class) =>
            "{owner}.{symbol} is defined in an inaccessible class or interface",
        StaticContext(kind: &'static str, name: String) =>
            "non-static {kind} {name} cannot be referenced from a static context",
        SelectFromTypeVariable => "cannot select from a type variable",
        StaticClassOfParameterizedType => "cannot select a static class from a parameterized type",
        MissingTypeArguments => "improperly formed type, some parameters are missing",
        TypeArgumentsOnRawType => "improperly formed type, type arguments given on a raw type",
        NotGeneric(ty: Type) => "type {ty} does not take parameters",
        TypeArgumentCount(count: usize) => "wrong number of type arguments; required {count}",
        RestrictedType => "illegal reference to restricted type 'var'",
        UnexpectedType => "unexpected type",
        VoidNotAllowed => "'void' type not allowed here",

        NonCanonicalImport(class: &'static Class) => "import requires canonical name for {class}",
        ImportConflictsWithImport(kind: &'static str, class: String) =>
            "a type with the same simple name is already defined by the {kind}single-type-import of {class}",
        ImportConflictsWithClass(name: Name) => "{name} is already defined in this compilation unit",
        ModuleImport(headline: String) => "{headline}",
    }
}
