//! Lowered classes, each with every member that its class file has.

use super::Block;
use crate::backend::javac_order::Traces;
use crate::base::constant::Constant;
use crate::base::source::SourceFile;
use crate::model::symbols::{self, Annotation, ElementValue, Type};
use crate::semantics::typed::LocalId;
use clinit_grammar::{Name, Position};
use ristretto_classfile::attributes::{TargetPath, TargetType};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

/// A top-level class and all classes within it.
pub struct Nest {
    pub file: &'static SourceFile,
    pub classes: Vec<Class>,
    /// By `LocalId`: the variables of the source, and then the temporaries.
    pub variables: Vec<Variable>,
    pub traces: Traces,
}

#[derive(Clone, Copy)]
pub struct Variable {
    /// `None` keeps it out of the `LocalVariableTable`.
    pub name: Option<Name>,
    /// Not erased.
    pub ty: Type,
    /// Keeps it out of the `LocalVariableTypeTable`.
    pub is_erased: bool,
    pub annotations: &'static [TypeAnnotation],
}

pub struct Class {
    pub symbol: &'static symbols::Class,
    pub position: Position,
    /// In the order of the class file.
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub components: Vec<Field>,
    pub metadata: Metadata,
    /// For the `EnclosingMethod` attribute of a local class.
    pub enclosing_class: Option<&'static symbols::Class>,
    /// Its name and descriptor.
    pub enclosing_method: Option<(Name, Name)>,
    /// The classes declared directly in this one, in the order in which attributes list them.
    pub nested: Vec<&'static symbols::Class>,
    pub permitted: Vec<&'static symbols::Class>,
}

/// What any declaration can carry.
#[derive(Clone, Default)]
pub struct Metadata {
    pub is_deprecated: bool,
    pub annotations: Vec<Annotation>,
    pub type_annotations: Vec<TypeAnnotation>,
}

#[derive(Clone)]
pub struct TypeAnnotation {
    pub annotation: Annotation,
    /// One within code gets its offset, slot or handler when that is assembled.
    pub target: TargetType,
    pub path: Vec<TargetPath>,
    pub position: Position,
    /// Where the name of the local variable stands that has it among its modifiers. One within the
    /// type belongs to all the variables of that declaration.
    pub declarator: Option<Position>,
}

pub struct Field {
    pub flags: FieldAccessFlags,
    pub name: Name,
    /// Not erased.
    pub ty: Type,
    pub constant: Option<Constant>,
    pub metadata: Metadata,
    pub position: Position,
}

#[derive(Clone)]
pub struct Method {
    pub flags: MethodAccessFlags,
    pub name: Name,
    /// All but `this`.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub throws: Vec<Type>,
    pub body: Option<Block>,
    /// The declaration that a `Signature` attribute is to describe.
    pub signature: Option<&'static symbols::Method>,
    pub parameter_table: ParameterTable,
    /// For the declared parameters only.
    pub parameter_annotations: Vec<Vec<Annotation>>,
    pub default_value: Option<ElementValue>,
    pub metadata: Metadata,
    pub position: Position,
    pub role: Role,
}

/// Why a class has a method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Declared,
    ImplicitConstructor,
    /// `values` or `valueOf`.
    EnumMember,
    /// `$values`
    EnumArray,
    /// `toString`, `hashCode` or `equals`.
    RecordMember,
    RecordAccessor,
    Bridge,
    /// With the two parts of its name, and whether code ahead of its enum class uses it.
    Accessor {
        number: usize,
        code: u32,
        precedes_enum: bool,
    },
    /// Also `$deserializeLambda$`.
    Lambda,
    ClassInitializer,
    /// Split off by `--optimize-init`.
    PartOfInitializer,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub variable: LocalId,
    /// Erased.
    pub ty: Type,
    pub name: Name,
    /// `FINAL`, `SYNTHETIC` and `MANDATED`.
    pub flags: ParameterFlags,
    pub listing: Listing,
}

/// How the tables of local variables show a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Hidden,
    Erased,
    Generic,
}

bitflags::bitflags! {
    /// JVMS 4.7.24
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ParameterFlags: u16 {
        const FINAL = 0x10;
        const SYNTHETIC = 0x1000;
        const MANDATED = 0x8000;
    }
}

/// What the `MethodParameters` attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterTable {
    Absent,
    Flags,
    FlagsAndNames,
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.flags.contains(MethodAccessFlags::STATIC)
    }

    pub fn descriptor(&self) -> Name {
        super::method_descriptor(self.parameters.iter().map(|each| each.ty), self.result)
    }
}
