//! What a class file betrays of the constants that were copied into it.
//!
//! javac leaves the declaring class of a constant in the reader's pool, except for a `case` label,
//! an annotation and a concatenation. It never records which field was meant.

use crate::classpath::ClassFile;
use crate::constant::Constant;
use crate::initialization::program::{Class, Field, Op};
use crate::initialization::simulator::Value;
use ristretto_classfile::Constant as PoolEntry;
use ristretto_classfile::attributes::AnnotationElement;
use rustc_hash::FxHashSet;

/// Strings and numbers this plain turn up everywhere by chance.
const SHORTEST_TELLING_TEXT: usize = 4;

pub(super) struct Evidence {
    pub class: &'static Class,
    named: FxHashSet<&'static str>,
    /// The classes that are in the pool although no instruction or member reference needs them.
    unexplained: FxHashSet<&'static str>,
    numbers: Vec<Value>,
    strings: Vec<String>,
    annotation_values: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likelihood {
    Doubtful,
    Likely,
}

impl Evidence {
    pub fn gather(class: &'static Class) -> Option<Evidence> {
        let file = class.file.as_ref()?;
        let (mut class_entries, mut explained) = (Vec::new(), FxHashSet::default());
        let (mut numbers, mut strings) = (Vec::new(), Vec::new());
        for index in 1..=file.pool.len() as u16 {
            match (file.pool.get(index), class.pool_constant(index)) {
                (_, Some(text @ Constant::String(_))) => strings.push(text.to_string()),
                (_, Some(number)) => numbers.extend(Value::from_number(number)),
                (Some(PoolEntry::Class(_)), _) => class_entries.push(index),
                (Some(PoolEntry::FieldRef { class_index, .. }), _)
                | (Some(PoolEntry::MethodRef { class_index, .. }), _)
                | (Some(PoolEntry::InterfaceMethodRef { class_index, .. }), _) => {
                    explained.extend([*class_index])
                }
                _ => {}
            }
        }
        for (_, op) in class.members().methods.iter().flat_map(|method| method.ops()) {
            match *op {
                Op::Push(constant) => numbers.extend(Value::from_number(constant)),
                Op::Increment(_, by) => numbers.push(Value::Int(by.into())),
                Op::Switch(ref cases, _) => {
                    numbers.extend(cases.iter().map(|case| Value::Int(case.0)))
                }
                Op::New(index)
                | Op::NewArray(index)
                | Op::LoadConstant(index, _)
                | Op::CheckCast(index)
                | Op::InstanceOf(index) => {
                    explained.insert(index);
                }
                _ => {}
            }
        }
        let name = |index: &u16| file.name_at(*index).ok();
        let named = class_entries.iter().filter_map(name).collect();
        let unexplained =
            class_entries.iter().filter(|index| !explained.contains(*index)).filter_map(name);
        let is_related = |name: &&str| {
            name.split('$').next() == class.name.split('$').next() || file.interfaces.contains(name)
        };
        let unexplained = unexplained.filter(|name| !is_related(name)).collect();
        Some(Evidence {
            class,
            named,
            unexplained,
            numbers,
            strings,
            annotation_values: annotation_values(class, file),
        })
    }

    pub fn holds(&self, value: Constant) -> bool {
        let text = value.to_string();
        let is_telling = text.len() >= SHORTEST_TELLING_TEXT;
        let is_recipe = |string: &str| string.contains('\u{1}');
        match Value::from_number(value) {
            Some(number) if self.numbers.contains(&number) => true,
            Some(_) => self
                .strings
                .iter()
                .any(|each| (is_telling || is_recipe(each)) && each.contains(&text)),
            None => {
                self.strings.iter().any(|each| *each == text || is_telling && each.contains(&text))
            }
        }
    }

    /// Whether the class has a copy of `field`, if that had this value when it was compiled.
    pub fn of_copy(&self, field: &Field, value: Constant) -> Option<Likelihood> {
        let owner = field.owner.name;
        if owner == self.class.name {
            return None;
        }
        let is_named = self.named.contains(owner);
        let is_unexplained = self.unexplained.contains(owner);
        match value {
            // A condition leaves no value behind, only missing code.
            Constant::Boolean(_) => is_unexplained.then_some(Likelihood::Doubtful),
            _ if is_named && self.holds(value) => {
                Some(if is_unexplained { Likelihood::Likely } else { Likelihood::Doubtful })
            }
            _ => None,
        }
    }

    /// Like `of_copy`, but it also looks where a copy does not name its class.
    pub fn of_stale_copy(&self, field: &Field, old: Constant) -> Option<Likelihood> {
        let is_suspect = field.owner.name != self.class.name && self.holds_unnamed(old);
        self.of_copy(field, old).or(is_suspect.then_some(Likelihood::Doubtful))
    }

    /// Whether the value is a `case` label, in an annotation, or part of a concatenation.
    fn holds_unnamed(&self, value: Constant) -> bool {
        let text = value.to_string();
        let hash = text
            .encode_utf16()
            .fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        let label = Value::from_number(value).unwrap_or(Value::Int(hash));
        let is_label = |op: &Op| match op {
            Op::Switch(cases, _) => cases.iter().any(|case| Value::Int(case.0) == label),
            _ => false,
        };
        let is_recipe = |string: &String| string.contains('\u{1}') && string.contains(&text);
        let methods = &self.class.members().methods;
        !matches!(value, Constant::Boolean(_))
            && (methods.iter().flat_map(|method| method.ops()).any(|(_, op)| is_label(op))
                || self.strings.iter().any(is_recipe)
                || self.annotation_values.contains(&text))
    }
}

/// The constants in the annotations of a class and its members, as text.
fn annotation_values(class: &'static Class, file: &ClassFile) -> Vec<String> {
    use AnnotationElement::*;
    let members = file.fields.iter().chain(&file.methods).map(|member| member.attributes);
    let annotations =
        members.chain([file.attributes]).flat_map(|each| each.annotations().unwrap_or_default());
    let mut pending: Vec<_> = annotations.map(|annotation| Annotation { annotation }).collect();
    let mut values = Vec::new();
    while let Some(element) = pending.pop() {
        match element {
            Annotation { annotation } => {
                pending.extend(annotation.elements.into_iter().map(|pair| pair.value))
            }
            Array { values } => pending.extend(values),
            String { const_value_index } => {
                values.extend(file.text(const_value_index).map(str::to_owned))
            }
            Char { const_value_index } => {
                values.extend(file.constant(const_value_index, "C").map(|c| c.to_string()))
            }
            Byte { const_value_index: index }
            | Short { const_value_index: index }
            | Int { const_value_index: index }
            | Long { const_value_index: index }
            | Float { const_value_index: index }
            | Double { const_value_index: index } => {
                values.extend(class.pool_constant(index).map(|number| number.to_string()))
            }
            Boolean { .. } | Enum { .. } | Class { .. } => {}
        }
    }
    values
}
