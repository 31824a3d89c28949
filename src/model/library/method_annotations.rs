//! The annotations of a method in a class file, which a bridge to it repeats.

use super::binary_class::BinaryClass;
use super::signature::Signature;
use crate::base::constant::{Constant, Text};
use crate::classfile::ClassFile;
use crate::model::symbols::{Class, Method, Type};
use crate::semantics::typed::{Annotation, ElementValue};
use clinit_grammar::Name;
use ristretto_classfile::attributes::{
    self as format, AnnotationElement, Attribute, TargetPath, TargetType,
};

/// Those of the method, and those of each parameter. One is left out if its interface or one
/// of its enum constants is not on the paths.
pub fn annotations_of(method: &Method) -> (Vec<Annotation>, Vec<Vec<Annotation>>) {
    let Some((binary, member)) = BinaryClass::declaration_of(method) else {
        return Default::default();
    };
    let resolver = Resolver { file: &binary.file, class: method.owner };
    let resolved = |all: &Vec<_>| all.iter().filter_map(|it| resolver.annotation(it)).collect();
    let own = binary.recorded(method.owner, member.attributes.annotations());
    let parameters = binary.recorded(method.owner, member.attributes.parameter_annotations());
    (resolved(&own.unwrap_or_default()), parameters.iter().flatten().map(resolved).collect())
}

/// Those on the types in a method's header, each with its target and its path.
pub fn type_annotations_of(method: &Method) -> Vec<(Annotation, TargetType, Vec<TargetPath>)> {
    let Some((binary, member)) = BinaryClass::declaration_of(method) else { return Vec::new() };
    let resolver = Resolver { file: &binary.file, class: method.owner };
    let mut all = Vec::new();
    for name in ["RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations"] {
        if let Some(
            Attribute::RuntimeVisibleTypeAnnotations { type_annotations, .. }
            | Attribute::RuntimeInvisibleTypeAnnotations { type_annotations, .. },
        ) = binary.recorded(method.owner, member.attributes.decode(name)).flatten()
        {
            all.extend(type_annotations);
        }
    }
    let resolved = |format::TypeAnnotation { target_type, type_path, type_index, elements }| {
        let annotation = resolver.annotation(&format::Annotation { type_index, elements })?;
        Some((annotation, target_type, type_path))
    };
    all.into_iter().filter_map(resolved).collect()
}

/// Turns the pool indices of an annotation (JVMS 4.7.16) into symbols.
struct Resolver {
    file: &'static ClassFile,
    class: &'static Class,
}

impl Resolver {
    fn name(&self, index: u16) -> Option<Name> {
        self.file.text(index).ok().map(Name::new)
    }

    fn ty(&self, index: u16) -> Option<Type> {
        Signature::new(self.file.text(index).ok()?, self.class).type_or_void().ok()
    }

    fn annotation(&self, stored: &format::Annotation) -> Option<Annotation> {
        let class = self.ty(stored.type_index)?.class().filter(|class| class.exists())?;
        let elements = stored
            .elements
            .iter()
            .map(|pair| Some((self.name(pair.name_index)?, self.value(&pair.value)?)));
        Some(Annotation { class, elements: elements.collect::<Option<_>>()? })
    }

    fn value(&self, stored: &AnnotationElement) -> Option<ElementValue> {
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
                let members = self.ty(type_name_index)?.class()?.members();
                ElementValue::EnumConstant(members.field(self.name(const_name_index)?)?)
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
