//! The constants that a class file keeps in annotations of any kind (JVMS 4.7.16 to 4.7.22).

use crate::base::constant::{Constant, Text};
use crate::classfile::{Attributes, ClassFile};
use ristretto_classfile::Constant as PoolEntry;
use ristretto_classfile::attributes::{AnnotationElement, AnnotationValuePair, Attribute};

const ATTRIBUTES: [&str; 8] = [
    "RuntimeVisibleAnnotations",
    "RuntimeInvisibleAnnotations",
    "RuntimeVisibleParameterAnnotations",
    "RuntimeInvisibleParameterAnnotations",
    "RuntimeVisibleTypeAnnotations",
    "RuntimeInvisibleTypeAnnotations",
    "AnnotationDefault",
    "Record",
];

pub(super) fn constants(file: &ClassFile) -> Vec<Constant> {
    let has_type_annotations = (1..=file.pool.len() as u16).any(|index| {
        matches!(file.pool.get(index), Some(PoolEntry::Utf8(_)))
            && file.text(index).is_ok_and(|text| text.ends_with("isibleTypeAnnotations"))
    });
    let decode = |table: Attributes| {
        let names = ATTRIBUTES.into_iter().chain(has_type_annotations.then_some("Code"));
        names.filter_map(move |name| table.decode(name).ok()?)
    };
    let members = file.fields.iter().chain(&file.methods).map(|member| member.attributes);
    let attributes = members.chain([file.attributes]).flat_map(decode);
    let mut pending: Vec<AnnotationElement> = attributes.flat_map(elements_of).collect();
    let mut constants = Vec::new();
    while let Some(element) = pending.pop() {
        match element {
            AnnotationElement::Annotation { annotation } => {
                pending.extend(values_of(annotation.elements));
            }
            AnnotationElement::Array { values } => pending.extend(values),
            _ => constants.extend(constant_of(file, &element)),
        }
    }
    constants
}

fn values_of(pairs: Vec<AnnotationValuePair>) -> impl Iterator<Item = AnnotationElement> {
    pairs.into_iter().map(|pair| pair.value)
}

fn elements_of(attribute: Attribute) -> Vec<AnnotationElement> {
    use Attribute::*;
    match attribute {
        RuntimeVisibleAnnotations { annotations, .. }
        | RuntimeInvisibleAnnotations { annotations, .. } => {
            annotations.into_iter().flat_map(|each| values_of(each.elements)).collect()
        }
        RuntimeVisibleParameterAnnotations { parameter_annotations, .. }
        | RuntimeInvisibleParameterAnnotations { parameter_annotations, .. } => {
            let annotations = parameter_annotations.into_iter().flat_map(|row| row.annotations);
            annotations.flat_map(|each| values_of(each.elements)).collect()
        }
        RuntimeVisibleTypeAnnotations { type_annotations, .. }
        | RuntimeInvisibleTypeAnnotations { type_annotations, .. } => {
            type_annotations.into_iter().flat_map(|each| values_of(each.elements)).collect()
        }
        AnnotationDefault { element, .. } => vec![element],
        Code { attributes, .. } => attributes.into_iter().flat_map(elements_of).collect(),
        Record { records, .. } => {
            records.into_iter().flat_map(|each| each.attributes).flat_map(elements_of).collect()
        }
        _ => Vec::new(),
    }
}

fn constant_of(file: &ClassFile, element: &AnnotationElement) -> Option<Constant> {
    use AnnotationElement::*;
    let (index, descriptor) = match *element {
        String { const_value_index } => {
            let text = file.pool.try_get_utf8(const_value_index).ok()?;
            return Some(Constant::String(Text::new(text.as_bytes())));
        }
        Boolean { const_value_index } => (const_value_index, "Z"),
        Char { const_value_index } => (const_value_index, "C"),
        Byte { const_value_index } | Short { const_value_index } | Int { const_value_index } => {
            (const_value_index, "I")
        }
        Long { const_value_index } => (const_value_index, "J"),
        Float { const_value_index } => (const_value_index, "F"),
        Double { const_value_index } => (const_value_index, "D"),
        _ => return None,
    };
    file.constant(index, descriptor).ok()
}
