//! Joins the states of two paths into one that holds for both.

use super::*;

/// What merging one state into another did.
#[derive(Default)]
pub struct Merge {
    pub has_changed: bool,
    /// How many values it compared.
    pub work: usize,
    /// Objects that an unknown value may now refer to.
    pub lost: Vec<ObjectId>,
}

impl Version {
    fn merge(&mut self, other: Version) {
        if *self != other {
            *self = Version::Current;
        }
    }
}

impl Merge {
    /// Of two values that differ.
    pub fn value(&mut self, value: &mut Value, other: Value, bound: Bound) {
        self.lost.extend([*value, other].into_iter().filter_map(Value::object));
        let merged = match (*value, other) {
            (Value::Null | Value::EarlyNull(_), Value::Null | Value::EarlyNull(_)) => Value::Null,
            (Value::Unknown(reason, _), _) | (_, Value::Unknown(reason, _)) => {
                Value::Unknown(reason, bound)
            }
            _ => Value::Unknown(&Reason::Branch, bound),
        };
        self.has_changed |= std::mem::replace(value, merged) != merged;
    }

    fn values(&mut self, into: &mut [Value], from: &[Value]) {
        self.work += into.len() + 16;
        for (value, &other) in into.iter_mut().zip(from).filter(|(value, other)| **value != **other)
        {
            self.value(value, other, value.bound().merged(other.bound()));
        }
    }

    fn objects(&mut self, id: ObjectId, into: &mut Object, from: &Object) {
        self.values(&mut into.slots, &from.slots);
        into.version.merge(from.version);
        if into.has_escaped != from.has_escaped {
            // It escapes anew, and takes along what either path stored in it.
            self.has_changed |= from.has_escaped;
            into.has_escaped = false;
            self.lost.push(id);
        }
    }

    pub fn states(&mut self, into: &mut PathState, from: &PathState, shared: &[Object]) {
        for index in into.own.clashes(&from.own) {
            if let Some((object, other)) = into.own.get_mut(index).zip(from.own.get(index)) {
                self.objects(ObjectId::Own(index as u32), object, other);
            }
        }
        into.own.fill_from(&from.own);
        for index in into.changed.differences(&from.changed) {
            let object = into.changed.get_or_insert(index, || shared[index].clone());
            let other = from.changed.get(index).unwrap_or(&shared[index]);
            self.objects(ObjectId::Shared(index as u32), object, other);
        }
        for index in into.statics.differences(&from.statics) {
            self.statics(index, &mut into.statics, from.statics.get(index));
        }
        if into.order != from.order {
            let orders = into.order.as_ref().zip(from.order.as_ref());
            into.order = orders.map(|(first, second)| Rc::new(common_subsequence(first, second)));
        }
        if from.locks.len() < into.locks.len() {
            into.locks = from.locks.clone();
        }
        if from.assumption.is_none() || into.is_speculative && !from.is_speculative {
            into.assumption.clone_from(&from.assumption);
        }
        into.is_speculative &= from.is_speculative;
    }

    fn statics(&mut self, index: usize, into: &mut Table<Statics>, other: Option<&Statics>) {
        let before = into.get(index).map(|statics| statics.status);
        match (before, other) {
            (None, None) | (Some(Status::Maybe), None) => return,
            (None, Some(other)) => into.set(index, other.clone()),
            _ => {}
        }
        let Some(statics) = into.get_mut(index) else { return };
        if let (Some(_), Some(other)) = (before, other) {
            self.values(&mut statics.values, &other.values);
            statics.maker.merge(other.maker);
            statics.version.merge(other.version);
        }
        if before != other.map(|other| other.status) {
            statics.status = Status::Maybe;
            self.has_changed |= before != Some(Status::Maybe);
        }
    }
}

fn common_subsequence(
    first: &[&'static JvmClass],
    mut second: &[&'static JvmClass],
) -> Vec<&'static JvmClass> {
    let mut common = Vec::with_capacity(first.len());
    for class in first {
        if let Some(position) = second.iter().position(|other| other == class) {
            common.push(*class);
            second = &second[position + 1..];
        }
    }
    common
}
