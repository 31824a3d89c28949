//! The attributes that hold annotations (JVMS 4.7.16 to 4.7.22).

use super::pool::Pool;
use crate::backend::ir::{PoolEntry, TypeAnnotation, descriptor};
use crate::base::constant::Constant;
use crate::model::symbols::{Annotation, ElementValue, Retention};
use ristretto_classfile::attributes::{
    self as format, AnnotationElement, AnnotationValuePair, Attribute, ParameterAnnotation,
};

fn retained(all: &[Annotation], retention: Retention) -> impl Iterator<Item = &Annotation> {
    all.iter().filter(move |each| each.class.meta_annotations().retention == retention)
}

fn encode_all(
    all: &[Annotation],
    retention: Retention,
    pool: &mut Pool,
) -> Vec<format::Annotation> {
    retained(all, retention).map(|annotation| encode(annotation, pool)).collect()
}

pub fn add_annotations(all: &[Annotation], pool: &mut Pool, attributes: &mut Vec<Attribute>) {
    if retained(all, Retention::Runtime).next().is_some() {
        attributes.push(Attribute::RuntimeVisibleAnnotations {
            name_index: pool.text("RuntimeVisibleAnnotations"),
            annotations: encode_all(all, Retention::Runtime, pool),
        });
    }
    if retained(all, Retention::Class).next().is_some() {
        attributes.push(Attribute::RuntimeInvisibleAnnotations {
            name_index: pool.text("RuntimeInvisibleAnnotations"),
            annotations: encode_all(all, Retention::Class, pool),
        });
    }
}

pub fn add_parameter_annotations(
    parameters: &[Vec<Annotation>],
    pool: &mut Pool,
    attributes: &mut Vec<Attribute>,
) {
    let has = |retention| parameters.iter().any(|all| retained(all, retention).next().is_some());
    let rows = |retention, pool: &mut Pool| {
        let row =
            |all: &Vec<_>| ParameterAnnotation { annotations: encode_all(all, retention, pool) };
        parameters.iter().map(row).collect()
    };
    if has(Retention::Runtime) {
        attributes.push(Attribute::RuntimeVisibleParameterAnnotations {
            name_index: pool.text("RuntimeVisibleParameterAnnotations"),
            parameter_annotations: rows(Retention::Runtime, pool),
        });
    }
    if has(Retention::Class) {
        attributes.push(Attribute::RuntimeInvisibleParameterAnnotations {
            name_index: pool.text("RuntimeInvisibleParameterAnnotations"),
            parameter_annotations: rows(Retention::Class, pool),
        });
    }
}

pub fn add_type_annotations(
    all: &[TypeAnnotation],
    pool: &mut Pool,
    attributes: &mut Vec<Attribute>,
) {
    let retained = |retention| {
        all.iter()
            .filter(move |each| each.annotation.class.meta_annotations().retention == retention)
    };
    let rows = |retention, pool: &mut Pool| {
        let row = |each: &TypeAnnotation| {
            let format::Annotation { type_index, elements } = encode(&each.annotation, pool);
            format::TypeAnnotation {
                target_type: each.target.clone(),
                type_path: each.path.clone(),
                type_index,
                elements,
            }
        };
        retained(retention).map(row).collect()
    };
    if retained(Retention::Runtime).next().is_some() {
        attributes.push(Attribute::RuntimeVisibleTypeAnnotations {
            name_index: pool.text("RuntimeVisibleTypeAnnotations"),
            type_annotations: rows(Retention::Runtime, pool),
        });
    }
    if retained(Retention::Class).next().is_some() {
        attributes.push(Attribute::RuntimeInvisibleTypeAnnotations {
            name_index: pool.text("RuntimeInvisibleTypeAnnotations"),
            type_annotations: rows(Retention::Class, pool),
        });
    }
}

fn encode(annotation: &Annotation, pool: &mut Pool) -> format::Annotation {
    let type_index = pool.descriptor(descriptor(annotation.class.erasure()));
    let elements = annotation.elements.iter().map(|(element, value)| AnnotationValuePair {
        name_index: pool.name(*element),
        value: encode_value(value, pool),
    });
    format::Annotation { type_index, elements: elements.collect() }
}

pub fn encode_value(value: &ElementValue, pool: &mut Pool) -> AnnotationElement {
    match value {
        ElementValue::Constant(constant) => encode_constant(*constant, pool),
        ElementValue::EnumConstant(class, name) => AnnotationElement::Enum {
            type_name_index: pool.descriptor(descriptor(class.erasure())),
            const_name_index: pool.name(*name),
        },
        ElementValue::Class(ty) => {
            AnnotationElement::Class { class_info_index: pool.descriptor(descriptor(*ty)) }
        }
        ElementValue::Annotation(nested) => {
            AnnotationElement::Annotation { annotation: encode(nested, pool) }
        }
        ElementValue::Array(values) => AnnotationElement::Array {
            values: values.iter().map(|each| encode_value(each, pool)).collect(),
        },
    }
}

fn encode_constant(constant: Constant, pool: &mut Pool) -> AnnotationElement {
    let const_value_index = pool.add(match constant.into() {
        PoolEntry::String(bytes) => PoolEntry::Utf8(bytes),
        number => number,
    });
    match constant {
        Constant::Boolean(_) => AnnotationElement::Boolean { const_value_index },
        Constant::Byte(_) => AnnotationElement::Byte { const_value_index },
        Constant::Short(_) => AnnotationElement::Short { const_value_index },
        Constant::Char(_) => AnnotationElement::Char { const_value_index },
        Constant::Int(_) => AnnotationElement::Int { const_value_index },
        Constant::Long(_) => AnnotationElement::Long { const_value_index },
        Constant::Float(_) => AnnotationElement::Float { const_value_index },
        Constant::Double(_) => AnnotationElement::Double { const_value_index },
        Constant::String(_) => AnnotationElement::String { const_value_index },
    }
}
