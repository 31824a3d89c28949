//! Types as values (JLS 4). The relations between them are in `types`.

use super::Class;
use clinit_grammar::ast::Primitive;
use clinit_grammar::{Name, arena};
use std::sync::OnceLock;

/// `==` compares structure, with type variables equal only to themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    Void,
    Null,
    /// The type of something that was reported as wrong. It fits everywhere.
    Error(Unresolved),
    Class(&'static ClassType),
    /// Holds the component type.
    Array(&'static Type),
    Variable(&'static TypeVariable),
    /// Only as a type argument.
    Wildcard(&'static Wildcard),
    Intersection(&'static Intersection),
    /// An inference variable. None is left in a finished typed tree.
    Inference(u32),
}

const _: () = assert!(size_of::<Type>() == 16);

/// The name that meant nothing, if that is what was wrong. All erroneous types are the same type.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Unresolved(pub Option<Name>);

impl PartialEq for Unresolved {
    fn eq(&self, _: &Unresolved) -> bool {
        true
    }
}

impl std::hash::Hash for Unresolved {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

/// Types share their parts, so one can double in size with each step of a program. Beyond this
/// size, none is looked at part by part.
pub const LARGEST_TYPE: u32 = 5_000_000;

#[derive(Debug, Eq)]
pub struct ClassType {
    pub class: &'static Class,
    /// Empty for a raw type, and for a class without type parameters.
    pub arguments: &'static [Type],
    /// The type of the enclosing instance, only if that is parameterized.
    pub outer: Option<&'static ClassType>,
    extent: Extent,
}

/// What a walk through all parts of a type would find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent {
    size: u32,
    has_variables: bool,
    /// An inference variable, or an open captured type.
    has_inference: bool,
}

impl Extent {
    const LEAF: Extent = Extent { size: 1, has_variables: false, has_inference: false };

    /// That of a type made of `parts`.
    #[inline]
    fn around(parts: &[Type]) -> Extent {
        parts.iter().fold(Extent::LEAF, |sum, part| sum.plus(part.extent()))
    }

    fn plus(self, other: Extent) -> Extent {
        Extent {
            size: self.size.saturating_add(other.size),
            has_variables: self.has_variables | other.has_variables,
            has_inference: self.has_inference | other.has_inference,
        }
    }
}

impl PartialEq for ClassType {
    #[inline]
    fn eq(&self, other: &ClassType) -> bool {
        std::ptr::eq(self, other)
            || self.class == other.class
                && self.extent == other.extent
                && self.arguments == other.arguments
                && self.outer == other.outer
    }
}

impl std::hash::Hash for ClassType {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        const LARGEST_HASHED: u32 = 64;
        (self.class, self.extent.size).hash(state);
        if self.extent.size <= LARGEST_HASHED {
            self.arguments.hash(state);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wildcard {
    Unbounded,
    Extends(Type),
    Super(Type),
}

/// Two or more types. The first one gives the erasure; a class, if there is one, comes first.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Intersection {
    pub parts: &'static [Type],
}

pub struct TypeVariable {
    pub name: Name,
    pub origin: VariableOrigin,
    pub openness: Openness,
    bounds: OnceLock<&'static [Type]>,
    lower_bound: OnceLock<Type>,
}

/// Whether a captured type's bounds may mention inference variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openness {
    Closed,
    Open,
    /// Open, and of no use to inference until those variables are resolved.
    Opaque,
}

#[derive(Clone, Copy)]
pub enum VariableOrigin {
    /// The type parameter at this index.
    Class(&'static Class, u32),
    /// A method's or a constructor's type parameter.
    Method,
    Capture(&'static Wildcard),
    /// Made by inference for a variable whose bounds name itself.
    Fresh,
}

impl TypeVariable {
    pub fn new(name: Name, origin: VariableOrigin) -> &'static TypeVariable {
        TypeVariable::with_openness(name, origin, Openness::Closed)
    }

    pub fn with_openness(name: Name, origin: VariableOrigin, openness: Openness) -> &'static Self {
        let (bounds, lower_bound) = (OnceLock::new(), OnceLock::new());
        arena::alloc(TypeVariable { name, origin, openness, bounds, lower_bound })
    }

    pub fn is_open(&self) -> bool {
        self.openness != Openness::Closed
    }

    /// At least one: `Object` where none is written. Only the first call counts.
    pub fn set_bounds(&self, bounds: &'static [Type]) {
        self.bounds.get_or_init(|| bounds);
    }

    pub fn set_lower_bound(&self, bound: Type) {
        self.lower_bound.get_or_init(|| bound);
    }

    /// The upper bounds; never empty.
    pub fn bounds(&self) -> &'static [Type] {
        if let (None, VariableOrigin::Class(class, _)) = (self.bounds.get(), self.origin)
            && let Some(definition) = class.definition()
        {
            definition.complete_bounds(class);
        }
        self.bounds.get().copied().unwrap_or(&[Type::ERROR])
    }

    /// Some captured types have one.
    pub fn lower_bound(&self) -> Option<Type> {
        self.lower_bound.get().copied()
    }

    pub fn upper_bound(&self) -> Type {
        Type::intersection(self.bounds())
    }
}

impl ClassType {
    pub fn new(
        class: &'static Class,
        arguments: &'static [Type],
        outer: Option<&'static ClassType>,
    ) -> &'static ClassType {
        let outer = outer.filter(|outer| outer.is_parameterized());
        if arguments.is_empty() && outer.is_none() {
            return class.raw();
        }
        let own = Extent::around(arguments);
        let extent = outer.map_or(own, |outer| own.plus(outer.extent));
        arena::alloc(ClassType { class, arguments, outer, extent })
    }

    pub(super) fn without_arguments(class: &'static Class) -> ClassType {
        ClassType { class, arguments: &[], outer: None, extent: Extent::LEAF }
    }

    /// Whether a type variable or an inference variable is among its parts.
    #[inline]
    pub fn has_variables(&self) -> bool {
        self.extent.has_variables
    }

    pub fn size(&self) -> u32 {
        self.extent.size
    }

    #[inline]
    pub fn is_parameterized(&self) -> bool {
        !self.arguments.is_empty() || self.outer.is_some()
    }

    /// A generic class without its type arguments (JLS 4.8).
    #[inline]
    pub fn is_raw(&self) -> bool {
        !self.is_parameterized() && self.class.is_generic()
    }
}

impl From<Primitive> for Type {
    fn from(primitive: Primitive) -> Type {
        match primitive {
            Primitive::Boolean => Type::Boolean,
            Primitive::Byte => Type::Byte,
            Primitive::Short => Type::Short,
            Primitive::Char => Type::Char,
            Primitive::Int => Type::Int,
            Primitive::Long => Type::Long,
            Primitive::Float => Type::Float,
            Primitive::Double => Type::Double,
        }
    }
}

impl Type {
    pub const ERROR: Type = Type::Error(Unresolved(None));

    pub fn unresolved(name: Name) -> Type {
        Type::Error(Unresolved(Some(name)))
    }

    /// How many names and signs it takes to write.
    #[inline]
    pub fn size(self) -> u32 {
        self.extent().size
    }

    /// Whether it names an inference variable, resolved or not, or an open captured type.
    #[inline]
    pub fn has_inference(self) -> bool {
        self.extent().has_inference
    }

    #[inline]
    fn extent(self) -> Extent {
        match self {
            Type::Class(ty) => ty.extent,
            Type::Variable(variable) => {
                Extent { size: 1, has_variables: true, has_inference: variable.is_open() }
            }
            Type::Inference(_) => Extent { size: 1, has_variables: true, has_inference: true },
            Type::Array(part) | Type::Wildcard(Wildcard::Extends(part) | Wildcard::Super(part)) => {
                Extent::around(std::slice::from_ref(part))
            }
            Type::Intersection(all) => Extent::around(all.parts),
            _ => Extent::LEAF,
        }
    }

    pub fn array_of(component: Type) -> Type {
        Type::Array(arena::alloc(component))
    }

    pub fn wildcard(wildcard: Wildcard) -> Type {
        Type::Wildcard(arena::alloc(wildcard))
    }

    /// A single part stands for itself.
    pub fn intersection(parts: &'static [Type]) -> Type {
        match parts {
            [only] => *only,
            _ => Type::Intersection(arena::alloc(Intersection { parts })),
        }
    }

    pub fn parameterized(class: &'static Class, arguments: &[Type]) -> Type {
        Type::Class(ClassType::new(class, arena::copy(arguments), None))
    }

    pub fn primitive(self) -> Option<Primitive> {
        Some(match self {
            Type::Boolean => Primitive::Boolean,
            Type::Byte => Primitive::Byte,
            Type::Short => Primitive::Short,
            Type::Char => Primitive::Char,
            Type::Int => Primitive::Int,
            Type::Long => Primitive::Long,
            Type::Float => Primitive::Float,
            Type::Double => Primitive::Double,
            _ => return None,
        })
    }

    #[inline]
    pub fn is_primitive(self) -> bool {
        self.is_numeric() || matches!(self, Type::Boolean)
    }

    #[inline]
    pub fn is_numeric(self) -> bool {
        self.is_integral() || matches!(self, Type::Float | Type::Double)
    }

    #[inline]
    pub fn is_integral(self) -> bool {
        matches!(self, Type::Byte | Type::Short | Type::Char | Type::Int | Type::Long)
    }

    /// Not the null type.
    #[inline]
    pub fn is_reference(self) -> bool {
        matches!(
            self,
            Type::Class(_)
                | Type::Array(_)
                | Type::Variable(_)
                | Type::Intersection(_)
                | Type::Inference(_)
        )
    }

    #[inline]
    pub fn is_error(self) -> bool {
        matches!(self, Type::Error(_))
    }

    /// The class of a class or interface type.
    #[inline]
    pub fn class(self) -> Option<&'static Class> {
        match self {
            Type::Class(ty) => Some(ty.class),
            _ => None,
        }
    }

    #[inline]
    pub fn is_class(self, class: &'static Class) -> bool {
        self.class() == Some(class)
    }

    pub fn component(self) -> Option<Type> {
        match self {
            Type::Array(component) => Some(*component),
            _ => None,
        }
    }

    /// JLS 4.6
    #[inline]
    pub fn erasure(self) -> Type {
        match self {
            Type::Class(ty) if ty.is_parameterized() => ty.class.erasure(),
            Type::Array(_) | Type::Variable(_) | Type::Intersection(_) | Type::Wildcard(_) => {
                self.compound_erasure()
            }
            _ => self,
        }
    }

    fn compound_erasure(self) -> Type {
        match self {
            Type::Array(component) => match component.erasure() {
                erased if erased == *component => self,
                erased => Type::array_of(erased),
            },
            Type::Variable(variable) => variable.bounds()[0].erasure(),
            Type::Intersection(intersection) => intersection.parts[0].erasure(),
            Type::Wildcard(Wildcard::Extends(bound)) => bound.erasure(),
            _ => self,
        }
    }

    /// Appends the descriptor of the erasure (JVMS 4.3.2).
    pub fn write_descriptor(self, out: &mut String) {
        match self {
            Type::Boolean => out.push('Z'),
            Type::Byte => out.push('B'),
            Type::Short => out.push('S'),
            Type::Char => out.push('C'),
            Type::Int => out.push('I'),
            Type::Long => out.push('J'),
            Type::Float => out.push('F'),
            Type::Double => out.push('D'),
            Type::Void => out.push('V'),
            Type::Class(ty) => out.extend(["L", ty.class.binary_name().as_str(), ";"]),
            Type::Array(component) => {
                out.push('[');
                component.write_descriptor(out);
            }
            Type::Variable(_) | Type::Intersection(_) | Type::Wildcard(Wildcard::Extends(_)) => {
                self.erasure().write_descriptor(out);
            }
            Type::Null | Type::Error(_) | Type::Wildcard(_) | Type::Inference(_) => {
                out.push_str("Ljava/lang/Object;");
            }
        }
    }
}

/// Subtyping between erased reference types.
pub fn is_erased_subtype(sub: Type, sup: Type) -> bool {
    match (sub, sup) {
        (Type::Null, _) => true,
        (Type::Class(sub), Type::Class(sup)) => sub.class.is_subclass_of(sup.class),
        (Type::Array(sub), Type::Array(sup)) => is_erased_subtype(*sub, *sup),
        (Type::Array(_), Type::Class(sup)) => {
            let known = sup.class.package.symbols.known();
            [known.object, known.cloneable, known.serializable].contains(&sup.class)
        }
        _ => sub == sup,
    }
}
