//! The annotations in a class file (JVMS 4.7.16 to 4.7.22). No class that they name is searched for.

use super::BinaryClass;
use super::signature::Signature;
use crate::base::constant::{Constant, Text};
use crate::classfile::{Attributes, ClassFile, Damage};
use crate::model::symbols::{Annotation, Class, ElementValue, Field, Flags, Symbol, Type};
use clinit_grammar::Name;
use ristretto_classfile::attributes::{
    self as format, AnnotationElement, Attribute, TargetPath, TargetType,
};
use std::path::Path;

/// With its target and its path.
pub type TypeAnnotation = (Annotation, TargetType, Vec<TargetPath>);

/// Those of a record's component, as opposed to those of its field.
pub fn component_annotations(field: &Field) -> Vec<Annotation> {
    let read = |binary: &BinaryClass| {
        let components = binary.recorded(field.owner, binary.component_rows())?;
        let own = components.iter().find(|member| member.name == field.name.as_str())?;
        let stored = binary.recorded(field.owner, own.attributes.annotations())?;
        Some(binary.annotation_resolver(field.owner).all(&stored))
    };
    BinaryClass::of(field.owner).and_then(read).unwrap_or_default()
}

fn type_annotations_in(
    binary: &BinaryClass,
    class: &'static Class,
    attributes: Attributes,
) -> Vec<format::TypeAnnotation> {
    let mut all = Vec::new();
    for name in ["RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations"] {
        if let Some(
            Attribute::RuntimeVisibleTypeAnnotations { type_annotations, .. }
            | Attribute::RuntimeInvisibleTypeAnnotations { type_annotations, .. },
        ) = binary.recorded(class, attributes.decode(name)).flatten()
        {
            all.extend(type_annotations);
        }
    }
    all
}

/// The interfaces of those on one of a class's type parameters.
pub fn type_parameter_annotations(class: &'static Class, index: usize) -> Vec<&'static Class> {
    let Some(binary) = BinaryClass::of(class) else { return Vec::new() };
    let is_on_it = |stored: &format::TypeAnnotation| {
        matches!(stored.target_type, TargetType::TypeParameter { type_parameter_index, .. }
            if usize::from(type_parameter_index) == index)
    };
    let all =
        type_annotations_in(binary, class, binary.file.attributes).into_iter().filter(is_on_it);
    all.filter_map(|stored| binary.annotation_resolver(class).ty(stored.type_index)?.class())
        .collect()
}

/// A class's file, with the annotations of all its declarations and the defaults of its elements.
/// Damaged ones are left out.
pub fn stored_annotations(class: &'static Class) -> Option<(&'static Path, Vec<ElementValue>)> {
    let binary = BinaryClass::of(class)?;
    let (file, resolver, mut values) =
        (&binary.file, binary.annotation_resolver(class), Vec::new());
    let of_members = file.fields.iter().chain(&file.methods).map(|member| member.attributes);
    for table in std::iter::once(file.attributes).chain(of_members) {
        let rows = table
            .annotations()
            .into_iter()
            .chain(table.parameter_annotations().unwrap_or_default());
        values.extend(rows.flat_map(|row| resolver.all(&row)).map(ElementValue::Annotation));
        if let Ok(Some(Attribute::AnnotationDefault { element, .. })) =
            table.decode("AnnotationDefault")
        {
            values.extend(resolver.value(&element));
        }
    }
    Some((&binary.path, values))
}

/// Those on the types in a declaration's header.
pub fn type_annotations_of(symbol: Symbol) -> Vec<TypeAnnotation> {
    let class = symbol.home();
    let Some(binary) = BinaryClass::of(class) else { return Vec::new() };
    let Some(attributes) = binary.attributes_of(symbol) else { return Vec::new() };
    let (resolver, all) =
        (binary.annotation_resolver(class), type_annotations_in(binary, class, attributes));
    let resolved = |format::TypeAnnotation { target_type, type_path, type_index, elements }| {
        let annotation = resolver.annotation(&format::Annotation { type_index, elements })?;
        annotation.is_resolved().then_some((annotation, target_type, type_path))
    };
    all.into_iter().filter_map(resolved).collect()
}

/// Turns the pool indices of an annotation into symbols.
pub struct AnnotationResolver<'a> {
    pub file: &'a ClassFile,
    pub class: &'static Class,
}

impl AnnotationResolver<'_> {
    /// The flags that a class or a member gets from its attributes.
    pub fn flags(&self, attributes: Attributes) -> Result<Flags, Damage> {
        let mut flags = Flags::empty();
        flags.set(Flags::DEPRECATED, attributes.has("Deprecated"));
        flags.set(Flags::SYNTHETIC, attributes.has("Synthetic"));
        flags.set(Flags::HAS_DEFAULT_VALUE, attributes.has("AnnotationDefault"));
        for stored in attributes.annotations()? {
            flags |= match self.file.text(stored.type_index)? {
                "Ljava/lang/Deprecated;" => Flags::DEPRECATED,
                "Ljdk/internal/javac/PreviewFeature;"
                | "Ljdk/internal/PreviewFeature+Annotation;" => {
                    let is_reflective =
                        self.annotation(&stored).is_some_and(|read| read.is_true("reflective"));
                    if is_reflective { Flags::REFLECTIVE_PREVIEW } else { Flags::PREVIEW }
                }
                "Ljdk/internal/ValueBased;" | "Ljdk/internal/ValueBased+Annotation;" => {
                    Flags::VALUE_BASED
                }
                "Ljdk/internal/javac/Restricted;"
                | "Ljdk/internal/javac/Restricted+Annotation;" => Flags::RESTRICTED,
                _ => continue,
            };
        }
        Ok(flags)
    }

    pub fn all(&self, stored: &[format::Annotation]) -> Vec<Annotation> {
        stored.iter().filter_map(|annotation| self.annotation(annotation)).collect()
    }

    fn name(&self, index: u16) -> Option<Name> {
        self.file.text(index).ok().map(Name::new)
    }

    fn ty(&self, index: u16) -> Option<Type> {
        Signature::new(self.file.text(index).ok()?, self.class).type_or_void().ok()
    }

    fn annotation(&self, stored: &format::Annotation) -> Option<Annotation> {
        let class = self.ty(stored.type_index)?.class()?;
        let elements = stored
            .elements
            .iter()
            .map(|pair| Some((self.name(pair.name_index)?, self.value(&pair.value)?)));
        Some(Annotation { class, elements: elements.collect::<Option<_>>()? })
    }

    pub fn value(&self, stored: &AnnotationElement) -> Option<ElementValue> {
        use AnnotationElement as Stored;
        let number = |index, descriptor| self.file.constant(index, descriptor).ok();
        Some(match *stored {
            Stored::Boolean { const_value_index: at } => ElementValue::Constant(number(at, "Z")?),
            Stored::Byte { const_value_index: at } => ElementValue::Constant(number(at, "B")?),
            Stored::Short { const_value_index: at } => ElementValue::Constant(number(at, "S")?),
            Stored::Char { const_value_index: at } => ElementValue::Constant(number(at, "C")?),
            Stored::Int { const_value_index: at } => ElementValue::Constant(number(at, "I")?),
            Stored::Long { const_value_index: at } => ElementValue::Constant(number(at, "J")?),
            Stored::Float { const_value_index: at } => ElementValue::Constant(number(at, "F")?),
            Stored::Double { const_value_index: at } => ElementValue::Constant(number(at, "D")?),
            Stored::String { const_value_index } => {
                let text = self.file.pool.try_get_utf8(const_value_index).ok()?;
                ElementValue::Constant(Constant::String(Text::new(text.as_bytes())))
            }
            Stored::Enum { type_name_index, const_name_index } => {
                let class = self.ty(type_name_index)?.class()?;
                ElementValue::EnumConstant(class, self.name(const_name_index)?)
            }
            Stored::Class { class_info_index } => ElementValue::Class(self.ty(class_info_index)?),
            Stored::Annotation { ref annotation } => {
                ElementValue::Annotation(self.annotation(annotation)?)
            }
            Stored::Array { ref values } => {
                ElementValue::Array(values.iter().map(|it| self.value(it)).collect::<Option<_>>()?)
            }
        })
    }
}
