//! What the declared type of an unknown reference still tells: a `String` is never a `Number`.

use super::*;
use crate::simulator::program::{CallSite, Extras, class_name_in};

/// The index of a type's name, doubled, plus one if the reference is not null.
#[derive(Clone, Copy, PartialEq)]
pub struct Bound(u32);

/// The names of the types. Few are ever tested, so the others are not loaded.
#[derive(Default)]
pub(crate) struct BoundNames {
    names: Vec<&'static str>,
    indices: FxHashMap<&'static str, u32>,
}

impl Bound {
    pub const NONE: Bound = Bound(0);
    pub const NOT_NULL: Bound = Bound(1);

    pub fn is_not_null(self) -> bool {
        self.0 % 2 == 1
    }

    fn index(self) -> Option<usize> {
        (self.0 as usize / 2).checked_sub(1)
    }

    /// What holds of both.
    pub fn merged(self, other: Bound) -> Bound {
        let of_type = if self.index() == other.index() { self.0 & !1 } else { 0 };
        Bound(of_type | self.0 & other.0 & 1)
    }
}

/// Whether no object can be of both types.
fn are_disjoint(one: &'static JvmClass, other: &'static JvmClass) -> bool {
    if let (Some(one), Some(other)) = (one.component, other.component) {
        return are_disjoint(one, other);
    }
    let has_no_subclass = |class: &JvmClass| class.flags.is_final() || class.file.is_none();
    let are_unrelated = [one.is_subtype_of(other), other.is_subtype_of(one)] == [Some(false); 2];
    are_unrelated
        && (!one.is_interface() && !other.is_interface()
            || has_no_subclass(one)
            || has_no_subclass(other))
}

impl Heap<'_> {
    pub fn with_bound(&mut self, value: Value, name: &'static str) -> Value {
        let Value::Unknown(reason, bound) = value else { return value };
        let BoundNames { names, indices } = &mut self.shared.bound_names;
        let index = *indices.entry(name).or_insert_with(|| {
            names.push(name);
            names.len() as u32
        });
        Value::Unknown(reason, Bound(index * 2 + u32::from(bound.is_not_null())))
    }

    fn bound_name(&self, value: Value) -> Option<&'static str> {
        self.shared.bound_names.names.get(value.bound().index()?).copied()
    }

    /// The declared type of an unknown reference.
    pub fn bound_of(&self, value: Value) -> Option<&'static JvmClass> {
        self.bound_name(value).map(|name| self.program.probe(name))
    }

    /// A value that a field, a method or an array of this type gave.
    #[inline]
    pub fn declared(&mut self, value: Value, descriptor: &'static str) -> Value {
        let is_untyped =
            value.is_unknown() && self.bound_name(value).is_none_or(|it| it == "java/lang/Object");
        if is_untyped && descriptor.len() > 1 && descriptor != "Ljava/lang/Object;" {
            return self.with_bound(value, class_name_in(descriptor));
        }
        value
    }

    #[inline]
    pub fn declared_element(&mut self, element: Value, array: Value) -> Value {
        if !element.is_unknown() {
            return element;
        }
        let array = self.class_of(array).map(|class| class.name).or(self.bound_name(array));
        let component = array.and_then(|name| name.strip_prefix('['));
        component.map_or(element, |descriptor| self.declared(element, descriptor))
    }

    /// What holds of two references, each in the state of its path.
    pub fn common_bound(&mut self, one: (Value, &PathState), other: (Value, &PathState)) -> Bound {
        let not_null = Bound(one.0.bound().0 & other.0.bound().0 & 1);
        let name = |(value, state)| {
            self.class_in(state, value).map(|it| it.name).or(self.bound_name(value))
        };
        let is_null = |value| matches!(value, Value::Null | Value::EarlyNull(_));
        let common = match (name(one), name(other)) {
            (Some(name), None) if is_null(other.0) => Some(name),
            (None, Some(name)) if is_null(one.0) => Some(name),
            (Some(one), Some(other)) if one == other => Some(one),
            (Some(one), Some(other)) => {
                let (one, other) = (self.program.probe(one), self.program.probe(other));
                let mut above = std::iter::once(other).chain(one.superclasses());
                let is_common = |each: &&'static JvmClass| {
                    [one, other].iter().all(|class| class.is_subtype_of(each) == Some(true))
                };
                above.find(is_common).map(|class| class.name)
            }
            _ => None,
        };
        let unknown = Value::Unknown(&Reason::Branch, not_null);
        common.map_or(unknown, |name| self.with_bound(unknown, name)).bound()
    }

    /// `instanceof`, also of an unknown reference; `None` if it cannot be told.
    pub fn test_type(&self, value: Value, class: &'static JvmClass) -> Option<bool> {
        let Some(bound) = self.bound_of(value) else { return self.is_instance(value, class) };
        if are_disjoint(bound, class) {
            return Some(false);
        }
        (value.bound().is_not_null() && bound.is_subtype_of(class)?).then_some(true)
    }

    /// The labels of a pattern switch that an unknown selector can take, by their indices.
    pub fn possible_cases(&self, site: &CallSite, arguments: &[Value]) -> Option<Vec<i32>> {
        let (&[selector, Value::Int(restart)], "typeSwitch") = (arguments, site.bootstrap.name)
        else {
            return None;
        };
        let bound = self.bound_of(selector)?;
        let mut cases = Vec::new();
        for (case, &index) in (0..).zip(&site.arguments).skip(restart as usize) {
            let label =
                self.program.class_at(site.class, index).filter(|label| label.file.is_some());
            if label.is_none_or(|label| !are_disjoint(bound, label)) {
                cases.push(case);
            }
            if label.is_some_and(|label| bound.is_subtype_of(label) == Some(true)) {
                return Some(cases);
            }
        }
        cases.push(site.arguments.len() as i32);
        Some(cases)
    }

    /// `None` if it cannot be told.
    pub fn is_instance(&self, value: Value, class: &'static JvmClass) -> Option<bool> {
        if value == Value::Null {
            return Some(false);
        }
        self.is_object_of(self.object(value)?, class)
    }

    /// Whether a lambda is a `class` by an interface other than its functional one.
    fn has_marker(&self, site: &CallSite, class: &'static JvmClass) -> Option<bool> {
        let mut answer = Some(false);
        for marker in Extras::of(site, self.program)?.interfaces {
            match marker.is_subtype_of(class) {
                Some(true) => return Some(true),
                other => answer = answer.and(other),
            }
        }
        // The lambda's class may implement more than was asked for.
        answer.filter(|_| self.follows_hotspot || class.name != "java/io/Serializable")
    }

    /// `None` if it cannot be told.
    fn is_object_of(&self, object: &Object, class: &'static JvmClass) -> Option<bool> {
        match object.kind {
            _ if object.class.is_subtype_of(class)? => Some(true),
            Kind::Lambda(site) => self.has_marker(site, class),
            kind => (kind.has_real_class() || class.is_program()).then_some(false),
        }
    }
}
