//! What the annotations in a class file tell the compiler.

use super::signature::Signature;
use crate::classfile::{Attributes, ClassFile, Damage};
use crate::model::symbols::{Class, Flags, MetaAnnotations, Retention, Targets};
use ristretto_classfile::attributes::{Annotation, AnnotationElement};

fn element<'a>(file: &ClassFile, of: &'a Annotation, name: &str) -> Option<&'a AnnotationElement> {
    let mut pairs = of.elements.iter();
    pairs.find(|pair| file.text(pair.name_index).ok() == Some(name)).map(|pair| &pair.value)
}

fn is_true(file: &ClassFile, annotation: &Annotation, name: &str) -> bool {
    matches!(element(file, annotation, name), Some(&AnnotationElement::Boolean { const_value_index })
        if file.pool.try_get_integer(const_value_index).is_ok_and(|&value| value != 0))
}

fn enum_constant(file: &ClassFile, value: &AnnotationElement) -> Option<&'static str> {
    let AnnotationElement::Enum { const_name_index, .. } = *value else { return None };
    file.text(const_name_index).ok()
}

/// The flags that a class or a member gets from its attributes.
pub(super) fn flags(file: &ClassFile, attributes: Attributes) -> Result<Flags, Damage> {
    let mut flags = Flags::empty();
    flags.set(Flags::DEPRECATED, attributes.has("Deprecated"));
    flags.set(Flags::SYNTHETIC, attributes.has("Synthetic"));
    flags.set(Flags::HAS_DEFAULT_VALUE, attributes.has("AnnotationDefault"));
    for annotation in attributes.annotations()? {
        flags |= match file.text(annotation.type_index)? {
            "Ljava/lang/Deprecated;" if is_true(file, &annotation, "forRemoval") => {
                Flags::DEPRECATED | Flags::DEPRECATED_FOR_REMOVAL
            }
            "Ljava/lang/Deprecated;" => Flags::DEPRECATED,
            "Ljava/lang/SafeVarargs;" => Flags::SAFE_VARARGS,
            "Ljdk/internal/javac/PreviewFeature;" | "Ljdk/internal/PreviewFeature+Annotation;"
                if !is_true(file, &annotation, "reflective") =>
            {
                Flags::PREVIEW
            }
            _ => continue,
        };
    }
    Ok(flags)
}

pub(super) fn meta(file: &ClassFile, class: &'static Class) -> Result<MetaAnnotations, Damage> {
    let mut meta = MetaAnnotations::default();
    for annotation in file.attributes.annotations()? {
        let name = file.text(annotation.type_index)?.strip_prefix("Ljava/lang/annotation/");
        match (name, element(file, &annotation, "value")) {
            (Some("Inherited;"), _) => meta.is_inherited = true,
            (Some("Documented;"), _) => meta.is_documented = true,
            (Some("Retention;"), Some(policy)) => {
                meta.retention = match enum_constant(file, policy) {
                    Some("SOURCE") => Retention::Source,
                    Some("RUNTIME") => Retention::Runtime,
                    _ => Retention::Class,
                };
            }
            (Some("Target;"), Some(AnnotationElement::Array { values })) => {
                let names = values.iter().filter_map(|value| enum_constant(file, value));
                meta.targets = names.filter_map(Targets::from_name).collect();
            }
            (Some("Repeatable;"), Some(&AnnotationElement::Class { class_info_index })) => {
                meta.container = Signature::new(file.text(class_info_index)?, class).ty()?.class();
            }
            _ => {}
        }
    }
    Ok(meta)
}
