//! Questions about the heap that a run has left.

use super::*;

/// A part of a heap, in a form that compares equal between two simulators.
#[derive(PartialEq)]
pub struct Shape(Vec<Part>);

#[derive(PartialEq)]
enum Part {
    Plain(Value),
    /// With its number in the order of the walk.
    Object(usize, &'static JvmClass, Kind),
}

impl Heap<'_> {
    /// The program's objects that `roots` lead to, each with the position of the first that does.
    pub fn reachable_from_each(&self, roots: &[Value]) -> Vec<(usize, Value)> {
        self.walk(roots, |id| self.is_programs_object(id))
    }

    fn walk(&self, roots: &[Value], enters: impl Fn(ObjectId) -> bool) -> Vec<(usize, Value)> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        let mut pending: Vec<(usize, Value)> = roots.iter().copied().enumerate().rev().collect();
        while let Some((root, value)) = pending.pop() {
            if let Value::Object(id) = value
                && enters(id)
                && seen.insert(id)
            {
                found.push((root, value));
                let slots = self.object(value).into_iter().flat_map(|object| &object.slots);
                let references = slots.filter(|slot| slot.object().is_some());
                pending.extend(references.map(|&reference| (root, reference)));
            }
        }
        found
    }

    pub fn is_programs_object(&self, id: ObjectId) -> bool {
        let ObjectId::Shared(index) = id else { return true };
        let (made, index) = (&self.shared.made, index as usize);
        let position = made.partition_point(|objects| objects.end <= index);
        made.get(position).is_some_and(|objects| objects.contains(&index))
    }

    /// The objects that the program made and that can be reached from `roots`.
    pub fn reachable(&self, roots: &[Value]) -> Vec<ObjectId> {
        let found = self.reachable_from_each(roots).into_iter();
        found.filter_map(|(_, value)| value.object()).collect()
    }

    /// What can be reached from `roots`.
    pub fn shape_of(&self, roots: &[Value]) -> Shape {
        let (mut numbers, mut parts) = (FxHashMap::default(), Vec::new());
        let mut pending = roots.to_vec();
        while let Some(value) = pending.pop() {
            let Some((id, object)) = value.object().zip(self.object(value)) else {
                parts.push(Part::Plain(value));
                continue;
            };
            let next = numbers.len();
            let number = *numbers.entry(id).or_insert(next);
            parts.push(Part::Object(number, object.class, object.kind));
            // What the JDK's own objects refer to may be a cache, which tells only what else has
            // run.
            let mut fields = object.class.members().layout.iter();
            let is_plain = fields.all(|field| !field.descriptor.starts_with('L'));
            if number == next && (is_plain || self.is_programs_object(id)) {
                pending.extend(&object.slots);
            }
        }
        Shape(parts)
    }

    /// Whether the initializer of this class created an object.
    pub fn is_made_by(&self, value: Value, class: &'static JvmClass) -> bool {
        matches!(value, Value::Object(ObjectId::Own(_)))
            && self.object(value).is_some_and(|object| object.creator == Some(class))
    }

    /// Why some value that can be reached from `roots` is unknown, if one is.
    pub fn unknown_within(&self, roots: &[Value]) -> Option<Reason> {
        let objects = self.reachable(roots).into_iter();
        let objects = objects.filter_map(|id| self.object(Value::Object(id)));
        let mut values = roots.iter().chain(objects.clone().flat_map(|object| &object.slots));
        let reason = values.find_map(|value| match value {
            Value::Unknown(reason, _) => Some(**reason),
            _ => None,
        });
        let is_changeable = |object: &Object| object.has_escaped && !object.is_frozen;
        reason.or_else(|| objects.into_iter().any(is_changeable).then_some(Reason::Escaped))
    }

    /// For a lambda, the interfaces that its class names: the functional one, and any markers.
    pub fn interfaces_of_lambda(&self, value: Value) -> Option<Vec<&'static JvmClass>> {
        let Kind::Lambda(site) = self.kind_of(value)? else { return None };
        let markers = site.arguments.iter().map(|&index| self.program.class_at(site.class, index));
        Some(markers.chain([self.class_of(value)]).flatten().collect())
    }

    pub fn is_lambda(&self, value: Value) -> bool {
        matches!(self.kind_of(value), Some(Kind::Lambda(_)))
    }

    /// Whether the JDK created a string or a box, so that no constructor of the program's did.
    pub fn is_reusable(&self, value: Value) -> bool {
        self.kind_of(value) == Some(Kind::Reusable)
    }

    /// Whether a string or a box may well be an older object.
    pub fn is_reused(&self, value: Value) -> bool {
        self.kind_of(value) == Some(Kind::Reused)
    }

    /// The objects that `roots` lead to, whichever run made them.
    pub fn objects_behind(&self, roots: &[Value]) -> Vec<Value> {
        let exists = |id| self.object(Value::Object(id)).is_some();
        self.walk(roots, exists).into_iter().map(|(_, object)| object).collect()
    }
}
