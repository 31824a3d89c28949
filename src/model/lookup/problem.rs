//! Why a name means nothing, in javac's words.

use crate::base::diagnostic::problems;
use crate::model::symbols::{Class, Package, Symbol, Type};
use clinit_grammar::Name;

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
