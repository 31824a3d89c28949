//! Compilation units, modules, classes and their members (JLS 7, 8 and 9).

use super::{Block, Expr, Identifier, List, TypeParameter, TypeRef};
use crate::{Name, Position, Span, names};

#[derive(Clone, Copy, Debug, Default)]
pub struct CompilationUnit {
    pub package: Option<&'static PackageDeclaration>,
    pub imports: List<Import>,
    /// A compact source file has one class, marked `is_implicit`, that holds all its members.
    pub classes: List<&'static ClassDeclaration>,
    pub module: Option<&'static ModuleDeclaration>,
    /// The simple name in each `new Name(...) {`, also in bodies that are not parsed yet.
    pub anonymous_bases: List<Identifier>,
}

#[derive(Clone, Copy, Debug)]
pub struct PackageDeclaration {
    pub annotations: List<Annotation>,
    pub name: List<Identifier>,
    /// From the keyword to the semicolon.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Import {
    pub kind: ImportKind,
    /// Without the `*`.
    pub name: List<Identifier>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    SingleType,
    TypeOnDemand,
    SingleStatic,
    StaticOnDemand,
    Module,
}

#[derive(Clone, Copy, Debug)]
pub struct ModuleDeclaration {
    pub annotations: List<Annotation>,
    pub has_deprecated_tag: bool,
    pub is_open: bool,
    pub name: List<Identifier>,
    pub directives: List<Directive>,
    /// From `open` or `module` to the closing brace.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub name: List<Identifier>,
    /// The names after `to` or `with`.
    pub targets: List<List<Identifier>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Requires { is_transitive: bool, is_static: bool },
    Exports,
    Opens,
    Uses,
    Provides,
}

bitflags::bitflags! {
    /// The modifier keywords. Those that the JVM knows have its bit.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Keywords: u32 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        const VOLATILE = 0x40;
        const TRANSIENT = 0x80;
        const NATIVE = 0x100;
        const ABSTRACT = 0x400;
        const STRICTFP = 0x800;
        const DEFAULT = 1 << 16;
        const SEALED = 1 << 17;
        const NON_SEALED = 1 << 18;
        /// No keyword: the declaration's documentation comment has a `@deprecated` tag.
        const DEPRECATED_TAG = 1 << 19;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub keywords: Keywords,
    pub annotations: List<Annotation>,
}

#[derive(Clone, Copy, Debug)]
pub struct Annotation {
    pub name: &'static TypeRef,
    pub elements: List<ElementValuePair>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct ElementValuePair {
    /// Absent in a single-element annotation.
    pub name: Option<Identifier>,
    pub value: ElementValue,
}

impl ElementValuePair {
    pub fn element(&self) -> Name {
        self.name.map_or(names::VALUE, |written| written.name)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ElementValue {
    Expression(&'static Expr),
    Annotation(&'static Annotation),
    Array(List<ElementValue>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// Also the body of an anonymous class or an enum constant, whose name is `names::EMPTY`.
#[derive(Clone, Copy, Debug)]
pub struct ClassDeclaration {
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub name: Identifier,
    pub type_parameters: List<TypeParameter>,
    pub components: List<Variable>,
    pub superclass: Option<&'static TypeRef>,
    /// After `implements`, or after an interface's `extends`.
    pub interfaces: List<TypeRef>,
    pub permits: List<TypeRef>,
    pub members: List<Member>,
    pub is_implicit: bool,
    pub span: Span,
    /// Where javac's caret is for an error about the class. The `{` of an anonymous class.
    pub position: Position,
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    EnumConstant(&'static EnumConstant),
    /// One for each declarator.
    Field(&'static Variable),
    Method(&'static MethodDeclaration),
    Initializer(&'static Initializer),
    Class(&'static ClassDeclaration),
}

#[derive(Clone, Copy, Debug)]
pub struct EnumConstant {
    pub modifiers: Modifiers,
    pub name: Identifier,
    pub arguments: List<Expr>,
    pub body: Option<&'static ClassDeclaration>,
    pub span: Span,
    /// Where javac's caret is for an error about the call of the constructor.
    pub creation_position: Position,
}

/// A field, a local variable, a parameter, a record component or a pattern's variable.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub modifiers: Modifiers,
    pub ty: &'static TypeRef,
    pub name: Identifier,
    pub initializer: Option<&'static Expr>,
    pub is_variable_arity: bool,
    /// From the first modifier; the declarators of one declaration share their start.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Initializer {
    pub is_static: bool,
    pub body: Block,
    /// From `static`, if it is there.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum MethodKind {
    Method { result: &'static TypeRef },
    Constructor,
    CompactConstructor,
}

#[derive(Clone, Copy, Debug)]
pub struct MethodDeclaration {
    pub kind: MethodKind,
    /// Includes annotations that follow the type parameters.
    pub modifiers: Modifiers,
    pub type_parameters: List<TypeParameter>,
    /// The class's name, for a constructor.
    pub name: Identifier,
    /// Its name is `this`, or for `Outer.this` the last identifier of the qualifier.
    pub receiver: Option<&'static Variable>,
    pub parameters: List<Variable>,
    pub throws: List<TypeRef>,
    pub body: Option<Block>,
    pub default_value: Option<&'static ElementValue>,
    pub span: Span,
}
