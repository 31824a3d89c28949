//! Tests for annotations. Reading any of an element's annotations parses them all.

use super::*;
use crate::classfile::Attributes;
use ristretto_classfile::attributes::Attribute;

/// The class files of Java 25, whose JDK no longer initializes an annotation's interface.
const LEAVES_INTERFACE_ALONE: u16 = 69;

/// The descriptors of the annotations that are visible at run time.
fn annotations_in(class: &JvmClass, attributes: Attributes) -> Option<Vec<&'static str>> {
    let file = class.file.as_ref()?;
    match attributes.decode("RuntimeVisibleAnnotations").ok()? {
        Some(Attribute::RuntimeVisibleAnnotations { annotations, .. }) => {
            annotations.iter().map(|annotation| file.text(annotation.type_index).ok()).collect()
        }
        _ => Some(Vec::new()),
    }
}

pub(super) fn of_member(member: Member) -> Option<Vec<&'static str>> {
    let file = member.owner().file.as_ref()?;
    let mut declared = file.fields.iter().chain(&file.methods);
    let own = declared.find(|each| (each.name, each.descriptor) == member.name_and_descriptor())?;
    annotations_in(member.owner(), own.attributes)
}

fn of_class(class: &JvmClass) -> Option<Vec<&'static str>> {
    annotations_in(class, class.file.as_ref()?.attributes)
}

pub fn ask_annotations_of_class(
    jvm: &mut Simulator,
    method: &'static Method,
    class: &'static JvmClass,
    arguments: &[Value],
) -> Option<Value> {
    let parents = class.superclasses().skip(1).filter(|_| !method.name.contains("Declared"));
    let mut present = of_class(class)?;
    for parent in parents {
        let annotations = of_class(parent)?;
        parse_annotations(jvm, &annotations);
        for annotation in annotations {
            let meta = of_class(jvm.program.described(annotation))?;
            present
                .extend(meta.contains(&"Ljava/lang/annotation/Inherited;").then_some(annotation));
        }
    }
    ask_annotations(jvm, method, class, &present, arguments)
}

/// `None` if the answer is unknown.
pub fn ask_annotations(
    jvm: &mut Simulator,
    method: &'static Method,
    owner: &JvmClass,
    present: &[&str],
    arguments: &[Value],
) -> Option<Value> {
    parse_annotations(jvm, present);
    let wanted = jvm.heap.mirrored(*arguments.first()?).filter(|_| owner.is_program())?;
    let is_present = present.contains(&&*wanted.descriptor());
    match method.name {
        "isAnnotationPresent" => Some(Value::truth(is_present)),
        "getAnnotation" | "getDeclaredAnnotation" if !is_present => Some(Value::Null),
        _ => None,
    }
}

/// It initializes the enums of their values and defaults.
fn parse_annotations(jvm: &mut Simulator, annotations: &[&str]) {
    let object = jvm.program.class("java/lang/Object").file.as_ref();
    let is_old = object.is_some_and(|file| file.major_version < LEAVES_INTERFACE_ALONE);
    let mut types = Vec::from_iter(annotations.iter().map(|each| jvm.program.described(each)));
    let mut next = 0;
    while let Some(&class) = types.get(next) {
        next += 1;
        if is_enum(class) || is_old && class.is_interface() {
            jvm.perhaps_initialize(class);
        }
        if class.flags.contains(Flags::ANNOTATION) {
            for element in &class.members().methods {
                let named = jvm.program.described(element.result).element_type();
                types.extend(Some(named).filter(|named| !types.contains(named)));
            }
        }
    }
}
