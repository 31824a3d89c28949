//! The operations on objects and arrays that may throw, or that have effects.

use super::*;
use crate::simulator::program::Role;

/// In search of hazards, an array that would take a run past so many slots is unknown, unless it is
/// small.
const MOST_WATCHED_SLOTS: usize = 1 << 20;
const SMALL_ARRAY: usize = 1 << 10;

impl Simulator<'_> {
    /// `checkcast`
    pub(super) fn check_cast(&mut self, value: Value, class: &'static JvmClass) -> Step<Value> {
        match (value, self.heap.is_instance(value, class)) {
            (Value::Null | Value::EarlyNull(_), _) | (_, Some(true)) => return Ok(value),
            (_, Some(false)) => return Err(self.throw("ClassCastException")),
            _ => {}
        }
        if self.heap.bound_of(value).is_some_and(|bound| bound.is_subtype_of(class) == Some(true)) {
            return Ok(value);
        }
        self.may_throw(Value::first_reason(&[value]));
        Ok(self.heap.with_bound(value, class.name))
    }

    pub fn reserve(&mut self, slots: usize) -> Step<()> {
        models::may_lack_memory(self, slots);
        let fits =
            self.heap.allocated_slots + slots <= MOST_SLOTS || self.heap.is_in_jdk_initializer();
        if fits { Ok(()) } else { Err(Stop::GiveUp(&Reason::Limit)) }
    }

    pub(super) fn instantiate(&mut self, class: &'static JvmClass) -> Step<Value> {
        self.initialize(class, Cause::Instruction)?;
        self.reserve(0)?;
        Ok(self.heap.blank(class, Kind::Plain))
    }

    pub fn new_array(&mut self, class: &'static JvmClass, lengths: &[Value]) -> Step<Value> {
        let (component, (&length, inner)) =
            class.component.zip(lengths.split_first()).ok_or(UNSUPPORTED)?;
        self.note(class.element_type(), Incident::Passive(PassiveUse::Array));
        let length = match length {
            Value::Int(..0) => return Err(self.throw("NegativeArraySizeException")),
            Value::Int(length) => length as usize,
            unknown => {
                self.may_throw(Value::first_reason(&[unknown]));
                return Ok(Value::Unknown(Value::first_reason(&[unknown]), Bound::NOT_NULL));
            }
        };
        let is_huge =
            length > MOST_WATCHED_SLOTS.saturating_sub(self.heap.allocated_slots).max(SMALL_ARRAY);
        if is_huge && self.seeks_hazards() && !self.heap.is_in_jdk_initializer() {
            return Ok(Value::Unknown(&Reason::Limit, Bound::NOT_NULL));
        }
        self.reserve(length)?;
        self.budget.spend(length as u64 / 16);
        let slots = match inner {
            [] => vec![Value::default_of(&class.name[1..]); length],
            _ => (0..length).map(|_| self.new_array(component, inner)).collect::<Step<_>>()?,
        };
        Ok(self.heap.allocate(class, slots, Kind::Plain))
    }

    pub fn duplicate_object(&mut self, original: Value) -> Step<Value> {
        let Object { class, slots, kind, .. } =
            self.heap.object(original).ok_or(UNSUPPORTED)?.clone();
        self.reserve(slots.len())?;
        self.budget.spend(slots.len() as u64 / 16);
        let slots = (0..slots.len()).map(|slot| self.read(original, slot, false)).collect();
        Ok(self.heap.allocate(class, slots, kind))
    }

    /// Throws for `null`; false if the reference is unknown.
    #[inline]
    pub fn dereference(&mut self, reference: Value) -> Step<bool> {
        match reference {
            Value::Object(_) => return Ok(true),
            Value::Null => return Err(self.throw("NullPointerException")),
            _ if reference.bound().is_not_null() => {}
            _ => self.may_throw(Value::first_reason(&[reference])),
        }
        Ok(false)
    }

    #[inline]
    pub fn read(&mut self, reference: Value, slot: usize, is_final: bool) -> Value {
        let Some(object) = self.heap.object(reference) else { return Value::UNSUPPORTED };
        let value = object.slots.get(slot).copied().unwrap_or(Value::UNSUPPORTED);
        if !is_final && !object.is_frozen {
            if object.has_escaped {
                return self.unknown(Reason::Escaped);
            }
            if let Some(creator) =
                self.heap.foreign_creator(object).filter(|class| class.is_program())
            {
                self.note_effect(Effect::ReadsObjectOf(creator));
            }
            if let Value::Object(ObjectId::Shared(index)) = reference {
                self.heap.uses.read_object(index as usize);
            }
        }
        if let Value::Unknown(&reason, _) = value {
            self.note_effect(Effect::Unknown(reason));
        }
        value
    }

    #[inline]
    pub fn write(&mut self, reference: Value, slot: usize, value: Value) {
        // The numbers of `java.math` change only to cache what they computed.
        let creator = self.heap.object(reference).and_then(|each| self.heap.foreign_creator(each));
        if let Some(creator) = creator.filter(|class| !class.name.starts_with("java/math/")) {
            self.note_effect(Effect::WritesObjectOf(creator));
        }
        if self.settings.goal == Goal::Facts
            && let (Some(outermost), Value::Object(id @ ObjectId::Own(_))) =
                (self.stack.first(), reference)
            && outermost.site.method.is_initializer()
        {
            self.log.changed_objects.insert((outermost.site, id));
        }
        let Some(object) = self.heap.object_mut(reference) else { return };
        if let Some(slot) = object.slots.get_mut(slot) {
            *slot = value;
        }
        if object.has_escaped {
            self.publish(value);
        }
    }

    pub fn get_field(&mut self, reference: Value, field: &'static Field) -> Step<Value> {
        if !self.dereference(reference)? {
            return Ok(Value::unknown(Value::first_reason(&[reference])));
        } else if field.owner.role == Role::Missing {
            return Ok(self.unknown(Reason::Static(field)));
        }
        Ok(self.read(reference, field.slot, field.flags.is_final()))
    }

    pub(super) fn put_field(
        &mut self,
        reference: Value,
        field: &'static Field,
        value: Value,
    ) -> Step<()> {
        if !self.dereference(reference)? || field.owner.role == Role::Missing {
            self.note_effect(Effect::Writes(field));
            self.escape([value]);
            return Ok(());
        }
        // These classes never change an array once they hold it.
        let owner = field.owner.name;
        if field.descriptor.starts_with('[')
            && (owner == STRING || owner.starts_with("java/util/ImmutableCollections$List"))
        {
            self.heap.freeze(value);
        }
        self.write(reference, field.slot, value);
        Ok(())
    }

    pub fn length(&mut self, array: Value) -> Step<Value> {
        self.dereference(array)?;
        let length = self.heap.object(array).map(|array| Value::Int(array.slots.len() as i32));
        Ok(length.unwrap_or(Value::unknown(Value::first_reason(&[array]))))
    }

    /// `None` if the array or the index is unknown.
    #[inline]
    fn element_slot(&mut self, array: Value, index: Value) -> Step<Option<usize>> {
        match (self.length(array)?, index) {
            (Value::Int(length), Value::Int(index)) if (0..length).contains(&index) => {
                return Ok(Some(index as usize));
            }
            (Value::Int(_), Value::Int(_)) => {
                return Err(self.throw("ArrayIndexOutOfBoundsException"));
            }
            (Value::Int(_), _) => self.may_be_out_of_range(Value::first_reason(&[index])),
            _ => self.may_be_out_of_range(Value::first_reason(&[array])),
        }
        Ok(None)
    }

    pub(super) fn load_element(&mut self, array: Value, index: Value) -> Step<Value> {
        if let Some(slot) = self.element_slot(array, index)? {
            return Ok(self.read(array, slot, false));
        }
        self.escape(self.heap.object(array).map(|array| array.slots.clone()).unwrap_or_default());
        Ok(Value::unknown(Value::first_reason(&[array, index])))
    }

    pub(super) fn store_element(&mut self, array: Value, index: Value, value: Value) -> Step<()> {
        let Some(slot) = self.element_slot(array, index)? else {
            self.escape([array, value]);
            return Ok(());
        };
        if value.object().is_some()
            && let Some(component) = self.heap.class_of(array).and_then(|array| array.component)
            && self.heap.is_instance(value, component) == Some(false)
        {
            return Err(self.throw("ArrayStoreException"));
        }
        self.write(array, slot, value);
        Ok(())
    }

    /// What an array holds; `None` if unknown code can have changed it.
    pub fn read_elements(&mut self, array: Value) -> Option<Vec<Value>> {
        let length = self.heap.elements(array)?.len();
        Some((0..length).map(|slot| self.read(array, slot, false)).collect())
    }
}
