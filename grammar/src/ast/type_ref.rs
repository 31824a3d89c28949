//! Types as they are written (JLS 4).

use super::{Annotation, Identifier, List};
use crate::{Position, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeRef {
    pub kind: TypeRefKind,
    pub span: Span,
    /// The dot of a qualified name, the `<` of type arguments, the `[` of an array; else the start.
    pub position: Position,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeRefKind {
    Primitive(Primitive),
    Void,
    /// `var`, or the absent type of an implicit lambda parameter.
    Inferred,
    Simple(Identifier),
    Qualified(&'static TypeRef, Identifier),
    /// The list is empty for the diamond.
    Parameterized(&'static TypeRef, List<TypeRef>),
    /// The outermost node is the leftmost pair of brackets. Brackets after a variable's name, and
    /// the `...` of a parameter, are folded in.
    Array(&'static TypeRef),
    Wildcard(WildcardBound),
    /// Wraps the node that the annotations precede: `a.@A B<C>` is
    /// `Parameterized(Annotated(Qualified(a, B)), [C])`, and `T @A []` is `Annotated(Array(T))`.
    Annotated(List<Annotation>, &'static TypeRef),
    /// `A & B`, in a cast.
    Intersection(List<TypeRef>),
    /// `A | B`, in a catch clause.
    Union(List<TypeRef>),
}

#[derive(Clone, Copy, Debug)]
pub enum WildcardBound {
    None,
    Extends(&'static TypeRef),
    Super(&'static TypeRef),
}

#[derive(Clone, Copy, Debug)]
pub struct TypeParameter {
    pub annotations: List<Annotation>,
    pub name: Identifier,
    pub bounds: List<TypeRef>,
}
